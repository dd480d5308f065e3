import type { UndirectedGraph } from "graphology";
import { type Cluster, clustersOf, undirectedGraph } from "../../graph/clusters.js";
import { loadTangles } from "../../graph/cycles.js";
import { type Folded, foldGraph, type Link } from "../../graph/fold.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";

export type ViewNode = {
  /** A file's path, or a folder's; see `Group.id`. */
  id: string;
  files: number;
  lines: number;
  rank: number;
  /** An index into `View.clusters`. */
  cluster: number;
  test: boolean;
  /** It is, or holds, a file on a cycle of imports that run at load time. */
  cycle: boolean;
  focus: boolean;
};

/** The file graph as every format shows it. */
export interface View {
  nodes: ViewNode[];
  edges: Link[];
  clusters: Cluster[];
  folded: Folded;
  undirected: UndirectedGraph;
}

export function viewOf(snapshot: Snapshot, files: number[], focus: number[], limit: number): View {
  const { fileFlags, fileLines } = snapshot.columns;
  const folded = foldGraph(snapshot, files, limit, focus);
  const undirected = undirectedGraph(folded);
  const { clusters } = clustersOf(snapshot, folded, undirected);
  const clusterOf = new Map(
    clusters.flatMap(({ groups }, cluster) => groups.map((group) => [group, cluster] as const)),
  );
  const tangled = new Set(loadTangles(snapshot).flat());
  const focused = new Set(focus);
  const nodes = folded.groups.map(({ id, files, rank }, group) => ({
    id,
    files: files.length,
    lines: files.reduce((lines, file) => lines + fileLines[file], 0),
    rank: Number(rank.toPrecision(4)),
    cluster: clusterOf.get(group)!,
    test: files.every((file) => fileFlags[file] & FileFlag.Test),
    cycle: files.some((file) => tangled.has(file)),
    focus: files.some((file) => focused.has(file)),
  }));
  const edges = folded.links.map((link) => ({ ...link, weight: Number(link.weight.toPrecision(4)) }));
  return { nodes, edges, clusters, folded, undirected };
}
