import type { Snapshot } from "../model/snapshot.js";
import { definitionByLine } from "../rank/definitions.js";
import { type Definition, TOP_LEVEL } from "../rank/ranking.js";

/** A matching line lends the lines around it a share of its worth, less with each line between. */
const REACH = 24;
const FADE = 0.7;
/** A definition that overruns its room by less than this is shown whole: a cut one costs a second call. */
const STRETCH = 1.6;

/**
 * A definition's lines in the order in which to show them: all of them where there is `room`, or else its first line
 * and those around its best matches. Blank lines and the lines of its members are left out.
 */
export function linesByWorth(
  snapshot: Snapshot,
  file: number,
  { symbol, hits = new Map() }: Definition,
  source: readonly string[],
  room: number,
  mostRoom: number,
): { wanted: number[]; others: number[] } {
  const owners = definitionByLine(snapshot, file);
  const own: number[] = [];
  for (let line = 1; line <= source.length; line++) {
    if (owners[line] === symbol && source[line - 1].trim() !== "") own.push(line);
  }
  const nameLine = symbol === TOP_LEVEL ? 0 : snapshot.columns.symbolLine[symbol];
  // What stands above the name, mostly its doc comment, comes last.
  const above = own.filter((line) => line < nameLine).reverse();
  const body = own.filter((line) => line >= nameLine);
  if (symbol !== TOP_LEVEL && body.length <= Math.max(room, Math.min(room * STRETCH, mostRoom))) {
    return { wanted: body, others: above };
  }

  const worth = new Map<number, number>();
  for (const [hit, score] of hits) {
    for (let line = hit - REACH; line <= hit + REACH; line++) {
      worth.set(line, (worth.get(line) ?? 0) + score * FADE ** Math.abs(line - hit));
    }
  }
  worth.set(nameLine, Number.MAX_VALUE);
  const ordered = body
    .filter((line) => symbol !== TOP_LEVEL || worth.has(line))
    .sort((a, b) => (worth.get(b) ?? 0) - (worth.get(a) ?? 0) || a - b);
  return { wanted: ordered.slice(0, room), others: [...ordered.slice(room), ...above] };
}
