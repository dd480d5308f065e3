import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openRepo } from "./support/graph.js";
import { commit, type Files, git, writeFiles } from "./support/repo.js";

const URL_TS = "export function join() {\n  return 1;\n}\nexport function split() {\n  return 2;\n}\n";
const APP = {
  "src/url.ts": URL_TS,
  "src/math.ts": "export function add() {}\n",
  "src/index.ts": 'export * from "./url";\nexport * from "./math";\n',
  "src/router.ts":
    'import { join } from "./index";\nexport function route() {\n  return join();\n}\nexport function idle() {}\n',
  "src/sum.ts": 'import { add } from "./index";\nexport const sum = () => add();\n',
  "test/app.test.ts": 'import { route } from "../src/router";\nimport "./helper";\nroute();\n',
  "test/helper.ts": 'import { route } from "../src/router";\nexport const again = () => route();\n',
  "test/idle.test.ts": 'import { idle } from "../src/router";\nidle();\n',
  "test/url.test.ts": 'import { join, split } from "../src/url";\njoin();\nsplit();\n',
};
const paths = (reply, uses = true) =>
  reply.affected
    .filter((entry) => entry.uses === uses)
    .map((entry) => entry.path)
    .sort();

describe("impact of a path or a symbol", () => {
  test("tells users from files that only load the target", async () => {
    const reply = await openRepo(APP).call("graft_impact", { path: "src/url.ts" });
    expect(paths(reply)).toEqual(["src/router.ts", "test/app.test.ts", "test/helper.ts", "test/url.test.ts"]);
    expect(paths(reply, false)).toEqual(["src/index.ts", "src/sum.ts", "test/idle.test.ts"]);
    expect(reply.affected).toContainEqual(
      expect.objectContaining({
        path: "test/app.test.ts",
        depth: 2,
        via: ["src/url.ts", "src/router.ts"],
        symbols: ["join", "route"],
      }),
    );
  });

  test("follows one symbol, to a depth, or several paths", async () => {
    const { call } = openRepo(APP);
    expect(paths(await call("graft_impact", { symbol: "split" }))).toEqual(["test/url.test.ts"]);
    expect(paths(await call("graft_impact", { symbol: "join", depth: 1 }))).toEqual([
      "src/router.ts",
      "test/url.test.ts",
    ]);
    expect(paths(await call("graft_impact", { path: ["src/url.ts", "src/math.ts"] }))).toContain("src/sum.ts");
  });

  test("lists tests nearest first, without helpers, in a form that xargs reads", async () => {
    const odd = 'test/it\'s a "z".test.ts';
    const { call } = openRepo({ ...APP, [odd]: 'import "../src/index";\n' });
    const { text } = await call("graft_impact", { path: "src/url.ts", tests: true, budget: 32 });
    const given = execFileSync("xargs", ["printf", "%s\\n"], { input: text, encoding: "utf8" }).trim().split("\n");
    expect(given.slice(0, 2)).toEqual(["test/url.test.ts", "test/app.test.ts"]);
    expect(given.slice(2).sort()).toEqual(["test/idle.test.ts", odd]);
  });

  test("reaches whoever loads top-level code that uses the symbol", async () => {
    const { call } = openRepo({
      "setup.py": "def register():\n    pass\n\nregister()\n",
      "test_setup.py": "import setup\n",
    });
    expect((await call("graft_impact", { symbol: "register", tests: true })).tests).toEqual(["test_setup.py"]);
  });

  test("reaches the tests that a conftest serves", async () => {
    const { call } = openRepo({
      "tests/a/conftest.py": "X = 1\n",
      "tests/a/test_in.py": "",
      "tests/b/test_out.py": "",
    });
    expect((await call("graft_impact", { path: "tests/a/conftest.py", tests: true })).tests).toEqual([
      "tests/a/test_in.py",
    ]);
  });

  test("marks a caller through an interface as possible", async () => {
    const { call } = openRepo({
      "store.ts": "export interface Store {\n  save(): void;\n}\n",
      "disk.ts": 'import type { Store } from "./store";\nexport class Disk implements Store {\n  save() {}\n}\n',
      "app.ts": 'import type { Store } from "./store";\nexport const run = (store: Store) => store.save();\n',
    });
    for (const target of [{ symbol: "Disk.save" }, { path: "disk.ts" }]) {
      expect((await call("graft_impact", target)).affected).toMatchObject([
        { path: "app.ts", uses: false, possible: true },
      ]);
    }
    expect((await call("graft_impact", { symbol: "Store.save" })).affected).toMatchObject([
      { uses: true },
      { uses: true },
    ]);
  });

  const possibly = (reply) => reply.affected.filter((entry) => entry.possible).map((entry) => entry.path);

  test("finds the callers of a module that is handed around", async () => {
    const { call } = openRepo({
      "api.js": "export const listUsers = () => [];\nexport const get = () => 1;\n",
      "main.js": 'import * as api from "./api";\nApp.prototype.$api = api;\n',
      "users.js": "export default { mounted() { this.$api.listUsers(); this.cache.get(); } };\n",
    });
    expect(possibly(await call("graft_impact", { symbol: "listUsers" }))).toEqual(["users.js"]);
    expect((await call("code_refs", { query: "listUsers" })).matches).toMatchObject([
      { path: "users.js", confidence: "possible" },
    ]);
    expect(possibly(await call("graft_impact", { symbol: "get" }))).toEqual([]);
  });

  test("marks as possible what only takes the type of a value further on", async () => {
    const reply = await openRepo({
      "store.ts": "export function wipe() {}\n",
      "router.ts": 'import { wipe } from "./store";\nexport const router = { run: () => wipe() };\n',
      "client.ts": 'import type { router } from "./router";\nexport type Router = typeof router;\n',
    }).call("graft_impact", { symbol: "wipe" });
    expect(possibly(reply)).toEqual(["client.ts"]);
  });

  test("finds the importers of a file that is not source", async () => {
    const { call } = openRepo({
      "a/look.css": "",
      "b/look.css": "",
      "a/view.ts": 'import "./look.css";\n',
      "main.ts": 'import "./a/view";\n',
    });
    expect((await call("graft_impact", { path: "a/look.css" })).affected).toMatchObject([
      { path: "a/view.ts" },
      { path: "main.ts" },
    ]);
    expect((await call("graft_impact", { path: "b/look.css" })).affected).toEqual([]);
  });

  test("takes a name to mean the source, where its compiled copy is checked in too", async () => {
    const compiled = `${URL_TS}//# sourceMappingURL=url.js.map\n`;
    const reply = await openRepo({ ...APP, "dist/url.js": compiled }).call("graft_impact", { symbol: "join" });
    expect(paths(reply)).toContain("src/router.ts");
  });

  test("refuses to guess", async () => {
    const { call } = openRepo({ ...APP, "src/other.ts": "export function join() {}\n" });
    await expect(call("graft_impact", { symbol: "join" })).rejects.toThrow(/2 definitions.*src\/url.ts:1/);
    await expect(call("graft_impact", { path: "src/uri.ts" })).rejects.toThrow(/Nearest: src\/url.ts/);
    await expect(call("graft_impact", { path: "src/url.ts", base: "main" })).rejects.toMatchObject({
      code: "BAD_USAGE",
    });
  });

  test("draws the chains in Mermaid", async () => {
    const { text } = await openRepo(APP).call("graft_impact", { symbol: "split", format: "mermaid" });
    expect(text).toMatch(
      /^flowchart LR\n {2}n0\["src\/url.ts"\]:::target\n {2}n1\(\["test\/url.test.ts"\]\)\n {2}n0 -->\|"split"\| n1\n/,
    );
  });
});

describe("impact of a change", () => {
  const committed = (files: Files = APP) => {
    const repo = openRepo(files);
    commit(repo.root, "Start");
    return repo;
  };

  test("starts from the symbols that changed, and runs changed tests too", async () => {
    const { root, call } = committed();
    writeFiles(root, { "src/url.ts": URL_TS.replace("2", "3"), "test/new.test.ts": "export {};\n" });
    expect((await call("graft_impact", { tests: true })).tests).toEqual(["test/new.test.ts", "test/url.test.ts"]);
  });

  test("is empty for a clean tree or a change of layout", async () => {
    const { root, call } = committed();
    expect((await call("graft_impact")).text).toContain("0 changed files");
    writeFiles(root, { "src/url.ts": `// A comment.\n${URL_TS}` });
    expect(await call("graft_impact")).toMatchObject({ affected: [], changed: [{ status: "layout only" }] });
  });

  test("finds who still uses a removed symbol, through a barrel too", async () => {
    const { root, call } = committed();
    writeFiles(root, { "src/url.ts": URL_TS.slice(URL_TS.indexOf("export function split")) });
    expect(paths(await call("graft_impact"))).toEqual([
      "src/router.ts",
      "test/app.test.ts",
      "test/helper.ts",
      "test/url.test.ts",
    ]);
  });

  test("takes a removed member's callers for possible, and a neighbour's namesake for nothing", async () => {
    const { root, call } = committed({
      "disk.ts": "export class Disk {\n  save() {}\n}\nexport function load() {}\n",
      "app.ts": 'import { Disk } from "./disk";\nnew Disk().save();\n',
      "other.ts": "export const run = (thing) => thing.load();\n",
    });
    writeFiles(root, { "disk.ts": "export class Disk {\n}\n" });
    expect((await call("graft_impact")).affected).toMatchObject([{ path: "app.ts", possible: true }]);
  });

  test("follows a Go package without imports, and its implicit interfaces", async () => {
    const { root, call } = committed({
      "go.mod": "module example.test/m\n",
      "disk.go": "package m\ntype Disk struct{}\nfunc (Disk) Save() {}\nfunc Open() {}\n",
      "app.go": "package m\ntype Store interface{ Save() }\nfunc Run(s Store) {\n\ts.Save()\n\tOpen()\n}\n",
    });
    expect((await call("code_refs", { query: "Disk.Save" })).matches).toMatchObject([
      { line: 4, confidence: "possible" },
    ]);
    writeFiles(root, { "disk.go": "package m\ntype Disk struct{}\nfunc (Disk) Save() {}\n" });
    expect(paths(await call("graft_impact"))).toEqual(["app.go"]);
  });

  test("finds who still imports a deleted file", async () => {
    const { root, call } = committed({
      ...APP,
      "pkg/__init__.py": "",
      "pkg/gone.py": "def work():\n    pass\n",
      "top.py": "",
      "by_name.py": "from pkg import gone\n",
      "by_path.py": "from pkg.gone import work\n",
      "by_top.py": "import top\n",
    });
    for (const file of ["src/math.ts", "pkg/gone.py", "top.py"]) rmSync(path.join(root, file));
    expect(paths(await call("graft_impact"))).toEqual([
      "by_name.py",
      "by_path.py",
      "by_top.py",
      "src/index.ts",
      "src/sum.ts",
    ]);
  });

  test("compares a branch with where it left its base", async () => {
    const { root, call } = committed();
    git(root, "checkout", "-q", "-b", "work");
    commit(root, "Change add", { "src/math.ts": "export function add() {\n  return 0;\n}\n" });
    expect(paths(await call("graft_impact", { base: "main" }))).toEqual(["src/sum.ts"]);
    await expect(call("graft_impact", { base: "mian" })).rejects.toMatchObject({ code: "BAD_REF" });
  });
});
