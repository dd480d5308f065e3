import { ASIDE_FOLDERS } from "../frameworks/conventions.js";
import { filesUnder, symbolAtLine } from "../graph/lookup.js";
import { languageNamed } from "../languages/registry.js";
import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { walkCalls } from "./call-walk.js";
import { changedWith, churn, justChanged, likeCommits, sinceEarliest, subjectsHolding } from "./history-signals.js";
import { type Mention, mentionedFiles, mentionedModules, namedByTitle } from "./mentions.js";
import { type Models, predict, type Signals } from "./model.js";
import { type NameTerms, nameScores, nameShares, pathTerms } from "./name-scores.js";
import { type NamedSymbols, namedSymbols } from "./named-symbols.js";
import { byFolder, type Corpus, highest, isTest, scaled, seedsAmong, sideFiles, spread } from "./signals.js";
import { inTitle, isGuess, type Task } from "./task.js";
import { termSignals } from "./term-signals.js";
import { bm25, findPostings, type Postings, rarity } from "./vocabulary.js";

/** What the index and the commit log say of a task, with no file read. */
export interface IndexEvidence extends NamedSymbols {
  task: Task;
  termSignals: Signals;
  indexSignals: Signals;
  /** The files in scope that match, that a matching test uses or that a named symbol calls. */
  matches: Set<number>;
  /** Those of them that are no tests, unless tests were asked for. */
  rivals: number[];
  /** The tests that match best. */
  tests: number[];
  postings: Postings;
  /** By term: how much it counts, and its rarity if it is on the first line. */
  weights: Float32Array;
  titleWeights: Float32Array;
  /** The greatest of each among the terms that some file holds. */
  heaviest: { weight: number; titleWeight: number };
  mentions: Mention[];
  /** How much of a walk from the named symbols and from a traceback's frames reaches each symbol. */
  called: Map<number, number>;
  /** The words of a one-line task that no indexed file holds. */
  unmatched: string[];
}

/** A file that gets less from the matching tests is not one that they exercise. */
const LEAST_TESTED = 0.1;
const CALLS_FOLLOWED = 3;
/** A half-life, in commits. */
const LATELY = 40;
/** Of the three signals that choose the matching tests. */
const TEST_MATCH = { text: 1.8, title: 2.6, name: 1.7 };

export function indexEvidence({ snapshot, commits, scope }: Corpus, task: Task, models: Models): IndexEvidence {
  const { fileCount, columns } = snapshot;
  const { terms, vocabulary } = task;
  const wanted = (file: number) => task.asksForTests || !isTest(snapshot, file);
  const inScope = filesUnder(snapshot, scope);
  const field = inScope.filter(wanted);
  const postings = findPostings(snapshot, vocabulary);
  const paths = pathTerms(snapshot, vocabulary);
  const inPaths = holdersAmong([paths.folder, paths.name], terms.length);
  const inSubjects = subjectsHolding(commits, vocabulary);
  const ofTerms = termSignals(snapshot, task, postings, {
    inPaths: inPaths.map((holders) => holders / fileCount),
    inSubjects: inSubjects.map((holders) => holders / (commits.length + 100)),
  });
  const stress = predict(models.term, ofTerms).map(Math.exp);
  const weights = stress.map((amount, term) => amount * postings.rarity[term]);
  const titled = Float32Array.from(terms, (term) => (inTitle(term) ? (term.form === "shortened" ? 0.3 : 1) : 0));
  const titleWeights = titled.map((amount, term) => amount * postings.rarity[term]);
  const heaviest = (amounts: Float32Array) =>
    amounts.reduce((most, amount, term) => (postings.files[term] ? Math.max(most, amount) : most), 0) || 1;
  const inPath = (amounts: Float32Array) =>
    amounts.map((amount, term) => amount * rarity(Math.min(inPaths[term], fileCount), fileCount));

  const mentions = mentionedFiles(snapshot, task.text);
  const names = namedSymbols(snapshot, task, weights, heaviest(weights), wanted);
  const { named, withOwner } = names;
  const called = walkCalls(snapshot, withFrames(snapshot, named, mentions), CALLS_FOLLOWED);
  const homeOf = ([symbol, weight]: [number, number]): [number, number] => [snapshot.fileOfSymbol(symbol), weight];
  const text = bm25(snapshot, postings, weights);
  const title = bm25(snapshot, postings, titleWeights);
  const name = nameScores(paths.name, inPath(stress));
  const folder = nameScores(paths.folder, inPath(stress));
  const tests = matchingTests(snapshot, { text, title, name });
  const best = field.reduce((most, file) => Math.max(most, text[file]), 0);
  const past = likeCommits(commits, snapshot, vocabulary, stress, inSubjects);
  const signals = {
    textGap: text.map((score) => Math.min(0, score - best)),
    text: scaled(text, field),
    title: scaled(title, field),
    name: scaled(name, field),
    nameInTitle: scaled(nameScores(paths.name, inPath(titled)), field),
    nameShare: nameShares(paths.name),
    folder: scaled(folder, field),
    folderInTitle: scaled(nameScores(paths.folder, inPath(titled)), field),
    mentioned: highest(fileCount, mentions, ({ file, strength }) => [file, strength]),
    pointedAt: highest(fileCount, mentions, ({ file, strength, name }) => [file, name ? 0 : strength]),
    titleIsName: namedByTitle(snapshot, task),
    definesWithOwner: highest(fileCount, withOwner, homeOf),
    module: highest(fileCount, mentionedModules(snapshot, task.text), (mention) => mention),
    defines: scaled(highest(fileCount, named, homeOf), field),
    called: highest(fileCount, called, homeOf).map((share) => Math.log1p(200 * share)),
    likeCommit: scaled(past.likest, field),
    likeRecentCommits: scaled(past.recent, field),
    inSubjects: scaled(past.described, field),
    followsWords: past.follows.map((chance) => Math.log1p(2 * chance)),
    folderFollowsWords: scaled(byFolder(snapshot, past.follows), field),
    justChanged: justChanged(commits, fileCount),
    lately: churn(commits, fileCount, LATELY),
    churn: churn(commits, fileCount),
    sinceEarliest: sinceEarliest(commits, fileCount),
    tested: scaled(spread(snapshot, tests), field),
    changesWithTests: scaled(changedWith(commits, fileCount, tests).map(Math.sqrt), field),
    side: snapshot.derived(unlikelyFiles),
    markup: snapshot.derived(markupFiles),
    declarations: snapshot.derived(declarationShares),
    size: Float32Array.from(columns.fileLines, (lines) => Math.log(lines + 10)),
    brief: new Float32Array(fileCount).fill(Number(task.isBrief)),
  };

  const { mentioned, tested } = signals;
  const indirect = (file: number) => wanted(file) && (tested[file] > LEAST_TESTED || signals.called[file] > 1);
  const matches = inScope.filter(
    (file) => text[file] || name[file] || folder[file] || mentioned[file] || indirect(file),
  );
  const spoken = terms.map((term, i) => ({ ...term, held: postings.files[i] > 0 || inPaths[i] > 0 }));
  const known = new Set(spoken.flatMap(({ held, form, spelling }) => (held && form !== "shortened" ? spelling : [])));
  const unknown = spoken.flatMap(({ form, spelling }) => (isGuess(form) || known.has(spelling) ? [] : spelling));
  return {
    task,
    termSignals: ofTerms,
    indexSignals: signals,
    matches: new Set(matches),
    rivals: matches.filter(wanted),
    tests: [...tests.keys()],
    postings,
    weights,
    titleWeights,
    heaviest: { weight: heaviest(weights), titleWeight: heaviest(titleWeights) },
    mentions,
    ...names,
    called,
    unmatched: task.isBrief ? [...new Set(unknown)] : [],
  };
}

function holdersAmong(names: NameTerms[], termCount: number): Float32Array {
  const holders = new Float32Array(termCount);
  for (const { terms } of names) for (const term of terms) holders[term]++;
  return holders;
}

function matchingTests(snapshot: Snapshot, signals: Signals<keyof typeof TEST_MATCH>): Map<number, number> {
  const tests = [...signals.text.keys()].filter((file) => signals.text[file] > 0 && isTest(snapshot, file));
  const scores = new Float32Array(snapshot.fileCount);
  for (const [name, weight] of Object.entries(TEST_MATCH)) {
    const values = scaled(signals[name as keyof typeof TEST_MATCH].slice(), tests);
    for (const file of tests) scores[file] += weight * values[file];
  }
  return seedsAmong(tests, scores);
}

function withFrames(snapshot: Snapshot, named: Map<number, number>, mentions: Mention[]): Map<number, number> {
  const seeds = new Map(named);
  for (const { file, line, strength } of mentions.slice(0, 100)) {
    const symbol = line ? symbolAtLine(snapshot, file, line) : -1;
    if (symbol >= 0) seeds.set(symbol, Math.max(strength, seeds.get(symbol) ?? 0));
  }
  return seeds;
}

/** Migrations and translations are written once, and are full of the words that a report uses. */
function unlikelyFiles(snapshot: Snapshot): Float32Array {
  const isAside = (file: number) => ASIDE_FOLDERS.some(([, folder]) => folder.test(snapshot.path(file)));
  return snapshot.derived(sideFiles).map((side, file) => side || Number(isAside(file)));
}

function markupFiles({ meta, columns }: Snapshot): Float32Array {
  const isMarkup = meta.languages.map((name) => Number(Boolean(languageNamed(name)?.isMarkup)));
  return Float32Array.from(columns.language, (language) => isMarkup[language]);
}

/** By file, the share of its symbols that only declare what is defined elsewhere. */
function declarationShares({ columns: { symbolStart, symbolFlags }, fileCount }: Snapshot): Float32Array {
  const shares = new Float32Array(fileCount);
  for (let file = 0; file < fileCount; file++) {
    const share = 1 / (symbolStart[file + 1] - symbolStart[file]);
    for (let symbol = symbolStart[file]; symbol < symbolStart[file + 1]; symbol++)
      if (symbolFlags[symbol] & SymbolFlag.Abstract) shares[file] += share;
  }
  return shares;
}
