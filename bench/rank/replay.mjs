// Checks tasks out and indexes them, and keeps all that ranking draws on, so that fits need no checkout.
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { checkOut, git, scratchTree } from "./tasks.mjs";

export const REPLAY_MODULES = [
  "history/commit-log",
  "model/collections",
  "model/snapshot",
  "model/text-column",
  "rank/history-signals",
  "workspace/open",
];

/** Saves a set's tasks in `store`. Tasks that give the same `indexAt` share that commit's index. */
export async function replay(graft, store, { repo, name, tasks }) {
  const folder = path.join(store, "sets", name);
  if (existsSync(folder)) return;
  const partial = path.join(store, "partial", name);
  for (const one of [partial, path.join(store, "blobs")]) mkdirSync(one, { recursive: true });
  const root = scratchTree(repo, store);
  const workspace = graft.openWorkspace({ cwd: root });
  const groups = graft.groupBy(tasks, (task) => task.indexAt ?? task.commit);
  // In order of time, each index follows from the one before.
  const ordered = git(repo, ["rev-list", "--no-walk", "--reverse", "--stdin"], [...groups.keys()].join("\n"));
  for (const [place, commit] of ordered.trim().split("\n").entries()) {
    checkOut(root, commit);
    const blobs = keepBlobs(root, store);
    const { meta, columns } = await workspace.snapshot();
    const saved = { meta, columns: {}, blobs, tasks: [] };
    for (const column in columns) {
      const value = columns[column];
      saved.columns[column] = value.starts ? { bytes: value.bytes, starts: value.starts } : value;
    }
    const logAt = (head) => {
      writeFileSync(path.join(root, ".git/HEAD"), `${head}\n`);
      return graft.readCommitLog(workspace);
    };
    const own = groups.get(commit);
    if (own[0].isMined) saved.tasks = await withOneLog(repo, own, logAt);
    else for (const task of own) saved.tasks.push({ ...task, log: await logAt(task.commit) });
    writeFileSync(path.join(root, ".git/HEAD"), `${commit}\n`);
    writeFileSync(path.join(partial, String(place).padStart(4, "0")), serialize(saved));
  }
  await workspace.close();
  rmSync(root, { recursive: true });
  mkdirSync(path.dirname(folder), { recursive: true });
  renameSync(partial, folder);
}

/** Tasks on one line of history share the latest one's log, each less the commits that it could not know. */
async function withOneLog(repo, tasks, logAt) {
  const list = (args) =>
    git(repo, ["rev-list", ...args])
      .trim()
      .split("\n");
  const [latest] = git(repo, ["merge-base", "--independent", ...tasks.map(({ commit }) => commit)]).split("\n");
  const { paths, commits } = await logAt(latest);
  const ids = list(["--no-merges", `--max-count=${commits.length}`, latest]);
  return tasks.map((task) => {
    const later = new Set(list([`${task.commit}..${latest}`]));
    return { ...task, log: { paths, commits: commits.filter((_, age) => !later.has(ids[age])) } };
  });
}

/** Git replaces a file rather than write into it, so a hard link keeps its content. */
function keepBlobs(root, store) {
  const blobs = new Map();
  for (const [, blob, file] of git(root, ["ls-files", "-stz"]).matchAll(/H 100\d+ (\w+) 0\t([^\0]+)/g)) {
    blobs.set(file, blob);
    if (!existsSync(path.join(store, "blobs", blob))) linkSync(path.join(root, file), path.join(store, "blobs", blob));
  }
  return blobs;
}

/** The tasks of a set, or undefined if it was not saved. */
export function savedTasks(store, name) {
  const folder = path.join(store, "sets", name);
  if (!existsSync(folder)) return undefined;
  const tasksIn = (file) => deserialize(readFileSync(path.join(folder, file))).tasks;
  return readdirSync(folder).flatMap((file) => tasksIn(file).map(({ log, ...task }) => task));
}

/** Each saved task of a set, with the corpus to rank it in. */
export function* replayed(graft, store, name) {
  const folder = path.join(store, "sets", name);
  for (const file of readdirSync(folder).sort()) {
    const { meta, columns, blobs, tasks } = deserialize(readFileSync(path.join(folder, file)));
    for (const [column, value] of Object.entries(columns))
      if (value.starts) columns[column] = new graft.TextColumn(value);
    const snapshot = new graft.Snapshot(meta, columns);
    const textOf = (file) => {
      const blob = blobs.get(graft.pathOf(snapshot, file));
      return blob && readFileSync(path.join(store, "blobs", blob), "utf8");
    };
    for (const { log, ...task } of tasks)
      yield { task, corpus: { snapshot, log, commits: graft.commitsIn(snapshot, log), textOf, scope: "" } };
  }
}
