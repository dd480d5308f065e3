import { existsSync } from "node:fs";
import path from "node:path";
import type { Snapshot } from "../../model/snapshot.js";
import { INDEX_FILE } from "../../store/index-files.js";
import type { Workspace } from "../../workspace/workspace.js";

const READ_WAIT_MS = 300;

/** The index, if one was built and is fresh or nearly so. A read is better with it, but never builds or awaits one. */
export async function readySnapshot(workspace: Workspace): Promise<Snapshot | undefined> {
  return hasIndex(workspace) ? snapshotWithin(workspace, READ_WAIT_MS).catch(() => undefined) : undefined;
}

export function hasIndex(workspace: Workspace): boolean {
  return existsSync(path.join(workspace.graftDir, INDEX_FILE));
}

/** Undefined if the refresh takes longer. It goes on for as long as the workspace is open. */
export async function snapshotWithin(workspace: Workspace, waitMs: number): Promise<Snapshot | undefined> {
  const signal = AbortSignal.timeout(waitMs);
  try {
    return await workspace.snapshot({ signal });
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}
