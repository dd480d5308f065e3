import { changedWith } from "./history-signals.js";
import { type IndexEvidence, indexEvidence } from "./index-signals.js";
import { nameScores } from "./name-scores.js";
import { bestPassage, findOccurrences, type Occurrences, wordsOfFile } from "./passages.js";
import { bestFirst, type Corpus, highest, scaled, seedsAmong, spread, weigh } from "./signals.js";
import type { Task } from "./task.js";
import { type Signals, WEIGHTS } from "./weights.js";

/** How a task bears on each file, once the best by the index have been read. */
export interface TaskEvidence extends IndexEvidence {
  signals: Signals<"task">;
  read: Map<number, Occurrences>;
}

const FILES_READ = 14;
const PASSAGE_LINES = 3;

export function taskEvidence(corpus: Corpus, task: Task): TaskEvidence {
  const { snapshot, commits } = corpus;
  const evidence = indexEvidence(corpus, task);
  const { weights, titleWeights, rivals } = evidence;
  const index = weigh(evidence.indexSignals, WEIGHTS.index);
  const best = bestFirst([...rivals], index).slice(0, FILES_READ);
  const read = new Map(best.map((file) => [file, findOccurrences(wordsOfFile(corpus, file), task)]));
  const ofRead = (measure: (found: Occurrences, file: number) => number) =>
    highest(snapshot.fileCount, read, ([file, found]) => [file, measure(found, file)]);

  const holders = new Map<number, number>();
  for (const { phrases } of read.values()) {
    for (const phrase of phrases.keys()) holders.set(phrase, (holders.get(phrase) ?? 0) + 1);
  }
  const quoted = ({ phrases }: Occurrences) =>
    [...phrases.keys()].reduce((sum, phrase) => sum + 1 / holders.get(phrase)!, 0);
  const bestName = (file: number) => nameScores(snapshot, file, task, weights).reduce((a, b) => Math.max(a, b), 0);
  const passage = ofRead((found) => bestPassage(found, titleWeights, PASSAGE_LINES));
  const name = ofRead((_, file) => bestName(file));
  const ownSignals = {
    index,
    title: evidence.indexSignals.title,
    passage: scaled(passage, best),
    phrase: ofRead((found) => Math.log1p(quoted(found))),
    name: scaled(name, best),
  };

  const seeds = seedsAmong(best, weigh(ownSignals, WEIGHTS.task));
  const pageRank = scaled(spread(snapshot, seeds), rivals);
  const coChange = scaled(changedWith(commits, snapshot.fileCount, seeds).map(Math.sqrt), rivals);
  return { ...evidence, signals: { ...ownSignals, pageRank, coChange }, read };
}
