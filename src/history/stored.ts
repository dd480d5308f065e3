import { crc32 } from "node:zlib";
import { GraftError } from "../model/errors.js";
import type { HistoryHost } from "./host.js";

/** A cached value from `.graft/`, unless it is damaged or was made on another basis. The file is a CRC-32 and then JSON. */
export function loadStored<Value>(
  host: Pick<HistoryHost, "readOwnFile">,
  name: string,
  basis: string,
): Value | undefined {
  const bytes = host.readOwnFile(name);
  if (!bytes || bytes.length <= 4 || bytes.readUInt32LE() !== crc32(bytes.subarray(4))) return undefined;
  const stored = JSON.parse(bytes.toString("utf8", 4));
  return stored.basis === basis ? stored.value : undefined;
}

export function saveStored(host: Pick<HistoryHost, "writeOwnFile">, name: string, basis: string, value: unknown): void {
  const bytes = Buffer.from(`\0\0\0\0${JSON.stringify({ basis, value })}`);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  try {
    host.writeOwnFile(name, bytes);
  } catch (error) {
    // A read-only checkout asks git each time.
    if (!(error instanceof GraftError && error.code === "WRITE_FAILED")) throw error;
  }
}
