/** Strings as UTF-8, each ended by a NUL, so that one can be read or found without decoding the others. */
export class TextColumn {
  #all: string[] | undefined;
  #latin1: string | undefined;

  /** Row `i` starts at byte `starts[i]`; the last entry is the byte count. */
  constructor(
    readonly bytes: Buffer,
    readonly starts: Uint32Array,
  ) {}

  /** A NUL in a row, which source may hold in a string, becomes U+FFFD. */
  static of(rows: readonly string[]): TextColumn {
    const bytes = Buffer.from(rows.length ? `${rows.join("\0")}\0` : "");
    const text = bytes.toString("latin1");
    const starts = new Uint32Array(rows.length + 1);
    for (let row = 0; row < rows.length; row++) starts[row + 1] = text.indexOf("\0", starts[row]) + 1;
    if (starts[rows.length] === bytes.length) return new TextColumn(bytes, starts);
    return TextColumn.of(rows.map((row) => row.replaceAll("\0", "\uFFFD")));
  }

  get length(): number {
    return this.starts.length - 1;
  }

  at(row: number): string {
    return this.bytes.toString("utf8", this.starts[row], this.starts[row + 1] - 1);
  }

  /** The rows that hold `word`, which is of ASCII letters, digits and `_`, in any case. */
  rowsHolding(word: string): number[] {
    this.#latin1 ??= this.bytes.toString("latin1");
    const pattern = new RegExp(word, "gi");
    const rows: number[] = [];
    for (let row = 0; pattern.test(this.#latin1); pattern.lastIndex = this.starts[++row]) {
      while (this.starts[row + 1] < pattern.lastIndex) row++;
      rows.push(row);
    }
    return rows;
  }

  all(): readonly string[] {
    this.#all ??= this.bytes.toString().split("\0", this.length);
    return this.#all;
  }
}
