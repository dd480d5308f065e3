import { SymbolFlag } from "../model/facts.js";
import type { OutlineSymbol } from "./outline.js";

const VALUE_KINDS = new Set(["variable", "constant", "field", "property", "variant"]);

/**
 * Sorts symbols' indexes by what a cut outline should keep: outer before inner, then by `rankOf`, then by what the file
 * alone tells (public, a definition rather than a value, long).
 */
export function byImportance(
  symbols: readonly OutlineSymbol[],
  indexes: readonly number[],
  rankOf: (symbol: OutlineSymbol) => number = () => 0,
): number[] {
  const depths = depthsOf(symbols);
  const ranks = symbols.map(rankOf);
  const weights = symbols.map(weightOf);
  return indexes.toSorted((a, b) => depths[a] - depths[b] || ranks[b] - ranks[a] || weights[b] - weights[a] || a - b);
}

/** A test block counts one level down, so that no definition gives way to one. */
export function depthsOf(symbols: readonly OutlineSymbol[]): number[] {
  const depths: number[] = [];
  for (const { parent, kind } of symbols) depths.push(parent < 0 ? Number(kind === "test") : depths[parent] + 1);
  return depths;
}

function weightOf({ flags, kind, line, endLine }: OutlineSymbol): number {
  return (flags & SymbolFlag.Exported ? 3 : 1) * (VALUE_KINDS.has(kind) ? 1 : 2) * Math.log2(endLine - line + 2);
}
