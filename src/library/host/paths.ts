import { existsSync } from "node:fs";
import path from "node:path";
import type { Workspace } from "../../workspace/workspace.js";

const PATH_ARGUMENTS = ["path", "focus", "definedIn"];

/** Tools take paths from the root. A caller in a subfolder types them from there, or pastes them from a reply. */
export function rebasePaths(
  tool: string,
  args: Record<string, unknown>,
  workspace: Workspace,
  cwd: string,
): Record<string, unknown> {
  const folder = folderWithin(workspace, cwd);
  if (!folder) return args;
  const exists = (file: string) => existsSync(path.join(workspace.root, file.replace(/:\d+$/, "")));
  const rebase = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => rebase(key, each));
    if (typeof value !== "string" || path.isAbsolute(value)) return value;
    const typed = value.replaceAll("\\", "/");
    const here = path.posix.join(folder, typed);
    if (PATH_ARGUMENTS.includes(key))
      return exists(here) || /^\.\.?(\/|$)/.test(typed) || !exists(typed) ? here : value;
    return tool === "graft_map" && key === "query" && /[./]\w/.test(typed) && exists(here) ? here : value;
  };
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, rebase(key, value)]));
}

function folderWithin(workspace: Workspace, cwd: string): string {
  try {
    return workspace.locate(cwd);
  } catch {
    // The project is elsewhere, so paths start at its root.
    return "";
  }
}
