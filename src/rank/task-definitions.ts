import type { Snapshot } from "../model/snapshot.js";
import { byWorth, definitionByLine } from "./definitions.js";
import { nameScores } from "./name-scores.js";
import type { Occurrences } from "./passages.js";
import { type Definition, TOP_LEVEL } from "./ranking.js";
import type { TaskEvidence } from "./task-signals.js";
import { damping } from "./vocabulary.js";
import { WEIGHTS } from "./weights.js";

export type DefinitionSignal = keyof typeof WEIGHTS.definition;

/** The length of a usual definition, for BM25. */
const USUAL_LINES = 25;
/** A definition with lower odds against the file's best is left out. */
const LEAST_ODDS = 0.01;

/** A file's definitions that match a task. In a file that was not read, only their names can. */
export function definitionsForTask(snapshot: Snapshot, evidence: TaskEvidence, file: number): Definition[] {
  const { signals, hits } = definitionSignals(snapshot, evidence, file);
  const odds = new Map<number, number>();
  let best = 0;
  for (const [symbol, values] of signals) {
    let score = 0;
    for (const [name, value] of Object.entries(values)) score += WEIGHTS.definition[name as DefinitionSignal] * value;
    odds.set(symbol, Math.exp(score));
    best = Math.max(best, odds.get(symbol)!);
  }
  return byWorth(odds, best * LEAST_ODDS).map((definition) => ({ ...definition, hits: hits.get(definition.symbol) }));
}

export function definitionSignals(snapshot: Snapshot, evidence: TaskEvidence, file: number) {
  const { task, weights, titleWeights, named, mentions, read } = evidence;
  const { symbolStart } = snapshot.columns;
  const owners = definitionByLine(snapshot, file);
  const lengths = new Map<number, number>();
  for (const owner of owners) lengths.set(owner, (lengths.get(owner) ?? 0) + 1);
  const signals = new Map<number, Record<DefinitionSignal, number>>();
  const hits = new Map<number, Map<number, number>>();
  const of = (symbol: number) => {
    if (!signals.has(symbol)) {
      const size = Math.log(lengths.get(symbol) ?? 1);
      signals.set(symbol, {
        text: 0,
        title: 0,
        name: 0,
        named: 0,
        phrase: 0,
        frame: 0,
        size,
        topLevel: Number(symbol === TOP_LEVEL),
      });
    }
    return signals.get(symbol)!;
  };
  const hit = (line: number, weight: number) => {
    const symbol = owners[line] ?? TOP_LEVEL;
    const lines = hits.get(symbol) ?? hits.set(symbol, new Map()).get(symbol)!;
    lines.set(line, (lines.get(line) ?? 0) + weight);
    return of(symbol);
  };

  const found = read.get(file);
  const strongest = weights.reduce((a, b) => Math.max(a, b), 0);
  for (const [symbol, counts] of found ? countsByDefinition(found, owners) : []) {
    const half = damping((lengths.get(symbol) ?? 1) / USUAL_LINES);
    for (const [term, lines] of counts) {
      const saturated = lines.length / (lines.length + half);
      of(symbol).text += weights[term] * saturated;
      of(symbol).title += titleWeights[term] * saturated;
      for (const line of lines) hit(line, (weights[term] + titleWeights[term]) / lines.length ** 0.7);
    }
  }
  for (const line of found?.phrases.values() ?? []) hit(line, strongest / 2).phrase++;
  for (const { line, depth } of mentions.filter((mention) => mention.file === file)) {
    if (line) hit(line, strongest * 4).frame ||= 1 / (1 + depth);
  }
  nameScores(snapshot, file, task, weights).forEach((score, index) => {
    const symbol = symbolStart[file] + index;
    if (score > 0) Object.assign(of(symbol), { name: score, named: named.get(symbol) ?? 0 });
  });

  for (const name of ["text", "title", "name", "named"] as const) {
    let best = 0;
    for (const values of signals.values()) best = Math.max(best, values[name]);
    for (const values of signals.values()) values[name] &&= values[name] / best;
  }
  for (const values of signals.values()) values.phrase = Math.log1p(values.phrase);
  return { signals, hits };
}

/** For each definition, the lines on which each term stands. */
function countsByDefinition({ lines, terms }: Occurrences, owners: Int32Array): Map<number, Map<number, number[]>> {
  const found = new Map<number, Map<number, number[]>>();
  lines.forEach((line, i) => {
    const symbol = owners[line] ?? TOP_LEVEL;
    const byTerm = found.get(symbol) ?? found.set(symbol, new Map()).get(symbol)!;
    if (!byTerm.get(terms[i])?.push(line)) byTerm.set(terms[i], [line]);
  });
  return found;
}
