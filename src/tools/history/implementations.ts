import { findDefinitions, kindOf, languageOfFile, symbolsNamed, withMembers } from "../../graph/lookup.js";
import type { OutsideUse } from "../../graph/outside.js";
import { usesOf } from "../../graph/references.js";
import { rowsHolding } from "../../graph/rows.js";
import type { Break } from "../../history/breaking.js";
import { OVERRIDABLE } from "../../languages/reading/contracts.js";
import { RefKind, SymbolFlag } from "../../model/facts.js";
import { Hint } from "../../model/hints.js";
import type { Snapshot } from "../../model/snapshot.js";
import { Binding } from "../../model/snapshot.js";
import { type Caller, callerAt, declarationOf, type SourceAt } from "./callers.js";
import { unfitByMethods, unfitLiterals } from "./structural-types.js";

const ACCESSOR = /^(get|set|is)\p{Lu}/u;

/** Where a type implements one that gained a required member, and neither defines nor inherits that member. */
export async function unfitImplementations(
  snapshot: Snapshot,
  outside: OutsideUse,
  sourceAt: SourceAt,
  broken: Break,
): Promise<Caller[]> {
  const { symbolFlags, symbolName, symbolSignature } = snapshot.columns;
  const { now, requires = "" } = broken;
  /** Those that have no body. Where a body may stand apart from its class, only the declaration tells. */
  const abstractAmong = async (symbols: number[]) => {
    const found: number[] = [];
    for (const symbol of symbols.filter((each) => symbolFlags[each] & SymbolFlag.Abstract)) {
      const mayHaveBody = languageOfFile(snapshot, snapshot.fileOfSymbol(symbol))?.prototypes;
      if (!mayHaveBody || (await declarationOf(snapshot, sourceAt, symbol))?.contracts[0]?.isRequired)
        found.push(symbol);
    }
    return found;
  };
  const origins = findDefinitions(snapshot, now!.name, now);
  if (!origins.length) return [];
  const home = snapshot.fileOfSymbol(origins[0]);
  if (languageOfFile(snapshot, home)?.implicitInterfaces) return unfitByMethods(snapshot, outside, origins[0], broken);
  const { delegates, typesInParts } = (await sourceAt(home))?.declarations.rules ?? {};
  const namesakes = symbolsNamed(snapshot, requires);
  const abstract = new Set(await abstractAmong(namesakes));
  const parents = namesakes
    .filter((member) => !abstract.has(member))
    .map((member) => snapshot.parentOf(member))
    .filter((type) => type >= 0 && !origins.includes(type));
  const defining = new Set(
    typesInParts ? parents.flatMap((type) => symbolsNamed(snapshot, symbolName.at(type))) : parents,
  );
  if (origins.some((origin) => defining.has(origin))) return [];
  const types = new Set(origins);
  const stale = await unfitLiterals(snapshot, sourceAt, origins[0], broken);
  for (const type of types) {
    for (const { ref, subtype, confidence } of subtypesOf(snapshot, type)) {
      if (types.has(subtype) || outside.ancestorsOf(subtype).some((each) => defining.has(each))) continue;
      types.add(subtype);
      // One that is extended in turn may leave the member to its subtypes.
      const leavesIt =
        /^(interface|trait)$/.test(kindOf(snapshot, subtype)) ||
        (await abstractAmong(withMembers(snapshot, subtype))).length > 0 ||
        subtypesOf(snapshot, subtype).length > 0;
      const mayBeSupplied =
        delegates?.test(symbolSignature.at(subtype)) ||
        outside.ancestorsOf(subtype).some((each) => outside.hasHint(each, Hint.OutsideBase)) ||
        (symbolFlags[subtype] & SymbolFlag.Decorated && ACCESSOR.test(requires));
      if (!leavesIt) stale.push(callerAt(snapshot, ref, mayBeSupplied ? "possible" : confidence));
    }
  }
  return stale;
}

/** Where a type extends, or a member overrides, what has been closed to that. What is sealed stays open in its repo. */
export function barredSubtypes(snapshot: Snapshot, { now, closed, kind }: Break): Caller[] {
  const { refKind, refBinding, refTarget } = snapshot.columns;
  return (closed === "final" ? findDefinitions(snapshot, now!.name, now) : []).flatMap((symbol) =>
    OVERRIDABLE.test(kind)
      ? rowsHolding(refTarget, symbol)
          .filter((ref) => refKind[ref] === RefKind.Override && refBinding[ref] !== Binding.Unbound)
          .map((ref) => callerAt(snapshot, ref, "resolved"))
      : subtypesOf(snapshot, symbol).map(({ ref, confidence }) => callerAt(snapshot, ref, confidence)),
  );
}

function subtypesOf(snapshot: Snapshot, type: number) {
  const { refKind, symbolName } = snapshot.columns;
  const onlyAddsToIt = (subtype: number) =>
    kindOf(snapshot, subtype) === "impl" && symbolName.at(subtype) === symbolName.at(type);
  return usesOf(snapshot, type)
    .filter(({ ref }) => refKind[ref] === RefKind.Extends || refKind[ref] === RefKind.Implements)
    .map((use) => ({ ...use, subtype: snapshot.symbolAround(use.ref, use.file) }))
    .filter(({ subtype }) => subtype >= 0 && !onlyAddsToIt(subtype));
}
