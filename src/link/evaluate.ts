import { Space } from "../languages/reading/scopes.js";
import { SymbolFlag } from "../model/facts.js";
import { denotes, Op, operandA, operandB, operandC, opOf, Preference, type Term, UNKNOWN } from "../model/terms.js";
import { expectedArgument, resultOf } from "./calls.js";
import { instanceOf, isCallable, mergedWith, pick, valueOfTarget, valueOfTargets } from "./declarations.js";
import { defaultOf } from "./hierarchy.js";
import { pointeeOf } from "./includes/pointers.js";
import { membersOfTargets, ruleMember, wholeOf } from "./members.js";
import { builtinTargets, globalTargets, isOutsidePath, moduleTargets, nameOf, providerTargets } from "./names.js";
import { narrow, narrowByTag } from "./narrow.js";
import { receiverOf } from "./nominal/extensions.js";
import { qualifierTargets } from "./nominal/lookup.js";
import { namedTargets } from "./nominal/resolution.js";
import { arityOf, parameterOf, returnOf, signaturesOf } from "./signatures.js";
import {
  FOREIGN_TARGETS,
  gather,
  Is,
  inRole,
  mapOptions,
  NO_SUBSTITUTIONS,
  NO_TARGETS,
  NOTHING_VALUE,
  OUTSIDE_VALUE,
  onlyValue,
  optionsOf,
  substitute,
  type Target,
  targetsOf,
  UNKNOWN_TARGETS,
  UNKNOWN_VALUE,
  type Unit,
  union,
  type Value,
} from "./values.js";

/** What a term denotes. `Unit.targets` remembers it. */
export function computeTargets(unit: Unit, term: Term): readonly Target[] {
  const { terms, names } = unit.facts;
  const a = operandA(terms, term);
  const b = operandB(terms, term);
  switch (opOf(terms, term)) {
    case Op.Symbol:
      return targetsOf(unit.rules.nominal ? [unit.declaration(a)] : mergedWith(unit.declaration(a)));
    case Op.Import:
      return moduleTargets(unit, unit.imported(a));
    case Op.Global:
      return globalTargets(unit, names[a], b);
    case Op.Member:
    case Op.Key:
      if (unit.rules.overloads && isOutsidePath(unit, a)) return FOREIGN_TARGETS;
      if (!denotes(opOf(terms, a))) return unit.member(unit.evaluate(a), names[b]);
      return membersOfTargets(pick(unit.targets(a), Space.Value), names[b], (value) => unit.member(value, names[b]));
    case Op.Either: {
      const preference: Preference = operandC(terms, term);
      if (preference === Preference.None) return gather([a, b], (each) => unit.targets(each));
      const suits = ({ declaration }: Target) =>
        declaration && isCallable(declaration) === (preference === Preference.Function);
      return unit.targets(unit.targets(a).some(suits) ? a : b);
    }
    case Op.Lookup:
    case Op.Select:
      return namedTargets(unit, term);
    case Op.Qualifier:
      return qualifierTargets(unit, a, names[b]);
    case Op.Generated:
      return onlyValue(unit.evaluate(b), unit.targets(a)[0]?.declaration);
    case Op.Guarded:
      return unit.evaluate(a).is === Is.Unknown ? NO_TARGETS : unit.targets(b);
    case Op.Provided:
      return providerTargets(unit, names[a], b);
    case Op.Builtin:
      return builtinTargets(unit, names[a]);
    case Op.Named:
    case Op.Unknown:
      return UNKNOWN_TARGETS;
    default:
      return onlyValue(unit.evaluate(term));
  }
}

/** What a term's value is. `Unit.evaluate` remembers it. */
export function computeValue(unit: Unit, term: Term): Value {
  const { terms, names } = unit.facts;
  const a = operandA(terms, term);
  const b = operandB(terms, term);
  const c = operandC(terms, term);
  const op = opOf(terms, term);
  switch (op) {
    case Op.Outside:
      return OUTSIDE_VALUE;
    case Op.Nothing:
      return NOTHING_VALUE;
    case Op.Provided:
      return mapOptions(
        valueOfTargets(unit.targets(term)),
        (provider) => signaturesOf(provider).map(returnOf)[0] ?? UNKNOWN_VALUE,
      );
    case Op.Local:
    case Op.Labelled:
      return unit.evaluate(a);
    case Op.Call:
      return resultOf(unit, term);
    case Op.Type: {
      const args = evaluateAll(unit, b);
      const type = union(
        pick(unit.targets(a), Space.Type).map((target) => instantiate(valueOfTarget(target), args, target)),
      );
      return (unit.rules.overloads || unit.rules.nominal) && type.is <= Is.Outside
        ? outsideType(unit, a, type, args)
        : type;
    }
    case Op.Static:
      return mapOptions(unit.evaluate(a), (of) => ({ is: Is.Static, of, parameters: [] }));
    case Op.Self: {
      const self = withRole(valueOfTargets(pick(unit.targets(a), Space.Type).slice(0, 1)), "self");
      return unit.rules.extensionBlocks && self.is <= Is.Outside ? outsideType(unit, a, self, []) : self;
    }
    case Op.Super:
      return withRole(unit.evaluate(a), "super");
    case Op.TypeParameter:
      return { is: Is.Static, of: unit.variable(term), parameters: [] };
    case Op.Union:
      return union(evaluateAll(unit, a));
    case Op.First: {
      const value = unit.evaluate(a);
      return optionsOf(value).some((option) => option.is !== Is.Unknown && option.is !== Is.Nothing)
        ? value
        : unit.evaluate(b);
    }
    case Op.Narrow:
      if (opOf(terms, b) !== Op.Tagged) return narrow(unit.evaluate(a), unit.evaluate(b), c === 1);
      return narrowByTag(unit.evaluate(a), names[operandB(terms, b)], unit.evaluate(operandA(terms, b)), c === 1);
    case Op.Literal:
      return { is: Is.Literal, text: names[a] };
    case Op.Unwrap:
      return mapOptions(unit.evaluate(a), (option) => ruleMember(option, names[b]) ?? option);
    case Op.Function:
    case Op.Overloads:
      return { is: Is.Function, unit, term, substitutions: NO_SUBSTITUTIONS };
    case Op.Extension:
      if (opOf(terms, b) !== Op.Function) return unit.evaluate(b);
      return { is: Is.Function, unit, term, substitutions: NO_SUBSTITUTIONS };
    case Op.ReceiverOf:
      return mapOptions(unit.evaluate(a), (option) => receiverOf(option) ?? unit.evaluate(b));
    case Op.Record:
      return { is: Is.Record, unit, term, substitutions: NO_SUBSTITUTIONS };
    case Op.Tuple:
      return { is: Is.Tuple, items: evaluateAll(unit, a), members: unit.evaluate(b) };
    case Op.Item:
      return mapOptions(
        unit.evaluate(a),
        (option) => (option.is === Is.Tuple ? option.items[b] : undefined) ?? unit.evaluate(c),
      );
    case Op.Pointee:
      return pointeeOf(unit.evaluate(a), names[b], c === 1);
    case Op.Argument:
      return opOf(terms, a) === Op.Call ? expectedArgument(unit, a, b) : UNKNOWN_VALUE;
    case Op.ParameterOf: {
      const types: Value[] = [];
      for (const option of optionsOf(unit.evaluate(a))) {
        const signature = signaturesOf(option).at(0);
        if (signature) types.push(c && arityOf(signature)[1] <= b ? unit.evaluate(c) : parameterOf(signature, b));
      }
      return types.length ? union(types) : UNKNOWN_VALUE;
    }
    default:
      return denotes(op) || op === Op.Builtin ? valueOfTargets(pick(unit.targets(term), Space.Value)) : UNKNOWN_VALUE;
  }
}

function evaluateAll(unit: Unit, list: Term): Value[] {
  const { terms } = unit.facts;
  const values: Value[] = [];
  for (let cell = list; cell !== UNKNOWN; cell = operandB(terms, cell))
    values.push(unit.evaluate(operandA(terms, cell)));
  return values;
}

/** Where overloads must be told apart, a type from outside is known by its name. `named` is the term that names it. */
function outsideType(unit: Unit, named: Term, type: Value, args: readonly Value[]): Value {
  if (type.is !== Is.Outside && !isOutsidePath(unit, named)) return type;
  // It may be a pointer that has the members of its argument.
  if (unit.rules.forwardMember && !unit.rules.duckTyped && args.some(({ is }) => is >= Is.Instance))
    return UNKNOWN_VALUE;
  const text = nameOf(unit, named);
  return text === undefined ? type : { is: Is.Literal, text };
}

/** An instance of a type, which `source` names. */
function instantiate(type: Value, args: readonly Value[], source: Target | undefined): Value {
  return mapOptions(type, (option) => {
    switch (option.is) {
      case Is.Static: {
        const variables = option.parameters;
        if (!variables.length) return option.of;
        const values: Value[] = [];
        for (const variable of variables) {
          const fallback = values.length < args.length ? undefined : defaultOf(variable);
          values.push(
            args[values.length] ??
              (fallback ? substitute(fallback, [{ variables, values, self: undefined }]) : variable),
          );
        }
        return substitute(option.of, [{ variables, values, self: undefined }]);
      }
      case Is.Instance:
        return option.declaration.symbol.flags & SymbolFlag.Singleton ? option : UNKNOWN_VALUE;
      case Is.Function:
        return source?.declaration ? instanceOf(source.declaration, []) : UNKNOWN_VALUE;
      case Is.Module: {
        const [whole] = pick(wholeOf(option.importer, option.module), Space.Type);
        return whole && whole.value?.is !== Is.Module ? instantiate(valueOfTarget(whole), args, whole) : UNKNOWN_VALUE;
      }
      case Is.Outside:
      case Is.Library:
        return OUTSIDE_VALUE;
      // A tuple of types, as `isinstance` takes.
      case Is.Tuple:
        return union(option.items.map((item) => instantiate(item, args, undefined)));
      default:
        return option.is === Is.Nothing || option.is === Is.Variable ? option : UNKNOWN_VALUE;
    }
  });
}

function withRole(value: Value, role: "self" | "super"): Value {
  const instance = value.is === Is.Static ? value.of : value;
  return instance.is === Is.Instance ? inRole(instance, role) : instance;
}
