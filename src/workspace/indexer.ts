import { GraftError } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import type { IndexState } from "../store/index-files.js";
import type { Project } from "./project.js";
import type { FillReport, RefreshOptions, RefreshReport, Shard } from "./workspace.js";

/** All that a workspace does beyond answering from a fresh index. A warm query never loads it. */
export interface Indexer {
  refresh(request: object): Promise<{ state: IndexState; report: RefreshReport }>;
  factsOf(files: readonly { path: string; text: string }[], signal: AbortSignal): Promise<(Facts | undefined)[]>;
  fillSharedCache(shard: Shard, options?: RefreshOptions): Promise<FillReport>;
}

export function createIndexer(project: Project): Indexer {
  throw new GraftError("INTERNAL", `Cannot index ${project.root} yet.`);
}
