import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { generatedPath, generatedSource, generateRepo } from "./support/generated-repo.mjs";
import { GRAFT_CLI, openGraft } from "./support/graft.mjs";
import { readOptions } from "./support/options.mjs";
import { measure } from "./support/process.mjs";
import { startRedis } from "./support/redis.mjs";
import { describeMachine, formatBytes, formatMs, markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo, diskBytes, remove, scratchFolder } from "./support/repos.mjs";
import { median } from "./support/stats.mjs";

const USAGE = `usage: node bench/scale.mjs [--parts growth,rounds,shared] [--files N] [--rounds N] [REPO]

growth  Time, memory and disk on generated repos of N/10 and N files (100,000).
rounds  A server's memory over N edit-and-query rounds (10,000).
shared  A fresh clone with a warm Redis cache against a cold one: REPO, or a generated repo of N/3 files.`;

const PARTS = { growth, rounds, shared };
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

async function rounds() {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const count = 200;
  const root = generateRepo(count);
  const server = await openGraft(root);
  const rows = [];
  for (let round = 1; round <= options.rounds; round++) {
    const [n, name] = [round % count, `round${round}`];
    writeFileSync(path.join(root, generatedPath(n)), `${generatedSource(n)}export function ${name}() {}\n`);
    assert.equal((await server.call("graft_search", { query: name })).matches[0]?.name, name);
    if (round % Math.ceil(options.rounds / 5)) continue;
    collect();
    const { heapUsed, external, rss } = process.memoryUsage();
    rows.push([round, ...[heapUsed, external, rss, diskBytes(path.join(root, ".graft"))].map(formatBytes)]);
  }
  await server.close();
  return markdownTable(["rounds", "heap", "buffers", "resident", "disk"], rows);
}

async function shared() {
  const [repo] = options.positionals.length ? chooseRepos(options.positionals) : [];
  const root = repo ? copyRepo(repo.folder) : generateRepo(Math.ceil(options.files / 3));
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
    return markdownTable(["repo", "cold", "warm shared cache", "speed-up"], [[repo?.name ?? "generated", ...row]]);
  } finally {
    server.kill("SIGKILL");
  }
}
