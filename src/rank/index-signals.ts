import { filesUnder } from "../graph/lookup.js";
import type { Snapshot } from "../model/snapshot.js";
import { changedWith, justChanged, likeCommits } from "./history-signals.js";
import { definitionsOfNames, type Mention, mentionedFiles } from "./mentions.js";
import { pathScores } from "./name-scores.js";
import { type Corpus, highest, isTest, scaled, seedsAmong, sideFiles, spread, weigh } from "./signals.js";
import type { Task } from "./task.js";
import { bm25, findPostings, type Postings } from "./vocabulary.js";
import { type Signals, WEIGHTS } from "./weights.js";

/** What the index and the commit log say of a task, with no file read. */
export interface IndexEvidence {
  task: Task;
  indexSignals: Signals<"index">;
  /** The files in scope that match, or that a matching test uses. */
  matches: Set<number>;
  /** Those of them that are no tests, unless tests were asked for. */
  rivals: number[];
  /** The tests that match best. */
  tests: number[];
  postings: Postings;
  /** By term: its rarity times its stress, and times its presence on the first line. */
  weights: number[];
  titleWeights: number[];
  mentions: Mention[];
  /** The symbols that the task names, each with how telling its name is. */
  named: Map<number, number>;
  /** The words of a one-line task that no file holds. */
  unmatched: string[];
}

/** A file that gets less from the matching tests is not one that they exercise. */
const LEAST_TESTED = 0.1;

export function indexEvidence({ snapshot, commits, scope }: Corpus, task: Task): IndexEvidence {
  const { fileCount } = snapshot;
  const wanted = (file: number) => task.asksForTests || !isTest(snapshot, file);
  const inScope = filesUnder(snapshot, scope);
  const field = inScope.filter(wanted);
  const postings = findPostings(snapshot, task.vocabulary);
  const weights = task.stress.map((stress, term) => stress * postings.rarity[term]);
  const titleWeights = task.inTitle.map((inTitle, term) => inTitle * postings.rarity[term]);
  const mentions = mentionedFiles(snapshot, task.text);
  const named = namedSymbols(snapshot, task, weights, wanted);

  const text = bm25(snapshot, postings, weights);
  const title = bm25(snapshot, postings, titleWeights);
  const { scores: path, holders } = pathScores(snapshot, task);
  const tests = matchingTests(snapshot, text, title, path);
  const defines = highest(fileCount, named, ([symbol, weight]) => [snapshot.fileOfSymbol(symbol), weight]);
  const signals = {
    text: scaled(text, field),
    title: scaled(title, field),
    path: scaled(path, field),
    mentioned: highest(fileCount, mentions, ({ file, strength }) => [file, strength]),
    defines: scaled(defines, field),
    likeCommits: scaled(likeCommits(commits, fileCount, task), field),
    justChanged: justChanged(commits, fileCount),
    tested: scaled(spread(snapshot, tests), field),
    changesWithTests: scaled(changedWith(commits, fileCount, tests).map(Math.sqrt), field),
    side: snapshot.derived(sideFiles),
    size: Float32Array.from(snapshot.columns.fileLines, (lines) => Math.log(lines + 10)),
  };

  const matches = inScope.filter(
    (file) =>
      text[file] || path[file] || signals.mentioned[file] || (signals.tested[file] > LEAST_TESTED && wanted(file)),
  );
  const known = new Set(task.spelling.filter((_, term) => postings.files[term] > 0 || holders[term] > 0));
  const unknown = new Set(task.spelling.filter((word) => !known.has(word) && !word.includes(" ")));
  return {
    task,
    indexSignals: signals,
    matches: new Set(matches),
    rivals: matches.filter(wanted),
    tests: [...tests.keys()],
    postings,
    weights,
    titleWeights,
    mentions,
    named,
    unmatched: task.text.includes("\n") ? [] : [...unknown],
  };
}

function matchingTests(snapshot: Snapshot, ...scores: Float32Array[]): Map<number, number> {
  const tests = [...scores[0].keys()].filter((file) => scores[0][file] > 0 && isTest(snapshot, file));
  const [text, title, path] = scores.map((values) => scaled(values.slice(), tests));
  return seedsAmong(tests, weigh({ text, title, path }, WEIGHTS.index));
}

function namedSymbols(
  snapshot: Snapshot,
  task: Task,
  weights: number[],
  wanted: (file: number) => boolean,
): Map<number, number> {
  const named = new Map<number, number>();
  for (const [name, symbols] of definitionsOfNames(snapshot, task.identifiers.keys())) {
    const homes = new Set(symbols.map((symbol) => snapshot.fileOfSymbol(symbol)).filter(wanted));
    for (const symbol of symbols) named.set(symbol, weights[task.identifiers.get(name)!] / (homes.size || 1) ** 0.7);
  }
  return named;
}
