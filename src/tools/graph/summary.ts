import * as z from "zod/mini";
import { loadTangles } from "../../graph/cycles.js";
import { foldGraph } from "../../graph/fold.js";
import { isCoreFile, isUnder, kindOf, symbolsIn } from "../../graph/lookup.js";
import { reverseEdges } from "../../graph/reverse.js";
import { memoize, sum } from "../../model/collections.js";
import { SymbolFlag } from "../../model/facts.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { budgetOf, defineTool, listArguments } from "../tool.js";
import { applicationLists, describeApplication, isBlank } from "./application/describe.js";
import { layersLine, modelsLine, partLine, routesLine } from "./application/lines.js";
import { caveatsFor, unresolvedNote } from "./caveats.js";
import { dealOut, isAsked, listingFields, listingTool } from "./listing.js";
import { describeProjects, projectName } from "./project.js";
import { describeLanguages, languageCount, languagesOf } from "./repo-size.js";
import { andMore, counted, cutLine, joinLines, packPaths } from "./wording.js";

const lists = {
  ...applicationLists,
  entryPoints: z.array(z.string()),
  keyFiles: z.array(
    z.object({ path: z.string(), score: z.number(), dependents: z.int(), symbols: z.array(z.string()) }),
  ),
  stack: z.array(z.string()),
  clusters: z.array(z.object({ name: z.string(), files: z.int(), keyFiles: z.array(z.string()) })),
  /** Sets of files that all load one another, the largest first. */
  cycles: z.array(z.object({ files: z.int(), keyFiles: z.array(z.string()) })),
};
const summarySchema = z.object({
  name: z.string(),
  files: z.int(),
  tests: z.int(),
  lines: z.int(),
  definitions: z.int(),
  edges: z.int(),
  routeCount: z.int(),
  languages: z.array(languageCount),
  /** How cleanly the clusters divide the source, from 0 to 1. */
  modularity: z.number(),
  ...lists,
  /** The full length of each list. */
  totals: z.record(z.string(), z.int()),
  ...listingFields,
});
type Summary = z.output<typeof summarySchema>;
type Lists = Pick<Summary, keyof typeof lists>;

/** How much of each list a summary gives unless the call names its budget. */
const USUAL: Record<keyof Lists, number> = {
  parts: 6,
  routes: 9,
  models: 12,
  entryPoints: 6,
  keyFiles: 10,
  stack: 24,
  clusters: 10,
  cycles: 3,
};
const KEYS = Object.keys(USUAL) as (keyof Lists)[];
/** Clustering more nodes than this takes seconds, so a larger repo is clustered by folder. */
const MOST_CLUSTERED = 3000;
const EXAMPLES = 3;

export default defineTool({
  description:
    "The repo at a glance: size, languages, parts, stack, entry points, routes, models, key files, clusters and cycles.",
  version: "2.1.0",
  keywords: "overview architecture",
  input: z.object(listArguments),
  ...listingTool(summarySchema, formatSummary),
  async run(args, context) {
    const { workspace } = context;
    const snapshot = await context.snapshot();
    const { fileFlags, fileLines, edgeTarget } = snapshot.columns;
    const projects = await describeProjects(workspace, snapshot);
    const { parts, routes, models, asides } = await describeApplication(workspace, snapshot);
    const { modularity, ...structure } = await snapshot.derived(keptStructure)(asides.files);
    const entryPoints = projects.flatMap((project) => project.entryPoints).filter((path) => !isBlank(snapshot, path));
    const all: Lists = {
      parts,
      routes,
      models,
      entryPoints: [...new Set([...parts.flatMap((part) => part.entryPoints.slice(0, 1)), ...entryPoints])],
      stack: [
        ...new Set([...inTurns(parts.map(({ packages }) => packages)), ...inTurns(projects.map(({ stack }) => stack))]),
      ],
      ...structure,
    };
    const budget = await budgetOf(args, context);
    const asked = isAsked(args, budget);
    const sizes = KEYS.map((key) => (asked ? all[key].length : Math.min(USUAL[key], all[key].length)));
    const shared = {
      name: projectName(workspace, projects),
      files: snapshot.fileCount,
      tests: fileFlags.filter((flags) => flags & FileFlag.Test).length,
      lines: fileLines.reduce((total, lines) => total + lines, 0),
      definitions: snapshot.symbolCount,
      edges: edgeTarget.length,
      routeCount: sum(routes.map(({ count }) => count)),
      languages: languagesOf(snapshot),
      modularity,
      totals: Object.fromEntries(KEYS.map((key) => [key, all[key].length])),
      total: sum(KEYS.map((key) => all[key].length)),
      notes: [...caveatsFor(workspace, snapshot), ...unresolvedNote(snapshot)],
    };
    const build = (count: number): Summary => {
      const dealt = dealOut(count, sizes);
      return {
        ...shared,
        ...(Object.fromEntries(KEYS.map((key, list) => [key, all[key].slice(0, dealt[list])])) as Lists),
      };
    };
    return fitToBudget(budget, sum(sizes), build, formatSummary);
  },
});

/** The first of each list, then the second of each, so that no list crowds out another. */
function inTurns(lists: string[][]): string[] {
  const placed = lists.flatMap((list) => [...list.entries()]);
  return placed.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

function keptStructure(snapshot: Snapshot) {
  return memoize((aside: Uint8Array) => structureOf(snapshot, aside));
}

async function structureOf(snapshot: Snapshot, aside: Uint8Array) {
  const { fileFlags, fileRank, symbolRank, symbolFlags } = snapshot.columns;
  const byRank = (files: number[]) => files.sort((a, b) => fileRank[b] - fileRank[a] || a - b);
  const examples = (files: number[]) => files.slice(0, EXAMPLES).map((file) => snapshot.path(file));
  const all = [...fileFlags.keys()];
  const core = all.filter((file) => isCoreFile(snapshot, file) && !aside[file]);
  const source = core.length > 0 ? core : all;
  const { clustersOf } = await import("../../graph/clusters.js");
  const { clusters, modularity } = clustersOf(snapshot, foldGraph(snapshot, source, MOST_CLUSTERED));
  const { start } = reverseEdges(snapshot);
  const keyFiles = byRank(source)
    .slice(0, USUAL.keyFiles)
    .map((file) => {
      const names = symbolsIn(snapshot, file)
        .filter((symbol) => snapshot.parentOf(symbol) < 0 && kindOf(snapshot, symbol) !== "impl")
        .filter((symbol) => !(symbolFlags[symbol] & (SymbolFlag.Local | SymbolFlag.Test)))
        .sort((a, b) => symbolRank[b] - symbolRank[a])
        .map((symbol) => snapshot.qualifiedName(symbol));
      const symbols = [...new Set(names)].filter((name) => name !== "default").slice(0, EXAMPLES);
      return { path: snapshot.path(file), score: fileRank[file], dependents: start[file + 1] - start[file], symbols };
    });
  return {
    modularity,
    keyFiles,
    clusters: clusters
      .filter(({ files }) => files.length > 1)
      .map(({ name, files }) => ({
        name,
        files: files.length,
        keyFiles: examples(files.filter((file) => name === "." || isUnder(snapshot.path(file), name))),
      })),
    cycles: loadTangles(snapshot).map((files) => ({ files: files.length, keyFiles: examples(byRank(files)) })),
  };
}

function formatSummary(data: Summary): string {
  const { totals, parts, routes, models, entryPoints, stack, keyFiles, clusters, cycles } = data;

  const tangles = cycles.map((cycle) => `${cycle.files} files (${packPaths(cycle.keyFiles).join(" ")})`);
  return joinLines(
    `${data.name}: ${counted(data.files, "file")} (${counted(data.tests, "test")}), ${data.lines} lines, ${data.definitions} definitions, ${data.edges} edges`,
    describeLanguages(data.languages),
    parts.length > 0 && "Parts:",
    parts.flatMap((part) => [` ${partLine(part)}`, layersLine(part)?.replace(/^/, "  ")]),
    routes.length > 0 && routesLine(routes, data.routeCount),
    models.length > 0 && modelsLine(models, totals.models),
    entryPoints.length > 0 && `Entry points: ${andMore(entryPoints, totals.entryPoints)}`,
    stack.length > 0 && `Tech stack: ${andMore(stack, totals.stack)}`,
    keyFiles.length > 0 && "Key files (dependents):",
    keyFiles.map(({ path, dependents, symbols }) => ` ${[path, `(${dependents})`, ...symbols].join(" ")}`),
    clusters.length > 0 && "Clusters (files):",
    clusters.map(
      ({ name, files, keyFiles }) =>
        ` ${name}/ (${files}) ${keyFiles.map((path) => path.slice(name === "." ? 0 : name.length + 1)).join(" ")}`,
    ),
    totals.cycles === 0
      ? "Cycles: none, bar any type-only or dynamic"
      : cycles.length > 0 && `Cycles: ${andMore(tangles, totals.cycles, ", ")}; see graft_cycles`,
    data.notes,
    cutLine(sum(KEYS.map((key) => data[key].length)), data.total, "entries"),
  );
}
