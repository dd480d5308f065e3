import type { Snapshot } from "../model/snapshot.js";
import { definitionByLine } from "../rank/definitions.js";
import { type Definition, TOP_LEVEL } from "../rank/ranking.js";

/** A matching line lends the lines around it a share of its worth, less with each line between. */
const FADE = 0.85;
/** A definition that overruns its room by less than this is shown whole: a cut one costs a second call. */
const STRETCH = 2;

/**
 * A definition's lines in the order in which to show them: all of them where there is `room`, or else its first line
 * and those around its best matches. Blank lines and the lines of its members are left out.
 */
export function linesByWorth(
  snapshot: Snapshot,
  file: number,
  { symbol, hits }: Definition,
  source: readonly string[],
  room: number,
  mostRoom: number,
): { wanted: number[]; others: number[] } {
  const { symbolFirstLine, symbolEndLine } = snapshot.columns;
  const owners = definitionByLine(snapshot, file);
  const [first, last] = symbol === TOP_LEVEL ? [1, source.length] : [symbolFirstLine[symbol], symbolEndLine[symbol]];
  // A short field owns no lines, and is shown only when it is itself what matched.
  const owner = symbol === TOP_LEVEL ? symbol : owners[snapshot.columns.symbolLine[symbol]];
  const own: number[] = [];
  for (let line = first; line <= last; line++) if (owners[line] === owner && source[line - 1]?.trim()) own.push(line);
  const nameLine = symbol === TOP_LEVEL ? 0 : snapshot.columns.symbolLine[symbol];
  // What stands above the name, mostly its doc comment, comes last.
  const above = own.filter((line) => line < nameLine).reverse();
  const body = own.filter((line) => line >= nameLine);
  if (symbol !== TOP_LEVEL && body.length <= Math.max(room, Math.min(room * STRETCH, mostRoom))) {
    return { wanted: body, others: above };
  }

  const worth = new Float64Array(owners.length);
  for (const [line, score] of hits?.() ?? []) worth[line] = score;
  const below = worth.slice();
  for (let line = first + 1; line <= last; line++) worth[line] += worth[line - 1] * FADE;
  for (let line = last - 1; line >= first; line--) {
    worth[line] += below[line + 1] * FADE;
    below[line] += below[line + 1] * FADE;
  }
  worth[nameLine] = Number.MAX_VALUE;
  const ordered = body.sort((a, b) => worth[b] - worth[a] || a - b);
  return { wanted: ordered.slice(0, room), others: [...ordered.slice(room), ...above] };
}
