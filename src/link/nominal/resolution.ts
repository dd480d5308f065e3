// Overload resolution: of the declarations that a name may mean, the one that a call's arguments pick.

import { Space } from "../../languages/reading/scopes.js";
import { once } from "../../model/collections.js";
import { CONSTRUCTOR } from "../../model/facts.js";
import {
  itemsOf,
  Op,
  operandA,
  operandB,
  operandC,
  opOf,
  ParameterFlag,
  type Term,
  UNKNOWN,
} from "../../model/terms.js";
import { type Call, parametersOf, placeArguments } from "../arguments.js";
import { isCallable, isExtension, valueOfTarget } from "../declarations.js";
import { overrides } from "../hiding.js";
import { companionOf } from "../hierarchy.js";
import { confirmed, hidesOutside, isNoFunction } from "../includes/calls.js";
import { ruleMember } from "../members.js";
import { extendedBy, MISMATCH, sameParameters } from "../overloads.js";
import { arityOf, type Signature, signaturesOf, typeParameterList } from "../signatures.js";
import {
  allSame,
  Is,
  NO_TARGETS,
  optionsOf,
  type Target,
  UNKNOWN_TARGETS,
  UNKNOWN_VALUE,
  type Unit,
  type Value,
} from "../values.js";
import { suitability } from "./assignability.js";
import { constructsOutsideType } from "./extension-blocks.js";
import { search, type Tier } from "./lookup.js";

/** The arguments are too many, too few or wrongly labelled. */
const MISSHAPEN = MISMATCH * 1000;

/** What a `Lookup` or a `Select` denotes where it is not called. */
export function namedTargets(unit: Unit, term: Term): readonly Target[] {
  const { tiers, otherwise } = search(unit, term, false);
  // With no labels, a name means a function only where it means nothing else.
  const values = unit.rules.argumentLabels ? tiers[0]?.targets.filter((each) => !isCallableTarget(each)) : undefined;
  if (values?.length && values.length < tiers[0].targets.length) return best({ targets: values }, () => 0).targets;
  if (tiers.length && !unit.rules.overloads && !tiers[0].scores) return tiers[0].targets;
  return tiers.length ? best(tiers[0], (index) => tiers[0].scores?.[index] ?? 0).targets : otherwise;
}

/** The best of the nearest tier in which anything takes the call's arguments. */
export function chosenCallees(call: Call): readonly Target[] {
  if (!call.unit.rules.overloads) return call.unit.targets(call.callee);
  const { tiers, otherwise } = search(call.unit, call.callee, true);
  const { translationUnits } = call.unit.rules;
  if (translationUnits && tiers[0]?.targets.some(isNoFunction)) return tiers[0].targets;
  // Arguments are evaluated only where there is a choice.
  const isAlone = tiers.length === 1 && tiers[0].targets.length === 1;
  let nearest: ReturnType<typeof best> | undefined;
  for (const tier of tiers) {
    const chosen = best(
      tier,
      (index) => (tier.scores?.[index] ?? 0) + scoreOfTarget(tier.targets[index], call, isAlone),
    );
    if (chosen.score > MISSHAPEN / 2 && call.unit.rules.extensionBlocks && chosen.targets.every(constructsOutsideType))
      return evidentAmong(chosen.targets, call);
    if (chosen.score > MISMATCH / 2)
      return plainest(translationUnits ? confirmed(chosen.targets, call) : chosen.targets, call);
    if (!nearest || (nearest.score <= MISSHAPEN / 2 && chosen.score > MISSHAPEN / 2)) nearest = chosen;
  }
  if (!nearest) return otherwise;
  // Frameworks' own overloads are out of sight, and labels leave no doubt.
  const mayBeOutside = otherwise !== UNKNOWN_TARGETS || nearest.targets.some(({ isIndirect }) => isIndirect);
  if (call.unit.rules.argumentLabels && mayBeOutside && nearest.score <= MISSHAPEN / 2) return otherwise;
  // The code compiles, so either an argument's type was misjudged, or the callee is one from outside.
  if (nearest.score > MISSHAPEN / 2 || (translationUnits && nearest.targets.every(hidesOutside)))
    return nearest.targets;
  if (nearest.targets.some(({ declaration }) => declaration && isExtension(declaration))) return otherwise;
  return nearest.targets.map((target) => ({ ...target, isIndirect: true }));
}

/** Where no label tells them from overloads out of sight, only the arguments' types can. */
function evidentAmong(targets: readonly Target[], call: Call): readonly Target[] {
  if (call.args.some((argument) => unlabelled(call.unit, argument) !== argument)) return plainest(targets, call);
  return targets.flatMap((target) => {
    const score = scoreOfTarget(target, call, false);
    return score < MISMATCH / 2 ? [] : { ...target, isIndirect: score <= 0 };
  });
}

/** Of overloads that ask the same of these arguments, whatever their types, one with no more to fill in wins. */
function plainest(targets: readonly Target[], call: Call): readonly Target[] {
  if (targets.length < 2) return targets;
  const shapes = targets.map((target) => {
    const [signature] = signaturesOf(valueOfTarget(target));
    if (!signature) return undefined;
    const { unit } = signature;
    const cells = parametersOf(signature);
    const placed = placeArguments(signature, call, cells);
    const isOpen = !call.typeArguments.length && typeParameterList(signature) !== UNKNOWN;
    return {
      wanted: [extendedBy(target), ...placed.map((cell) => unit.evaluate(operandA(unit.facts.terms, cell)))],
      cost: Number(cells.some((cell) => !placed.includes(cell))) + Number(isOpen),
    };
  });
  return targets.filter((_, index) => {
    const own = shapes[index];
    return !shapes.some((rival) => own && rival && rival.cost < own.cost && allSame(rival.wanted, own.wanted, 0));
  });
}

/** What runs where a type or an object is called: one of its constructors, or its `callMember`. */
export function impliedCallees(call: Call, callee: Value): readonly Target[] {
  const { unit } = call;
  const { callMember } = unit.rules;
  let targets = callee.is === Is.Static ? unit.member(callee.of, CONSTRUCTOR).filter(isFunction) : [];
  const object = callee.is === Is.Static ? companionOf(callee) : callee;
  if (callMember && object?.is === Is.Instance)
    targets = targets.concat(unit.member(object, callMember).filter(isFunction));
  if (!targets.some(({ declaration }) => declaration)) return NO_TARGETS;
  const chosen = best({ targets }, (index) => scoreOfTarget(targets[index], call, targets.length === 1));
  return chosen.score > MISSHAPEN / 2 ? chosen.targets : NO_TARGETS;
}

function isCallableTarget({ declaration }: Target): boolean {
  return declaration !== undefined && isCallable(declaration);
}

function isFunction(target: Target): boolean {
  return valueOfTarget(target).is === Is.Function;
}

/** Whether the call is of a property's accessor, in a language that calls only methods. */
export function readsProperty({ unit, callee }: Call, [target]: readonly Target[]): boolean {
  if (target?.declaration?.symbol.kind !== "property" || target.value) return false;
  const { terms } = unit.facts;
  const lookup = opOf(terms, callee) === Op.Select ? operandB(terms, callee) : callee;
  return opOf(terms, lookup) === Op.Lookup && !(operandC(terms, lookup) & Space.Value);
}

/** A prelude lists only some of a collection's functions. Its member `__callback` is what the others take as their first lambda. */
export function unlistedCallback({ unit, callee, args }: Call, position: number): Value {
  const { terms } = unit.facts;
  if (opOf(terms, callee) !== Op.Select || args.findIndex((arg) => isLambda(unit, arg)) !== position)
    return UNKNOWN_VALUE;
  const callback = ruleMember(unit.evaluate(operandA(terms, callee)), "__callback");
  return callback && takesAsMany(callback, unit.evaluate(args[position])) ? callback : UNKNOWN_VALUE;
}

export function bestSignatures(signatures: readonly Signature[], call: Call): readonly Signature[] {
  const scores = signatures.map((signature) => scoreOf(signature, call, false));
  const top = Math.max(...scores);
  return signatures.filter((_, index) => scores[index] === top);
}

function best({ targets }: Tier, scoreAt: (index: number) => number): { targets: readonly Target[]; score: number } {
  if (targets.length === 1) return { targets, score: scoreAt(0) };
  const scores = targets.map((_, index) => scoreAt(index));
  const score = Math.max(...scores);
  // Most tiers are passed over for their score, and telling twins apart compares each overload with each.
  const winners = once(() => winnersOf(targets, scores, score));
  return {
    score,
    get targets() {
      return winners();
    },
  };
}

function winnersOf(targets: readonly Target[], scores: readonly number[], score: number): readonly Target[] {
  const chosen: Target[] = [];
  targets.forEach((target, index) => {
    if (scores[index] !== score) return;
    // An override need not repeat the defaults that made its base the better match.
    const last = targets.reduce(
      (base, other) => (isTwin(other, base) && overrides(other, base) ? other : base),
      target,
    );
    if (!chosen.some((other) => other.declaration === last.declaration || isTwin(other, last))) chosen.push(last);
  });
  return chosen;
}

/** Whether two members of different types fill the same place. */
function isTwin(a: Target, b: Target): boolean {
  const [first, second] = [a.declaration, b.declaration];
  if (!first || !second || first.symbol.parent < 0 || second.symbol.parent < 0) return false;
  if (first.unit === second.unit && first.symbol.parent === second.symbol.parent) return false;
  // A type may be written once for each of several builds.
  if (first.unit.rules.translationUnits && !overrides(a, b) && !overrides(b, a)) return false;
  if (isCallable(first) || isCallable(second)) return sameParameters(a, b);
  return first.symbol.kind !== "class" || overrides(a, b) || overrides(b, a);
}

function scoreOfTarget(target: Target, call: Call, byShape: boolean): number {
  const value = valueOfTarget(target);
  const signatures = optionsOf(value).flatMap((option) => signaturesOf(option));
  // A type's arguments are not its constructor's.
  const isGeneric = (signature: Signature) => typeParameterList(signature) !== UNKNOWN;
  if (call.typeArguments.length && target.declaration?.symbol.kind === "method" && !signatures.some(isGeneric))
    return MISMATCH;
  if (signatures.length === 1) return scoreOf(signatures[0], call, byShape);
  if (signatures.length) return Math.max(...signatures.map((signature) => scoreOf(signature, call, byShape)));
  // A type may have an implied constructor, and a variable may hold a function that is out of sight.
  return value.is === Is.Static ? -1 : MISMATCH;
}

function scoreOf(signature: Signature, call: Call, byShape: boolean): number {
  const { unit } = signature;
  const { terms } = unit.facts;
  const cells = parametersOf(signature);
  const placed = placeArguments(signature, call, cells);
  if (placed.includes(UNKNOWN)) return MISSHAPEN;
  let leftOut = 0;
  for (let i = 0; i < cells.length; i++) {
    const flag = operandC(terms, cells[i]);
    if (flag !== ParameterFlag.Rest && placed.includes(cells[i])) continue;
    if (flag === ParameterFlag.Required) return MISSHAPEN;
    leftOut += flag === ParameterFlag.Rest ? 0.5 : 0.001;
  }
  if (byShape) return 0;

  const typeParameters = typeParameterList(signature);
  const stated = call.typeArguments.length;
  let score = stated && stated !== itemsOf(terms, typeParameters).length ? -4 : 0;
  let isBlind = false;
  for (let i = 0; i < placed.length; i++) {
    // As declared: what its type variables stand for seldom decides, and costs more than all the rest.
    const wanted = unit.evaluate(operandA(terms, placed[i]));
    const given = call.unit.evaluate(call.args[i]);
    const isNamed = namesMemberOf(wanted, call.unit, call.args[i]);
    isBlind ||= !isNamed && (given.is === Is.Unknown || given.is === Is.Library);
    if (isLambda(call.unit, call.args[i]) && !takesAsMany(wanted, given)) return MISSHAPEN / 4;
    let fit = suitability(call.unit, wanted, given) + Number(isNamed);
    // An array may be passed whole for a rest parameter.
    const isWhole = operandC(terms, placed[i]) === ParameterFlag.Rest && placed[i - 1] !== placed[i];
    if (
      isWhole &&
      i === placed.length - 1 &&
      given.is === Is.Instance &&
      given.declaration.unit.file < 0 &&
      given.args[0]
    )
      fit = Math.max(fit, suitability(call.unit, wanted, given.args[0]));
    score += fit;
  }
  // Defaults and rest parameters are the last resort, but an argument of unknown type may fit nothing else.
  return isBlind ? score : score - leftOut;
}

function isLambda(unit: Unit, argument: Term): boolean {
  return opOf(unit.facts.terms, unlabelled(unit, argument)) === Op.Function;
}

/** Whether an argument is a bare name that is sought in its parameter's type, and found there. */
function namesMemberOf(type: Value, unit: Unit, argument: Term): boolean {
  const { terms, names } = unit.facts;
  const term = unlabelled(unit, argument);
  if (opOf(terms, term) !== Op.Named) return false;
  return unit.member(type, names[operandA(terms, term)]).some(({ declaration }) => declaration);
}

function unlabelled({ facts: { terms } }: Unit, argument: Term): Term {
  return opOf(terms, argument) === Op.Labelled ? operandA(terms, argument) : argument;
}

function takesAsMany(wanted: Value, lambda: Value): boolean {
  const [expected] = signaturesOf(wanted);
  if (!expected) return true;
  const [count] = arityOf(expected);
  const [least, most] = arityOf(signaturesOf(lambda)[0]);
  return least <= count && count <= most;
}
