import { diffOutlines, type OutlineDiff } from "../../graph/outline-diff.js";
import type { FileText, Workspace } from "../../workspace/workspace.js";

const CONTEXT_LINES = 2;
/** Bounds the diff's work. More changed lines than this would fit no reply. */
const MAX_CHANGED_LINES = 1000;

/** What changed in a file by symbol, and as unified hunks if they fit in `maxBytes`. */
export async function changesIn(
  file: FileText,
  before: string,
  maxBytes: number,
  workspace: Workspace,
): Promise<{ diff: OutlineDiff; patch?: string }> {
  const [old, fresh] = await workspace.factsOf([{ path: file.path, text: before }, file]);
  const diff = old && fresh ? diffOutlines(old.symbols, fresh.symbols) : diffOutlines([], []);
  const { structuredPatch } = await import("diff");
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const [from, to] = [before, file.text].map((text) => text.replaceAll("\r\n", "\n"));
  if (from === to) return { diff, patch: "Only line endings differ." };
  const patch = structuredPatch("", "", from, to, undefined, undefined, options)
    ?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join("\n");
  return patch && Buffer.byteLength(patch) <= maxBytes ? { diff, patch } : { diff };
}

export function movesLines(patch: string): boolean {
  return [...patch.matchAll(/^@@ -\d+,(\d+) \+\d+,(\d+) @@$/gm)].some(([, before, after]) => before !== after);
}

const MAX_NAMED = 8;

/** The top-level symbols that changed, in a few words. */
export function summarizeDiff(diff: OutlineDiff): string {
  const named = (["changed", "added", "removed"] as const).flatMap((verb) => {
    const names = diff[verb].map(({ name }) => name.slice(0, 40));
    const more = names.length > MAX_NAMED ? ` +${names.length - MAX_NAMED}` : "";
    return names.length ? `${verb} ${names.slice(0, MAX_NAMED).join(", ")}${more}` : [];
  });
  return named.length ? ` (${named.join("; ")})` : "";
}
