import { existsSync } from "node:fs";
import path from "node:path";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";

const READ_WAIT_MS = 300;

/** The index, if one was built and is fresh or nearly so. A read is better with it, but never builds or awaits one. */
export async function readySnapshot(workspace: Workspace): Promise<Snapshot | undefined> {
  if (!existsSync(path.join(workspace.graftDir, "cache/index"))) return undefined;
  return snapshotWithin(workspace, READ_WAIT_MS).catch(() => undefined);
}

/** Undefined if the refresh takes longer, which then ends. */
export async function snapshotWithin(workspace: Workspace, waitMs: number): Promise<Snapshot | undefined> {
  const refresh = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => {
      resolve(undefined);
      refresh.abort();
    }, waitMs);
  });
  return Promise.race([late, workspace.snapshot({ signal: refresh.signal })]).finally(() => clearTimeout(timer));
}
