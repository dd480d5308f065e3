import { Space } from "../languages/reading/scopes.js";
import { PARTS, SymbolFlag, type SymbolKind } from "../model/facts.js";
import { itemsOf, UNKNOWN } from "../model/terms.js";
import {
  type Declaration,
  type Instance,
  Is,
  NO_SUBSTITUTIONS,
  substitute,
  type Target,
  UNKNOWN_VALUE,
  type Unit,
  union,
  type Value,
  type Variable,
} from "./values.js";

const NOMINAL = new Set<SymbolKind>(["class", "interface", "struct", "enum", "trait", "module", "type"]);
const CALLABLE = new Set<SymbolKind>(["function", "method", "constructor", "macro"]);

/** Whether it has instances and members of its own, unlike an alias. */
export function isNominal({ symbol }: Declaration): boolean {
  return NOMINAL.has(symbol.kind) && symbol.value === UNKNOWN;
}

/** Aliases count. */
export function isType({ symbol }: Declaration): boolean {
  return NOMINAL.has(symbol.kind);
}

export function isExtension({ symbol }: Declaration): boolean {
  return (symbol.flags & SymbolFlag.Extension) !== 0;
}

export function isCallable({ symbol }: Declaration): boolean {
  return CALLABLE.has(symbol.kind);
}

/** The declarations that merge with this one, itself included. */
export function mergedWith(declaration: Declaration): readonly Declaration[] {
  const { unit, symbol } = declaration;
  if (symbol.flags & SymbolFlag.Partial) return partsOf(declaration);
  if (!(symbol.flags & SymbolFlag.Namesake) || unit.rules.nominal) return [declaration];
  if (symbol.flags & SymbolFlag.Local || symbol.extending !== UNKNOWN) return [declaration];
  if (symbol.parent >= 0 && !isNominal(unit.declaration(symbol.parent))) return [declaration];
  return unit.children(symbol.parent, symbol.name) ?? [declaration];
}

/** The same list, whichever part is asked. */
function partsOf(declaration: Declaration): readonly Declaration[] {
  const { unit, index, symbol } = declaration;
  const projectOf = ({ path }: Unit) => unit.resolver?.projects?.(path)[0]?.id;
  const [home] = unit.exports(index, PARTS)?.map(({ term }) => unit.evaluate(term)) ?? [];
  const namesakes =
    home?.is === Is.Module
      ? unit
          .moduleExports(home.module, (home.module.prefix ?? "") + symbol.name)
          .flatMap((each) => each.unit.targets(each.fact.term).flatMap((target) => target.declaration ?? []))
      : (symbol.parent < 0 ? [] : mergedWith(unit.declaration(symbol.parent))).flatMap(
          (outer) => outer.unit.children(outer.index, symbol.name) ?? [],
        );
  const parts = namesakes.filter(
    (part) =>
      part.symbol.flags & SymbolFlag.Partial &&
      typeParametersOf(part).length === typeParametersOf(declaration).length &&
      projectOf(part.unit) === projectOf(unit),
  );
  return parts.includes(declaration) ? parts : [declaration];
}

/** The targets that suit a use; all of them where none does. */
export function pick(targets: readonly Target[], use: Space): readonly Target[] {
  if (targets.length < 2) return targets;
  const prefer = (from: readonly Target[], suits: (declaration: Declaration) => boolean) => {
    const suited = from.filter(({ declaration }) => declaration && suits(declaration));
    return suited.length ? from.filter((target) => !target.declaration || suited.includes(target)) : from;
  };
  if (use === Space.Type) {
    const types = prefer(targets, isType);
    return prefer(types, ({ symbol }) => symbol.kind !== "module");
  }
  const values = prefer(targets, ({ symbol }) => symbol.kind !== "type" && symbol.kind !== "interface");
  const home = values[0].declaration;
  // Where members of several types are meant, each stays, whether it is a field or a method.
  if (!values.every(({ declaration }) => !home || !declaration || isRival(home, declaration))) return values;
  return use === Space.Callable
    ? prefer(values, (each) => isCallable(each) || each.symbol.kind === "class")
    : prefer(values, (each) => each.symbol.kind !== "method");
}

function isRival(a: Declaration, b: Declaration): boolean {
  return Boolean(a.unit.rules.separateCallables) || (a.unit === b.unit && a.symbol.parent === b.symbol.parent);
}

export function valueOfTargets(targets: readonly Target[]): Value {
  return targets.length === 1
    ? valueOfTarget(targets[0])
    : targets.length
      ? union(targets.map(valueOfTarget))
      : UNKNOWN_VALUE;
}

export function valueOfTarget({ declaration, value, substitutions }: Target): Value {
  return value ?? substitute(valueOfDeclaration(declaration!), substitutions);
}

function valueOfDeclaration(declaration: Declaration): Value {
  const { unit, symbol } = declaration;
  if (isNominal(declaration)) {
    if (declaration.asType) return declaration.asType;
    const isPartial = symbol.flags & SymbolFlag.Partial;
    const whole = isPartial ? partsOf(declaration)[0] : declaration;
    const parameters = typeParametersOf(whole);
    const instance = instanceOf(whole, parameters);
    const type: Value = symbol.flags & SymbolFlag.Singleton ? instance : { is: Is.Static, of: instance, parameters };
    if (symbol.typeParameters === UNKNOWN && !isPartial) declaration.asType = type;
    return type;
  }
  const value = unit.evaluate(symbol.value);
  return symbol.kind === "type" ? { is: Is.Static, of: value, parameters: typeParametersOf(declaration) } : value;
}

export function instanceOf(declaration: Declaration, args: readonly Value[]): Instance {
  return { is: Is.Instance, declaration, args, substitutions: NO_SUBSTITUTIONS, role: "plain" };
}

const NO_VARIABLES: readonly Variable[] = [];

export function typeParametersOf({ unit, symbol }: Declaration): readonly Variable[] {
  return symbol.typeParameters === UNKNOWN ? NO_VARIABLES : variablesIn(unit, symbol.typeParameters);
}

/** The type variables that the terms of a list name. */
export function variablesIn(unit: Unit, list: number): Variable[] {
  const variables: Variable[] = [];
  for (const term of itemsOf(unit.facts.terms, list)) {
    const value = unit.evaluate(term);
    const named = value.is === Is.Static ? value.of : value;
    if (named.is === Is.Variable && !variables.includes(named)) variables.push(named);
  }
  // Without the room to grow, since substitutions keep it.
  return variables.slice();
}
