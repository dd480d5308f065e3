import { printable } from "../guard/text.js";
import { CLIENTS, type Client, flagOf } from "../setup/clients.js";
import { init } from "../setup/init.js";
import { RUNTIMES } from "../setup/launch.js";
import { formatReport } from "../setup/report.js";
import { findRoot } from "../workspace/root.js";
import type { Command } from "./command.js";
import { CWD_FLAG, choiceOf, type Flag, JSON_FLAG, parseArguments, projectFolder } from "./parse.js";
import { print } from "./terminal.js";

const SCHEMA = { id: "graft.cli.init", version: "1.0.0" };

const FLAGS: Flag[] = [
  ...CLIENTS.map((client) => ({ key: keyOf(client), description: `${client.title}: ${client.files[0]}` })),
  { key: "writeClaudeHooks", description: "Claude Code's hooks: .claude/settings.json" },
  { key: "pin", description: "Write full paths to Graft and the project, for a client that starts servers elsewhere" },
  { key: "dryRun", description: "Show the changes as a diff and write nothing" },
  { key: "remove", description: "Undo init: all of it in this repo, or for the clients named" },
  { key: "mcpRuntime", value: RUNTIMES.join("|"), description: "With daemon, clients share one index" },
  JSON_FLAG,
  CWD_FLAG,
];

export async function runInit(args: string[], command: Command): Promise<number> {
  const given = parseArguments(args, command, FLAGS);
  if (!given) return 0;
  const options = {
    runtime: choiceOf(given, "mcpRuntime", RUNTIMES),
    root: findRoot(projectFolder(given)),
    clients: CLIENTS.filter((client) => given[keyOf(client)]),
    hooks: given.writeClaudeHooks === true,
    pinned: given.pin === true,
    remove: given.remove === true,
    dryRun: given.dryRun === true,
  };
  const report = init(options);
  print(given.json ? JSON.stringify({ ...report, _schema: SCHEMA }) : printable(formatReport(report, options)));
  return report.ok ? 0 : 1;
}

function keyOf(client: Client): string {
  return flagOf(client)
    .slice("--".length)
    .replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}
