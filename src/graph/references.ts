import { RefKind, SymbolFlag } from "../model/facts.js";
import { hashBareName, hashName } from "../model/hash.js";
import { Binding, ImportTarget, type Snapshot } from "../model/snapshot.js";
import { isMember, kindOf, languageOfFile, withMembers } from "./lookup.js";
import { overriddenBy, overridersOf } from "./overrides.js";
import { isUse } from "./pagerank.js";
import { indexRows, rowsHolding } from "./rows.js";

export interface Use {
  /** A row of the snapshot's reference columns. */
  ref: number;
  file: number;
  confidence: "resolved" | "possible";
}

/** Gives the references whose `refTarget` is a value. */
export type RefFinder = (target: number) => Iterable<number>;

/** The references that mean `symbol` or may mean it, in order of path, line and column. */
export function usesOf(snapshot: Snapshot, symbol: number, find: RefFinder = scanFor(snapshot)): Use[] {
  const { refBinding, refKind } = snapshot.columns;
  const uses = new Map<number, Use>();
  const add = (ref: number, confidence: Use["confidence"]) => {
    if (refKind[ref] === RefKind.Override || uses.has(ref)) return;
    uses.set(ref, { ref, file: snapshot.fileOfRef(ref), confidence });
  };
  for (const ref of find(symbol)) {
    if (refBinding[ref] !== Binding.Unbound) add(ref, refBinding[ref] === Binding.Resolved ? "resolved" : "possible");
  }
  for (const ref of indirectUses(snapshot, symbol, find)) add(ref, "possible");
  for (const ref of unboundUses(snapshot, symbol, find)) add(ref, "possible");
  return [...uses.values()].sort((a, b) => a.ref - b.ref);
}

/**
 * References bound to something else that may reach `symbol`: a member that it overrides, a field that overrides it, or
 * a constructor's class.
 */
export function* indirectUses(snapshot: Snapshot, symbol: number, find: RefFinder): Generator<number> {
  const { refBinding, refKind } = snapshot.columns;
  if (isConstructor(snapshot, symbol)) {
    for (const ref of find(snapshot.parentOf(symbol))) {
      const constructs = refKind[ref] === RefKind.New || refKind[ref] === RefKind.Call || refKind[ref] === RefKind.Jsx;
      if (constructs && refBinding[ref] !== Binding.Unbound && !picksConstructor(snapshot, ref)) yield ref;
    }
    return;
  }
  // A subclass that assigns its base's field fills the same slot, where an overriding method replaces the base's.
  const sameSlot = kindOf(snapshot, symbol) === "field" ? overridersOf(snapshot, symbol) : [];
  for (const other of [...overriddenBy(snapshot, symbol), ...sameSlot]) {
    for (const ref of find(other)) if (refBinding[ref] !== Binding.Unbound && isUse(refKind[ref])) yield ref;
  }
}

/** Whether the linker also bound this mention of a class to one of its constructors, which leaves nothing to guess. */
function picksConstructor(snapshot: Snapshot, ref: number): boolean {
  const { refLine, refColumn, refBinding, refTarget } = snapshot.columns;
  return [ref - 1, ref + 1].some(
    (twin) =>
      refLine[twin] === refLine[ref] &&
      refColumn[twin] === refColumn[ref] &&
      refBinding[twin] === Binding.Resolved &&
      snapshot.parentOf(refTarget[twin]) === refTarget[ref],
  );
}

/** References by the name of `symbol` whose receiver or origin is unknown. */
export function* unboundUses(snapshot: Snapshot, symbol: number, find: RefFinder): Generator<number> {
  const { refBinding, refKind, refTarget, symbolName, symbolFlags } = snapshot.columns;
  const member = isMember(snapshot, symbol);
  if (isConstructor(snapshot, symbol) || (!member && symbolFlags[symbol] & SymbolFlag.Local)) return;
  const name = symbolName.at(symbol);
  const home = snapshot.fileOfSymbol(symbol);
  const { family, depth } = languageOfFile(snapshot, home) ?? {};
  const global = isScript(snapshot, home);
  const bare = member ? [] : [...find(hashBareName(name))];
  for (const ref of [...find(hashName(name)), ...bare]) {
    if (refBinding[ref] !== Binding.Unbound || refKind[ref] === RefKind.Override) continue;
    const file = snapshot.fileOfRef(ref);
    if (languageOfFile(snapshot, file)?.family !== family || (name.startsWith("#") && file !== home)) continue;
    const isBare = refTarget[ref] !== hashName(name);
    // A module that is passed around as a value, as `Promise.all` passes `import()`'s, is an unknown receiver.
    const inReach = isBare ? global : importsFile(snapshot, file, home);
    if (
      member
        ? isUse(refKind[ref])
        : inReach || depth === "named" || importsFile(snapshot, file, ImportTarget.Unresolved)
    )
      yield ref;
  }
}

/** The references with this name that are bound to nothing, in any language. */
export function unboundNamed(snapshot: Snapshot, name: string): number[] {
  const { refTarget, refBinding, refKind } = snapshot.columns;
  return [...rowsHolding(refTarget, hashName(name)), ...rowsHolding(refTarget, hashBareName(name))]
    .sort((a, b) => a - b)
    .filter((ref) => refBinding[ref] === Binding.Unbound && refKind[ref] !== RefKind.Override);
}

/** The references made in `symbol` and what it nests, unbound ones included. */
export function referencesFrom(snapshot: Snapshot, symbol: number): number[] {
  const { refStart, refKind } = snapshot.columns;
  const file = snapshot.fileOfSymbol(symbol);
  const inside = new Set(withMembers(snapshot, symbol));
  const refs: number[] = [];
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (refKind[ref] !== RefKind.Override && inside.has(snapshot.symbolAround(ref, file))) refs.push(ref);
  }
  return refs;
}

export function isConstructor(snapshot: Snapshot, symbol: number): boolean {
  return kindOf(snapshot, symbol) === "constructor" && snapshot.parentOf(symbol) >= 0;
}

/** A finder for asking about many symbols: it indexes every reference once for the snapshot. */
export function indexedFinder(snapshot: Snapshot): RefFinder {
  return snapshot.derived(indexReferences);
}

function indexReferences({ columns }: Snapshot): RefFinder {
  return indexRows(columns.refTarget);
}

function scanFor(snapshot: Snapshot): RefFinder {
  return (target) => rowsHolding(snapshot.columns.refTarget, target);
}

/** A JavaScript file that exports nothing is a script, whose names any other may use. */
export function isScript(snapshot: Snapshot, file: number): boolean {
  return languageOfFile(snapshot, file)?.family === "javascript" && !exportsAnything(snapshot, file);
}

function exportsAnything(
  { columns: { symbolStart, symbolFlags, symbolParentDistance } }: Snapshot,
  file: number,
): boolean {
  for (let symbol = symbolStart[file]; symbol < symbolStart[file + 1]; symbol++) {
    if (symbolFlags[symbol] & SymbolFlag.Exported && symbolParentDistance[symbol] === 0) return true;
  }
  return false;
}

function importsFile({ columns: { importStart, importTarget } }: Snapshot, file: number, target: number): boolean {
  return importTarget.subarray(importStart[file], importStart[file + 1]).includes(target);
}
