import { execFileSync } from "node:child_process";
import path from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { GRAFT_CLI, openGraft } from "./support/graft.mjs";
import { SOURCE_FILE } from "./support/languages.mjs";
import { readOptions } from "./support/options.mjs";
import { describeMachine, formatMs, markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo, git, isTestFile, listFiles, remove } from "./support/repos.mjs";
import { median, timed } from "./support/stats.mjs";

const USAGE = `Usage: node bench/history.mjs CLONE... [--runs 5] [--symbols 3]

In each clone's most changed source file, times \`symbol history\` and \`difficulty\` beside \`git log -L\` for its
longest functions, and counts the tokens of \`review\` and of \`git diff\` over the last three commits.
"First" has an index but no stored history; "again" is the same call repeated. A server has its parser loaded.`;

const { positionals, runs, symbols, fail } = readOptions(USAGE, {
  runs: { type: "count", default: 5 },
  symbols: { type: "count", default: 3 },
});
if (!positionals.length) fail("Give at least one git clone with its history.");

const timings = [];
const sizes = [];
for (const { name, folder } of chooseRepos(positionals)) {
  const root = copyRepo(folder);
  const graft = await openGraft(root);
  const cli = (...args) => execFileSync(process.execPath, [GRAFT_CLI, ...args], { cwd: root, encoding: "utf8" });
  const forget = () => remove(path.join(root, ".graft/history"));
  const { file, commits } = mostChangedFile(root);

  for (const { qualifiedName: symbol, startLine, endLine } of await longestFunctions(graft, file)) {
    progress(`${name}: ${symbol}`);
    const place = `${file}:${startLine}`;
    const row = [`${name} ${symbol}`, commits, await time(() => git(root, "log", `-L${startLine},${endLine}:${file}`))];
    for (const call of [
      () => graft.call("graft_blame", { symbol, path: place }),
      () => graft.call("graft_difficulty", { symbol, path: place }),
      () => cli("symbol", "history", symbol, "--path", place),
    ]) {
      row.push(`${await time(call, forget)} / ${await time(call)}`);
    }
    timings.push(row);
  }
  const [review, diff] = [cli("review", "--base", "HEAD~3", "--all"), git(root, "diff", "HEAD~3", "HEAD")].map((text) =>
    countTokens(text, { disallowedSpecial: new Set() }),
  );
  sizes.push([name, review, diff, `${((100 * review) / diff).toFixed(1)}%`]);
  await graft.close();
}

const columns = [
  "Symbol",
  "Commits to its file",
  "git log -L",
  "history, server",
  "difficulty, server",
  "history, CLI",
];
console.log(`${describeMachine()}\n\nMedians of ${runs}; first / again.\n\n${markdownTable(columns, timings)}\n`);
console.log(markdownTable(["Repo", "review tokens", "git diff tokens", "Share"], sizes));

function mostChangedFile(root) {
  const counts = new Map(listFiles(root, SOURCE_FILE).flatMap((file) => (isTestFile(file) ? [] : [[file, 0]])));
  for (const file of git(root, "log", "-z", "--no-renames", "--name-only", "--format=").split("\0")) {
    if (counts.has(file)) counts.set(file, counts.get(file) + 1);
  }
  // An index of re-exports changes often and defines nothing.
  const isLong = ([file]) => git(root, "show", `HEAD:${file}`).split("\n").length > 300;
  const [file, commits] = [...counts].sort((a, b) => b[1] - a[1]).find(isLong);
  return { file, commits };
}

async function longestFunctions(graft, file) {
  const { matches } = await graft.call("graft_search", { query: "*", path: file, all: true });
  const functions = matches.filter(({ kind }) => kind === "function" || kind === "method");
  return functions.sort((a, b) => b.endLine - b.startLine - (a.endLine - a.startLine)).slice(0, symbols);
}

async function time(work, prepare = () => {}) {
  const samples = [];
  for (let run = 0; run < runs; run++) {
    prepare();
    samples.push((await timed(work)).ms);
  }
  return formatMs(median(samples));
}
