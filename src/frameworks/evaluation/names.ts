// What a name in a slice means: a variable in scope, a member of a known value, or the symbol that the linker bound.
import { append, getOrCompute } from "../../model/collections.js";
import { type ClassExpr, DEFAULT_EXPORT, type Expr, Form, formed, type NameExpr, SELF } from "../../model/slice.js";
import type { BareSymbol, Code } from "../code.js";
import { isDefinition, namesDefinedBy, statementsIn } from "./statements.js";
import {
  Closure,
  HOLE,
  Items,
  isKnown,
  Modelled,
  Namespace,
  Opaque,
  type Scope,
  textOf,
  type Value,
} from "./values.js";

const MAX_BASES_DEPTH = 8;

export interface Runner {
  evaluate(expr: Expr, scope: Scope): Value;
  /** Runs one pending statement of a namespace. */
  runStatement(namespace: Namespace, statement: Expr): void;
}

export class Names {
  readonly #modules = new Map<number, Namespace>();
  /** By symbol: what was assigned to a field or a variable that no known value holds. */
  readonly #assigned = new Map<number, Value>();

  constructor(
    private readonly code: Code,
    private readonly runner: Runner,
  ) {}

  module(file: number): Namespace {
    return getOrCompute(this.#modules, file, () => this.freshModule(file));
  }

  freshModule(file: number): Namespace {
    return withStatements(new Namespace(file, undefined), this.code.definitions(file));
  }

  /** For a caller who goes through all of its statements. */
  whole(namespace: Namespace): Namespace {
    this.code.statements(namespace.file);
    return namespace;
  }

  /** All that defines a name in a module or a class. */
  statementsOf(namespace: Namespace): Expr[] {
    return [...this.whole(namespace).definitions.values()].flat();
  }

  namesOf(type: Namespace): string[] {
    this.code.noteMembers(type.file, type.expr!.name);
    return [...type.definitions.keys()];
  }

  definitionsOf(namespace: Namespace, name: string): readonly Expr[] {
    this.code.noteDefinition(namespace.file, name);
    return namespace.definitions.get(name) ?? [];
  }

  classOf(expr: ClassExpr, scope: Scope): Namespace {
    return withStatements(new Namespace(scope.file, scope, expr), expr.members);
  }

  imported(file: number, specifier: string): Value {
    const target = this.code.imported(file, specifier);
    if (target === undefined) return undefined;
    return target >= 0 ? this.module(target) : new Opaque(specifier);
  }

  /** `of` is the value that `expr.of` has. */
  resolve(expr: NameExpr, of: Value, scope: Scope): Value {
    const { name, at } = expr;
    const isMember = expr.of !== undefined;
    if (!isMember && name === SELF) return scope.self;
    const found = isMember ? this.member(of, name) : this.#variable(scope, name);
    if (found !== undefined) return found;
    const symbol = this.code.bound(scope.file, at);
    if (of instanceof Items && !of.named.size && symbol >= 0) {
      // A struct's literal may give its fields by position.
      const { kind, parent } = this.code.bareSymbol(symbol);
      const fields = kind === "field" && parent >= 0 ? this.code.membersOf(this.code.bareSymbol(parent)) : [];
      if (fields.length === of.list.length) return of.list[fields.findIndex(({ id }) => id === symbol)];
    }
    const value =
      symbol >= 0 ? this.valueOf(this.code.bareSymbol(symbol)) : isMember ? undefined : this.member(scope.self, name);
    if (value instanceof Closure && isMember && isKnown(of)) return new Closure(value.expr, value.scope, of);
    // A symbol says more than a call that came to nothing known.
    const saysLess = value instanceof Opaque && value.symbol < 0 && !value.args;
    return (saysLess ? undefined : value) ?? new Opaque(name, { of, symbol, place: { file: scope.file, at } });
  }

  member(of: Value, name: string, depth = 0): Value {
    if (of instanceof Items) return of.named.get(name);
    if (of instanceof Modelled) return of.member(name);
    if (of instanceof Opaque) return name === DEFAULT_EXPORT ? of : this.member(of.result, name);
    if (typeof of === "string") return name === "value" ? of : undefined;
    if (!(of instanceof Namespace) || depth > MAX_BASES_DEPTH) return undefined;
    let value = this.#own(of, name);
    const inherited = of.expr ? this.basesOf(of) : name === DEFAULT_EXPORT ? [] : [this.#own(of, DEFAULT_EXPORT)];
    for (const base of value === undefined ? inherited : []) value ??= this.member(base, name, depth + 1);
    return value instanceof Closure && of.expr ? new Closure(value.expr, value.scope, of) : value;
  }

  basesOf(type: Namespace): Value[] {
    if (!type.bases) {
      type.bases = [];
      const written = type.expr!.bases.flatMap((base) => formed(base, Form.List)?.items ?? [base]);
      type.bases = written.map((base) => this.runner.evaluate(formed(base, Form.Call)?.callee ?? base, type.parent!));
    }
    return type.bases;
  }

  /** Undefined if the slices do not hold it. */
  valueOf(symbol: BareSymbol): Value {
    if (this.#assigned.has(symbol.id)) return this.#assigned.get(symbol.id);
    const module = this.module(symbol.file);
    if (!module.definitions.size) return undefined;
    const holder = (symbol.parent < 0 ? undefined : this.valueOf(this.code.bareSymbol(symbol.parent))) ?? module;
    if (!(holder instanceof Namespace)) return this.member(holder, symbol.name);
    // Overloads, and methods of several types, may share a name.
    const statements = this.definitionsOf(holder, symbol.name);
    const exact = statements.find((each) => isDefinition(each) && each.line === symbol.line);
    if (formed(exact, Form.Function)) return new Closure(formed(exact, Form.Function)!, holder);
    if (exact && statements.length > 1) return this.classOf(formed(exact, Form.Class)!, holder);
    if (!exact && statements.length && statements.every(isDefinition)) return undefined;
    return holder === module && symbol.parent >= 0 && !statements.length ? undefined : this.#own(holder, symbol.name);
  }

  /** Assigns to a name, or to the names of a pattern. */
  bind(target: Expr, value: Value, scope: Scope): Value {
    const name = formed(target, Form.Name);
    if (name) this.#assign(name, value, scope);
    // Of a call's several results, the first is taken for the one that it is named for.
    const firstResult = value instanceof Opaque && value.args ? value : undefined;
    for (const [position, item] of formed(target, Form.List)?.items.entries() ?? []) {
      const pair = formed(item, Form.Pair);
      if (pair) this.bind(pair.value, this.member(value, textOf(this.runner.evaluate(pair.key, scope))), scope);
      else this.bind(item, value instanceof Items ? value.list[position] : position ? undefined : firstResult, scope);
    }
    return value;
  }

  /** A name that no scope declares belongs to the symbol that it is bound to, or else becomes a variable. */
  #assign(target: NameExpr, value: Value, scope: Scope): void {
    const of = target.of === undefined ? undefined : this.runner.evaluate(target.of, scope);
    // Every branch runs, so a prefix that is empty unless something unknown is set stays empty.
    const isOverride = typeof value === "string" && value.replaceAll("/", "") === HOLE;
    if (isOverride && of === undefined && scope.variables.get(target.name) === "") return;
    if (of instanceof Items) of.named.set(target.name, value);
    else if (of instanceof Namespace) of.variables.set(target.name, value);
    else if (target.of === undefined) scope.variables.set(target.name, value);
    if (!isKnown(value) || (target.of === undefined && scope instanceof Namespace) || isKnown(of)) return;
    const symbol = this.code.bound(scope.file, target.at);
    if (symbol >= 0) this.#assigned.set(symbol, value);
  }

  #variable(scope: Scope, name: string): Value {
    for (let each: Scope | undefined = scope; each; each = each.parent) {
      // In most languages a method does not see its class's members by their bare names; in the rest the linker binds them.
      if (each !== scope && each instanceof Namespace && each.expr) continue;
      const value = each instanceof Namespace ? this.#own(each, name) : each.variables.get(name);
      if (value !== undefined) return value;
      if (each.variables.has(name) && !(each instanceof Namespace)) return new Opaque(name);
    }
    return undefined;
  }

  #own(namespace: Namespace, name: string): Value {
    const statements = this.definitionsOf(namespace, name);
    // While one assignment to a name runs, the name means what the earlier ones gave.
    if (!namespace.defining.has(name))
      for (const statement of statements) this.runner.runStatement(namespace, statement);
    return namespace.variables.get(name);
  }
}

function withStatements(namespace: Namespace, statements: readonly Expr[]): Namespace {
  for (const statement of statementsIn(statements)) {
    namespace.pending.add(statement);
    for (const name of namesDefinedBy(statement)) append(namespace.definitions, name, statement);
  }
  return namespace;
}
