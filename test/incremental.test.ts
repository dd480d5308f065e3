import { rmSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { REPO_TASK } from "../src/model/findings.js";
import { EdgeFlag, FileFlag, ImportTarget } from "../src/model/snapshot.js";
import { loadIndex } from "../src/store/index-files.js";
import { OwnFolder } from "../src/store/own-folder.js";
import { settledStamp, stampOf } from "../src/store/stamp.js";
import { bindingsOf, contentOf, expectSameAsCold, namesIn, open, settle } from "./support/indexing.js";
import { commit, git, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

const CHAIN = {
  "kinds.ts": "export class Cat { speak() {} }\nexport class Dog { speak() {} }\n",
  "make.ts": 'import { Cat, Dog } from "./kinds";\nexport function make(): Cat { return null as never; }\n',
  "hold.ts": 'import { make } from "./make";\nexport const pet = make();\n',
  "barrel.ts": 'export * from "./hold";\n',
  "use.ts": 'import { pet } from "./barrel";\npet.speak();\n',
  "apart.ts": "export function alone() {}\n",
};

describe("freshness", () => {
  test("a same-size edit is seen at once, even with its time put back", async () => {
    const root = makeRepo({ "a.ts": "export const v00 = 1;" });
    const file = path.join(root, "a.ts");
    const workspace = open(root);
    for (let round = 10; round < 20; round++) {
      writeFiles(root, { "a.ts": `export const v${round} = 1;` });
      utimesSync(file, 1e9, 1e9);
      expect(await namesIn(round % 5 ? workspace : open(root))).toEqual([`v${round}`]);
    }
  });

  test("a stamp from the current tick of the clock is not trusted, a later look at it is", () => {
    const now = Date.now() - 10_000.5;
    const stats = { ctimeMs: now, mtimeMs: now, size: 1, ino: 1 };
    expect(settledStamp(stats, now + 3)).toBeNaN();
    expect(settledStamp(stats, now + 100)).toBe(stampOf(stats));
    const second = Math.floor(now / 1000) * 1000;
    expect(settledStamp({ ...stats, ctimeMs: second, mtimeMs: second }, second + 1500)).toBeNaN();
    expect(settledStamp({ ...stats, mtimeMs: now + 1e9 }, now + 100)).not.toBeNaN();
  });

  test("with nothing changed nothing is written; a touch keeps the snapshot", async () => {
    const root = makeRepo(CHAIN);
    const workspace = open(root);
    const first = await settle(workspace);
    const written = (name: string) => stampOf(statSync(path.join(root, ".graft/cache", name)));
    const [index, inputs] = [written("index"), written("delta")];
    await open(root).snapshot();
    expect(written("delta")).toBe(inputs);
    writeFiles(root, CHAIN);
    expect(await workspace.snapshot()).toBe(first);
    expect(written("index")).toBe(index);
  });

  test("a first index leaves the next query nothing to do, unless a file came beside its new folder", async () => {
    const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    const indexed = async (files) => {
      const root = makeRepo({ "a.ts": "export const early = 1;" });
      pause();
      await open(root).snapshot({
        onProgress({ parsed }) {
          if (parsed === 0) writeFiles(root, files);
          pause();
        },
      });
      return root;
    };
    const root = await indexed({});
    const inputs = () => stampOf(statSync(path.join(root, ".graft/cache/delta")));
    const before = inputs();
    await open(root).snapshot();
    expect(inputs()).toBe(before);
    expect(await namesIn(open(await indexed({ "b.ts": "export const late = 1;" })))).toEqual(["early", "late"]);
  });

  test("a call made during an update sees the write before it", async () => {
    const root = makeRepo(CHAIN);
    const workspace = open(root);
    let later: Promise<readonly string[]> | undefined;
    await workspace.snapshot({
      onProgress({ parsed, total }) {
        if (parsed < total || later) return;
        writeFiles(root, { "apart.ts": "export function late() {}\n" });
        later = namesIn(workspace);
      },
    });
    expect(await later).toContain("late");
    const [one, other] = await Promise.all([workspace.snapshot(), workspace.snapshot()]);
    expect(one).toBe(other);
  });

  test("a caller who cancels does not fail the others", async () => {
    const workspace = open(makeRepo(CHAIN));
    const controller = new AbortController();
    const cancelled = workspace.snapshot({ signal: controller.signal, onProgress: () => controller.abort() });
    const patient = workspace.snapshot();
    await expect(cancelled).rejects.toMatchObject({ code: "CANCELLED" });
    expect((await patient).fileCount).toBe(6);
  });

  test("a checkout in mid-index gives the new branch, not a mix", async () => {
    const root = makeRepo();
    commit(root, "one", { "a.ts": "export const oldA = 1;", "b.ts": "export const oldB = 1;" });
    git(root, "switch", "-qc", "next");
    commit(root, "two", { "a.ts": "export const newA = 1;", "b.ts": "export const newB = 1;" });
    git(root, "switch", "-q", "main");
    let switched = false;
    const onProgress = ({ parsed }) => {
      if (parsed === 1 && !switched) git(root, "switch", "-q", "next");
      switched ||= parsed === 1;
    };
    expect((await open(root).snapshot({ onProgress })).columns.symbolName.all()).toEqual(["newA", "newB"]);
  });

  test("the config takes effect at once, and a bad one is an error", async () => {
    const root = makeRepo({
      "checks/a.ts": "export const a = 1;",
      "big.ts": `export const b = 1; //${"x".repeat(99)}`,
    });
    const workspace = open(root);
    await settle(workspace);
    writeFiles(root, { ".graft/config.json": '{ "tests": ["checks/"], "maxFileBytes": 50 }' });
    expect([...(await workspace.snapshot()).columns.fileFlags]).toEqual([FileFlag.Skipped, FileFlag.Test]);
    writeFiles(root, { ".graft/config.json": "{ nope" });
    await expect(workspace.snapshot()).rejects.toMatchObject({ code: "BAD_CONFIG" });
  });
});

describe("what is redone", () => {
  test("an added function links one file", async () => {
    const root = makeRepo(CHAIN);
    await open(root).snapshot();
    writeFiles(root, { "kinds.ts": `export function fresh() {}\n${CHAIN["kinds.ts"]}` });
    const workspace = open(root);
    const snapshot = await workspace.snapshot();
    expect(workspace.lastRefresh).toEqual({ parsed: 1, fromCache: 0, linked: 1 });
    await expectSameAsCold(snapshot, root);
  });

  const PYTHON = {
    "pkg/a.py": "class Cat:\n  def speak(self): pass\n",
    "pkg/b.py": "from os import path\nfrom pkg.a import Cat\nCat().speak()\n",
  };
  const JAVA = { "p/Cat.java": "package p; class Cat { void speak() { p.Cat cat; cat.speak(); } }" };
  test.each([
    ["a module that nothing imports", CHAIN, { "bird.ts": "export class Cat { speak() {} }\nexport const pet = 1;\n" }],
    [
      "a function inside another",
      CHAIN,
      { "make.ts": CHAIN["make.ts"].replace("return", "function speak() {} return") },
    ],
    [
      "a member of a type that no other file has",
      { ...CHAIN, "x.ts": "class X {}" },
      { "x.ts": "class X { speak() {} }" },
    ],
    ["a Python test", PYTHON, { "pkg/test_c.py": "from os import path\nclass Cat:\n  def speak(self): pass\n" }],
    ["a class in a Java package", JAVA, { "p/Dog.java": "package p; class Dog { void speak() {} }" }],
  ])("%s links one file, though others use its names", async (_, before, after) => {
    const root = makeRepo(before);
    const workspace = open(root);
    await workspace.snapshot();
    writeFiles(root, after);
    await expectSameAsCold(await workspace.snapshot(), root);
    expect(workspace.lastRefresh.linked).toBe(1);
  });

  test("a return type changed three files away rebinds the call", async () => {
    const root = makeRepo(CHAIN);
    const workspace = open(root);
    expect(bindingsOf(await workspace.snapshot())).toContain("use.ts:2 -> kinds.ts Cat.speak");
    writeFiles(root, { "make.ts": CHAIN["make.ts"].replace("(): Cat", "(): Dog") });
    expect(bindingsOf(await workspace.snapshot())).toContain("use.ts:2 -> kinds.ts Dog.speak");
    // hold.ts only passes the result on.
    expect(workspace.lastRefresh).toEqual({ parsed: 1, fromCache: 0, linked: 2 });
  });

  test("a changed result type links only the files that use that function", async () => {
    const user = (name: string) => `import { ${name} } from "./make";\n${name}().speak();\n`;
    const make = `${CHAIN["make.ts"]}export function other(): Cat { return new Cat(); }\n`;
    const root = makeRepo({
      "kinds.ts": CHAIN["kinds.ts"],
      "make.ts": make,
      "a.ts": user("make"),
      "b.ts": user("other"),
    });
    const workspace = open(root);
    await workspace.snapshot();
    writeFiles(root, { "make.ts": make.replace("(): Cat", "(): Dog") });
    await expectSameAsCold(await workspace.snapshot(), root);
    expect(workspace.lastRefresh.linked).toBe(2);
  });

  const API = {
    "package.json": '{ "dependencies": { "express": "4" } }',
    "server.ts":
      'import express from "express";\nconst app = express();\napp.get("/a", () => {});\napp.get("/b", () => {});\n',
    "client.ts": 'export class Client {\n  a() { return "/a"; }\n  b() { return "/b"; }\n}\n',
    "a.ts": 'import { Client } from "./client";\nfetch(new Client().a());\n',
    "b.ts": 'import { Client } from "./client";\nfetch(new Client().b());\n',
  };
  const inClient = (from: string, to: string) => ({ "client.ts": API["client.ts"].replace(from, to) });
  test.each([
    ["code that moves", inClient("{\n", "{\n\n  c() {}\n"), []],
    ["one method's URL", inClient('"/a"', '"/b"'), ["a.ts"]],
    ["a new file", { "c.ts": "export const c = 1;\n" }, []],
  ])("%s runs only the framework tasks that asked about it", async (_, edit, tasks) => {
    const root = makeRepo(API);
    const workspace = open(root);
    await workspace.snapshot();
    writeFiles(root, edit);
    await expectSameAsCold(await workspace.snapshot(), root);
    const { patch } = loadIndex(new OwnFolder(path.join(root, ".graft")), root).index;
    const ran = patch.parts.task?.columns.taskKey.all() ?? [];
    expect(ran.filter((key) => key === "a.ts" || key === "b.ts")).toEqual(tasks);
  });

  const SHOP = {
    "package.json": "{}",
    "server.ts":
      'import express from "express";\nimport { base } from "./base";\nimport { list } from "./list";\nexpress().get(base(), list);\n',
    "base.ts": 'export function base(): string { return "/a"; }\n',
    "list.ts": "export function list() {}\n",
    "more.ts": 'import "express";\nfetch("/a");\n',
    "late.ts": 'app.get("/late", () => {});\nfetch("/late");\n',
  };
  test.each([
    ["a result type", "base.ts", ": string", ": unknown", false],
    ["a function with no URL", "more.ts", "fetch", "function f() {}\nfetch", false],
    ["a path", "base.ts", '"/a"', '"/b"', true],
    ["a handler's lines", "list.ts", "export", "\nexport", true],
    ["a new route", "more.ts", "fetch(", 'app.get("/c", () => {});\nfetch(', true],
    ["an import of the framework", "late.ts", "app", 'import "express";\napp', true],
    ["the loss of that import", "more.ts", '"express"', '"other"', true],
  ])("the routes are sought again only if an edit bears on them: %s", async (_, file, from, to, isSought) => {
    const root = makeRepo(SHOP);
    const workspace = open(root);
    await workspace.snapshot();
    writeFiles(root, { [file]: SHOP[file].replace(from, to) });
    await expectSameAsCold(await workspace.snapshot(), root);
    const { patch } = loadIndex(new OwnFolder(path.join(root, ".graft")), root).index;
    expect(patch.parts.task?.columns.taskKey.all().includes(REPO_TASK) ?? false).toBe(isSought);
  });

  test("edits are written beside the index until they are large, and then folded in", async () => {
    const root = makeRepo(CHAIN);
    await open(root).snapshot();
    const written = () => stampOf(statSync(path.join(root, ".graft/cache/index")));
    const first = written();
    writeFiles(root, { "kinds.ts": `export class Ant {}\n${CHAIN["kinds.ts"]}`, "added.ts": CHAIN["use.ts"] });
    await settle(open(root));
    expect(written()).toBe(first);
    await expectSameAsCold(await open(root).snapshot(), root);
    writeFiles(root, { "apart.ts": Array.from({ length: 2000 }, (_, i) => `export function big${i}() {}`).join("\n") });
    await open(root).snapshot();
    expect(written()).not.toBe(first);
    await expectSameAsCold(await open(root).snapshot(), root);
  });

  test("a name is found through a barrel of thousands, at the cost of one look-up", async () => {
    const names = Array.from({ length: 2100 }, (_, i) => `m${i}`);
    const root = makeFolder({
      ...Object.fromEntries(names.map((name) => [`${name}.ts`, `export function ${name}() {}`])),
      "index.ts": names.map((name) => `export * from "./${name}";`).join("\n"),
      "use.ts": 'import { m2099 } from "./index";',
    });
    const snapshot = await open(root).snapshot();
    expect(bindingsOf(snapshot)).toEqual(["use.ts:1 -> m2099.ts m2099"]);
    const { lookupScopeStart } = snapshot.columns;
    expect(lookupScopeStart.at(-1) - lookupScopeStart.at(-2)).toBeLessThan(10);
  });

  test("a first index leaves out the hashes, which a comparison of versions still gets", async () => {
    const file = { path: "a.ts", text: "export function f() { return 1; }" };
    const workspace = open(makeFolder({ [file.path]: file.text }));
    await workspace.snapshot();
    expect(await workspace.factsOf([file], "symbols")).toMatchObject([{ isHashed: false }]);
    const [whole] = await open(makeFolder()).factsOf([file]);
    expect(whole!.symbols[0].bodyHash).not.toBe(0);
    expect(await workspace.factsOf([file, file])).toEqual([whole, whole]);
    expect(await open(workspace.root).factsOf([file], "symbols")).toEqual([whole]);
  });

  test("a branch seen before and a second worktree parse nothing", async () => {
    const root = makeRepo();
    commit(root, "one", CHAIN);
    const workspace = open(root);
    await workspace.snapshot();
    git(root, "switch", "-qc", "other");
    commit(root, "two", { "kinds.ts": "export class Cat {}\n", "apart.ts": "" });
    await workspace.snapshot();
    git(root, "switch", "-q", "main");
    await expectSameAsCold(await workspace.snapshot(), root);
    expect(workspace.lastRefresh).toMatchObject({ parsed: 0, fromCache: 2 });

    const second = path.join(makeFolder(), "second");
    git(root, "worktree", "add", "-q", second, "other");
    const there = open(second);
    await there.snapshot();
    expect(there.lastRefresh).toEqual({ parsed: 0, fromCache: 6, linked: 6 });
  });

  test("facts for a text need no index, and come from the same cache", async () => {
    const workspace = open(makeRepo({ "a.ts": CHAIN["apart.ts"] }));
    const texts = [{ path: "x.bin", text: "" }].concat({ path: "elsewhere.ts", text: CHAIN["apart.ts"] });
    expect((await workspace.factsOf(texts)).map((facts) => facts?.symbols[0].name)).toEqual([undefined, "alone"]);
    await workspace.snapshot();
    expect(workspace.lastRefresh).toMatchObject({ parsed: 0, fromCache: 1 });
  });
});

describe("a file that is reached without an import", () => {
  const fixture = "import pytest\n@pytest.fixture\ndef f(): pass\n";
  const start = {
    "pkg/__init__.py": "",
    "pkg/a.py": fixture,
    "pkg/b.py": fixture,
    "pkg/empty.py": "",
    "use.py": "import pkg\npkg.sub.f()\npkg.sub.g()\npkg.x\n",
    "test_it.py": "def test_it(f): pass\n",
  };
  const sub = (text: string) => ({ "pkg/sub.py": text });
  const conftest = (text: string) => ({ "conftest.py": text });

  test.each([
    ["re-exports from elsewhere", sub("from .a import f"), sub("from .b import f")],
    ["swaps a wildcard", sub("from .a import *"), sub("from .b import *")],
    ["renames what another file gains", sub("from .empty import h as g"), { "pkg/empty.py": "def h(): pass" }],
    ["finds its import at last", sub("from .later import f as g"), { "pkg/later.py": "from .a import *" }],
    ["is shadowed by a package", sub("from .a import f"), { "pkg/sub/__init__.py": "from .b import f" }],
    ["has its source's list changed", sub("from .a import *"), { "pkg/a.py": `${fixture}__all__ = []` }],
    ["makes a namespace package", {}, { "pkg/x/y/z.py": "" }],
    ["is in a new folder", {}, { "pkg/sub/deep.py": "" }],
    ["gains a name", sub(""), sub("def g(): pass")],
    ["is a plugin that gains a fixture", conftest('pytest_plugins = ["pkg.empty"]'), { "pkg/empty.py": fixture }],
    ["brings in fixtures", {}, conftest("from pkg.a import *")],
    ["brings in a plugin", {}, conftest('pytest_plugins = ["pkg.b"]')],
    ["changes its plugin", conftest('pytest_plugins = ["pkg.a"]'), conftest('pytest_plugins = ["pkg.b"]')],
  ])("%s", async (_, before, after) => {
    const root = makeFolder({ ...start, ...before });
    const workspace = open(root);
    const uses = ({ columns, fileCount }) => columns.refTarget.slice(columns.refStart[fileCount - 2]);
    const first = await workspace.snapshot();
    writeFiles(root, after);
    const second = await workspace.snapshot();
    expect(uses(second)).not.toEqual(uses(first));
    await expectSameAsCold(second, root);
  });
});

test.each([
  [
    "a template's word",
    { "a.vue": '<template lang="pug">p {{ speak }}</template>' },
    { "b.ts": "export class Cat { speak() {} }" },
  ],
  [
    "a member behind Deref",
    {
      "src/lib.rs": "mod a; mod b; mod c; mod d;",
      "src/a.rs": "pub struct Box;",
      "src/b.rs": "pub struct Item { pub old: u8 }",
      "src/c.rs": "impl std::ops::Deref for crate::a::Box { type Target = crate::b::Item; }",
      "src/d.rs": "fn f(x: crate::a::Box) { x.fresh; }",
    },
    { "src/b.rs": "pub struct Item { pub old: u8, pub fresh: u8 }" },
  ],
  [
    "a class hidden by a file of its name",
    {
      "far/q/B.java": "package q; public class B {} class X {}",
      "q/A.java": "package q; class A { X x; }",
    },
    { "q/B.java": "package q;" },
  ],
  [
    "a member of a new Window",
    { "u.ts": "window.track(); export {}" },
    { "g.d.ts": "interface Window { track(): void }" },
  ],
  [
    "a member of a base of Window",
    {
      "u.ts": "window.track(); export {}",
      "g.d.ts": "interface Window {}",
      "x.d.ts": "interface Extra { track(): void }",
    },
    { "g.d.ts": "interface Window extends Extra {}" },
  ],
  [
    "a lambda's parameter",
    {
      "Fn.java": "interface Fn {}",
      "U.java": "class O { void o() {} } class U { Fn g = x -> x.o(); }",
    },
    { "Fn.java": "interface Fn { void apply(O o); }" },
  ],
  [
    "a type inferred from a shape",
    {
      "box.ts": "export interface Box<T> { value: T }\nexport declare function unbox<T>(box: Box<T>): T;",
      "x.ts": "export class Y { go() {} }\nexport class X { a; b; c; d; e; }",
      "u.ts": 'import { unbox } from "./box"; import { X } from "./x"; unbox(new X()).go();',
    },
    { "x.ts": "export class Y { go() {} }\nexport class X { a; b; c; d; e; value: Y }" },
  ],
  [
    "a fixture under another name",
    {
      "conftest.py": "from fx import *",
      "fx.py": "import pytest",
      "test_a.py": "def test(db): pass",
    },
    { "fx.py": 'import pytest\n@pytest.fixture(name="db")\ndef make(): pass' },
  ],
  [
    "a fixture that a plugin passes on",
    {
      "conftest.py": 'pytest_plugins = ["plug"]',
      "fx.py": "import pytest\n@pytest.fixture\ndef db(): pass",
      "test_a.py": "def test(db): pass",
    },
    { "plug.py": "from fx import *" },
  ],
  ["a package under a missing import", { "u.py": "import pkg.gone\npkg.gone.g()" }, { "pkg/a.py": "" }],
])("%s is bound again, with no edge or no name in common with the change", async (_, before, after) => {
  const root = makeFolder(before);
  const workspace = open(root);
  const bound = ({ columns }) => [...columns.refBinding];
  const first = await workspace.snapshot();
  writeFiles(root, after);
  const second = await workspace.snapshot();
  expect(bound(second)).not.toEqual(bound(first));
  await expectSameAsCold(second, root);
  for (const file of Object.keys(after)) rmSync(path.join(root, file));
  writeFiles(root, before);
  expect(contentOf(await workspace.snapshot())).toEqual(contentOf(first));
});

test("imports become rows and edges", async () => {
  const main = [
    'import { f } from "./used";',
    'import type { T } from "./typed";',
    'import "./look.css";',
    'import "react";',
    'import "./missing";',
    "f(); f();",
  ];
  const files = {
    "used.ts": "export function f() {}",
    "typed.ts": "export type T = 1;",
    "look.css": "",
    "package.json": '{ "dependencies": { "react": "19" } }',
  };
  const { columns } = await open(makeRepo({ ...files, "main.ts": main.join("\n") })).snapshot();
  expect([...columns.importTarget]).toEqual([2, 1, ImportTarget.Asset, ImportTarget.External, ImportTarget.Unresolved]);
  expect([[...columns.edgeTarget], [...columns.edgeUses], [...columns.edgeFlags]]).toEqual([
    [1, 2],
    [0, 2],
    [EdgeFlag.Imported, EdgeFlag.Imported | EdgeFlag.Loaded],
  ]);
});

test("a match by name makes a possible edge, unless the name is common", async () => {
  const common = "function common(x) end\n";
  const files = { "a.lua": `function rare(x) end\n${common}`, "b.lua": common, "c.lua": common };
  const { columns } = await open(makeFolder({ ...files, "use.lua": "rare(1)\nrare(2)\ncommon(3)\n" })).snapshot();
  const edges = [columns.edgeTarget, columns.edgeUses, columns.edgeFlags].map((column) => [...column]);
  expect(edges).toEqual([[0], [2], [EdgeFlag.Possible]]);
});
