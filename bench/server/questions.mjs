import path from "node:path";

/**
 * One question for each read-only tool, as `[tool, arguments]` for each server that can answer it. `expected` is a text
 * that a real answer holds and the question does not, where one is certain; an error reply never counts.
 */
export function questionsFor({ symbol, file, task }) {
  const fileName = path.basename(file);
  const aboutFile = (tool, args) => ({ graft: [tool, { path: file, ...args }] });
  const plain = (tool, args = {}) => ({ graft: [tool, args] });
  return [
    {
      graft: ["graft_search", { query: symbol }],
      codegraph: ["codegraph_search", { query: symbol }],
      expected: fileName,
    },
    { graft: ["code_find", { query: symbol }], expected: fileName },
    {
      graft: ["code_show", { symbol }],
      codegraph: ["codegraph_node", { symbol, includeCode: true }],
      expected: fileName,
    },
    { graft: ["code_refs", { query: symbol }], codegraph: ["codegraph_callers", { symbol }], expected: symbol },
    { title: "text", graft: ["code_refs", { query: symbol, mode: "text" }], expected: fileName },
    { graft: ["graft_grep", { pattern: `${symbol}\\b` }], expected: fileName },
    plain("graft_routes"),
    plain("graft_trace", { from: symbol }),
    {
      title: "task",
      graft: ["graft_map", { query: task }],
      codegraph: ["codegraph_explore", { query: task }],
      expected: fileName,
    },
    { title: "no query", graft: ["graft_map", {}], codegraph: ["codegraph_files", {}] },
    {
      title: "symbol",
      graft: ["graft_impact", { symbol }],
      codegraph: ["codegraph_impact", { symbol }],
      expected: fileName,
    },
    { title: "file", ...aboutFile("graft_impact") },
    { ...aboutFile("graft_context"), expected: fileName },
    { graft: ["graft_summary", {}], codegraph: ["codegraph_status", {}] },
    plain("graft_cycles"),
    plain("graft_unused"),
    plain("graft_graph", { focus: file }),
    plain("graft_stats"),
    plain("graft_difficulty", { symbol }),
    aboutFile("safe_read", { force: true }),
    { ...aboutFile("file_outline"), codegraph: ["codegraph_node", { file, symbolsOnly: true }] },
    {
      ...aboutFile("read_range", { start: 1, end: 40 }),
      codegraph: ["codegraph_node", { file, offset: 1, limit: 40 }],
    },
    aboutFile("changed_since"),
    plain("graft_diff"),
    plain("graft_since", { base: "HEAD" }),
    plain("graft_review", { base: "HEAD" }),
    plain("graft_blame", { symbol }),
    plain("graft_dead_symbols"),
    plain("activity_view"),
    plain("doctor"),
    plain("stats"),
    plain("state_load"),
    plain("explain", { code: "SECRET" }),
    plain("workspace_status"),
    plain("workspace_list_opened"),
    plain("find_tool", { query: "history of a symbol" }),
  ];
}

/** The command for each tool that has one, and then the arguments that it takes as operands. */
const COMMANDS = {
  graft_search: ["search", "query"],
  code_show: ["symbol show", "symbol"],
  code_refs: ["refs", "query"],
  graft_grep: ["grep", "pattern"],
  graft_routes: ["routes"],
  graft_trace: ["trace", "from"],
  graft_map: ["map", "query"],
  graft_impact: ["impact", "path"],
  graft_context: ["context", "path"],
  graft_summary: ["summary"],
  graft_cycles: ["cycles"],
  graft_unused: ["unused"],
  graft_graph: ["graph"],
  graft_stats: ["stats"],
  graft_difficulty: ["difficulty", "symbol"],
  safe_read: ["read safe", "path"],
  file_outline: ["read outline", "path"],
  read_range: ["read range", "path", "start", "end"],
  changed_since: ["read changed", "path"],
  graft_diff: ["struct diff"],
  graft_since: ["struct since", "base"],
  graft_review: ["review"],
  graft_blame: ["symbol history", "symbol"],
  graft_dead_symbols: ["struct dead-symbols"],
  activity_view: ["diag activity"],
  doctor: ["diag doctor"],
  stats: ["diag stats"],
  explain: ["diag explain", "code"],
};

/** The same call as the CLI's arguments, or undefined. */
export function commandFor([tool, args]) {
  const [command, ...operands] = COMMANDS[tool] ?? [];
  const flags = Object.keys(args).filter((key) => !operands.includes(key));
  return command?.split(" ").concat(
    operands.flatMap((key) => (key in args ? String(args[key]) : [])),
    flags.map((key) => (args[key] === true ? `--${key}` : `--${key}=${args[key]}`)),
  );
}
