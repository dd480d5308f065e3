/**
 * Terms say, in one notation for all languages, what an expression or a type is made of. A language's reader writes
 * them from one file's syntax; the linker evaluates them across files.
 *
 * A term is a row of `Facts.terms`: an operation and three operands, a, b and c.
 */
export type Term = number;
export const TERM_STRIDE = 4;

/** Nothing is known. Also the empty list, and "none" wherever a term is optional. */
export const UNKNOWN: Term = 0;
/** Something that is certainly not the repo's, such as a number. */
export const OUTSIDE: Term = 1;
/** Null and the like, which add nothing to a union. */
export const NOTHING: Term = 2;

export const enum Op {
  Unknown,
  Outside,
  Nothing,

  // These denote declarations, so a reference can rest on them.
  /** Symbol a, with the others of its name in its scope. */
  Symbol,
  /** The module of import a. */
  Import,
  /** Name a, which no scope of the file declares. List b holds the wildcards in scope, the nearest first. */
  Global,
  /** Member b of a. */
  Member,
  /** The same, but no possible use of anything where a is unknown, as the key of an object literal is not. */
  Key,
  /** Both a and b, as when two branches import one name. With a `Preference` c, only one of them. */
  Either,
  /** What b denotes, if anything is known of a. */
  Guarded,
  /** What the provider of name a gives; b is what that name means in this file. */
  Provided,
  /**
   * Name a in the scopes of list b, the nearest first, as class-based languages seek it; c is `Sought`. A scope is a record
   * of names, an import, a list of imports that rank alike, or else a value whose members are in sight.
   */
  Lookup,
  /** The member of a that `Lookup` b names, or else an extension of that name in its scopes. */
  Select,
  /** `Lookup` a before member b: where a is a variable with its type's name and b is static, that type. */
  Qualifier,
  /** A member that is written nowhere. It has value b, and to use it is to use what a denotes. */
  Generated,
  /** Any declaration with name a, for languages that match by name alone. */
  Named,

  /** The value of a, without its identity: a use of the local variable is no use of what it holds. */
  Local,
  /** Name a of the language's prelude. */
  Builtin,
  /** The result of calling a with arguments b and type arguments c. Calling a type constructs it. */
  Call,
  /** An instance of the type that a names, with type arguments b. */
  Type,
  /** The type object whose instances are a. */
  Static,
  /** The instance that a method of type a was called on, which may be of a subtype. */
  Self,
  /** Instance a without the members of its own class. */
  Super,
  /** Type parameter a, bound by b, with default c. */
  TypeParameter,
  /** Any of list a. */
  Union,
  /** a, or b where a is unknown. */
  First,
  /** What is left of a once it is known to be a b or, if c is 1, not to be one. */
  Narrow,
  /** Only as the type of a `Narrow`: whatever has a member b that is one of the literals a. */
  Tagged,
  /** The type of the one value whose text is name a. */
  Literal,
  /** Member b of a where it has one, as a promise has its result; otherwise a. */
  Unwrap,
  /** Takes parameters a (a chain of `Parameter`), returns b and has type parameters c. */
  Function,
  /** One of the functions in list a, chosen by the arguments. */
  Overloads,
  /** An object with entries a (a chain of `Entry`) and the members of list b. */
  Record,
  /** Items a, with the members of b. */
  Tuple,
  /** Item b of a where a is a tuple; otherwise c. */
  Item,
  /** What pointer a, a tuple of one item, points to; else the result of a's method b. With c, that is such a pointer too. */
  Pointee,
  /** The type that call a expects of its argument b. */
  Argument,
  /** The type of parameter b of function a; c, if given, where it has none. */
  ParameterOf,
  /** What is b as a member of an a, and c if it can be named alone. Also a function that runs with an a as `this`. */
  Extension,
  /** What `this` is in function a; b where it has no receiver. */
  ReceiverOf,
  /** Argument or parameter a, with name b. */
  Labelled,

  // Cells of chains: a is the item, b the next cell.
  List,
  /** Has name c. */
  Entry,
  /** Has `ParameterFlag` c. */
  Parameter,
}

/** The label of a function that follows a call's parentheses. It is for the last parameter. */
export const TRAILING = "{}";

/** What a `Lookup` seeks, beside the bits of a `Space`. */
export const enum Sought {
  /** The source does not spell the name, so a miss is no possible use of anything. */
  Implied = 8,
  Assigned = 16,
  /** A member follows, so it may be a package. */
  Qualifier = 32,
  /** A prototype will not do. */
  Defined = 64,
  /** From this bit on stands one more than the number of a type's parameters, or 0 for any number. */
  ArityShift = 7,
}

/** What `a` of an `Either` must hold for `b` to be passed over. */
export const enum Preference {
  None,
  Function,
  NoFunction,
}

export const enum ParameterFlag {
  Required,
  Optional,
  Rest,
}

export const enum Operand {
  /** A plain number, or unused. */
  Number,
  Term,
  /** An index into `Facts.names`. */
  Name,
  Symbol,
  Import,
}

const NUMBER = Operand.Number;
const TERM = Operand.Term;
const NAME = Operand.Name;

const SHAPES: Record<Op, readonly Operand[]> = {
  [Op.Unknown]: [],
  [Op.Outside]: [],
  [Op.Nothing]: [],
  [Op.Symbol]: [Operand.Symbol],
  [Op.Import]: [Operand.Import],
  [Op.Global]: [NAME, TERM],
  [Op.Member]: [TERM, NAME],
  [Op.Key]: [TERM, NAME],
  [Op.Either]: [TERM, TERM, NUMBER],
  [Op.Guarded]: [TERM, TERM],
  [Op.Provided]: [NAME, TERM],
  [Op.Lookup]: [NAME, TERM, NUMBER],
  [Op.Select]: [TERM, TERM],
  [Op.Qualifier]: [TERM, NAME],
  [Op.Generated]: [TERM, TERM],
  [Op.Named]: [NAME],
  [Op.Local]: [TERM],
  [Op.Builtin]: [NAME],
  [Op.Call]: [TERM, TERM, TERM],
  [Op.Type]: [TERM, TERM],
  [Op.Static]: [TERM],
  [Op.Self]: [TERM],
  [Op.Super]: [TERM],
  [Op.TypeParameter]: [NAME, TERM, TERM],
  [Op.Union]: [TERM],
  [Op.First]: [TERM, TERM],
  [Op.Narrow]: [TERM, TERM, NUMBER],
  [Op.Tagged]: [TERM, NAME],
  [Op.Literal]: [NAME],
  [Op.Unwrap]: [TERM, NAME],
  [Op.Function]: [TERM, TERM, TERM],
  [Op.Overloads]: [TERM],
  [Op.Record]: [TERM, TERM],
  [Op.Tuple]: [TERM, TERM],
  [Op.Item]: [TERM, NUMBER, TERM],
  [Op.Pointee]: [TERM, NAME, NUMBER],
  [Op.Argument]: [TERM, NUMBER],
  [Op.ParameterOf]: [TERM, NUMBER, TERM],
  [Op.Extension]: [TERM, TERM, TERM],
  [Op.ReceiverOf]: [TERM, TERM],
  [Op.Labelled]: [TERM, NAME],
  [Op.List]: [TERM, TERM],
  [Op.Entry]: [TERM, TERM, NAME],
  [Op.Parameter]: [TERM, TERM, NUMBER],
};

/** What each operand of an operation is, by `Op`. */
export const OPERANDS: readonly (readonly Operand[])[] = Object.values(SHAPES);

export function denotes(op: Op): boolean {
  return op >= Op.Symbol && op <= Op.Named;
}

export function emptyTerms(count: number): Int32Array {
  return new Int32Array(count * TERM_STRIDE);
}

export function firstTerms(terms: Int32Array, count: number): Int32Array {
  return terms.slice(0, count * TERM_STRIDE);
}

export function termCount(terms: Int32Array): number {
  return terms.length / TERM_STRIDE;
}

export function opOf(terms: Int32Array, term: Term): Op {
  return terms[term * TERM_STRIDE];
}

export function operandA(terms: Int32Array, term: Term): number {
  return terms[term * TERM_STRIDE + 1];
}

export function operandB(terms: Int32Array, term: Term): number {
  return terms[term * TERM_STRIDE + 2];
}

export function operandC(terms: Int32Array, term: Term): number {
  return terms[term * TERM_STRIDE + 3];
}

/** Operand 1, 2 or 3. */
export function operandAt(terms: Int32Array, term: Term, position: number): number {
  return terms[term * TERM_STRIDE + position];
}

export function setOperandAt(terms: Int32Array, term: Term, position: number, value: number): void {
  terms[term * TERM_STRIDE + position] = value;
}

export function setTerm(terms: Int32Array, term: Term, op: number, a: number, b: number, c: number): void {
  const at = term * TERM_STRIDE;
  terms[at] = op;
  terms[at + 1] = a;
  terms[at + 2] = b;
  terms[at + 3] = c;
}

export function isTerm(terms: Int32Array, term: Term, op: number, a: number, b: number, c: number): boolean {
  const at = term * TERM_STRIDE;
  return terms[at] === op && terms[at + 1] === a && terms[at + 2] === b && terms[at + 3] === c;
}

/** The items of a chain. */
export function itemsOf(terms: Int32Array, chain: Term): Term[] {
  const items: Term[] = [];
  for (let cell = chain; cell !== UNKNOWN; cell = operandB(terms, cell)) items.push(operandA(terms, cell));
  return items;
}
