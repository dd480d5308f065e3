import { DirectedGraph } from "graphology";
import { EdgeFlag, FileFlag, type Snapshot } from "../model/snapshot.js";
import { edgeWeight } from "./pagerank.js";

export type FileAttributes = {
  language: string;
  lines: number;
  /** Global PageRank. */
  rank: number;
  test: boolean;
  generated: boolean;
};

export type EdgeAttributes = {
  /** References along the edge, imports and re-exports aside. */
  uses: number;
  weight: number;
  /** An import statement names the target. */
  imported: boolean;
  /** The import runs when the file loads: it is neither type-only nor dynamic. */
  loaded: boolean;
};

/** Nodes are paths; an edge leads from a file to one that it imports or uses. */
export type FileGraph = DirectedGraph<FileAttributes, EdgeAttributes>;

/** A new graph, which the caller may change. It loads graphology, so `await import()` this module. */
export function fileGraph(snapshot: Snapshot): FileGraph {
  const { fileLines, fileRank, fileFlags, edgeStart, edgeTarget, edgeUses, edgeFlags } = snapshot.columns;
  const paths = snapshot.columns.path.all();
  const graph: FileGraph = new DirectedGraph({ allowSelfLoops: false });
  paths.forEach((path, file) => {
    graph.addNode(path, {
      language: snapshot.languageOf(file),
      lines: fileLines[file],
      rank: fileRank[file],
      test: Boolean(fileFlags[file] & FileFlag.Test),
      generated: Boolean(fileFlags[file] & FileFlag.Generated),
    });
  });
  paths.forEach((path, file) => {
    for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
      graph.addEdgeWithKey(edge, path, paths[edgeTarget[edge]], {
        uses: edgeUses[edge],
        weight: edgeWeight(edgeUses[edge], edgeFlags[edge]),
        imported: Boolean(edgeFlags[edge] & EdgeFlag.Imported),
        loaded: Boolean(edgeFlags[edge] & EdgeFlag.Loaded),
      });
    }
  });
  return graph;
}
