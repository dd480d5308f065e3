import { TextColumn } from "../model/text-column.js";
import type { Column, NumberColumn } from "./column-file.js";
import { GROUPS, type Group, startsOf } from "./tables.js";

type NumberType = new (length: number) => NumberColumn;
type Layout = Record<string, typeof TextColumn | NumberType>;
type Tables<G extends Group> = { [Table in keyof (typeof GROUPS)[G]]: TableBuilder<(typeof GROUPS)[G][Table]> };
export type RowsOf<G extends Group, Table extends keyof Tables<G>> = Tables<G>[Table]["rows"];

/** Plain arrays take rows fastest but at several times the memory. Emptied into columns this often, they die young. */
const ROWS_IN_HAND = 2048;

/** Builds a group's columns, one owner after another. */
export class GroupBuilder<G extends Group> {
  readonly tables: Tables<G>;
  readonly #all: [string, TableBuilder<unknown>][];

  constructor(group: G) {
    this.#all = Object.entries(GROUPS[group]).map(([name, layout]) => [name, new TableBuilder(layout)]);
    this.tables = Object.fromEntries(this.#all) as never;
  }

  endOwner(): void {
    for (let i = 0; i < this.#all.length; i++) this.#all[i][1].endOwner();
  }

  finish(): Record<string, Column> {
    return Object.fromEntries(this.#all.flatMap(([name, table]) => table.finish(startsOf(name))));
  }
}

class TableBuilder<L> {
  /** Push an owner's rows here. */
  readonly rows: { [Name in keyof L]: L[Name] extends typeof TextColumn ? string[] : number[] };
  readonly #columns: { name: string; type: Layout[string]; inHand: (string | number)[]; chunks: Column[] }[];
  readonly #starts: number[] = [0];
  #flushed = 0;

  constructor(layout: L) {
    // Arrays from one literal share their kind of element, and copying numbers is slow once that kind allows strings.
    const empty = (type: unknown) => (type === TextColumn ? ([] as string[]) : ([] as number[]));
    this.#columns = Object.entries(layout as Layout).map(([name, type]) => ({
      name,
      type,
      inHand: empty(type),
      chunks: [],
    }));
    this.rows = Object.fromEntries(this.#columns.map(({ name, inHand }) => [name, inHand])) as never;
  }

  /** Gives an owner's rows at once, in a table of one column. */
  add(column: NumberColumn): void {
    this.#columns[0].chunks.push(column);
    this.#flushed += column.length;
  }

  endOwner(): void {
    const inHand = this.#columns[0].inHand.length;
    this.#starts.push(this.#flushed + inHand);
    if (inHand >= ROWS_IN_HAND) this.#flush();
  }

  finish(starts: string | undefined): [string, Column][] {
    this.#flush();
    const columns = this.#columns.map(({ name, type, chunks }): [string, Column] => [
      name,
      type === TextColumn
        ? TextColumn.join((chunks.splice(0) as TextColumn[]).map((column) => ({ column, from: 0, to: column.length })))
        : joinNumbers(type as NumberType, chunks.splice(0) as NumberColumn[]),
    ]);
    return starts ? [...columns, [starts, Uint32Array.from(this.#starts)]] : columns;
  }

  #flush(): void {
    const count = this.#columns[0].inHand.length;
    if (count === 0) return;
    for (const { type, inHand, chunks } of this.#columns) {
      chunks.push(
        type === TextColumn ? TextColumn.of(inHand as string[]) : joinNumbers(type as NumberType, [inHand as number[]]),
      );
      inHand.length = 0;
    }
    this.#flushed += count;
  }
}

export function joinNumbers(type: NumberType, chunks: ArrayLike<number>[]): NumberColumn {
  const joined = new type(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}
