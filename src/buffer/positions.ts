import { GraftError } from "../model/errors.js";
import { type Node, SyntaxTree, vocabularyOf } from "../model/syntax.js";

/** Both count from 0. A column counts UTF-16 code units, as JavaScript strings and LSP do. */
export interface BufferPoint {
  row: number;
  column: number;
}

/** Half-open. */
export interface BufferRange {
  start: BufferPoint;
  end: BufferPoint;
}

/** The editor's own name for a version of the text. */
export interface EditorBasis {
  kind: "editor_head";
  headId: string;
  tick?: number;
}

/** A range as offsets. */
export type Stretch = readonly [start: number, end: number];

/** A text that no grammar has read, as a tree of one node: it still has rows and columns. */
export function plainTree(text: string): SyntaxTree {
  const columns = {
    type: Uint16Array.of(0),
    field: Uint16Array.of(0),
    start: Int32Array.of(0),
    end: Int32Array.of(text.length),
    parent: Int32Array.of(-1),
    after: Int32Array.of(1),
  };
  return new SyntaxTree(vocabularyOf([""], Uint8Array.of(0), [""]), text, columns, []);
}

function pointAt(tree: SyntaxTree, offset: number): BufferPoint {
  const row = tree.lineAt(offset) - 1;
  // Markdown is parsed with a line break added.
  return { row, column: Math.min(offset, tree.source.length) - tree.lineStarts[row] };
}

export function rangeAt(tree: SyntaxTree, start: number, end: number): BufferRange {
  return { start: pointAt(tree, start), end: pointAt(tree, end) };
}

export function rangeOf(tree: SyntaxTree, node: Node): BufferRange {
  return rangeAt(tree, tree.start[node], tree.end[node]);
}

/** A point past the end of its row, or of the text, means that end. */
export function offsetAt({ lineStarts, source }: SyntaxTree, point: BufferPoint): number {
  if (![point?.row, point?.column].every((count) => count >= 0 && Math.floor(count) === count)) {
    throw new GraftError(
      "INVALID_RANGE",
      `A point is {row, column}, both counted from 0; got ${JSON.stringify(point)}.`,
    );
  }
  const { row, column } = point;
  if (row >= lineStarts.length) return source.length;
  const next = lineStarts[row + 1];
  const rowEnd = next === undefined ? source.length : next - (source[next - 2] === "\r" ? 2 : 1);
  return Math.min(lineStarts[row] + column, rowEnd);
}

/** A selection made backwards is the same stretch. */
export function stretchOf(tree: SyntaxTree, selection: BufferPoint | BufferRange): Stretch {
  const { start, end } = selection && "start" in selection ? selection : { start: selection, end: selection };
  const [from, to] = [offsetAt(tree, start), offsetAt(tree, end)];
  return from <= to ? [from, to] : [to, from];
}

/** Where a 1-based line and column of the facts stand. */
export function offsetOfPlace(tree: SyntaxTree, { line, column }: { line: number; column: number }): number {
  return tree.lineStarts[line - 1] + column - 1;
}
