// Routes in the tools that take a symbol. What each framework's rules find is in test/frameworks/.
import { rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openRepo } from "./support/graph.js";
import { commit, git, writeFiles } from "./support/repo.js";

const PORT = {
  "api/main.py":
    'from fastapi import FastAPI\nimport tugs\n\napp = FastAPI()\napp.include_router(tugs.router, prefix="/api")\n',
  "api/tugs.py": `from fastapi import APIRouter
from ledger import note

router = APIRouter(prefix="/tugs")

@router.get("/idle")
def idle():
    return []

@router.get("/{tug_id}")
def one(tug_id):
    return note(tug_id)
`,
  "api/ledger.py": "def note(text):\n    return text\n",
  "gate/package.json": '{ "dependencies": { "express": "5" } }',
  "gate/toll.js": "export function toll() {}\n",
  "gate/app.js": `import express from "express";
import { toll } from "./toll.js";
export const app = express();
app.post("/gates/:id/open", (request, response) => {
  response.json(toll());
});
app.get("/gates", (request, response) => response.json([]));
`,
  "web/tugs.ts": "export const tug = (id: string) => fetch(`/api/tugs/${id}`);\n",
  "web/idle.ts": 'export const idle = () => fetch("/api/tugs/idle");\n',
  "web/open.ts": 'export function open() {\n  return fetch("/gates/1/open", { method: "POST" });\n}\n',
  "web/gates.ts": 'export const gates = () => fetch("/gates");\n',
  "web/page.ts": 'import { open } from "./open";\nexport const page = () => open();\n',
  "docs/api.md": "Ask `/api/tugs/idle` for those at rest.\n",
};
const pathsOf = (entries) => entries.map(({ path }) => path).sort();

describe("a route in place of a symbol", () => {
  test.each(["GET /api/tugs/{id}", "/api/tugs/:id", "/api/tugs/7", "get http://localhost:8000/api/tugs/7?a=1"])(
    "%s",
    async (name) => {
      const { call } = openRepo(PORT);
      expect((await call("code_refs", { query: name })).matches).toMatchObject([
        { path: "web/tugs.ts", line: 1, kind: "request", confidence: "resolved" },
      ]);
      expect(await call("code_show", { symbol: name })).toMatchObject({ name: "one", firstLine: 10 });
      expect(pathsOf((await call("graft_impact", { path: name })).affected)).toEqual(["web/tugs.ts"]);
      expect((await call("graft_map", { query: name })).files[0].path).toBe("api/tugs.py");
    },
  );

  test("an inline handler is shown, and has callers and uses of its own", async () => {
    const { call } = openRepo(PORT);
    const name = "POST /gates/{id}/open";
    expect(await call("code_show", { symbol: name })).toMatchObject({ path: "gate/app.js", firstLine: 4, endLine: 6 });
    expect((await call("code_refs", { query: name })).text).toContain("web/open.ts\n 2 open:");
    expect((await call("code_refs", { query: name, direction: "out" })).text).toContain("gate/toll.js toll:1 at 5");
    expect(pathsOf((await call("graft_impact", { symbol: name })).affected)).toEqual(["web/open.ts", "web/page.ts"]);
  });

  test("its path in other text is a mention", async () => {
    const { mentions } = await openRepo(PORT).call("code_refs", { query: "/api/tugs/idle" });
    expect(mentions.files).toEqual([{ path: "docs/api.md", lines: [1] }]);
  });

  test("an unknown one is an error that names the nearest", async () => {
    const { call } = openRepo(PORT);
    for (const [tool, key] of Object.entries({ code_refs: "query", code_show: "symbol", graft_impact: "path" })) {
      await expect(call(tool, { [key]: "PUT /gates/1" })).rejects.toThrow("Nearest: POST /gates/{id}/open, GET /gates");
    }
  });
});

describe("impact", () => {
  test("crosses a handler to the code that requests it, and to no other", async () => {
    const { call } = openRepo(PORT);
    const reached = async (args) =>
      pathsOf((await call("graft_impact", args)).affected).filter((path) => /^web/.test(path));
    expect(await reached({ path: "api/ledger.py" })).toEqual(["web/tugs.ts"]);
    expect(await reached({ symbol: "toll" })).toEqual(["web/open.ts", "web/page.ts"]);
    expect(await reached({ path: "gate/app.js" })).toEqual(["web/gates.ts", "web/open.ts", "web/page.ts"]);
    expect((await call("graft_impact", { symbol: "toll" })).text).toContain(
      "toll > POST /gates/{id}/open: web/open.ts",
    );
  });

  test("names the requests to a route that an edit took away", async () => {
    const { root, call } = openRepo(PORT);
    commit(root, "start");
    writeFiles(root, { "gate/app.js": PORT["gate/app.js"].replace("/open", "/lift") });
    const { text, affected } = await call("graft_impact");
    expect(text).toContain("gone but still used: POST /gates/{id}/open web/open.ts:2");
    expect(pathsOf(affected)).toContain("web/page.ts");
  });
});

describe("review", () => {
  const breaksAfter = async (edit: (root: string) => void) => {
    const { root, call } = openRepo(PORT);
    commit(root, "start");
    git(root, "switch", "-qc", "work");
    edit(root);
    commit(root, "change");
    const { breakingChanges } = await call("graft_review");
    return breakingChanges
      .filter(({ kind }) => kind === "route")
      .map(({ symbol, reason, staleCallers, mentions }) =>
        [`${symbol}: ${reason}`, ...pathsOf([...staleCallers, ...(mentions?.files ?? [])])].join(" "),
      );
  };
  const replace = (file: string, from: string, to: string) => (root: string) =>
    writeFiles(root, { [file]: PORT[file].replace(from, to) });

  test("a renamed route breaks its callers, though a parameter now takes their path", async () => {
    expect(await breaksAfter(replace("api/tugs.py", '"/idle"', '"/resting"'))).toEqual([
      "GET /api/tugs/idle: route is now GET /api/tugs/resting docs/api.md web/idle.ts",
    ]);
  });

  test("a prefix changed in another file breaks every route below it", async () => {
    expect(await breaksAfter(replace("api/main.py", '"/api"', '"/port"'))).toEqual([
      "GET /api/tugs/idle: route is now GET /port/tugs/idle docs/api.md web/idle.ts",
      "GET /api/tugs/{tug_id}: route is now GET /port/tugs/{tug_id} web/tugs.ts",
    ]);
  });

  test("so does a deleted file, and a changed method", async () => {
    expect(await breaksAfter((root) => rmSync(path.join(root, "gate/app.js")))).toEqual([
      "POST /gates/{id}/open: route removed web/open.ts",
      "GET /gates: route removed web/gates.ts",
    ]);
    expect(await breaksAfter(replace("gate/app.js", "app.post", "app.put"))).toEqual([
      "POST /gates/{id}/open: route is now PUT /gates/{id}/open web/open.ts",
    ]);
  });

  test("a renamed parameter breaks nothing", async () => {
    expect(await breaksAfter(replace("gate/app.js", ":id", ":gate"))).toEqual([]);
  });

  test("the head is judged as it was committed, whatever the work tree holds", async () => {
    const { root, call } = openRepo(PORT);
    commit(root, "start");
    git(root, "switch", "-qc", "work");
    commit(root, "change", { "gate/app.js": PORT["gate/app.js"].replace('"/gates"', '"/doors"') });
    writeFiles(root, { "gate/app.js": PORT["gate/app.js"] });
    expect((await call("graft_review")).text).toContain(
      "GET /gates: route is now GET /doors\n not updated: web/gates.ts:1",
    );
    expect((await call("graft_routes", { query: "/gates" })).total).toBe(2);
  });
});

describe("a URL whose resource is not known", () => {
  const STORES = {
    ...PORT,
    "web/store.ts":
      "export function openAny(id) {\n  return fetch(`/api/${kindOf(id)}/${id}/open`, { method: 'POST' });\n}\n",
    "web/shelf.ts": 'import { openAny } from "./store";\nexport const openShelf = () => openAny(1);\n',
    "web/any.ts": "export const any = () => fetch(`/api/${a()}/${b()}/${c()}`, { method: 'POST' });\n",
  };

  test("may request each route that it could spell", async () => {
    const { call } = openRepo(STORES);
    expect((await call("graft_routes", { query: "/open" })).text).toMatch(
      /called by web\/open.ts:2 web\/store.ts:2\?$/,
    );
  });

  test("is listed by impact, which goes no further from there", async () => {
    const { affected } = await openRepo(STORES).call("graft_impact", { symbol: "toll" });
    expect(pathsOf(affected)).toEqual(["gate/app.js", "web/open.ts", "web/page.ts", "web/store.ts"]);
  });

  test("may be left behind by a route that is gone", async () => {
    const { root, call } = openRepo(STORES);
    commit(root, "start");
    writeFiles(root, { "gate/app.js": PORT["gate/app.js"].replace("/open", "/lift") });
    expect((await call("graft_review")).text).toContain(
      "not updated: web/open.ts:2; possibly not updated: web/store.ts:2",
    );
  });
});

test("a route that only tests request is not said to have no other client", async () => {
  const asks = 'fetch("/gates");\n'.repeat(5);
  const { call } = openRepo({ ...PORT, "web/gates.ts": "", "gate/gates.test.js": asks });
  expect((await call("graft_routes", { query: "GET /gates" })).text).toMatch(
    /called by gate\/gates.test.js:1,2,3,\+2; none outside tests was recognised$/,
  );
  expect((await call("code_refs", { query: "GET /gates" })).text).toContain("its clients may be outside the repo");
  expect((await call("code_refs", { query: "/gates/1/open" })).notes).toEqual([]);
});

test("a repo with no framework says so", async () => {
  const { call } = openRepo({ "a.ts": 'export const a = fetch("/api/a");\n' });
  expect((await call("graft_routes")).text).toBe("no routes found\nno web framework that Graft knows is in use");
});

describe("the tests to run", () => {
  const suite = (name: string, body: string) => ({
    [`gate/${name}.test.js`]: `import request from "supertest";\nimport { app } from "./app.js";\ntest("it", async () => {\n  ${body};\n});\n`,
  });
  const pytest = (name: string, body: string) => ({
    [`api/test_${name}.py`]: `from main import app\nfrom helpers import ask\n\ndef test_it(client, case):\n    ${body}\n`,
  });
  const testsFor = async (files: object, symbol: string) =>
    (await openRepo({ ...PORT, ...files }).call("graft_impact", { symbol, tests: true })).tests.sort();

  test("for what an inline handler calls, are those that request it or a URL that is not known", async () => {
    const files = {
      ...suite("open", 'await request(app).post("/gates/1/open")'),
      ...suite("list", 'await request(app).get("/gates")'),
      ...suite("any", "await request(app).post(process.argv[2])"),
    };
    expect(await testsFor(files, "toll")).toEqual(["gate/any.test.js", "gate/open.test.js"]);
  });

  test("follow a helper's URL, a client that follows redirects, and a path that is only spelled", async () => {
    const files = {
      "api/helpers.py": "def ask(client, url):\n    return client.get(url)\n",
      ...pytest("one", 'ask(client, "/api/tugs/7")'),
      ...pytest("idle", 'ask(client, "/api/tugs/idle?a=" + case.a); client.post("/gates/1/open")'),
      ...pytest("gates", 'ask(client, "/gates")'),
      ...pytest("any", "ask(client, case.url)"),
      ...pytest("follows", 'client.get("/gates", follow_redirects=True)'),
      ...pytest("spelled", 'case.check("/api/tugs/8")'),
      ...pytest("none", "assert app"),
    };
    // A parameter may take a literal's path, where routes are tried in order.
    const names = ["any", "follows", "idle", "one", "spelled"];
    expect(await testsFor(files, "note")).toEqual(names.map((name) => `api/test_${name}.py`));
  });

  test("are all that start the application, where no test is seen to request it", async () => {
    const files = { ...suite("a", "await drive(app)"), ...suite("b", "await steer(app)") };
    expect(await testsFor(files, "toll")).toEqual(["gate/a.test.js", "gate/b.test.js"]);
  });
});
