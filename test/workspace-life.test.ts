import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readers } from "../src/history/blob-readers.js";
import { readBlob } from "../src/history/blobs.js";
import { openWorkspace } from "../src/workspace/open.js";
import { open, settle } from "./support/indexing.js";
import { numbered } from "./support/map.js";
import { commit, git, makeFolder, makeRepo } from "./support/repo.js";
import { manyFunctions, openSession } from "./support/session.js";

test("closing a workspace ends its blob reader", async () => {
  const root = makeRepo();
  commit(root, "Start", { "a.ts": "export {};\n" });
  const workspace = openWorkspace({ cwd: root });
  await readBlob(workspace, "a.ts", git(root, "rev-parse", "HEAD:a.ts"));
  expect(readers.has(workspace.git)).toBe(true);
  await workspace.close();
  expect(readers.has(workspace.git)).toBe(false);
});

test.each([undefined, "deep/in/here"])("a late write leaves a deleted project deleted (graftDir %s)", (graftDir) => {
  const root = makeFolder();
  const workspace = openWorkspace({ cwd: root, graftDir });
  workspace.writeOwnFile("notes/a", "early");
  rmSync(root, { recursive: true });
  expect(() => workspace.writeOwnFile("notes/a", "late")).toThrow("is gone");
  expect(existsSync(root)).toBe(false);
});

test("a call that meets damage in the index answers from a new one", async () => {
  const root = makeFolder(numbered(14, (i) => [`m${i}.ts`, manyFunctions(1000)]));
  await settle(open(root));
  const { call, context } = openSession(root);
  const expected = (await openSession(root).call("graft_search", { query: "f999" })).text;
  // The damage comes between the check for freshness and the first read of a column.
  const { snapshot } = context;
  let asked = 0;
  context.snapshot = async () => {
    const fresh = await snapshot();
    const index = path.join(root, ".graft/cache/index");
    if (++asked === 1) writeFileSync(index, readFileSync(index).fill(0xff));
    return fresh;
  };
  expect((await call("graft_search", { query: "f999" })).text).toBe(expected);
  expect(asked).toBe(2);
});
