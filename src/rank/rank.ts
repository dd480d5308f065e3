import { symbolsIn, withMembers } from "../graph/lookup.js";
import { reverseEdges } from "../graph/reverse.js";
import type { Snapshot } from "../model/snapshot.js";
import { prominentDefinitions } from "./definitions.js";
import { type SymbolTies, symbolTies, tiedDefinitions } from "./focus-definitions.js";
import { type FocusEvidence, focusEvidence } from "./focus-signals.js";
import { MODELS, type Models, pooled, predict } from "./model.js";
import { otherAnswers } from "./other-files.js";
import type { Definition, Ranking } from "./ranking.js";
import { focusReasons, TELLING, type Ties, taskReasons } from "./reasons.js";
import { bestFirst, type Corpus, isTest, withShares } from "./signals.js";
import { parseTask } from "./task.js";
import { definitionsForTask } from "./task-definitions.js";
import { type TaskEvidence, taskEvidence } from "./task-signals.js";
import { WEIGHTS } from "./weights.js";

/** What to rank for: a text, a focus or both. */
export interface Question {
  text?: string;
  /** The files that are to change. */
  focus: number[];
  /** The files that were asked for by name, or for a symbol of theirs. They lead, in this order. */
  leading: number[];
  /** The definitions that the text names, if it is just a name. Their files are in the focus. */
  symbols: number[];
}

export interface Answer extends Ranking {
  /** The words of the text that no file holds. */
  unmatched: string[];
}

interface Findings extends Question {
  models: Models;
  task?: TaskEvidence;
  around?: FocusEvidence;
  references: SymbolTies;
  /** With the symbols, if there are any, or else with the focus. */
  ties: Ties;
}

const TESTS_NAMED = 3;
/** A file that so many others use is a hub. */
const HUB_USERS = 10;

/** The files that a task or a change is likely to touch. */
export function rankFor(corpus: Corpus, question: Question, models = MODELS): Answer {
  const { snapshot } = corpus;
  const findings = investigate(corpus, question, models);
  const { task, around, ties, leading } = findings;
  const matches = [...new Set([...leading, ...(task?.matches ?? []), ...(around?.matches ?? [])])];
  const scores = scoreFiles(snapshot, findings, matches);
  const exercises = (file: number) =>
    isTest(snapshot, file) && !leading.includes(file) && (ties.users.has(file) || task?.tests.includes(file));
  const others =
    task && !around
      ? otherAnswers(corpus, task, pooled(Float32Array.from(matches, (file) => scores[file])))
      : undefined;
  for (const [file, { score }] of others ?? []) scores[file] = score;
  if (task?.task.isBrief && leading.length === 0)
    for (const file of matches) scores[file] += WEIGHTS.namedFile * task.indexSignals.pointedAt[file] ** 2;
  const files = withShares([...matches, ...(others?.keys() ?? [])], scores);
  const matching = task ? definitionsForTask(snapshot, task, files) : () => [];
  return {
    files,
    tests: task?.task.asksForTests ? [] : bestFirst(matches.filter(exercises), scores).slice(0, TESTS_NAMED),
    unmatched: task?.unmatched ?? [],
    why: (file) => others?.get(file)?.why ?? reasonsFor(findings, file).join("; "),
    definitions: (file) => others?.get(file)?.definitions ?? definitionsIn(snapshot, findings, file, matching(file)),
  };
}

function investigate(corpus: Corpus, question: Question, models: Models): Findings {
  const { snapshot } = corpus;
  const { text, focus, symbols } = question;
  const task = text === undefined ? undefined : taskEvidence(corpus, parseTask(text, symbols.length > 0), models);
  const around = focus.length ? focusEvidence(corpus, focus) : undefined;
  const subject = symbols.length
    ? symbols.flatMap((symbol) => withMembers(snapshot, symbol))
    : focus.flatMap((file) => symbolsIn(snapshot, file));
  const references = symbolTies(snapshot, new Set(subject), focus);
  const { used = new Set<number>(), users = new Set<number>() } = around ?? {};
  const ties = symbols.length
    ? {
        used: new Set(references.used.keys()),
        users: new Set([...users].filter((file) => references.usesIn(file).length)),
      }
    : { used, users };
  return { ...question, models, task, around, references, ties };
}

function scoreFiles(
  snapshot: Snapshot,
  { task, around, ties, leading, symbols, models }: Findings,
  matches: number[],
): Float32Array {
  const byTask = task?.scores;
  const byFocus = around && predict(models.focus, around.signals);
  const testWeight = task?.task.asksForTests ? WEIGHTS.test.askedFor : WEIGHTS.test.otherwise;
  const scores = new Float32Array(snapshot.fileCount + (task ? snapshot.columns.otherPath.length : 0));
  for (const file of matches) {
    scores[file] = (byTask?.[file] ?? 0) + (byFocus?.[file] ?? 0) + (isTest(snapshot, file) ? testWeight : 0);
    if (symbols.length && ties.users.has(file)) scores[file] += WEIGHTS.symbol.user;
    else if (symbols.length && ties.used.has(file)) scores[file] += WEIGHTS.symbol.used;
  }
  if (around && (!task || symbols.length)) holdBackHubs(snapshot, around, ties, matches, scores);
  let top = matches.reduce((best, file) => Math.max(best, scores[file]), Number.NEGATIVE_INFINITY);
  for (const file of leading.toReversed()) {
    top += 1 / leading.length;
    scores[file] = top;
  }
  return scores;
}

/** A hub is close to everything. Unless it is a direct neighbour or changes with the focus, it goes behind those. */
function holdBackHubs(
  snapshot: Snapshot,
  { signals }: FocusEvidence,
  { used, users }: Ties,
  matches: number[],
  scores: Float32Array,
): void {
  const { start } = reverseEdges(snapshot);
  const isNeighbour = (file: number) => used.has(file) || users.has(file);
  const isHub = (file: number) =>
    start[file + 1] - start[file] >= HUB_USERS && signals.coChange[file] < TELLING.coChange;
  const neighbours = matches.filter((file) => isNeighbour(file) && !isTest(snapshot, file));
  const lowest = neighbours.reduce((low, file) => Math.min(low, scores[file]), Number.POSITIVE_INFINITY);
  for (const file of matches) {
    if (scores[file] >= lowest && isHub(file) && !isNeighbour(file))
      scores[file] = lowest - 0.1 / (1 + scores[file] - lowest);
  }
}

function reasonsFor({ task, around, ties, leading, symbols }: Findings, file: number): string[] {
  if (leading.includes(file)) return [symbols.length ? "defines it" : "focus"];
  const byFocus = around ? focusReasons(around, ties, file) : [];
  const byTask = task?.matches.has(file) && !(symbols.length && byFocus.length) ? taskReasons(task, file) : [];
  return byFocus.length + byTask.length || !around ? [...byFocus, ...byTask] : ["near it"];
}

function definitionsIn(
  snapshot: Snapshot,
  { task, around, references, symbols }: Findings,
  file: number,
  matching: Definition[],
): Definition[] {
  const tied = around ? tiedDefinitions(snapshot, references, file) : [];
  const asked = symbols
    .filter((symbol) => snapshot.fileOfSymbol(symbol) === file)
    .map((symbol) => ({ symbol, score: 1, asked: true }));
  const members = new Set(asked.flatMap(({ symbol }) => withMembers(snapshot, symbol)));
  const prominent = () => prominentDefinitions(snapshot, file);
  const found = symbols.length
    ? merge(asked, asked.length ? prominent().filter(({ symbol }) => members.has(symbol)) : [], tied, matching)
    : merge(...(task ? [matching] : []), around?.focus.has(file) ? prominent() : tied);
  // A file is never listed bare, but what has no bearing on the question earns no source.
  return found.length
    ? found
    : prominent()
        .slice(0, 1)
        .map(({ symbol }) => ({ symbol, score: 0 }));
}

/** The definitions of each list that no earlier one has, worth less with each list. */
function merge(...lists: Definition[][]): Definition[] {
  const merged = new Map<number, Definition>();
  for (const [place, list] of lists.entries()) {
    for (const one of list)
      if (!merged.has(one.symbol)) merged.set(one.symbol, { ...one, score: one.score / 3 ** place });
  }
  return [...merged.values()];
}
