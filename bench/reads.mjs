import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { GRAFT_CLI, openGraft } from "./support/graft.mjs";
import { SOURCE_FILE } from "./support/languages.mjs";
import { connect } from "./support/mcp.mjs";
import { readOptions } from "./support/options.mjs";
import { describeMachine, markdownTable } from "./support/report.mjs";
import { chooseRepos, copyRepo, listFiles } from "./support/repos.mjs";
import { median, timed } from "./support/stats.mjs";

const USAGE = `usage: node bench/reads.mjs [REPO...] [options]
Reads every source file of each repo through safe_read over MCP, and counts o200k tokens against reading it whole.
  --show PATH  also print this file's reply and its tokens
  --runs N     runs of the hook that lets a read pass, and of \`node -e 0\` (default 31)
  --check      exit with 1 if under 80% is saved, a definition is lost or the hook takes twice as long as Node`;

/** A longer session would get lower caps, and so flatter the figure. */
const READS_A_SESSION = 75;
const TARGETS = { saved: 0.8, hookRatio: 2 };

const tokensOf = (text) => countTokens(text, { disallowedSpecial: new Set() });
const options = readOptions(USAGE, {
  show: { type: "string" },
  runs: { type: "count", default: 31 },
  check: { type: "boolean" },
});

const rows = [];
for (const { name, folder } of chooseRepos(options.positionals)) {
  const root = copyRepo(folder);
  const files = listFiles(root, SOURCE_FILE);
  const { whole, governed, named, counted, lost, smallFile } = await readAll(root, files);
  const saved = 1 - governed / whole;
  const hookRatio = await timeHook(root, smallFile ?? files[0]);
  const percent = `${(saved * 100).toFixed(1)}%`;
  rows.push([name, files.length, whole, governed, percent, named, counted, lost, `${hookRatio.toFixed(2)}x`]);
  if (options.check && (saved < TARGETS.saved || lost > 0 || hookRatio >= TARGETS.hookRatio)) process.exitCode = 1;
}
const header = ["Repo", "Files", "Whole", "safe_read", "Saved", "Top-level named", "counted", "lost", "Hook / Node"];
console.log(`${describeMachine()}\n\n${markdownTable(header, rows)}`);

async function readAll(root, files) {
  const sums = { whole: 0, governed: 0, named: 0, counted: 0, lost: 0 };
  const graft = await openGraft(root);
  for (let first = 0; first < files.length; first += READS_A_SESSION) {
    const server = await connect([process.execPath, GRAFT_CLI, "serve"], { cwd: root });
    for (const file of files.slice(first, first + READS_A_SESSION)) {
      const { outline } = await graft.call("file_outline", { path: file, all: true });
      // A refusal saves tokens only by withholding the file, so it counts on neither side.
      if (!outline) continue;
      const source = readFileSync(path.join(root, file), "utf8");
      const text = await server.call("safe_read", { path: file });
      sums.whole += tokensOf(source);
      sums.governed += tokensOf(text);
      if (text === source) sums.smallFile ??= file;
      if (file === options.show) console.log(`${text}\n\n${tokensOf(text)} tokens, of ${tokensOf(source)}\n`);

      const definitions = outline.filter(({ kind }) => kind !== "test");
      const isOutline = text.startsWith(`${file}: `);
      const isNamed = ({ name, startLine }) =>
        text.includes(name.split(".").at(-1)) && (!isOutline || text.includes(`:${startLine}`));
      const unnamed = definitions.filter((definition) => !isNamed(definition)).length;
      const counted = Number(/(\d+) top-level left out/.exec(text)?.[1] ?? 0);
      sums.counted += counted;
      sums.lost += Math.max(0, unnamed - counted);
      sums.named += definitions.length - Math.max(unnamed, counted);
    }
    await server.close();
  }
  await graft.close();
  return sums;
}

/** The median time of a pre-read hook that lets a whole read pass, over that of an empty Node. */
async function timeHook(root, file) {
  const input = JSON.stringify({ session_id: "bench", cwd: root, tool_input: { file_path: path.join(root, file) } });
  const [hook, node] = [[], []];
  for (let run = 0; run < options.runs; run++) {
    const { result, ms } = await timed(() => spawnSync(process.execPath, [GRAFT_CLI, "hook", "pre-read"], { input }));
    if (result.status !== 0 || result.stderr.length) throw new Error(`The hook did not pass ${file}: ${result.stderr}`);
    hook.push(ms);
    node.push((await timed(() => spawnSync(process.execPath, ["-e", "0"], { input }))).ms);
  }
  return median(hook) / median(node);
}
