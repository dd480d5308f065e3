import path from "node:path";
import { Session } from "../governor/session.js";
import { contextOf } from "../library/context.js";
import { rebasePaths } from "../library/host/paths.js";
import { payloadOf } from "../library/payload.js";
import { callTool } from "../tools/call.js";
import { loadTool } from "../tools/registry.js";
import type { Tool } from "../tools/tool.js";
import { openWorkspace } from "../workspace/open.js";
import { nameOf, type ToolCommand } from "./commands.js";
import { CWD_FLAG, JSON_FLAG, lastOf, parseArguments } from "./parse.js";
import { flagsOf, toolArguments } from "./schema-flags.js";
import { print, progressLine, warn } from "./terminal.js";

export async function runToolCommand(args: string[], command: ToolCommand): Promise<number> {
  const tool = await toolOf(command);
  const flags = flagsOf(tool);
  const given = parseArguments(args, command, [...flags, JSON_FLAG, CWD_FLAG]);
  if (!given) return 0;
  const typed = toolArguments(given, flags);

  const cwd = lastOf(given, "cwd");
  const workspace = openWorkspace({ cwd: cwd ?? (process.env.GRAFT_PROJECT_ROOT || "."), onWarning: warn });
  const progress = progressLine();
  try {
    const toolArgs = rebasePaths(command.tool, typed, workspace, path.resolve(cwd ?? "."));
    const binding = { workspace, session: new Session(), mayRunShell: true };
    const context = contextOf(binding, "cli", { onProgress: progress.update });
    const reply = await callTool(command.tool, tool, toolArgs, context).finally(progress.clear);
    const schema = { ...reply.schema, id: `graft.cli.${nameOf(command).replace(/[ -]/g, "_")}` };
    print(given.json ? JSON.stringify(payloadOf({ ...reply, schema })) : reply.text);
    return reply.failed ? 1 : 0;
  } finally {
    await workspace.close();
  }
}

export async function toolOf(command: ToolCommand): Promise<Tool> {
  const tool = await loadTool(command.tool);
  return command.adapt?.(tool) ?? tool;
}
