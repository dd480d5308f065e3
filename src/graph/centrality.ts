import {
  betweenness as betweennessCentrality,
  inDegree as inDegreeCentrality,
} from "graphology-metrics/centrality/index.js";
import type { Snapshot } from "../model/snapshot.js";
import { fileGraph } from "./file-graph.js";

export interface Centrality {
  /** The share of the other files that depend on it directly. */
  inDegree: number;
  /** The share of shortest dependency chains between other files that pass through it. */
  betweenness: number;
}

/** Betweenness costs files times edges, so in a larger repo it is measured among this many files of the highest rank. */
const CORE_FILES = 1000;

/** How central a file is. It loads graphology, so `await import()` this module. */
export function centralityOf(snapshot: Snapshot, file: number): Centrality {
  const { inDegree, betweenness } = snapshot.derived(measure);
  const path = snapshot.path(file);
  return { inDegree: inDegree[path] || 0, betweenness: betweenness[path] || 0 };
}

function measure(snapshot: Snapshot) {
  const graph = fileGraph(snapshot);
  const inDegree = inDegreeCentrality(graph);
  const rankOf = (path: string) => graph.getNodeAttribute(path, "rank");
  const byRank = graph.nodes().sort((a, b) => rankOf(b) - rankOf(a));
  for (const path of byRank.slice(CORE_FILES)) graph.dropNode(path);
  return { inDegree, betweenness: betweennessCentrality(graph, { getEdgeWeight: null }) };
}
