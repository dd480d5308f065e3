// Joins the rules of a language's queries to its handlers, and to those that every language has.
import type { Node } from "../../model/syntax.js";
import { NOTHING, OUTSIDE, UNKNOWN } from "../../model/terms.js";
import { NO_CAPTURES, type Rule } from "./query.js";
import type { Dispatch, Handler, Reader, Syntax } from "./reader.js";

const COMMON_HANDLERS: Record<string, Handler> = {
  skip: () => UNKNOWN,
  outside: () => OUTSIDE,
  nothing: () => NOTHING,
  /** Has the value of its first child, as parentheses do. */
  inner: (r, node, expected) => r.visitAll(r.tree.children(node), expected)[0],
  return: (r, node) => {
    const value = r.tree.first(node);
    const result = value < 0 ? NOTHING : r.visit(value, r.frame?.expected);
    r.frame?.returns.push(result);
    return NOTHING;
  },
  scope: (r, node) => {
    r.scopes.enter();
    r.visitChildren(node);
    r.scopes.leave();
    return UNKNOWN;
  },
};

export function bindHandlers(rules: Rule[][], syntax: Syntax): Dispatch {
  const withFallback = (otherwise: Handler, { matcher, handler: name }: Rule): Handler => {
    const handler = syntax.handlers[name] ?? COMMON_HANDLERS[name];
    if (!handler) throw new Error(`No handler reads the capture @${name}.`);
    if (!matcher) return handler;
    return (r, node, expected) => {
      const captures = matcher(r.tree, node);
      return captures ? handler(r, node, expected, captures) : otherwise(r, node, expected, NO_CAPTURES);
    };
  };
  return rules.map((options) => options.reduceRight(withFallback, readChildren));
}

function readChildren(r: Reader, node: Node): undefined {
  r.visitChildren(node);
}
