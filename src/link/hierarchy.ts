import { itemsOf, TERM_STRIDE, UNKNOWN } from "../model/terms.js";
import { mergedWith, typeParametersOf } from "./declarations.js";
import {
  type Declaration,
  type Instance,
  Is,
  optionsOf,
  type Substitutions,
  substitute,
  UNKNOWN_VALUE,
  type Value,
  type Variable,
} from "./values.js";

/** A declaration that gives an instance members, and what its type variables stand for there. */
export interface Part {
  declaration: Declaration;
  substitutions: Substitutions;
}

/** An instance's own declaration and those that merge with it. `self` is the receiver. */
export function partsOf(instance: Instance, self: Value | undefined): Part[] {
  return mergedWith(instance.declaration).map((declaration) => ({
    declaration,
    substitutions: [
      { variables: typeParametersOf(declaration), values: instance.args, self },
      ...instance.substitutions,
    ],
  }));
}

/** The `impl` blocks, detached methods and the like that give an instance's type this member or, with none, a base. */
export function extensionsOf(instance: Instance, self: Value | undefined, member: string | undefined): Part[] {
  const { declaration } = instance;
  const { name } = declaration.symbol;
  const blocks = declaration.unit
    .extensions(name)
    .filter(({ unit, index, symbol }) =>
      member === undefined ? symbol.bases !== UNKNOWN : unit.children(index, member),
    );
  const parts: Part[] = [];
  for (const extension of member === undefined
    ? blocks
    : blocks.concat(declaration.unit.extensions(`${name}.${member}`))) {
    const { unit, symbol } = extension;
    const named = unit.targets(symbol.extending).some((target) => target.declaration === declaration);
    const extended = optionsOf(unit.evaluate(symbol.extending)).find(
      (each) => each.is === Is.Instance && each.declaration === declaration,
    );
    if (!named && !extended) continue;
    const written = extended?.is === Is.Instance ? extended.args : [];
    const variables = written.filter((arg) => arg.is === Is.Variable);
    const values = variables.map((variable) => instance.args[written.indexOf(variable)] ?? variable);
    parts.push({ declaration: extension, substitutions: [{ variables, values, self }] });
  }
  return parts;
}

/** The types that an instance's type extends or implements, in order. */
export function basesOf(instance: Instance): Value[] {
  const bases: Value[] = [];
  const parts = [...partsOf(instance, undefined), ...extensionsOf(instance, undefined, undefined)];
  for (const { declaration, substitutions } of parts) {
    for (const term of itemsOf(declaration.unit.facts.terms, declaration.symbol.bases)) {
      // A mixin extends a parameter, which turns out to be a class.
      for (const base of optionsOf(substitute(declaration.unit.evaluate(term), substitutions)))
        bases.push(base.is === Is.Static ? base.of : base);
    }
  }
  return bases;
}

/** `value` as an instance of `ancestor`, if it is one. */
export function viewAs(value: Value, ancestor: Declaration, seen: Declaration[] = []): Instance | undefined {
  if (value.is === Is.Tuple) return viewAs(value.members, ancestor, seen);
  if (value.is !== Is.Instance || seen.includes(value.declaration)) return undefined;
  if (value.declaration === ancestor) return value;
  seen.push(value.declaration);
  for (const base of basesOf(value)) {
    const view = viewAs(base, ancestor, seen);
    if (view) return view;
  }
  return undefined;
}

/** What is known of a type variable that nothing has bound. */
export function boundOf({ unit, term }: Variable): Value {
  const bound = unit.evaluate(unit.facts.terms[term * TERM_STRIDE + 2]);
  return bound.is === Is.Variable ? UNKNOWN_VALUE : bound;
}

export function defaultOf({ unit, term }: Variable): Value | undefined {
  const fallback = unit.facts.terms[term * TERM_STRIDE + 3];
  return fallback === UNKNOWN ? undefined : unit.evaluate(fallback);
}
