import type { LinkRules, Module, Resolution } from "../languages/language.js";
import type { ExportFact, Facts, SymbolFact } from "../model/facts.js";
import type { Term } from "../model/terms.js";
import type { Questions } from "./modules.js";

/**
 * One file, or one language's prelude, as the linker sees it. Its methods record each look-up, so reach symbols and exports
 * only through them, and remember results only in the memo. Of `facts`, read the terms behind what a look-up gave.
 */
export interface Unit {
  /** -1 for a prelude. */
  readonly file: number;
  readonly path: string;
  readonly family: string;
  readonly facts: Facts;
  readonly rules: LinkRules;
  readonly resolver: Questions | undefined;
  readonly prelude: Unit | undefined;
  evaluate(term: Term): Value;
  /** What a `Function` term returns. Nothing else may read that operand. */
  result(signature: Term): Value;
  /** The declarations that a term denotes. */
  targets(term: Term): readonly Target[];
  /** What `receiver.name` leads to. */
  member(receiver: Value, name: string): readonly Target[];
  /** What `name` means in a module whose names this unit sees without importing them. */
  ambientMember(module: Module, name: string): readonly Target[];
  /** A record's entries, by name. */
  entries(record: Term): ReadonlyMap<string, Term>;
  declaration(symbol: number): Declaration;
  /** The symbols of this name whose parent is `symbol`, or with -1, at the top level. */
  children(symbol: number, name: string): readonly Declaration[] | undefined;
  /** The symbols of this name, wherever they stand. Not recorded: the linker asks `Program.declarationsNamed`. */
  named(name: string): readonly Declaration[] | undefined;
  /** The symbols whose parent is `symbol`. Only their names, kinds and flags are recorded as read. */
  members(symbol: number): readonly SymbolFact[];
  /** The exports of this name from the namespace `owner`, or with -1, from the file. */
  exports(owner: number, name: string): readonly ExportFact[] | undefined;
  variable(term: Term): Variable;
  imported(index: number): Resolution;
  moduleExports(module: Module, name: string): readonly Export[];
  /** The exports of its family's files whose `lastPartOf` is this name, which must be a symbol's. */
  exportsNamed(name: string): readonly Export[];
  /** The same, of only itself and the files that it includes. */
  includedExports(name: string): readonly Export[];
  includes(path: string): boolean;
  /** A prototype's definitions, or a definition's prototypes. */
  counterparts(symbol: number): readonly Target[];
  /** Those of a module's wildcard exports that may pass on this name, in order. */
  wildcardExports(module: Module, name: string): readonly Export[];
  /** The symbols that may add members, from outside, to this unit's declarations: a type's blocks, or one of its members. */
  extensions(type: string, member?: string): readonly Declaration[];
}

export interface Export {
  readonly unit: Unit;
  readonly fact: ExportFact;
}

export interface Declaration {
  readonly unit: Unit;
  readonly index: number;
  readonly symbol: SymbolFact;
  /** Its value as a type, kept where that follows from the declaration alone. */
  asType: Value | undefined;
}

/** What a name leads to: a declaration, seen through the type arguments on the way; or only a value; or both. */
export interface Target {
  readonly declaration: Declaration | undefined;
  readonly value: Value | undefined;
  readonly substitutions: Substitutions;
  /** The name is not the declaration's own, but holds it. */
  readonly isIndirect: boolean;
}

export interface Substitution {
  readonly variables: readonly Variable[];
  readonly values: readonly Value[];
  /** The receiver, which takes the place of a polymorphic `this`. */
  readonly self: Value | undefined;
}
/** Applied in order. */
export type Substitutions = readonly Substitution[];
export const NO_SUBSTITUTIONS: Substitutions = [];

export const enum Is {
  Unknown,
  /** Not the repo's. */
  Outside,
  Nothing,
  Literal,
  /** A path into the standard library, which may end at a declaration of the prelude. */
  Library,
  Module,
  Instance,
  /** A type used as a value. */
  Static,
  Function,
  Record,
  Tuple,
  Union,
  Variable,
}

export interface Instance {
  readonly is: Is.Instance;
  readonly declaration: Declaration;
  readonly args: readonly Value[];
  /** Of the function that a local class was declared in. */
  readonly substitutions: Substitutions;
  /** `self`: the receiver of the method being read. `super`: the same, without its own class's members. */
  readonly role: "plain" | "self" | "super";
}

/** A function or a record. Its parts are evaluated when they are asked for, so recursive types cost nothing. */
export interface Deferred<Kind> {
  readonly is: Kind;
  readonly unit: Unit;
  readonly term: Term;
  readonly substitutions: Substitutions;
}

export interface Variable {
  readonly is: Is.Variable;
  readonly unit: Unit;
  readonly term: Term;
}

export type Value =
  | { readonly is: Is.Unknown | Is.Outside | Is.Nothing }
  | { readonly is: Is.Literal; readonly text: string }
  | { readonly is: Is.Library; readonly prelude: Unit }
  | { readonly is: Is.Module; readonly module: Module; readonly importer: Unit }
  | Instance
  | { readonly is: Is.Static; readonly of: Value; readonly parameters: readonly Variable[] }
  | Deferred<Is.Function>
  | Deferred<Is.Record>
  | { readonly is: Is.Tuple; readonly items: readonly Value[]; readonly members: Value }
  | { readonly is: Is.Union; readonly options: readonly Value[] }
  | Variable;

export const UNKNOWN_VALUE: Value = { is: Is.Unknown };
export const OUTSIDE_VALUE: Value = { is: Is.Outside };
export const NOTHING_VALUE: Value = { is: Is.Nothing };

export function targetOf(declaration: Declaration, substitutions = NO_SUBSTITUTIONS): Target {
  return { declaration, value: undefined, substitutions, isIndirect: false };
}

export function targetsOf(declarations: readonly Declaration[], substitutions = NO_SUBSTITUTIONS): Target[] {
  if (declarations.length === 1) return [targetOf(declarations[0], substitutions)];
  const targets: Target[] = [];
  for (let i = 0; i < declarations.length; i++) targets.push(targetOf(declarations[i], substitutions));
  return targets;
}

export function inRole({ declaration, args, substitutions }: Instance, role: Instance["role"]): Instance {
  return { is: Is.Instance, declaration, args, substitutions, role };
}

export function onlyValue(value: Value, declaration?: Declaration): readonly Target[] {
  return [{ declaration, value, substitutions: NO_SUBSTITUTIONS, isIndirect: false }];
}

export const NO_TARGETS: readonly Target[] = [];
/** May be any declaration of that name. */
export const UNKNOWN_TARGETS = onlyValue(UNKNOWN_VALUE);
/** A member of something from outside. It is none of the repo's, though its value may be. */
export const FOREIGN_TARGETS = onlyValue(UNKNOWN_VALUE);
export const OUTSIDE_TARGETS = onlyValue(OUTSIDE_VALUE);
/** A name that nothing in sight declares: most likely the platform's, but perhaps another script's. */
export const UNDECLARED_TARGETS = onlyValue(OUTSIDE_VALUE);

const MAX_OPTIONS = 32;
/** Fluent generic calls nest their types deeper with each step. */
const MAX_TYPE_DEPTH = 5;

export function optionsOf(value: Value): readonly Value[] {
  return value.is === Is.Union ? value.options : [value];
}

export function union(values: readonly Value[]): Value {
  if (values.length === 1) return values[0];
  const options: Value[] = [];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value.is !== Is.Union) addOption(options, value);
    else if (options.length === 0) options.push(...value.options);
    else for (const option of value.options) addOption(options, option);
  }
  return unionOfDistinct(options);
}

/** For options that are known to differ, as some of one union's do. */
export function unionOfDistinct(options: readonly Value[]): Value {
  return options.length > 1 ? { is: Is.Union, options } : options.length ? options[0] : NOTHING_VALUE;
}

function addOption(options: Value[], option: Value): void {
  if (option.is === Is.Nothing || options.length > MAX_OPTIONS || options.includes(option)) return;
  for (let i = 0; i < options.length; i++) if (same(options[i], option, 0)) return;
  options.push(options.length < MAX_OPTIONS ? option : UNKNOWN_VALUE);
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.is === Is.Union ? union(value.options.map(change)) : change(value);
}

function same(a: Value, b: Value, depth: number): boolean {
  if (a === b) return true;
  const kind = a.is;
  if (depth > 2 || kind !== b.is) return false;
  const other = b as never;
  switch (kind) {
    case Is.Instance: {
      const { declaration, role, args }: Instance = other;
      return a.declaration === declaration && a.role === role && allSame(a.args, args, depth);
    }
    case Is.Literal:
      return a.text === (other as typeof a).text;
    case Is.Static:
      return same(a.of, (other as typeof a).of, depth + 1);
    case Is.Union: {
      const { options }: typeof a = other;
      return a.options.length === options.length && allSame(a.options, options, depth);
    }
    case Is.Function:
    case Is.Record: {
      const { term, unit, substitutions }: typeof a = other;
      return a.term === term && a.unit === unit && a.substitutions.length + substitutions.length === 0;
    }
    default:
      return false;
  }
}

export function allSame(a: readonly Value[], b: readonly Value[], depth: number): boolean {
  for (let i = 0; i < a.length; i++) if (i === b.length || !same(a[i], b[i], depth + 1)) return false;
  return true;
}

export function substitute(value: Value, substitutions: Substitutions): Value {
  let result = value;
  for (let i = 0; i < substitutions.length; i++) result = substituteOnce(result, substitutions[i], 0);
  return result;
}

function substituteOnce(value: Value, substitution: Substitution, depth: number): Value {
  if (value.is <= Is.Module) return value;
  if (depth > MAX_TYPE_DEPTH) return UNKNOWN_VALUE;
  switch (value.is) {
    case Is.Variable: {
      const index = substitution.variables.indexOf(value);
      return index >= 0 && index < substitution.values.length ? substitution.values[index] : value;
    }
    case Is.Instance: {
      const { declaration, args, role } = value;
      if (role === "self" && substitution.self) return substitution.self;
      const captures = declaration.symbol.parent >= 0 && substitution.variables.length > 0;
      const changed = substituteEach(args, substitution, depth);
      if (changed === args && !captures) return value;
      const substitutions = captures
        ? extend(value.substitutions, { ...substitution, self: undefined })
        : value.substitutions;
      return { is: Is.Instance, declaration, args: changed, substitutions, role };
    }
    case Is.Static:
      return { is: Is.Static, of: substituteOnce(value.of, substitution, depth + 1), parameters: value.parameters };
    case Is.Function:
    case Is.Record:
      return {
        is: value.is,
        unit: value.unit,
        term: value.term,
        substitutions: extend(value.substitutions, substitution),
      };
    case Is.Tuple:
      return {
        is: Is.Tuple,
        items: substituteEach(value.items, substitution, depth),
        members: substituteOnce(value.members, substitution, depth + 1),
      };
    case Is.Union: {
      const options = substituteEach(value.options, substitution, depth);
      return options === value.options ? value : union(options);
    }
    default:
      return value;
  }
}

/** The same array where nothing changes. */
function substituteEach(values: readonly Value[], substitution: Substitution, depth: number): readonly Value[] {
  let changed: Value[] | undefined;
  for (let i = 0; i < values.length; i++) {
    const value = substituteOnce(values[i], substitution, depth + 1);
    if (value === values[i]) continue;
    changed ??= values.slice();
    changed[i] = value;
  }
  return changed ?? values;
}

const MAX_SUBSTITUTIONS = 12;

function extend(substitutions: Substitutions, last: Substitution): Substitutions {
  return substitutions.length === 0
    ? [last]
    : substitutions.length < MAX_SUBSTITUTIONS
      ? [...substitutions, last]
      : substitutions;
}

/** The targets of all items, without repeats. One declaration seen through different type arguments is no repeat. */
export function gather<Item>(items: readonly Item[], lookUp: (item: Item) => readonly Target[]): readonly Target[] {
  const kept: Target[] = [];
  for (let item = 0; item < items.length; item++) {
    const targets = lookUp(items[item]);
    for (let i = 0; i < targets.length; i++) if (!isAmong(kept, targets[i])) kept.push(targets[i]);
  }
  return kept;
}

function isAmong(targets: readonly Target[], target: Target): boolean {
  const isPlain = target.declaration !== undefined && target.substitutions.length === 0;
  for (let i = 0; i < targets.length; i++) {
    if (targets[i] === target || (isPlain && targets[i].declaration === target.declaration)) return true;
  }
  return false;
}
