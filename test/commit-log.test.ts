import { renameSync, rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished, vi } from "vitest";
import { type CommitLogHost, readCommitLog } from "../src/history/commit-log.js";
import { GraftError } from "../src/model/errors.js";
import { scanWords } from "../src/model/words.js";
import { usuallyChangedWith } from "../src/rank/co-change.js";
import { commit, git, makeFolder, makeRepo } from "./support/repo.js";

/** A new process's view of `root`, whose own files live in `store`. */
function host(root: string, store = new Map<string, Buffer>()): CommitLogHost {
  const gitDir = path.join(root, ".git");
  return {
    root,
    git: { gitDir, commonDir: gitDir },
    readOwnFile: (name) => store.get(name),
    writeOwnFile: (name, content) => void store.set(name, Buffer.from(content)),
  };
}

function startedRepo(): string {
  const root = makeRepo();
  commit(root, "start", { "README.md": "" });
  return root;
}

/** The files of each commit but the first, which has none. */
async function changes(from: CommitLogHost): Promise<string[]> {
  const log = await readCommitLog(from);
  expect(log.commits.at(-1)?.files ?? []).toEqual([]);
  return log.commits.slice(0, -1).map(({ files }) => files.map((file) => log.paths[file]).join(" "));
}

it("is empty in a plain folder and before the first commit", async () => {
  expect(await changes({ ...host(makeFolder()), git: undefined })).toEqual([]);
  expect(await changes(host(makeRepo({ "a.ts": "" })))).toEqual([]);
});

it("lists each commit's files and subject, whatever the names hold", async () => {
  const root = startedRepo();
  commit(root, ":first", { "a b.ts": "1", "é.ts": "1" });
  commit(root, "empty");
  commit(root, "Parse urls", { "é.ts": "2" });
  expect(await changes(host(root))).toEqual(["é.ts", "", "a b.ts é.ts"]);
  const [{ words }] = (await readCommitLog(host(root))).commits;
  expect(new Set(words)).toEqual(new Set(scanWords("parsing url")));
});

it("keeps no word of a secret in a subject", async () => {
  const root = startedRepo();
  commit(root, `rotate ${["AKIA", "QWERTYUIOPLKJHGF"].join("")}`);
  const [{ words }] = (await readCommitLog(host(root))).commits;
  expect(new Set(words)).toEqual(new Set(scanWords("rotate [redacted]")));
});

it("follows a file through a move, a new extension and a rename with edits", async () => {
  const root = startedRepo();
  commit(root, "add", { "old/a.js": "1", "other.js": "x" });
  renameSync(path.join(root, "old"), path.join(root, "src"));
  commit(root, "move");
  rmSync(path.join(root, "src/a.js"));
  commit(root, "type", { "src/a.ts": "2" });
  rmSync(path.join(root, "src/a.ts"));
  commit(root, "rename", { "src/b.ts": "3" });
  commit(root, "reuse the name", { "src/a.ts": "4" });
  expect(await changes(host(root))).toEqual(["src/a.ts", "src/b.ts", "src/b.ts", "", "src/b.ts other.js"]);
});

it("equals a cold read after commits, branches, merges, resets and amends", async () => {
  const root = startedRepo();
  const store = new Map<string, Buffer>();
  const server = host(root, store);
  const steps = [
    () => commit(root, "one", { "a.ts": "1" }),
    () => commit(root, "two", { "a.ts": "2", "b.ts": "b" }),
    () => git(root, "checkout", "-qb", "side", "HEAD~1"),
    () => commit(root, "side", { "c.ts": "c" }),
    () => git(root, "checkout", "-q", "main"),
    () => git(root, "merge", "-q", "--no-edit", "side"),
    () => git(root, "mv", "a.ts", "z.ts") + commit(root, "move"),
    () => git(root, "commit", "-q", "--amend", "-m", "reworded"),
    () => git(root, "reset", "-q", "--hard", "side"),
  ];
  for (const step of steps) {
    step();
    expect(await readCommitLog(server)).toEqual(await readCommitLog(host(root)));
  }
  expect(await changes(host(root, store))).toEqual(["c.ts", "a.ts"]);
});

it("starts no process until HEAD moves", async () => {
  const root = startedRepo();
  const store = new Map<string, Buffer>();
  commit(root, "one", { "a.ts": "1" });
  await readCommitLog(host(root, store));
  vi.stubEnv("PATH", makeFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await changes(host(root, store))).toEqual(["a.ts"]);
  await expect(changes(host(root))).rejects.toMatchObject({ code: "GIT_UNAVAILABLE" });
});

it("reads again when the stored log is damaged, and does without one that cannot be written", async () => {
  const root = startedRepo();
  const store = new Map<string, Buffer>();
  commit(root, "one", { "a.ts": "1" });
  await readCommitLog(host(root, store));
  for (const bytes of store.values()) bytes.write("x", bytes.indexOf("a.ts"));
  const writeOwnFile = () => {
    throw new GraftError("WRITE_FAILED", "read-only");
  };
  expect(await changes({ ...host(root, store), writeOwnFile })).toEqual(["a.ts"]);
});

it("sees the commits that deepening a shallow clone brings", async () => {
  const origin = startedRepo();
  commit(origin, "one", { "a.ts": "1" });
  commit(origin, "two", { "b.ts": "1" });
  const root = makeFolder();
  git(root, "clone", "-q", "--depth=1", pathToFileURL(origin).href, ".");
  const clone = host(root);
  expect(await changes(clone)).toEqual([]);
  git(root, "fetch", "-q", "--unshallow");
  expect(await changes(clone)).toEqual(["b.ts", "a.ts"]);
});

it("names the files that usually change along, and learns nothing from sweeps", async () => {
  const root = startedRepo();
  const many = Array.from({ length: 50 }, (_, i) => `sweep${i}.ts`);
  const edits = [many, many, many, ["b.ts"], ["b.ts", "c.ts"], ["b.ts"], []];
  edits.forEach((others, i) => {
    commit(root, "edit", Object.fromEntries(["a.ts", ...others].map((file) => [file, `${i}`])));
  });
  const log = await readCommitLog(host(root));
  expect(usuallyChangedWith(log, ["a.ts"])).toEqual([{ path: "b.ts", with: "a.ts", together: 3, outOf: 4 }]);
  expect(usuallyChangedWith(log, ["a.ts", "b.ts"])).toEqual([]);
});
