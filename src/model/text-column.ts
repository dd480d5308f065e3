/** Strings as UTF-8, each ended by a NUL, so that one can be read or found without decoding the others. */
export class TextColumn {
  #all: string[] | undefined;

  /** Row `i` starts at byte `starts[i]`; the last entry is the byte count. */
  constructor(
    readonly bytes: Buffer,
    readonly starts: Uint32Array,
  ) {}

  static of(rows: readonly string[]): TextColumn {
    const bytes = Buffer.from(rows.length ? `${rows.join("\0")}\0` : "");
    const starts = new Uint32Array(rows.length + 1);
    for (let at = 0, row = 1; at < bytes.length; at++) if (bytes[at] === 0) starts[row++] = at + 1;
    return new TextColumn(bytes, starts);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  at(row: number): string {
    return this.bytes.toString("utf8", this.starts[row], this.starts[row + 1] - 1);
  }

  all(): readonly string[] {
    this.#all ??= this.bytes.toString().split("\0", this.length);
    return this.#all;
  }
}
