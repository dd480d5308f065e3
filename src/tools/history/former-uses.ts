// The uses of what a change took away. The index no longer knows what they meant, so the definitions are put back in a copy.
import { findDefinitions } from "../../graph/lookup.js";
import { overridersOf } from "../../graph/overrides.js";
import { usesOf } from "../../graph/references.js";
import type { Break } from "../../history/breaking.js";
import type { FileChange } from "../../history/file-change.js";
import { groupBy, memoize, once } from "../../model/collections.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Caller } from "./callers.js";

/** Gives the places that were bound to a lost member or default export, and are now bound to nothing. */
export function formerUses(
  workspace: Workspace,
  snapshot: Snapshot,
  breaks: readonly Break[],
  files: readonly FileChange[],
): (broken: Break) => Promise<Caller[]> {
  // Any other name still stands in the imports that ask for it.
  const isSought = ({ now, member, isDefault }: Break) => !now && (member || isDefault);
  const homes = new Set(breaks.filter(isSought).map(({ path }) => path));
  const oldTexts = new Map(
    files.flatMap(({ before }) => (before && homes.has(before.path) ? [[before.path, before.text] as const] : [])),
  );
  const restored = once(() =>
    workspace.snapshotWith(new Map(Array.from(oldTexts, ([path, text]) => [path, async () => text]))),
  );
  const movedLines = memoize((path: string) =>
    keptLines(oldTexts.get(path)!, textOrNothing(() => workspace.read(path)) ?? ""),
  );
  const boundPlaces = memoize((file: number) => {
    const { refStart, refLine, refColumn, refBinding } = snapshot.columns;
    const places = new Map<string, Binding>();
    for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
      const place = `${refLine[ref]}:${refColumn[ref]}`;
      if (places.get(place) !== Binding.Resolved) places.set(place, refBinding[ref]);
    }
    return places;
  });

  return async (broken) => {
    if (!isSought(broken)) return [];
    const before = await restored();
    const { refLine, refColumn } = before.columns;
    const callers: Caller[] = [];
    for (const symbol of findDefinitions(before, broken.symbol, { path: broken.path })) {
      // A subclass may supply a member that only the repo calls.
      const mayBeServed = broken.reason === "removed" && !broken.isPublic && overridersOf(before, symbol).length > 0;
      for (const { ref, file, confidence } of usesOf(before, symbol)) {
        const path = before.path(file);
        if (confidence !== "resolved" || snapshot.fileAt(path) < 0) continue;
        const line = oldTexts.has(path) ? movedLines(path).get(refLine[ref]) : refLine[ref];
        const now = boundPlaces(snapshot.fileAt(path)).get(`${line}:${refColumn[ref]}`);
        if (line === undefined || now === Binding.Resolved) continue;
        callers.push({ path, line, confidence: mayBeServed || now === Binding.Candidate ? "possible" : "resolved" });
      }
    }
    return callers;
  };
}

/** Where the old text's lines now stand. One whose copies changed in number cannot be told from them, and is left out. */
function keptLines(old: string, fresh: string): Map<number, number> {
  const [were, are] = [old, fresh].map((text) => {
    const lines = text.split(/\r?\n/);
    return groupBy(lines.keys(), (at) => lines[at]);
  });
  const kept = new Map<number, number>();
  for (const [text, places] of were) {
    const now = are.get(text);
    if (now?.length === places.length) for (const [i, at] of places.entries()) kept.set(at + 1, now[i] + 1);
  }
  return kept;
}
