import * as z from "zod/mini";
import { danglingUses } from "../../graph/dangling.js";
import { type Affected, chainTo, homesOf, impactOf } from "../../graph/impact.js";
import { languageOfFile } from "../../graph/lookup.js";
import { filesReaching } from "../../graph/reverse.js";
import { routeName } from "../../graph/routes.js";
import { groupBy, sum } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import type { Workspace } from "../../workspace/workspace.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import { type Entry, formatImpact, type Impact, impactSchema, SECTIONS, sectionOf } from "./impact/format.js";
import { type Target, targetOf } from "./impact/target.js";
import { testsFor, whySelected, wideningNotes } from "./impact/tests.js";
import { dealOut, isAsked, lazyPrefix, listingTool, nameArgument } from "./listing.js";
import { findFileMentions, findMentions, mentionsLine } from "./mentions.js";
import { outsideUse } from "./outside.js";
import { isRefusal } from "./subjects.js";
import { andMore, counted } from "./wording.js";

/** Files that only load the target are counted past this many, unless the call names its budget. */
const LOADERS_LISTED = 12;
/** Likewise for files that only may use it, which one override can make most of a repo. */
const POSSIBLE_LISTED = 20;
/** A diagram with more boxes is unreadable in a comment. */
const DIAGRAM_FILES = 40;
const BROKEN_NAMED = 5;
/** An agent runs a few tests and then the suite, so the rest are counted unless it asks. */
const TESTS_EXPLAINED = 3;
/** Each look-up of a name may read files. */
const NAMES_LOOKED_UP = 3;

const path = z.string().check(z.minLength(1));

export default defineTool({
  description:
    "What a change reaches: files that use it, nearest first, and the tests to run. Give path, symbol or base; none means the uncommitted change.",
  version: "2.1.0",
  keywords: "affected tests",
  input: z.object({
    path: z.optional(z.union([path, z.array(path).check(z.minLength(1))])),
    symbol: z.optional(nameArgument),
    definedIn: about("path or path:line of the symbol", z.optional(path)),
    base: about("Git ref to compare with", z.optional(z.string())),
    head: z.optional(z.string()),
    depth: about("Most files to cross", z.optional(z.int().check(z.minimum(1)))),
    tests: about("Only the tests to run", z.optional(z.boolean())),
    format: z.optional(z.enum(["text", "mermaid"])),
    ...listArguments,
  }),
  ...listingTool(impactSchema, formatImpact),
  async run(args, context) {
    const snapshot = await context.snapshot();
    const target = await targetOf(args, context, snapshot);
    if (isRefusal(target)) return target;
    const { workspace } = context;
    const homes = homesOf(snapshot, target);
    const selection = await testsFor(workspace, snapshot, target, homes);
    const users = args.tests ? [] : impactOf(snapshot, target, args.depth);

    const tests = selection.tests.filter(({ depth }) => depth <= (args.depth ?? depth));
    const isSelected = new Set(tests.map(({ file }) => file));
    // The walk back knows all that a test names, where the walk forward keeps one chain.
    const walked = new Map(users.map((affected) => [affected.file, affected]));
    const chains = tests.map((test) => (walked.get(test.file)?.reach === "uses" ? walked.get(test.file)! : test));
    // The target's own files are not affected by it, and no chain leads to a test that was selected for safety.
    const unlisted = new Set([
      ...homes,
      ...tests.flatMap(({ file, widening }) => (widening && !walked.has(file) ? file : [])),
    ]);
    const all = [
      ...users.filter(({ file }) => !isSelected.has(file)),
      ...chains.filter(({ file }) => !unlisted.has(file)),
    ];
    const bySection = groupBy(all, ({ file, reach }) => sectionOf(reach, isSelected.has(file)));
    const describe = (affected: Affected) => describeAffected(snapshot, affected, isSelected.has(affected.file));
    const firstTests = (count: number) =>
      chains
        .slice(0, count)
        .filter(({ file }) => !unlisted.has(file))
        .map(describe);
    const shared = {
      target: target.title,
      ...(args.depth !== undefined && { depth: args.depth }),
      counts: Object.fromEntries(
        SECTIONS.map((section) => [section, bySection.get(section)?.length ?? 0]),
      ) as Impact["counts"],
      changedFiles: target.changed?.length,
      tests: tests.map(({ file }) => snapshot.path(file)),
      first: tests
        .slice(0, TESTS_EXPLAINED)
        .map((test, i) => ({ path: snapshot.path(test.file), why: whySelected(test, describe(chains[i])) })),
      total: all.length,
      indirectTests: args.tests ? 0 : all.length - users.length,
      notes: [
        ...target.notes,
        ...wideningNotes(selection),
        ...doubtsAbout(workspace, snapshot, target, homes),
        ...(args.tests ? [] : await unseenUsers(workspace, snapshot, target, homes, all)),
      ],
    };
    if (args.tests) {
      const format = context.front === "mcp" ? "tests with notes" : "tests";
      if (format === "tests") for (const note of shared.notes) context.warn(note);
      const testsShown = format === "tests" || args.all ? tests.length : shared.first.length;
      return { ...shared, format, affected: firstTests(testsShown), testsShown } satisfies Impact;
    }

    const budget = await budgetOf(args, context);
    const { format = "text" } = args;
    const asked = isAsked(args, budget);
    const lists = (["users", "possibleUsers", "loaders"] as const).map((section) =>
      (bySection.get(section) ?? []).sort((a, b) => Number(a.test) - Number(b.test)),
    );
    const [firstUsers, firstPossible, firstLoaders] = lists.map((list) => lazyPrefix(list, describe));
    const near = [
      target.changed?.length ?? 0,
      lists[0].length,
      asked || format === "mermaid" || tests.length <= 2 * TESTS_EXPLAINED ? tests.length : TESTS_EXPLAINED,
      asked ? lists[1].length : Math.min(lists[1].length, POSSIBLE_LISTED),
    ];
    const build = (count: number): Impact => {
      const [changed, sure, testsShown, possible] = dealOut(count, near, [3, 6, TESTS_EXPLAINED]);
      const loaders = firstLoaders(Math.max(0, count - sum(near)));
      const affected = [...firstUsers(sure), ...firstTests(testsShown), ...firstPossible(possible), ...loaders];
      return { ...shared, format, changed: target.changed?.slice(0, changed), affected, testsShown };
    };
    const listed = sum(near) + (asked || lists[2].length <= LOADERS_LISTED ? lists[2].length : 0);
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
  runnable: boolean,
): Entry {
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
    test: test || runnable,
    runnable,
  };
}

/** Uses of what the change removed or renamed are not just affected, but broken. */
function stillUsed(snapshot: Snapshot, { removed, goneRoutes = [] }: Target): string[] {
  const requests = goneRoutes.flatMap(({ route, callers }) =>
    callers.flatMap(({ request: { from }, isPossible }) =>
      isPossible ? [] : `${routeName(route)} ${from.path}:${from.line}`,
    ),
  );
  const places = new Set(
    requests.concat(
      removed.flatMap((gone) =>
        danglingUses(snapshot, gone)
          .filter(({ sure }) => sure)
          .map(({ ref }) => `${gone.name} ${snapshot.path(snapshot.fileOfRef(ref))}:${snapshot.columns.refLine[ref]}`),
      ),
    ),
  );
  return places.size ? [`gone but still used: ${andMore([...places].slice(0, BROKEN_NAMED), places.size, ", ")}`] : [];
}

function namesOf(snapshot: Snapshot, { files, symbols, removed }: Target): string[] {
  const names = [
    ...symbols.map((symbol) => snapshot.columns.symbolName.at(symbol)),
    ...removed.map(({ name }) => name),
  ];
  return files.length > 0 ? [] : [...new Set(names)];
}

function doubtsAbout(workspace: Workspace, snapshot: Snapshot, target: Target, homes: number[]): string[] {
  if (homes.length + target.removed.length + (target.goneRoutes?.length ?? 0) === 0) return [];
  return [
    ...stillUsed(snapshot, target),
    ...caveatsFor(workspace, snapshot, { files: homes, names: namesOf(snapshot, target) }),
  ];
}

/** What may use the target that the walk over references does not show. */
async function unseenUsers(
  workspace: Workspace,
  snapshot: Snapshot,
  target: Target,
  homes: number[],
  all: Affected[],
): Promise<string[]> {
  const notes: string[] = [];
  const family = homes.length > 0 ? languageOfFile(snapshot, homes[0])?.family : undefined;
  const names = namesOf(snapshot, target);
  for (const name of names.length <= NAMES_LOOKED_UP ? names : []) {
    const line = mentionsLine(findMentions(workspace, snapshot, { name, family }), `${name} is also named in`);
    if (line) notes.push(line);
  }
  const paths = all.length === 0 ? [...target.files.map((file) => snapshot.path(file)), ...target.paths] : [];
  for (const path of paths.length <= NAMES_LOOKED_UP ? paths : []) {
    const line = mentionsLine(findFileMentions(workspace, snapshot, path), `${path} is named in`);
    if (line) notes.push(line);
  }
  if (all.length === 0 && homes.length > 0) notes.push("no import or reference leads here");
  if (target.symbols.length === 0) return notes;
  const outside = names.length === 1 && (await outsideUse(workspace, snapshot, target.symbols[0]));
  if (outside) notes.push(`${names[0]} ${outside}, so it may have users that are not seen`);
  const known = new Set([...homes, ...all.map(({ file }) => file)]);
  const more = filesReaching(snapshot, homes).depth.filter((depth, file) => depth > 0 && !known.has(file)).length;
  if (more > 0)
    notes.push(`${counted(more, "more file")} can load the code with no known use of it; give path to include them`);
  return notes;
}
