import { FileFlag, type Snapshot } from "../model/snapshot.js";
import type { Commits } from "./history-signals.js";
import type { RankedFile, TextOf } from "./ranking.js";

/** What a ranking draws on. */
export interface Corpus {
  snapshot: Snapshot;
  commits: Commits;
  textOf: TextOf;
  /** Only files in this folder are listed; "" for all. */
  scope: string;
}

/** Each signal's value by file. */
export type Signals<Name extends string> = Partial<Record<Name, Float32Array>>;

/** The weighted sum of the signals, by file. Its differences are log odds. */
export function weigh<Name extends string>(
  signals: Signals<Name>,
  weights: Record<Name, number>,
  fileCount: number,
  scores = new Float32Array(fileCount),
): Float32Array<ArrayBuffer> {
  for (const name in signals) {
    const values = signals[name]!;
    const weight = weights[name];
    for (let file = 0; file < fileCount; file++) scores[file] += weight * values[file];
  }
  return scores;
}

/** Sorts in place, the best first and then by path. */
export function bestFirst(files: number[], scores: ArrayLike<number>): number[] {
  return files.sort((a, b) => scores[b] - scores[a] || a - b);
}

/** Scales in place so that the best of the `rivals` has 1 and no file has more. `doubt` lowers a weak best. */
export function scaled(values: Float32Array, rivals: readonly number[], doubt = 0): Float32Array {
  let best = 0;
  for (const file of rivals) best = Math.max(best, values[file]);
  for (let file = 0; file < values.length; file++)
    if (values[file] > 0) values[file] = Math.min(1, values[file] / (best + doubt));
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
    // Below `src`, such a name is a package's own, as in `com/example`.
    Number(
      Boolean(columns.fileFlags[file] & FileFlag.Generated) || SIDE_FOLDER.test(path.replace(/(^|\/)src\/.*/, "$1")),
    ),
  );
}
