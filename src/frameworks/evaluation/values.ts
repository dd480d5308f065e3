import type { ClassExpr, Expr, FunctionExpr, Position } from "../../model/slice.js";

/** What a slice's expression comes to. Undefined is a value of which nothing is known. */
export type Value = undefined | string | Items | Closure | Namespace | Opaque | Modelled;

/** Stands in a string for a part that is not known. It is a private-use character. */
export const HOLE = "\ue000";

export interface Place {
  file: number;
  at: Position;
}

/** An array, a map, an object, or a call's arguments. */
export class Items {
  // Every call has one, and most need neither map.
  #places: Map<number | string, Place> | undefined;
  #named: Map<string, Value> | undefined;

  constructor(
    readonly list: Value[] = [],
    named?: Map<string, Value>,
  ) {
    this.#named = named;
  }

  get named(): Map<string, Value> {
    this.#named ??= new Map();
    return this.#named;
  }

  /** Where strings and keys are written, by position or key. */
  get places(): Map<number | string, Place> {
    this.#places ??= new Map();
    return this.#places;
  }

  /** An entry under any of these keys, here or in a map among the items, as options are passed. */
  option(...keys: string[]): Value {
    for (let at = -1; at < this.list.length; at++) {
      const each = at < 0 ? this : this.list[at];
      const named = each instanceof Items && each.#named;
      if (named) for (const key of keys) if (named.has(key)) return named.get(key);
    }
    return undefined;
  }

  /** An argument that may be given by position or by name. */
  argument(position: number, ...keys: string[]): Value {
    return keys.map((key) => this.named.get(key)).find((value) => value !== undefined) ?? this.list[position];
  }

  get all(): Value[] {
    return this.#named ? [...this.list, ...this.#named.values()] : this.list.slice();
  }
}

export class Scope {
  readonly variables = new Map<string, Value>();

  constructor(
    readonly file: number,
    readonly parent: Scope | undefined,
    public self: Value,
  ) {}
}

/** A module, a class or an instance. Each of its statements runs once, when the name that it defines is first needed. */
export class Namespace extends Scope {
  /** The statements that have not started. */
  readonly pending = new Set<Expr>();
  /** Read it through `Names`, which records what the task rests on. */
  readonly definitions = new Map<string, Expr[]>();
  /** The names whose statements are running. */
  readonly defining = new Set<string>();
  bases: Value[] | undefined;

  constructor(
    file: number,
    parent: Scope | undefined,
    /** Undefined for a module. */
    readonly expr?: ClassExpr,
  ) {
    super(file, parent, undefined);
    if (expr) this.self = this;
  }
}

export class Closure {
  constructor(
    readonly expr: FunctionExpr,
    readonly scope: Scope,
    readonly self: Value = scope.self,
  ) {}

  get file(): number {
    return this.scope.file;
  }
}

/** A value that is known only by how it was written: a name, a member or, with `args`, a call. */
export class Opaque {
  /** What it is a member of. */
  of: Value;
  args: Items | undefined;
  /** The symbol that it names or calls, or -1. */
  symbol = -1;
  /** A parameter's type, as written. */
  type: string | undefined;
  /** For a call of a function that a slice holds: the function, and what it gave. */
  callee: Closure | undefined;
  result: Value;
  /** Where the name or the call is written. */
  place: Place | undefined;

  constructor(
    readonly name: string,
    parts?: Partial<Omit<Opaque, "name">>,
  ) {
    if (!parts) return;
    this.of = parts.of;
    this.args = parts.args;
    this.symbol = parts.symbol ?? -1;
    this.type = parts.type;
    this.callee = parts.callee;
    this.result = parts.result;
    this.place = parts.place;
  }
}

/** A value that a rule made, such as a router. */
export abstract class Modelled {
  member(_name: string): Value {
    return undefined;
  }
}

export interface Call {
  /** The last name of the callee, as it is spelled here. */
  name: string;
  receiver: Value;
  callee: Value;
  args: Items;
  /** The functions that are written among the arguments. */
  callbacks: Closure[];
  file: number;
  /** Of the name. */
  at: Position;
  /** For a decorator or an annotation, what it stands on. */
  annotates?: Closure | Namespace;
}

/** The name with that of its receiver, as in `gin.Default`. */
export function dottedName({ name, receiver }: Call): string {
  return receiver instanceof Opaque ? `${receiver.name}.${name}` : name;
}

/** A call and those before it in its chain, the last first. */
export function chainOf(value: Value): Opaque[] {
  const chain: Opaque[] = [];
  for (let each = value; each instanceof Opaque; each = each.of) chain.push(each);
  return chain;
}

export function textOf(value: Value): string {
  return typeof value === "string" ? value : HOLE;
}

export function stringOf(value: Value): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The value, or the items of a list. */
export function each(value: Value): Value[] {
  return value instanceof Items ? value.list : value === undefined ? [] : [value];
}

/** Strings, and the names of constants from outside, as `GET` in `Method.GET`. */
export function wordsOf(value: Value): string[] {
  return each(value).flatMap((item) => (item instanceof Opaque ? item.name : (stringOf(item) ?? [])));
}

export function isKnown(value: Value): boolean {
  return value !== undefined && !(value instanceof Opaque);
}

/** Of values that an expression may have, the one that says most. */
export function likeliest(values: readonly Value[]): Value {
  if (values.length < 2) return values[0];
  return (
    values.find((value) => isKnown(value) && value !== HOLE && value !== "") ??
    values.find(isKnown) ??
    values.find((value) => value instanceof Opaque && value.args) ??
    values.find((value) => value !== undefined)
  );
}
