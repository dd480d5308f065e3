import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { byWorth, definitionByLine } from "./definitions.js";
import { nameScores } from "./name-scores.js";
import { type Definition, TOP_LEVEL } from "./ranking.js";
import type { TaskEvidence } from "./task-signals.js";
import { damping } from "./vocabulary.js";
import { WEIGHTS } from "./weights.js";

export type DefinitionSignal = keyof typeof WEIGHTS.definition;

/** The length of a usual definition, for BM25. */
const USUAL_LINES = 25;
/** A definition with lower odds against the file's best is left out. */
const LEAST_ODDS = 0.01;

const SIGNALS = Object.keys(WEIGHTS.definition) as DefinitionSignal[];
/** These count against the file's best. */
const RELATIVE = ["text", "title", "name", "named"] as const;

/** A file's definitions that match a task. In a file that was not read, only their names can. */
export function definitionsForTask(snapshot: Snapshot, evidence: TaskEvidence, file: number): Definition[] {
  const owners = definitionByLine(snapshot, file);
  const odds = new Map<number, number>();
  let best = 0;
  definitionSignals(snapshot, evidence, file, owners).forEach((values, symbol) => {
    const unwantedTest = !evidence.task.asksForTests && snapshot.columns.symbolFlags[symbol] & SymbolFlag.Test;
    const score = SIGNALS.reduce((score, name) => score + WEIGHTS.definition[name] * values[name], 0);
    const amount = Math.exp(score + (unwantedTest ? WEIGHTS.test.otherwise : 0));
    odds.set(symbol, amount);
    best = Math.max(best, amount);
  });
  return byWorth(odds, best * LEAST_ODDS).map(({ symbol, score }) => ({
    symbol,
    score,
    hits: () => hitsIn(evidence, file, (line) => (owners[line] ?? TOP_LEVEL) === symbol),
  }));
}

/** The signals of each definition that has any. `owners` is the file's `definitionByLine`. */
export function definitionSignals(snapshot: Snapshot, evidence: TaskEvidence, file: number, owners: Int32Array) {
  const { task, weights, titleWeights, named, mentions, read } = evidence;
  const [first, end] = snapshot.columns.symbolStart.subarray(file);
  const slotOf = (symbol: number) => (symbol === TOP_LEVEL ? end : symbol) - first;
  const lengths = new Uint32Array(end - first + 1);
  for (let line = 0; line < owners.length; line++) lengths[slotOf(owners[line])]++;
  const signals = new Map<number, Record<DefinitionSignal, number>>();
  const of = (symbol = TOP_LEVEL) => {
    let values = signals.get(symbol);
    if (!values) {
      const size = Math.log(lengths[slotOf(symbol)] || 1);
      values = {
        text: 0,
        title: 0,
        name: 0,
        named: 0,
        phrase: 0,
        frame: 0,
        size,
        topLevel: Number(symbol === TOP_LEVEL),
      };
      signals.set(symbol, values);
    }
    return values;
  };

  const { lines = [], terms = [], phrases = new Map<number, number>() } = read.get(file) ?? {};
  const counts = new Map<number, number>();
  for (let i = 0; i < lines.length; i++) {
    const symbol = owners[lines[i]] ?? TOP_LEVEL;
    const key = slotOf(symbol) * weights.length + terms[i];
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    // What one more occurrence adds to BM25.
    const half = damping(lengths[slotOf(symbol)] / USUAL_LINES);
    const gain = (count + 1) / (count + 1 + half) - count / (count + half);
    const values = of(symbol);
    values.text += weights[terms[i]] * gain;
    values.title += titleWeights[terms[i]] * gain;
  }
  for (const line of phrases.values()) of(owners[line]).phrase++;
  for (const { line, depth } of mentions.filter((mention) => mention.file === file)) {
    if (line) of(owners[line]).frame = Math.max(of(owners[line]).frame, 1 / (1 + depth));
  }
  nameScores(snapshot, file, task, weights).forEach((score, index) => {
    if (score > 0) Object.assign(of(first + index), { name: score, named: named.get(first + index) ?? 0 });
  });

  const all = [...signals.values()];
  for (const name of RELATIVE) {
    const best = all.reduce((most, values) => Math.max(most, values[name]), 0);
    if (best > 0) for (const values of all) values[name] /= best;
  }
  for (const values of all) values.phrase = Math.log1p(values.phrase);
  return signals;
}

/** How well each line of a definition matches. A word that it repeats says less of any one line. */
function hitsIn(
  { weights, titleWeights, mentions, read }: TaskEvidence,
  file: number,
  isOwn: (line: number) => boolean,
): Map<number, number> {
  const hits = new Map<number, number>();
  const hit = (line: number, weight: number) => isOwn(line) && hits.set(line, (hits.get(line) ?? 0) + weight);
  const { lines = [], terms = [], phrases = new Map<number, number>() } = read.get(file) ?? {};
  const own = [...lines.keys()].filter((i) => isOwn(lines[i]));
  const counts = new Uint32Array(weights.length);
  for (const i of own) counts[terms[i]]++;
  for (const i of own) hit(lines[i], (weights[terms[i]] + titleWeights[terms[i]]) / counts[terms[i]] ** 0.7);
  const strongest = weights.reduce((a, b) => Math.max(a, b), 1);
  for (const line of phrases.values()) hit(line, strongest / 2);
  for (const mention of mentions) if (mention.file === file && mention.line) hit(mention.line, strongest * 4);
  return hits;
}
