import type { Language } from "../languages/language.js";
import type { SymbolKind } from "../model/facts.js";
import { lineStartsOf } from "../model/line-starts.js";
import { ownerOfRow } from "../model/snapshot.js";

/** Where a traced symbol stands in one version of a file. */
export interface Span {
  name: string;
  kind: SymbolKind;
  signature: string;
  line: number;
  firstLine: number;
  endLine: number;
  /** Which of the traced symbols it is. */
  track: number;
}

export class Source {
  /** The offset of each line, then the text's length. */
  readonly #starts: Uint32Array;
  #split: string[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly language: Language | undefined,
  ) {
    const starts = lineStartsOf(text);
    if (starts.at(-1) !== text.length) starts.push(text.length);
    this.#starts = Uint32Array.from(starts);
  }

  get lineCount(): number {
    return this.#starts.length - 1;
  }

  /** Its lines, from index 0. */
  get split(): readonly string[] {
    this.#split ??= this.text.split("\n");
    return this.#split;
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

export interface Version {
  source: Source;
  spans: Span[];
}

/**
 * How many lines further down the same text stands in another version, if it is there just once or at the `likely`
 * distance. The nearest line on each side must match too, or a lost decorator or last statement would go unseen.
 */
export function shiftOf(
  { firstLine, endLine }: Span,
  source: Source,
  other: Source,
  likely: number,
): number | undefined {
  const isBlank = (line: number) => source.lines(line, line).trim() === "";
  let [first, last] = [firstLine - 1, endLine + 1];
  while (first >= 1 && isBlank(first)) first--;
  while (last <= source.lineCount && isBlank(last)) last++;
  const top = Math.max(first, 1);
  const needle = source.lines(top, last);
  let at = other.offsetOf(Math.max(1, top + likely));
  if (other.text.slice(at, at + needle.length) !== needle) {
    at = other.text.indexOf(needle);
    if (at < 0 || other.text.includes(needle, at + 1)) return undefined;
  }
  if ((first < 1 && at > 0) || (last > source.lineCount && at + needle.length < other.text.length)) return undefined;
  const line = other.lineAt(at);
  return other.offsetOf(line) === at ? line - top : undefined;
}

/** How many of each line there are, indentation and lines of bare punctuation aside. */
export function linesByText(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split("\n")) {
    if (/[\p{L}\p{N}]/u.test(line)) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  }
  return counts;
}

/** The share of some lines that are among the counted ones. */
export function shareAmong(lines: Map<string, number>, counted: Map<string, number>): number {
  let [shared, total] = [0, 0];
  for (const [line, count] of lines) {
    shared += Math.min(count, counted.get(line) ?? 0);
    total += count;
  }
  return total && shared / total;
}

export function holds(version: Version, track: number): boolean {
  return version.spans.some((span) => span.track === track);
}
