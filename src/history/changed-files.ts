import { lstatSync } from "node:fs";
import nodePath from "node:path";
import { fields, runGit } from "./git.js";
import { readGitFile } from "./head.js";

/** One side of a changed file. */
export interface FileSide {
  path: string;
  mode: string;
  /** Undefined for a file in the work tree that git has not stored. */
  blob?: string;
}

export interface FilePair {
  before?: FileSide;
  after?: FileSide;
  /** Changed twice, in the index and then in the work tree, so the second change may undo the first. */
  restaged?: boolean;
}

const ABSENT = "000000";
const PLAIN = "100644";
const SYMLINK = "120000";
export const SUBMODULE = "160000";

/** The files that differ between two commits, with git's renames. */
export async function filesBetween(
  root: string,
  base: string,
  head: string,
  signal?: AbortSignal,
): Promise<FilePair[]> {
  return parseRaw(await runGit(root, ["diff-tree", "-r", "-z", "-M", base, head, "--"], { signal }));
}

/**
 * The files that differ between a commit and the work tree, untracked ones included. `git diff` would rewrite the
 * index, and `diff-index` alone takes a touched file for a changed one, so the status is laid over the staged changes.
 */
export async function filesSince(root: string, base: string, signal?: AbortSignal): Promise<FilePair[]> {
  const [staged, status] = await Promise.all([
    runGit(root, ["diff-index", "--cached", "-z", "-M", base, "--"], { signal }),
    readStatus(root, signal),
  ]);
  const pairs = new Map(parseRaw(staged).map((pair) => [pathOf(pair), pair]));
  for (const { path, unstaged, inIndex, mode } of status) {
    if (!unstaged) continue;
    const earlier = pairs.get(path);
    const after = mode === ABSENT ? undefined : { path, mode };
    pairs.set(path, { before: earlier ? earlier.before : inIndex, after, restaged: earlier !== undefined });
  }
  return [...pairs.values()].filter((pair) => pair.before || pair.after);
}

/** What a commit changed. A first commit and a merge give nothing. */
export async function filesOfCommit(root: string, commit: string, signal?: AbortSignal): Promise<FilePair[]> {
  const args = ["diff-tree", "-r", "-z", "-M", "--no-commit-id", commit, "--"];
  return parseRaw(await runGit(root, args, { signal }));
}

export function pathOf({ before, after }: FilePair): string {
  return ((after ?? before) as FileSide).path;
}

export function isRegularFile({ mode }: FileSide): boolean {
  return mode.startsWith("100");
}

export interface StatusEntry {
  path: string;
  /** Git's letters for the change in the index and in the work tree; `?` is untracked, `U` a conflict, "" none. */
  staged: string;
  unstaged: string;
  inIndex?: FileSide;
  /** In the work tree. */
  mode: string;
}

/** `git status`, less untracked dependencies and linked worktrees, which are never source. */
export async function readStatus(root: string, signal?: AbortSignal): Promise<StatusEntry[]> {
  const args = ["status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=all"];
  return fields(await runGit(root, args, { signal })).flatMap((record): StatusEntry[] => {
    const words = record.split(" ");
    if (words[0] === "u") return [{ path: words.slice(10).join(" "), staged: "", unstaged: "U", mode: words[6] }];
    if (words[0] === "1") {
      const path = words.slice(8).join(" ");
      const [staged, unstaged] = Array.from(words[1], (letter) => letter.replace(".", ""));
      return [{ path, staged, unstaged, inIndex: sideOf(path, words[4], words[7]), mode: words[5] }];
    }
    if (words[0] !== "?" || /[ /]node_modules\//.test(record)) return [];
    const path = record.slice(2).replace(/\/$/, "");
    if (record.endsWith("/") && isLinkedWorktree(nodePath.join(root, path))) return [];
    const isLink = lstatSync(nodePath.join(root, path), { throwIfNoEntry: false })?.isSymbolicLink();
    return [{ path, staged: "", unstaged: "?", mode: isLink ? SYMLINK : record.endsWith("/") ? SUBMODULE : PLAIN }];
  });
}

function isLinkedWorktree(folder: string): boolean {
  return /^gitdir: .*[\\/]worktrees[\\/][^\\/]+$/.test(readGitFile(folder, ".git") ?? "");
}

function parseRaw(output: string): FilePair[] {
  return parseCommits(output).get("") ?? [];
}

/** Each record is `:mode mode blob blob status`, then a path, or two for a rename. A commit's id may head them. */
export function parseCommits(output: string): Map<string, FilePair[]> {
  const parts = fields(output);
  let pairs: FilePair[] = [];
  const commits = new Map([["", pairs]]);
  for (let i = 0; i < parts.length; ) {
    if (!parts[i].startsWith(":")) {
      pairs = [];
      commits.set(parts[i++], pairs);
      continue;
    }
    const [oldMode, newMode, oldBlob, newBlob, status] = parts[i++].slice(1).split(" ");
    const oldPath = parts[i++];
    const newPath = status.startsWith("R") ? parts[i++] : oldPath;
    // A conflict has no one version in the index; the status supplies the work tree's.
    const after = status === "U" ? { path: newPath, mode: PLAIN } : sideOf(newPath, newMode, newBlob);
    pairs.push({ before: sideOf(oldPath, oldMode, oldBlob), after });
  }
  return commits;
}

export function sideOf(path: string, mode: string, blob: string): FileSide | undefined {
  return mode === ABSENT ? undefined : { path, mode, blob };
}
