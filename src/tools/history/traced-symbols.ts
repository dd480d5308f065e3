import { type RefFinder, usesOf } from "../../graph/references.js";
import type { Trail } from "../../history/trail.js";
import type { Snapshot } from "../../model/snapshot.js";

/** The other files that use a symbol, and those that only may. */
export function usingFiles(
  snapshot: Snapshot,
  symbol: number,
  find?: RefFinder,
): { sure: number[]; possible: number[] } {
  const home = snapshot.fileOfSymbol(symbol);
  const uses = usesOf(snapshot, symbol, find).filter((use) => use.file !== home);
  const sure = new Set(uses.filter((use) => use.confidence === "resolved").map((use) => use.file));
  return { sure: [...sure], possible: [...new Set(uses.map((use) => use.file))].filter((file) => !sure.has(file)) };
}

export const CUT_NOTES: Record<NonNullable<Trail["cut"]>, string> = {
  shallow: "older commits are missing from this shallow clone: git fetch --unshallow",
  unreadable: "an older version is withheld or too large, so history stops there",
};
