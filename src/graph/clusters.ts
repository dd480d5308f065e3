import { posix } from "node:path";
import { UndirectedGraph } from "graphology";
import louvainModule from "graphology-communities-louvain";
import { modularity } from "graphology-metrics/graph/index.js";
import { append } from "../model/collections.js";
import type { Snapshot } from "../model/snapshot.js";
import type { Folded } from "./fold.js";

export interface Cluster {
  /** The folder that holds most of it. */
  name: string;
  /** Indexes of the folded graph's groups. */
  groups: number[];
  /** By rank. */
  files: number[];
}

// Its types describe an ES module, but it is CommonJS.
const louvain = louvainModule as unknown as typeof louvainModule.default;

/** The folded graph without directions, as Louvain and ForceAtlas2 take it. Node keys are the groups' indexes. */
export function undirectedGraph({ groups, links }: Folded): UndirectedGraph {
  const graph = new UndirectedGraph();
  for (const group of groups.keys()) graph.addNode(group);
  for (const { source, target, weight } of links) {
    graph.updateEdge(source, target, (edge) => ({ weight: (edge.weight ?? 0) + weight }));
  }
  return graph;
}

/** Groups that depend more on one another than on the rest, the highest in rank first. It loads graphology. */
export function clustersOf(
  snapshot: Snapshot,
  folded: Folded,
  graph = undirectedGraph(folded),
): { clusters: Cluster[]; modularity: number } {
  const communities = louvain(graph, { rng: seededRandom() });
  const members = new Map<number, number[]>();
  for (const group of folded.groups.keys()) append(members, communities[group], group);
  const { fileRank } = snapshot.columns;
  const rankOf = (groups: number[]) => groups.reduce((rank, group) => rank + folded.groups[group].rank, 0);
  const clusters = [...members.values()]
    .sort((a, b) => rankOf(b) - rankOf(a) || a[0] - b[0])
    .map((groups) => {
      const files = groups
        .flatMap((group) => folded.groups[group].files)
        .sort((a, b) => fileRank[b] - fileRank[a] || a - b);
      return { name: nameOf(snapshot, files), groups, files };
    });
  return {
    clusters,
    modularity: graph.size ? modularity(graph, { getNodeCommunity: (node) => communities[node] }) : 0,
  };
}

/** The same repo must give the same clusters and the same picture. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 0x7fff_ffff;
    return state / 0x7fff_ffff;
  };
}

/** The deepest folder with most of the files, or else that of the first. */
function nameOf(snapshot: Snapshot, files: number[]): string {
  const counts = new Map<string, number>();
  for (const file of files) {
    for (let folder = posix.dirname(snapshot.path(file)); folder !== "."; folder = posix.dirname(folder)) {
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
    }
  }
  const common = [...counts].filter(([, count]) => count > files.length / 2).map(([folder]) => folder);
  return common.sort((a, b) => b.length - a.length)[0] ?? posix.dirname(snapshot.path(files[0]));
}
