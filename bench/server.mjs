import { commandFor, questionsFor } from "./server/questions.mjs";
import { CONTENDERS, commonNode } from "./support/contenders.mjs";
import { GRAFT_CLI, loadLibrary } from "./support/graft.mjs";
import { connect } from "./support/mcp.mjs";
import { readOptions } from "./support/options.mjs";
import { measure } from "./support/process.mjs";
import { describeMachine, formatMs, markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo } from "./support/repos.mjs";
import { median, percentile, timed } from "./support/stats.mjs";
import { addFunction, expectAnswer, placeOfAdded, surveyRepo } from "./support/survey.mjs";

const USAGE = `usage: node bench/server.mjs [REPO...] [options]
Times each read-only tool of a running MCP server from a real client, idle and straight after an edit; and idle
through the library, which runs in this process, and the CLI.
  --runs N      calls of each tool in each state (default 40)
  --tools A,B   only these of Graft's tools
  --peers LIST  codegraph, or none
  --node PATH   the Node binary to measure (default: CodeGraph's own, or without it this one)`;

const options = readOptions(USAGE, {
  runs: { type: "count", default: 40 },
  tools: { type: "string" },
  peers: { type: "list", choices: ["codegraph"] },
  node: { type: "string" },
});
const node = options.node ?? commonNode(options.peers);
let edits = 0;

console.log(`${describeMachine(node)}. Median / 95th percentile of ${options.runs} calls.`);
for (const repo of chooseRepos(options.positionals)) {
  const servers = [];
  try {
    for (const name of ["graft", ...options.peers]) servers.push(await startServer(name, repo));
    await report(repo, servers);
  } finally {
    for (const server of servers) await server.close();
  }
}

async function startServer(name, repo) {
  const tool = { ...CONTENDERS[name](node), cwd: copyRepo(repo.folder) };
  const survey = surveyRepo(tool.cwd);
  await measure(tool.cold, tool);
  return { ...tool, name, survey, ...(await connect(tool.serve, tool)) };
}

async function otherFronts({ name, cwd }) {
  const graft = (await loadLibrary()).createRepoLocalGraft({ cwd });
  const run = async (...call) => (await measure([node, GRAFT_CLI, ...commandFor(call)], { cwd })).stdout;
  return [
    { name, title: "Library", call: async (...call) => (await graft.reply(...call)).text, close: () => graft.close() },
    { name, title: "CLI", call: run, takes: commandFor },
  ];
}

async function report(repo, servers) {
  const { size, probe } = servers[0].survey;
  const all = questionsFor(probe);
  const questions = all.filter(({ graft: [tool] }) => options.tools?.split(",").includes(tool) ?? true);
  const rows = questions.map(({ title, graft: [tool] }) => [title ? `${tool} (${title})` : tool]);
  const fronts = await otherFronts(servers[0]);
  for (const [row, question] of questions.entries()) {
    progress(`${repo.name}: ${rows[row][0]}, library and CLI`);
    for (const front of fronts) rows[row].push(await timeQuestion(front, question, false));
  }
  for (const front of fronts) await front.close?.();
  // All idle calls come first, so that none of them pays for an edit.
  for (const edit of [false, true]) {
    for (const [row, question] of questions.entries()) {
      progress(`${repo.name}: ${rows[row][0]}${edit ? ", after an edit" : ""}`);
      for (const server of servers) rows[row].push(await timeQuestion(server, question, edit));
    }
  }
  const header = ["idle", "after an edit"].flatMap((state) => servers.map(({ title }) => `${title}, ${state}`));
  console.log(
    `\n### ${repo.name}: ${size}\n\n${markdownTable(["", ...fronts.map(({ title }) => title), ...header], rows)}\n`,
  );

  for (const server of servers) {
    const symbol = addFunction(server.cwd, probe.file, ++edits);
    const { [server.name]: search } = questionsFor({ ...probe, symbol }).find(
      ({ graft }) => graft[0] === "graft_search",
    );
    const isFresh = (await server.call(...search)).includes(placeOfAdded(server.cwd, probe.file, symbol));
    console.log(`${server.title} ${isFresh ? "finds" : "does not find"} a function straight after it is written.`);
    if (!isFresh && server.name === "graft") process.exitCode = 1;
  }
  const { tools } = await servers[0].client.listTools();
  const untimed = tools.filter((tool) => tool.annotations?.readOnlyHint && !all.some((q) => q.graft[0] === tool.name));
  if (untimed.length > 0) console.log(`Not timed: ${untimed.map(({ name }) => name).join(", ")}.`);
}

async function timeQuestion(server, question, edit) {
  const call = question[server.name];
  if (!call || (server.takes && !server.takes(call))) return undefined;
  const times = [];
  // Call 0 loads the tool and does not count.
  for (let run = 0; run <= options.runs; run++) {
    if (edit) addFunction(server.cwd, server.survey.probe.file, ++edits);
    const { result, ms } = await timed(() => server.call(...call));
    expectAnswer(`${server.title}'s ${call[0]}`, result, question.expected ?? "");
    if (run > 0) times.push(ms);
  }
  return `${formatMs(median(times))} / ${formatMs(percentile(times, 0.95))}`;
}
