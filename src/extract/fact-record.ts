import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Facts } from "../model/facts.js";
import { decodeFacts, encodeFacts } from "../model/facts-codec.js";
import { FACTS_VERSION } from "../model/install.js";

/** Facts as they travel between threads and rest in a cache: a checksum, then their encoding. */
export type FactRecord = Uint8Array;

const CHECKSUM_BYTES = 4;

/** Names everything that a file's facts follow from. */
export function factKey(language: string, content: Uint8Array): string {
  return createHash("sha256").update(`${FACTS_VERSION} ${language}\n`).update(content).digest("hex").slice(0, 32);
}

export function toRecord(key: string, facts: Facts): FactRecord {
  const body = encodeFacts(facts);
  // Not from Node's buffer pool, so that it can be transferred.
  const record = new Uint8Array(CHECKSUM_BYTES + body.length);
  record.set(body, CHECKSUM_BYTES);
  new DataView(record.buffer).setUint32(0, checksum(key, record));
  return record;
}

/** Whether the record is whole and was made for this key. */
export function isIntact(key: string, record: FactRecord): boolean {
  if (record.length <= CHECKSUM_BYTES) return false;
  return new DataView(record.buffer, record.byteOffset).getUint32(0) === checksum(key, record);
}

/** Undefined for a record that holds no facts. */
export function fromRecord(record: FactRecord, forLinking = true): Facts | undefined {
  try {
    return decodeFacts(record.subarray(CHECKSUM_BYTES), forLinking);
  } catch {
    return undefined;
  }
}

function checksum(key: string, record: FactRecord): number {
  return crc32(record.subarray(CHECKSUM_BYTES), crc32(key));
}
