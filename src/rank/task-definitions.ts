import { once } from "../model/collections.js";
import { RefKind, SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { byWorth } from "./definitions.js";
import { type Finalist, lineSignals } from "./line-signals.js";
import { chances, predict } from "./model.js";
import { nameScores, symbolTerms } from "./name-scores.js";
import { type Definition, type RankedFile, TOP_LEVEL } from "./ranking.js";
import type { TaskEvidence } from "./task-signals.js";
import { WEIGHTS } from "./weights.js";

/** The lines of so many definitions are ranked, or as many as have so many lines between them. */
const FINALISTS = { definitions: 28, lines: 800 };
/** A definition with a smaller chance, or a smaller share of its file's, is left out. */
const LEAST_CHANCE = 0.002;
/** A comment whose `strength` is less is not what matched. */
const LEAST_PROSE_STRENGTH = 0.7;

/**
 * Gives a file's definitions, the likeliest to change first, given each file's chance. The lines of the likeliest of
 * all files compete with each other, and such a definition is worth what its lines are.
 */
export function definitionsForTask(snapshot: Snapshot, evidence: TaskEvidence, files: readonly RankedFile[]) {
  const { table } = evidence;
  const shares = sharesInFiles(snapshot, evidence);
  const ranked = once(() => rankLines(snapshot, evidence, lineFinalists(snapshot, evidence, files, shares)));
  return (file: number): Definition[] => {
    const read = table.files.find((read) => read.file === file);
    if (!read) return definitionsByName(snapshot, evidence, file);
    const definitions: Definition[] = [];
    for (let row = read.from; row < read.to; row++) {
      // With no lines ranked, the top of a file would be shown from its licence on.
      const { hits, gain = row === read.from && read.to > row + 1 ? 0 : 1 } = ranked().get(row) ?? {};
      if (shares[row] > LEAST_CHANCE)
        definitions.push({ symbol: table.symbols[row], score: shares[row] * gain, ...(hits && { hits: () => hits }) });
    }
    return definitions.sort((a, b) => b.score - a.score || a.symbol - b.symbol);
  };
}

/** By row of the table: the chance of each line in its definition, and by what factor they change the definition's. */
function rankLines(snapshot: Snapshot, evidence: TaskEvidence, finalists: Finalist[]) {
  const signals = lineSignals(snapshot, evidence, finalists);
  const all = chances(predict(evidence.models.line, signals));
  const before = finalists.reduce((sum, { chance }) => sum + chance, 0);
  return new Map(
    finalists.map(({ row, lines, from, chance }) => {
      const total = lines.reduce((sum, _, place) => sum + all[from + place], Number.MIN_VALUE);
      const hits = new Map<number, number>();
      lines.forEach((line, place) => {
        const share = all[from + place] / total;
        if (!signals.prose[from + place]) hits.set(line, share);
        // A comment seldom changes, but one that matched tells why the definition is there.
        else if (signals.strength[from + place] >= LEAST_PROSE_STRENGTH)
          hits.set(line, Math.max(share, 0.5 / lines.length));
      });
      return [row, { hits, gain: (total * before) / chance }];
    }),
  );
}

/** By row of the table, the chance that a change to the file is a change to that definition. */
export function sharesInFiles({ columns }: Snapshot, { table, definitionScores, task }: TaskEvidence): Float32Array {
  const isTest = (symbol: number) => symbol !== TOP_LEVEL && columns.symbolFlags[symbol] & SymbolFlag.Test;
  const shares = definitionScores.map((score, row) =>
    !task.asksForTests && isTest(table.symbols[row]) ? score + WEIGHTS.test.otherwise : score,
  );
  for (const { from, to } of table.files) shares.set(chances(shares.subarray(from, to)), from);
  return shares;
}

export function lineFinalists(
  snapshot: Snapshot,
  { table }: TaskEvidence,
  files: readonly RankedFile[],
  shares: Float32Array,
): Finalist[] {
  const candidates: Omit<Finalist, "lines" | "from">[] = [];
  for (const { file, score } of files.slice(0, FINALISTS.definitions)) {
    const read = table.files.find((read) => read.file === file);
    for (let row = read?.from ?? 0; read && row < read.to; row++)
      if (score * shares[row] > LEAST_CHANCE)
        candidates.push({ read, row, fileChance: score, chance: score * shares[row] });
  }
  const finalists: Finalist[] = [];
  let [from, room] = [0, FINALISTS.lines];
  for (const candidate of candidates.sort((a, b) => b.chance - a.chance)) {
    if (finalists.length === FINALISTS.definitions || room < 0) break;
    const { rowAt, source } = candidate.read;
    const lines: number[] = [];
    const imports = candidate.row === candidate.read.from ? importLines(snapshot, candidate.read.file) : undefined;
    for (let line = rowAt.indexOf(candidate.row, 1); line > 0; line = rowAt.indexOf(candidate.row, line + 1))
      if (source.kinds[line] && !imports?.has(line)) lines.push(line);
    if (lines.length) finalists.push({ ...candidate, lines, from });
    from += lines.length;
    room -= Math.min(lines.length, FINALISTS.lines / 5);
  }
  return finalists;
}

/** Imports hold every name that a file uses, and change only because something else does. */
function importLines({ columns }: Snapshot, file: number): Set<number> {
  const { importStart, importLine, refStart, refKind, refLine } = columns;
  const lines = new Set(importLine.subarray(importStart[file], importStart[file + 1]));
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++)
    if (refKind[ref] === RefKind.Import) lines.add(refLine[ref]);
  return lines;
}

function definitionsByName({ columns }: Snapshot, { task, weights }: TaskEvidence, file: number): Definition[] {
  const first = columns.symbolStart[file];
  const scores = nameScores(symbolTerms(columns, file, task.vocabulary), weights);
  const worth = (score: number, i: number) => (columns.symbolFlags[first + i] & SymbolFlag.Local ? 0 : score ** 2);
  return byWorth(new Map(Array.from(scores, (score, i) => [first + i, worth(score, i)])), 0);
}
