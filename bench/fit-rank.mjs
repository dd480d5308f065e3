// Fits the models of src/rank/models.json, and scores each task file with models that were fitted without its repo.
// Indexing is the costly part, so the indexes are kept in --store for the next run.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { meanFigures } from "./rank/figures.mjs";
import { loadInternals } from "./rank/internals.mjs";
import { focusTasks, sharingIndexes, trainingTasks } from "./rank/mine.mjs";
import { REPLAY_MODULES, replay, savedTasks } from "./rank/replay.mjs";
import { fitModels, ROUND_MODULES, rankSet } from "./rank/rounds.mjs";
import { SAMPLE_MODULES } from "./rank/samples.mjs";
import { taskSets } from "./rank/tasks.mjs";

const USAGE = `usage: node bench/fit-rank.mjs --store DIR [OPTION]... REPO[=TASKS.jsonl]...
  --tasks N   tasks to mine from a repo that has no task file (80)
  --focus N   focus tasks to mine from it (0); with none, the focus model stays as it is
  --share N   let the tasks of a file share an index if they are within N days (0)
  --rounds N  how often to rank and fit (2)
  --write     save the models`;
const FOLDS = 3;
const BUDGETS = [2048, 1024];

const number = (value) => ({ type: "string", default: String(value) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    store: { type: "string" },
    tasks: number(80),
    focus: number(0),
    share: number(0),
    rounds: number(2),
    write: { type: "boolean" },
  },
});
const [tasks, focus, share, rounds] = [values.tasks, values.focus, values.share, values.rounds].map(Number);
if (!values.store || positionals.length === 0 || !(tasks >= 0 && focus >= 0 && share >= 0 && rounds >= 1)) {
  console.error(USAGE);
  process.exit(2);
}

const graft = await loadInternals([...REPLAY_MODULES, ...SAMPLE_MODULES, ...ROUND_MODULES]);
const store = path.resolve(values.store);
mkdirSync(store, { recursive: true });
const miners = {
  mined: (repo, name) => savedTasks(store, name) ?? trainingTasks(repo, tasks),
  focus: (repo, name) => savedTasks(store, name) ?? focusTasks(repo, focus),
};
const sets = positionals.flatMap((argument) => taskSets(argument, miners));
const scored = [...new Set(sets.filter((set) => !set.tasks[0].isMined).map(({ repo }) => repo))];
for (const set of sets) {
  // A repo that is only fitted on belongs to the last fold, which is the one that leaves nothing out.
  set.fold = scored.includes(set.repo) ? scored.indexOf(set.repo) % FOLDS : FOLDS;
  const shares = share > 0 && !set.tasks[0].isMined;
  await replay(graft, store, shares ? { ...set, tasks: sharingIndexes(set.repo, set.tasks, share) } : set);
}

let models = Array(FOLDS + 1).fill(graft.MODELS);
const ranked = (set, budgets) => ({ ...set, ...rankSet(graft, store, set.name, models[set.fold], budgets) });
for (let round = 0; round < rounds; round++) {
  const all = sets.map((set) => ranked(set, []));
  const without = (fold) => all.filter((set) => fold === FOLDS || set.fold !== fold);
  models = models.map((before, fold) => fitModels(without(fold), before));
}

writeFileSync(path.join(store, "folds.json"), JSON.stringify({ repos: scored, models }));

const results = sets.filter((set) => !set.tasks[0].isMined).map((set) => ranked(set, BUDGETS));
for (const budget of BUDGETS) {
  console.log(`${budget} tokens, each repo left out of the fit:`);
  // Sets whose names agree up to a dot are of one kind, and are summed up too.
  const kinds = graft.groupBy(results, ({ name }) => `${name.split(".")[0]}.*`);
  const groups = [...results.map((set) => [set.name, [set]]), ...kinds];
  console.table(
    Object.fromEntries(
      groups.map(([name, sets]) => [name, meanFigures(sets.flatMap(({ figures }) => figures[budget]))]),
    ),
  );
}
if (values.write) writeFileSync("src/rank/models.json", `${JSON.stringify(models[FOLDS])}\n`);
