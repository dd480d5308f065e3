import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { inTitle, type Task } from "./task.js";

/** The symbols that a task names, each with how surely it means that one. */
export interface NamedSymbols {
  /** All of them, by how telling the name is beside the best. */
  named: Map<number, number>;
  /** Those of its first line. */
  titled: Map<number, number>;
  /** Those whose owners it names too. */
  withOwner: Map<number, number>;
}

/** How much a name counts that may be just a word. */
const PLAIN_NAME = 0.5;

/** `weights` are those of the terms, and only `wanted` files count. */
export function namedSymbols(
  snapshot: Snapshot,
  { identifiers, terms, text }: Task,
  weights: Float32Array,
  heaviest: number,
  wanted: (file: number) => boolean,
): NamedSymbols {
  const [named, titled, withOwner] = [0, 1, 2].map(() => new Map<number, number>());
  for (const [name, all] of definitionsOfNames(snapshot, identifiers.keys())) {
    const symbols = all.filter((symbol) => wanted(snapshot.fileOfSymbol(symbol)));
    const owners = symbols.map((symbol) => {
      const parent = snapshot.parentOf(symbol);
      return parent < 0 ? snapshot.columns.symbolOwner.at(symbol) : snapshot.columns.symbolName.at(parent);
    });
    // `Cart.add` means the `add` of `Cart` before any other.
    const shares = owners.map((owner) => (owner === "" ? 2 : identifiers.has(owner) ? 8 : 1));
    const total = shares.reduce((sum, share) => sum + share, 0);
    const term = terms[identifiers.get(name)!];
    const weight = weights[identifiers.get(name)!] * (term.likeCode ? 1 : PLAIN_NAME);
    symbols.forEach((symbol, i) => {
      const share = shares[i] / total;
      named.set(symbol, weight * share ** 0.7);
      if (inTitle(term)) titled.set(symbol, (term.likeCode || term.marks ? 1 : PLAIN_NAME) * Math.sqrt(share));
      if (!identifiers.has(owners[i])) return;
      const together = [".", "::", "#"].some((joint) => text.includes(owners[i] + joint + name));
      withOwner.set(symbol, (together ? 0.6 : 0.25) * (inTitle(term) ? 2 : 1));
    });
  }
  // Where the task names nothing in earnest, the best of a poor lot is still poor.
  let best = heaviest / 3;
  for (const weight of named.values()) best = Math.max(best, weight);
  for (const [symbol, weight] of named) named.set(symbol, weight / best);
  return { named, titled, withOwner };
}

/** The definitions, locals aside, of each of many names, in one pass that decodes few of the others. */
function definitionsOfNames(snapshot: Snapshot, names: Iterable<string>): Map<string, number[]> {
  const { symbolName, symbolFlags } = snapshot.columns;
  const found = new Map(Array.from(names, (name): [string, number[]] => [name, []]));
  if (found.size === 0) return found;
  const wanted = new Uint8Array(1 << 16);
  for (const name of found.keys()) wanted[sketch(Buffer.from(name), 0, Buffer.byteLength(name))] = 1;
  const { bytes, starts } = symbolName;
  for (let symbol = 0; symbol < starts.length - 1; symbol++) {
    if (!wanted[sketch(bytes, starts[symbol], starts[symbol + 1] - 1)] || symbolFlags[symbol] & SymbolFlag.Local)
      continue;
    found.get(symbolName.at(symbol))?.push(symbol);
  }
  return found;
}

function sketch(bytes: Uint8Array, start: number, end: number): number {
  return ((end - start) * 2731 + bytes[start] * 509 + bytes[(start + end) >> 1] * 31 + bytes[end - 1]) & 0xffff;
}
