// Each model's signals depend on the models before it, so they are fitted in rounds: rank every task, then fit them all.
import { figuresOf } from "./figures.mjs";
import { fit } from "./model.mjs";
import { replayed } from "./replay.mjs";
import { samplesOf } from "./samples.mjs";

export const ROUND_MODULES = ["rank/rank", "rank/task", "rank/task-signals", "render/map-list"];

/** How much each kind of query counts. More for issues would teach the quirks of the few repos that have them. */
const USUAL = { issue: 1.5, subject: 1.5, mined: 1, title: 0.8 };

/** How each model is fitted (see `fit`). */
export const SETTINGS = {
  term: { units: 4, epochs: 8, decay: 3e-3 },
  detail: { units: 4, epochs: 8, decay: 3e-3 },
  index: { units: 8, epochs: 4, decay: 3e-3 },
  definition: { units: 8, epochs: 4, decay: 0.01 },
  file: { epochs: 5, decay: 0.1, anyOne: 0.4, counts: { issue: 0.3, subject: 5, mined: 0.2, title: 0.6 } },
  line: { units: 12, epochs: 3, decay: 3e-3 },
  other: { epochs: 8, rate: 0.05 },
  focus: { rate: 0.05 },
};

/** Ranks a saved set's tasks with `models`. Gives the lists to fit on, by model, and each task's figures by budget. */
export function rankSet(graft, store, name, models, budgets) {
  const lists = Object.fromEntries(Object.keys(SETTINGS).map((model) => [model, []]));
  const figures = Object.fromEntries(budgets.map((budget) => [budget, []]));
  for (const { task, corpus } of replayed(graft, store, name)) {
    // An agent often asks in one line, so a longer task is learned from by its title too.
    for (const query of new Set([task.query?.split("\n", 1)[0], task.query])) {
      const kind = kindOf(task, query);
      for (const [model, own] of Object.entries(samplesOf(graft, corpus, { ...task, query }, models)))
        lists[model].push(...own.map((list) => ({ ...list, kind, set: name })));
    }
    // Their examples come from the fix's own tests, which is good enough to fit on but not to score.
    if (task.isMined || budgets.length === 0) continue;
    const answer = answerTo(graft, corpus, task, models);
    for (const budget of budgets)
      figures[budget].push(figuresOf(task, mapOf(graft, corpus, task, answer, budget).files));
  }
  return { lists, figures };
}

function kindOf(task, query = "") {
  if (query.includes("\n")) return task.isMined ? "mined" : "issue";
  return task.isMined || task.query?.includes("\n") ? "title" : "subject";
}

export function answerTo(graft, corpus, { query, focus }, models) {
  const files = focus ? [corpus.snapshot.fileAt(focus)].filter((file) => file >= 0) : [];
  return graft.rankFor(corpus, { text: query, focus: files, leading: files, symbols: [] }, models);
}

export function mapOf(graft, { snapshot, textOf }, { focus }, answer, budget) {
  const shown = focus ? { detail: "signatures" } : { detail: "code", sourceOnly: true };
  return graft.listMap(snapshot, answer, {
    frame: { directory: ".", summary: "" },
    notes: [],
    budget,
    textOf,
    ...shown,
  });
}

/** The models that fit the sets' lists. One that has no list stays as it is in `before`. */
export function fitModels(sets, before) {
  const fitted = Object.entries(SETTINGS).map(([model, settings]) => {
    const lists = sets.flatMap((set) => set.lists[model]);
    return [model, lists.length ? fitModel(lists, settings) : before[model]];
  });
  return Object.fromEntries(fitted);
}

export function fitModel(lists, { counts = USUAL, ...settings }) {
  const weighted = lists.map((list) => ({ ...list, weight: counts[list.kind] })).filter(({ weight }) => weight > 0);
  return fit(weighted, lists[0].names, settings);
}
