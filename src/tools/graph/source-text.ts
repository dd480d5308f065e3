import { GraftError } from "../../model/errors.js";
import type { Workspace } from "../../workspace/workspace.js";

const PREVIEW_CHARS = 110;
/** How much of a long line to keep before the match. */
const LEAD_CHARS = 40;

/** A file's redacted text; `refused` where the policy withholds it, `unread` where it is too large, gone or locked. */
export function textOf(workspace: Workspace, path: string): { text: string } | "refused" | "unread" {
  try {
    const file = workspace.read(path);
    return "text" in file ? file : "refused";
  } catch (error) {
    if (!(error instanceof GraftError)) throw error;
    return error.code === "TOO_LARGE" || error.code === "UNREADABLE" ? "unread" : "refused";
  }
}

/** Gives a line of any file, reading each file once. */
export function lineReader(workspace: Workspace): (path: string, line: number) => string {
  const files = new Map<string, string[]>();
  return (path, line) => {
    if (!files.has(path)) {
      const file = textOf(workspace, path);
      files.set(path, typeof file === "string" ? [] : file.text.split("\n"));
    }
    return files.get(path)![line - 1] ?? "";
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
