import { type FileSide, sideOf } from "./changed-files.js";
import { exitOf, spawnGit } from "./git.js";

/** A commit that changed one file. */
export interface FileCommit {
  sha: string;
  /** Of the commit, in seconds. */
  time: number;
  /** The author's, as `2024-05-17`. */
  date: string;
  author: string;
  subject: string;
  /** The commits before it that changed the file: two or more for a merge that made a new version. */
  parents: string[];
  /** The file in each parent, and in the commit; undefined where there is none. */
  before: (FileSide | undefined)[];
  after: FileSide | undefined;
}

/** The history of a path, newest first, in batches as git finds it. Git stops when the caller does. */
export async function* logOfFile(root: string, start: string, path: string, signal?: AbortSignal) {
  const format = "--format=%H %ct %as %P%n%aN%n%s";
  const args = ["log", "-z", "--raw", "-c", "--parents", "--no-abbrev", "--no-renames", format, start, "--", path];
  const child = spawnGit(root, args, { signal, env: { GIT_FLUSH: "1" } });
  const failure = exitOf(child).catch((error: Error) => error);
  let unread = "";
  let header = "";
  let raw: string | undefined;
  try {
    for await (const chunk of child.stdout.setEncoding("utf8")) {
      const parts = (unread + chunk).split("\0");
      unread = parts.pop() as string;
      const commits: FileCommit[] = [];
      for (const part of parts) {
        if (raw !== undefined) {
          // The path may once have been a folder.
          if (part === path) commits.push(commitOf(header, raw, path));
          raw = undefined;
        } else if (/^\n?:/.test(part)) raw = part.trimStart();
        else if (part) header = part;
      }
      yield commits;
    }
    const error = await failure;
    if (error) throw error;
  } finally {
    child.kill();
  }
}

/** `raw` has a colon for each parent, then the modes and then the blobs of the parents and the commit. */
function commitOf(header: string, raw: string, path: string): FileCommit {
  const [ids, author, subject] = header.split("\n");
  const [sha, time, date, ...parents] = ids.trim().split(" ");
  const count = raw.lastIndexOf(":") + 1;
  const words = raw.slice(count).split(" ");
  const sides = words.slice(0, count + 1).map((mode, i) => sideOf(path, mode, words[count + 1 + i]));
  return { sha, time: Number(time), date, author, subject, parents, before: sides.slice(0, -1), after: sides.at(-1) };
}
