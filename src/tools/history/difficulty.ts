import * as z from "zod/mini";
import { impactOf } from "../../graph/impact.js";
import { filesUnder, languageOfFile, symbolsIn } from "../../graph/lookup.js";
import { indexedFinder } from "../../graph/references.js";
import { requireGit } from "../../history/host.js";
import { isProsePath } from "../../languages/paths.js";
import { GraftError } from "../../model/errors.js";
import { SymbolFlag } from "../../model/facts.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import type { Workspace } from "../../workspace/workspace.js";
import { caveatsFor } from "../graph/caveats.js";
import { listingFields, listingTool, nameArgument } from "../graph/listing.js";
import { findMentions } from "../graph/mentions.js";
import { outsideUse } from "../graph/outside.js";
import { definitionsOf, isRefusal, placeAt } from "../graph/subjects.js";
import { counted, cutLine, joinLines } from "../graph/wording.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { centralities } from "./centralities.js";
import { churnOf, shortlist } from "./churn.js";
import { CUT_NOTES, usingFiles } from "./traced-symbols.js";
import { tally } from "./wording.js";

const entrySchema = z.object({
  symbol: z.string(),
  filePath: z.string(),
  startLine: z.int(),
  kind: z.string(),
  /** Curvature times friction. */
  score: z.number(),
  risk: z.enum(["low", "medium", "high"]),
  recommendation: z.enum(["refactor_freely", "refactor_with_tests", "plan_before_refactor"]),
  curvature: z.object({ changeCount: z.int(), signatureChangeCount: z.int(), score: z.number() }),
  friction: z.object({
    referenceCount: z.int(),
    /** The first few. */
    referencingFiles: z.array(z.string()),
    /** Further files that may use it. They are not scored. */
    possibleCount: z.int(),
    score: z.number(),
  }),
  /** Why a symbol of low risk may have users that are not counted, as words that follow its name. */
  unknownUsers: z.optional(z.string()),
  /** Of its file. */
  centrality: z.object({ pageRank: z.number(), inDegree: z.number(), betweenness: z.number() }),
  /** How many test files reach it through a chain of uses, and how many more may. */
  tests: z.object({ reaching: z.int(), possible: z.int() }),
});
type Entry = z.output<typeof entrySchema>;

const output = z.object({
  symbol: z.optional(z.string()),
  path: z.optional(z.string()),
  entries: z.array(entrySchema),
  summary: z.string(),
  ...listingFields,
});

const DEFAULT_LIMIT = 20;
/** How many symbols have their history read, when there are more to choose from, for each one that is listed. */
const TRACED_PER_ENTRY = 3;
const FILES_NAMED = 50;

export default defineTool({
  description:
    "How risky a symbol is to change: its churn times the files that use it, with centrality and test reach. With only a path, or nothing, the hardest symbols there.",
  version: "1.0.0",
  input: z.object({
    symbol: about("A name or Class.member", z.optional(nameArgument)),
    path: about("A file or folder", z.optional(z.string())),
    limit: about(`Most entries; default ${DEFAULT_LIMIT}`, z.optional(z.int().check(z.positive()))),
    ...listArguments,
  }),
  ...listingTool(output, format),
  async run(args, context) {
    const { workspace } = context;
    requireGit(workspace);
    const snapshot = await context.snapshot();
    const place = args.path === undefined ? undefined : placeAt(workspace, snapshot, args.path);
    if (place && isRefusal(place)) return place;
    const limit = args.limit ?? DEFAULT_LIMIT;
    const all = args.symbol
      ? definitionsOf(workspace, snapshot, args.symbol, place)
      : symbolsUnder(snapshot, place?.path ?? "");
    const find = all.length > 1 ? indexedFinder(snapshot) : undefined;
    const users = new Map(all.map((symbol) => [symbol, usingFiles(snapshot, symbol, find)]));
    const frictionOf = (symbol: number) => users.get(symbol)?.sure.length ?? 0;
    const traced = await shortlist(
      context,
      snapshot,
      all,
      frictionOf,
      Math.max(limit, DEFAULT_LIMIT) * TRACED_PER_ENTRY,
    );
    const { churn, byLines } = await churnOf(context, snapshot, traced);

    // A new signature counts twice, since callers change with it.
    const scored = churn.map(({ cut, ...counts }, i) => ({
      symbol: traced[i],
      isUndercounted: byLines || cut !== undefined,
      curvature: { ...counts, score: counts.changeCount + counts.signatureChangeCount },
    }));
    const scoreOf = ({ symbol, curvature }: (typeof scored)[number]) => curvature.score * frictionOf(symbol);
    const top = scored
      .sort((a, b) => scoreOf(b) - scoreOf(a) || b.curvature.score - a.curvature.score || a.symbol - b.symbol)
      .slice(0, limit);
    const centrality = await centralities(
      workspace,
      snapshot,
      top.map(({ symbol }) => snapshot.fileOfSymbol(symbol)),
    );
    const unknownUsers = await Promise.all(
      top.map((item) =>
        bandOf(scoreOf(item)).risk === "low" ? unknownUsersOf(workspace, snapshot, item.symbol) : undefined,
      ),
    );
    const caveats = args.symbol ? caveatsFor(workspace, snapshot, { names: [args.symbol] }) : [];
    const entries = top.map((item, i): Entry => {
      const { path, line, kind } = snapshot.symbol(item.symbol);
      const { sure = [], possible = [] } = users.get(item.symbol) ?? {};
      const band = bandOf(scoreOf(item));
      const atWorst = bandOf(item.curvature.score * (sure.length + possible.length));
      const isInDoubt =
        unknownUsers[i] || caveats.length > 0 || (item.isUndercounted && sure.length + possible.length > 0);
      const referencingFiles = sure.slice(0, FILES_NAMED).map((file) => snapshot.path(file));
      return {
        symbol: snapshot.qualifiedName(item.symbol),
        filePath: path,
        startLine: line,
        kind,
        ...band,
        // The score counts sure users only, but no advice to go ahead may overlook the others.
        recommendation:
          band.risk === "low" && (atWorst.risk !== "low" || isInDoubt) ? "refactor_with_tests" : band.recommendation,
        curvature: item.curvature,
        friction: { referenceCount: sure.length, referencingFiles, possibleCount: possible.length, score: sure.length },
        ...(unknownUsers[i] && { unknownUsers: unknownUsers[i] }),
        centrality: centrality[i],
        tests: testsReaching(snapshot, item.symbol),
      };
    });

    const risks = { high: 0, medium: 0, low: 0 };
    for (const item of scored) risks[bandOf(scoreOf(item)).risk]++;
    const among = traced.length < all.length ? `the ${traced.length} likeliest of ` : "";
    const notes = [
      ...new Set(churn.flatMap(({ cut }) => (cut ? [CUT_NOTES[cut]] : []))),
      ...(byLines
        ? ["changes are estimated from lines, back to a symbol's last move; name one symbol for exact figures"]
        : []),
      ...caveats,
    ];
    const summary = `${among}${counted(all.length, "symbol")}${all.length ? `: ${tally(risks)}` : ""}`;
    const build = (count: number): z.output<typeof output> => ({
      symbol: args.symbol,
      path: place?.path,
      entries: entries.slice(0, count),
      total: all.length,
      summary,
      notes,
    });
    return fitToBudget(await budgetOf(args, context), entries.length, build, format);
  },
});

function symbolsUnder(snapshot: Snapshot, path: string): number[] {
  const { fileFlags, symbolFlags } = snapshot.columns;
  const named = snapshot.fileAt(path) >= 0;
  const files = filesUnder(snapshot, path).filter(
    (file) => named || !(fileFlags[file] & (FileFlag.Test | FileFlag.Generated)),
  );
  if (path && !files.length) throw new GraftError("NOT_FOUND", `${path} holds no indexed source besides tests.`);
  const aside = SymbolFlag.Local | (named ? 0 : SymbolFlag.Test);
  return files.flatMap((file) => symbolsIn(snapshot, file)).filter((symbol) => !(symbolFlags[symbol] & aside));
}

/** Why it may have users that the index cannot count, if it may. */
async function unknownUsersOf(workspace: Workspace, snapshot: Snapshot, symbol: number): Promise<string | undefined> {
  const { name, file } = snapshot.symbol(symbol);
  const mentions = findMentions(workspace, snapshot, { name, family: languageOfFile(snapshot, file)?.family });
  const [first] = mentions.files.filter(({ path }) => !isProsePath(path));
  return first ? `is named in ${first.path}:${first.lines[0]}` : outsideUse(workspace, snapshot, symbol);
}

function bandOf(score: number): Pick<Entry, "score" | "risk" | "recommendation"> {
  if (score >= 12) return { score, risk: "high", recommendation: "plan_before_refactor" };
  if (score >= 4) return { score, risk: "medium", recommendation: "refactor_with_tests" };
  return { score, risk: "low", recommendation: "refactor_freely" };
}

function testsReaching(snapshot: Snapshot, symbol: number): Entry["tests"] {
  const tests = impactOf(snapshot, { symbols: [symbol] }).filter((affected) => affected.test);
  const count = (reach: string) => tests.filter((affected) => affected.reach === reach).length;
  return { reaching: count("uses"), possible: count("possible") };
}

function format({ entries, total, summary, notes }: z.output<typeof output>): string {
  const percent = (share: number) => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;
  const lines = entries.flatMap(({ curvature, friction, centrality, tests, ...entry }) => {
    const churn = `${counted(curvature.changeCount, "change")} + ${curvature.signatureChangeCount} re-signed`;
    const maybe = friction.possibleCount ? ` (+${friction.possibleCount} possible)` : "";
    const unknown = entry.unknownUsers ? `, and unknown users: it ${entry.unknownUsers}` : "";
    const tested = tests.reaching
      ? `reached by ${counted(tests.reaching, "test file")}${tests.possible ? ` (+${tests.possible} possible)` : ""}`
      : tests.possible
        ? "a test may reach it"
        : "no test is known to reach it";
    return [
      `${entry.symbol} ${entry.filePath}:${entry.startLine} ${entry.score} ${entry.risk}: ${entry.recommendation.replaceAll("_", " ")}`,
      ` (${churn}) x ${counted(friction.referenceCount, "file")}${maybe}${unknown}; ${tested}; file in-degree ${percent(centrality.inDegree)}, betweenness ${percent(centrality.betweenness)}`,
    ];
  });
  return joinLines(
    ...(total === 1 ? [] : [summary]),
    ...lines,
    ...notes,
    cutLine(entries.length, total, "symbols", "limit"),
  );
}
