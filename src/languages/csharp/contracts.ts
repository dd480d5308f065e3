import type { Parameter } from "../../model/contract.js";
import type { Node, SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  isAbstract,
  OVERRIDABLE,
  parameterOf,
  spellNullable,
  token,
  typeOf,
  typeParametersOf,
  typesOf,
} from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";
import type { Definition } from "../reading/reader.js";

const TYPE_DECLARATION = /^(class|struct|record|interface|enum|delegate)_declaration$/;
const KEYWORDS: Record<string, string> = {
  String: "string",
  Object: "object",
  Boolean: "bool",
  Int32: "int",
  Int64: "long",
  Double: "double",
  Decimal: "decimal",
};

export const contracts: ContractRules = {
  anyType: /^(object|dynamic)$/,
  typesInParts: true,
  noResult: /^void$/,
  read(tree, definition) {
    const { node } = definition;
    const list = childrenOfKind(tree, node, /^(bracketed_)?parameter_list$/)[0];
    const declaration = tree.kind(node) === "variable_declarator" ? tree.parent[node] : node;
    const modifiers = childrenOfKind(tree, node, "modifier").map((each) => tree.text(each));
    const isNested = tree.kind(tree.parent[tree.parent[node]]).match(TYPE_DECLARATION);
    const bases = tree
      .children(tree.find(node, "base_list"))
      .map((base) => (tree.kind(base).endsWith("base_type") ? tree.first(base) : base));
    return {
      parameters: list === undefined ? undefined : parametersOf(tree, list),
      type: typeOf(tree, [tree.child(node, "returns"), tree.child(declaration, "type")]),
      typeParameters: typeParametersOf(tree, tree.find(node, "type_parameter_list")),
      bases: typesOf(
        tree,
        bases.filter((base) => tree.kind(base) !== "argument_list"),
      ),
      closed: isClosed(tree, definition, modifiers) ? "final" : undefined,
      isRequired: isAbstract(definition) && !modifiers.some((word) => /^(extern|partial|static)$/.test(word)),
      // Another part of a partial type may be the one that says `public`.
      internal:
        TYPE_DECLARATION.test(tree.kind(node)) && !isNested
          ? !modifiers.includes("public") && !modifiers.includes("partial")
          : modifiers.includes("internal") && !modifiers.includes("protected"),
    };
  },
  spell(type) {
    if (type.name === "qualified_name") return type.parts.at(-1)!;
    return Object.hasOwn(KEYWORDS, type.name) ? token(KEYWORDS[type.name]) : spellNullable(type);
  },
};

function parametersOf(tree: SyntaxTree, list: Node): Parameter[] {
  const parameters = childrenOfKind(tree, list, "parameter").map((node) => {
    const modifiers = childrenOfKind(tree, node, "modifier");
    const byReference = modifiers.filter((each) => tree.is(each, "ref") || tree.is(each, "out"));
    // The receiver of an extension method is passed by standing before the dot.
    const isReceiver = modifiers.some((each) => tree.is(each, "this"));
    const type = typeOf(tree, [...byReference, tree.child(node, "type")]);
    return parameterOf(tree, node, { type, passedBy: isReceiver ? "position" : "either" });
  });
  // The grammar leaves a `params` parameter loose in the list.
  return tree.has(list, "params")
    ? [...parameters, parameterOf(tree, list, { rest: true, optional: true })]
    : parameters;
}

function isClosed(tree: SyntaxTree, { node, kind }: Definition, modifiers: string[]): boolean {
  if (kind === "class") return modifiers.includes("sealed") || modifiers.includes("static");
  if (!OVERRIDABLE.test(kind) || tree.kind(tree.parent[tree.parent[node]]) === "interface_declaration") return false;
  return modifiers.includes("sealed") || !modifiers.some((word) => /^(virtual|abstract|override)$/.test(word));
}
