import { readFileSync } from "node:fs";
import { kindOf, symbolsIn } from "../../graph/lookup.js";
import { SymbolFlag } from "../../model/facts.js";
import { installedFile } from "../../model/install.js";
import type { Snapshot } from "../../model/snapshot.js";
import { jsonText } from "./formats.js";
import { layOut } from "./layout.js";
import type { View } from "./view.js";

const SYMBOLS_LISTED = 60;

/** One page that needs no server or network. Names reach it only as JSON, and its script shows them only as text. */
export function toHtml(snapshot: Snapshot, view: View, about: { title: string; notes: string[] }): string {
  const placed = layOut(view);
  const nodes = view.nodes.map((node, n) => {
    const { files } = view.folded.groups[n];
    const contents =
      files.length > 1 ? { paths: files.map((file) => snapshot.path(file)) } : symbolsOf(snapshot, files[0]);
    return { ...node, ...placed[n], ...contents };
  });
  const edges = view.edges.map(({ source, target, uses, cycle }) => [source, target, uses, Number(cycle)]);
  const data = jsonText({ ...about, nodes, edges, clusters: view.clusters.map((cluster) => cluster.name) });
  return readFileSync(installedFile("dist", "graph-page.html"), "utf8").replace('"GRAPH_DATA"', () => data);
}

/** Its symbols, the most used first. */
function symbolsOf(snapshot: Snapshot, file: number) {
  const { symbolFlags, symbolRank, symbolLine } = snapshot.columns;
  const all = symbolsIn(snapshot, file).filter((symbol) => !(symbolFlags[symbol] & SymbolFlag.Local));
  const listed = all.toSorted((a, b) => symbolRank[b] - symbolRank[a]).slice(0, SYMBOLS_LISTED);
  return {
    symbols: listed.map((symbol) => [snapshot.qualifiedName(symbol), kindOf(snapshot, symbol), symbolLine[symbol]]),
    symbolCount: all.length,
  };
}
