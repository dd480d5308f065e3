import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { SAFE_READ } from "../guard/regular-file.js";
import { GraftError } from "../model/errors.js";
import { TextColumn } from "../model/text-column.js";
import { type Stamp, stampOf } from "./stamp.js";

// The format is described in docs/index-format.md.

const ARRAY_TYPES = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
export type ArrayTypeName = keyof typeof ARRAY_TYPES;
export type NumberColumn = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;
export type Column = NumberColumn | TextColumn;

export const MAGIC = 0x47524654;
export const PREAMBLE_BYTES = 12;

export type Section = [type: ArrayTypeName, storedAs: ArrayTypeName, offset: number, bytes: number, checksum: number];

export interface Header<Meta> {
  binding: string;
  meta: Meta;
  bodyBytes: number;
  /** One section for numbers; for text, its bytes and its row starts. */
  columns: Record<string, Section[]>;
}

export class DamagedIndex extends GraftError {
  constructor() {
    super("UNREADABLE", "The index on disk was damaged. Ask again: the next call rebuilds it.");
  }
}

/** Named columns in one file. Each is read, and checked, on first use. */
export class ColumnFile<Meta, Columns> {
  readonly columns = {} as Columns;
  onDamage?: () => void;
  #descriptor: number | undefined;
  #unread: number;

  /** Undefined if the file is missing, torn, or was written under another binding. */
  static open<Meta, Columns>(file: string, binding: string): ColumnFile<Meta, Columns> | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(file, SAFE_READ);
      const stats = fstatSync(descriptor);
      const preamble = Buffer.from(readExactly(descriptor, 0, PREAMBLE_BYTES));
      const bodyAt = PREAMBLE_BYTES + preamble.readUInt32BE(4);
      if (preamble.readUInt32BE(0) !== MAGIC || bodyAt > stats.size) throw new DamagedIndex();
      const text = Buffer.from(readExactly(descriptor, PREAMBLE_BYTES, bodyAt - PREAMBLE_BYTES));
      if (crc32(text) !== preamble.readUInt32BE(8)) throw new DamagedIndex();
      const header: Header<Meta> = JSON.parse(text.toString());
      if (header.binding !== binding || bodyAt + header.bodyBytes !== stats.size) throw new DamagedIndex();
      return new ColumnFile(descriptor, header, bodyAt, stampOf(stats));
    } catch {
      if (descriptor !== undefined) closeSync(descriptor);
      return undefined;
    }
  }

  private constructor(
    descriptor: number,
    readonly header: Header<Meta>,
    private readonly bodyAt: number,
    readonly stamp: Stamp,
  ) {
    this.#descriptor = descriptor;
    this.#unread = Object.keys(header.columns).length;
    for (const [name, sections] of Object.entries(header.columns)) {
      defineLazily(this.columns as object, name, () => {
        const column = this.#readColumn(sections);
        if (--this.#unread === 0) this.close();
        return column;
      });
    }
  }

  /** Reads what is still unread, which frees the file. False if any of it is damaged. */
  readAll(): boolean {
    try {
      Object.values(this.columns as object);
      return true;
    } catch (error) {
      if (error instanceof DamagedIndex) return false;
      throw error;
    }
  }

  /** Whether the unread columns can be trusted: the file is as it was when opened, or they check out now. */
  isSound(): boolean {
    if (this.#descriptor === undefined) return this.#unread === 0;
    return stampOf(fstatSync(this.#descriptor)) === this.stamp || this.readAll();
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #readColumn(sections: Section[]): Column {
    if (this.#descriptor === undefined) throw new DamagedIndex();
    try {
      const [values, starts] = sections.map((section) => this.#readSection(this.#descriptor!, section));
      return starts ? new TextColumn({ bytes: Buffer.from(values.buffer), starts: starts as Uint32Array }) : values;
    } catch {
      this.close();
      this.onDamage?.();
      throw new DamagedIndex();
    }
  }

  #readSection(descriptor: number, [type, storedAs, offset, bytes, checksum]: Section): NumberColumn {
    const buffer = readExactly(descriptor, this.bodyAt + offset, bytes);
    if (checksumOf(new Uint8Array(buffer)) !== checksum) throw new DamagedIndex();
    const stored = new ARRAY_TYPES[storedAs](buffer);
    return type === storedAs ? stored : new ARRAY_TYPES[type](stored);
  }
}

export function defineLazily(columns: object, name: string, read: () => Column): void {
  const get = () => {
    const value = read();
    Object.defineProperty(columns, name, { value });
    return value;
  };
  Object.defineProperty(columns, name, { get, configurable: true, enumerable: true });
}

export function checksumOf(bytes: Uint8Array): number {
  return bytes.length ? crc32(bytes) : 0;
}

export function readExactly(descriptor: number, position: number, length: number): ArrayBuffer {
  const target = Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(descriptor, target, filled, length - filled, position + filled);
    if (count === 0) throw new DamagedIndex();
    filled += count;
  }
  return target.buffer;
}
