import type { Facts } from "../../model/facts.js";
import type { Pace } from "../../model/pace.js";
import type { Source } from "../../store/fact-cache.js";
import type { Index } from "../../store/index-files.js";
import type { Listing } from "./listing.js";

/** What a refresh has found, before any row is written. */
export interface Draft {
  listing: Listing;
  /** The index to take untouched rows from. */
  base: Index | undefined;
  /** Each file's number in the base, or -1. */
  origin: Int32Array;
  /** The files that are new or whose content differs, by number. */
  changed: Map<number, Source>;
  /** Some path was added or removed. */
  filesChanged: boolean;
  manifestsChanged: boolean;
  /** Undefined for a skipped file. Both throw `LostFacts`. */
  facts(file: number): Facts | undefined;
  factsInBase(file: number): Facts | undefined;
  pace: Pace;
}

/** The cache has lost, or cannot decode, facts that it was thought to hold. */
export class LostFacts extends Error {}

/** Files `file` up to `file + count`, whose rows are those of the base from `from` on; or one to redo, `from` -1. */
export interface Run {
  file: number;
  from: number;
  count: number;
}

export function runsOf(origin: Int32Array, redone: { has(file: number): boolean }): Run[] {
  const runs: Run[] = [];
  let last: Run | undefined;
  for (let file = 0; file < origin.length; file++) {
    const from = redone.has(file) ? -1 : origin[file];
    if (last && last.from >= 0 && from === last.from + last.count) last.count++;
    else {
      last = { file, from, count: 1 };
      runs.push(last);
    }
  }
  return runs;
}
