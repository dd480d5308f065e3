import assert from "node:assert/strict";
import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { generatedPath, generatedSource, generateRepo, seededRandom } from "./support/generated-repo.mjs";
import { GRAFT_CLI, openGraft } from "./support/graft.mjs";
import { connect } from "./support/mcp.mjs";
import { readOptions } from "./support/options.mjs";
import { measure } from "./support/process.mjs";
import { startRedis } from "./support/redis.mjs";
import { describeMachine, formatBytes, formatMs, markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo, diskBytes, git, remove, scratchFolder } from "./support/repos.mjs";
import { median } from "./support/stats.mjs";

const USAGE = `usage: node bench/scale.mjs [--parts growth,serial,server,rounds,shared] [--files N] [--rounds N] [REPO]

growth  Time, memory and disk on generated repos of N/10 and N files (100,000).
serial  The share of a cold index's CPU time in which no worker runs: REPO, or a generated repo of N/3 files.
server  A look-up, and an edit followed by one, through MCP on generated repos of N/100 and N files.
rounds  N rounds (10,000) of a write, a save by rename, a move or a checkout, each followed by a query that must see it;
        and the server's memory.
shared  A fresh clone with a warm Redis cache against a cold one: REPO, or a generated repo of N/3 files.`;

const PARTS = { growth, serial, server, rounds, shared };
const options = readOptions(USAGE, {
  parts: { type: "list", choices: Object.keys(PARTS) },
  files: { type: "count", default: 100_000 },
  rounds: { type: "count", default: 10_000 },
});

console.log(describeMachine());
for (const part of options.parts) console.log(`\n${await PARTS[part]()}`);

function graft(cwd, args, env) {
  return measure([process.execPath, GRAFT_CLI, ...args], { cwd, env: { GRAFT_CACHE_URL: "", ...env }, memory: true });
}

async function timeSearch(root, name) {
  const { stdout, ms } = await graft(root, ["search", name, "--json"]);
  assert.equal(JSON.parse(stdout).matches[0]?.name, name);
  return ms;
}

async function growth() {
  const rows = [];
  for (const count of [Math.ceil(options.files / 10), options.files]) {
    progress(`Indexing ${count} generated files`);
    const root = generateRepo(count);
    const cold = await graft(root, ["index", "--json"]);
    assert.equal(JSON.parse(cold.stdout).parsed, count);
    const disk = diskBytes(path.join(root, ".graft"));
    const [warm, edited] = [[], []];
    for (let run = 0; run < 3; run++) {
      warm.push(await timeSearch(root, "makeUnit0"));
      appendFileSync(path.join(root, generatedPath(count >> 1)), `export function added${run}() {}\n`);
      edited.push(await timeSearch(root, `added${run}`));
    }
    const times = [warm, edited].map((runs) => formatMs(median(runs)));
    rows.push([count, formatMs(cold.ms), cold.peakBytes && formatBytes(cold.peakBytes), formatBytes(disk), ...times]);
    remove(root);
  }
  return markdownTable(["files", "cold index", "peak memory", "disk", "warm search", "edit, then search"], rows);
}

function chosenRepo() {
  const [repo] = options.positionals.length ? chooseRepos(options.positionals) : [];
  const root = repo ? copyRepo(repo.folder) : generateRepo(Math.ceil(options.files / 3));
  return { name: repo?.name ?? "generated", root };
}

async function serial() {
  const { name, root } = chosenRepo();
  // Workers get none of the process's own flags.
  const NODE_OPTIONS = `--require ${JSON.stringify(path.join(import.meta.dirname, "support/serial-share.cjs"))}`;
  const env = { GRAFT_CACHE_URL: "", NODE_OPTIONS, SERIAL_SHARE_FILE: path.join(scratchFolder(), "share.jsonl") };
  const { ms } = await measure([process.execPath, GRAFT_CLI, "index"], { cwd: root, env });
  const threads = readFileSync(env.SERIAL_SHARE_FILE, "utf8").trim().split("\n").map(JSON.parse);
  const { totalMs } = threads.at(-1);
  const serialMs = threads.reduce((left, { sharedMs }) => left - sharedMs, totalMs);
  const row = [name, ...[ms, totalMs, serialMs].map(formatMs), `${((100 * serialMs) / totalMs).toFixed(1)}%`];
  return markdownTable(["repo", "cold index", "CPU time", "serial", "share"], [row]);
}

async function server() {
  const figures = [];
  for (const count of [Math.ceil(options.files / 100), options.files]) {
    progress(`Serving ${count} generated files`);
    const root = generateRepo(count);
    const mcp = await connect([process.execPath, GRAFT_CLI, "serve"], { cwd: root });
    const find = async (name) => {
      const start = performance.now();
      assert.match(await mcp.call("graft_search", { query: name }), new RegExp(name));
      return performance.now() - start;
    };
    const [lookups, edits] = [[], []];
    for (let run = 0; run < 60; run++) lookups.push(await find(`makeUnit${count - 1 - run}`));
    for (let run = 0; run < 60; run++) {
      appendFileSync(path.join(root, generatedPath((count >> 1) + run)), `export function added${run}x() {}\n`);
      edits.push(await find(`added${run}x`));
    }
    figures.push([count, ...[lookups, edits].map((times) => median(times.slice(20)))]);
    await mcp.close();
    remove(root);
  }
  const ratios = [1, 2].map((column) => `${(figures[1][column] / figures[0][column]).toFixed(1)}x`);
  const rows = figures.map(([count, ...times]) => [count, ...times.map(formatMs)]);
  return markdownTable(["files", "look-up", "edit, then look-up"], [...rows, ["ratio", ...ratios]]);
}

async function rounds() {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const count = 40;
  const root = generateRepo(count);
  const at = (file) => path.join(root, file);
  for (const branch of ["left", "right"]) {
    git(root, "switch", "-qc", branch);
    writeFileSync(at("branch.ts"), `export function ${branch}() {}\n`);
    git(root, "add", "-A");
    git(root, "commit", "-qm", branch);
  }
  let moving = "moving0.ts";
  writeFileSync(at(moving), "export function mover() {}\n");

  /** Each makes a change, and gives a name and the one file that must then define it. */
  const write = (round, save) => {
    const [file, name] = [generatedPath(round % count), `round${round}`];
    save(at(file), `${generatedSource(round % count)}export function ${name}() {}\n`);
    return [name, file];
  };
  const saveByRename = (file, text) => {
    writeFileSync(`${file}~`, text);
    renameSync(`${file}~`, file);
  };
  const move = (round) => {
    renameSync(at(moving), at(`moving${round}.ts`));
    moving = `moving${round}.ts`;
    return ["mover", moving];
  };
  let branch = "right";
  const checkOut = () => {
    branch = branch === "left" ? "right" : "left";
    git(root, "switch", "-q", branch);
    return [branch, "branch.ts"];
  };

  const graft = await openGraft(root, { watch: true });
  const random = seededRandom(1);
  const rows = [];
  for (let round = 1; round <= options.rounds; round++) {
    const pick = random();
    const [name, file] =
      pick < 0.005 ? checkOut() : pick < 0.02 ? move(round) : write(round, pick < 0.3 ? saveByRename : writeFileSync);
    const { matches } = await graft.call("graft_search", { query: name });
    assert.deepEqual(
      matches.filter((match) => match.name === name).map((match) => match.path),
      [file],
      `round ${round}`,
    );
    if (round % 5000 === 0) progress(`${round} rounds, all fresh`);
    if (round % Math.ceil(options.rounds / 5)) continue;
    collect();
    const { heapUsed, external, rss } = process.memoryUsage();
    rows.push([round, ...[heapUsed, external, rss, diskBytes(path.join(root, ".graft"))].map(formatBytes)]);
  }
  await graft.close();
  return markdownTable(["rounds, all fresh", "heap", "buffers", "resident", "disk"], rows);
}

async function shared() {
  const { name, root } = chosenRepo();
  const { server, url } = await startRedis(scratchFolder(), "bench");
  const fresh = (args, env) => {
    remove(path.join(root, ".graft"));
    return graft(root, [...args, "--json"], env);
  };
  try {
    await fresh(["index", "--shard", "1/1"], { GRAFT_CACHE_URL: url });
    const [cold, warm] = [[], []];
    for (let run = 0; run < 3; run++) {
      progress(`Shared cache, run ${run + 1} of 3`);
      const [alone, helped] = [await fresh(["index"]), await fresh(["index"], { GRAFT_CACHE_URL: url })];
      const [expected, actual] = [alone, helped].map(({ stdout }) => JSON.parse(stdout));
      assert.equal(actual.symbols, expected.symbols);
      assert.ok(actual.parsed <= actual.totalProblems, "only a file without facts is parsed again");
      cold.push(alone.ms);
      warm.push(helped.ms);
    }
    const row = [formatMs(median(cold)), formatMs(median(warm)), `${(median(cold) / median(warm)).toFixed(1)}x`];
    return markdownTable(["repo", "cold", "warm shared cache", "speed-up"], [[name, ...row]]);
  } finally {
    server.kill("SIGKILL");
  }
}
