import type { SymbolKind } from "../model/facts.js";
import { ownerOfRow } from "../model/snapshot.js";

/** Where a symbol stands in one version of a file. */
export interface Span {
  /** With its owners. */
  name: string;
  kind: SymbolKind;
  signature: string;
  line: number;
  firstLine: number;
  endLine: number;
  /** The traced symbols that it is, by number. */
  tracks: readonly number[];
}

export class Source {
  /** The offset of each line, then the text's length. */
  readonly #starts: Uint32Array;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    if (starts.at(-1) !== text.length) starts.push(text.length);
    this.#starts = Uint32Array.from(starts);
  }

  get lineCount(): number {
    return this.#starts.length - 1;
  }

  offsetOf(line: number): number {
    return this.#starts[Math.min(line - 1, this.lineCount)];
  }

  lineAt(offset: number): number {
    return ownerOfRow(this.#starts, offset) + 1;
  }

  lines(first: number, last: number): string {
    return this.text.slice(this.offsetOf(first), this.offsetOf(last + 1));
  }
}

/** A version of a file with the symbols known in it, which need not be all. */
export interface Version {
  source: Source;
  /** See `inOrder`. */
  spans: Span[];
}

export type LineRange = [first: number, last: number];

export interface Carried {
  /** The spans whose text is in the other version too, with their lines there. */
  kept: Span[];
  open: Span[];
  /** The lines of the kept spans, here and there. */
  here: LineRange[];
  there: LineRange[];
}

/** Finds by text alone, with no parsing, which symbols stand unchanged in another version. */
export function carrySpans({ source, spans }: Version, other: Source): Carried {
  const carried: Carried = { kept: [], open: [], here: [], there: [] };
  let keptUntil = 0;
  let shift = 0;
  let cursor = 0;
  let claimed = 0;
  for (const span of spans) {
    if (span.endLine > keptUntil) {
      // Blanking lines that it shares with the name of an earlier symbol would take that one too.
      const found = span.firstLine > Math.max(claimed, keptUntil) ? shiftOf(span, source, other, cursor) : undefined;
      if (found === undefined) {
        carried.open.push(span);
        claimed = Math.max(claimed, span.line);
        continue;
      }
      [keptUntil, shift] = [span.endLine, found];
      cursor = other.offsetOf(span.endLine + shift);
      carried.here.push([span.firstLine, span.endLine]);
      carried.there.push([span.firstLine + shift, span.endLine + shift]);
    }
    const { line, firstLine, endLine } = span;
    carried.kept.push({ ...span, line: line + shift, firstLine: firstLine + shift, endLine: endLine + shift });
  }
  return carried;
}

/** The nearest line on each side must match too, or a lost decorator or last statement would go unseen. */
function shiftOf({ firstLine, endLine }: Span, source: Source, other: Source, from: number): number | undefined {
  const isBlank = (line: number) => source.lines(line, line).trim() === "";
  let [first, last] = [firstLine - 1, endLine + 1];
  while (first >= 1 && isBlank(first)) first--;
  while (last <= source.lineCount && isBlank(last)) last++;
  const needle = source.lines(Math.max(first, 1), last);
  const at = last > source.lineCount ? other.text.length - needle.length : other.text.indexOf(needle, from);
  if (at < from || !other.text.startsWith(needle, at) || (first < 1 && at > 0)) return undefined;
  const line = other.lineAt(at);
  return other.offsetOf(line) === at ? line - Math.max(first, 1) : undefined;
}

/** The text with these lines left empty, so that the rest keeps its line numbers. */
export function blanked(source: Source, ranges: readonly LineRange[]): string {
  let text = "";
  let next = 1;
  for (const [first, last] of ranges) {
    text += source.lines(next, first - 1) + "\n".repeat(last - first + 1);
    next = last + 1;
  }
  return text + source.lines(next, source.lineCount);
}

/** Sorts so that a span comes before those that it holds. */
export function inOrder(spans: Span[]): Span[] {
  return spans.sort((a, b) => a.firstLine - b.firstLine || b.endLine - a.endLine);
}

/** How many of each line there are, indentation and lines of bare punctuation aside. */
export function linesByText(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split("\n")) {
    if (/[\p{L}\p{N}]/u.test(line)) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  }
  return counts;
}

/** The share of a text's lines that are among the counted ones. */
export function shareAmong(text: string, counted: Map<string, number>): number {
  let [shared, total] = [0, 0];
  for (const [line, count] of linesByText(text)) {
    shared += Math.min(count, counted.get(line) ?? 0);
    total += count;
  }
  return total && shared / total;
}
