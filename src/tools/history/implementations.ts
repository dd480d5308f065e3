import { findDefinitions, kindOf, languageOfFile, symbolsNamed, withMembers } from "../../graph/lookup.js";
import { OutsideUse } from "../../graph/outside.js";
import { scanFor, usesOf } from "../../graph/references.js";
import type { Break } from "../../history/breaking.js";
import { RefKind, SymbolFlag } from "../../model/facts.js";
import { Hint } from "../../model/hints.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { conventionsOf } from "../graph/outside.js";
import { type Caller, callerAt, type SourceAt } from "./callers.js";
import { unfitByMethods, unfitLiterals } from "./structural-types.js";

const ACCESSOR = /^(get|set|is)\p{Lu}/u;

/** Where a type implements one that gained a required member, and neither defines nor inherits that member. */
export async function unfitImplementations(
  workspace: Workspace,
  snapshot: Snapshot,
  sourceAt: SourceAt,
  broken: Break,
): Promise<Caller[]> {
  const { symbolFlags, symbolName, symbolSignature } = snapshot.columns;
  const { now, requires = "" } = broken;
  const outside = new OutsideUse(snapshot, await conventionsOf(workspace, snapshot), scanFor(snapshot));
  const isAbstract = (symbol: number) => (symbolFlags[symbol] & SymbolFlag.Abstract) !== 0;
  const origins = findDefinitions(snapshot, now!.name, now);
  if (!origins.length) return [];
  const home = snapshot.fileOfSymbol(origins[0]);
  if (languageOfFile(snapshot, home)?.implicitInterfaces) return unfitByMethods(snapshot, outside, origins[0], broken);
  const { delegates, typesInParts } = (await sourceAt(home))?.declarations.rules ?? {};
  const parents = symbolsNamed(snapshot, requires)
    .filter((member) => !isAbstract(member))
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
        withMembers(snapshot, subtype).some(isAbstract) ||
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

/** Where a type extends one that may no longer be extended. A sealed one lists those of the repo. */
export function barredSubtypes(snapshot: Snapshot, { now, closed }: Break): Caller[] {
  return (closed === "final" ? findDefinitions(snapshot, now!.name, now) : [])
    .flatMap((type) => subtypesOf(snapshot, type))
    .map(({ ref, confidence }) => callerAt(snapshot, ref, confidence));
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
