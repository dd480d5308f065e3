import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { GRAFT_CLI } from "./support/graft.mjs";
import { languageOf } from "./support/languages.mjs";
import { connect } from "./support/mcp.mjs";
import { readOptions } from "./support/options.mjs";
import { describeMachine, formatBytes, formatMs, markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo, scratchFolder } from "./support/repos.mjs";
import { median, percentile, timed } from "./support/stats.mjs";
import { expectAnswer, surveyRepo } from "./support/survey.mjs";

const USAGE = `usage: node bench/daemon.mjs [REPO...] [options]
Many clients query and edit a few repos, through the daemon and then through a server each. Then one repo is queried
while the largest is indexed cold. Exits with 1 on any error or stale answer. Memory is measured on Linux only.
  --clients N   (default 20)
  --calls N     in all, in each run (default 20000)
  --edit-every N   a client edits a file before every Nth call (default 20)`;

const options = readOptions(USAGE, {
  clients: { type: "count", default: 20 },
  calls: { type: "count", default: 20_000 },
  "edit-every": { type: "count", default: 20 },
});
const repos = chooseRepos(options.positionals);
const home = scratchFolder();
const env = { HOME: home, USERPROFILE: home };
const daemonCli = (...args) =>
  JSON.parse(
    execFileSync(process.execPath, [GRAFT_CLI, "daemon", ...args, "--json"], { env: { ...process.env, ...env } }),
  );

console.log(describeMachine());
try {
  const [shared, apart] = [await runLoad("daemon"), await runLoad("repo-local")];
  reportLoad(shared, apart);
  await reportStall();
  process.exitCode = shared.errors + shared.stale + apart.errors + apart.stale > 0 ? 1 : 0;
} finally {
  daemonCli("stop");
}

function freshCopy(repo) {
  const root = copyRepo(repo.folder);
  return { name: repo.name, root, ...surveyRepo(root) };
}

async function startClient(runtime, { root }) {
  const client = await connect([process.execPath, GRAFT_CLI, "serve", "--runtime", runtime], { cwd: root, env });
  expectAnswer("workspace_open", await client.call("workspace_open", {}), root);
  return client;
}

async function runLoad(runtime) {
  progress(`${options.clients} clients, ${runtime}`);
  const copies = repos.map(freshCopy);
  const agents = [];
  for (let id = 0; id < options.clients; id++) {
    const copy = copies[id % copies.length];
    agents.push({ id, copy, ...(await startClient(runtime, copy)) });
    await agents[id].call("graft_stats", {});
  }

  const tally = { times: [], errors: 0, stale: 0, edits: 0, peak: 0, daemonPeak: 0 };
  const daemonPid = runtime === "daemon" && daemonCli("status").pid;
  const sample = () => {
    const daemon = daemonPid ? proportionalBytes(daemonPid) : 0;
    const others = agents.reduce((sum, { client }) => sum + proportionalBytes(client.transport.pid), 0);
    tally.peak = Math.max(tally.peak, daemon + others);
    tally.daemonPeak = Math.max(tally.daemonPeak, daemon);
  };
  const sampler = setInterval(sample, 1000);
  const { ms } = await timed(() => Promise.all(agents.map((agent) => work(agent, tally))));
  sample();
  clearInterval(sampler);
  await Promise.all(agents.map((agent) => agent.close()));
  if (daemonPid) daemonCli("stop");
  return { ...tally, ms, repos: copies.map(({ name, size }) => `${name} (${size})`) };
}

/** Each client renames a function in a file of its own, and at once must see the new name and not the old. */
async function work({ id, copy, call }, tally) {
  const { symbol, file, task } = copy.probe;
  const questions = [
    ["graft_search", { query: symbol }, symbol],
    ["code_refs", { query: symbol }, symbol],
    ["graft_context", { path: file }, symbol],
    ["graft_impact", { path: file }, path.posix.basename(file)],
    ["code_show", { symbol, path: file }, symbol],
    ["graft_map", { query: task }, symbol],
  ];
  const ownFile = path.join(copy.root, path.dirname(file), `client${id}${path.extname(file)}`);
  const nameAt = (turn) => `client${id}Turn${turn}Added`;
  for (let turn = 0; turn < options.calls / options.clients; turn++) {
    const edits = turn % options["edit-every"] === 0;
    if (edits) writeFileSync(ownFile, `${languageOf(file).newFunction(nameAt(turn))}\n`);
    const afterEdit = ["graft_search", { query: `client${id}Turn*` }, nameAt(turn)];
    const [tool, args, expected] = edits ? afterEdit : questions[(turn + id) % questions.length];
    try {
      const { result, ms } = await timed(() => call(tool, args));
      tally.times.push(ms);
      if (!edits) expectAnswer(tool, result, expected);
      else if (!result.includes(expected) || result.includes(nameAt(turn - options["edit-every"]))) tally.stale++;
    } catch (error) {
      if (tally.errors++ < 3) progress(error.message);
    }
    if (edits) tally.edits++;
  }
}

/** Pages that processes share, such as Node itself, are divided among them, so the sum counts them once. */
function proportionalBytes(pid) {
  if (process.platform !== "linux") return 0;
  return Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) * 1024;
}

function reportLoad(shared, apart) {
  const row = (title, cell) => [title, cell(shared), cell(apart)];
  const rows = [
    row("calls answered", ({ times }) => times.length),
    row("edits", ({ edits }) => edits),
    row("errors", ({ errors }) => errors),
    row("stale answers", ({ stale }) => stale),
    row("calls a second", ({ times, ms }) => Math.round((times.length / ms) * 1000)),
    row("median / 95th percentile", ({ times }) => spread(times)),
  ];
  const share = (bytes) => `${formatBytes(bytes)} (${Math.round((100 * bytes) / apart.peak)}%)`;
  if (apart.peak) {
    rows.push(["peak memory (PSS), all processes", share(shared.peak), formatBytes(apart.peak)]);
    rows.push(["of which the daemon", share(shared.daemonPeak)]);
  }
  console.log(`\n${options.clients} clients on ${shared.repos.join(", ")}\n`);
  console.log(markdownTable(["", "daemon and bridges", "a server each"], rows));
}

async function reportStall() {
  const bySize = repos.map(freshCopy).sort((a, b) => a.bytes - b.bytes);
  const [small, large] = [bySize[0], bySize.length > 1 ? bySize.at(-1) : freshCopy(repos[0])];
  progress(`Querying ${small.name} while ${large.name} is indexed`);
  const asker = await startClient("daemon", small);
  const askUntil = async (isDone) => {
    const times = [];
    while (!isDone(times)) {
      const { result, ms } = await timed(() => asker.call("graft_search", { query: small.probe.symbol }));
      expectAnswer("graft_search", result, small.probe.symbol);
      times.push(ms);
    }
    return times;
  };
  const idle = (await askUntil((times) => times.length > 200)).slice(1);
  let cold;
  const indexing = timed(async () => {
    const indexer = await startClient("daemon", large);
    await indexer.call("graft_stats", {});
    await indexer.close();
  }).then(({ ms }) => (cold = ms));
  const [busy] = await Promise.all([askUntil(() => cold !== undefined), indexing]);
  await asker.close();

  const row = (title, times) => [title, times.length, spread(times), formatMs(Math.max(...times))];
  const rows = [row("idle", idle), row(`while ${large.name} is indexed cold (${formatMs(cold)})`, busy)];
  console.log(
    `\n${markdownTable([`graft_search on ${small.name}`, "calls", "median / 95th percentile", "slowest"], rows)}`,
  );
}

function spread(times) {
  return `${formatMs(median(times))} / ${formatMs(percentile(times, 0.95))}`;
}
