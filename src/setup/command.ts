import { cac } from "cac";
import { printable } from "../guard/text.js";
import { GraftError, messageOf } from "../model/errors.js";
import { findRoot } from "../workspace/root.js";
import { CLIENTS, flagOf } from "./clients.js";
import { type Action, type InitOptions, type InitReport, init } from "./init.js";
import { RUNTIMES } from "./launch.js";

const SCHEMA = { id: "graft.cli.init", version: "1.0.0" };

const SWITCHES = {
  ...Object.fromEntries(CLIENTS.map((client) => [flagOf(client), `${client.title}: ${client.files[0]}`])),
  "--write-claude-hooks": "Claude Code's hooks: .claude/settings.json",
  "--pin": "Write full paths to Graft and the project, for a client that starts servers elsewhere",
  "--dry-run": "Show the changes as a diff and write nothing",
  "--remove": "Undo init: all of it in this repo, or for the clients named",
  "--json": "Print the report as one line of JSON",
};

/** `graft init`. Returns the exit code, or throws `BAD_USAGE`. */
export async function runInit(args: string[]): Promise<number> {
  const options = parseOptions(args);
  if (!options) return 0;
  const report = init(options);
  const output = options.json ? JSON.stringify({ ...report, _schema: SCHEMA }) : printable(format(report, options));
  process.stdout.write(`${output}\n`);
  return report.ok ? 0 : 1;
}

function parseOptions(args: string[]): (InitOptions & { json: boolean }) | undefined {
  const cli = cac("graft");
  const command = cli.command("").usage("init [options]");
  for (const [flag, description] of Object.entries(SWITCHES)) command.option(flag, description);
  command
    .option("--mcp-runtime <runtime>", "repo-local (default), or daemon to share one index between clients")
    .option("--cwd <dir>", "Run as if started in this folder")
    .example("  $ graft init --write-claude-mcp --write-claude-hooks")
    .example("  $ graft init --write-cursor-mcp --dry-run")
    .example("  $ graft init --remove")
    .action(() => {});
  cli.help((sections) => [
    { body: "Set up this project for coding agents: ignore files, agent guidance and the clients that you name" },
    ...sections.filter(({ title }) => title === "Usage" || title === "Options" || title === "Examples"),
  ]);
  const words = args.flatMap((arg) => (arg.startsWith("--cwd=") ? ["--cwd", arg.slice("--cwd=".length)] : arg));
  const isOn = (flag: string) => {
    const value = [cli.options[flag.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase())]].flat().at(-1);
    if (value !== undefined && typeof value !== "boolean") throw badUsage(`${flag} takes no value`);
    return value === true;
  };
  try {
    cli.parse(["", "", ...words]);
  } catch (error) {
    throw badUsage(messageOf(error).replace(/`--\w+`/, (flag) => flag.replace(/[A-Z]/g, "-$&").toLowerCase()));
  }
  if (cli.options.help) return undefined;
  const runtime = RUNTIMES.find((name) => name === (cli.options.mcpRuntime ?? "repo-local"));
  if (!runtime) throw badUsage(`--mcp-runtime must be ${RUNTIMES.join(" or ")}`);
  // cac would turn a folder named 007 into 7.
  const cwd = words.includes("--cwd") ? words[words.lastIndexOf("--cwd") + 1] : process.env.GRAFT_PROJECT_ROOT;
  return {
    root: findRoot(cwd || "."),
    clients: CLIENTS.filter((client) => isOn(flagOf(client))),
    hooks: isOn("--write-claude-hooks"),
    runtime,
    pinned: isOn("--pin"),
    remove: isOn("--remove"),
    dryRun: isOn("--dry-run"),
    json: isOn("--json"),
  };
}

function badUsage(problem: string): GraftError {
  return new GraftError("BAD_USAGE", `${problem}. See graft init --help.`);
}

function format(report: InitReport, { clients, hooks, remove }: InitOptions): string {
  const heading = `${report.dryRun ? "Dry run: nothing was written in" : remove ? "Removing Graft from" : "Setting up"} ${report.cwd}`;
  const sections = [[heading, ...report.actions.flatMap(describe)].join("\n")];
  if (report.actions.length === 0) sections.push("Nothing to remove.");
  sections.push(...report.actions.flatMap(({ diff }) => diff?.trimEnd() ?? []));
  if (remove) return sections.join("\n\n");

  const waiting = report.detected.filter(({ configured }) => !configured);
  if (waiting.length > 0) {
    const lines = waiting.map(({ client, flag }) => `  ${client}: graft init ${flag}`);
    sections.push(["Detected, but not set up for this install:", ...lines].join("\n"));
  }
  if (clients.length === 0 && !hooks) {
    if (report.detected.length === 0) sections.push("No client detected. graft init --help lists them.");
    sections.push(
      `For any other MCP client:\n${JSON.stringify(report.suggestedMcpServer)}`,
      `Claude Code hooks, which --write-claude-hooks installs:\n${JSON.stringify(report.hooksConfig)}`,
    );
  }
  const check = clients.length > 0 || hooks ? ["To test the setup: graft diag doctor --clients"] : [];
  return [...sections, [...report.notes, ...check].join("\n")].filter(Boolean).join("\n\n");
}

function describe({ action, label, replaced = [], error }: Action): string[] {
  const problem = error ? ` was left as it is. ${error.code}: ${error.message}` : "";
  return [`  ${action.padEnd(8)}${label}${problem}`, ...replaced.map((command) => `          was: ${command}`)];
}
