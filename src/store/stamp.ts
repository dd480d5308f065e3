import { type Stats, statSync } from "node:fs";
import { HASH_SEED, mix } from "../model/hash.js";

/** A digest of a file's size, inode, and modification and change times. It moves when the file does. */
export type Stamp = number;

const MISSING: Stamp = -1;
/** Equal to no stamp, so the file gets another look. */
export const UNSETTLED: Stamp = Number.NaN;
/** The longest tick of a kernel's file clock. */
const TICK_MS = 20;
/** The same on disks that keep whole or even seconds. */
const COARSE_TICK_MS = 2000;

const fields = new Float64Array(4);
const words = new Int32Array(fields.buffer);

export function stampOf(stats: Stats | undefined): Stamp {
  if (!stats) return MISSING;
  fields[0] = stats.ctimeMs;
  fields[1] = stats.size;
  fields[2] = stats.mtimeMs;
  fields[3] = stats.ino;
  let high = HASH_SEED;
  let low = HASH_SEED;
  for (let i = 0; i < 4; i++) {
    high = mix(high ^ (high >>> 15), words[i]);
    low = mix(low ^ (low >>> 15), words[i + 4]);
  }
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}

/**
 * The stamp to keep for a file that was read at or after `readAt`. A second write in the same tick of the clock would
 * leave the stamp as it is, so a file that recent is unsettled until a later look, as in git.
 */
export function settledStamp(stats: Stats | undefined, readAt: number): Stamp {
  if (!stats) return MISSING;
  const tick = stats.ctimeMs % 1000 === 0 || stats.mtimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS;
  // A time far ahead was set by hand or by another clock, and would keep the file unsettled until it came.
  const isRecent = (time: number) => time > readAt - tick && time < Date.now() + COARSE_TICK_MS;
  return isRecent(stats.ctimeMs) || isRecent(stats.mtimeMs) ? UNSETTLED : stampOf(stats);
}

const QUIET = { throwIfNoEntry: false };

/** Follows symlinks. Undefined for whatever cannot be reached. */
export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, QUIET);
  } catch {
    return undefined;
  }
}
