// A prototype and its definition are one thing, so a use of either is a use of both.
import { isTestPath } from "../../languages/registry.js";
import { PROTOTYPES, SymbolFlag } from "../../model/facts.js";
import { parametersOf } from "../arguments.js";
import { isCallable, isType, valueOfTarget } from "../declarations.js";
import { sameParameters } from "../overloads.js";
import { parameterOf, signaturesOf } from "../signatures.js";
import { type Declaration, gather, Is, NO_TARGETS, type Target, targetOf, type Unit } from "../values.js";
import { guesses, isPrototype, nearest, pathOf } from "./visibility.js";

/** The targets with their counterparts, and whether they are overloads of which only one is meant. */
export function withCounterparts(unit: Unit, targets: readonly Target[]): { all: readonly Target[]; isOpen: boolean } {
  // Most names mean one thing that is declared once.
  const only = targets.length === 1 ? targets[0].declaration : undefined;
  if (targets.length === 1 && !(only && only.unit.file >= 0 && only.unit.counterparts(only.index).length))
    return { all: targets, isOpen: false };
  const declared = targets.filter(({ declaration }) => declaration && declaration.unit.file >= 0);
  if (!declared.length) return { all: targets, isOpen: false };
  const all = [...declared];
  for (const target of declared) {
    const { unit: home, index } = target.declaration!;
    const others = home.counterparts(index);
    const meant = others.length > 1 && isPrototype(target) ? builtWith(unit, others) : others;
    for (const other of meant) all.push(target.isIndirect ? { ...other, isIndirect: true } : other);
  }
  if (declared.length < 2) return { all, isOpen: false };
  const isRepeat = ({ declaration }: Target) =>
    declaration!.unit
      .counterparts(declaration!.index)
      .some((other) => declared.some((each) => each.declaration === other.declaration));
  const functions = declared.filter((target) => isFunction(target) && (isPrototype(target) || !isRepeat(target)));
  return {
    all,
    isOpen: functions.some((each) => !sameParameters(functions[0], each) || !sameParameters(each, functions[0])),
  };
}

/** Of several definitions, as for several platforms, a file means its own. Only tests mean a test's stand-in. */
function builtWith(unit: Unit, definitions: readonly Target[]): readonly Target[] {
  const own = definitions.filter((target) => target.declaration!.unit === unit);
  if (own.length) return own;
  const real = definitions.filter((target) => !isTestPath(pathOf(target)));
  if (!real.length) return definitions;
  return isTestPath(unit.path) ? real.concat(guesses(definitions.filter((target) => !real.includes(target)))) : real;
}

/** A prototype's definitions, or a definition's prototypes. `Unit.counterparts` remembers them. */
export function computeCounterparts(unit: Unit, symbol: number): readonly Target[] {
  const declaration = unit.declaration(symbol);
  if (declaration.symbol.flags & SymbolFlag.Abstract) return definitionsOf(declaration);
  return declaration.symbol.parent < 0 && declaration.symbol.kind !== "macro" ? prototypesOf(declaration) : NO_TARGETS;
}

function prototypesOf(definition: Declaration): readonly Target[] {
  const { unit, index, symbol } = definition;
  const [stated] = unit.exports(index, PROTOTYPES) ?? [];
  if (!stated) return NO_TARGETS;
  const isOwn = ({ declaration }: Target) => !symbol.owner || [symbol.owner, ""].includes(ownerOf(declaration!));
  const found = unit.targets(stated.term).filter((target) => isPrototype(target) && isOwn(target));
  return matching(definition, found).map(({ declaration }) => targetOf(declaration!));
}

function definitionsOf(prototype: Declaration): readonly Target[] {
  const { unit, symbol } = prototype;
  const owner = ownerOf(prototype);
  const exports = unit.exportsNamed(symbol.name);
  const namesakes = gather(exports, (each) => each.unit.targets(each.fact.term)).filter(
    (target) => !isPrototype(target) && (!owner || target.declaration!.symbol.owner === owner),
  );
  const isTied = ({ declaration }: Target) =>
    declaration!.unit.counterparts(declaration!.index).some((other) => other.declaration === prototype);
  const tied = namesakes.filter(isTied);
  if (tied.length || owner) return tied;

  // Its definition's file need not include it.
  const key = exports.find((each) => each.unit === unit)?.fact.name ?? symbol.name;
  const named = gather(
    exports.filter(({ fact }) => fact.name === key),
    (each) => each.unit.targets(each.fact.term),
  );
  const isLinked = ({ declaration }: Target) =>
    declaration!.unit.exports(declaration!.index, PROTOTYPES) &&
    (isType(prototype) || declaration!.symbol.flags & SymbolFlag.Exported);
  const likeliest = nearest(unit, matching(prototype, named.filter(isLinked)));
  return likeliest.length > 1 ? guesses(likeliest) : likeliest;
}

function ownerOf({ unit, symbol }: Declaration): string {
  return symbol.parent < 0 || (symbol.flags & SymbolFlag.Local && symbol.kind !== "method")
    ? ""
    : unit.declaration(symbol.parent).symbol.name;
}

/** Those that declare the same thing. A type may be spelt in ways that cannot be told to be the same. */
function matching(declaration: Declaration, others: readonly Target[]): readonly Target[] {
  const own = targetOf(declaration);
  const alike = others.filter(
    (other) => isFunction(other) === isFunction(own) && isType(other.declaration!) === isType(declaration),
  );
  if (!isFunction(own)) return alike;
  const same = alike.filter((other) => sameParameters(own, other) && sameParameters(other, own));
  return same.length ? same : alike.filter((other) => mayBeSame(own, other));
}

function mayBeSame(a: Target, b: Target): boolean {
  const [first, second] = [a, b].map((target) => signaturesOf(valueOfTarget(target))[0]);
  if (!first || !second || parametersOf(first).length !== parametersOf(second).length) return false;
  return parametersOf(first).every((_, position) => {
    const [x, y] = [parameterOf(first, position), parameterOf(second, position)];
    if (x.is === Is.Instance && y.is === Is.Instance) return x.declaration === y.declaration;
    return x.is === y.is || [x, y].some(({ is }) => is <= Is.Outside || is >= Is.Union);
  });
}

function isFunction({ declaration }: Target): boolean {
  return declaration !== undefined && isCallable(declaration) && declaration.symbol.kind !== "macro";
}
