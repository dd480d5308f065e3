import { isUse } from "../graph/pagerank.js";
import { SYMBOL_KINDS, SymbolFlag, type SymbolKind } from "../model/facts.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { walkCalls } from "./call-walk.js";
import { type Details, detailWeights } from "./details.js";
import type { IndexEvidence } from "./index-signals.js";
import { blankSignals, greatest, type Models, relative, type Signals } from "./model.js";
import { nameScores, nameShares, symbolTerms } from "./name-scores.js";
import { eachPassage, findOccurrences, type Occurrences, PASSAGE_LINES, scarcityAmong } from "./passages.js";
import { TOP_LEVEL } from "./ranking.js";
import { LineKind, type Source } from "./source.js";
import { damping, rarity } from "./vocabulary.js";

/** A file that was read. Its definitions are rows `from` up to `to`, of which the first is its top level. */
export interface ReadFile {
  file: number;
  source: Source;
  found: Occurrences;
  from: number;
  to: number;
  /** By line number. */
  rowAt: Int32Array;
}

/** The definitions of the files that were read, as the rows of one table. */
export interface DefinitionTable {
  files: ReadFile[];
  /** By row; `TOP_LEVEL` for the code outside every definition. */
  symbols: number[];
  signals: Signals;
  scarcity(id: number): number;
  /** The weights of the best passages, to which those signals are scaled. */
  peaks: { passage: number; titlePassage: number };
  /** By symbol, how well the best few definitions match. */
  best: Map<number, number>;
  details: Details;
}

/** Each of these is given twice: beside the best of all definitions, and beside the best of its file. */
const MATCHES = [
  "text",
  "code",
  "own",
  "title",
  "ownTitle",
  "passage",
  "titlePassage",
  "pairs",
  "name",
  "nameInTitle",
  "detail",
  "detailPassage",
  "detailName",
] as const;
const KINDS = ["type", "initializer", "data", "declaration"] as const;
const NAMES = [
  ...MATCHES,
  ...KINDS,
  "terms",
  "withOwner",
  "ownerInTitle",
  "references",
  "fileSize",
  "fileSide",
  "markup",
  "titleShare",
  "nameShare",
  "named",
  "namedInTitle",
  "ownerName",
  "ownerNamed",
  "ownerText",
  "phrase",
  "quotedLine",
  "literal",
  "frame",
  "nearFrame",
  "namedFrame",
  "called",
  "callsNamed",
  "calledByBest",
  "callsBest",
  "beside",
  "used",
  "uses",
  "size",
  "prose",
  "topLevel",
  "private",
  "local",
  "test",
  "siblings",
  "file",
] as const;
const COUNTS = [
  "phrase",
  "quotedLine",
  "literal",
  "callsNamed",
  "callsBest",
  "uses",
  "references",
  "size",
  "prose",
] as const;
type Table = Signals<(typeof NAMES)[number]>;

const KIND_SIGNALS: Partial<Record<SymbolKind, (typeof KINDS)[number]>> = {
  class: "type",
  struct: "type",
  enum: "type",
  impl: "type",
  trait: "type",
  module: "type",
  constructor: "initializer",
  variable: "data",
  constant: "data",
  field: "data",
  variant: "data",
  interface: "declaration",
  type: "declaration",
};

/** The length of a usual definition, for BM25. */
export const USUAL_LINES = 25;
const BEST_FOLLOWED = 12;

/** `scores` are those of the files by the index. */
export function definitionTable(
  snapshot: Snapshot,
  evidence: IndexEvidence,
  sources: ReadonlyMap<number, Source>,
  scores: Float32Array,
  models: Models,
): DefinitionTable {
  const symbols: number[] = [];
  const files = Array.from(sources, ([file, source]): ReadFile => {
    const from = symbols.length;
    const rowAt = numberDefinitions(source, symbols);
    return { file, source, found: findOccurrences(source, evidence.task), from, to: symbols.length, rowAt };
  });
  const table = blankSignals(NAMES, symbols.length);
  const scarcity = scarcityAmong(files.map(({ found }) => found));
  const top = files.reduce((best, { file }) => Math.max(best, scores[file]), Number.NEGATIVE_INFINITY);
  const details = detailWeights(evidence, files, symbols.length, models.detail);
  for (const read of files) {
    measure(table, read);
    matchWords(table, evidence, details.weights, read);
    matchPassages(table, evidence, details.weights, read, scarcity);
    describeSymbols(table, snapshot, evidence, details.weights, read, symbols);
    table.fileSize.fill(evidence.indexSignals.size[read.file], read.from, read.to);
    table.markup.fill(evidence.indexSignals.markup[read.file], read.from, read.to);
    table.fileSide.fill(evidence.indexSignals.side[read.file], read.from, read.to);
    table.file.fill(Math.max(-10, scores[read.file] - top), read.from, read.to);
  }
  table.terms.fill(Math.log(evidence.weights.length + 1));

  const peaks = {
    passage: Math.max(0, greatest(table.passage)),
    titlePassage: Math.max(0, greatest(table.titlePassage)),
  };
  const signals: Signals = { ...table };
  for (const name of MATCHES) {
    const inFile = new Float32Array(symbols.length);
    // The top level of a file holds a little of everything.
    for (const { from } of files) table[name][from] /= 2;
    for (const { from, to } of files) relative(table[name].subarray(from, to), inFile.subarray(from, to));
    relative(table[name], table[name]);
    signals[`${name}InFile`] = inFile;
  }
  const best = bestMatches(table, symbols);
  const reached = walkCalls(snapshot, best, 1);
  for (const read of files) followUses(table, snapshot, evidence, read, symbols, best, reached);
  for (const name of COUNTS)
    for (let row = 0; row < symbols.length; row++) table[name][row] = Math.log1p(table[name][row]);
  return { files, symbols, signals, scarcity, peaks, best, details };
}

function numberDefinitions({ owners, kinds }: Source, symbols: number[]): Int32Array {
  const rows = new Map([[TOP_LEVEL, symbols.push(TOP_LEVEL) - 1]]);
  const rowAt = new Int32Array(kinds.length + 1);
  for (let line = 1, last = Number.NaN, row = 0; line < rowAt.length; line++) {
    const owner = line < owners.length ? owners[line] : TOP_LEVEL;
    if (owner !== last) {
      if (!rows.has(owner)) rows.set(owner, symbols.push(owner) - 1);
      row = rows.get(owner)!;
      last = owner;
    }
    rowAt[line] = row;
  }
  return rowAt;
}

function measure({ size, prose, topLevel, siblings }: Table, { source: { kinds }, rowAt, from, to }: ReadFile): void {
  for (let line = 1; line < kinds.length; line++) {
    if (kinds[line] === LineKind.Code) size[rowAt[line]]++;
    else if (kinds[line] === LineKind.Prose) prose[rowAt[line]]++;
  }
  topLevel[from] = 1;
  siblings.fill(Math.log(to - from), from, to);
}

/** BM25 of each definition. For the `own` signals, a word that most of the file's definitions hold says little. */
function matchWords(
  table: Table,
  { weights, titleWeights }: IndexEvidence,
  details: Float32Array,
  read: ReadFile,
): void {
  const { rowAt, from, to, source } = read;
  const { ids, lines } = read.found.terms;
  const termCount = weights.length;
  const holders = new Uint32Array(termCount);
  // By row and term: the count in the low half, and the count in code in the high half.
  const counts = new Map<number, number>();
  for (let i = 0; i < ids.length; i++) {
    const key = (rowAt[lines[i]] - from) * termCount + ids[i];
    const count = counts.get(key) ?? 0;
    if (count === 0) holders[ids[i]]++;
    if ((count & 0xff) < 0xff) counts.set(key, count + (source.kinds[lines[i]] === LineKind.Code ? 0x101 : 1));
  }
  const wholeTitle = titleWeights.reduce((sum, weight, term) => sum + (holders[term] ? weight : 0), 1);
  counts.forEach((both, key) => {
    const term = key % termCount;
    const row = from + (key - term) / termCount;
    const [count, inCode] = [both & 0xff, both >> 8];
    const gain = count / (count + damping((table.size[row] + table.prose[row]) / USUAL_LINES));
    const own = rarity(holders[term], to - from + 3) / Math.log(to - from + 3);
    table.text[row] += weights[term] * gain;
    table.own[row] += weights[term] * gain * own;
    table.title[row] += titleWeights[term] * gain;
    table.ownTitle[row] += titleWeights[term] * gain * own;
    table.code[row] += (weights[term] * inCode) / (inCode + damping(table.size[row] / USUAL_LINES));
    table.detail[row] += details[term] * gain;
    table.titleShare[row] += titleWeights[term] / wholeTitle;
  });
}

function matchPassages(
  table: Table,
  evidence: IndexEvidence,
  details: Float32Array,
  read: ReadFile,
  scarcity: (id: number) => number,
): void {
  const { file, found, rowAt, from, to } = read;
  const raise = (values: Float32Array) => (line: number, value: number) => {
    if (value > values[rowAt[line]]) values[rowAt[line]] = value;
  };
  eachPassage(found.terms, evidence.weights, PASSAGE_LINES, raise(table.passage));
  eachPassage(found.terms, evidence.titleWeights, PASSAGE_LINES, raise(table.titlePassage));
  eachPassage(found.terms, details, 2, raise(table.detailPassage));
  for (const [values, { ids, lines }] of [
    [table.pairs, found.pairs],
    [table.phrase, found.phrases],
    [table.quotedLine, found.lines],
    [table.literal, found.literals],
  ] as const) {
    for (let i = 0; i < ids.length; i++) values[rowAt[lines[i]]] += scarcity(ids[i]);
  }
  for (let row = from; row < to; row++) table.pairs[row] = Math.log1p(table.pairs[row]);
  for (const { file: other, line, depth } of evidence.mentions) {
    if (other !== file || !line) continue;
    if (line < rowAt.length) raise(table.frame)(line, 1 / (1 + depth));
    // The report may come from another version.
    for (let near = Math.max(1, line - 60); near < Math.min(rowAt.length, line + 60); near++)
      raise(table.nearFrame)(near, (1 - Math.abs(near - line) / 60) / Math.sqrt(1 + depth));
  }
}

function describeSymbols(
  table: Table,
  snapshot: Snapshot,
  evidence: IndexEvidence,
  details: Float32Array,
  read: ReadFile,
  symbols: number[],
) {
  const { task, weights, titleWeights, named, titled, withOwner, called, mentions } = evidence;
  const { symbolStart, symbolFlags, symbolKind, symbolRank, symbolName, fileRank } = snapshot.columns;
  const { file, from, to } = read;
  const first = symbolStart[file];
  const terms = symbolTerms(snapshot.columns, file, task.vocabulary);
  const [byText, byTitle, shares] = [nameScores(terms, weights), nameScores(terms, titleWeights), nameShares(terms)];
  const byDetail = nameScores(terms, details);
  const bestName = greatest(byText) || 1;
  const frames = mentions.filter((mention) => mention.file === file && mention.name);
  for (let row = from + 1; row < to; row++) {
    const symbol = symbols[row];
    const flags = symbolFlags[symbol];
    const kind = flags & SymbolFlag.Abstract ? "declaration" : KIND_SIGNALS[SYMBOL_KINDS[symbolKind[symbol]]];
    if (kind) table[kind][row] = 1;
    table.private[row] = Number(!(flags & SymbolFlag.Exported));
    table.local[row] = Number(Boolean(flags & SymbolFlag.Local));
    table.test[row] = Number(Boolean(flags & SymbolFlag.Test));
    table.used[row] = Math.log1p((100 * symbolRank[symbol]) / fileRank[file]);
    table.name[row] = byText[symbol - first];
    table.nameInTitle[row] = byTitle[symbol - first];
    table.detailName[row] = byDetail[symbol - first];
    table.nameShare[row] = shares[symbol - first];
    table.called[row] = Math.log1p(200 * (called.get(symbol) ?? 0));
    table.named[row] = Math.sqrt(named.get(symbol) ?? 0);
    table.namedInTitle[row] = titled.get(symbol) ?? 0;
    table.withOwner[row] = withOwner.get(symbol) ?? 0;
    for (const { name, depth } of frames)
      if (name === symbolName.at(symbol)) table.namedFrame[row] = Math.max(table.namedFrame[row], 1 / (1 + depth));
    const parent = snapshot.parentOf(symbol);
    if (parent < 0) continue;
    table.ownerName[row] = byText[parent - first] / bestName;
    table.ownerNamed[row] = Math.sqrt(named.get(parent) ?? 0);
    table.ownerInTitle[row] = titled.get(parent) ?? 0;
  }
}

/** A first guess, from which to look at callers and callees. */
function bestMatches({ text, title, name, named, file }: Table, symbols: number[]): Map<number, number> {
  const scores = text.map((score, row) =>
    symbols[row] === TOP_LEVEL ? -100 : 2 * score + 2 * title[row] + name[row] + named[row] + 0.7 * file[row],
  );
  const top = greatest(scores);
  const rows = [...scores.keys()].filter((row) => scores[row] > top - 4 && symbols[row] !== TOP_LEVEL);
  rows.sort((a, b) => scores[b] - scores[a] || a - b);
  return new Map(rows.slice(0, BEST_FOLLOWED).map((row) => [symbols[row], Math.exp(scores[row] - top)]));
}

function followUses(
  table: Table,
  snapshot: Snapshot,
  { named }: IndexEvidence,
  { file, rowAt, from, to, source }: ReadFile,
  symbols: number[],
  best: ReadonlyMap<number, number>,
  reached: ReadonlyMap<number, number>,
): void {
  const { refStart, refTarget, refBinding, refKind, refLine, symbolLine } = snapshot.columns;
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (!isUse(refKind[ref]) || refLine[ref] >= rowAt.length) continue;
    const row = rowAt[refLine[ref]];
    table.references[row]++;
    if (refBinding[ref] === Binding.Unbound) continue;
    table.uses[row]++;
    table.callsNamed[row] += named.get(refTarget[ref]) ?? 0;
    if (refTarget[ref] !== symbols[row]) table.callsBest[row] += best.get(refTarget[ref]) ?? 0;
  }
  for (let row = from + 1; row < to; row++) {
    table.calledByBest[row] = Math.log1p(50 * (reached.get(symbols[row]) ?? 0));
    table.beside[row] = Math.max(row > from + 1 ? table.own[row - 1] : 0, row + 1 < to ? table.own[row + 1] : 0);
    const parent = snapshot.parentOf(symbols[row]);
    if (parent >= 0 && symbolLine[parent] < source.kinds.length)
      table.ownerText[row] = table.text[rowAt[symbolLine[parent]]];
  }
}
