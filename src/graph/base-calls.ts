// What a base class from outside the repo may call, as a framework's view calls the `create` of its serializer.
import { reachable } from "../model/collections.js";
import { RefKind } from "../model/facts.js";
import { hashName } from "../model/hash.js";
import { Hint } from "../model/hints.js";
import { isCompound } from "../model/names-in-text.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { basesOf, isTestCode, kindOf } from "./lookup.js";
import { isUse } from "./pagerank.js";
import { type RefFinder, referencesFrom, unboundUses } from "./references.js";
import { rowsHolding } from "./rows.js";

/** Whether a method is likely there for such a base, since the repo itself never uses it. */
export function isForOutsideBase(snapshot: Snapshot, method: number, find: RefFinder): boolean {
  const { refBinding, refKind, symbolName } = snapshot.columns;
  const name = symbolName.at(method);
  if (kindOf(snapshot, method) !== "method" || name.startsWith("#") || isTestCode(snapshot, method)) return false;
  const isOutsideTests = (ref: number) => !isTestCode(snapshot, userOf(snapshot, ref, method));
  const bound = find(method).filter((ref) => refBinding[ref] === Binding.Resolved && isUse(refKind[ref]));
  if (bound.some(isOutsideTests) || !extendsOutside(snapshot, snapshot.parentOf(method))) return false;
  return !isCompound(name) || !unboundUses(snapshot, method, find).some(isOutsideTests);
}

/** The references by which the fields of such a class hand other such classes to its base. */
export function handedToOutsideBase(snapshot: Snapshot, type: number): number[] {
  const { refBinding, refKind, refTarget } = snapshot.columns;
  return (extendsOutside(snapshot, type) ? referencesFrom(snapshot, type) : []).filter((ref) => {
    if (refKind[ref] !== RefKind.Read || refBinding[ref] !== Binding.Resolved) return false;
    const field = userOf(snapshot, ref, type);
    const isInField = snapshot.parentOf(field) === type && /^(field|constant)$/.test(kindOf(snapshot, field));
    return isInField && extendsOutside(snapshot, refTarget[ref]);
  });
}

/** The methods that such a class's body names, as in `validate :check_tags`. */
export function callbacksOf(snapshot: Snapshot, type: number): number[] {
  const { refBinding, refTarget } = snapshot.columns;
  return (extendsOutside(snapshot, type) ? referencesFrom(snapshot, type) : [])
    .filter((ref) => refBinding[ref] === Binding.Resolved && userOf(snapshot, ref, -1) === type)
    .map((ref) => refTarget[ref])
    .filter((target) => kindOf(snapshot, target) === "method");
}

function userOf(snapshot: Snapshot, ref: number, otherwise: number): number {
  const around = snapshot.symbolAround(ref, snapshot.fileOfRef(ref));
  return around < 0 ? otherwise : around;
}

function extendsOutside(snapshot: Snapshot, type: number): boolean {
  const direct = snapshot.derived(typesWithOutsideBase);
  if (type < 0 || direct.size === 0 || kindOf(snapshot, type) !== "class") return false;
  return reachable([type], (each) => basesOf(snapshot, each)).some((each) => direct.has(each));
}

function typesWithOutsideBase(snapshot: Snapshot): Set<number> {
  const { refKind, refTarget } = snapshot.columns;
  const hints = rowsHolding(refTarget, hashName(Hint.OutsideBase)).filter((ref) => refKind[ref] === RefKind.Hint);
  return new Set(hints.map((ref) => snapshot.symbolAround(ref, snapshot.fileOfRef(ref))));
}
