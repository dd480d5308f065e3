// Runs slices: every branch once, loops over known lists only, and nothing of the outside world.
import { GraftError } from "../../model/errors.js";
import {
  type CallExpr,
  DEFAULT_EXPORT,
  type Expr,
  Form,
  type Formed,
  type FunctionExpr,
  formed,
  type NameExpr,
  type Position,
} from "../../model/slice.js";
import type { Code } from "../code.js";
import { callBuiltin, entriesOf } from "./builtins.js";
import { casesOf, settingOf } from "./conventions.js";
import { Names } from "./names.js";
import { namesDefinedBy, placeOf } from "./statements.js";
import {
  type Call,
  Closure,
  each,
  Items,
  isKnown,
  likeliest,
  Namespace,
  Opaque,
  type Place,
  Scope,
  textOf,
  type Value,
} from "./values.js";

const MAX_STEPS = 3_000_000;
const MAX_CALL_DEPTH = 24;
const MAX_TURNS = 300;
const MAX_STRING_LENGTH = 1000;
const CONSTRUCTORS = ["constructor", "__init__", "__construct", "initialize"];

/** What a task adds to plain evaluation. */
export interface Watcher {
  /** Sees each call first. A result other than undefined is the call's, and nothing more is done. */
  call(call: Call): Value;
  /** May give a value to a name, a call or a parameter that has none. */
  unknown?(value: Opaque, file: number): Value;
  /** Whether to run the body of the repo's own function. */
  follows?(call: Call, callee: Closure): boolean;
  /** Sees each name that nothing defines, where it is not called. */
  name?(expr: NameExpr, file: number): Value;
  /** Sees each literal string that is an item, an argument, or all that is assigned or returned. */
  text?(text: string, place: Place, holder: Form): void;
}

/** Code that runs though nothing was seen to call it: a function, a callback, or a file's top level. */
export interface Origin {
  code: FunctionExpr | number;
  /** Where a callback was handed over. */
  outer?: Origin;
}

/** What is true of the code that runs now, however it was reached. A module's statements start afresh. */
export interface Context {
  origin: Origin;
  /** How many calls of the repo's functions deep it is. */
  depth: number;
  /** The receiver that a block's calls have without naming it. */
  implicit?: Value;
}

export class Evaluator {
  readonly names: Names;
  context: Context = { origin: { code: -1 }, depth: 0 };
  readonly #called = new Set<Origin["code"]>();
  readonly #declared: (Closure | Namespace)[] = [];
  readonly #running = new Set<FunctionExpr>();
  readonly #started = new Set<Expr>();
  #returns: Value[] = [];
  #steps = 0;

  constructor(
    readonly code: Code,
    private readonly watcher: Watcher,
  ) {
    this.names = new Names(code, this);
  }

  /** Runs the files' top levels, and then each of their functions that nothing has called. */
  run(files: readonly number[]): void {
    const own = new Set(files);
    for (const file of files) this.#runAll(this.names.whole(this.names.module(file)));
    for (const declared of this.#declared) {
      if (!own.has(declared.file) || this.#started.has(declared.expr!)) continue;
      if (declared instanceof Namespace) {
        this.#started.add(declared.expr!);
        this.#runAll(declared);
      } else {
        for (const args of casesOf(this, declared))
          this.within({ origin: { code: declared.expr }, depth: 0 }, () => this.invoke(declared, args));
      }
    }
  }

  /** Runs a file as part of the code that includes it. */
  include(file: number): void {
    if (this.context.depth > MAX_CALL_DEPTH || file === this.context.origin.code) return;
    this.#called.add(file);
    const module = this.names.whole(this.names.freshModule(file));
    this.within({ ...this.context, depth: this.context.depth + 1 }, () => {
      for (const statement of module.pending) if (module.pending.delete(statement)) this.evaluate(statement, module);
    });
  }

  /** Whether a caller turned up after all, so that what happened without one does not count. */
  isCalled({ code, outer }: Origin): boolean {
    return this.#called.has(code) || (outer !== undefined && this.isCalled(outer));
  }

  within<T>(context: Context, work: () => T): T {
    const outer = this.context;
    this.context = context;
    const result = work();
    this.context = outer;
    return result;
  }

  runStatement(namespace: Namespace, statement: Expr): void {
    if (!namespace.pending.delete(statement)) return;
    const defined = namesDefinedBy(statement);
    for (const name of defined) namespace.defining.add(name);
    this.within({ origin: { code: namespace.file }, depth: 0 }, () => this.evaluate(statement, namespace));
    for (const name of defined) namespace.defining.delete(name);
  }

  evaluate(expr: Expr, scope: Scope): Value {
    if (expr === null || typeof expr === "string") return expr ?? undefined;
    if (++this.#steps > MAX_STEPS) throw new GraftError("TOO_LARGE", "too much code to follow");
    switch (expr.is) {
      case Form.Name: {
        const value = this.#supplied(this.names.resolve(expr, this.evaluate(expr.of ?? null, scope), scope), scope);
        return (value instanceof Opaque && value.symbol < 0 && this.watcher.name?.(expr, scope.file)) || value;
      }
      case Form.Call:
        return this.#supplied(this.#call(this.#callOf(expr, scope)), scope);
      case Form.Function:
        return this.#declare(new Closure(expr, scope), scope);
      case Form.Class:
        return this.#declare(this.names.classOf(expr, scope), scope);
      case Form.Import:
        return this.names.imported(scope.file, expr.specifier);
      case Form.List:
        return this.#items(expr.items, expr.places, scope);
      case Form.Pair:
      case Form.Spread:
        return this.evaluate(expr.value, scope);
      case Form.Return:
        this.#seeText(expr.value, expr.places?.[0], scope, Form.Return);
        return void this.#returns.push(this.evaluate(expr.value, scope));
      case Form.Join:
        return join(expr.parts.map((part) => this.evaluate(part, scope)));
      case Form.Either:
        return likeliest(expr.parts.map((part) => this.evaluate(part, scope)));
      case Form.Block:
        return this.#lastOf(expr.parts, scope);
      case Form.Assign:
        this.#seeText(expr.value, formed(expr.target, Form.Name)?.at, scope, Form.Assign);
        return this.names.bind(expr.target, this.evaluate(expr.value, scope), scope);
      case Form.Loop:
        return void this.eachOf(this.#itemsOf(expr, scope), (item) => {
          this.names.bind(expr.item, item, scope);
          return this.evaluate(expr.body, scope);
        });
    }
  }

  #lastOf(parts: readonly Expr[], scope: Scope): Value {
    let value: Value;
    for (let i = 0; i < parts.length; i++) value = this.evaluate(parts[i], scope);
    return value;
  }

  #supplied(value: Value, { file }: Scope): Value {
    if (!(value instanceof Opaque)) return value;
    return settingOf(this, value, file) ?? this.watcher.unknown?.(value, file) ?? value;
  }

  /** A loop with two names takes a map's keys too. */
  #itemsOf({ item, over }: Formed<Form.Loop>, scope: Scope): Value {
    const items = this.evaluate(over, scope);
    return items instanceof Items && !items.list.length && formed(item, Form.List) ? entriesOf(items) : items;
  }

  /** With an unknown list, the work is done once, for an unknown item. */
  eachOf(list: Value, work: (item: Value) => Value): Value[] {
    const items = list instanceof Items && list.all.length ? list.all : [undefined];
    return items.slice(0, MAX_TURNS).map(work);
  }

  invoke({ expr, scope: outer, self }: Closure, args: Items, receiver: Value = self): Value {
    if (this.#running.has(expr) || this.context.depth > MAX_CALL_DEPTH) return undefined;
    if (expr !== this.context.origin.code) this.#called.add(expr);
    this.#started.add(expr);
    const scope = new Scope(outer.file, outer, receiver ?? self);
    const parameters = expr.receiver ? [expr.receiver, ...expr.parameters] : expr.parameters;
    const given = expr.receiver ? [scope.self, ...args.list] : args.list;
    parameters.forEach(({ target, type, initial }, position) => {
      const name = formed(target, Form.Name)?.name;
      const passed = args.named.get(name ?? "") ?? given[position] ?? this.evaluate(initial ?? null, scope);
      if (passed instanceof Opaque) passed.type ??= type;
      const value = passed ?? this.#supplied(new Opaque(name ?? "", { type }), scope);
      if (name) scope.variables.set(name, value);
      else this.names.bind(target, value, scope);
      if (expr.receiver && position === 0) scope.self = value;
    });

    const outerReturns = this.#returns;
    this.#returns = [];
    this.#running.add(expr);
    const last = this.evaluate(expr.body, scope);
    this.#running.delete(expr);
    const result = likeliest(this.#returns.length ? this.#returns.reverse() : [last]);
    this.#returns = outerReturns;
    return result;
  }

  /** Runs the repo's function that a call names. */
  follow(call: Call, callee: Closure): Value {
    const receiver = callee.expr.receiver && callee.self === undefined ? call.receiver : callee.self;
    const deeper = { ...this.context, depth: this.context.depth + 1 };
    return this.within(deeper, () => this.invoke(callee, call.args, receiver));
  }

  /** The decorators and annotations of a function or a class, as calls that nothing has seen. */
  annotationsOf(annotated: Closure | Namespace): Call[] {
    const scope = annotated instanceof Closure ? annotated.scope : annotated.parent!;
    return (annotated.expr?.annotations ?? []).map((expr) => ({
      ...this.#callOf(formed(expr, Form.Call) ?? { is: Form.Call, callee: expr, args: [] }, scope),
      annotates: annotated,
    }));
  }

  #runAll(namespace: Namespace): void {
    for (const statement of namespace.pending) this.runStatement(namespace, statement);
  }

  #declare(value: Closure | Namespace, scope: Scope): Value {
    const { name } = value.expr!;
    // A method that is declared apart from its type is no name of the module.
    const isApart = value instanceof Closure && value.expr.receiver && scope.self === undefined;
    if (name && !isApart) scope.variables.set(name, value);
    if (value instanceof Namespace || value.expr.body !== null) this.#declared.push(value);
    for (const call of this.annotationsOf(value)) this.watcher.call(call);
    return value;
  }

  #callOf({ callee: written, args, places }: CallExpr, scope: Scope): Call {
    const named = formed(written, Form.Name);
    const receiver = this.evaluate(named?.of ?? null, scope);
    let callee = named ? this.names.resolve(named, receiver, scope) : this.evaluate(written, scope);
    if (callee instanceof Namespace && !callee.expr) callee = this.names.member(callee, DEFAULT_EXPORT);
    const name = named?.name ?? (callee instanceof Opaque && !callee.args ? callee.name : "");
    const given = this.#items(args, places, scope);
    const callbacks = given.all.filter(
      (value): value is Closure => value instanceof Closure && args.includes(value.expr),
    );
    return { name, receiver, callee, args: given, callbacks, file: scope.file, at: placeOf(written) };
  }

  #call(call: Call): Value {
    const { name, receiver, callee, args } = call;
    const modelled = this.watcher.call(call) ?? (callee instanceof Closure ? undefined : callBuiltin(this, call));
    if (modelled !== undefined) return modelled;
    if (callee instanceof Namespace) return this.#construct(call, callee);

    const target = callee instanceof Opaque ? callee.result : callee;
    const isFollowed = target instanceof Closure && (this.watcher.follows?.(call, target) ?? true);
    const result = isFollowed ? this.follow(call, target) : undefined;
    // A function that gives a function may wrap one of its arguments, so those are kept in sight.
    if (isKnown(result) && !(result instanceof Closure)) return result;
    // The file's own functions all run in the end, but a wrapper's run only now.
    const isWrapped = this.context.depth > 0 && args.list.some((each) => each instanceof Items);
    for (const callback of isWrapped ? [...call.callbacks, ...callbacksInOptions(call)] : call.callbacks) {
      const origin = { code: callback.expr, outer: this.context.origin };
      this.within({ ...this.context, origin }, () => this.invoke(callback, new Items()));
    }
    const symbol = callee instanceof Opaque ? callee.symbol : -1;
    return new Opaque(name, {
      of: name ? receiver : callee,
      args,
      symbol,
      result,
      place: call,
      callee: target instanceof Closure ? target : undefined,
    });
  }

  #construct(call: Call, type: Namespace): Value {
    const instance = this.names.classOf(type.expr!, type.parent!);
    for (const [key, value] of call.args.named) instance.variables.set(key, value);
    for (const name of [...CONSTRUCTORS, type.expr!.name]) {
      const found = this.names.member(instance, name);
      if (found instanceof Closure && (this.watcher.follows?.(call, found) ?? true)) this.follow(call, found);
    }
    return instance;
  }

  #seeText(expr: Expr, at: Position | undefined, { file }: Scope, holder: Form): void {
    if (typeof expr === "string" && at) this.watcher.text?.(expr, { file, at }, holder);
  }

  #items(exprs: readonly Expr[], places: readonly Position[] | undefined, scope: Scope): Items {
    const items = new Items();
    for (let position = 0; position < exprs.length; position++) {
      const expr = exprs[position];
      const method = formed(expr, Form.Function)?.name;
      // An object's method is no name of the scope around it.
      const value = this.evaluate(expr, method ? new Scope(scope.file, scope, scope.self) : scope);
      const pair = formed(expr, Form.Pair);
      const key = pair && textOf(this.evaluate(pair.key, scope));
      const at = places?.[position];
      if (at) items.places.set(key ?? items.list.length, { file: scope.file, at });
      this.#seeText(pair ? pair.value : expr, at, scope, pair ? Form.Pair : Form.List);
      if (key !== undefined) items.named.set(key, value);
      else if (formed(expr, Form.Spread) && value instanceof Items) {
        items.list.push(...value.list.slice(0, MAX_TURNS));
        for (const [key, item] of value.named) items.named.set(key, item);
        for (const [key, place] of value.places) if (typeof key === "string") items.places.set(key, place);
      } else {
        items.list.push(value);
        if (method) items.named.set(method, value);
      }
    }
    return items;
  }
}

function callbacksInOptions({ args, file }: Call): Closure[] {
  return args.list
    .flatMap((each) => (each instanceof Items ? each.all : []))
    .filter((each): each is Closure => each instanceof Closure && each.file === file && !each.expr.name);
}

function join(parts: readonly Value[]): Value {
  if (parts.some((part) => part instanceof Items)) return new Items(parts.flatMap(each).slice(0, MAX_STEPS / 1000));
  return parts.map(textOf).join("").slice(0, MAX_STRING_LENGTH);
}
