import type { Contract, Parameter, TypeTree } from "../../model/contract.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  isAbstract,
  NOT_PUBLIC,
  parameterOf,
  typeOf,
  typeParametersOf,
  typesOf,
} from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

const UNCHECKED = /Runtime|Illegal|Unchecked|UnsupportedOperation|NullPointer|OutOfBounds|NumberFormat|Error$/;

export const contracts: ContractRules = {
  anyType: /^Object$/,
  noResult: /^void$/,
  read(tree, definition) {
    const node = tree.parent[definition.name];
    const list = tree.child(node, "parameters");
    const declaration = tree.kind(node) === "variable_declarator" ? tree.parent[node] : node;
    const clauses = childrenOfKind(tree, node, /^(superclass|super_interfaces|extends_interfaces)$/);
    const bases = clauses.flatMap((clause) =>
      tree.children(tree.has(clause, "type_list") ? tree.first(clause) : clause),
    );
    return {
      parameters:
        list < 0
          ? undefined
          : childrenOfKind(tree, list, /^(formal|spread)_parameter$/).map((each) => parameter(tree, each)),
      type: written(tree, [tree.child(declaration, "type"), tree.child(node, "dimensions")]),
      typeParameters: typeParametersOf(tree, tree.child(node, "type_parameters")),
      bases: typesOf(tree, bases),
      closed: closureOf(tree, node),
      demands: demandsOf(tree, declaration),
      isRequired: isAbstract(definition) && !tree.has(tree.find(node, "modifiers"), "native"),
    };
  },
  // An import may stand for the package, and `int a[]` is `int[] a`.
  spell: (type) =>
    type.name === "scoped_type_identifier"
      ? type.parts.at(-1)!
      : type.name === ""
        ? { ...type, name: "array_type" }
        : type,
};

function closureOf(tree: SyntaxTree, node: Node): Contract["closed"] {
  if (!/^(class|interface|method)_declaration$/.test(tree.kind(node))) return undefined;
  return (["final", "sealed"] as const).find((word) => tree.has(tree.find(node, "modifiers"), word));
}

function demandsOf(tree: SyntaxTree, node: Node): string[] {
  const isPublic =
    tree.has(tree.find(node, "modifiers"), "public") || tree.kind(tree.parent[node]) === "interface_body";
  const thrown = tree.children(tree.find(node, "throws")).map((type) => tree.text(type));
  return [
    !isPublic && NOT_PUBLIC,
    thrown.some((name) => !UNCHECKED.test(name)) && "now throws a checked exception",
  ].filter((demand) => demand !== false);
}

function written(tree: SyntaxTree, nodes: Node[]): TypeTree | undefined {
  return typeOf(tree, nodes, (node) => tree.kind(node).endsWith("annotation"));
}

function parameter(tree: SyntaxTree, node: Node): Parameter {
  const rest = tree.kind(node) === "spread_parameter";
  const name = tree.child(rest ? tree.last(node) : node, "name");
  const type = tree.children(node).find((child) => tree.kind(child) !== "modifiers") ?? NO_NODE;
  return parameterOf(tree, node, {
    name: tree.text(name),
    rest,
    type: written(tree, [type, tree.child(node, "dimensions")]),
  });
}
