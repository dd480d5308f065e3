import * as z from "zod/mini";
import { impactOf } from "../../graph/impact.js";
import { filesUnder, symbolsIn } from "../../graph/lookup.js";
import { indexedFinder } from "../../graph/references.js";
import { readCommitLog } from "../../history/commit-log.js";
import { requireGit } from "../../history/host.js";
import { historiesOf } from "../../history/symbol-history.js";
import type { Trail } from "../../history/trail.js";
import { GraftError } from "../../model/errors.js";
import { SymbolFlag } from "../../model/facts.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { caveatsFor } from "../graph/caveats.js";
import { listingFields, listingTool, nameArgument } from "../graph/listing.js";
import { definitionsOf, isRefusal, placeAt } from "../graph/subjects.js";
import { counted, cutLine, joinLines } from "../graph/wording.js";
import { about, budgetOf, defineTool, listArguments, type ToolContext } from "../tool.js";
import { centralities } from "./centralities.js";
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
const FILES_AT_ONCE = 4;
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
    const traced = await shortlist(context, snapshot, all, frictionOf, limit);
    const trails = await trailsOf(context, snapshot, traced);

    const scored = traced.map((symbol) => ({ symbol, curvature: curvatureOf(trails.get(symbol) as Trail) }));
    const scoreOf = ({ symbol, curvature }: (typeof scored)[number]) => curvature.score * frictionOf(symbol);
    const top = scored
      .sort((a, b) => scoreOf(b) - scoreOf(a) || b.curvature.score - a.curvature.score || a.symbol - b.symbol)
      .slice(0, limit);
    const centrality = await centralities(
      workspace,
      snapshot,
      top.map(({ symbol }) => snapshot.fileOfSymbol(symbol)),
    );
    const entries = top.map((item, i): Entry => {
      const { path, line, kind } = snapshot.symbol(item.symbol);
      const { sure = [], possible = [] } = users.get(item.symbol) ?? {};
      const band = bandOf(scoreOf(item));
      const atWorst = bandOf(item.curvature.score * (sure.length + possible.length));
      const referencingFiles = sure.slice(0, FILES_NAMED).map((file) => snapshot.path(file));
      return {
        symbol: snapshot.qualifiedName(item.symbol),
        filePath: path,
        startLine: line,
        kind,
        ...band,
        // The score counts sure users only, but no advice to go ahead may overlook the others.
        recommendation: band.risk === "low" && atWorst.risk !== "low" ? "refactor_with_tests" : band.recommendation,
        curvature: item.curvature,
        friction: { referenceCount: sure.length, referencingFiles, possibleCount: possible.length, score: sure.length },
        centrality: centrality[i],
        tests: testsReaching(snapshot, item.symbol),
      };
    });

    const risks = { high: 0, medium: 0, low: 0 };
    for (const item of scored) risks[bandOf(scoreOf(item)).risk]++;
    const among = traced.length < all.length ? `the ${traced.length} likeliest of ` : "";
    const notes = [
      ...new Set([...trails.values()].flatMap(({ cut }) => (cut ? [CUT_NOTES[cut]] : []))),
      ...(args.symbol ? caveatsFor(workspace, snapshot, { names: [args.symbol] }) : []),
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

/** Every symbol's whole history would take minutes, so churn is first guessed from its file's and its share of the file. */
async function shortlist(
  { workspace }: ToolContext,
  snapshot: Snapshot,
  symbols: number[],
  frictionOf: (symbol: number) => number,
  limit: number,
) {
  const most = Math.max(limit, DEFAULT_LIMIT) * TRACED_PER_ENTRY;
  if (symbols.length <= most) return symbols;
  const log = await readCommitLog(workspace);
  const churn = new Map<string, number>();
  for (const { files } of log.commits)
    for (const file of files) churn.set(log.paths[file], (churn.get(log.paths[file]) ?? 0) + 1);
  const guesses = symbols.map((symbol) => {
    const { file, path, line, endLine } = snapshot.symbol(symbol);
    const share = (endLine - line + 1) / snapshot.columns.fileLines[file];
    return { symbol, guess: frictionOf(symbol) * (1 + (churn.get(path) ?? 0) * Math.sqrt(share)) };
  });
  return guesses
    .sort((a, b) => b.guess - a.guess)
    .slice(0, most)
    .map(({ symbol }) => symbol);
}

async function trailsOf({ workspace, signal }: ToolContext, snapshot: Snapshot, symbols: number[]) {
  const files = [...new Set(symbols.map((symbol) => snapshot.fileOfSymbol(symbol)))].values();
  const trails = new Map<number, Trail>();
  // Git walks one file's commits while another's are compared.
  const work = async () => {
    for (const file of files) {
      const own = symbols.filter((symbol) => snapshot.fileOfSymbol(symbol) === file);
      for (const [i, trail] of (await historiesOf(workspace, snapshot, own, signal)).entries())
        trails.set(own[i], trail);
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));
  return trails;
}

/** A merge or a move alone edits nothing. A new signature counts twice, since callers change with it. */
function curvatureOf({ events }: Trail): Entry["curvature"] {
  const edits = events.filter(
    ({ changes }) => changes.length !== 1 || (changes[0] !== "merged" && changes[0] !== "moved"),
  );
  const signatureChangeCount = edits.filter(({ changes }) => changes.includes("signature")).length;
  return { changeCount: edits.length, signatureChangeCount, score: edits.length + signatureChangeCount };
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
    const tested = tests.reaching
      ? `reached by ${counted(tests.reaching, "test file")}`
      : tests.possible
        ? "a test may reach it"
        : "no test reaches it";
    return [
      `${entry.symbol} ${entry.filePath}:${entry.startLine} ${entry.score} ${entry.risk}: ${entry.recommendation.replaceAll("_", " ")}`,
      ` (${churn}) x ${counted(friction.referenceCount, "file")}${maybe}; ${tested}; file in-degree ${percent(centrality.inDegree)}, betweenness ${percent(centrality.betweenness)}`,
    ];
  });
  return joinLines(
    ...(total === 1 ? [] : [summary]),
    ...lines,
    ...notes,
    cutLine(entries.length, total, "symbols", "limit"),
  );
}
