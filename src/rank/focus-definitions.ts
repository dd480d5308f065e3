import { isUse } from "../graph/pagerank.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { byWorth, definitionByLine } from "./definitions.js";
import { type Definition, TOP_LEVEL } from "./ranking.js";

/** The references into and out of some symbols. */
export interface SymbolTies {
  /** By file, the lines of the definitions that the symbols use, once for each use. */
  used: Map<number, number[]>;
  /** The lines of a file that use the symbols. */
  usesIn(file: number): number[];
}

/** `homes` are the files that define the symbols. */
export function symbolTies(snapshot: Snapshot, symbols: ReadonlySet<number>, homes: readonly number[]): SymbolTies {
  const { refTarget, refLine, symbolLine } = snapshot.columns;
  const used = new Map<number, number[]>();
  for (const file of homes) {
    for (const ref of usesOf(snapshot, file, (ref) => symbols.has(snapshot.symbolAround(ref, file)))) {
      const home = snapshot.fileOfSymbol(refTarget[ref]);
      if (!used.get(home)?.push(symbolLine[refTarget[ref]])) used.set(home, [symbolLine[refTarget[ref]]]);
    }
  }
  return {
    used,
    usesIn: (file) => usesOf(snapshot, file, (ref) => symbols.has(refTarget[ref])).map((ref) => refLine[ref]),
  };
}

/** A file's definitions that use the symbols or are used by them, by the number of uses. */
export function tiedDefinitions(snapshot: Snapshot, { used, usesIn }: SymbolTies, file: number): Definition[] {
  const owners = definitionByLine(snapshot, file);
  const uses = new Map<number, number>();
  const hits = new Map<number, Map<number, number>>();
  for (const line of [...(used.get(file) ?? []), ...usesIn(file)]) {
    const symbol = owners[line] ?? TOP_LEVEL;
    uses.set(symbol, (uses.get(symbol) ?? 0) + 1);
    hits.set(symbol, (hits.get(symbol) ?? new Map()).set(line, 1));
  }
  return byWorth(uses, 0).map((definition) => ({ ...definition, hits: () => hits.get(definition.symbol)! }));
}

function usesOf({ columns }: Snapshot, file: number, keep: (ref: number) => boolean): number[] {
  const { refStart, refBinding, refKind } = columns;
  const refs: number[] = [];
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (refBinding[ref] === Binding.Resolved && isUse(refKind[ref]) && keep(ref)) refs.push(ref);
  }
  return refs;
}
