// Ranking tasks, from a repo's history or a task file, and a scratch work tree to run them in.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|java)$/;
const ASIDE = /(?:^|[/._-])(?:tests?|testing|specs?|conftest|docs?|examples?|benchmarks?|fixtures?)[/._-]/i;
/** Subjects that describe no change in behaviour. */
const CHORE =
  /^(?:chore|docs?|style|tests?|ci|build|release|revert|bump|merge|\[pre-commit|v?\d)|\b(?:typos?|lint|flake8|mypy)\b/i;

export function git(cwd, args, input) {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  return execFileSync("git", args, { cwd, input, env, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}

/**
 * Reads `REPO` or `REPO=TASKS.jsonl` as sets of tasks. A task is `{commit, query, expect}` or `{commit, focus, expect}`,
 * where `commit` is the one before the change and `expect` the files that the change went on to touch.
 */
export function taskSets(argument, count) {
  const [repo, file] = argument.split(/=(?=[^=]*\.jsonl$)/);
  if (file) {
    const tasks = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return [{ repo, name: path.basename(file, ".jsonl"), tasks }];
  }
  // With its parent folder, since clones often share a name.
  const name = path.resolve(repo).split(path.sep).slice(-2).join("-");
  const changes = recentChanges(repo, count * 30);
  const commits = changes
    .filter(({ subject, files }) => files.length <= 3 && subject.split(" ").length >= 3)
    .slice(0, count)
    .map(({ id, parent, subject, files }) => ({ id, commit: parent, query: subject, expect: files }));
  const focus = [];
  for (const { id, parent, files } of changes) {
    if (focus.length === count || files.length < 2 || files.length > 6) continue;
    const [most, ...others] = mostChangedFirst(repo, id, files);
    if (most) focus.push({ id, commit: parent, focus: most, expect: others });
  }
  if (commits.length + focus.length === 0) throw new Error(`${repo} has no commit that makes a task.`);
  return [
    { repo, name: `${name}.commits`, tasks: commits },
    { repo, name: `${name}.focus`, tasks: focus },
  ].filter(({ tasks }) => tasks.length);
}

/** Commits that edit source files, newest first. */
function recentChanges(repo, limit) {
  const args = ["log", `-${limit}`, "--no-merges", "--no-renames", "--diff-filter=M", "--name-only", "-z"];
  return git(repo, [...args, "--format=%x01%H %P %s"])
    .split("\x01")
    .slice(1)
    .map((entry) => {
      const [header, ...paths] = entry.split(/\0\n?/);
      const [id, parent, ...words] = header.split(" ");
      const subject = words.join(" ").replace(/\s*\(#\d+\)$/, "");
      return { id, parent, subject, files: paths.filter((file) => SOURCE.test(file) && !ASIDE.test(file)) };
    })
    .filter(({ subject, files }) => files.length > 0 && !CHORE.test(subject));
}

function mostChangedFirst(repo, id, files) {
  try {
    return git(repo, [
      "--literal-pathspecs",
      "show",
      "--numstat",
      "--no-renames",
      "--format=",
      "-z",
      id,
      "--",
      ...files,
    ])
      .split("\0")
      .filter(Boolean)
      .map((line) => line.split("\t"))
      .sort((a, b) => Number(b[0]) + Number(b[1]) - Number(a[0]) - Number(a[1]))
      .map((columns) => columns[2]);
  } catch {
    // A partial clone lacks the blobs.
    return [];
  }
}

/** An empty work tree that reads `repo`'s objects but has none of its branches, so no later commit is in sight. */
export function scratchTree(repo) {
  const root = mkdtempSync(path.join(tmpdir(), "graft-rank-"));
  process.on("exit", () => rmSync(root, { recursive: true, force: true }));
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

/** The mean figures of rankings. `hits` says of each place whether its file changed, as `expected` files did. */
export function figuresOf(results) {
  const mean = (measure) =>
    Number((results.reduce((sum, result) => sum + measure(result), 0) / results.length).toFixed(3));
  const recall = (k) => mean(({ hits, expected }) => hits.slice(0, k).filter(Boolean).length / expected);
  return {
    tasks: results.length,
    "first@1": mean(({ hits }) => Number(hits[0] === true)),
    "recall@5": recall(5),
    "recall@10": recall(10),
  };
}
