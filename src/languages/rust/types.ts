import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { NOTHING, Op, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { readPath } from "./paths.js";

export const TYPE_HANDLERS: Record<string, Handler> = {
  value: (r, _node, expected, { value }) => r.visit(value!, expected),
  "type.named": (r, node) => readNamedType(r, node, RefKind.Type),
  "type.array": (r, node) => {
    r.visitField(node, "length");
    return r.terms.builtin("Vec", r.visitField(node, "element"));
  },
  "type.function": (r, node) => {
    const types = r.visitAll(r.tree.children(r.tree.child(node, "parameters")));
    return r.terms.function(
      types.map((type) => ({ type, flag: ParameterFlag.Required })),
      r.visitField(node, "return_type"),
    );
  },
  "type.bounds": (r, node) => r.terms.union(r.visitAll(withoutLifetimes(r, node))),
};

export function readNamedType(r: Reader, node: Node, kind: RefKind, extraArguments: readonly Term[] = []): Term {
  const { tree } = r;
  const name = tree.kind(node).startsWith("generic_type") ? tree.child(node, "type") : node;
  if (!tree.kind(name).endsWith("identifier")) return r.visit(node);
  if (tree.text(name) === "_") return UNKNOWN;
  const named = readPath(r, name, kind, Space.Type);
  // In `Trait<Item = T>`, the name is the trait's associated type.
  for (const argument of name === node ? [] : tree.children(tree.child(node, "type_arguments"))) {
    const associated = tree.kind(argument) === "type_binding" ? tree.child(argument, "name") : -1;
    if (associated >= 0) r.reference(r.terms.key(named, tree.text(associated)), associated, RefKind.Type);
  }
  return r.terms.type(named, [...readTypeArguments(r, node), ...extraArguments]);
}

export function readTypeArguments(r: Reader, node: Node): Term[] {
  return r.visitAll(withoutLifetimes(r, r.tree.child(node, "type_arguments")));
}

function withoutLifetimes({ tree }: Reader, list: Node): Node[] {
  return tree.children(list).filter((child) => tree.kind(child) !== "lifetime");
}

/** Declares an item's type parameters, with the bounds written beside them and in its `where` clause. */
export function readTypeParameters(r: Reader, item: Node): Term[] {
  const { tree, terms } = r;
  const all = tree.children(tree.child(item, "type_parameters"));
  const nodes = all.filter((node) => tree.kind(node) === "type_parameter");
  const parameters = nodes.map((node) => r.typeParameter(tree.child(node, "name")));
  for (const node of all) if (tree.kind(node) === "const_parameter") r.local(tree.child(node, "name"), UNKNOWN);
  const bind = (parameter: Term, bounds: Node) => {
    const bound = bounds < 0 ? NOTHING : r.visit(bounds);
    if (terms.op(parameter) === Op.TypeParameter)
      terms.setOperand(parameter, 2, terms.union([terms.operand(parameter, 2) || NOTHING, bound]));
  };
  nodes.forEach((node, index) => {
    bind(parameters[index], tree.child(node, "bounds"));
    terms.setOperand(parameters[index], 3, r.visitField(node, "default_type"));
  });
  for (const predicate of tree.children(tree.find(item, "where_clause"))) {
    const left = tree.child(predicate, "left");
    const position = nodes.findIndex((node) => tree.text(tree.child(node, "name")) === tree.text(left));
    if (position < 0) r.visit(left);
    bind(parameters[position] ?? UNKNOWN, tree.child(predicate, "bounds"));
  }
  return parameters;
}
