import { posix } from "node:path";
import * as z from "zod/mini";
import { getOrCompute, groupBy } from "../../model/collections.js";
import { listingFields } from "../graph/listing.js";
import { counted, cutLine, joinLines, packPaths, runsOf } from "../graph/wording.js";

const lineSchema = z.object({
  path: z.string(),
  line: z.int(),
  /** The enclosing definition, with its owners, and its first and last line. */
  within: z.nullable(z.string()),
  withinLines: z.optional(z.array(z.int())),
  preview: z.string(),
});

export const grepSchema = z.object({
  /** One for each line that matches, by file, the best file first. */
  matches: z.array(z.extend(lineSchema, { column: z.int() })),
  /** The lines around them. */
  context: z.array(lineSchema),
  files: z.array(z.string()),
  /** For each of `files`, how many lines match. Absent if only paths were asked for. */
  counts: z.optional(z.array(z.int())),
  totalFiles: z.int(),
  ...listingFields,
});
export type Grep = z.output<typeof grepSchema>;
export type Line = z.output<typeof lineSchema>;

export function formatGrep({ matches, context, files, counts, total, totalFiles, notes }: Grep): string {
  if (total === 0) return joinLines(counts ? "no match" : "no file", notes);
  if (!counts) {
    return joinLines(
      counted(total, "file"),
      packPaths(files),
      notes,
      cutLine(files.length, total, "files", "path or glob"),
    );
  }
  const hits = groupBy(matches, ({ path }) => path);
  const around = groupBy(context, ({ path }) => path);
  const firstWith = new Map<string, string>();
  const sections = files.flatMap((path, file) => {
    const shown = hits.get(path) ?? [];
    if (shown.length === 0) return [];
    const rest = counts[file] - shown.length;
    const heading = rest ? `${path} (+${rest})` : path;
    const isIndented = around.has(path) || shown.some(({ preview }) => /^\s/.test(preview));
    const lines = isIndented ? excerpts(shown, around.get(path) ?? []) : hitLines(path, shown);
    const original = shown.length > 1 ? getOrCompute(firstWith, lines.join("\n"), () => path) : path;
    return original === path ? [heading, ...lines] : `${heading}: the same lines as ${original}`;
  });
  const others = files.flatMap((path, file) => (hits.has(path) ? [] : `${path} (${counts[file]})`));
  const unnamed = totalFiles - files.length;
  return joinLines(
    `${counted(total, "line")} in ${counted(totalFiles, "file")}`,
    sections,
    others.length > 0 && `also in ${others.join(" ")}${unnamed ? ` +${counted(unnamed, "file")}` : ""}`,
    notes,
    cutLine(matches.length, total, "lines", "path or glob"),
  );
}

/** The first line in each definition names it, and the others are indented below that. */
function hitLines(path: string, matches: Line[]): string[] {
  let knownOwner = posix.basename(path).split(".")[0];
  const labelOf = ({ line, within, withinLines: [first, last] = [] }: Line): string => {
    if (!within) return "";
    const owner = within.slice(0, Math.max(0, within.lastIndexOf(".")));
    const newOwner = owner === knownOwner ? "" : owner;
    knownOwner = owner || knownOwner;
    // A definition's own line shows its name, and is where a reader wants to know how far it goes.
    if (line === first) return [newOwner, last > first && `(ends ${last})`].filter(Boolean).join(" ");
    return newOwner + within.slice(owner.length);
  };
  return runsOf(matches, definitionOf).flatMap(([definition, run]) =>
    run.map((line, at) => (at === 0 ? textOf(line, labelOf(line)) : (definition && " ") + textOf(line))),
  );
}

/** The code keeps its indent, which a name before it would spoil, so each stretch has its hits' definitions above it. */
function excerpts(matches: Line[], context: Line[]): string[] {
  const lines = [...matches, ...context].sort((a, b) => a.line - b.line);
  const gaps = new Map(lines.map((line, at) => [line, String(line.line - at)]));
  let last = "";
  return runsOf(lines, (line) => gaps.get(line)!).flatMap(([, run], at) => {
    const heading = [...new Set(run.filter(isHit).map(definitionOf))].filter(Boolean).join(", ");
    const above = heading !== last && heading ? [heading] : at > 0 ? ["--"] : [];
    last = heading;
    const tells = (line: Line) => isHit(line) || line.preview.trim() !== "";
    return [...above, ...run.slice(run.findIndex(tells), run.findLastIndex(tells) + 1).map((line) => textOf(line))];
  });
}

function isHit(line: Line): boolean {
  return "column" in line;
}

function textOf(line: Line, label = ""): string {
  return `${line.line}${label && ` ${label}`}${isHit(line) ? ":" : "-"} ${line.preview}`.trimEnd();
}

function definitionOf({ within, withinLines: [first, last] = [] }: Line): string {
  return within ? (last > first ? `${within} ${first}-${last}` : within) : "";
}
