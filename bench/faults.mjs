import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generatedPath, generatedSource, generateRepo, seededRandom } from "./support/generated-repo.mjs";
import { GRAFT_CLI, loadLibrary } from "./support/graft.mjs";
import { readOptions } from "./support/options.mjs";
import { measure } from "./support/process.mjs";
import { formatBytes, formatMs } from "./support/report.mjs";
import { remove, scratchFolder } from "./support/repos.mjs";

const USAGE = `usage: node bench/faults.mjs [--parts kills,damage,crowd,files] [--times N] [--seed N]

Fails unless every answer after a fault equals a cold index's.
kills   kill -9 at N random moments (200) of a cold index or a refresh.
damage  N truncations and bit flips of the files in .graft/cache.
crowd   Eight processes that edit and query at once, N/20 times each.
files   Files past each limit, beside a good one, under a 256 MB heap.`;

const FILES = 60;
const STATE = "Saved before the faults.";
const PARTS = { kills, damage, crowd, files };
const options = readOptions(USAGE, {
  parts: { type: "list", choices: Object.keys(PARTS) },
  times: { type: "count", default: 200 },
  seed: { type: "count", default: 1 },
});
const random = seededRandom(options.seed);
const below = (limit) => Math.floor(random() * limit);
const { createRepoLocalGraft, callGraftTool } = await loadLibrary();

for (const part of options.parts) {
  const root = generateRepo(FILES);
  await ask({ cwd: root }, [["state_save", { content: STATE }]]);
  console.log(`${part}: ${await PARTS[part](root)}`);
  assert.equal(readFileSync(path.join(root, ".graft/state.md"), "utf8"), STATE);
}

async function ask(place, calls) {
  const graft = createRepoLocalGraft(place);
  const answers = [];
  for (const [tool, args] of calls) answers.push({ ...(await callGraftTool(graft, tool, args)), _receipt: undefined });
  await graft.close();
  return answers;
}

async function assertSameAsCold(cwd) {
  const calls = [
    ["graft_map", { all: true }],
    ["code_refs", { query: "makeUnit3", all: true }],
    ["graft_search", { query: "edit", all: true }],
  ];
  const graftDir = scratchFolder();
  assert.deepEqual(await ask({ cwd }, calls), await ask({ cwd, graftDir }, calls));
  remove(graftDir);
}

function edit(root, n, name) {
  const added = `import { makeUnit3 as make } from "../part0/unit3";\nexport const ${name} = make({ label: "" });\n`;
  writeFileSync(path.join(root, generatedPath(n)), added + generatedSource(n));
}

function graft(cwd, args, flags = []) {
  return measure([process.execPath, ...flags, GRAFT_CLI, ...args, "--json"], { cwd, memory: true });
}

async function kills(root) {
  let span = (await graft(root, ["index"])).ms;
  let killed = 0;
  for (let round = 0; killed < options.times; round++) {
    if (round % 3 === 0) remove(path.join(root, ".graft/cache"));
    edit(root, below(FILES), `edit${round}`);
    const child = spawn(process.execPath, [GRAFT_CLI, "index"], { cwd: root, stdio: "ignore" });
    const exit = once(child, "exit");
    await Promise.race([exit, sleep(random() * span)]);
    child.kill("SIGKILL");
    const [, signal] = await exit;
    if (signal) killed++;
    // The span keeps reaching just past a run's end, where the writes are.
    span *= signal ? 1.01 : 0.97;
    await assertSameAsCold(root);
  }
  return `${killed} kills, every answer right`;
}

async function damage(root) {
  for (let round = 0; round < options.times; round++) {
    await assertSameAsCold(root);
    const cache = path.join(root, ".graft/cache");
    for (const file of readdirSync(cache).map((name) => path.join(cache, name))) {
      if (random() < 0.5 || statSync(file).size === 0) continue;
      const bytes = readFileSync(file);
      bytes[below(bytes.length)] ^= 1 << below(8);
      writeFileSync(file, random() < 0.3 ? bytes.subarray(0, below(bytes.length)) : bytes);
    }
    if (random() < 0.5) edit(root, below(FILES), `edit${round}`);
  }
  await assertSameAsCold(root);
  return `${options.times} rounds, every answer right`;
}

async function crowd(root) {
  const each = Math.ceil(options.times / 20);
  const work = async (_, member) => {
    for (let round = 0; round < each; round++) {
      const name = `edit${member}x${round}`;
      edit(root, member, name);
      assert.equal(JSON.parse((await graft(root, ["search", name])).stdout).matches[0]?.name, name);
    }
  };
  await Promise.all(Array.from({ length: 8 }, work));
  await assertSameAsCold(root);
  return `${8 * each} edits, each seen by the query after it`;
}

async function files(root) {
  const noise = Array.from({ length: 3_000_000 }, () => "<>(){}[]`'\"/,;=a "[below(17)]).join("");
  const awkward = {
    "line.ts": `export const line = "${"x".repeat(30 * 2 ** 20)}";`,
    "brackets.ts": `x = ${"[".repeat(20_000)}${"]".repeat(20_000)};`,
    "unclosed.py": "(".repeat(1_000_000),
    "chain.ts": `x = a${".b()".repeat(200_000)};`,
    "generics.ts": `f${"<a".repeat(100_000)};`,
    "noise.tsx": noise,
    "packed.js": Array.from({ length: 100_000 }, (_, i) => `function f${i}(a){return f${i >> 1}(a)}`).join(";"),
  };
  await graft(root, ["index"]);
  const lines = [];
  for (const [name, text] of Object.entries(awkward)) {
    writeFileSync(path.join(root, name), text);
    const flags = ["--max-old-space-size=256"];
    const { stdout, ms, peakBytes = 0 } = await graft(root, ["index", "--path", name], flags);
    const [problem] = JSON.parse(stdout).problems;
    assert.equal(JSON.parse((await graft(root, ["search", "makeUnit3"], flags)).stdout).matches[0]?.name, "makeUnit3");
    lines.push(`\n  ${name}: ${formatMs(ms)}, ${formatBytes(peakBytes)}; ${problem?.detail ?? "indexed"}`);
    remove(path.join(root, name));
  }
  return lines.join("");
}
