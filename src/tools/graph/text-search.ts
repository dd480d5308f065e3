import { setImmediate as breathe } from "node:timers/promises";
import { isUnder } from "../../graph/lookup.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { ToolContext } from "../tool.js";
import { previewOf, textOf } from "./source-text.js";

export const REF_MODES = ["text", "import", "call", "property"] as const;
export type RefMode = (typeof REF_MODES)[number];

export interface TextMatch {
  path: string;
  line: number;
  column: number;
  preview: string;
}

export interface TextSearch {
  /** The first on each line: in source files, then in the others. */
  matches: TextMatch[];
  filesSearched: number;
  /** Files too large or locked. Banned ones are not named, so that no guess at their text is confirmed. */
  unread: string[];
}

const NAME_CHARACTER = /[\p{ID_Continue}$]/u;
const IMPORT_LINE =
  /^\s*(export\s*(type\s*)?[{*]|(import|from|use|pub use|using|#include)(?![\w$(.]))|\b(require|import)\s*\(|\bfrom\s+["']/;
/** A line in the middle of an import's list of names. */
const LIST_LINE = /^[\p{ID_Continue}$\s,"./@-]*$/u;
const LONGEST_IMPORT = 200;
const FILES_BETWEEN_BREATHS = 200;

/** Finds a literal text, so no query can make the search slow, in what `Workspace.read` lets a reply show. */
export async function searchText(
  context: ToolContext,
  snapshot: Snapshot,
  query: string,
  mode: RefMode,
  scope: string,
): Promise<TextSearch> {
  const search: TextSearch = { matches: [], filesSearched: 0, unread: [] };
  const wanted = query.replaceAll("\r\n", "\n");
  const [firstLine] = wanted.split("\n");
  for await (const { path, text } of readableFiles(context, snapshot, scope, [firstLine])) {
    if (text === undefined) search.unread.push(path);
    else search.filesSearched++;
    if (!text?.includes(firstLine)) continue;
    for (const match of matchesIn(text.replaceAll("\r\n", "\n"), wanted, mode)) search.matches.push({ path, ...match });
  }
  return search;
}

/** Every file in scope that the policy allows, indexed or not. One that is too large or locked comes without text. */
export async function* readableFiles(
  context: ToolContext,
  snapshot: Snapshot,
  scope: string,
  wanted?: readonly string[],
) {
  const { path: indexed, otherPath } = snapshot.columns;
  const paths = [...indexed.all(), ...otherPath.all()].filter((path) => isUnder(path, scope));
  for (const [index, path] of paths.entries()) {
    // Lets a server answer others, and notice a cancellation.
    if ((index + 1) % FILES_BETWEEN_BREATHS === 0) await breathe(undefined, { signal: context.signal });
    const file = textOf(context.workspace, path, wanted);
    if (file !== "refused") yield { path, text: file === "unread" ? undefined : file.text };
  }
}

function* matchesIn(text: string, query: string, mode: RefMode): Generator<Omit<TextMatch, "path">> {
  const lines = text.split("\n");
  let row = 0;
  let rowStart = 0;
  let reported = -1;
  for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
    while (at > rowStart + lines[row].length) rowStart += lines[row++].length + 1;
    if (row === reported || !fitsMode(text, at, at + query.length, mode)) continue;
    reported = row;
    if (mode === "import" && !inImport(lines, row)) continue;
    const column = at - rowStart + 1;
    yield { line: row + 1, column, preview: previewOf(lines[row], column) };
  }
}

function fitsMode(text: string, start: number, end: number, mode: RefMode): boolean {
  if (mode === "text") return true;
  if (!isWholeName(text, start, end)) return false;
  if (mode === "property") return text[start - 1] === "." && text[start - 2] !== ".";
  return mode === "import" || /^\s*(\?\.|<[^()]*>)?\(/.test(text.slice(end, end + 120));
}

function isWholeName(text: string, start: number, end: number): boolean {
  const joined = (a = "", b = "") => NAME_CHARACTER.test(a) && NAME_CHARACTER.test(b);
  return !joined(text[start - 1], text[start]) && !joined(text[end - 1], text[end]);
}

function inImport(lines: string[], row: number): boolean {
  if (IMPORT_LINE.test(lines[row])) return true;
  for (let above = row; above > 0 && above > row - LONGEST_IMPORT && LIST_LINE.test(lines[above]); above--) {
    if (IMPORT_LINE.test(lines[above - 1])) return /[{(,]\s*$/.test(lines[above - 1]);
  }
  return false;
}
