import type { CommitLog } from "../model/commit-log.js";

export interface CoChange {
  path: string;
  /** The given file that it changes with. */
  with: string;
  /** How many commits changed both. */
  together: number;
  /** How many commits changed `with`. */
  outOf: number;
}

export interface CoChangeOptions {
  minTogether?: number;
  /** The least `together / outOf`. */
  minShare?: number;
}

/**
 * The other files that usually change when one of `paths` does, each once, the surest first. The log knows nothing of
 * the work tree or the policy: a file may be gone or banned.
 */
export function usuallyChangedWith(
  log: CommitLog,
  paths: readonly string[],
  { minTogether = 3, minShare = 0.5 }: CoChangeOptions = {},
): CoChange[] {
  const given = new Set(paths);
  const pairs: CoChange[] = [];
  log.paths.forEach((path, file) => {
    if (!given.has(path)) return;
    const commits = log.commits.filter((commit) => commit.files.includes(file));
    const counts = new Map<number, number>();
    for (const other of commits.flatMap(({ files }) => [...new Set(files)])) {
      counts.set(other, (counts.get(other) ?? 0) + 1);
    }
    for (const [other, together] of counts) {
      if (given.has(log.paths[other]) || together < minTogether || together < minShare * commits.length) continue;
      pairs.push({ path: log.paths[other], with: path, together, outOf: commits.length });
    }
  });
  pairs.sort((a, b) => sureness(b) - sureness(a) || (`${a.path}\0${a.with}` < `${b.path}\0${b.with}` ? -1 : 1));
  const listed = new Set<string>();
  return pairs.filter(({ path }) => !listed.has(path) && listed.add(path));
}

/** The share, discounted so that 9 of 10 beats 3 of 3. */
function sureness({ together, outOf }: CoChange): number {
  return together / (outOf + 2);
}
