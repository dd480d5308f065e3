import * as z from "zod/mini";
import { gradeDanglingUses } from "../../graph/dangling.js";
import { type Affected, chainTo, impactOf, isRunnable } from "../../graph/impact.js";
import { symbolsIn } from "../../graph/lookup.js";
import { filesReaching } from "../../graph/reverse.js";
import { SymbolFlag } from "../../model/facts.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import type { Workspace } from "../../workspace/workspace.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import { formatImpact, type Impact, impactSchema, SECTIONS, sectionOf } from "./impact-format.js";
import { type Target, targetOf } from "./impact-target.js";
import { dealOut, isAsked, lazyPrefix, listingTool, nameArgument, sum } from "./listing.js";
import { isRefusal } from "./subjects.js";
import { andMore, counted } from "./wording.js";

/** Files that only load the target are counted past this many, unless the call names its budget. */
const LOADERS_LISTED = 12;
/** Likewise for files that only may use it, which one override can make most of a repo. */
const POSSIBLE_LISTED = 20;
/** A diagram with more boxes is unreadable in a comment. */
const DIAGRAM_FILES = 40;
const BROKEN_NAMED = 5;

const path = z.string().check(z.minLength(1));

export default defineTool({
  description:
    "What a change reaches: files that use it, nearest first, and the tests to run. Give path, symbol or base; none means the uncommitted change.",
  version: "2.0.0",
  input: z.object({
    path: z.optional(z.union([path, z.array(path).check(z.minLength(1))])),
    symbol: z.optional(nameArgument),
    definedIn: about("path or path:line of the symbol", z.optional(path)),
    base: about("Git ref to compare with", z.optional(z.string())),
    head: z.optional(z.string()),
    depth: about("Most files to cross", z.optional(z.int().check(z.minimum(1)))),
    tests: about("Only test paths, uncut", z.optional(z.boolean())),
    format: z.optional(z.enum(["text", "mermaid"])),
    ...listArguments,
  }),
  ...listingTool(impactSchema, formatImpact),
  async run(args, context) {
    const snapshot = await context.snapshot();
    const target = await targetOf(args, context, snapshot);
    if (isRefusal(target)) return target;
    const all = impactOf(snapshot, target, args.depth);
    const homes = [...new Set([...target.files, ...target.symbols.map((symbol) => snapshot.fileOfSymbol(symbol))])];
    const ownTests = homes
      .filter((file) => holdsTests(snapshot, file) && isRunnable(snapshot, file))
      .map((file) => snapshot.path(file));
    const sectionFor = ({ file, reach, test }: Affected) => sectionOf(reach, test && isRunnable(snapshot, file));
    const sections = SECTIONS.map((section) =>
      all.filter((affected) => sectionFor(affected) === section).sort((a, b) => Number(a.test) - Number(b.test)),
    );
    const runnable = all.filter((affected) => affected.test && isRunnable(snapshot, affected.file));
    const shared = {
      target: target.title,
      ...(args.depth !== undefined && { depth: args.depth }),
      counts: Object.fromEntries(SECTIONS.map((section, i) => [section, sections[i].length])) as Impact["counts"],
      changedFiles: target.changed?.length,
      notes: [...target.notes, ...notesOn(context.workspace, snapshot, target, homes, all)],
    };
    const describe = (affected: Affected) => describeAffected(snapshot, affected);
    if (args.tests) {
      const tests = [...ownTests, ...runnable.map(({ file }) => snapshot.path(file))];
      const format = context.front === "mcp" ? "tests with notes" : "tests";
      if (format === "tests") for (const note of shared.notes) context.warn(note);
      return { ...shared, format, affected: runnable.map(describe), tests, total: runnable.length } satisfies Impact;
    }

    const budget = await budgetOf(args, context);
    const { format = "text" } = args;
    const asked = isAsked(args, budget);
    const firsts = sections.map((section) => lazyPrefix(section, describe));
    const sizes = [target.changed?.length ?? 0, ...sections.map((section) => section.length)];
    const guesses = 1 + SECTIONS.indexOf("possibleUsers");
    if (!asked) sizes[guesses] = Math.min(sizes[guesses], POSSIBLE_LISTED);
    const [near, far] = [sizes.slice(0, -2), sizes.slice(-2)];
    const build = (count: number): Impact => {
      const [changed, ...dealt] = [...dealOut(count, near, [3, 6, 6]), ...dealOut(count - sum(near), far)];
      const affected = firsts.flatMap((first, i) => first(dealt[i]));
      const tests = [...ownTests, ...affected.filter((entry) => entry.runnable).map((entry) => entry.path)];
      return { ...shared, format, changed: target.changed?.slice(0, changed), affected, tests, total: all.length };
    };
    const listed = asked || sum(far) <= LOADERS_LISTED ? sum(sizes) : sum(near);
    return fitToBudget(
      budget,
      format === "mermaid" && !asked ? Math.min(listed, DIAGRAM_FILES) : listed,
      build,
      formatImpact,
    );
  },
});

function describeAffected(
  snapshot: Snapshot,
  { file, depth, reach, test, via, hits }: Affected,
): Impact["affected"][number] {
  const steps = chainTo(via);
  const tally = new Map<number | string, number>();
  for (const symbol of hits) tally.set(symbol, (tally.get(symbol) ?? 0) + 1);
  const nameOf = (symbol: number | string) =>
    typeof symbol === "string" ? symbol : symbol < 0 ? null : snapshot.qualifiedName(symbol);
  return {
    path: snapshot.path(file),
    depth,
    via: steps.map((step) => step.path),
    symbols: steps.map((step) => nameOf(step.symbol)),
    names: [...tally].sort((a, b) => b[1] - a[1]).map(([symbol]) => nameOf(symbol)!),
    uses: reach === "uses",
    possible: reach === "possible",
    test,
    runnable: test && isRunnable(snapshot, file),
  };
}

function holdsTests(snapshot: Snapshot, file: number): boolean {
  const { fileFlags, symbolFlags } = snapshot.columns;
  return (
    Boolean(fileFlags[file] & FileFlag.Test) ||
    symbolsIn(snapshot, file).some((symbol) => symbolFlags[symbol] & SymbolFlag.Test)
  );
}

/** Uses of what the change removed or renamed are not just affected, but broken. */
function stillUsed(snapshot: Snapshot, { removed }: Target): string[] {
  const places = new Set(
    removed.flatMap((gone) =>
      gradeDanglingUses(snapshot, gone)
        .filter(({ sure }) => sure)
        .map(({ ref }) => `${gone.name} ${snapshot.path(snapshot.fileOfRef(ref))}:${snapshot.columns.refLine[ref]}`),
    ),
  );
  return places.size ? [`gone but still used: ${andMore([...places].slice(0, BROKEN_NAMED), places.size, ", ")}`] : [];
}

function notesOn(workspace: Workspace, snapshot: Snapshot, target: Target, homes: number[], all: Affected[]): string[] {
  if (homes.length + target.paths.length + target.removed.length === 0) return [];
  const names =
    target.files.length > 0
      ? []
      : [
          ...target.symbols.map((symbol) => snapshot.columns.symbolName.at(symbol)),
          ...target.removed.map(({ name }) => name),
        ];
  const notes = [...stillUsed(snapshot, target), ...caveatsFor(workspace, snapshot, { files: homes, names })];
  if (target.symbols.length > 0) {
    const known = new Set([...homes, ...all.map(({ file }) => file)]);
    const more = filesReaching(snapshot, homes).depth.filter((depth, file) => depth > 0 && !known.has(file)).length;
    if (more > 0)
      notes.push(`${counted(more, "more file")} can load the code with no known use of it; give path to include them`);
  }
  if (all.length === 0)
    notes.push("no import or reference leads here; code loaded by name or by a framework is not seen");
  return notes;
}
