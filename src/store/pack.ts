import { closeSync, fstatSync, openSync } from "node:fs";
import { crc32 } from "node:zlib";
import { SAFE_READ } from "../guard/regular-file.js";
import { readExactly } from "./column-file.js";

// A pack is written once and never changed. The format is described in docs/index-format.md.

const PREAMBLE_BYTES = 8;
const SLOT_BYTES = 6;
const ROW_BYTES = SLOT_BYTES + 4;

/** The leading bits of a key. A record's own checksum covers the whole key, so a clash is only a miss. */
export type Slot = number;

export interface Pack {
  file: string;
  descriptor: number;
  bytes: number;
  entries: PackEntry[];
}

export interface PackEntry {
  slot: Slot;
  descriptor: number;
  offset: number;
  length: number;
}

export function slotOf(key: string): Slot {
  return Number.parseInt(key.slice(0, SLOT_BYTES * 2), 16);
}

export function encodePack(identity: string, records: ReadonlyMap<Slot, Uint8Array>): Buffer {
  const head = Buffer.alloc(PREAMBLE_BYTES + records.size * ROW_BYTES);
  let at = PREAMBLE_BYTES;
  for (const [slot, record] of records) at = head.writeUInt32BE(record.length, head.writeUIntBE(slot, at, SLOT_BYTES));
  head.writeUInt32BE(records.size, 0);
  head.writeUInt32BE(crc32(head.subarray(PREAMBLE_BYTES), crc32(identity)), 4);
  return Buffer.concat([head, ...records.values()]);
}

/** Undefined for a pack that is gone, has a damaged table, or belongs to another cache. The caller closes it. */
export function openPack(file: string, identity: string): Pack | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, SAFE_READ);
    const { size } = fstatSync(descriptor);
    const entries = readTable(descriptor, size, identity);
    if (entries) return { file, descriptor, bytes: size, entries };
  } catch {}
  if (descriptor !== undefined) closeSync(descriptor);
  return undefined;
}

export function readEntry({ descriptor, offset, length }: PackEntry): Uint8Array | undefined {
  try {
    return new Uint8Array(readExactly(descriptor, offset, length));
  } catch {
    return undefined;
  }
}

function readTable(descriptor: number, size: number, identity: string): PackEntry[] | undefined {
  const preamble = Buffer.from(readExactly(descriptor, 0, PREAMBLE_BYTES));
  const tableBytes = preamble.readUInt32BE(0) * ROW_BYTES;
  if (tableBytes === 0 || tableBytes > size) return undefined;
  const table = Buffer.from(readExactly(descriptor, PREAMBLE_BYTES, tableBytes));
  if (crc32(table, crc32(identity)) !== preamble.readUInt32BE(4)) return undefined;

  const entries: PackEntry[] = [];
  for (let at = 0, offset = PREAMBLE_BYTES + tableBytes; at < tableBytes; at += ROW_BYTES) {
    const length = table.readUInt32BE(at + SLOT_BYTES);
    entries.push({ slot: table.readUIntBE(at, SLOT_BYTES), descriptor, offset, length });
    offset += length;
  }
  return entries;
}
