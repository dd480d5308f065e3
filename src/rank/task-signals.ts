import { filesUnder } from "../graph/lookup.js";
import { personalizedRank } from "../graph/pagerank.js";
import { reverseEdges } from "../graph/reverse.js";
import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { LINE_BREAK, scanWords } from "../model/words.js";
import { changedWith, churn, likeCommits } from "./history-signals.js";
import { definitionsOfNames, type Mention, mentionedFiles } from "./mentions.js";
import { bestPassage, findOccurrences, type Occurrences } from "./passages.js";
import { bestFirst, type Corpus, isTest, type Signals, scaled, sideFiles, weigh } from "./signals.js";
import type { Task } from "./task.js";
import { bm25, findPostings, type Postings, rarity } from "./vocabulary.js";
import { WEIGHTS } from "./weights.js";

export type TaskSignal = keyof typeof WEIGHTS.task;

/** How a task bears on each file, and the findings behind it. */
export interface TaskEvidence {
  task: Task;
  signals: Signals<TaskSignal>;
  /** The files in scope that match, or that a matching test uses. */
  matches: number[];
  /** The best of them by the index alone, which were then read. */
  read: Map<number, Occurrences>;
  /** The tests that match best. */
  tests: number[];
  postings: Postings;
  /** By term: its stress times its rarity. */
  weights: number[];
  titleWeights: number[];
  /** The words of a short task that no file holds. */
  unmatched: string[];
  mentions: Mention[];
  /** The symbols that the task names, each with how telling its name is. */
  named: Map<number, number>;
}

const FILES_READ = 14;
const SEEDS = 10;

export function taskEvidence(corpus: Corpus, task: Task): TaskEvidence {
  const { snapshot, commits } = corpus;
  const { fileCount } = snapshot;
  const inScope = filesUnder(snapshot, corpus.scope);
  const wanted = (file: number) => task.asksForTests || !isTest(snapshot, file);
  const rivals = inScope.filter(wanted);
  const postings = findPostings(snapshot, task.vocabulary);
  const weights = task.stress.map((stress, term) => stress * postings.rarity[term]);
  const titleWeights = task.inTitle.map((inTitle, term) => inTitle * postings.rarity[term]);
  const mentions = mentionedFiles(snapshot, task.text);
  const named = namedSymbols(snapshot, task, weights, wanted);

  const text = bm25(
    snapshot,
    postings,
    weights.map((w, t) => w * postings.rarity[t] ** 0.5),
    2,
    0.75,
  );
  const title = bm25(snapshot, postings, titleWeights, 1.2, 0.75);
  const { scores: path, holders: inPaths } = pathScores(snapshot, task);
  const testSeeds = matchingTests(snapshot, [text, title, path]);
  const tested = spread(snapshot, testSeeds);
  const signals: Signals<TaskSignal> = {
    text: scaled(text, rivals),
    title: scaled(title, rivals),
    path: scaled(path, rivals, 0),
    mentioned: highest(
      fileCount,
      mentions.map(({ file, strength }) => [file, strength]),
    ),
    defines: scaled(
      highest(
        fileCount,
        Array.from(named, ([symbol, weight]) => [snapshot.fileOfSymbol(symbol), weight]),
      ),
      rivals,
      0,
    ),
    likeCommits: scaled(likeCommits(commits, fileCount, task), rivals),
    justChanged: churn(commits, fileCount, 3),
    churn: churn(commits, fileCount, 200),
    tested: scaled(tested, rivals),
    changesWithTests: scaled(changedWith(commits, fileCount, testSeeds, 2000).map(Math.sqrt), rivals),
    side: snapshot.derived(sideFiles),
    size: Float32Array.from(snapshot.columns.fileLines, (lines) => Math.log(lines + 10)),
  };
  const matches = inScope.filter(
    (file) => text[file] || path[file] || signals.mentioned![file] || (tested[file] > 0.1 && wanted(file)),
  );

  const first = weigh(signals, WEIGHTS.task, fileCount);
  const best = bestFirst(matches.filter(wanted), first).slice(0, FILES_READ);
  const read = new Map(best.map((file) => [file, findOccurrences(corpus.textOf(file) ?? "", task)]));
  const ofRead = (measure: (found: Occurrences, file: number) => number) =>
    highest(
      fileCount,
      Array.from(read, ([file, found]) => [file, measure(found, file)]),
    );
  const holders = new Map<number, number>();
  for (const { phrases } of read.values())
    for (const phrase of phrases.keys()) holders.set(phrase, (holders.get(phrase) ?? 0) + 1);
  signals.titlePassage = scaled(
    ofRead((found) => bestPassage(found, titleWeights, 3)),
    best,
  );
  signals.passage = scaled(
    ofRead((found) => bestPassage(found, weights, 10)),
    best,
  );
  signals.phrase = ofRead(({ phrases }) =>
    Math.log1p([...phrases.keys()].reduce((sum, phrase) => sum + 1 / holders.get(phrase)!, 0)),
  );
  signals.name = scaled(
    ofRead((_, file) => nameScores(snapshot, file, task, weights).reduce((a, b) => Math.max(a, b), 0)),
    best,
  );

  const seeds = seedsAmong(best, weigh(signals, WEIGHTS.task, fileCount));
  signals.pageRank = scaled(spread(snapshot, seeds), rivals);
  signals.coChange = scaled(changedWith(commits, fileCount, seeds, 2000).map(Math.sqrt), rivals);
  const known = new Set(task.spelling.filter((_, term) => postings.files[term] > 0 || inPaths[term] > 0));
  const unmatched = task.text.includes("\n")
    ? []
    : [...new Set(task.spelling)].filter((word) => !known.has(word) && !word.includes(" "));
  return {
    task,
    signals,
    matches,
    read,
    tests: [...testSeeds.keys()],
    postings,
    weights,
    titleWeights,
    unmatched,
    mentions,
    named,
  };
}

function highest(fileCount: number, entries: [file: number, value: number][]): Float32Array {
  const values = new Float32Array(fileCount);
  for (const [file, value] of entries) values[file] = Math.max(values[file], value);
  return values;
}

/** The best few files, each with its odds against the best. */
function seedsAmong(files: number[], scores: Float32Array): Map<number, number> {
  const best = bestFirst([...files], scores).slice(0, SEEDS);
  return new Map(best.map((file) => [file, Math.exp(scores[file] - scores[best[0]])]));
}

function matchingTests(snapshot: Snapshot, [text, title, path]: Float32Array[]): Map<number, number> {
  const tests = [...text.keys()].filter((file) => text[file] > 0 && isTest(snapshot, file));
  const signals = {
    text: scaled(text.slice(), tests),
    title: scaled(title.slice(), tests),
    path: scaled(path.slice(), tests),
  };
  return seedsAmong(tests, weigh(signals, { text: 3, title: 3, path: 2 }, snapshot.fileCount));
}

/** The personalized PageRank that reaches each file from the seeds, lowered for a file that many others use too. */
function spread(snapshot: Snapshot, seeds: Map<number, number>): Float32Array {
  const rank = personalizedRank(snapshot, seeds, { damping: 0.5, tolerance: 1e-4 });
  const { start } = reverseEdges(snapshot);
  return rank.map((share, file) => Math.log1p((500 * share) / (2 + start[file + 1] - start[file])));
}

function namedSymbols(
  snapshot: Snapshot,
  task: Task,
  weights: number[],
  wanted: (file: number) => boolean,
): Map<number, number> {
  const named = new Map<number, number>();
  for (const [name, all] of definitionsOfNames(snapshot, task.identifiers.keys())) {
    const files = new Set(all.map((symbol) => snapshot.fileOfSymbol(symbol)).filter(wanted));
    for (const symbol of all) named.set(symbol, weights[task.identifiers.get(name)!] / (files.size || 1) ** 0.7);
  }
  return named;
}

function pathScores(snapshot: Snapshot, { vocabulary, stress }: Task) {
  const { fileCount } = snapshot;
  const words = snapshot.derived(pathWords);
  const holders = new Uint32Array(vocabulary.size);
  const lastHolder = new Int32Array(vocabulary.size).fill(-1);
  const lengths = new Uint32Array(fileCount);
  const hits: [file: number, term: number][] = [];
  for (let at = 0, file = 0; at < words.length; at++) {
    if (words[at] === LINE_BREAK) {
      file++;
      continue;
    }
    lengths[file]++;
    const term = vocabulary.termOf(words[at]);
    if (term < 0 || lastHolder[term] === file) continue;
    lastHolder[term] = file;
    holders[term]++;
    hits.push([file, term]);
  }
  const scores = new Float32Array(fileCount);
  for (const [file, term] of hits)
    scores[file] += (stress[term] ** 1 * rarity(holders[term], fileCount)) / (1 + lengths[file] / 10);
  return { scores, holders };
}

/** The words of all paths, a line each, without their extensions. */
function pathWords({ columns }: Snapshot): Int32Array {
  return scanWords(
    columns.path.bytes
      .toString()
      .replaceAll("\n", " ")
      .replace(/(?:\.\w+)?\0/g, "\n"),
  ).slice();
}

/** How well the name of each of a file's symbols matches. */
export function nameScores({ columns }: Snapshot, file: number, { vocabulary }: Task, weights: number[]): Float32Array {
  const { symbolStart, symbolName, symbolFlags } = columns;
  const first = symbolStart[file];
  const scores = new Float32Array(symbolStart[file + 1] - first);
  const names = symbolName.bytes.toString("utf8", symbolName.starts[first], symbolName.starts[first + scores.length]);
  let [symbol, length, weight] = [0, 1, 0];
  for (const word of scanWords(names.replaceAll("\n", " ").replaceAll("\0", "\n"))) {
    if (word === LINE_BREAK) {
      if (!(symbolFlags[first + symbol] & SymbolFlag.Local)) scores[symbol] = weight / Math.sqrt(length);
      [symbol, length, weight] = [symbol + 1, 1, 0];
    } else {
      length++;
      weight += weights[vocabulary.termOf(word)] ?? 0;
    }
  }
  return scores;
}
