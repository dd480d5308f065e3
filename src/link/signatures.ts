import { CONSTRUCTOR, SymbolFlag } from "../model/facts.js";
import { itemsOf, Op, operandA, operandB, operandC, opOf, ParameterFlag, type Term, UNKNOWN } from "../model/terms.js";
import { valueOfTargets } from "./declarations.js";
import { boundOf, companionOf } from "./hierarchy.js";
import { ruleMember, wholeOf } from "./members.js";
import { type Declaration, type Deferred, Is, substitute, UNKNOWN_VALUE, type Value } from "./values.js";

/** One way to call something: a `Function` term, never `Overloads`. */
export type Signature = Deferred<Is.Function>;

/** The ways to call a value that is no union. For a type, they are its constructor's. */
export function signaturesOf(value: Value, depth = 0): Signature[] {
  switch (value.is) {
    case Is.Function: {
      const { terms } = value.unit.facts;
      if (opOf(terms, value.term) === Op.Function) return [value];
      const { is, unit, substitutions } = value;
      if (opOf(terms, value.term) === Op.Extension)
        return [{ is, unit, term: operandC(terms, value.term) || operandB(terms, value.term), substitutions }];
      return itemsOf(terms, operandA(terms, value.term))
        .filter((term) => opOf(terms, term) === Op.Function)
        .map((term) => ({ is, unit, term, substitutions }));
    }
    case Is.Static:
      if (value.of.is !== Is.Instance) return [];
      return through(ruleMember(value.of, CONSTRUCTOR) ?? companionOf(value), depth);
    case Is.Instance:
      return through(ruleMember(value, calledMember(value.declaration)), depth);
    case Is.Record:
      return through(ruleMember(value, value.unit.rules.callMember), depth);
    case Is.Module:
      return through(valueOfTargets(wholeOf(value.importer, value.module)), depth);
    case Is.Variable:
      return through(boundOf(value), depth);
    default:
      return [];
  }
}

function through(inner: Value | undefined, depth: number): Signature[] {
  if (!inner || depth >= 3) return [];
  if (inner.is !== Is.Union) return signaturesOf(inner, depth + 1);
  return inner.options.flatMap((option) => signaturesOf(option, depth + 1));
}

function calledMember({ unit, index, symbol }: Declaration): string | undefined {
  const { callMember, functionalInterfaces } = unit.rules;
  if (!functionalInterfaces || symbol.kind !== "interface") return callMember;
  const abstract = unit.members(index).filter(({ flags }) => flags & SymbolFlag.Abstract);
  return abstract.length === 1 ? abstract[0].name : callMember;
}

export function returnOf({ unit, term, substitutions }: Signature): Value {
  return substitute(unit.result(term), substitutions);
}

export function typeParameterList({ unit, term }: Signature): Term {
  return operandC(unit.facts.terms, term);
}

/** The type of the argument at `position`. A rest parameter has the type of one of its items. */
export function parameterOf({ unit, term, substitutions }: Signature, position: number): Value {
  const { terms } = unit.facts;
  let cell = operandA(terms, term);
  for (let index = 0; cell !== UNKNOWN; index++, cell = operandB(terms, cell)) {
    if (index === position || operandC(terms, cell) === ParameterFlag.Rest) {
      return substitute(unit.evaluate(operandA(terms, cell)), substitutions);
    }
  }
  return UNKNOWN_VALUE;
}

/** The least and the most arguments that it takes. */
export function arityOf({ unit, term }: Signature): [number, number] {
  const { terms } = unit.facts;
  let least = 0;
  let most = 0;
  for (let cell = operandA(terms, term); cell !== UNKNOWN; cell = operandB(terms, cell)) {
    const flag = operandC(terms, cell);
    if (flag === ParameterFlag.Required) least++;
    most = flag === ParameterFlag.Rest ? Number.POSITIVE_INFINITY : most + 1;
  }
  return [least, most];
}
