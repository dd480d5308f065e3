import type { Command, OwnCommand } from "./command.js";

export const COMMAND_GROUPS: Record<string, Command[]> = {
  Explore: [
    {
      usage: "map [...query]",
      aliases: ["struct map [path]"],
      summary: "The files and symbols that matter most, overall or for a task",
      tool: "graft_map",
      examples: [
        "map",
        'map "cookies with an empty value are lost" --budget 2000',
        "map --focus src/app.ts --focus src/db.ts",
      ],
    },
    {
      usage: "search <query>",
      aliases: ["symbol find <query>"],
      summary: "Definitions by name",
      tool: "graft_search",
      isBrief: true,
      examples: ["search router", "search 'parse*' --kind function --path src"],
    },
    {
      usage: "refs <query>",
      summary: "Every use of a symbol",
      tool: "code_refs",
      isBrief: true,
      examples: ["refs mergePath", "refs Context.json --defined-in src/context.ts", "refs TODO --mode text"],
    },
    {
      usage: "grep [pattern] [...path]",
      summary: "Lines that match a regular expression, as ripgrep finds them",
      tool: "graft_grep",
      letters: {
        F: ["fixed", "The pattern is plain text"],
        i: ["ignoreCase", "In any letter case"],
        U: ["multiline", "A match may span lines"],
        g: ["glob", "Only paths that match; ! leaves them out"],
        C: ["context", "Lines before and after each match"],
        l: ["files", "Paths only; with no pattern, all that fit"],
        n: [],
        r: [],
      },
      examples: ["grep 'retry_?(count|limit)' src -i", "grep -F 'items[0]' -g '*.ts' -C 2", "grep -l -g '*.html'"],
    },
    {
      usage: "impact [...path]",
      summary: "What a change reaches, and the tests to run",
      tool: "graft_impact",
      examples: ["impact", "impact src/utils/url.ts", "impact --base main --tests | xargs npx vitest run"],
    },
    {
      usage: "trace <from> [to]",
      summary: "Call paths from a symbol or a route to another",
      tool: "graft_trace",
      examples: ['trace "POST /api/orders" Store.insert', "trace main Config.load --detail code", "trace checkout"],
    },
    {
      usage: "context <path>",
      summary: "A file's definitions, dependencies and dependents",
      tool: "graft_context",
      examples: ["context src/app.ts"],
    },
    {
      usage: "routes [query]",
      summary: "HTTP routes, with their handlers and callers",
      tool: "graft_routes",
      examples: ["routes", "routes /users", 'routes "DELETE /api/users/7"'],
    },
    { usage: "summary", summary: "Size, languages, stack, entry points and key files", tool: "graft_summary" },
    { usage: "cycles", summary: "Import cycles, shortest first", tool: "graft_cycles" },
    {
      usage: "graph",
      summary: "The file graph as a page, a diagram or data",
      tool: "graft_graph",
      examples: ["graph --format html > graph.html", "graph --focus src/app.ts --format mermaid"],
    },
    {
      usage: "symbol show <...symbol>",
      summary: "The source of one or more definitions",
      tool: "code_show",
      isBrief: true,
      examples: ["symbol show Router.match Router.add", "symbol show compose --ref HEAD~10"],
    },
    {
      usage: "unused [path]",
      aliases: ["struct unused [path]"],
      summary: "Definitions that nothing uses",
      tool: "graft_unused",
    },
  ],
  Read: [
    {
      usage: "read safe <path>",
      summary: "A small file whole, a large one as an outline",
      tool: "safe_read",
      examples: ["read safe src/app.ts"],
    },
    {
      usage: "read outline <path>",
      summary: "A file's definitions with their lines",
      tool: "file_outline",
      examples: ["read outline src/app.ts"],
    },
    {
      usage: "read range <path> [start] [end]",
      summary: "Some lines of a file",
      tool: "read_range",
      examples: ["read range src/app.ts 40 90"],
    },
    {
      usage: "read changed <path>",
      summary: "What changed in a file since it was last read",
      tool: "changed_since",
      examples: ["read changed src/app.ts --consume"],
    },
  ],
  History: [
    {
      usage: "struct diff",
      summary: "Symbols changed in the work tree, or between commits",
      tool: "graft_diff",
      examples: ["struct diff", "struct diff --base v1.0.0 --head v1.1.0"],
    },
    {
      usage: "struct since <base>",
      summary: "Symbols changed since a commit",
      tool: "graft_since",
      examples: ["struct since HEAD~5"],
    },
    { usage: "struct dead-symbols", summary: "Symbols that recent commits removed", tool: "graft_dead_symbols" },
    {
      usage: "review",
      summary: "A branch's changes, what they break and what they miss",
      tool: "graft_review",
      examples: ["review --base main", "review --base origin/main --format markdown --fail-on breaking"],
    },
    {
      usage: "review cooldown",
      summary: "Whether CodeRabbit's rate limit has passed",
      tool: "review_cooldown",
      examples: ["review cooldown --pr 42"],
    },
    {
      usage: "difficulty [symbol]",
      aliases: ["symbol difficulty [symbol]"],
      summary: "How hard a symbol is to change, or which are hardest",
      tool: "graft_difficulty",
      examples: ["difficulty", "difficulty compose", "difficulty src/app.ts"],
    },
    {
      usage: "symbol history <symbol>",
      aliases: ["symbol blame <symbol>"],
      summary: "The commits that changed a symbol",
      tool: "graft_blame",
      examples: ["symbol history compose --path src/compose.ts"],
    },
  ],
  "Set up and serve": [
    {
      usage: "init",
      summary: "Set up this project for coding agents",
      run: async (args, command) => (await import("./init-command.js")).runInit(args, command),
      examples: ["init --write-claude-mcp --write-claude-hooks", "init --write-cursor-mcp --dry-run", "init --remove"],
    },
    {
      usage: "serve",
      summary: "Serve MCP on stdin and stdout (the default when piped)",
      run: async (args, command) => (await import("./serve-command.js")).runServe(args, command),
      examples: ["serve", "serve --cwd ~/code/app --tools all", "serve --runtime daemon"],
    },
    {
      usage: "daemon",
      summary: "Run one server for many agents and repos, in the foreground",
      run: daemonCommand("runDaemon"),
    },
    {
      usage: "daemon status",
      summary: "The daemon's sessions, workspaces and monitors",
      run: daemonCommand("showStatus"),
    },
    { usage: "daemon stop", summary: "Stop the daemon", run: daemonCommand("stop") },
    {
      usage: "daemon allow <dir>",
      summary: "Let every session open a repo",
      run: daemonCommand("allow"),
      examples: ["daemon allow ~/code/lib", "daemon allow . --shell"],
    },
    {
      usage: "daemon revoke <dir>",
      summary: "End all access to a repo, at once",
      run: daemonCommand("revoke"),
      examples: ["daemon revoke ~/code/lib"],
    },
    {
      usage: "index",
      summary: "Build the index now (any query builds what it needs)",
      tool: "index",
      examples: ["index", "index --shard 3/8"],
    },
    {
      usage: "hook <name>",
      summary: "Run a Claude Code hook; init installs them",
      run: async (args) => (await import("../hooks/command.js")).runHook(args),
    },
  ],
  Diagnose: [
    { usage: "stats", summary: "What the index holds", tool: "graft_stats" },
    { usage: "diag stats", summary: "What was read, and what outlines saved", tool: "stats" },
    { usage: "diag activity", summary: "Reads, edits and checkouts since the last commit", tool: "activity_view" },
    {
      usage: "diag doctor",
      summary: "Check Graft's health",
      tool: "doctor",
      adapt: async (doctor) => (await import("./doctor-clients.js")).withClientChecks(doctor),
      examples: ["diag doctor", "diag doctor --sludge --path src", "diag doctor --clients"],
    },
    {
      usage: "diag explain <code>",
      summary: "What a reason or error code means",
      tool: "explain",
      examples: ["diag explain BUDGET_CAP"],
    },
    {
      usage: "diag capture [...command]",
      summary: "Run a command and show the end of its output",
      tool: "run_capture",
      examples: ["diag capture --tail 30 -- npm test"],
    },
  ],
};

function daemonCommand(name: "runDaemon" | "showStatus" | "stop" | "allow" | "revoke"): OwnCommand["run"] {
  return async (args, command) => (await import("./daemon-commands.js"))[name](args, command);
}

/** Each command under each of its names. */
export const COMMANDS = Object.values(COMMAND_GROUPS)
  .flat()
  .flatMap((command): Command[] => [
    command,
    ...(command.aliases ?? []).map((usage) => ({ ...command, usage, aliases: [command.usage], examples: undefined })),
  ]);
