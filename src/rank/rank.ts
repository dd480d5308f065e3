import { symbolsIn, withMembers } from "../graph/lookup.js";
import { reverseEdges } from "../graph/reverse.js";
import type { Snapshot } from "../model/snapshot.js";
import { prominentDefinitions } from "./definitions.js";
import { tiedDefinitions } from "./focus-definitions.js";
import { type FocusEvidence, focusEvidence } from "./focus-signals.js";
import type { Definition, Ranking } from "./ranking.js";
import { focusReasons, taskReasons } from "./reasons.js";
import { bestFirst, type Corpus, isTest, weigh, withShares } from "./signals.js";
import { parseTask } from "./task.js";
import { definitionsForTask } from "./task-definitions.js";
import { taskEvidence } from "./task-signals.js";
import { WEIGHTS } from "./weights.js";

/** What to rank for. It has text, a focus or both. */
export interface Question {
  text?: string;
  /** The files that are to change. */
  focus: number[];
  /** The files and the symbols that were asked for by name. They lead, in this order. */
  leading: number[];
  symbols: number[];
}

export interface Answer extends Ranking {
  /** The words of the text that no file holds. */
  unmatched: string[];
}

const TESTS_NAMED = 3;
/** A file that so many others use is a hub. */
const HUB_USERS = 10;

/** The files that a task or a change is likely to touch. */
export function rankFor(corpus: Corpus, { text, focus, leading, symbols }: Question): Answer {
  const { snapshot } = corpus;
  const task = text === undefined ? undefined : taskEvidence(corpus, parseTask(text));
  const around = focus.length ? focusEvidence(corpus, focus) : undefined;
  const scores = weigh(around?.signals ?? {}, WEIGHTS.focus, snapshot.fileCount);
  if (task) weigh(task.signals, WEIGHTS.task, snapshot.fileCount, scores);
  const matches = [...new Set([...leading, ...(task?.matches ?? []), ...(around?.matches ?? [])])];

  const tests = bestFirst(
    matches.filter((file) => isTest(snapshot, file) && !leading.includes(file)),
    scores,
  );
  const testsWanted = task?.task.asksForTests;
  for (const test of tests) scores[test] += testsWanted ? WEIGHTS.test.askedFor : WEIGHTS.test.otherwise;
  if (around && !task) holdBackHubs(snapshot, around, scores);
  let top = matches.reduce((best, file) => Math.max(best, scores[file]), Number.NEGATIVE_INFINITY);
  for (const file of leading.toReversed()) scores[file] = top += 1 / leading.length;

  const subject = symbols.length
    ? symbols.flatMap((symbol) => withMembers(snapshot, symbol))
    : focus.flatMap((file) => symbolsIn(snapshot, file));
  const tied = tiedDefinitions(snapshot, new Set(subject), focus);
  const definitions = (file: number): Definition[] => {
    const asked = symbols
      .filter((symbol) => snapshot.fileOfSymbol(symbol) === file)
      .map((symbol) => ({ symbol, score: 1 }));
    const matching = task ? definitionsForTask(snapshot, task, file) : [];
    const wholeFile = symbols.length === 0 && around?.focus.has(file);
    const linked = !around ? [] : wholeFile ? prominentDefinitions(snapshot, file) : tied(file);
    const found = symbols.length ? merge(asked, linked, matching) : merge(matching, linked);
    return found.length
      ? found
      : prominentDefinitions(snapshot, file)
          .slice(0, 2)
          .map(({ symbol }) => ({ symbol, score: 0 }));
  };
  const why = (file: number) => {
    if (symbols.length && leading.includes(file)) return "defines it";
    const byFocus = around?.matches.includes(file) ? focusReasons(around, file) : [];
    const byTask =
      task?.matches.includes(file) && !(symbols.length && byFocus.length) ? taskReasons(snapshot, task, file) : [];
    return [...byFocus, ...byTask].join("; ");
  };
  const exercises = (test: number) =>
    around?.users.has(test) || around?.signals.coChange![test] || task?.tests.includes(test);
  return {
    files: withShares(matches, scores),
    tests: testsWanted ? [] : tests.filter(exercises).slice(0, TESTS_NAMED),
    unmatched: task?.unmatched ?? [],
    why,
    definitions,
  };
}

/** A hub is close to everything, so one that is no direct neighbour goes behind all of those. */
function holdBackHubs(snapshot: Snapshot, { focus, used, users, matches }: FocusEvidence, scores: Float32Array): void {
  const { start } = reverseEdges(snapshot);
  const isNeighbour = (file: number) => focus.has(file) || used.has(file) || users.has(file);
  const neighbours = matches.filter((file) => isNeighbour(file) && !isTest(snapshot, file));
  const lowest = neighbours.reduce((low, file) => Math.min(low, scores[file]), Number.POSITIVE_INFINITY);
  for (const file of matches) {
    if (isNeighbour(file) || start[file + 1] - start[file] < HUB_USERS || scores[file] < lowest) continue;
    scores[file] = lowest - 0.1 / (1 + scores[file] - lowest);
  }
}

/** The definitions of each list that no earlier one has, worth less with each list that has some. */
function merge(...lists: Definition[][]): Definition[] {
  const merged = new Map<number, Definition>();
  lists
    .filter((list) => list.length)
    .forEach((list, place) => {
      for (const one of list)
        if (!merged.has(one.symbol)) merged.set(one.symbol, { ...one, score: one.score / 4 ** place });
    });
  return [...merged.values()];
}
