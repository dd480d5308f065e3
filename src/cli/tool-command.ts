import path from "node:path";
import { expectShortRun, holdOptimiserBack } from "../extract/compiler-tuning.js";
import { Session } from "../governor/session.js";
import { contextOf } from "../host/context.js";
import { innerWorktrees, pickTree } from "../host/inner-worktrees.js";
import { rebasePaths } from "../host/paths.js";
import { payloadOf } from "../host/payload.js";
import { GraftError } from "../model/errors.js";
import { INDEX_FILE } from "../store/index-files.js";
import { statOf } from "../store/stamp.js";
import { callTool } from "../tools/call.js";
import { loadTool } from "../tools/registry.js";
import type { Tool } from "../tools/tool.js";
import { openWorkspace } from "../workspace/open.js";
import { nameOf, type ToolCommand } from "./command.js";
import { CWD_FLAG, type Given, JSON_FLAG, lastOf, parseArguments, projectFolder, spell } from "./parse.js";
import { flagsOf, toolArguments } from "./schema-flags.js";
import { print, progressLine, warn } from "./terminal.js";

export async function runToolCommand(args: string[], command: ToolCommand): Promise<number> {
  const tool = await toolOf(command);
  const flags = flagsOf(tool);
  const given = parseArguments(args, command, [...flags, JSON_FLAG, CWD_FLAG]);
  if (!given) return 0;
  const typed = symbolOrPath(toolArguments(given, flags), command);

  const { workspace, toolArgs } = openFor(tool, typed, given);
  // Once a flag is set, V8 rejects the code cache of Node's own modules. A first index starts its workers before that.
  if (!command.isBrief && statOf(path.join(workspace.graftDir, INDEX_FILE))) holdOptimiserBack();
  expectShortRun();
  const progress = progressLine();
  try {
    const binding = { workspace, session: new Session(), mayRunShell: true, warn };
    const context = contextOf(binding, "cli", { onProgress: progress.update });
    const reply = await callTool(command.tool, tool, toolArgs, context).finally(progress.clear);
    const schema = { ...reply.schema, id: `graft.cli.${nameOf(command).replace(/[ -]/g, "_")}` };
    print(given.json ? JSON.stringify(payloadOf({ ...reply, schema })) : reply.text);
    return reply.failed ? 1 : 0;
  } catch (error) {
    throw inFlagTerms(error, command);
  } finally {
    await workspace.close();
  }
}

/** The project, or the worktree inside it that the paths lie in, and the arguments as seen from its root. */
function openFor(tool: Tool, typed: Record<string, unknown>, given: Given) {
  // A workspace holds nothing until it is asked something, so one that is passed over needs no closing.
  const project = openWorkspace({ cwd: projectFolder(given), onWarning: warn });
  const toolArgs = rebasePaths(tool, typed, project, path.resolve(lastOf(given, "cwd") ?? "."));
  const picked = pickTree(tool, toolArgs, project.root, innerWorktrees(project.root, project.git?.commonDir));
  if (!picked?.folder) return { workspace: project, toolArgs };
  warn(`The answer and its paths are from the worktree ${picked.folder}.`);
  return {
    workspace: openWorkspace({ cwd: path.join(project.root, picked.folder), onWarning: warn }),
    toolArgs: picked.args,
  };
}

/** Where a command takes a symbol or else a path, a word with a slash is the path. */
function symbolOrPath(args: Record<string, unknown>, { usage }: ToolCommand): Record<string, unknown> {
  const { symbol, ...rest } = args;
  return usage.endsWith("[symbol]") && /[\\/]/.test(String(symbol)) && !args.path ? { ...rest, path: symbol } : args;
}

/** `graft_map: "budget" must be...` becomes `--budget must be...`. */
function inFlagTerms(error: unknown, command: ToolCommand): unknown {
  const prefix = `${command.tool}: `;
  if (!(error instanceof GraftError && error.code === "BAD_USAGE" && error.message.startsWith(prefix))) return error;
  const problem = error.message.slice(prefix.length).replace(/"(\w+)[.\d]*"/g, (_, key) => spell(key));
  return new GraftError("BAD_USAGE", `${problem} See graft ${nameOf(command)} --help.`);
}

export async function toolOf(command: ToolCommand): Promise<Tool> {
  const tool = await loadTool(command.tool);
  return command.adapt?.(tool) ?? tool;
}
