import { RefKind } from "../model/facts.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { firstFrom } from "./call-walk.js";
import type { ReadFile } from "./definition-signals.js";
import { blankSignals, pooled, type Signals } from "./model.js";
import type { Found } from "./passages.js";
import { TOP_LEVEL } from "./ranking.js";
import { LineKind, lineOf } from "./source.js";
import type { TaskEvidence } from "./task-signals.js";

/** A definition whose lines are ranked. Those are its own that are not blank, and their rows start at `from`. */
export interface Finalist {
  read: ReadFile;
  /** Its row in the table of definitions. */
  row: number;
  chance: number;
  fileChance: number;
  lines: number[];
  from: number;
}

/** How a line starts, in the words that most languages share. */
const SHAPES = ["condition", "otherwise", "result", "failure", "closing", "assignment"] as const;
const SHAPE =
  /^(?:(?:\} *)?(?:else +if|elif|if|while|case|when|unless)\b()|(?:\} *)?(?:else|except|catch|finally|try|default)\b()|(?:return|yield)\b()|(?:throw|raise|assert)\b()|(?:[\])}][\])};,\s]*|<\/[\w.-]*>\s*|end\s*)$()|[^=(]+[^=!<>]=[^=>]())/;
const WORDS = [
  "match",
  "titleMatch",
  "strength",
  "titleStrength",
  "pairs",
  "literal",
  "quoted",
  "frame",
  "detail",
] as const;
const USES = ["calls", "callsNamed", "callsBest"] as const;
const PLACES = ["aboveName", "nameLine", "early", "late", "afterProse", "afterBlank", "beforeBlank", "indent"] as const;
const OF_DEFINITION = ["size", "topLevel", "chance", "fileChance", "alone"] as const;
const FROM_DEFINITION = ["type", "data", "declaration", "initializer", "named", "markup"] as const;
/** What a line holds or ends with. */
const MARKS = {
  compares: /[=!]=|[<>]=? |&&|\|\|| (?:and|or|not|in|is) /,
  string: /["'`]/,
  opens: /[:{([]\s*$/,
  continues: /,\s*$/,
  message: /^(?:[fr]?["'`]|.*\b(?:log(?:ger)?|console|warnings)\.)/,
};
const MARK_NAMES = Object.keys(MARKS) as (keyof typeof MARKS)[];
/** What a line has from its neighbours: a signal of theirs, and how much of it is left with each line between. */
const NEAR = {
  near: ["matchInCode", 0.7],
  region: ["matchInCode", 0.92],
  nearTitle: ["titleMatch", 0.7],
  titleRegion: ["titleMatch", 0.92],
  nearStrength: ["strength", 0.7],
  nearPairs: ["pairs", 0.75],
  nearQuoted: ["quoted", 0.8],
  nearFrame: ["frame", 0.8],
  nearDetail: ["detail", 0.7],
  detailRegion: ["detail", 0.92],
} as const;
const NEAR_NAMES = Object.keys(NEAR) as (keyof typeof NEAR)[];
const OTHERS = ["matchInCode", "prose", "length", "after", "before", "afterCondition"] as const;
const NAMES = [
  ...SHAPES,
  ...WORDS,
  ...USES,
  ...PLACES,
  ...OF_DEFINITION,
  ...FROM_DEFINITION,
  ...NEAR_NAMES,
  ...OTHERS,
  ...MARK_NAMES,
];
type Table = Signals<(typeof NAMES)[number]>;

/** The signals of all the finalists' lines, as one table. */
export function lineSignals(snapshot: Snapshot, evidence: TaskEvidence, finalists: readonly Finalist[]): Table {
  const rows = finalists.reduce((sum, { lines }) => sum + lines.length, 0);
  const table = blankSignals(NAMES, rows);
  const whole = pooled(evidence.definitionScores);
  for (const finalist of finalists) {
    const { lines, from, row } = finalist;
    const to = from + lines.length;
    const symbol = evidence.table.symbols[row];
    matchWords(table, evidence, finalist);
    followUses(table, snapshot, evidence, finalist);
    describeLines(table, finalist, symbol === TOP_LEVEL ? 0 : snapshot.columns.symbolLine[symbol]);
    lendToNeighbours(table, from, to);
    table.size.fill(Math.log(lines.length), from, to);
    table.topLevel.fill(Number(symbol === TOP_LEVEL), from, to);
    table.chance.fill(Math.log(finalist.chance), from, to);
    table.fileChance.fill(Math.log(finalist.fileChance), from, to);
    table.alone.fill(Math.max(-10, evidence.definitionScores[row] - whole), from, to);
    for (const name of FROM_DEFINITION) table[name].fill(evidence.table.signals[name][row], from, to);
  }
  return table;
}

/** The table's row for a line, or -1 if it is not one of the finalist's. */
function rowOf({ lines, from }: Finalist, line: number): number {
  const place = firstFrom(lines, 0, lines.length, line);
  return lines[place] === line ? from + place : -1;
}

function matchWords(table: Table, evidence: TaskEvidence, finalist: Finalist): void {
  const { weights, titleWeights, heaviest, mentions } = evidence;
  const { scarcity, details } = evidence.table;
  const { read, lines, from } = finalist;
  const { terms, pairs, phrases, literals, lines: quotedLines } = read.found;
  const within = ({ ids, lines: all }: Found, visit: (row: number, id: number) => void) => {
    for (let i = firstFrom(all, 0, all.length, lines[0]); all[i] <= lines[lines.length - 1]; i++)
      if (read.rowAt[all[i]] === finalist.row && read.source.kinds[all[i]]) visit(rowOf(finalist, all[i]), ids[i]);
  };
  // A word that a definition repeats says less of any one line.
  const counts = new Map<number, number>();
  within(terms, (_, term) => counts.set(term, (counts.get(term) ?? 0) + 1));
  within(terms, (row, term) => {
    const share = counts.get(term)! ** -0.6;
    table.match[row] += weights[term] * share;
    table.titleMatch[row] += titleWeights[term] * share;
    table.detail[row] += details.weights[term] * share;
  });
  for (let row = from; row < from + lines.length; row++) {
    table.strength[row] = Math.log1p(table.match[row] / heaviest.weight);
    table.detail[row] = Math.log1p(table.detail[row]);
    table.titleStrength[row] = Math.log1p(table.titleMatch[row] / heaviest.titleWeight);
  }
  within(literals, (row, id) => (table.literal[row] += scarcity(id)));
  within(pairs, (row, id) => (table.pairs[row] = Math.min(2, table.pairs[row] + scarcity(id))));
  for (const quotes of [phrases, quotedLines, literals])
    within(quotes, (row, id) => (table.quoted[row] = Math.max(table.quoted[row], scarcity(id))));
  for (const { file, line, depth } of mentions) {
    if (file !== read.file || !line) continue;
    const place = firstFrom(lines, 0, lines.length, line);
    if (lines[place] - line < 3) table.frame[from + place] = Math.max(table.frame[from + place], 1 / (1 + depth));
  }
}

function followUses(table: Table, { columns }: Snapshot, evidence: TaskEvidence, finalist: Finalist): void {
  const { refStart, refLine, refTarget, refBinding, refKind } = columns;
  const { read, lines } = finalist;
  const [end, last] = [refStart[read.file + 1], lines[lines.length - 1]];
  for (let ref = firstFrom(refLine, refStart[read.file], end, lines[0]); ref < end && refLine[ref] <= last; ref++) {
    if (refBinding[ref] === Binding.Unbound || read.rowAt[refLine[ref]] !== finalist.row) continue;
    const row = rowOf(finalist, refLine[ref]);
    if (row < 0) continue;
    if (refKind[ref] === RefKind.Call || refKind[ref] === RefKind.New) table.calls[row] = 1;
    table.callsNamed[row] = Math.max(table.callsNamed[row], evidence.named.get(refTarget[ref]) ?? 0);
    table.callsBest[row] = Math.max(table.callsBest[row], evidence.table.best.get(refTarget[ref]) ?? 0);
  }
}

function describeLines(table: Table, { read: { source }, lines, from }: Finalist, nameLine: number): void {
  const { kinds } = source;
  const margin = Math.max(0, nameLine && lineOf(source, nameLine).search(/\S/));
  for (let place = 0, codeLines = 0; place < lines.length; place++) {
    const line = lines[place];
    const row = from + place;
    const text = lineOf(source, line).slice(0, 200);
    const trimmed = text.trimStart();
    if (kinds[line] === LineKind.Prose) table.prose[row] = 1;
    else {
      const shape = SHAPE.exec(trimmed)?.indexOf("", 1);
      if (shape) table[SHAPES[shape - 1]][row] = 1;
      for (const name of MARK_NAMES) if (MARKS[name].test(trimmed)) table[name][row] = 1;
      if (line > nameLine) table.early[row] = 1 / ++codeLines;
    }
    table.aboveName[row] = Number(line < nameLine);
    table.nameLine[row] = Number(line === nameLine);
    table.late[row] = 1 / (lines.length - place);
    table.afterProse[row] = Number(kinds[line - 1] === LineKind.Prose);
    table.afterBlank[row] = Number(kinds[line - 1] === LineKind.Blank);
    table.beforeBlank[row] = Number(kinds[line + 1] === LineKind.Blank);
    const indent = Math.max(0, text.length - trimmed.length - margin);
    table.indent[row] = Math.log1p(indent * (text[0] === "\t" ? 1 : 0.25));
    table.length[row] = Math.log1p(trimmed.length / 10);
  }
}

function lendToNeighbours(table: Table, from: number, to: number): void {
  scaleTo(1, table.match, from, to);
  scaleTo(1, table.titleMatch, from, to);
  for (let row = from; row < to; row++) table.matchInCode[row] = table.match[row] * (1 - table.prose[row]);
  lend(table.match, table.after, 0.6, from, to, 1);
  lend(table.match, table.before, 0.6, to - 1, from - 1, -1);
  lend(table.condition, table.afterCondition, 0.5, from, to, 1);
  for (const name of NEAR_NAMES) {
    const own = table[NEAR[name][0]];
    const best = greatestIn(own, from, to);
    if (best === 0) continue;
    table[name].set(own.subarray(from, to), from);
    lend(own, table[name], NEAR[name][1], from, to, 1);
    lend(own, table[name], NEAR[name][1], to - 1, from - 1, -1);
    scaleTo(best, table[name], from, to);
  }
}

/** Adds to each row what the rows before it lend, in the direction of `step`. */
function lend(values: Float32Array, sums: Float32Array, fade: number, first: number, end: number, step: 1 | -1): void {
  for (let row = first, lent = 0; row !== end; row += step) {
    sums[row] += lent;
    lent = (lent + values[row]) * fade;
  }
}

function greatestIn(values: Float32Array, from: number, to: number): number {
  let best = 0;
  for (let row = from; row < to; row++) if (values[row] > best) best = values[row];
  return best;
}

function scaleTo(best: number, values: Float32Array, from: number, to: number): void {
  const factor = best / (greatestIn(values, from, to) || 1);
  for (let row = from; row < to; row++) values[row] *= factor;
}
