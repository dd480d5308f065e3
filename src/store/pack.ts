import { closeSync, fstatSync, openSync } from "node:fs";
import { crc32 } from "node:zlib";
import { SAFE_READ } from "../guard/regular-file.js";
import { readExactly } from "./column-file.js";

const PREAMBLE_BYTES = 8;
const SLOT_BYTES = 6;
const ROW_BYTES = SLOT_BYTES + 4;

/** The leading bits of a key. A record's own checksum covers the whole key, so a clash is only a miss. */
export type Slot = number;

export function slotOf(key: string): Slot {
  return Number.parseInt(key.slice(0, SLOT_BYTES * 2), 16);
}

/** Records in a file that is written once and never changed. The format is described in docs/index-format.md. */
export class Pack {
  static encode(identity: string, records: ReadonlyMap<Slot, Uint8Array>): Buffer {
    const slots = [...records.keys()].sort((a, b) => a - b);
    const head = Buffer.alloc(PREAMBLE_BYTES + slots.length * ROW_BYTES);
    let [at, end] = [PREAMBLE_BYTES, 0];
    for (const slot of slots) {
      end += records.get(slot)!.length;
      at = head.writeUInt32BE(end, head.writeUIntBE(slot, at, SLOT_BYTES));
    }
    head.writeUInt32BE(slots.length, 0);
    head.writeUInt32BE(crc32(head.subarray(PREAMBLE_BYTES), crc32(identity)), 4);
    return Buffer.concat([head, ...slots.map((slot) => records.get(slot)!)]);
  }

  /** Undefined for a pack that is gone, has a damaged table, or belongs to another cache. */
  static open(file: string, identity: string): Pack | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(file, SAFE_READ);
      const { size } = fstatSync(descriptor);
      const preamble = Buffer.from(readExactly(descriptor, 0, PREAMBLE_BYTES));
      const tableBytes = Math.min(preamble.readUInt32BE(0) * ROW_BYTES, size);
      const table = Buffer.from(readExactly(descriptor, PREAMBLE_BYTES, tableBytes));
      if (tableBytes && crc32(table, crc32(identity)) === preamble.readUInt32BE(4)) {
        return new Pack(file, size, descriptor, table);
      }
    } catch {}
    if (descriptor !== undefined) closeSync(descriptor);
    return undefined;
  }

  private constructor(
    readonly file: string,
    readonly bytes: number,
    private readonly descriptor: number,
    private readonly table: Buffer,
  ) {}

  slots(): Slot[] {
    return Array.from({ length: this.table.length / ROW_BYTES }, (_, row) => this.#slotAt(row));
  }

  /** Where a slot's record lies in the file, if the pack has one. */
  find(slot: Slot): { offset: number; length: number } | undefined {
    for (let low = 0, high = this.table.length / ROW_BYTES; low < high; ) {
      const row = (low + high) >>> 1;
      const found = this.#slotAt(row);
      if (found < slot) low = row + 1;
      else if (found > slot) high = row;
      else {
        const start = row ? this.#endOf(row - 1) : 0;
        return { offset: PREAMBLE_BYTES + this.table.length + start, length: this.#endOf(row) - start };
      }
    }
    return undefined;
  }

  read(slot: Slot): Uint8Array | undefined {
    const place = this.find(slot);
    try {
      return place && new Uint8Array(readExactly(this.descriptor, place.offset, place.length));
    } catch {
      return undefined;
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  #slotAt(row: number): Slot {
    return this.table.readUIntBE(row * ROW_BYTES, SLOT_BYTES);
  }

  #endOf(row: number): number {
    return this.table.readUInt32BE(row * ROW_BYTES + SLOT_BYTES);
  }
}
