import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { startThread } from "../src/extract/threads.js";
import { indexInWorker } from "../src/workspace/refresh/index-thread.js";
import { guessSourceBytes } from "../src/workspace/size-guess.js";
import { bindingsOf, expectSameAsCold, open, pathsIn } from "./support/indexing.js";
import { commit, makeFolder, makeRepo, runCli } from "./support/repo.js";

vi.mock("../src/workspace/size-guess.js", { spy: true });
vi.mock("../src/workspace/refresh/index-thread.js", { spy: true });
vi.mock("../src/extract/threads.js", { spy: true });

const FILES = { "a.ts": "export function f() {}", "main.ts": 'import { f } from "./a";\nf();' };
const MANY = Object.fromEntries(Array.from({ length: 800 }, (_, i) => [`part${i % 9}/f${i}.ts`, `const a${i} = 1;`]));

/** The next first index is taken to be large. Tells whether the worker gave it. */
function useWorker() {
  vi.mocked(indexInWorker).mockClear();
  vi.mocked(guessSourceBytes).mockReturnValueOnce(2 ** 20);
  return async () => Boolean(await vi.mocked(indexInWorker).mock.results[0].value);
}

test("a worker builds the index that this thread would, under the same bans, and edits go on from it", async () => {
  const root = makeRepo({ ...FILES, "private.ts": "export const hidden = 1;" });
  const cameFromWorker = useWorker();
  const workspace = open(root, { graftignorePatterns: ["private.ts"] });
  const onProgress = vi.fn();
  await workspace.snapshot({ onProgress });
  expect(await cameFromWorker()).toBe(true);
  expect(onProgress).toHaveBeenLastCalledWith({ parsed: 2, total: 2 });
  expect(workspace.lastRefresh).toEqual({ parsed: 2, fromCache: 0, linked: 2 });
  expect(await pathsIn(workspace)).toEqual(["a.ts", "main.ts"]);

  rmSync(path.join(root, "private.ts"));
  writeFileSync(path.join(root, "a.ts"), "function g() {}\nexport { g as f };");
  await expectSameAsCold(await workspace.snapshot(), root);
  expect(workspace.lastRefresh.parsed).toBe(1);
});

test("this thread builds the index where the worker fails, and reports a fault of the project as ever", async () => {
  const root = makeRepo(FILES);
  const cameFromWorker = useWorker();
  vi.mocked(startThread).mockImplementationOnce(() => {
    throw new Error("no threads here");
  });
  expect(bindingsOf(await open(root).snapshot())).toContain("main.ts:2 -> a.ts f");
  expect(await cameFromWorker()).toBe(false);

  useWorker();
  const broken = open(makeRepo({ ...FILES, ".graft/config.json": "{" }));
  await expect(broken.snapshot()).rejects.toMatchObject({ code: "BAD_CONFIG" });
});

test("closing the workspace ends the worker", async () => {
  const workspace = open(makeRepo(MANY));
  vi.mocked(startThread).mockClear();
  let closed: Promise<void> | undefined;
  const snapshot = workspace.snapshot({ onProgress: () => (closed ??= workspace.close()) });
  await expect(snapshot).rejects.toMatchObject({ code: "CANCELLED" });
  await closed;
  expect(vi.mocked(startThread).mock.results.map(({ value }) => value.threadId)).toEqual([-1]);
});

test("a large project is told from a small one with or without git's index, and the CLI indexes it", () => {
  const tracked = makeRepo();
  commit(tracked, "Start", MANY);
  const vendored = Object.entries(MANY).map(([file, text]) => [`node_modules/${file}`, text]);
  const roots = [tracked, makeFolder(MANY), makeFolder({ ...FILES, ...Object.fromEntries(vendored) })];
  expect(roots.map((root) => guessSourceBytes(root) >= 2 ** 20)).toEqual([true, true, false]);
  expect(runCli(tracked, ["search", "a799"])).toMatchObject({ status: 0, stdout: expect.stringContaining("f799.ts") });
});
