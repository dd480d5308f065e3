import { SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import { foldOverload } from "../reading/overloads.js";
import type { Definition, Handler, Reader } from "../reading/reader.js";
import { ScopeKind, Space } from "../reading/scopes.js";
import type { Parameter } from "../reading/term-table.js";
import { AWAITED, ELEMENT } from "./members.js";
import { destructure } from "./patterns.js";

export const FUNCTION_HANDLERS: Record<string, Handler> = {
  function: (r, node, expected) => readFunction(r, node, expected),
  "function.declaration": (r, node) => {
    const name = r.tree.child(node, "name");
    defineCallable(r, { node, name, kind: "function" }, (definition) => r.declare(definition, Space.Value));
    return UNKNOWN;
  },
  yield: (r, node) => {
    const value = r.visit(r.tree.first(node));
    if (!r.tree.has(node, "*")) r.frame?.yields.push(value);
    return UNKNOWN;
  },
};

/** Defines a function or a method, or adds it to the overloads just above. */
export function defineCallable(
  r: Reader,
  place: Definition,
  define: (definition: Definition) => number,
  self?: Term,
): number {
  const body = r.tree.child(place.node, "body");
  const definition = { ...place, body, flags: (place.flags ?? 0) | (body < 0 ? SymbolFlag.Abstract : 0) };
  const previous = r.precedingSibling(place.label ?? r.tree.text(place.name));
  const isOverload =
    previous >= 0 && (r.symbols[previous].flags & SymbolFlag.Abstract) !== 0 && r.symbols[previous].kind === place.kind;
  const symbol = isOverload ? previous : define(definition);
  const value = r.inside(symbol, () => readFunction(r, place.node, UNKNOWN, self));
  if (isOverload) foldOverload(r, symbol, definition, body < 0 ? value : UNKNOWN);
  else r.symbols[symbol].value = value;
  return symbol;
}

/** Reads any function, method or signature. `self` is its `this`; an arrow function keeps the one around it. */
export function readFunction(r: Reader, node: Node, expected: Term = UNKNOWN, self: Term = UNKNOWN): Term {
  const { tree, terms, scopes } = r;
  const kind = tree.kind(node);
  const outerSelf = r.self;
  if (kind !== "arrow_function" && kind !== "function_type") r.self = self;
  scopes.enter(ScopeKind.Function);
  const ownName = kind === "function_expression" ? tree.child(node, "name") : -1;
  const isDefined = r.within >= 0 && r.symbols[r.within].name === tree.text(ownName);
  if (ownName >= 0 && isDefined) scopes.bind(tree.text(ownName), ownName, r.symbolTerm(r.within), Space.Value);
  else if (ownName >= 0) r.local(ownName, UNKNOWN);

  const typeParameters = readTypeParameters(r, node);
  const annotation = tree.child(
    node,
    kind === "constructor_type" || kind === "construct_signature" ? "type" : "return_type",
  );
  const body = tree.child(node, "body");
  const parameters: Parameter[] = [];
  let declared = UNKNOWN;
  const frame = r.inFunction(UNKNOWN, () => {
    const single = tree.child(node, "parameter");
    for (const parameter of single >= 0 ? [single] : tree.children(tree.child(node, "parameters"))) {
      readParameter(r, parameter, terms.derive(Op.ParameterOf, expected, parameters.length), parameters);
    }
    declared = r.visit(annotation);
    const result = terms.unwrap(declared || terms.call(expected), AWAITED);
    r.frame!.expected = result;
    if (tree.kind(body) === "statement_block") r.visitChildren(body);
    else if (body >= 0) r.frame!.returns.push(r.visit(body, result));
  });
  scopes.leave();
  r.self = outerSelf;

  if (annotation >= 0 || body < 0) return terms.function(parameters, declared, typeParameters);
  const evident = terms.union(frame.returns);
  if (frame.yields.length)
    return terms.function(parameters, terms.builtin("Iterable", terms.union(frame.yields)), typeParameters);
  const returns = tree.has(node, "async") ? terms.builtin("Promise", terms.unwrap(evident, AWAITED)) : evident;
  return terms.function(parameters, returns, typeParameters);
}

export function readTypeParameters(r: Reader, node: Node): Term[] {
  const { tree } = r;
  const nodes = tree.children(tree.child(node, "type_parameters"));
  const parameters = nodes.map((each) => r.typeParameter(tree.child(each, "name")));
  nodes.forEach((each, index) => {
    r.terms.setOperand(parameters[index], 2, r.visitField(each, "constraint"));
    r.terms.setOperand(parameters[index], 3, r.visitField(each, "value"));
  });
  return parameters;
}

function readParameter(r: Reader, node: Node, expected: Term, parameters: Parameter[]): void {
  const { tree, terms } = r;
  const kind = tree.kind(node);
  const isWrapped = kind === "required_parameter" || kind === "optional_parameter";
  const pattern = isWrapped ? tree.child(node, "pattern") : node;
  const annotation = isWrapped ? tree.child(node, "type") : -1;
  const fallback = isWrapped ? tree.child(node, "value") : -1;
  if (tree.kind(node + 1) === "decorator") r.visitAll(tree.children(node, "decorator"));
  const declared = r.visit(annotation);
  const evident = r.visit(fallback, declared);
  if (tree.kind(pattern) === "this") {
    r.self = declared;
    return;
  }
  const value = annotation >= 0 ? declared : terms.first(expected, evident);
  destructure(r, pattern, value, (name, part) => r.local(name, part, annotation >= 0));

  const isOptional = kind === "optional_parameter" || kind === "assignment_pattern" || fallback >= 0;
  const flag =
    tree.kind(pattern) === "rest_pattern"
      ? ParameterFlag.Rest
      : isOptional
        ? ParameterFlag.Optional
        : ParameterFlag.Required;
  parameters.push({ type: flag === ParameterFlag.Rest ? terms.key(declared, ELEMENT) : declared, flag });

  const modifier = tree.find(node, "accessibility_modifier");
  if (
    isWrapped &&
    r.within >= 0 &&
    r.symbols[r.within].kind === "constructor" &&
    (modifier >= 0 || tree.has(node, "readonly"))
  ) {
    const flags = tree.text(modifier) === "private" ? 0 : SymbolFlag.Exported;
    r.symbols[r.define({ node, name: pattern, kind: "field", flags, parent: r.symbols[r.within].parent })].value =
      value;
  }
}
