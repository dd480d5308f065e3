import * as z from "zod/mini";
import { textFiles } from "../../graph/candidates.js";
import { isUnder } from "../../graph/lookup.js";
import { memoize, sum } from "../../model/collections.js";
import { GraftError, type Refusal } from "../../model/errors.js";
import type { Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { dealOut, lazyPrefix, listingTool } from "../graph/listing.js";
import { isRefusal, subjectAt } from "../graph/subjects.js";
import { counted } from "../graph/wording.js";
import { about, budgetOf, defineTool, listArguments, type ToolContext } from "../tool.js";
import { globFilter } from "./globs.js";
import { formatGrep, type Grep, grepSchema, type Line } from "./grep-format.js";
import { bestFirst, linesOf } from "./hit-lines.js";
import { matcherOf } from "./matcher.js";
import { type FileHits, type ScanOptions, scanFiles, unreadNote } from "./scan.js";

const MAX_PATTERN_LENGTH = 2000;
const MAX_CONTEXT = 100;
/** Where not all lines fit, a file shows this many before any shows more. */
const LINES_A_TURN = 6;
/** The share of the budget that naming the files with no line shown may take, at about twelve tokens each. */
const FILES_A_TOKEN = 1 / 60;

const several = z.optional(z.union([z.string(), z.array(z.string())]));

export default defineTool({
  description: "ripgrep over all text files; hits under their definition, best first.",
  version: "1.0.0",
  input: z.object({
    pattern: z.optional(z.string()),
    path: several,
    glob: several,
    fixed: z.optional(z.boolean()),
    ignoreCase: z.optional(z.boolean()),
    multiline: z.optional(z.boolean()),
    context: z.optional(z.int()),
    files: about("Paths only; needs no pattern", z.optional(z.boolean())),
    ...listArguments,
  }),
  ...listingTool(grepSchema, formatGrep),
  async run(args, context) {
    const { pattern, context: around = 0 } = args;
    if (pattern === undefined && !args.files) throw usage("Give a pattern, or set files (-l) to list paths.");
    if (pattern && pattern.length > MAX_PATTERN_LENGTH)
      throw usage(`A pattern has at most ${MAX_PATTERN_LENGTH} characters.`);
    if (around < 0 || around > MAX_CONTEXT) throw usage(`context is from 0 to ${MAX_CONTEXT} lines.`);
    const matcher = pattern || (pattern === "" && !args.files) ? matcherOf(pattern, args) : undefined;
    const snapshot = await context.snapshot();
    const scope = scopeOf(context, snapshot, [args.path ?? []].flat(), [args.glob ?? []].flat());
    if (isRefusal(scope)) return scope;
    const budget = await budgetOf(args, context);
    const inScope = () => [...textFiles(snapshot).filter(scope.isWanted), ...scope.unlisted];
    if (!matcher) return listPaths(inScope().sort(), [], budget);

    const scan = await scanFiles(context, snapshot, matcher, { ...scope, firstOnly: args.files });
    const names = new Set(matcher.literals.flat().flatMap((part) => part.match(/[\w$]{3,}/g)?.at(-1) ?? []));
    const files = bestFirst(snapshot, scan.files, [...names]);
    const notes = [...(files.length ? [] : whyNothing(pattern!, args.fixed, inScope().length)), ...unreadNote(scan)];
    if (args.files)
      return listPaths(
        files.map(({ path }) => path),
        notes,
        budget,
      );
    return listLines(snapshot, files, { around, indented: around > 0 || Boolean(args.multiline), notes, budget });
  },
});

function usage(message: string): GraftError {
  return new GraftError("BAD_USAGE", message);
}

/** As in ripgrep, a file that is named is searched even if git ignores it. */
function scopeOf(
  { workspace }: ToolContext,
  snapshot: Snapshot,
  paths: string[],
  globs: string[],
): Required<Pick<ScanOptions, "isWanted" | "unlisted">> | Refusal {
  const places = new Set<string>(paths.length ? [] : [""]);
  const unlisted = new Set<string>();
  for (const path of paths) {
    try {
      const subject = subjectAt(workspace, snapshot, path);
      if (isRefusal(subject)) return subject;
      places.add(subject.path);
    } catch (error) {
      if (typeof workspace.textAt(snapshot, workspace.locate(path)) === "string") throw error;
      unlisted.add(workspace.locate(path));
    }
  }
  const fitsGlobs = globs.length ? globFilter(globs) : () => true;
  const folders = [...places];
  const isWanted = (path: string) =>
    places.has(path) || (folders.some((folder) => isUnder(path, folder)) && fitsGlobs(path));
  return { isWanted, unlisted: [...unlisted] };
}

function whyNothing(pattern: string, fixed: boolean | undefined, searched: number): string[] {
  if (searched === 0) return ["no text file fits path and glob"];
  const slip = fixed ? undefined : /\\\|/.test(pattern) ? ["\\| is a plain bar; | separates alternatives"] : undefined;
  return [
    `${counted(searched, "file")} searched; ignored, lock, minified and credential files are not`,
    ...(slip ?? []),
  ];
}

function listPaths(paths: string[], notes: string[], budget: number): Grep {
  const total = paths.length;
  const build = (count: number) => ({
    matches: [],
    context: [],
    files: paths.slice(0, count),
    totalFiles: total,
    total,
    notes,
  });
  return fitToBudget<Grep>(budget, total, build, formatGrep);
}

function listLines(
  snapshot: Snapshot,
  files: FileHits[],
  { around, indented, notes, budget }: { around: number; indented: boolean; notes: string[]; budget: number },
): Grep {
  const counts = files.map(({ offsets }) => offsets.length);
  const total = sum(counts);
  const readerOf = memoize((file: number) => {
    const lines = linesOf(snapshot, files[file], indented);
    return {
      ...lines,
      first: lazyPrefix([...files[file].offsets.keys()], lines.hit),
      describe: memoize(lines.describe),
    };
  });
  const build = (count: number): Grep => {
    const shares = dealOut(
      count,
      counts,
      counts.map(() => LINES_A_TURN),
    );
    const shown = shares.filter(Boolean).map((share, file) => readerOf(file).first(share));
    const named = shown.length + budget * FILES_A_TOKEN;
    return {
      matches: shown.flat(),
      context: around ? shown.flatMap((hits, file) => linesAround(hits, around, readerOf(file))) : [],
      files: files.slice(0, named).map(({ path }) => path),
      counts: counts.slice(0, named),
      totalFiles: files.length,
      total,
      notes,
    };
  };
  return fitToBudget(budget, total, build, formatGrep);
}

function linesAround(hits: Line[], around: number, file: { lineCount: number; describe(line: number): Line }): Line[] {
  return hits.flatMap(({ line }, index) => {
    const from = Math.max(line - around, index ? hits[index - 1].line + around + 1 : 1);
    const to = Math.min(line + around, (hits[index + 1]?.line ?? file.lineCount + 1) - 1);
    const lines: Line[] = [];
    for (let at = Math.min(from, line + 1); at <= to; at++) if (at !== line) lines.push(file.describe(at));
    return lines;
  });
}
