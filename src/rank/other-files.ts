// Templates, styles, schemas and settings as answers. The index knows only which strings each of them may hold.
import { posix } from "node:path";
import { isUnder } from "../graph/lookup.js";
import { isProsePath } from "../languages/paths.js";
import { isTestPath } from "../languages/registry.js";
import { gramsOf, hasGrams } from "../model/grams.js";
import { scanWords } from "../model/words.js";
import { churn, commitsAmong, justChanged } from "./history-signals.js";
import { blankSignals, greatest, predict, type Signals } from "./model.js";
import { eachPassage, findOccurrences, PASSAGE_LINES } from "./passages.js";
import { type Definition, TOP_LEVEL } from "./ranking.js";
import { tellingWords } from "./reasons.js";
import { type Corpus, isSidePath } from "./signals.js";
import { readSource } from "./source.js";
import { isGuess } from "./task.js";
import type { TaskEvidence } from "./task-signals.js";
import { rarity } from "./vocabulary.js";

/** Files that are not source, numbered as `pathOf` takes them. */
export interface OtherFiles {
  files: number[];
  /** A row for each. The model gives its log odds against all of the source together. */
  signals: Signals;
  /** For each: how well its lines match, and the terms that it holds. */
  hits: Map<number, number>[];
  terms: number[][];
}

const LEAST_ODDS = -3;
const SURE_WORD = 0.9;
const WORDS_TRIED = 8;
const SHORTLIST = 12;
const FILES_READ = 2;
/** The size of the filter of a file of about 100 KB. A larger one is data, such as a lock file. */
const LARGEST_FILTER = 2048;
const NAMES = [
  "other",
  "passage",
  "titlePassage",
  "name",
  "mentioned",
  "quoted",
  "unique",
  "churn",
  "justChanged",
  "size",
  "side",
] as const;

/** Those that are likely enough to list. `rivals` is the score of all the matching source together. */
export function otherAnswers(corpus: Corpus, evidence: TaskEvidence, rivals: number) {
  const { files, signals, hits, terms } = otherFiles(corpus, evidence);
  const answers = new Map<number, { score: number; why: string; definitions: Definition[] }>();
  predict(evidence.models.other, signals).forEach((odds, row) => {
    // A word that no source holds has no other answer.
    const sure = signals.unique[row] > SURE_WORD && evidence.task.isBrief;
    const score = sure ? Math.max(odds, 0) : odds;
    if (score < LEAST_ODDS || (terms[row].length === 0 && !signals.mentioned[row])) return;
    answers.set(files[row], {
      score: score + (Number.isFinite(rivals) ? rivals : 0),
      why: signals.mentioned[row] ? "named" : tellingWords(evidence, terms[row]),
      definitions: [{ symbol: TOP_LEVEL, score: 1, hits: () => hits[row] }],
    });
  });
  return answers;
}

export function otherFiles(corpus: Corpus, evidence: TaskEvidence): OtherFiles {
  const { snapshot, log } = corpus;
  const { task, weights, titleWeights, postings, termSignals, table } = evidence;
  const listed = shortlist(corpus, evidence);
  const commits = commitsAmong(
    log,
    listed.map(({ path }) => path),
  );
  const [often, lately] = [churn(commits, listed.length), justChanged(commits, listed.length)];
  const promise = (place: number) => listed[place].score * (1 + often[place] + lately[place]);
  const places = [...listed.keys()].sort((a, b) => promise(b) - promise(a) || a - b).slice(0, FILES_READ);

  const signals = blankSignals(NAMES, places.length);
  const found: OtherFiles = { files: [], signals, hits: [], terms: [] };
  const most = greatest(weights);
  places.forEach((place, row) => {
    const { file, path, mentioned, name } = listed[place];
    const source = readSource(corpus, snapshot.fileCount + file);
    const { terms, phrases, literals } = findOccurrences(source, task);
    const hits = new Map<number, number>();
    eachPassage(terms, weights, 1, (line, weight) => hits.set(line, weight ** 2));
    for (const [name, amounts] of [
      ["passage", weights],
      ["titlePassage", titleWeights],
    ] as const) {
      let best = 0;
      eachPassage(terms, amounts, PASSAGE_LINES, (_, weight) => (best = Math.max(best, weight)));
      signals[name][row] = (2 * best) / (best + table.peaks[name] || 1);
    }
    const held = [...new Set(terms.ids)];
    signals.other[row] = 1;
    signals.name[row] = Math.log1p(name / most);
    signals.mentioned[row] = Number(mentioned);
    signals.quoted[row] = Math.log1p(new Set([...phrases.ids, ...literals.ids]).size);
    signals.unique[row] = held.reduce(
      (best, term) => (postings.files[term] || termSignals.inPaths[term] ? best : Math.max(best, weights[term] / most)),
      0,
    );
    signals.churn[row] = often[place];
    signals.justChanged[row] = lately[place];
    signals.size[row] = Math.log(source.starts.length);
    signals.side[row] = Number(isSidePath(path));
    found.files.push(snapshot.fileCount + file);
    found.hits.push(hits);
    found.terms.push(held);
  });
  return found;
}

/** The files that may hold the most of the task's weightiest words. Documents count only where no source matches. */
function shortlist({ snapshot, scope }: Corpus, { task, weights, rivals }: TaskEvidence) {
  const { otherPath, otherGram, otherGramStart: start } = snapshot.columns;
  const paths = otherPath.all();
  const spellings = new Map<string, number>();
  for (const term of [...weights.keys()].sort((a, b) => weights[b] - weights[a] || a - b)) {
    const { spelling, form } = task.terms[term];
    const stem = spelling.replace(/(?<=\w{4})(?:s|ed|ing)$/, "");
    if (spellings.size < WORDS_TRIED && !isGuess(form) && stem.length > 3 && !spellings.has(stem))
      spellings.set(stem, weights[term]);
  }
  const scores = new Float32Array(paths.length);
  for (const [spelling, weight] of spellings) {
    const grams = gramsOf(spelling);
    const holders: number[] = [];
    for (let file = 0; file < paths.length; file++) {
      const [from, to] = [start[file], start[file + 1]];
      if (to - from <= LARGEST_FILTER && hasGrams(otherGram, from, to, grams)) holders.push(file);
    }
    const worth = weight * rarity(holders.length, paths.length + 10);
    for (const file of holders) scores[file] += worth / Math.log(20 + start[file + 1] - start[file]);
  }
  const named = new Set(task.text.match(/(?<![\w.-])[\w.-]+\.\w+/g));
  const isNamed = (file: number) => named.has(paths[file].slice(paths[file].lastIndexOf("/") + 1));
  const best = Math.max(1, greatest(scores));
  for (let file = 0; named.size && file < paths.length; file++) if (isNamed(file)) scores[file] += best;

  const listed = [];
  for (const file of [...scores.keys()]
    .filter((file) => scores[file] > 0)
    .sort((a, b) => scores[b] - scores[a] || a - b)) {
    const path = paths[file];
    if (!isUnder(path, scope) || (rivals.length && isProsePath(path)) || (isTestPath(path) && !task.asksForTests))
      continue;
    const words = Array.from(scanWords(posix.basename(path)), (word) => weights[task.vocabulary.termOf(word)] ?? 0);
    const name = words.reduce((sum, weight) => sum + weight, 0);
    if (listed.push({ file, path, name, mentioned: isNamed(file), score: scores[file] + name }) === SHORTLIST) break;
  }
  return listed;
}
