import { GraftError } from "../model/errors.js";
import type { Workspace, WorkspaceOptions } from "./workspace.js";

/** Throws `BAD_ROOT` for a missing folder, `/` or a home folder. */
export function openWorkspace(options: WorkspaceOptions): Workspace {
  throw new GraftError("INTERNAL", `Cannot open ${options.cwd} yet.`);
}
