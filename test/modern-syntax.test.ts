import { expect, test } from "vitest";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { languageOfPath } from "../src/languages/registry.js";

// Valid code that the grammars reject or misread as it stands.
test.each([
  ["a.rs", 'unsafe extern "C" { pub safe fn a(); pub unsafe static B: u8; }', "a B"],
  ["a.rs", "fn a() { f(&raw, &raw const x); try!(x); str![[1]]; }", "a"],
  ["a.rs", "fn a() { let S { #[cfg(x)] b, .. } = s; } trait B = C + D;", "a B"],
  ["a.rs", "cfg_rt! { fn a() { f(&raw); } }", "a"],
  ["a.rs", "ast! { pub struct A #full { b: u8 } }\nfn c() {}", "c"],
  ["a.rs", "fn a() {\n  quote! { struct B; }\n}", "a"],
  ["a.go", "package p\nfunc a() { b := new(1 + 2); c := new([]int) }", "a"],
  ["a.go", "package p\nfunc (a A) Map[T any](x T) {}", "Map"],
  ["A.java", "import module java.base;\nclass A { A(int x) { check(x); super(x); } }", "A A"],
  [
    "A.java",
    "class A { void b(String @Nullable ... x) { switch (x) { case C _, D _ -> {} case final E e -> {} } } }",
    "A b",
  ],
  ["a.py", "lazy import x\nclass A[T = int, **P = [int]]: ...\ndef b[T: int = int](c=1): ...", "A b"],
  [
    "a.kt",
    "interface A { fun a() }\nobject B { const val C = 1 }\nclass D { companion object { fun e() = 1 } }",
    "A a B C D e",
  ],
  ["a.kt", "@A(b = [])\nclass C\n  @Inject\n  internal constructor(d: Map<\n E,\n F,\n>)\n@G open class H {}", "C H"],
  ["a.kt", "fun a(b: B.C.() -> Unit) = when (b) {\n is D if (b.e ?: 0) > 1 -> id eq 1\n else -> get<F>(b)\n}", "a"],
  [
    "a.cs",
    "static class A {\n  extension(string s) { public int B => 1; }\n  void C(Type type) { D = [type]; }\n}",
    "A B C",
  ],
  ["a.kt", "class A(b: B) : B by b {\n  val c: C by lazy { d }\n  fun e() {}\n}", "A c e"],
  ["a.ts", "function a(b) {\n  [, b as C] = d();\n}\nconst e = 1;", "a e"],
  [
    "a.tsx",
    "const A = styled.a<{ b: () => C }>`\n  top: ${(p) => p.b};\n`;\nconst d = sql<E[]>`select`;\nconst f = `<i>g</i>`;",
    "A d f",
  ],
  ["a.tsx", "type A = B<C> & { d?: 1 };\ntype E = F & G\nconst h = <a href='?i&j'>Salt & Pepper</a>;", "A d E h"],
  ["a.py", "type(x).a = 1\nb = 2", "b"],
  ["a.graphql", "# Nothing yet.", ""],
  ["a.sql", "CREATE TABLE cafe\u0301s (id INT);", "cafe\u0301s id"],
])("%s parses whole: %s", async (path, text, names) => {
  const language = languageOfPath(path)!;
  await loadLanguage(language);
  const { errorLines, symbols } = extractFacts(language, `${text}\n`);
  expect({ errorLines, names: symbols.map(({ name }) => name).join(" ") }).toEqual({ errorLines: [], names });
});

test("a Kotlin file that ends in an annotation is read", async () => {
  const language = languageOfPath("a.kt")!;
  await loadLanguage(language);
  expect(extractFacts(language, "class A\n@B").symbols).toMatchObject([{ name: "A", endLine: 1 }]);
});

test("a syntax error in Kotlin hides nothing after it", async () => {
  const language = languageOfPath("a.kt")!;
  await loadLanguage(language);
  const { symbols } = extractFacts(language, "class A {\n  fun b() {\n    c d ) e\n  }\n  fun f() {}\n}\nclass G\n");
  expect(symbols.map(({ name }) => name)).toEqual(["A", "b", "f", "G"]);
});
