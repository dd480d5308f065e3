// Sets of ranking tasks, and a scratch work tree to run them in.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export function git(cwd, args, input) {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  return execFileSync("git", args, { cwd, input, env, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}

/**
 * Reads `REPO=TASKS.jsonl` as a set of tasks, and `REPO` as the sets that `miners` make of it, by kind. A task has
 * `commit`, the one before the change; `query` or `focus`; `expect`, the files that the change went on to touch; and
 * perhaps `sites`, its ranges of lines by file.
 */
export function taskSets(argument, miners) {
  const [repo, file] = argument.split(/=(?=[^=]*\.jsonl$)/);
  if (file) {
    const lines = readFileSync(file, "utf8").trim().split("\n");
    return [{ repo, name: path.basename(file, ".jsonl"), tasks: lines.map((line) => JSON.parse(line)) }];
  }
  // With its parent folder, since clones often share a name.
  const label = path.resolve(repo).split(path.sep).slice(-2).join("-");
  const sets = Object.entries(miners).map(([kind, mine]) => {
    const name = `${kind}.${label}`;
    return { repo, name, tasks: mine(repo, name) };
  });
  if (sets.every(({ tasks }) => tasks.length === 0)) throw new Error(`${repo} has no commit that makes a task.`);
  return sets.filter(({ tasks }) => tasks.length);
}

const trees = [];
process.on("exit", () => {
  for (const root of trees) rmSync(root, { recursive: true, force: true });
});

/** An empty work tree that reads `repo`'s objects but has none of its branches, so no later commit is in sight. */
export function scratchTree(repo, parent = tmpdir()) {
  const root = mkdtempSync(path.join(parent, "graft-rank-"));
  trees.push(root);
  git(root, ["init", "-q"]);
  mkdirSync(path.join(root, ".git/info"), { recursive: true });
  const objects = git(repo, ["rev-parse", "--path-format=absolute", "--git-path", "objects"]);
  writeFileSync(path.join(root, ".git/objects/info/alternates"), objects);
  writeFileSync(path.join(root, ".git/info/attributes"), "* -working-tree-encoding -filter\n");
  return root;
}

/** Checks a commit out, less the files whose content a partial clone lacks. */
export function checkOut(root, commit) {
  const listed = git(root, ["rev-list", "--objects", "--no-walk", "--missing=print", commit]);
  const missing = new Set(listed.match(/(?<=^\?)\w+/gm));
  const leftOut = git(root, ["ls-tree", "-rz", commit])
    .split("\0")
    .filter((entry) => missing.has(entry.split(/\s/)[2]))
    .map((entry) => `!/${entry.slice(entry.indexOf("\t") + 1)}`);
  writeFileSync(path.join(root, ".git/info/sparse-checkout"), ["/*", ...leftOut].join("\n"));
  git(root, ["-c", "core.sparseCheckout=true", "checkout", "-qf", "--detach", commit]);
}
