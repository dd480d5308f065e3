// What a base class from outside the repo may call, as a framework's view calls the `create` of its serializer.
import { reachable } from "../model/collections.js";
import { RefKind, SymbolFlag } from "../model/facts.js";
import { hashName } from "../model/hash.js";
import { Hint } from "../model/hints.js";
import { isCompound } from "../model/names-in-text.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { basesOf, isTestCode, kindOf, withMembers } from "./lookup.js";
import { isUse } from "./pagerank.js";
import { indexedFinder, indirectUses, type RefFinder, referencesFrom, unboundUses } from "./references.js";
import { handlerSymbol, routesOf } from "./routes.js";
import { rowsHolding } from "./rows.js";

/** Whether a method is likely there for such a base, or for what decorates its class, since the repo itself never uses it. */
export function isForOutsideBase(snapshot: Snapshot, method: number, find: RefFinder): boolean {
  const { refBinding, refKind, symbolName, symbolFlags } = snapshot.columns;
  const name = symbolName.at(method);
  if (kindOf(snapshot, method) !== "method" || name.startsWith("#") || isTestCode(snapshot, method)) return false;
  const isOutsideTests = (ref: number) => !isTestCode(snapshot, userOf(snapshot, ref, method));
  const bound = find(method).filter((ref) => refBinding[ref] === Binding.Resolved && isUse(refKind[ref]));
  if ([...bound, ...indirectUses(snapshot, method, find)].some(isOutsideTests)) return false;
  const type = snapshot.parentOf(method);
  const isRegistered = type >= 0 && symbolFlags[type] & symbolFlags[method] & SymbolFlag.Decorated;
  if (!isRegistered && !extendsOutside(snapshot, type)) return false;
  if (snapshot.derived(routeHandlers).has(method)) return false;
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

/** What may run once there is an instance: such methods, and those that its body names, as in `validate :check_tags`. */
export function callbacksOf(snapshot: Snapshot, type: number): number[] {
  const { refBinding, refTarget } = snapshot.columns;
  const named = (extendsOutside(snapshot, type) ? referencesFrom(snapshot, type) : [])
    .filter((ref) => refBinding[ref] === Binding.Resolved && userOf(snapshot, ref, -1) === type)
    .map((ref) => refTarget[ref])
    .filter((target) => kindOf(snapshot, target) === "method");
  const members = withMembers(snapshot, type).filter((member) => snapshot.parentOf(member) === type);
  return [...named, ...members.filter((member) => isForOutsideBase(snapshot, member, indexedFinder(snapshot)))];
}

/** Whether a reference is to the type of what a framework hands to a route's handler, as a validated request. */
export function isInjected(snapshot: Snapshot, ref: number, user: number): boolean {
  return snapshot.columns.refKind[ref] === RefKind.Type && snapshot.derived(routeHandlers).has(user);
}

function routeHandlers(snapshot: Snapshot): Set<number> {
  return new Set(Array.from(routesOf(snapshot).keys(), (route) => handlerSymbol(snapshot, route)));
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
