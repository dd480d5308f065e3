import { crc32 } from "node:zlib";
import { TextColumn } from "../model/text-column.js";
import {
  type ArrayTypeName,
  type Column,
  checksumOf,
  type Header,
  MAGIC,
  type NumberColumn,
  PREAMBLE_BYTES,
  type Section,
} from "./column-file.js";

/** The parts of a file that `ColumnFile` reads, in order. */
export function encodeColumns<Meta>(binding: string, meta: Meta, columns: object): Uint8Array[] {
  const header: Header<Meta> = { binding, meta, bodyBytes: 0, columns: {} };
  const body: Uint8Array[] = [];
  const add = (values: NumberColumn): Section => {
    const stored = narrowed(values);
    const bytes = new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
    const offset = header.bodyBytes;
    header.bodyBytes += bytes.length;
    body.push(bytes);
    return [typeOf(values), typeOf(stored), offset, bytes.length, checksumOf(bytes)];
  };
  for (const [name, column] of Object.entries(columns) as [string, Column][]) {
    header.columns[name] = column instanceof TextColumn ? [add(column.bytes), add(column.starts)] : [add(column)];
  }

  const text = Buffer.from(JSON.stringify(header));
  const preamble = Buffer.alloc(PREAMBLE_BYTES);
  preamble.writeUInt32BE(MAGIC, 0);
  preamble.writeUInt32BE(text.length, 4);
  preamble.writeUInt32BE(crc32(text), 8);
  return [preamble, text, ...body];
}

/** Lines and positions rarely need 32 bits, and widening them again is one native copy. */
function narrowed(values: NumberColumn): NumberColumn {
  if (!(values instanceof Uint32Array)) return values;
  let bits = 0;
  for (let i = 0; i < values.length && bits >>> 16 === 0; i++) bits |= values[i];
  if (bits >>> 16) return values;
  return bits >>> 8 ? new Uint16Array(values) : new Uint8Array(values);
}

function typeOf(values: NumberColumn): ArrayTypeName {
  return values[Symbol.toStringTag];
}
