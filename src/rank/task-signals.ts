import { posix } from "node:path";
import { reverseEdges } from "../graph/reverse.js";
import { RefKind } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { type DefinitionTable, definitionTable } from "./definition-signals.js";
import { changedWith } from "./history-signals.js";
import { type IndexEvidence, indexEvidence } from "./index-signals.js";
import { blankSignals, chances, greatest, type Models, pooled, predict, type Signals } from "./model.js";
import { bestFirst, type Corpus, scaled, seedsAmong, spread } from "./signals.js";
import { readSource } from "./source.js";
import type { Task } from "./task.js";

/** How a task bears on each file and definition, once the best files by the index have been read. */
export interface TaskEvidence extends IndexEvidence {
  models: Models;
  /** The best files by the index, best first, and their signals. The first of them were read. */
  finalists: number[];
  fileSignals: Signals;
  /** By file. */
  scores: Float32Array;
  table: DefinitionTable;
  /** By row of the table. */
  definitionScores: Float32Array;
}

const FINALISTS = 40;
/** Files are read until either limit is reached, but never fewer than the least. */
const READ = { least: 7, most: 14, bytes: 300_000 };
/** A file has each of these signals from the best of its definitions. */
const FROM_DEFINITIONS = ["passage", "pairs", "phrase", "literal", "detail", "detailName", "named", "namedFrame"];

export function taskEvidence(corpus: Corpus, task: Task, models: Models): TaskEvidence {
  const { snapshot, commits } = corpus;
  const evidence = indexEvidence(corpus, task, models);
  const index = predict(models.index, evidence.indexSignals);
  const finalists = bestFirst([...evidence.rivals], index).slice(0, FINALISTS);
  let bytes = 0;
  const read = finalists.slice(0, READ.most).filter((file, place) => {
    bytes += snapshot.columns.fileBytes[file];
    return place < READ.least || bytes < READ.bytes;
  });
  const table = definitionTable(
    snapshot,
    evidence,
    new Map(read.map((file) => [file, readSource(corpus, file)])),
    index,
    models,
  );
  const definitionScores = predict(models.definition, table.signals);

  const own = blankSignals(
    ["read", "definitions", "share", "bestDefinition", "bestShare", "index", "indexShare", "place", "terms"],
    finalists.length,
  );
  const fileSignals: Signals = own;
  const whole = pooled(definitionScores);
  const guess = new Float32Array(snapshot.fileCount).fill(-100);
  for (const name of FROM_DEFINITIONS) fileSignals[`best ${name}`] = new Float32Array(finalists.length);
  own.definitions.fill(-10);
  own.bestDefinition.fill(-10);
  own.terms.fill(Math.log(task.terms.length + 1));
  own.indexShare.set(chances(Float32Array.from(finalists, (file) => index[file])));
  finalists.forEach((file, place) => {
    own.index[place] = index[file] - index[finalists[0]];
    own.place[place] = Math.log1p(place);
  });
  table.files.forEach(({ file, from, to }, place) => {
    own.read[place] = 1;
    guess[file] = own.definitions[place] = Math.max(-10, pooled(definitionScores.subarray(from, to)) - whole);
    own.bestDefinition[place] = Math.max(-10, greatest(definitionScores.subarray(from, to)) - whole);
    own.share[place] = Math.exp(own.definitions[place] / 2);
    own.bestShare[place] = Math.exp(own.bestDefinition[place] / 2);
    for (const name of FROM_DEFINITIONS)
      fileSignals[`best ${name}`][place] = greatest(table.signals[name].subarray(from, to));
  });
  const seeds = seedsAmong(read, guess);
  const byFile: Signals = {
    ...evidence.indexSignals,
    pageRank: scaled(spread(snapshot, seeds), finalists),
    coChange: scaled(changedWith(commits, snapshot.fileCount, seeds).map(Math.sqrt), finalists),
  };
  for (const name in byFile) fileSignals[name] = Float32Array.from(finalists, (file) => byFile[name][file]);
  Object.assign(fileSignals, standingOf(snapshot, finalists, seeds));
  const scores = behindFinalists(index, finalists, predict(models.file, fileSignals));
  return { ...evidence, models, finalists, fileSignals, scores, table, definitionScores };
}

/** What sort of file each is, and how it stands to the best ones. A table or a thin front seldom holds the fault. */
function standingOf(snapshot: Snapshot, files: number[], best: ReadonlyMap<number, number>): Signals {
  const { edgeStart, edgeTarget, refStart, refKind, fileLines } = snapshot.columns;
  const { start } = reverseEdges(snapshot);
  const usedBy = (file: number) => edgeTarget.subarray(edgeStart[file], edgeStart[file + 1]);
  const folderOf = (file: number) => posix.dirname(snapshot.path(file));
  const signals = blankSignals(["calls", "users", "uses", "usedByBest", "usesBest", "besideBest"], files.length);
  files.forEach((file, place) => {
    let calls = 0;
    for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) if (refKind[ref] === RefKind.Call) calls++;
    signals.calls[place] = Math.log((calls + 2) / (fileLines[file] + 20));
    signals.users[place] = Math.log1p(start[file + 1] - start[file]);
    signals.uses[place] = Math.log1p(usedBy(file).length);
    best.forEach((weight, other) => {
      if (other === file) return;
      if (usedBy(other).includes(file)) signals.usedByBest[place] += weight;
      if (usedBy(file).includes(other)) signals.usesBest[place] += weight;
      if (folderOf(other) === folderOf(file)) signals.besideBest[place] += weight;
    });
  });
  return signals;
}

/** By file: the finalists' own scores, and below the lowest of those, the other files in the order of the index. */
function behindFinalists(index: Float32Array, finalists: number[], final: Float32Array): Float32Array {
  const others = index.slice();
  for (const file of finalists) others[file] = Number.NEGATIVE_INFINITY;
  const shift = (finalists.length ? Math.min(...final) : 0) - 0.1 - greatest(others);
  const scores = others.map((score) => score + shift);
  for (const [place, file] of finalists.entries()) scores[file] = final[place];
  return scores;
}
