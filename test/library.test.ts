import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { callGraftTool, createRepoLocalGraft, createRepoWorkspace, GraftError } from "../src/index.js";
import { CLI, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

const FILES = { "src/math.ts": "export function add() {}\n", "notes/private.md": "# Private\n" };

function open(options) {
  const graft = createRepoLocalGraft(options);
  onTestFinished(() => graft.close());
  return graft;
}

test("callGraftTool gives data, throws failures with their code, and stops after close", async () => {
  const graft = open({ cwd: path.join(makeRepo(FILES), "src") });
  expect(await callGraftTool(graft, "graft_search", { query: "add" })).toMatchObject({
    matches: [{ name: "add", path: "src/math.ts" }],
    _schema: { id: "graft.mcp.graft_search" },
    _receipt: { seq: 1 },
  });
  expect(JSON.parse((await graft.callTool("graft_summary")).content[0].text).files).toBe(1);
  expect(graft.getRegisteredTools()).toEqual(expect.arrayContaining(["graft_map", "safe_read", "workspace_status"]));
  const failure = await callGraftTool(graft, "graft_map", { budget: 1 }).catch((error) => error);
  expect([failure instanceof GraftError, failure.code]).toEqual([true, "BAD_USAGE"]);
  await graft.close();
  await expect(callGraftTool(graft, "graft_summary")).rejects.toThrow("closed");
  expect(() => createRepoLocalGraft({ cwd: path.join(makeFolder(), "missing") })).toThrow("does not exist");
});

test("files go to a chosen graftDir, and never through a repo's own .graft symlink", async () => {
  const [root, linked, chosen, target] = [makeRepo(FILES), makeRepo(FILES), makeFolder(), makeFolder()];
  await callGraftTool(open({ cwd: root, graftDir: chosen }), "state_save", { content: "notes" });
  expect([existsSync(path.join(chosen, "state.md")), existsSync(path.join(root, ".graft"))]).toEqual([true, false]);
  symlinkSync(target, path.join(linked, ".graft"), "junction");
  expect((await callGraftTool(open({ cwd: linked }), "graft_summary")).files).toBe(1);
  expect(readdirSync(target)).toEqual([]);
});

test("createRepoWorkspace reads under the policy and a budget, without receipts", async () => {
  const root = makeRepo(FILES);
  const workspace = await createRepoWorkspace({ cwd: root, graftignorePatterns: ["notes/"] });
  onTestFinished(() => workspace.close());
  expect(workspace.getBudget()).toBeNull();
  workspace.setBudget(10_000);
  const read = await workspace.safeRead({ path: "src/math.ts" });
  expect(read).toMatchObject({ projection: "content", content: FILES["src/math.ts"] });
  expect(read).not.toHaveProperty("_receipt");
  expect(workspace.getBudget()?.remaining).toBeLessThan(10_000);
  expect(await workspace.readRange({ path: "notes/private.md", start: 1, end: 1 })).toMatchObject({
    reason: "GRAFTIGNORE",
  });
  writeFiles(root, { "src/math.ts": "export function sum(a) {\n  return a;\n}\n" });
  expect((await workspace.changedSince({ path: "src/math.ts" })).diff).toMatchObject({ added: [{ name: "sum" }] });
  expect((await workspace.fileOutline({ path: "src/math.ts" })).outline).toMatchObject([{ name: "sum" }]);
  expect(() => workspace.setBudget(0)).toThrow("above 0");
});

test("a program that uses the built library ends by itself", () => {
  const library = JSON.stringify(pathToFileURL(path.join(CLI, "../index.js")));
  const script = `import { callGraftTool, createRepoLocalGraft } from ${library};
    console.log((await callGraftTool(createRepoLocalGraft(), "graft_search", { query: "add" })).total);`;
  const options = { cwd: makeRepo(FILES), encoding: "utf8", timeout: 50_000 } as const;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script], options)).toMatchObject({
    status: 0,
    stdout: "1\n",
  });
});

test("index reports on several paths, counting each file once", async () => {
  const root = makeRepo({
    "src/a.ts": "export const a = 1, b = 2;\n",
    "src/b.ts": "",
    "lib/a.ts": "",
    "other/b.ts": "",
  });
  const graft = open({ cwd: root });
  const report = await callGraftTool(graft, "index", { path: ["src", "lib", "src/a.ts"] });
  expect(report).toMatchObject({ ok: true, cwd: root, filesIndexed: 3, nodesEmitted: 2 });
  await expect(callGraftTool(graft, "index", { path: ["src", "gone"] })).rejects.toMatchObject({ code: "NOT_FOUND" });
});
