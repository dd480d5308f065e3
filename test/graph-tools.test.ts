import { describe, expect, test } from "vitest";
import { openRepo } from "./support/graph.js";
import { commit, writeFiles } from "./support/repo.js";

const SITE = {
  "package.json": JSON.stringify({ name: "site", main: "src/index.ts", dependencies: { react: "1" } }),
  "src/index.ts": 'export * from "./page";\n',
  "src/page.ts": [
    'import "react";\nimport "./look.css";\nimport "./missing";\nimport { parse } from "./text";',
    "/** Shows a page. */\nexport class Page {\n  show() {\n    return parse();\n  }\n  hide() {}\n}\n",
  ].join("\n"),
  "src/look.css": "",
  "src/text.ts":
    "export function parse() {}\nexport function reparse() {}\nexport class Parser {\n  show() {}\n}\nexport const PARSE = 1;\n",
  "src/text.test.ts": 'import { parse } from "./text";\nparse();\n',
  "build.zig": "",
  ".env": "A=1\n",
};
const names = (reply) => reply.matches.map((match) => match.qualifiedName);

describe("search", () => {
  test("ranks exact, then any case, then prefix, then substring", async () => {
    const reply = await openRepo(SITE).call("code_find", { query: "parse" });
    expect(names(reply)).toEqual(["parse", "PARSE", "Parser", "reparse"]);
    expect(reply.matches[0]).toMatchObject({
      kind: "function",
      path: "src/text.ts",
      startLine: 1,
      endLine: 1,
      exported: true,
    });
  });

  test.each([
    [{ query: "*PARSE" }, ["parse", "PARSE", "reparse"]],
    [{ query: "pa?e" }, ["Page"]],
    [{ query: "{hide,Page}" }, ["Page", "Page.hide"]],
    [{ query: "Page.*" }, ["Page.show", "Page.hide"]],
    [{ query: "parse", kind: "Class" }, ["Parser"]],
    [{ query: "show", path: "src/page.ts" }, ["Page.show"]],
  ])("%j", async (args, expected) => {
    expect(names(await openRepo(SITE).call("graft_search", args))).toEqual(expected);
  });

  test("ends on a glob that would make a regular expression backtrack", async () => {
    const { call } = openRepo({ "a.ts": `export const ${"a".repeat(150)} = 1;\n` });
    expect((await call("graft_search", { query: `${"*a".repeat(40)}*b` })).total).toBe(0);
  });

  test("explains an empty answer", async () => {
    const { call } = openRepo(SITE);
    expect((await call("graft_search", { query: "Pasrer" })).text).toContain("nearest names: Parser");
    expect((await call("graft_search", { query: "hide", kind: "class" })).text).toContain("1 of another kind or path");
    await expect(call("graft_search", { query: "hide", kind: "klass" })).rejects.toMatchObject({ code: "BAD_USAGE" });
  });
});

describe("code_show", () => {
  test("gives a definition with its doc comment, or the choices", async () => {
    const { call } = openRepo(SITE);
    expect(await call("code_show", { symbol: "Page" })).toMatchObject({
      startLine: 6,
      truncated: false,
      content: expect.stringMatching(/^\/\*\* Shows a page. \*\/\nexport class Page \{.*\n\}$/s),
    });
    expect(await call("code_show", { symbol: "show" })).toMatchObject({ ambiguous: true, total: 2 });
    expect((await call("code_show", { symbol: "show", path: "src/page.ts:8" })).qualifiedName).toBe("Page.show");
    expect((await call("code_show", { symbol: "text.reparse" })).content).toBe("export function reparse() {}");
    await expect(call("code_show", { symbol: "Pgae" })).rejects.toThrow(/Nearest: Page/);
  });

  test("takes a Rust type's name for the type, not for its impl blocks", async () => {
    const { call } = openRepo({ "lib.rs": "pub struct Glob;\nimpl Glob {\n    pub fn new() {}\n}\n" });
    expect((await call("code_show", { symbol: "Glob" })).content).toBe("pub struct Glob;");
    expect((await call("code_show", { symbol: "Glob::new" })).startLine).toBe(3);
  });

  test("reads a commit, where the symbol may still exist", async () => {
    const { root, call } = openRepo(SITE);
    commit(root, "Start");
    writeFiles(root, { "src/text.ts": "" });
    expect(await call("code_show", { symbol: "reparse", ref: "HEAD" })).toMatchObject({
      content: "export function reparse() {}",
      layer: "commit_worldline",
    });
    expect(await call("code_show", { symbol: "A", ref: "HEAD", path: ".env" })).toMatchObject({ reason: "SECRET" });
  });
});

test("context sorts a file's imports by where they lead", async () => {
  const { call } = openRepo(SITE);
  expect(await call("graft_context", { path: "src\\page.ts" })).toMatchObject({
    definitions: [{ name: "Page" }, { name: "show" }, { name: "hide" }],
    dependencies: [{ path: "src/text.ts", uses: 1 }],
    dependents: [{ path: "src/index.ts", uses: 0 }],
    external: ["react"],
    assets: ["./look.css"],
    unresolved: ["./missing"],
  });
  expect(await call("graft_context", { path: ".env" })).toMatchObject({ reason: "SECRET" });
  await expect(call("graft_context", { path: "src" })).rejects.toMatchObject({ code: "NOT_A_FILE" });
});

test("summary and stats describe the repo and what was not understood", async () => {
  const { call } = openRepo(SITE);
  const summary = await call("graft_summary");
  expect(summary).toMatchObject({
    name: "site",
    files: 4,
    tests: 1,
    entryPoints: ["src/index.ts"],
    stack: ["react"],
    cycles: [],
  });
  expect(summary.keyFiles[0].path).toBe("src/text.ts");
  expect(summary.text).toContain("not indexed: Zig 1");
  expect((await call("graft_stats")).text).toContain("unresolved src/page.ts:3 ./missing");
});

test("an empty repo gets answers", async () => {
  const { call } = openRepo({});
  for (const tool of ["graft_summary", "graft_stats", "graft_cycles", "graft_unused", "graft_graph"]) {
    expect((await call(tool)).total, tool).toBe(0);
  }
});

test("cycles come shortest first, with type-only ones apart", async () => {
  const reply = await openRepo({
    "a.ts": 'import "./b";\n',
    "b.ts": 'import "./c";\n',
    "c.ts": '\nimport "./a";\n',
    "x.ts": 'import "./y";\n',
    "y.ts": 'import "./x";\n',
    "s.ts": 'import type { T } from "./t";\n',
    "t.ts": 'import "./s";\nexport type T = 1;\n',
  }).call("graft_cycles");
  expect(reply.cycles).toEqual([
    { files: ["x.ts", "y.ts"], lines: [1, 1] },
    { files: ["a.ts", "b.ts", "c.ts"], lines: [1, 1, 2] },
  ]);
  expect(reply.typeOnly.map((cycle) => cycle.files.sort())).toEqual([["s.ts", "t.ts"]]);
});

test("unused leaves out all that something may reach", async () => {
  const reply = await openRepo({
    "package.json": JSON.stringify({ main: "index.ts" }),
    "index.ts": 'export * from "./api";\nexport { named } from "./inner";\nimport "./job";\n',
    "api.ts": "export class Api {\n  offered() {}\n  private forgotten() {}\n}\n",
    "inner.ts": [
      "export function named() {}",
      "export function dead() {\n  dead();\n}",
      "export class DeadClass {\n  member() {}\n}",
      "export function inSettings() {}",
      "export function on_save() {}\nglobalThis[`on_${Date.now()}`];\n",
    ].join("\n"),
    "job.ts": [
      "interface Task {\n  perform(): void;\n}",
      "class Job implements Task {\n  perform() {}\n}",
      "class Plain {\n  maybe() {}\n  toString() {}\n  @route()\n  routed() {}\n  never() {}\n}",
      "new Job();\nnew Plain();\n(globalThis as any).x.maybe();\n",
    ].join("\n"),
    "settings.yml": "handler: inSettings\n",
    "listed.py": '__all__ = ["offer"]\ndef offer():\n    pass\n',
    "api.go": "package api\nfunc Offered() {}\nfunc idle() {}\n",
    "test_it.py": "def helper():\n    pass\n",
  }).call("graft_unused");
  expect(reply.symbols.map((symbol) => symbol.qualifiedName)).toEqual([
    "idle",
    "Api.forgotten",
    "dead",
    "DeadClass",
    "Plain.never",
  ]);
  expect(reply.mentioned).toBe(3);
});
