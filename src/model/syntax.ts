import { lineStartsOf } from "./line-starts.js";

/** A position in a `SyntaxTree`. */
export type Node = number;
export const NO_NODE: Node = -1;

/** A grammar's node types and fields, by number. */
export interface Vocabulary {
  types: readonly string[];
  named: Uint8Array;
  comment: Uint8Array;
  /** Named, and no comment. */
  content: Uint8Array;
  fields: readonly string[];
}

export function vocabularyOf(
  typeNames: readonly string[],
  named: Uint8Array,
  fieldNames: readonly string[],
): Vocabulary {
  // As property keys the names are interned, so comparing one with a literal compares pointers.
  const intern = (name: string) => Object.keys({ [name]: 0 })[0];
  const comment = Uint8Array.from(typeNames, (name) => Number(name.endsWith("comment")));
  const content = named.map((isNamed, type) => (comment[type] ? 0 : isNamed));
  return { types: Array.from(typeNames, intern), named, comment, content, fields: Array.from(fieldNames, intern) };
}

export interface SyntaxColumns {
  type: Uint16Array;
  field: Uint16Array;
  /** Offsets in UTF-16 code units. */
  start: Int32Array;
  end: Int32Array;
  parent: Int32Array;
  /** The first node past this one's descendants. */
  after: Int32Array;
}

/**
 * A parse as flat arrays in document order. Node 0 is the root. It holds nothing of the parser's memory. Its methods do
 * not call one another, since most calls come before V8 would inline them.
 */
export class SyntaxTree {
  readonly type: Uint16Array;
  readonly field: Uint16Array;
  readonly start: Int32Array;
  readonly end: Int32Array;
  readonly parent: Int32Array;
  readonly after: Int32Array;
  readonly #kinds: readonly string[];
  readonly #content: Uint8Array;
  #lineStarts: number[] | undefined;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly source: string,
    columns: SyntaxColumns,
    /** Stretches that the parser could not read, and tokens that it found missing. */
    readonly errors: readonly Node[],
  ) {
    this.type = columns.type;
    this.field = columns.field;
    this.start = columns.start;
    this.end = columns.end;
    this.parent = columns.parent;
    this.after = columns.after;
    this.#kinds = vocabulary.types;
    this.#content = vocabulary.content;
  }

  /** The node's type name, or "" for `NO_NODE`. */
  kind(node: Node): string {
    return node < 0 ? "" : this.#kinds[this.type[node]];
  }

  isNamed(node: Node): boolean {
    return this.vocabulary.named[this.type[node]] === 1;
  }

  isComment(node: Node): boolean {
    return node >= 0 && this.vocabulary.comment[this.type[node]] === 1;
  }

  fieldName(node: Node): string {
    return this.vocabulary.fields[this.field[node]];
  }

  text(node: Node): string {
    return node < 0 ? "" : this.source.slice(this.start[node], this.end[node]);
  }

  /** Whether the node has this text. It makes no string. */
  is(node: Node, text: string): boolean {
    return (
      node >= 0 && this.end[node] - this.start[node] === text.length && this.source.startsWith(text, this.start[node])
    );
  }

  /** The first child in this field. */
  child(node: Node, field: string): Node {
    if (node < 0) return NO_NODE;
    const { after, field: fields } = this;
    const names = this.vocabulary.fields;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (names[fields[child]] === field) return child;
    }
    return NO_NODE;
  }

  /** The first child of this type, named or not. */
  find(node: Node, kind: string): Node {
    if (node < 0) return NO_NODE;
    const { after, type } = this;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (this.#kinds[type[child]] === kind) return child;
    }
    return NO_NODE;
  }

  has(node: Node, kind: string): boolean {
    return this.find(node, kind) !== NO_NODE;
  }

  /** The named children, comments left out; with `field`, only those in it. */
  children(node: Node, field?: string): Node[] {
    const children: Node[] = [];
    if (node < 0) return children;
    const { after, type } = this;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (this.#content[type[child]] && (field === undefined || this.fieldName(child) === field)) children.push(child);
    }
    return children;
  }

  /** The first named child that is no comment. */
  first(node: Node): Node {
    if (node < 0) return NO_NODE;
    const { after, type } = this;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (this.#content[type[child]]) return child;
    }
    return NO_NODE;
  }

  /** The last one. */
  last(node: Node): Node {
    if (node < 0) return NO_NODE;
    const { after, type } = this;
    let last = NO_NODE;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (this.#content[type[child]]) last = child;
    }
    return last;
  }

  isContent(node: Node): boolean {
    return this.#content[this.type[node]] === 1;
  }

  previousSibling(node: Node): Node {
    const parent = this.parent[node];
    let sibling = node - 1;
    if (sibling === parent) return NO_NODE;
    while (this.parent[sibling] !== parent) sibling = this.parent[sibling];
    return sibling;
  }

  nextSibling(node: Node): Node {
    return node > 0 && this.after[node] < this.after[this.parent[node]] ? this.after[node] : NO_NODE;
  }

  get lineStarts(): readonly number[] {
    this.#lineStarts ??= lineStartsOf(this.source);
    return this.#lineStarts;
  }

  /** The 1-based line that holds an offset. */
  lineAt(offset: number): number {
    const starts = this.lineStarts;
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  line(node: Node): number {
    return this.lineAt(this.start[node]);
  }

  /** The line of the node's last character. */
  endLine(node: Node): number {
    return this.lineAt(Math.max(this.start[node], this.end[node] - 1));
  }
}
