import { diffArrays } from "diff";
import type { SyntaxTree } from "../model/syntax.js";
import { type BufferRange, rangeAt, type Stretch } from "./positions.js";

export interface ChangedRegion {
  kind: "insert" | "delete" | "replace";
  oldRange: BufferRange;
  newRange: BufferRange;
  oldText: string;
  newText: string;
}

export interface Change {
  before: Stretch;
  after: Stretch;
}

/** The search costs the square of this. Past it, all between the first change and the last is one. */
const MAX_CHANGED_LINES = 1000;

export function changedRegions(before: SyntaxTree, after: SyntaxTree): ChangedRegion[] {
  return changesBetween(before.source, after.source).map((change) => {
    const oldText = before.source.slice(...change.before);
    const newText = after.source.slice(...change.after);
    const kind = !oldText ? "insert" : newText ? "replace" : "delete";
    return {
      kind,
      oldRange: rangeAt(before, ...change.before),
      newRange: rangeAt(after, ...change.after),
      oldText,
      newText,
    };
  });
}

/** Each run of changed lines, narrowed to the characters that differ. */
export function changesBetween(before: string, after: string): Change[] {
  // The pattern by which `diffLines` splits can overflow the stack on a line of megabytes.
  const linesOf = (text: string) => text.split(/(?<=\n)/).filter(Boolean);
  const parts = diffArrays(linesOf(before), linesOf(after), { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [narrow(before, after, { before: [0, before.length], after: [0, after.length] })];
  const changes: Change[] = [];
  let [old, fresh] = [0, 0];
  let open: Change | undefined;
  for (const { added, removed, value } of [...parts, { added: false, removed: false, value: [] }]) {
    const [from, to] = [open?.before[0] ?? old, open?.after[0] ?? fresh];
    const { length } = value.join("");
    if (!added) old += length;
    if (!removed) fresh += length;
    if (open && !added && !removed) changes.push(narrow(before, after, open));
    open = added || removed ? { before: [from, old], after: [to, fresh] } : undefined;
  }
  return changes;
}

/** Never between the halves of an emoji or of a CRLF, where an editor has no point. */
function narrow(before: string, after: string, { before: [a, aEnd], after: [b, bEnd] }: Change): Change {
  const most = Math.min(aEnd - a, bEnd - b);
  let head = 0;
  while (head < most && before[a + head] === after[b + head]) head++;
  if (splitsPair(before, a + head) || splitsPair(after, b + head)) head--;
  let tail = 0;
  while (tail < most - head && before[aEnd - tail - 1] === after[bEnd - tail - 1]) tail++;
  if (splitsPair(before, aEnd - tail) || splitsPair(after, bEnd - tail)) tail--;
  return { before: [a + head, aEnd - tail], after: [b + head, bEnd - tail] };
}

function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff || (text[offset - 1] === "\r" && text[offset] === "\n");
}

/** Where a stretch is after the changes. Undefined if either of its ends was rewritten. */
export function follow(changes: readonly Change[], [start, end]: Stretch): Stretch | undefined {
  let [from, to] = [start, end];
  for (const { before, after } of changes) {
    const growth = after[1] - after[0] - (before[1] - before[0]);
    if (before[1] <= start) [from, to] = [from + growth, to + growth];
    else if (before[0] >= end) break;
    else if (before[0] > start && before[1] < end) to += growth;
    else return undefined;
  }
  return [from, to];
}
