import type { Contract, Parameter } from "../../model/contract.js";
import type { Node, SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  isAbstract,
  OVERRIDABLE,
  parameterOf,
  spellNullable,
  typeOf,
  typeParametersOf,
  typesOf,
} from "../reading/contracts.js";
import { childrenOfKind, nodeAfter } from "../reading/nodes.js";
import type { Definition } from "../reading/reader.js";
import { modifiersOf } from "./modifiers.js";
import { typeIn } from "./types.js";

export const contracts: ContractRules = {
  anyType: /^Any$/,
  noResult: /^Unit$/,
  spell: spellNullable,
  plainType: /^(String|Int|Long|Double|Float|Boolean|null|List|Set|Map)$/,
  delegates: /\sby\s/,
  read(tree, definition) {
    const { node, name, kind } = definition;
    const modifiers = modifiersOf(tree, node);
    const primary = tree.kind(node) === "primary_constructor" ? node : tree.find(node, "primary_constructor");
    const list = Math.max(tree.find(node, "function_value_parameters"), tree.find(primary, "class_parameters"));
    const supertypes = tree
      .children(tree.find(node, "delegation_specifiers"))
      .map((each) => (typeIn(tree, each) >= 0 ? typeIn(tree, each) : typeIn(tree, tree.last(each))));
    const isClass = kind === "class" && !tree.has(tree.find(node, "class_body"), "secondary_constructor");
    const annotation = nodeAfter(tree, tree.parent[name], ":");
    return {
      parameters: list < 0 ? (isClass ? [] : undefined) : parametersOf(tree, list),
      type: tree.kind(annotation).endsWith("_type") ? typeOf(tree, annotation) : undefined,
      typeParameters: typeParametersOf(tree, tree.find(node, "type_parameters")),
      bases: typesOf(tree, supertypes),
      async: modifiers.includes("suspend"),
      aliased: kind === "type" ? typeOf(tree, nodeAfter(tree, node, "=")) : undefined,
      closed: closureOf(tree, definition, modifiers),
      isRequired: isAbstract(definition) && !modifiers.includes("expect") && !modifiers.includes("external"),
      internal: modifiers.includes("internal"),
    };
  },
};

function parametersOf(tree: SyntaxTree, list: Node): Parameter[] {
  return childrenOfKind(tree, list, /^(class_)?parameter$/).map((node) =>
    parameterOf(tree, node, {
      name: tree.text(tree.find(node, "identifier")),
      type: typeOf(tree, nodeAfter(tree, node, ":")),
      rest: [tree.previousSibling(node), tree.find(node, "modifiers")].some((each) =>
        /\bvararg\b/.test(tree.text(each)),
      ),
      passedBy: "either",
    }),
  );
}

function closureOf(tree: SyntaxTree, { node, kind }: Definition, modifiers: string[]): Contract["closed"] {
  if (modifiers.includes("sealed")) return "sealed";
  if (kind !== "class" && (!OVERRIDABLE.test(kind) || tree.has(tree.parent[tree.parent[node]], "interface")))
    return undefined;
  const isOpen = !modifiers.includes("final") && modifiers.some((word) => /^(open|abstract|override)$/.test(word));
  return isOpen ? undefined : "final";
}
