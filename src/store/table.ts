import { TextColumn } from "../model/text-column.js";
import type { Column, NumberColumn } from "./column-file.js";

type NumberType = new (length: number) => NumberColumn;
export type Layout = Record<string, typeof TextColumn | NumberType>;
export type ColumnsOf<L extends Layout> = { [Name in keyof L]: InstanceType<L[Name]> };
export type RowsOf<L extends Layout> = { [Name in keyof L]: L[Name] extends typeof TextColumn ? string[] : number[] };

/** Plain arrays take rows fastest but at several times the memory, so they are emptied into columns this often. */
const ROWS_IN_HAND = 16_384;

/** Builds columns whose rows are grouped by file, from new rows and from slices of an earlier index, in file order. */
export class TableBuilder<L extends Layout> {
  /** Push a file's rows here, then call `endFile`. */
  readonly rows: RowsOf<L>;
  readonly #names: string[];
  readonly #chunks: Column[][];
  readonly #starts: number[] = [0];
  #flushed = 0;

  constructor(private readonly layout: L) {
    this.#names = Object.keys(layout);
    this.#chunks = this.#names.map(() => []);
    // Arrays from one literal share their kind of element, and copying numbers is slow once that kind allows strings.
    const empty = (name: string) => (layout[name] === TextColumn ? ([] as string[]) : ([] as number[]));
    this.rows = Object.fromEntries(this.#names.map((name) => [name, empty(name)])) as never;
  }

  endFile(): void {
    const inHand = this.rows[this.#names[0]].length;
    this.#starts.push(this.#flushed + inHand);
    if (inHand >= ROWS_IN_HAND) this.#flush();
  }

  /** Adds a whole file to a table of one column. */
  addFile(column: NumberColumn): void {
    this.#flush();
    this.#chunks[0].push(column);
    this.#flushed += column.length;
    this.#starts.push(this.#flushed);
  }

  /** Takes the rows of `count` files from `first` on. Without `starts`, a file has one row. */
  copyFiles(columns: Record<keyof L, Column>, starts: Uint32Array | undefined, first: number, count: number): void {
    this.#flush();
    const rowOf = (file: number) => (starts ? starts[file] : file);
    const [from, to] = [rowOf(first), rowOf(first + count)];
    for (const [i, name] of this.#names.entries()) this.#chunks[i].push(slice(columns[name], from, to));
    for (let file = first + 1; file <= first + count; file++) this.#starts.push(this.#flushed + rowOf(file) - from);
    this.#flushed += to - from;
  }

  finish(): { starts: Uint32Array; columns: ColumnsOf<L> } {
    this.#flush();
    const columns = this.#names.map((name, i) => {
      const type = this.layout[name];
      const chunks = this.#chunks[i].splice(0);
      return [name, type === TextColumn ? joinText(chunks as TextColumn[]) : join(type as NumberType, chunks as never)];
    });
    return { starts: Uint32Array.from(this.#starts), columns: Object.fromEntries(columns) };
  }

  #flush(): void {
    const count = this.rows[this.#names[0]].length;
    if (count === 0) return;
    for (const [i, name] of this.#names.entries()) {
      const type = this.layout[name];
      const rows = this.rows[name];
      this.#chunks[i].push(
        type === TextColumn ? TextColumn.of(rows as string[]) : join(type as NumberType, [rows as number[]]),
      );
      rows.length = 0;
    }
    this.#flushed += count;
  }
}

/** A text slice keeps its place in the whole; `joinText` makes up for that. */
function slice(column: Column, from: number, to: number): Column {
  if (column instanceof TextColumn) return new TextColumn(column.bytes, column.starts.subarray(from, to + 1));
  return column.subarray(from, to);
}

function join(type: NumberType, chunks: ArrayLike<number>[]): NumberColumn {
  const joined = new type(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

function joinText(chunks: TextColumn[]): TextColumn {
  const joined = new Uint32Array(chunks.reduce((length, chunk) => length + chunk.length, 1));
  let row = 0;
  const parts = chunks.map(({ bytes, starts }) => {
    const shift = joined[row] - starts[0];
    for (let i = 1; i < starts.length; i++) joined[++row] = starts[i] + shift;
    return bytes.subarray(starts[0], starts[starts.length - 1]);
  });
  return new TextColumn(Buffer.concat(parts), joined);
}
