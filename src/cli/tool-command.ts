import { existsSync } from "node:fs";
import path from "node:path";
import { Session } from "../governor/session.js";
import { contextOf } from "../library/context.js";
import { payloadOf } from "../library/payload.js";
import { callTool } from "../tools/call.js";
import { loadTool } from "../tools/registry.js";
import { openWorkspace } from "../workspace/open.js";
import type { Workspace } from "../workspace/workspace.js";
import { nameOf, type ToolCommand } from "./commands.js";
import { CWD_FLAG, type Given, JSON_FLAG, lastOf, parseArguments } from "./parse.js";
import { flagsOf, toolArguments } from "./schema-flags.js";
import { print, progressLine, warn } from "./terminal.js";

const PATH_ARGUMENTS = ["path", "focus", "definedIn"];

export async function runToolCommand(args: string[], command: ToolCommand): Promise<number> {
  const tool = await loadTool(command.tool);
  const flags = flagsOf(tool);
  const given = parseArguments(args, command, [...flags, JSON_FLAG, CWD_FLAG]);
  if (!given) return 0;

  const cwd = lastOf(given, "cwd");
  const workspace = openWorkspace({ cwd: cwd ?? (process.env.GRAFT_PROJECT_ROOT || "."), onWarning: warn });
  const progress = progressLine();
  try {
    joinWords(given);
    rebasePaths(given, workspace, cwd ?? ".");
    const binding = { workspace, session: new Session(), mayRunShell: true };
    const context = contextOf(binding, "cli", { onProgress: progress.update });
    const reply = await callTool(command.tool, tool, toolArguments(given, flags), context).finally(progress.clear);
    const schema = { ...reply.schema, id: `graft.cli.${nameOf(command).replace(/[ -]/g, "_")}` };
    print(given.json ? JSON.stringify(payloadOf({ ...reply, schema })) : reply.text);
    return reply.failed ? 1 : 0;
  } finally {
    await workspace.close();
  }
}

/** A task may be typed without quotes. A command's words stay apart for the shell; one alone is a whole command line. */
function joinWords(given: Given): void {
  const { query, command } = given;
  if (Array.isArray(query)) given.query = [query.join(" ")];
  if (Array.isArray(command) && command.length > 1) given.command = [command.map(quote).join(" ")];
}

function quote(word: string): string {
  if (/^[\w./:-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Tools take paths from the root; people type them from the current folder, or paste them from a reply. */
function rebasePaths(given: Given, workspace: Workspace, cwd: string): void {
  const folder = folderWithin(workspace, cwd);
  if (!folder) return;
  const exists = (file: string) => existsSync(path.join(workspace.root, file.replace(/:\d+$/, "")));
  for (const [key, values] of Object.entries(given)) {
    if (!Array.isArray(values)) continue;
    given[key] = values.map((value) => {
      if (path.isAbsolute(value)) return value;
      const typed = value.replaceAll("\\", "/");
      const here = path.posix.join(folder, typed);
      if (PATH_ARGUMENTS.includes(key)) return exists(here) || !exists(typed) ? here : value;
      return key === "query" && /[./]\w/.test(typed) && !given.mode && exists(here) ? here : value;
    });
  }
}

function folderWithin(workspace: Workspace, cwd: string): string {
  try {
    return workspace.locate(path.resolve(cwd));
  } catch {
    // GRAFT_PROJECT_ROOT names a project elsewhere, so paths start at its root.
    return "";
  }
}
