import type { FileGraph } from "../graph/file-graph.js";
import type { Graft } from "./graft.js";

export type { FileGraph };

/** The project's files and what each depends on, as they are now, in a new graphology graph. */
export async function getFileGraph(graft: Graft): Promise<FileGraph> {
  const { fileGraph } = await import("../graph/file-graph.js");
  return graft.withWorkspace(async (workspace) => fileGraph(await workspace.snapshot()));
}
