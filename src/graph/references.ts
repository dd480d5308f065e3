import { isInvocation, isWritten, RefKind, SymbolFlag } from "../model/facts.js";
import { hashBareName, hashName } from "../model/hash.js";
import { moduleAsValue } from "../model/hints.js";
import { isCompound } from "../model/names-in-text.js";
import { Binding, ImportTarget, type Snapshot } from "../model/snapshot.js";
import { isMember, isTestFile, kindOf, languageOfFile, withMembers } from "./lookup.js";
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
export type RefFinder = (target: number) => readonly number[];

/** The references that mean `symbol` or may mean it, in order of path, line and column. */
export function usesOf(snapshot: Snapshot, symbol: number, find?: RefFinder): Use[] {
  return referencesTo(snapshot, symbol, find)
    .sort((a, b) => a - b)
    .map((ref) => ({
      ref,
      file: snapshot.fileOfRef(ref),
      confidence: isBoundTo(snapshot, ref, symbol) ? "resolved" : "possible",
    }));
}

/** The rows of those references, each once, those bound to it first and in order. */
export function referencesTo(snapshot: Snapshot, symbol: number, find: RefFinder = scanFor(snapshot)): number[] {
  const { refBinding, refKind } = snapshot.columns;
  const direct = find(symbol).filter((ref) => refBinding[ref] !== Binding.Unbound && isWritten(refKind[ref]));
  return direct.concat(indirectUses(snapshot, symbol, find), unboundUses(snapshot, symbol, find));
}

export function isBoundTo({ columns }: Snapshot, ref: number, symbol: number): boolean {
  return columns.refTarget[ref] === symbol && columns.refBinding[ref] === Binding.Resolved;
}

/**
 * References bound to something else that may reach `symbol`: a member that it overrides, a field that overrides it, or
 * a constructor's class.
 */
export function indirectUses(snapshot: Snapshot, symbol: number, find: RefFinder): number[] {
  const { refBinding, refKind } = snapshot.columns;
  if (isConstructor(snapshot, symbol)) {
    return find(snapshot.parentOf(symbol)).filter((ref) => {
      const constructs = isInvocation(refKind[ref]);
      return constructs && refBinding[ref] !== Binding.Unbound && !picksConstructor(snapshot, ref);
    });
  }
  // A subclass that assigns its base's field fills the same slot, where an overriding method replaces the base's.
  const sameSlot = kindOf(snapshot, symbol) === "field" ? overridersOf(snapshot, symbol) : [];
  const others = overriddenBy(snapshot, symbol).concat(sameSlot);
  const refs: number[] = [];
  for (const other of others.length > 1 ? new Set(others) : others) {
    for (const ref of find(other)) if (refBinding[ref] !== Binding.Unbound && isUse(refKind[ref])) refs.push(ref);
  }
  return refs;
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
export function unboundUses(snapshot: Snapshot, symbol: number, find: RefFinder): number[] {
  const { refBinding, refKind, refTarget, symbolName, symbolFlags } = snapshot.columns;
  const member = isMember(snapshot, symbol);
  if (isConstructor(snapshot, symbol) || (!member && symbolFlags[symbol] & SymbolFlag.Local)) return [];
  const name = symbolName.at(symbol);
  const asMember = hashName(name);
  const named = member ? find(asMember) : find(asMember).concat(find(hashBareName(name)));
  if (named.length === 0) return [];
  const home = snapshot.fileOfSymbol(symbol);
  const { family, depth } = languageOfFile(snapshot, home) ?? {};
  const global = !member && isScript(snapshot, home);
  return named.filter((ref) => {
    if (refBinding[ref] !== Binding.Unbound || refKind[ref] === RefKind.Override) return false;
    const file = snapshot.fileOfRef(ref);
    if (languageOfFile(snapshot, file)?.family !== family || (name.startsWith("#") && file !== home)) return false;
    if (member) return isUse(refKind[ref]);
    // A module that is passed around as a value, as `Promise.all` passes `import()`'s, is an unknown receiver.
    const inReach =
      refTarget[ref] === asMember ? importsFile(snapshot, file, home) || isHandedAround(snapshot, symbol) : global;
    return inReach || depth === "named" || importsFile(snapshot, file, ImportTarget.Unresolved);
  });
}

/** Whether code may reach an export with no import, as a plug-in's `this.$api.listUsers()` does. A plain word tells too little. */
export function isHandedAround(snapshot: Snapshot, symbol: number): boolean {
  const { symbolFlags, symbolName } = snapshot.columns;
  if (!(symbolFlags[symbol] & SymbolFlag.Exported) || !isCompound(symbolName.at(symbol))) return false;
  const hint = moduleAsValue(snapshot.path(snapshot.fileOfSymbol(symbol)));
  return snapshot.derived(hintsOutsideTests).has(hashName(hint));
}

function hintsOutsideTests(snapshot: Snapshot): Set<number> {
  const { refKind, refTarget } = snapshot.columns;
  const hints = rowsHolding(refKind, RefKind.Hint).filter((ref) => !isTestFile(snapshot, snapshot.fileOfRef(ref)));
  return new Set(hints.map((ref) => refTarget[ref]));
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
    if (isWritten(refKind[ref]) && inside.has(snapshot.symbolAround(ref, file))) refs.push(ref);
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

/** A finder for asking about a few symbols. */
export function scanFor(snapshot: Snapshot): RefFinder {
  return (target) => rowsHolding(snapshot.columns.refTarget, target);
}

/** See `Language.hasScripts`. */
export function isScript(snapshot: Snapshot, file: number): boolean {
  return Boolean(languageOfFile(snapshot, file)?.hasScripts) && !exportsAnything(snapshot, file);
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
