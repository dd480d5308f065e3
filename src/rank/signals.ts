import { personalizedRank } from "../graph/pagerank.js";
import { reverseEdges } from "../graph/reverse.js";
import { getOrCompute } from "../model/collections.js";
import type { CommitLog } from "../model/commit-log.js";
import { FileFlag, type Snapshot } from "../model/snapshot.js";
import type { Commits } from "./history-signals.js";
import type { RankedFile, TextOf } from "./ranking.js";

/** What a ranking draws on. */
export interface Corpus {
  snapshot: Snapshot;
  log: CommitLog;
  commits: Commits;
  textOf: TextOf;
  /** Only files in this folder are listed; "" for all. */
  scope: string;
}

const SEEDS = 10;

/** By file, the highest value that any of the items gives it. */
export function highest<Item>(
  fileCount: number,
  items: Iterable<Item>,
  rate: (item: Item) => [file: number, value: number],
): Float32Array {
  const values = new Float32Array(fileCount);
  for (const [file, value] of Array.from(items, rate)) values[file] = Math.max(values[file], value);
  return values;
}

/** By file, the values of the files in its folder together, less for a large folder. */
export function byFolder(snapshot: Snapshot, values: Float32Array): Float32Array {
  const folders = snapshot.derived(folderNumbers);
  const [sums, sizes] = [new Float32Array(values.length), new Float32Array(values.length)];
  for (let file = 0; file < values.length; file++) {
    sums[folders[file]] += values[file];
    sizes[folders[file]]++;
  }
  return values.map((_, file) => sums[folders[file]] / Math.sqrt(sizes[folders[file]]));
}

function folderNumbers({ columns }: Snapshot): number[] {
  const numbers = new Map<string, number>();
  return columns.path
    .all()
    .map((path) => getOrCompute(numbers, path.slice(0, path.lastIndexOf("/") + 1), () => numbers.size));
}

/** The best few files, each with its odds against the best. */
export function seedsAmong(files: readonly number[], scores: Float32Array): Map<number, number> {
  const best = bestFirst([...files], scores).slice(0, SEEDS);
  return new Map(best.map((file) => [file, Math.exp(scores[file] - scores[best[0]])]));
}

/** The personalized PageRank that reaches each file from the seeds, lowered for a file that many others use too. */
export function spread(snapshot: Snapshot, seeds: ReadonlyMap<number, number>): Float32Array {
  const rank = personalizedRank(snapshot, seeds, { damping: 0.5, tolerance: 1e-4 });
  const { start } = reverseEdges(snapshot);
  return rank.map((share, file) => Math.log1p((500 * share) / (2 + start[file + 1] - start[file])));
}

/** Sorts in place, the best first and then by path. */
export function bestFirst(files: number[], scores: ArrayLike<number>): number[] {
  return files.sort((a, b) => scores[b] - scores[a] || a - b);
}

/** Scales in place so that the best of the `rivals` has 1 and no file has more. */
export function scaled(values: Float32Array, rivals: readonly number[]): Float32Array {
  let best = 0;
  for (const file of rivals) best = Math.max(best, values[file]);
  for (let file = 0; file < values.length; file++)
    if (values[file] > 0) values[file] = Math.min(1, values[file] / best);
  return values;
}

/** The files best first, each with its share of the odds. */
export function withShares(files: number[], scores: Float32Array): RankedFile[] {
  const odds = bestFirst(files, scores).map((file) => Math.exp(scores[file] - scores[files[0]]));
  const total = odds.reduce((sum, amount) => sum + amount, 0);
  return files.map((file, place) => ({ file, score: odds[place] / total }));
}

export function isTest(snapshot: Snapshot, file: number): boolean {
  return Boolean(snapshot.columns.fileFlags[file] & FileFlag.Test);
}

const SIDE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|docs?|examples?|samples?|demos?|bench(?:es|marks?)?|scripts?|playgrounds?|fixtures?|vendor(?:ed)?|third[_-]party)\//i;

/** 1 for what is no part of the product: generated code, examples, docs, scripts and other people's code. */
export function sideFiles({ columns }: Snapshot): Float32Array {
  return Float32Array.from(columns.path.all(), (path, file) =>
    Number(Boolean(columns.fileFlags[file] & FileFlag.Generated) || isSidePath(path)),
  );
}

export function isSidePath(path: string): boolean {
  // Below `src`, such a name is a package's own, as in `com/example`.
  return SIDE_FOLDER.test(path) && SIDE_FOLDER.test(path.replace(/(^|\/)src\/.*/, "$1"));
}
