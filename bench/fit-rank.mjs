// Fits the weights of src/rank/weights.ts on all the given sets together, and scores each repo with weights that
// were fitted without it. Checkouts are the costly part, so with --samples each set's signals are kept for the next run.
// usage: node bench/fit-rank.mjs [--tasks N] [--samples DIR] REPO[=TASKS.jsonl]...
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { fit, scoreOf, softmax } from "./rank-model.mjs";
import { loadInternals, samplesOf } from "./rank-samples.mjs";
import { checkOut, figuresOf, scratchTree, taskSets } from "./rank-tasks.mjs";

/** Issues are scarce, and they are what an agent brings. */
const ISSUE_WEIGHT = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tasks: { type: "string", default: "100" }, samples: { type: "string" } },
});
if (positionals.length === 0 || !(Number(values.tasks) > 0)) {
  console.error("usage: node bench/fit-rank.mjs [--tasks N] [--samples DIR] REPO[=TASKS.jsonl]...");
  process.exit(2);
}
const graft = await loadInternals();
const lists = { index: [], task: [], focus: [], definition: [] };
for (const set of positionals.flatMap((argument) => taskSets(argument, Number(values.tasks)))) {
  (await samplesOfSet(set)).forEach((samples, i) => {
    const about = { repo: set.repo, set: set.name, weight: set.tasks[i].query?.includes("\n") ? ISSUE_WEIGHT : 1 };
    for (const model in samples) lists[model].push(...samples[model].map((list) => ({ ...about, ...list })));
  });
}
for (const models of [["index", "task"], ["focus"], ["definition"]]) if (lists[models[0]].length) report(models);

async function samplesOfSet({ repo, name, tasks }) {
  const file = values.samples && path.join(values.samples, `${name}.json`);
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const workspace = graft.openWorkspace({ cwd: scratchTree(repo) });
  const samples = [];
  for (const task of tasks) {
    checkOut(workspace.root, task.commit);
    const snapshot = await workspace.snapshot();
    const commits = graft.commitsIn(snapshot, await graft.readCommitLog(workspace));
    samples.push(
      samplesOf(graft, { snapshot, commits, textOf: graft.textReader(workspace, snapshot), scope: "" }, repo, task),
    );
  }
  await workspace.close();
  if (file) {
    mkdirSync(values.samples, { recursive: true });
    writeFileSync(file, JSON.stringify(samples));
  }
  return samples;
}

/** Each of the `models` after the first takes the score of the one before as a signal of that name. */
function report(models) {
  const ranked = lists[models.at(-1)];
  const weights = fitChain(models, () => true);
  const repos = [...new Set(ranked.map(({ repo }) => repo))];
  const without = new Map(repos.map((repo) => [repo, fitChain(models, (list) => list.repo !== repo)]));

  const sets = {};
  for (const set of new Set(ranked.map((list) => list.set))) {
    const own = ranked.filter((list) => list.set === set);
    sets[set] = figures(own, weights);
    if (repos.length > 1) sets[`${set}, repo left out`] = figures(own, without.get(own[0].repo));
  }
  console.table(sets);

  const whole = figures(ranked, weights);
  const signals = {};
  for (const model of models) {
    for (const name of Object.keys(weights[model]).filter((name) => !models.includes(name))) {
      const rest = figures(
        ranked,
        fitChain(models, () => true, name),
      );
      const gains = ["first@1", "recall@5", "recall@10"].map((figure) => [
        figure,
        round(100 * (whole[figure] - rest[figure])),
      ]);
      signals[name] = { ...Object.fromEntries(gains), likelihood: round(100 * (whole.likelihood - rest.likelihood)) };
    }
  }
  console.log("Points lost without each signal, over all sets:");
  console.table(signals);
  console.log(JSON.stringify(weights, (_, value) => (typeof value === "number" ? round(value) : value)));
}

function fitChain(models, keep, leftOut) {
  const weights = {};
  for (const model of models) {
    const names = Object.keys(graft.WEIGHTS[model]).filter((name) => name !== leftOut);
    weights[model] = fit(
      lists[model].filter(keep).map((list) => withScores(list, weights)),
      names,
      graft.WEIGHTS[model],
    );
  }
  return weights;
}

function withScores(list, weights) {
  const rows = list.rows.map((row) => {
    const signals = { ...row.signals };
    for (const model in weights) signals[model] = scoreOf(signals, weights[model]);
    return { ...row, signals };
  });
  return { ...list, rows };
}

/** `likelihood` is the mean chance that the model gives the changed files. It moves more steadily than the places do. */
function figures(own, weights) {
  const model = Object.keys(weights).at(-1);
  const results = own.map((list) => {
    const rows = withScores(list, weights).rows.sort((a, b) => b.signals[model] - a.signals[model]);
    const chances = softmax(rows.map(({ signals }) => signals[model]));
    const chance = rows.reduce((sum, { changed }, place) => sum + (changed ? chances[place] : 0), 0);
    return { hits: rows.map(({ changed }) => changed), expected: list.expected, chance };
  });
  const likelihood = results.reduce((sum, { chance }) => sum + chance, 0) / results.length;
  return { ...figuresOf(results), likelihood: Number(likelihood.toFixed(3)) };
}

function round(value) {
  return Math.round(value * 100) / 100;
}
