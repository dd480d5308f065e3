// Finding a column's rows by value: a native scan for one value, an index for many.
import { HASH_SEED, mix } from "../model/hash.js";
import { ownerOfRow } from "../model/snapshot.js";
import type { TextColumn } from "../model/text-column.js";

/** Indexing a text column takes about as long as this many scans of it. */
const SCANS_BEFORE_INDEX = 8;

/** The rows that hold `value`. */
export function rowsHolding(column: Uint8Array | Uint32Array | Int32Array, value: number): number[] {
  const rows: number[] = [];
  for (let row = column.indexOf(value); row >= 0; row = column.indexOf(value, row + 1)) rows.push(row);
  return rows;
}

/** As `rowsHolding`, from an index. */
export function indexRows(column: Uint32Array): (value: number) => number[] {
  // Chained buckets, since a value may be a hash.
  const mask = 2 ** Math.ceil(Math.log2(column.length + 1)) - 1;
  const first = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(column.length);
  for (let row = column.length - 1; row >= 0; row--) {
    next[row] = first[column[row] & mask];
    first[column[row] & mask] = row;
  }
  return (value) => {
    const rows: number[] = [];
    for (let row = first[value & mask]; row >= 0; row = next[row]) if (column[row] === value) rows.push(row);
    return rows;
  };
}

/** Finds the rows that are exactly a text, without decoding any. It scans at first, and indexes once that pays. */
export function textFinder(column: TextColumn): (text: string) => number[] {
  const { bytes, starts } = column;
  let scans = 0;
  let byHash: ((hash: number) => number[]) | undefined;
  return (text) => {
    if (text === "" || text.includes("\0")) return [];
    const needle = Buffer.from(`${text}\0`);
    if (scans++ < SCANS_BEFORE_INDEX) return rowsStartingWith(column, needle);
    byHash ??= indexRows(hashRows(column));
    const isSame = (row: number) => needle.every((byte, i) => bytes[starts[row] + i] === byte);
    return byHash(hashBytes(needle, 0, needle.length)).filter(isSame);
  };
}

function rowsStartingWith({ bytes, starts }: TextColumn, needle: Buffer): number[] {
  const rows: number[] = [];
  for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + needle.length)) {
    if (at === 0 || bytes[at - 1] === 0) rows.push(ownerOfRow(starts, at));
  }
  return rows;
}

function hashRows({ bytes, starts, length }: TextColumn): Uint32Array {
  const hashes = new Uint32Array(length);
  for (let row = 0; row < length; row++) hashes[row] = hashBytes(bytes, starts[row], starts[row + 1]);
  return hashes;
}

function hashBytes(bytes: Uint8Array, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at++) hash = mix(hash, bytes[at]);
  return hash >>> 0;
}
