import type { BufferRange } from "../../src/index.js";

export function pointOf(text: string, offset: number) {
  const rows = text.slice(0, offset).split("\n");
  return { row: rows.length - 1, column: rows.at(-1)!.length };
}

/** The range of the first `part` of a text. */
export function rangeOf(text: string, part: string): BufferRange {
  const start = text.indexOf(part);
  if (start < 0) throw new Error(`The text has no ${part}.`);
  return { start: pointOf(text, start), end: pointOf(text, start + part.length) };
}

function offsetOf(text: string, { row, column }): number {
  return text.split("\n", row).reduce((sum, line) => sum + line.length + 1, column);
}

export function textAt(text: string, { start, end }: BufferRange): string {
  return text.slice(offsetOf(text, start), offsetOf(text, end));
}

export function applyEdits(text: string, edits: { range: BufferRange; after: string }[]): string {
  return edits.reduceRight(
    (edited, { range, after }) =>
      edited.slice(0, offsetOf(text, range.start)) + after + edited.slice(offsetOf(text, range.end)),
    text,
  );
}
