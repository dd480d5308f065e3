import { wordPattern } from "../model/spelling.js";
import { Source, type Span } from "./spans.js";

/** A file, or some of its lines as a file of their own. */
export interface Excerpt {
  source: Source;
  /** For each of its lines, the number that it has in the file. */
  lines?: number[];
}

/** Indexes of a file's lines. */
type Rows = number[];

export const COMMENT = /^\s*(\/[/*]|\*|#(?![[\w]))/;
const CONTINUES = /^\s*([)\]}>{]|where\b)/;
const DECORATOR = /^\s*(@|#\[)/;
export const OPENS_BODY = /[{:]\s*((\/\/|#).*)?\r?$/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const HOLDS_MEMBERS = new Set(["class", "interface", "impl", "trait", "module"]);

/**
 * Guesses from indentation the lines that declare a symbol in two versions, with the headings of what encloses it.
 * It is only a guess: the caller parses both, and trusts them if they are sound and the symbol is in each.
 */
export function excerptsOf(span: Span, newer: Source, older: Source): [newer: Excerpt, older: Excerpt] | undefined {
  const declared = newer.split[span.line - 1] ?? "";
  const at = declared.search(wordPattern(span.name));
  const frame = frameOf(newer.split, span.line - 1);
  if (at < 0 || !frame) return undefined;
  const start = declared.slice(0, at + span.name.length);
  const [fresh, old] = [newer, older].map((source) => declarations(source, start, frame.key));
  if (!old.rows.length || !fresh.rows.includes(span.endLine - 1)) return undefined;
  if (HOLDS_MEMBERS.has(span.kind)) dropCommonMembers(newer.split, fresh, older.split, old);
  return [excerptOf(newer, fresh), excerptOf(older, old)];
}

interface Found {
  heading: Rows;
  rows: Rows;
}

/** Every block that starts alike in the same frame, since overloads and accessors come in several. */
function declarations(source: Source, start: string, key: string): Found {
  const { text, split: lines } = source;
  const found: Found = { heading: [], rows: [] };
  for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
    if ((at > 0 && text[at - 1] !== "\n") || /[\w$]/.test(text[at + start.length] ?? "")) continue;
    const row = source.lineAt(at) - 1;
    const frame = frameOf(lines, row);
    if (frame?.key !== key || row <= (found.rows.at(-1) ?? -1)) continue;
    if (!found.rows.length) found.heading = frame.heading;
    found.rows = found.rows.concat(range(firstOfBlock(lines, row), lastOfBlock(lines, row)));
  }
  return found;
}

function excerptOf({ path, language, split: lines }: Source, { heading, rows }: Found): Excerpt {
  const open: string[] = [];
  for (const character of textOf(lines, heading)) {
    if (character in CLOSERS) open.push(CLOSERS[character]);
    else if (character === open.at(-1)) open.pop();
  }
  const all = [...heading, ...rows];
  return {
    source: new Source(path, `${textOf(lines, all)}\n${open.reverse().join("")}`, language),
    lines: all.map((row) => row + 1),
  };
}

/** The headings of the blocks around a line, and a key that names them. */
function frameOf(lines: readonly string[], row: number): { heading: Rows; key: string } | undefined {
  const frame = { heading: [] as Rows, key: "" };
  let inner = row;
  for (let above = row - 1, depth = indentOf(lines[row]); above >= 0 && depth > 0; above--) {
    const line = lines[above];
    if (indentOf(line) >= depth || COMMENT.test(line) || CONTINUES.test(line)) continue;
    let end = above;
    while (end < inner && !OPENS_BODY.test(lines[end])) end++;
    if (end === inner) return undefined;
    frame.heading.unshift(...range(above, end));
    frame.key += line.split(/[(<{:[=]| extends | implements /, 1)[0].trimEnd();
    [inner, depth] = [above, indentOf(line)];
  }
  return frame;
}

/** Where a declaration's decorators begin; each may take several lines. */
function firstOfBlock(lines: readonly string[], row: number): number {
  const depth = indentOf(lines[row]);
  let first = row;
  for (let above = row - 1; above >= 0; above--) {
    const line = lines[above];
    if (indentOf(line) > depth || COMMENT.test(line) || /^\s*[)\]]|^\s*\}\)/.test(line)) continue;
    if (!DECORATOR.test(line)) break;
    first = above;
  }
  return first;
}

function lastOfBlock(lines: readonly string[], row: number): number {
  const depth = indentOf(lines[row]);
  let last = row;
  for (let below = row + 1; below < lines.length; below++) {
    const indent = indentOf(lines[below]);
    if (indent === Number.POSITIVE_INFINITY) continue;
    if (indent > depth || (indent === depth && CONTINUES.test(lines[below]))) last = below;
    else if (!COMMENT.test(lines[below])) break;
  }
  return last;
}

/** Most commits to a large class leave nearly all its methods alone. The last stays, to show where the class ends. */
function dropCommonMembers(freshLines: readonly string[], fresh: Found, oldLines: readonly string[], old: Found): void {
  const [ours, theirs] = [methodsOf(freshLines, fresh.rows), methodsOf(oldLines, old.rows)];
  const common = [...ours.keys()].filter((text) => theirs.has(text));
  // The order of overloads matters.
  if ([...theirs.keys()].filter((text) => ours.has(text)).some((text, i) => text !== common[i])) return;
  const drop = (found: Found, methods: Map<string, Rows>) => {
    const dropped = new Set(common.flatMap((text) => methods.get(text) ?? []));
    found.rows = found.rows.filter((row) => !dropped.has(row));
  };
  drop(fresh, ours);
  drop(old, theirs);
}

function methodsOf(lines: readonly string[], rows: Rows): Map<string, Rows> {
  const last = rows.at(-1) as number;
  const methods = new Map<string, Rows>();
  const body = rows.find((row) => OPENS_BODY.test(lines[row])) ?? last;
  for (let row = body + 1; row < last; row++) {
    const line = lines[row];
    if (!line.trim() || COMMENT.test(line)) continue;
    const end = lastOfBlock(lines, row);
    if (line.includes("(") && !DECORATOR.test(line) && end < last) {
      const block = range(firstOfBlock(lines, row), end);
      const text = textOf(lines, block);
      // An odd number of quotes or comment marks means that these lines begin or end inside one.
      if ([/"""/g, /'''/g, /`/g, /\/\*|\*\//g].every((mark) => (text.match(mark)?.length ?? 0) % 2 === 0))
        methods.set(text, block);
    }
    row = end;
  }
  return methods;
}

/** A blank line counts as deeper than any. */
export function indentOf(line: string): number {
  const indent = line.search(/\S/);
  return indent < 0 ? Number.POSITIVE_INFINITY : indent;
}

function range(first: number, last: number): Rows {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function textOf(lines: readonly string[], rows: Rows): string {
  return rows.map((row) => lines[row]).join("\n");
}
