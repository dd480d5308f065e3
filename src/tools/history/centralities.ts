import { crc32 } from "node:zlib";
import { loadStored, saveStored } from "../../history/stored.js";
import { INDEX_VERSION } from "../../model/install.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";

const FILE_NAME = "history/centrality";

/** The centrality of some files. Measuring it takes a walk from every file, so it is kept until an edge changes. */
export async function centralities(workspace: Workspace, snapshot: Snapshot, files: number[]) {
  const { edgeStart, edgeTarget, edgeFlags, fileRank } = snapshot.columns;
  const basis = `${INDEX_VERSION} ${[edgeStart, edgeTarget, edgeFlags].map((column) => crc32(column))}`;
  let measured = loadStored<[inDegree: number, betweenness: number][]>(workspace, FILE_NAME, basis);
  if (!measured) {
    const { centralityOf } = await import("../../graph/centrality.js");
    const rounded = (share: number) => Number(share.toPrecision(3));
    measured = Array.from({ length: snapshot.fileCount }, (_, file) => {
      const { inDegree, betweenness } = centralityOf(snapshot, file);
      return [rounded(inDegree), rounded(betweenness)];
    });
    saveStored(workspace, FILE_NAME, basis, measured);
  }
  return files.map((file) => ({
    pageRank: fileRank[file],
    inDegree: measured[file][0],
    betweenness: measured[file][1],
  }));
}
