import { expect, it } from "vitest";
import { postEdit } from "../src/hooks/post-edit.js";
import { sideOf, toolsOf } from "./support/history.js";
import { commit, git, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

function changed(before, after) {
  const root = makeRepo();
  commit(root, "first", before);
  git(root, "checkout", "-b", "topic");
  for (const [file, text] of Object.entries(after)) if (text === null) git(root, "rm", "-q", file);
  writeFiles(root, Object.fromEntries(Object.entries(after).filter(([, text]) => text !== null)));
  return toolsOf(root);
}

const told = ({ symbol, reason, staleCallers }) =>
  [
    `${symbol}: ${reason}`,
    ...staleCallers.map(({ path, line, confidence }) => `${confidence === "possible" ? "?" : ""}${path}:${line}`),
  ].join(" ");

/** Each is a change as `sideOf` reads it, and why it breaks callers, if it does. */
const DECLARATIONS = {
  ts: [
    ["export const same«¦: Compare» = (a: A): boolean => true;"],
    ["export function pick<«T¦Item»>(from: «Array<T>¦Item[]»): «T¦Item» {}"],
    ["export class Box<«T¦V»> { put(one: «T¦V») {} }"],
    ["export function on(«done: (a: A)¦then: (b: A)» => void) {}"],
    ['export function mode(m: «\'a\' | \'b\'¦"b" | "a" | "c"») {}'],
    ["export «¦async »function load(): Promise<A> {}"],
    ["export function f(a: A): B;\nexport function f(a: any«¦, b: any») {}"],
    ["export function all(a: «¦readonly »string[], b: «T¦types.T») {}"],
    [
      "«¦type Id = string;\ninterface Options { id: Id; by?: 1 }\n»export function get(id: «string¦Id», all: «string¦Id»[]) {}",
    ],
    ["«¦interface Options { id: string; by?: 1 }\n»export function get(options: «{ id: string }¦Options») {}"],
    ["«¦type Id = number;\n»export function get(id: «string¦Id») {}", "id has another type"],
    ["export class A { «¦protected »m() {} }", "is no longer public"],
    ["export function swap<A, B>(a: «A¦B») {}", "a has another type"],
    ["export «¦default »function open() {}", "no longer exported"],
    ["export const handler = (a: A«¦, b: B») => a;", "needs b"],
    ["export interface Cart { total: «number¦string» }", "its type changed"],
    ["export type Pair<A«¦, B»> = A;", "its type parameters changed"],
    ["type Id = «string¦number»;\nexport function get(id: Id) {}", "stands for another type, and get takes it"],
    ["export type M = 'a'« | 'b'¦»;\nexport function set(m?: M) {}", "stands for a narrower type, and set takes it"],
    ["export type M = 'a'« | 'b'¦»;\nexport function get(): M {}"],
    ["export type M = 'a' | 'b'«¦ | 'c'»;\nexport function set(m: M): M {}"],
    ["export type M = «'a' | 'b'¦string»;\nexport function set(m: M) {}"],
    ["export type M = «'a' | 'b'¦(typeof MODES)[number]»;\nexport function set(m: M) {}"],
    ["type Id = «string¦number»;\nfunction get(id: Id) {}«¦\nexport function put(id: Id) {}»"],
    ["type N = string«¦ | null»;\nexport function get(): N {}", "stands for a wider type, and get returns it"],
    ["class A {}\nexport «¦type »{ A };", "now exported only as a type"],
    ["interface A {}\nexport { «¦type »A };"],
  ],
  py: [
    ["class A:\n    «¦@final\n    »def f(self): pass", "can no longer be overridden"],
    ["import string\nLETTERS = string.«digits¦hexdigits» + attribute"],
    ["__all__ = ['a'«, 'b'¦»]\ndef a(): pass\ndef b(): pass", "no longer in __all__"],
    ["«¦__all__ = ['a']\n»def a(): pass\ndef b(): pass"],
    ["__all__ = ['a'«, 'b']¦] + more»\ndef a(): pass\ndef b(): pass"],
    ["«¦@final\n»class A: pass", "can no longer be extended"],
    ["Id = «str¦int»\ndef get(id: Id): pass", "stands for another type, and get takes it"],
    ["M = Literal['a'«, 'b'¦»]\ndef put(m: M): pass", "stands for a narrower type, and put takes it"],
    ["def put(m: Literal['a'«¦, 'b'»]): pass"],
    ["def f(a: «t.Dict[str, List[int]]¦dict[str, list[int]]», b: «Optional['A']¦A | None»): pass"],
    ["def f(«a¦b», /): pass"],
    ["«¦Id = str\n»def f(a: «list¦Iterable»[int], b: «str¦Id») -> «Mapping¦dict»[str, int]: pass"],
    ["def f() -> «list¦Sequence»[int]: pass", "returns another type"],
    ["@dataclass\nclass A:\n    x: int«¦\n    y: list = field(default_factory=list)\n    z: ClassVar[int]»"],
    ["class A:\n    x: int«¦\n    y: int»"],
    ["@dataclass\nclass A:\n    x: int«¦\n    y: int = field(repr=False)»", "needs y"],
    ["class A(NamedTuple):\n    «x: int\n    y¦y: int\n    x»: int", "x moved"],
    ["class A(Base):\n    def f(self«¦, a»): pass", "needs a"],
  ],
  go: [
    ["package «p¦q»\nfunc F() {}", "renamed to q"],
    ["package «main¦tool»\nfunc F() {}"],
    ["package p\ntype ID «int¦string»", "its type changed"],
    ["package p\nfunc Map[«T¦E» any](a []«T¦E») {}"],
    ["package p\ntype S struct { N «int¦string» }", "its type changed"],
    ["package p\nfunc F() «¦*»S {}", "returns another type"],
  ],
  rs: [
    ["type Id = «u32¦u64»;\npub fn get(id: Id) {}", "stands for another type, and get takes it"],
    ["pub fn f<«'a, T¦'b, U»>(a: &«'a T¦'b U») {}"],
    ["#[non_exhaustive]\npub struct S { pub a: u8«¦, pub b: u8» }"],
    ["pub struct S { a: u8«¦, pub b: u8» }"],
    ["pub struct S { pub a: u8«¦, pub b: u8» }", "needs b"],
    ["pub enum E { A(«u8¦String») }", "field 0 has another type"],
    ["pub struct S; impl S { pub fn f(«¦&»self) {} }"],
    ["struct S; impl S { pub fn f(«¦a: u8») {} }"],
    ["pub struct S; impl S { pub fn f() {} «pub fn g() {}¦} impl S { pub fn g() {}» }"],
    ["pub struct S; impl S { pub fn f() {} «pub fn h() {}¦» }", "removed"],
    ["pub struct S; impl Iterator for S { fn next() {} «fn size_hint() {}¦» }"],
    ["pub struct S; impl S { pub fn f(«&¦»self) {} }", "now consumes self"],
    ["pub fn f(a: &«¦mut »A) {}", "a has another type"],
  ],
  java: [
    ["public class A { public «¦final »void f() {} }", "can no longer be overridden"],
    ["public final class A { public «¦final »void f() {} }"],
    ["public class A { public static «¦final »void f() {} }"],
    ["public «¦final »class A {}", "can no longer be extended"],
    ["public «¦final »class A { private A() {} }"],
    ["public «¦sealed »interface A {}", "can no longer be extended from outside"],
    ["public «final ¦»class A { public void f(«¦final »int a) {} }"],
    ["public class A { public <«T¦U»> void f(«java.util.List<T> a, int b[]¦@Valid List<U> c, int[] b») {} }"],
    ["public class A { «protected¦public» void f() «¦throws IllegalStateException »{} }"],
    ["public class A { public void f() «¦throws IOException »{} }", "now throws a checked exception"],
    ["public class A { «public¦protected» void f() {} }", "is no longer public"],
    ["public record A(int a«¦, int b») {}", "needs b"],
    ["public class A «implements B ¦»{}", "no longer a B"],
  ],
  c: [
    ["int f(«int value, char *to, int (*cb)(int a)¦const int v, char* into, int (*each)(int b)») { return 1; }"],
    ["«unsigned¦unsigned int» f(«¦void») { return 1; }"],
    ["«int¦void» f(int a) {}", "returns another type"],
    ["char «¦*»f(int a) {}", "returns another type"],
    ["int f(int «¦*»a) {}", "a has another type"],
  ],
  h: [
    ["int f(int «a¦b»);"],
    ["«int¦long» f(int a);", "returns another type"],
    ["#define TWICE(a«¦, b») a\n", "needs b"],
  ],
  cpp: [
    ["class A { public: virtual int f() const«¦ final»; };", "can no longer be overridden"],
    ["class A «¦final »{ public: int f(); };", "can no longer be extended"],
    ["class A { public: int f(const B &«a¦b»«¦, int c = 1») const; };"],
    ["class A { public: «int¦long» f() const; };", "returns another type"],
  ],
  cs: [
    ["public class A { public «virtual ¦»void F() {} }", "can no longer be overridden"],
    ["public class A : B { public «¦sealed »override int P => 1; }", "can no longer be overridden"],
    ["public class A { public «¦virtual »void F() {} }"],
    ["public «¦sealed »class A {}", "can no longer be extended"],
    ["internal «¦sealed »class A {}"],
    ["public class A { public void F<«T¦U»>(«String a, T¦string b, U» c«¦, params int[] d») {} }"],
    ["public class A { public «int¦long» F() {} }", "returns another type"],
    ["public record A(int X«¦, int Y»);", "needs Y"],
    ["public class A { public void F(«¦out »int a) {} }", "a has another type"],
  ],
  kt: [
    ["open class A {\n  «open ¦»fun f() {}\n}", "can no longer be overridden"],
    ["«open ¦»class A {\n  «open ¦»fun f() {}\n}", "can no longer be extended"],
    ["interface A {\n  fun f()«¦ {}»\n}"],
    ["«open ¦»class A", "can no longer be extended"],
    ["«¦open »class A"],
    ["typealias Id = «Int¦String»\nfun get(id: Id) {}", "stands for another type, and get takes it"],
    ["fun f(a: Int«¦?, b: Int = 1, vararg c: Int») {}"],
    ["internal fun f(«¦a: Int») {}"],
    ["data class A(val x: Int«¦, val y: Int»)", "needs y"],
    ["fun f(): Int«¦?» {}", "returns another type"],
    ["«¦suspend »fun f() {}", "async changed"],
  ],
  swift: [
    ["open class A { «open¦public» func f() {} }", "can no longer be overridden from outside"],
    ["public class A { public «¦final »func f() {} }"],
    ["«open¦public» class A {}", "can no longer be extended from outside"],
    ["public «¦final »class A {}"],
    ["public func f(to «a¦b»: Int«¦, c: Int = 1») {}"],
    ["public func f(«to¦at» a: Int) {}", "to is gone"],
    ["public func f() -> «Int¦String» {}", "returns another type"],
  ],
  scala: [
    ["class A { «¦final »def f(): Int = 1 }", "can no longer be overridden"],
    ["«¦final »class A", "can no longer be extended"],
    ["object A { def f[«T¦U»](a: «T¦U»«¦, b: Int = 1»): Int = 1 }"],
    ["case class A(x: Int«¦, y: Int»)", "needs y"],
  ],
  dart: [
    ["«¦final »class A {}", "can no longer be extended from outside"],
    ["class A { A(this.x«¦, [int y = 1]»); final int x; }"],
    ["«int¦String» f() {}", "returns another type"],
  ],
  rb: [
    ["class A\n  def f(«a¦b»«¦, c = 1, d: 2»); end\nend"],
    ["class A\n  def f(a«¦, b:»); end\nend", "needs b"],
    ["class A\n  «¦private\n  »def f; end\nend", "no longer exported"],
  ],
  php: [
    ["<?php class A { «¦final »public function f() {} }", "can no longer be overridden"],
    ["<?php «¦final »class A {}", "can no longer be extended"],
    ["<?php function f(«?int $a¦int|null $b, ...$c») {}"],
    ["<?php function f(): «int¦?int» {}", "returns another type"],
  ],
  lua: [["function f(a«¦, b») end"], ["function f(a«, b¦») end", "b is gone"]],
};

it("judges a new declaration by what each language lets its callers do", async () => {
  const cases = Object.entries(DECLARATIONS).flatMap(([ending, rows]) =>
    rows.map(([text, reason], at) => ({ file: `${ending}${at}/A.${ending}`, text, reason })),
  );
  const side = (which) => Object.fromEntries(cases.map(({ file, text }) => [file, sideOf(text, which)]));
  const { breakingChanges } = await changed(side("old"), side("new")).data("graft_review", { all: true });
  const reasons = (file) => breakingChanges.filter(({ filePath }) => filePath === file).map(({ reason }) => reason);
  expect(cases.map(({ text, file }) => `${text} => ${reasons(file)}`)).toEqual(
    cases.map(({ text, reason = "" }) => `${text} => ${reason}`),
  );
});

/** The two sides of files that are marked as `sideOf` reads them. */
const marked = (files) =>
  ["old", "new"].map((side) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [file, sideOf(text, side)])),
  );

it.each([
  [
    "what a package, a list of names or an export of types no longer offers",
    ...marked({
      "package.json":
        '{"name":"k","exports":{".":{"import":"./a.js"«,"require":"./a.cjs"¦»}«,"./b":"./b.js","./u/c":"./u/c.js"¦,"./u/*":"./u/*.js"»}}',
      "app/package.json": '{"name":"app","private":true,"exports":{".":"./a.js"«,"./b":"./b.js"¦»}}',
      "a.ts": "export class Cart {}\nexport interface Line {}",
      "index.ts": 'export «¦type »{ Cart, Line } from "./a";',
      "use.ts": 'import { Cart } from "./index";\nlet cart: Cart;\nnew Cart();',
      "m.py": "__all__ = ['a'«, 'total'¦»]\ndef a(): pass\ndef total(): pass",
      "n.py": "from m import *\ntotal()",
    }),
    [
      "Cart: now exported only as a type use.ts:3",
      "total: no longer in __all__ n.py:2",
      "k: can no longer be required",
      "k/b: no longer exported",
    ],
  ],
  [
    "a renamed package, and the types that no longer fit an interface",
    ...marked({
      "go.mod": "module m",
      "internal/cart/a.go": "package «cart¦basket»\nfunc A() {}",
      "internal/cart/b.go": "package «cart¦basket»\nfunc B() {}",
      "old.go": 'package m\nimport "m/internal/cart"\nfunc f() { cart.A() }',
      "named.go": 'package m\nimport cart "m/internal/cart"\nfunc g() { cart.A() }',
      "s/s.go":
        "package s\ntype Store interface { Get()«¦; Put()» }\nfunc Serve(s Store) {}\ntype Idle interface { Get()«¦; Drop()» }",
      "s/t.go":
        "package s\ntype Disk struct{}\ntype Net struct{}\ntype Chance struct{}\nfunc (d *Disk) Get() {}\nfunc (Net) Get() {}\nfunc (Net) Put() {}\nfunc (Chance) Get() {}\nfunc NewDisk() *Disk { return nil }\nfunc run() { Serve(NewDisk()); Serve(Net{}) }",
    }),
    ["cart: renamed to basket old.go:2", "Store: implementations now need Put s/t.go:2 ?s/t.go:4"],
  ],
  [
    "the literals that lack a new field",
    ...marked({
      "a.ts":
        "export interface User { id: number; name: string«¦; mail: string; age?: number» }\nexport type Props = { title: string«¦; size: number» };\nexport interface Edit { id: number«¦; at: number» }",
      "b.tsx": [
        'import type { Edit, Props, User } from "./a";',
        'const ann: User = { id: 1, name: "a" };',
        'const bo: User = { id: 1, name: "a"«¦, "mail": ""» };',
        'const cy: User = { ...bo, id: 1, name: "a" };',
        'const di = { id: 1, name: "a" } as User;',
        "function Card(props: Props) {}",
        '<Card title="a" />;',
        '<Card title="a" {...rest} />;',
        "const edit: Partial<Edit> = { id: 1 };",
      ].join("\n"),
    }),
    ["User: implementations now need mail b.tsx:2 ?b.tsx:4", "Props: implementations now need size b.tsx:7 ?b.tsx:8"],
  ],
  [
    "the literals whose spreads lack a new field too, or a field that is no longer optional",
    ...marked({
      "a.ts": [
        "export interface User { id: number; name: string«¦; mail: string» }",
        'export const named = { name: "a" } as const;',
        'export const whole = { ...named, mail: "" };',
        "export interface Line { id: number; qty«?¦»: number }",
      ].join("\n"),
      "b.ts": [
        'import { type Line, type User, named, whole } from "./a";',
        "const ann: User = { ...named, id: 1 };",
        "const bo: User = { ...whole, id: 1 };",
        'function cy(): User { const own = { name: "c" }; return { ...own, id: 1 }; }',
        "function di(named: User): User { return { ...named, id: 1 }; }",
        "const line: Line = { id: 1 };",
      ].join("\n"),
    }),
    ["User: implementations now need mail b.ts:2 b.ts:4", "Line: implementations now need qty b.ts:6"],
  ],
  [
    "the values behind a wildcard that now exports types only",
    ...marked({
      "a.ts": "export class Cart {}\nexport const fee = 1;\nexport interface Line {}",
      "types.ts": "export interface Item {}",
      "index.ts": 'export «¦type »* from "./a";\nexport { fee } from "./a";\nexport «¦type »* from "./types";',
      "list.ts": 'export «{ Cart, type Line }¦type *» from "./a";',
      "space.ts": 'export «¦type »* as shop from "./a";',
      "b.ts": 'import { Cart, fee } from "./index";\nlet cart: Cart;\nnew Cart();\nfee;',
      "c.ts": 'import { Cart } from "./list";\nnew Cart();',
      "d.ts": 'import { shop } from "./space";\nnew shop.Cart();',
    }),
    [
      "* from ./a: now exported only as a type b.ts:3",
      "Cart: now exported only as a type c.ts:2",
      "shop: now exported only as a type d.ts:2",
    ],
  ],
  [
    "the overrides of a method made final, and the classes that lack a pure virtual one",
    ...marked({
      "A.java": "class A { «¦final »void f() {} «¦final »void g() {} }\nclass B extends A { void f() {} }",
      "a.hpp": [
        "struct Shape { virtual «¦int sides() const = 0; virtual »void draw()«¦ = 0»; virtual ~Shape()«¦ = 0»; };",
        "struct Dot : Shape { void move(); void draw() override; };",
        "struct Box : Shape { int sides() const override; void draw() override {} };",
        "struct Ring : Shape { int sides() const override { return 0; } };",
        "struct Solid : Shape { virtual int faces() = 0; };",
      ].join("\n"),
    }),
    [
      "A.f: can no longer be overridden A.java:2",
      "Shape: implementations now need sides a.hpp:2",
      "Shape: implementations now need draw a.hpp:4",
    ],
  ],
  [
    "nothing more where a type of another file is renamed, or named by its alias",
    ...marked({
      "types.ts":
        "export type «Id¦UserId» = string;\nexport type Name = string;\nexport type Count = number;\nexport class «Cart¦Basket» { total() { return 1; } }",
      "a.ts": [
        'import { «Id, Cart¦UserId, Basket, Name as Label, Count» } from "./types";',
        "export function get(id: «Id¦UserId», all: «Id¦UserId»[]): «Cart¦Basket» {}",
        "export function call(name: «string¦Label») {}",
        "export function take(size: «string¦Count») {}",
        "export function put(id: «Id¦UserId»«¦, at: number») {}",
      ].join("\n"),
      "ids.py": "«Id¦Key» = str",
      "b.py": "from ids import «Id¦Key»\ndef get(id: «Id¦Key»): pass",
    }),
    [
      "take: size has another type",
      "put: needs at",
      "Id: renamed to Key",
      "Id: renamed to UserId",
      "Cart: renamed to Basket",
    ],
  ],
  [
    "the subtypes of a final class, and those that lack a new member, in each language with classes",
    ...marked({
      "A.cs":
        "interface I { «¦void Run(); void Stop() {} »}\nclass X : I { }\npartial class Y : I { }\npartial class Y { public void Run() {} }\n«¦sealed »class B { }\nclass C : B { }",
      "a.kt": "interface I {«¦\n  fun run()\n»}\nclass X : I\nclass Y(i: I) : I by i",
      "a.php":
        "<?php\ninterface I { «¦function run(); »}\nclass X implements I { }\ntrait T { function run() {} }\nclass Y implements I { use T; }",
      "a.swift":
        "protocol I { «¦func run(); func stop() »}\nstruct X: I { }\nstruct Y: I { }\nextension Y { func run() {} }\nextension I { func stop() {} }",
    }),
    [
      "I: implementations now need Run A.cs:2",
      "B: can no longer be extended A.cs:6",
      "I: implementations now need run a.kt:4 ?a.kt:5",
      "I: implementations now need run a.php:3",
      "I: implementations now need run a.swift:2",
    ],
  ],
  [
    "the callers of a changed function in C, C++, C#, Kotlin, PHP, Ruby and Swift",
    ...marked({
      "a.h": "int sum(int a«¦, int b»);",
      "a.c": '#include "a.h"\nint sum(int a«¦, int b») { return a; }',
      "b.c": '#include "a.h"\nint main() { return sum(1); }',
      "k.hpp": "class K { public: int add(int a«¦, int b») { return a; } };",
      "l.cpp": '#include "k.hpp"\nint use(K k) { return k.add(1); }',
      "A.cs": "public class A { public «int¦string» Total() {} }",
      "B.cs": "class B { int F(A a) => a.Total(); }",
      "a.kt": "fun net(a: Int«¦, b: Int») {}",
      "b.kt": "fun main() { net(1) }",
      "a.php": "<?php function tax($a«¦, $b») {}",
      "b.php": "<?php tax(1);",
      "a.rb": "class Cart\n  def fee(a«¦, b»); end\nend",
      "b.rb": "Cart.new.fee(1)",
      "a.swift": "func tip(a: Int«¦, b: Int») {}",
      "b.swift": "func main() { tip(a: 1) }",
    }),
    [
      "A.Total: returns another type B.cs:1",
      "sum: needs b b.c:2",
      "net: needs b b.kt:1",
      "tax: needs $b b.php:1",
      "Cart.fee: needs b b.rb:1",
      "tip: needs b b.swift:1",
      "K.add: needs b l.cpp:2",
    ],
  ],
  [
    "a wildcard export",
    {
      "a.ts": "export function sum() {}",
      "all.ts": 'export * from "./a";',
      "index.ts": 'export * from "./all";\nexport const z = 1;',
      "b.ts": 'import { sum } from "./index";\nsum();',
    },
    { "index.ts": "export const z = 1;" },
    ["* from ./all: no longer exported b.ts:1 b.ts:2"],
  ],
  [
    "nothing where a wildcard became a list",
    { "a.ts": "export function sum() {}", "index.ts": 'export * from "./a";' },
    { "index.ts": 'export { sum } from "./a";' },
    [],
  ],
  [
    "a file that is only imported",
    { "setup.ts": "console.log(1);", "a.css": "a {}", "b.ts": 'import "./setup";\nimport "./a.css";' },
    { "setup.ts": null, "a.css": null },
    ["(file): deleted b.ts:1", "(file): deleted b.ts:2"],
  ],
  [
    "an alias",
    {
      "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
      "src/a.ts": "export const a = 1;",
      "b.ts": 'import { a } from "@/a";',
    },
    { "tsconfig.json": '{"compilerOptions":{"paths":{"~/*":["./src/*"]}}}' },
    ["(file): imports no longer find it b.ts:1"],
  ],
  [
    "an import that is still needed",
    { "a.ts": "export function sum() {}", "b.ts": 'import { sum } from "./a";\nsum();' },
    { "b.ts": "sum();" },
    ["sum: no longer imported b.ts:1"],
  ],
  [
    "a private name only while it is used",
    {
      "go.mod": "module m",
      "a.go": "package m\nfunc sum() {}\nfunc idle() {}",
      "b.go": "package m\nfunc F() { sum() }",
    },
    { "a.go": "package m" },
    ["sum: removed b.go:2"],
  ],
  [
    "a name that a module only imported",
    { "a.py": "def total(): pass", "b.py": "from a import total\nimport os", "c.py": "from b import total" },
    { "b.py": "" },
    ["total: no longer exported c.py:1"],
  ],
  [
    "only the calls that name a renamed parameter",
    { "a.py": "def add(left): pass", "b.py": "from a import add\nadd(1)\nadd(left=1)" },
    { "a.py": "def add(first): pass" },
    ["add: left is gone b.py:3"],
  ],
  [
    "the implementations that lack a new member",
    {
      "a.ts": "export interface Store { get(): void }\nexport class Base { put() {} }",
      "b.ts":
        'import { Base, Store } from "./a";\nclass Disk implements Store { get() {} }\nclass Net extends Base implements Store { get() {} }',
      "S.java": "interface S { }\nclass X implements S { }",
      "s.py":
        "from abc import *\nclass S(ABC): pass\nclass Half(S): pass\nclass Whole(Half):\n    def run(self): pass\nclass Lacks(Half): pass",
      "Cargo.toml": '[package]\nname = "k"',
      "src/lib.rs": "trait T { }\nstruct X;\nimpl T for X { }",
    },
    {
      "a.ts": "export interface Store { get(): void; put(): void; drop?(): void }\nexport class Base { put() {} }",
      "S.java": "interface S { void run(); default void stop() {} }\nclass X implements S { }",
      "s.py":
        "from abc import *\nclass S(ABC):\n    @abstractmethod\n    def run(self): pass\nclass Half(S): pass\nclass Whole(Half):\n    def run(self): pass\nclass Lacks(Half): pass",
      "src/lib.rs": "trait T { fn run(&self); fn stop(&self) {} }\nstruct X;\nimpl T for X { }",
    },
    [
      "S: implementations now need run S.java:2",
      "Store: implementations now need put b.ts:2",
      "S: implementations now need run s.py:8",
      "T: implementations now need run src/lib.rs:3",
    ],
  ],
  [
    "the uses of a removed member or default export, apart from those of its namesakes",
    ...marked({
      "a.ts": "export class Cart {\n  «add() {}¦»\n  fill() { this.add(); }\n}\nexport class Wish { add() {} }",
      "open.ts": "«export default function open() {}¦»\nexport const z = 1;",
      "b.ts": [
        'import { Cart, Wish } from "./a";',
        'import start from "./open";',
        "new Cart().add();",
        "new Wish().add();",
        "start();",
      ].join("\n"),
      "cart.py":
        "from lib import Base\nclass Cart(Base):\n    «def _add(self): pass¦»\n    def fill(self): self._add()",
    }),
    ["Cart.add: removed a.ts:3 b.ts:3", "open: removed b.ts:2 b.ts:5", "Cart._add: removed cart.py:4"],
  ],
  [
    "no sure use of a removed member that something unseen may supply",
    ...marked({
      "a.py": [
        "from lib import Base",
        "class A(Base):\n    «def save(self): pass¦»\n    def run(self): self.save()",
        "class B:\n    «def _load(self): pass¦»\n    def __getattr__(self, name): pass\n    def run(self): self._load()",
      ].join("\n"),
      "C.java": 'class C {\n«public String toString() { return ""; }¦»\nString f(C c) { return c.toString(); } }',
      "D.cs": 'class D {\n«public override string ToString() => "";¦»\nstring F(D d) => d.ToString(); }',
      "e.ts": 'class E {\n«toString() { return ""; }¦»\n}\nnew E().toString();',
      "f.rb":
        "class F\n  «def size; end¦»\n  «def to_s; end¦»\n  def method_missing(name); end\n  def run; size; end\nend\nF.new.to_s",
      "g.php":
        "<?php class G {\n«private function size() {}¦»\nfunction __call($name, $all) {}\nfunction run() { $this->size(); } }",
      "go.mod": "module m",
      "h.go":
        'package m\nimport "sync"\ntype h struct{ sync.Mutex }\n«func (x *h) Lock() {}¦»\nfunc run(x *h) { x.Lock() }',
      "Cargo.toml": '[package]\nname = "k"',
      "src/lib.rs":
        "«¦#[derive(Clone)]»\nstruct S;\n«impl Clone for S { fn clone(&self) -> S { S } }¦»\nfn run(s: S) { s.clone(); }",
    }),
    ["A.save: removed ?a.py:4", "F.size: removed ?f.rb:5", "F.to_s: removed ?f.rb:7", "h.Lock: removed ?h.go:5"],
  ],
  [
    "an import of a class that went to another package",
    { "p/A.java": "package p;\npublic class A {}", "B.java": "import p.A;\nclass B { A a; }" },
    { "p/A.java": "package r;\npublic class A {}" },
    ["(file): imports no longer find it B.java:1"],
  ],
  [
    "a call that was edited and is still short",
    { "a.ts": "export function add(a) {}", "b.ts": 'import { add } from "./a";\nadd(1);\nadd(2);' },
    { "a.ts": "export function add(a, b) {}", "b.ts": 'import { add } from "./a";\nadd(7);\nadd(2, 3);' },
    ["add: needs b ?b.ts:2"],
  ],
])("finds %s", async (_, before, after, expected) => {
  const { breakingChanges } = await changed(before, after).data("graft_review", { base: "main" });
  expect(breakingChanges.map(told)).toEqual(expected);
});

it("names the templates that still hold a renamed name, in the review and after an edit", async () => {
  const model = (name, hidden) =>
    `class Cart:\n    def ${name}(self):\n        return 1\n\n    def ${hidden}(self):\n        return 2\n`;
  const files = {
    "cart.py": model("line_count", "_net_total"),
    "cart.html": "<p>\n{{ cart.line_count }}",
    "jobs.yml": "run: _net_total",
  };
  const after = model("size", "_total");
  const review = await changed(files, { "cart.py": after }).text("graft_review");
  expect(review).toContain("renamed to Cart.size\n still named in: cart.html:2");
  expect(review).toContain("Cart._net_total (renamed to Cart._total) is still named in: jobs.yml:1");
  expect(review).not.toContain("no caller");

  const root = makeFolder({ ...files, "cart.py": after });
  const event = {
    cwd: root,
    tool_input: { file_path: `${root}/cart.py` },
    tool_response: { originalFile: files["cart.py"] },
  };
  expect((await postEdit(event))?.text).toContain(
    "Cart.line_count: renamed to Cart.size\n still named in: cart.html:2",
  );
});

it("shows a changed decorator, and a change that redaction hides", async () => {
  const files = (path, secret) => ({
    "a.py": `@login_required\n@app.get(\n    "${path}",\n)\ndef view(): pass\n`,
    "b.ts": `export class A {\n  /** ${path} */\n  @Get("${path}")\n  view() {}\n}\n`,
    "C.java": `class C {\n  @Get("${path}") public void view() {}\n}\n`,
    "key.ts": `// ${path}\nexport const password = "${secret}x9Qw27LmZp4Rt8Vb";\n`,
  });
  const { text } = changed(files("/a", "a"), files("/b", "b"));
  for (const reply of [await text("graft_review"), await text("graft_diff")]) {
    expect(reply).toContain('@app.get("/a") -> @app.get("/b")');
    expect(reply.split('@Get("/a") -> @Get("/b")')).toHaveLength(3);
    expect(reply).toMatch(/key\.ts.*a redacted value changed/);
  }
});
