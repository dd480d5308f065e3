import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { findSymbolsAtRef } from "../src/history/at-ref.js";
import { estimateTokens } from "../src/render/tokens.js";
import { openWorkspace } from "../src/workspace/open.js";
import { fn, toolsOf } from "./support/history.js";
import { commit, git, makeFolder, makeRepo, runCli, writeFiles } from "./support/repo.js";

function repoWith(files) {
  const root = makeRepo();
  commit(root, "first", files);
  return { root, ...toolsOf(root) };
}

const statuses = ({ files }) => files.map((file) => `${file.status} ${file.path}`);

describe("graft_diff", () => {
  it("tells added, removed, re-signed, edited, renamed and moved symbols apart", async () => {
    const [moved, kept] = [fn("moved", { result: "4" }), fn("kept", { result: "5" })];
    const { root, text } = repoWith({
      "a.ts":
        fn("edited") +
        fn("resigned", { result: "2" }) +
        fn("oldName", { result: "3" }) +
        moved +
        kept +
        "class Gone {}\n",
    });
    const resigned = fn("resigned", { parameters: "a: string", result: "2" });
    writeFiles(root, {
      "a.ts": `${fn("edited", { result: "a + 1" })}${resigned}${fn("newName", { result: "3" })}${kept}const fresh = 1;\n`,
      "b.ts": moved,
    });
    expect((await text("graft_diff")).split("\n")).toEqual([
      "HEAD -> working tree: 2 files; 1 added, 1 removed, 2 changed, 1 renamed, 1 moved",
      "a.ts",
      " ~ edited:1",
      " ! resigned(a: string) :7 was resigned(a: number)",
      " > newName:13 renamed from oldName",
      " + fresh = 1 :25",
      " > moved moved to b.ts",
      " - class Gone",
      "b.ts added",
      " > moved:1 moved from a.ts",
    ]);
  });

  it("nests members and counts the unchanged", async () => {
    const source = (value) =>
      `class A:\n    def f(self):\n        return ${value}\n\n    def g(self):\n        pass\n\nX = 1\n`;
    const { root, data } = repoWith({ "a.py": source(1) });
    writeFiles(root, { "a.py": source(2) });
    expect((await data("graft_diff")).files[0].diff).toMatchObject({
      changed: [{ name: "A", childDiff: { changed: [{ name: "f", bodyChanged: true }], unchangedCount: 1 } }],
      unchangedCount: 1,
    });
  });

  const source = `import "./x";\n${fn("f")}run(1);\n`;
  it.each([
    ["layout", source.replaceAll(";", "").replaceAll('"', "'").replaceAll("  ", "\t"), "layout or comments only"],
    ["a comment", `// why\n${source}`, "layout or comments only"],
    ["CRLF and a BOM", `\ufeff${source.replaceAll("\n", "\r\n")}`, "layout or comments only"],
    ["UTF-16", Buffer.from(`\ufeff${source}`, "utf16le"), "layout or comments only"],
    ["a statement", source.replace("run(1)", "run(2)"), "code outside symbols"],
    ["an import", source.replace("./x", "./y"), "code outside symbols, imports +./y -./x"],
  ])("says what it is when %s changed and no symbol did", async (_, edited, note) => {
    const { root, data } = repoWith({ "a.ts": source });
    commit(root, "second", { "a.ts": edited });
    const { files } = await data("graft_since", { base: "HEAD~1" });
    expect(files).toMatchObject([{ notes: [note], diff: { added: [], removed: [], changed: [] } }]);
  });

  it("sees through the index and leaves it as it was", async () => {
    const { root, data } = repoWith({
      "touched.ts": fn("a"),
      "undone.ts": fn("b"),
      "old.ts": fn("c"),
      "gone.ts": "let x;\n",
    });
    writeFiles(root, { "undone.ts": fn("z"), "staged.ts": "class S {}\n" });
    git(root, "add", "-A");
    writeFiles(root, { "undone.ts": fn("b"), "né w.ts": "class N {}\n", "node_modules/p/i.js": "x" });
    utimesSync(path.join(root, "touched.ts"), 1, 1);
    renameSync(path.join(root, "old.ts"), path.join(root, "renamed.ts"));
    rmSync(path.join(root, "gone.ts"));
    const index = readFileSync(path.join(root, ".git/index"));
    expect(statuses(await data("graft_diff"))).toEqual([
      "deleted gone.ts",
      "added né w.ts",
      "renamed renamed.ts",
      "added staged.ts",
    ]);
    expect(readFileSync(path.join(root, ".git/index"))).toEqual(index);
  });

  it("works on an unborn branch, a first commit, a detached HEAD and in a linked worktree", async () => {
    const root = makeRepo({ "a.ts": fn("f") });
    const { data } = toolsOf(root);
    expect(statuses(await data("graft_diff"))).toEqual(["added a.ts"]);
    await expect(data("graft_since", { base: "HEAD" })).rejects.toThrow("no commit yet");
    commit(root, "first");
    git(root, "checkout", "--detach");
    expect(await data("graft_diff")).toMatchObject({ files: [], summary: "no changes", layer: "ref_view" });
    const linked = path.join(makeFolder(), "linked");
    git(root, "worktree", "add", "-b", "topic", linked);
    commit(linked, "second", { "b.ts": "class B {}\n" });
    expect(statuses(await toolsOf(linked).data("graft_since", { base: "main" }))).toEqual(["added b.ts"]);
  });

  it("lists a file in conflict", async () => {
    const { root, data } = repoWith({ "a.ts": fn("f") });
    git(root, "checkout", "-b", "topic");
    commit(root, "theirs", { "a.ts": fn("f", { result: "1" }) });
    git(root, "checkout", "main");
    commit(root, "ours", { "a.ts": fn("f", { result: "2" }) });
    expect(() => git(root, "merge", "topic")).toThrow();
    expect(statuses(await data("graft_diff"))).toEqual(["modified a.ts"]);
    expect((await data("activity_view")).summary.anchor).toMatch(/merge under way; 1 in conflict$/);
  });

  it.skipIf(process.platform === "win32")("names a submodule and a symlink without looking into them", async () => {
    const inner = makeRepo();
    commit(inner, "first", { "inner.ts": fn("inner") });
    const { root, text } = repoWith({ "a.ts": fn("f") });
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", inner, "lib");
    commit(root, "add lib");
    commit(path.join(root, "lib"), "second", { "inner.ts": fn("other") });
    symlinkSync("a.ts", path.join(root, "link.ts"));
    expect(await text("graft_diff")).toBe("HEAD -> working tree: 2 files\nlink.ts added (symlink)\nlib (submodule)");
  });

  it("withholds banned files and secrets at every commit", async () => {
    const key = (digit) => `export const id = "AKIA${"ABCDEFGHIJKLMNO"}${digit}";\n`;
    const { root, data } = repoWith({ ".graftignore": "private/\n", "private/a.ts": fn("hiddenName"), "k.ts": key(2) });
    git(root, "mv", "private/a.ts", "private/b.ts");
    commit(root, "second", { ".env": "TOKEN=hunter2\n", "k.ts": key(3), "new.ts": key(4).replace("id", "other") });
    for (const tool of ["graft_since", "graft_review"]) {
      const reply = await data(tool, { base: "HEAD~1" });
      expect(reply.refused.map((file) => file.path)).toEqual([".env", "private/a.ts", "private/b.ts"]);
      expect(JSON.stringify(reply)).not.toMatch(/hiddenName|hunter2|AKIA|layout/);
    }
  });

  it("takes no ref or path for an option, and explains a bad one", async () => {
    const { root, data } = repoWith({ "--stat.ts": fn("f"), "a.ts": fn("g") });
    const written = path.join(root, "written");
    for (const base of [
      `--output=${written}`,
      "-h",
      "",
      "nope",
      "HEAD~9",
      "HEAD:a.ts",
      "HEAD^{tree}",
      "a..b",
      "@{u}",
      "@{9}",
      "a\0",
    ]) {
      await expect(data("graft_diff", { base }), base).rejects.toMatchObject({ code: "BAD_REF" });
    }
    expect(existsSync(written)).toBe(false);
    writeFiles(root, { "--stat.ts": fn("h"), "a.ts": fn("i") });
    expect(statuses(await data("graft_diff", { path: "--stat.ts" }))).toEqual(["modified --stat.ts"]);
    await expect(data("graft_diff", { path: "typo.ts" })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(toolsOf(makeFolder()).data("graft_diff")).rejects.toMatchObject({ code: "NOT_A_GIT_REPO" });
  });

  it("lets the process end though git cat-file is still open", () => {
    const { root } = repoWith({ "a.ts": fn("f") });
    writeFiles(root, { "a.ts": fn("f", { result: "1" }) });
    expect(runCli(root, ["struct", "diff"])).toMatchObject({ status: 0, stdout: expect.stringContaining("~ f:1") });
  });
});

it("finds a symbol at a ref, in UTF-16 too", async () => {
  const wide = Buffer.from("\ufeffexport class B {\n  run() {}\n}\n", "utf16le");
  const { root } = repoWith({ "a.ts": "export class A {\n  /** Doc. */\n  run() {}\n}\n", "b.ts": wide });
  git(root, "rm", "a.ts");
  const workspace = openWorkspace({ cwd: root });
  const { matches } = await findSymbolsAtRef(workspace, "HEAD", "run");
  await workspace.close();
  expect(matches.map(({ qualifiedName, text }) => [qualifiedName, text])).toEqual([
    ["A.run", "  /** Doc. */\n  run() {}"],
    ["B.run", "  run() {}"],
  ]);
});

it("keeps every reply within its budget and says what it cut", async () => {
  const many = (count, parameters) =>
    Array.from({ length: count }, (_, i) => fn(`f${i}`, { parameters, result: `${i}` })).join("");
  const { root, text } = repoWith({ "a.ts": many(80, "a: number") });
  for (let i = 0; i < 8; i++) commit(root, `change number ${i}`, { "a.ts": many(40, `a: number, b${i}: T${i}`) });
  writeFiles(root, Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`notes/${i}.txt`, ""])));
  const calls = [
    ["graft_diff", { base: "HEAD~8" }],
    ["graft_review", { base: "HEAD~8" }],
    ["graft_review", { base: "HEAD~8", format: "markdown" }],
    ["graft_blame", { symbol: "f1" }],
    ["graft_difficulty", {}],
    ["graft_dead_symbols", {}],
    ["activity_view", {}],
  ];
  for (const [tool, args] of calls) {
    for (const budget of [32, 100]) {
      const reply = await text(tool, { ...args, budget });
      expect(estimateTokens(reply), tool).toBeLessThanOrEqual(budget);
      expect(reply, tool).toMatch(/\d+ of \d+ .*more:.*$/);
    }
  }
});
