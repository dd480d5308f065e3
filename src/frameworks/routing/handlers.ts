// Finding a handler, or a router, behind middleware, wrappers and factories.
import type { Handler } from "../../model/findings.js";
import { DEFAULT_EXPORT } from "../../model/slice.js";
import type { SymbolView } from "../../model/snapshot.js";
import type { Evaluator } from "../evaluation/evaluator.js";
import { Closure, Items, Namespace, Opaque, type Value } from "../evaluation/values.js";
import { Router } from "./router.js";

const MAX_WRAPPERS = 12;
const MAX_FACTORY_DEPTH = 3;
const MAX_FACTORIES = 200;
const CALLABLE = /^(function|method|class|struct)$/;

/** The symbol that a value is, if it is one. */
export function symbolOf({ code }: Evaluator, value: Value): SymbolView | undefined {
  if (value instanceof Opaque) return value.symbol < 0 ? undefined : code.symbol(value.symbol);
  if (!(value instanceof Closure || value instanceof Namespace) || !value.expr) return undefined;
  return code.symbolDefinedBy(value.file, value.expr);
}

/** Of a wrapper's arguments the last function is taken for the handler; with none, the wrapper is its factory. */
export function handlerOf(evaluator: Evaluator, value: Value, depth = 0): Handler | undefined {
  if (depth > MAX_WRAPPERS) return undefined;
  const inner = (each: Value) => handlerOf(evaluator, each, depth + 1);
  if (value instanceof Namespace && !value.expr) return inner(evaluator.names.member(value, DEFAULT_EXPORT));
  if (value instanceof Items) return inner(value.named.get("handler") ?? value.list.at(-1));
  if (value instanceof Opaque && value.args) {
    const wrapped = value.args.all.findLast((argument) => isFunction(evaluator, argument, depth + 1));
    if (wrapped) return inner(wrapped);
    if (value.symbol < 0) return inner(value.callee ?? (isFunction(evaluator, value.of) ? value.of : undefined));
  }
  const symbol = symbolOf(evaluator, value);
  if (symbol) return evaluator.code.handler(symbol);
  if (!(value instanceof Closure)) return undefined;
  return evaluator.code.inlineHandler(value.file, value.expr);
}

/** Whether a value is certainly the repo's code, or wraps some. */
export function isFunction(evaluator: Evaluator, value: Value, depth = 0): boolean {
  if (value instanceof Closure || (value instanceof Namespace && value.expr)) return true;
  if (!(value instanceof Opaque) || depth > MAX_WRAPPERS) return false;
  if (value.args?.all.some((argument) => isFunction(evaluator, argument, depth + 1))) return true;
  if (value.callee) return true;
  if (value.symbol < 0) return Boolean(value.args) && isFunction(evaluator, value.of, depth + 1);
  return CALLABLE.test(evaluator.code.bareSymbol(value.symbol).kind);
}

/** The function that a value is, exports or wraps, if a slice holds it. */
export function closureIn(evaluator: Evaluator, value: Value, depth = 0): Closure | undefined {
  if (value instanceof Closure) return value;
  if (depth > MAX_WRAPPERS) return undefined;
  const inner = (each: Value) => closureIn(evaluator, each, depth + 1);
  if (value instanceof Namespace) return inner(evaluator.names.member(value, DEFAULT_EXPORT));
  return value instanceof Opaque ? (inner(value.result) ?? inner(value.args?.list[0])) : undefined;
}

/** The class that a value is or calls a method of, as in `View.as_view()`, through any wrappers. */
export function classIn(evaluator: Evaluator, value: Value, depth = 0): SymbolView | undefined {
  const symbol = symbolOf(evaluator, value);
  if (symbol?.kind === "class") return symbol;
  if (!(value instanceof Opaque) || !value.args || depth > MAX_WRAPPERS) return undefined;
  return classIn(evaluator, value.of, depth + 1) ?? classIn(evaluator, value.args.list.at(-1), depth + 1);
}

/** The routers that a value is, lists, exports or wraps. */
export function routersIn(evaluator: Evaluator, value: Value, seen = new Set<Value>()): Router[] {
  if (value instanceof Router) return [value];
  if (seen.has(value)) return [];
  seen.add(value);
  const inner = (each: Value) => routersIn(evaluator, each, seen);
  if (value instanceof Items) return value.list.flatMap(inner);
  if (value instanceof Namespace) return inner(evaluator.names.member(value, value.expr ? "router" : DEFAULT_EXPORT));
  if (!(value instanceof Opaque)) return [];
  const given = inner(value.result);
  return given.length ? given : [...inner(value.args), ...inner(value.of)];
}

/** The router that is returned by the nearest function below a call, as where a constructor stores it in a field. */
export function routerMadeBy(evaluator: Evaluator, value: Value): Router | undefined {
  const { code, names } = evaluator;
  const called = value instanceof Opaque && value.args ? symbolOf(evaluator, value) : undefined;
  const seen = new Set<number>();
  let level = called ? [called] : [];
  for (let depth = 0; depth < MAX_FACTORY_DEPTH && seen.size < MAX_FACTORIES; depth++) {
    level = level
      .flatMap(({ file, line, endLine }) => code.used(file, ["function", "method"], line, endLine))
      .filter(({ id }) => !seen.has(id) && seen.add(id));
    for (const made of level.map((symbol) => names.valueOf(symbol))) {
      const [router] = made instanceof Closure ? routersIn(evaluator, evaluator.invoke(made, new Items())) : [];
      if (router) return router;
    }
  }
  return undefined;
}
