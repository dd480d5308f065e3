// The literal search behind `code_refs`, for `mode: text` and for a name that nothing defines.

import { isUnder } from "../../graph/lookup.js";
import type { Snapshot } from "../../model/snapshot.js";
import { escapeRegExp } from "../../model/spelling.js";
import { matcherOf } from "../search/matcher.js";
import { type Scan, scanFiles } from "../search/scan.js";
import type { ToolContext } from "../tool.js";
import type { RefMode } from "./refs-format.js";

const IMPORT_LINE =
  /^\s*(export\s*(type\s*)?[{*]|(import|from|use|pub use|using|#include)(?![\w$(.]))|\b(require|import)\s*\(|\bfrom\s+["']/;
/** A line in the middle of an import's list of names. */
const LIST_LINE = /^[\p{ID_Continue}$\s,"./@-]*$/u;
const LONGEST_IMPORT = 200;

/** Finds the first match on each line. No query can make it slow. */
export async function searchText(
  context: ToolContext,
  snapshot: Snapshot,
  query: string,
  mode: RefMode,
  scope: string,
): Promise<Scan> {
  const [first, ...rest] = query.split(/\r?\n/).map(escapeRegExp);
  const multiline = rest.length > 0;
  const matcher = matcherOf(multiline ? `${first}(?=\\n${rest.join("\\n")})` : patternFor(first, mode), { multiline });
  const scan = await scanFiles(context, snapshot, matcher, { isWanted: (path) => isUnder(path, scope) });
  if (mode !== "import") return scan;
  const files = scan.files.map((file) => ({ ...file, offsets: file.offsets.filter((at) => inImport(file.text, at)) }));
  return { ...scan, files: files.filter(({ offsets }) => offsets.length > 0) };
}

function patternFor(literal: string, mode: RefMode): string {
  if (mode === "text") return literal;
  const name = String.raw`(?:(?<![\w$])|(?![\w$]))${literal}(?:(?<![\w$])|(?![\w$]))`;
  if (mode === "property") return String.raw`(?<=\.)(?<!\.\.)${name}`;
  return mode === "import" ? name : String.raw`${name}(?=\s{0,80}(?:\?\.|<[^()]{0,120}>)?\()`;
}

function inImport(text: string, at: number): boolean {
  let end = text.indexOf("\n", at);
  if (end < 0) end = text.length;
  for (let above = 0; above < LONGEST_IMPORT && end > 0; above++) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(start, end);
    if (IMPORT_LINE.test(line)) return above === 0 || /[{(,]\s*$/.test(line);
    if (!LIST_LINE.test(line)) break;
    end = start - 1;
  }
  return false;
}
