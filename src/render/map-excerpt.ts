import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { type Definition, TOP_LEVEL } from "../rank/ranking.js";
import { LineKind, lineOf, type Source } from "../rank/source.js";

/** Some lines of a definition, and the share of its relevance that they bring for each token. */
export interface Window {
  lines: number[];
  cost: number;
  density: number;
}

/** For each line of a definition: its share of the relevance, its tokens, whether a gap comes before it, and 0 if it is bare. */
interface Lines {
  shares: number[];
  costs: number[];
  apart: boolean[];
  telling: number[];
}

/** Fewer lines, apart from others, cannot be understood. */
const LEAST_LINES = 3;
/** So many of them must be more than brackets or a closing tag. */
const LEAST_TELLING = 2;
const BARE = /^\s*(?:[()[\]{};,/>]+ ?[{(]?|<\/[\w.-]*>|@end\w+|end)\s*$/;
const MOST_LINES = 7;
/** In tokens. A gap costs the reader more than its mark does. */
const GAP_COST = 8;
const HEADER_COST = 12;
/** A longer comment is folded, but for the lines that matched. */
const LONGEST_PROSE = 2;
/** The share of a definition's relevance that goes to the lines with no hit, the first of them most. */
const UNMATCHED_SHARE = 0.2;

/**
 * A change often has several places, and one of them is enough to find the rest. So a definition's first lines shown
 * count so much more than their share, and its last so much less.
 */
const FIRST_SIGHT = 0.7;

/** A definition's own lines, less the blank ones and long comments. */
export function linesOf(
  snapshot: Snapshot,
  symbol: number,
  { kinds, owners }: Source,
  hits?: ReadonlyMap<number, number>,
) {
  const { symbolFirstLine, symbolLine, symbolEndLine } = snapshot.columns;
  const [first, last] = symbol === TOP_LEVEL ? [1, kinds.length] : [symbolFirstLine[symbol], symbolEndLine[symbol]];
  // A short field owns no lines, and is shown only when it is itself what matched.
  const owner = symbol === TOP_LEVEL ? symbol : owners[symbolLine[symbol]];
  const lines: number[] = [];
  for (let line = first, proseStart = 0, proseEnd = 0; line <= last; line++) {
    if (owners[line] !== owner || !kinds[line]) continue;
    if (kinds[line] === LineKind.Prose && line >= proseEnd) {
      for (proseStart = proseEnd = line; kinds[proseEnd] === LineKind.Prose || kinds[proseEnd] === LineKind.Blank; )
        proseEnd++;
      while (kinds[proseEnd - 1] === LineKind.Blank) proseEnd--;
    }
    if (line >= proseEnd || proseEnd - proseStart <= LONGEST_PROSE || hits?.has(line)) lines.push(line);
  }
  return lines;
}

/** The decorators, annotations or attributes above a definition's name: the first line of each. */
export function decoratorsOf({ columns }: Snapshot, symbol: number, source: Source): number[] {
  if (symbol === TOP_LEVEL || !(columns.symbolFlags[symbol] & SymbolFlag.Decorated)) return [];
  const found: number[] = [];
  for (let line = columns.symbolFirstLine[symbol]; line < columns.symbolLine[symbol]; line++)
    if (source.kinds[line] === LineKind.Code && /^\s*(?:@|#?\[)/.test(lineOf(source, line))) found.push(line);
  return found;
}

/** Windows on a definition, the most telling first, until they bring less than `least` a token or cost `room` tokens. */
export function windowsOn(snapshot: Snapshot, definition: Definition, source: Source, least: number, room: number) {
  const hits = definition.hits?.();
  const lines = linesOf(snapshot, definition.symbol, source, hits);
  const shares = sharesOf(lines, hits ?? new Map());
  const costs = lines.map((line) => costOf(lineOf(source, line)));
  const apart = lines.map(
    (line, i) => line > lines[i - 1] + 1 && source.kinds.subarray(lines[i - 1] + 1, line).includes(LineKind.Code),
  );
  const telling = lines.map((line) => Number(!BARE.test(lineOf(source, line))));
  const shown = new Uint8Array(lines.length + 1);
  const windows: Window[] = [];
  for (let spent = 0, unseen = 1, density = Number.POSITIVE_INFINITY; spent < room; ) {
    const best = densest({ shares, costs, apart, telling }, shown, windows.length ? 0 : HEADER_COST);
    density = Math.min(density, best.density * (1 + FIRST_SIGHT * (2 * unseen - best.share - 1)));
    unseen -= best.share;
    if (!(density > least)) break;
    shown.fill(1, best.from, best.to);
    spent += best.cost;
    windows.push({ lines: lines.slice(best.from, best.to), cost: best.cost, density });
  }
  return windows;
}

export function costOf(line: string): number {
  return 4 + Math.min(line.trim().length, 160) / 4;
}

function sharesOf(lines: number[], hits: ReadonlyMap<number, number>): number[] {
  const total = lines.reduce((sum, line) => sum + (hits.get(line) ?? 0), 0);
  const unmatched = (total ? UNMATCHED_SHARE : 1) / Math.log(lines.length + 2);
  const shares = lines.map((line, i) =>
    hits.has(line) ? hits.get(line)! / total : total ? UNMATCHED_SHARE / lines.length : unmatched / (i + 8),
  );
  const sum = shares.reduce((a, b) => a + b, 0);
  return shares.map((share) => share / sum);
}

/** The run of lines not yet shown that brings the most for its cost. One that touches a shown line may be short. */
function densest({ shares, costs, apart, telling }: Lines, shown: Uint8Array, extra: number) {
  const count = shares.length;
  let best = { from: 0, to: 0, share: 0, cost: 0, density: 0 };
  for (let from = 0; from < count; from++) {
    const joinsAbove = from > 0 && shown[from - 1] === 1 && !apart[from];
    for (
      let to = from + 1, share = 0, cost = extra, told = 0;
      to <= count && to - from <= MOST_LINES && !shown[to - 1];
      to++
    ) {
      if (to > from + 1 && apart[to - 1]) break;
      share += shares[to - 1];
      cost += costs[to - 1];
      told += telling[to - 1];
      const joinsBelow = shown[to] === 1 && !apart[to];
      const isWhole = (from === 0 || apart[from]) && (to === count || apart[to]);
      const isEnough = to - from >= LEAST_LINES && told >= LEAST_TELLING;
      if (!isEnough && !isWhole && !joinsAbove && !joinsBelow) continue;
      // Each side that is left open costs half a gap, and each side that closes one saves as much.
      const gaps = (joinsAbove ? -1 : from > 0 ? 1 : 0) + (joinsBelow ? -1 : to < count ? 1 : 0);
      const density = share / Math.max(cost / 2, cost + (gaps * GAP_COST) / 2);
      if (density > best.density) best = { from, to, share, cost, density };
    }
  }
  return best;
}
