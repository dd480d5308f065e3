import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestId } from "@modelcontextprotocol/sdk/types.js";
import { relativeWithin } from "../guard/paths.js";

const ROOTS_TIMEOUT_MS = 3000;

/** Where a client started Graft. */
export interface Start {
  /** The project, if a flag or the environment names it. */
  named?: string;
  cwd?: string;
}

/** The folder that the client works in: the named one, else its MCP root, else where it started Graft. */
export async function clientFolder(
  server: Server,
  { named, cwd }: Start,
  relatedRequestId?: RequestId,
): Promise<string | undefined> {
  if (named || !server.getClientCapabilities()?.roots) return named ?? cwd;
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS, relatedRequestId });
    const folders = roots.map(({ uri }) => fileURLToPath(uri));
    return folders.find((folder) => cwd && relativeWithin(folder, cwd) !== undefined) ?? folders[0] ?? cwd;
  } catch {
    // Some clients announce roots and never list them.
    return cwd;
  }
}
