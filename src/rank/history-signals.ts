import type { CommitLog } from "../model/commit-log.js";
import type { Snapshot } from "../model/snapshot.js";
import type { Task } from "./task.js";
import { rarity } from "./vocabulary.js";

/** The log's commits, newest first, with their files as the snapshot numbers them. */
export type Commits = readonly { files: readonly number[]; words: readonly number[] }[];

/** In commits: after so many, a change counts half as much as recent work, and as evidence of a tie between files. */
const HALF_LIFE = 3;
const TIE_HALF_LIFE = 400;

export function commitsIn(snapshot: Snapshot, log: CommitLog): Commits {
  const numbers = log.paths.map((path) => snapshot.fileAt(path));
  return log.commits.map(({ files, words }) => ({
    files: files.map((file) => numbers[file]).filter((file) => file >= 0),
    words,
  }));
}

/** How much each file changed in the last few commits: work comes in runs. */
export function justChanged(commits: Commits, fileCount: number): Float32Array {
  const changes = new Float32Array(fileCount);
  commits.slice(0, HALF_LIFE * 10).forEach(({ files }, age) => {
    for (const file of files) changes[file] += 0.5 ** (age / HALF_LIFE) / Math.sqrt(files.length);
  });
  return changes.map((amount) => Math.log1p(2 * amount));
}

/** For each file, how like the task the likest subject is among the commits that changed it. */
export function likeCommits(commits: Commits, fileCount: number, { vocabulary, stress }: Task): Float32Array {
  const holders = new Uint32Array(vocabulary.size + 1);
  for (const { words } of commits) for (const word of words) holders[vocabulary.termOf(word) + 1]++;
  const weights = [0, ...stress.map((amount, term) => amount * rarity(holders[term + 1], commits.length))];
  const likeness = new Float32Array(fileCount);
  for (const { files, words } of commits) {
    let shared = 0;
    for (const word of words) shared += weights[vocabulary.termOf(word) + 1];
    if (shared === 0) continue;
    const score = shared / Math.sqrt(words.length + 5) / files.length ** 0.3;
    for (const file of files) likeness[file] = Math.max(likeness[file], score);
  }
  return likeness;
}

/** For each file, the share of each seed's commits that changed it too, summed by the seeds' weights. */
export function changedWith(commits: Commits, fileCount: number, seeds: ReadonlyMap<number, number>): Float32Array {
  const weights = new Float32Array(fileCount);
  const totals = new Float32Array(fileCount).fill(1);
  for (const [seed, weight] of seeds) weights[seed] = weight;
  const freshness = (age: number) => TIE_HALF_LIFE / (age + TIE_HALF_LIFE);
  commits.forEach(({ files }, age) => {
    for (const file of files) totals[file] += freshness(age);
  });
  const shares = new Float32Array(fileCount);
  commits.forEach(({ files }, age) => {
    for (const seed of files) {
      if (weights[seed] === 0) continue;
      const share = (weights[seed] * freshness(age)) / totals[seed] / Math.sqrt(files.length - 1);
      for (const file of files) if (file !== seed) shares[file] += share;
    }
  });
  return shares;
}
