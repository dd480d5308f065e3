import { isWholeTemplate, symbolAtLine } from "../../graph/lookup.js";
import { memoizeWeakly } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";

const PREVIEW_CHARS = 110;
/** How much of a long line to keep before the match. */
const LEAD_CHARS = 40;

const splitLines = memoizeWeakly(({ text }: { text: string }) => text.split("\n"));

export function sourceLines(workspace: Workspace, snapshot: Snapshot, path: string): string[] | "refused" | "unread" {
  const source = workspace.textAt(snapshot, path);
  return typeof source === "string" ? source : splitLines(source);
}

/** Gives the text of any file that the policy allows. */
export function pathReader(workspace: Workspace, snapshot: Snapshot): (path: string) => string | undefined {
  return (path) => {
    const source = workspace.textAt(snapshot, path);
    return typeof source === "string" ? undefined : source.text;
  };
}

/** Gives a line of any indexed file. */
export function lineReader(workspace: Workspace, snapshot: Snapshot): (path: string, line: number) => string {
  return (path, line) => {
    const lines = sourceLines(workspace, snapshot, path);
    return typeof lines === "string" ? "" : (lines[line - 1] ?? "");
  };
}

/** A line without its indent, and if it is long, only the part around a column. */
export function previewOf(line: string, column: number): string {
  const indent = line.length - line.trimStart().length;
  const end = line.trimEnd().length;
  const from = Math.max(indent, Math.min(column - 1 - LEAD_CHARS, end - PREVIEW_CHARS));
  const to = Math.min(end, from + PREVIEW_CHARS);
  const part = line.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${from > indent ? "..." : ""}${part}${to < end ? "..." : ""}`;
}

/** The innermost definition around a line of any file, and its first and last line. */
export function definitionAround(
  snapshot: Snapshot,
  file: number,
  line: number,
): { within: string | null; withinLines?: number[] } {
  const symbol = file < 0 ? -1 : symbolAtLine(snapshot, file, line);
  if (symbol < 0 || isWholeTemplate(snapshot, symbol, file)) return { within: null };
  const { symbolLine, symbolEndLine } = snapshot.columns;
  return { within: snapshot.qualifiedName(symbol), withinLines: [symbolLine[symbol], symbolEndLine[symbol]] };
}
