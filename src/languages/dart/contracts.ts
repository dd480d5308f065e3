import type { Parameter, TypeTree } from "../../model/contract.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  parameterOf,
  spellNullable,
  typeOf,
  typeParametersOf,
  typesOf,
} from "../reading/contracts.js";
import { allChildren, childrenOfKind } from "../reading/nodes.js";

const TYPE_PART = /^(type_identifier|type_arguments|nullable_type|\w+_type|\?)$/;

export const contracts: ContractRules = {
  anyType: /^(dynamic|Object)$/,
  noResult: /^void$/,
  spell: spellNullable,
  read(tree, { node, kind }) {
    if (/^(function_body|initializers|redirection)$/.test(tree.kind(node))) return undefined;
    const list = tree.find(node, "formal_parameter_list");
    const clauses = [tree.find(node, "superclass"), tree.find(node, "interfaces")];
    const declaration =
      tree.kind(tree.parent[node]).endsWith("_list") && !tree.kind(node).endsWith("signature")
        ? tree.parent[tree.parent[node]]
        : node;
    return {
      parameters: list < 0 || kind === "property" ? undefined : parametersOf(tree, list),
      type: declaration === 0 || kind === "type" ? undefined : written(tree, declaration),
      closed:
        kind === "class" && ["final", "sealed", "interface"].some((word) => tree.has(node, word))
          ? "sealed"
          : undefined,
      typeParameters: typeParametersOf(tree, tree.find(node, "type_parameters")),
      bases: typesOf(
        tree,
        [...clauses, tree.find(clauses[0], "mixins")].flatMap((clause) =>
          childrenOfKind(tree, clause, "type_identifier"),
        ),
      ),
    };
  },
};

/** The grammar leaves the parts of a type loose in the declaration. */
function written(tree: SyntaxTree, node: Node): TypeTree | undefined {
  return typeOf(
    tree,
    allChildren(tree, node).filter((child) => TYPE_PART.test(tree.kind(child))),
  );
}

/** Optional parameters stand in `[]`, and named ones, optional unless `required`, in `{}`. */
function parametersOf(tree: SyntaxTree, list: Node): Parameter[] {
  return childrenOfKind(tree, list, /^(optional_)?formal_parameters?$/).flatMap((node) => {
    if (tree.kind(node) !== "formal_parameter") return parametersOf(tree, node);
    const holder = /^(constructor_param|super_formal_parameter)$/.test(tree.kind(tree.last(node)))
      ? tree.last(node)
      : node;
    const isRequired = tree.is(tree.previousSibling(node), "required") || /^required\s/.test(tree.text(node));
    return parameterOf(tree, node, {
      name: tree.text(childrenOfKind(tree, holder, "identifier").at(-1) ?? NO_NODE),
      type: written(tree, node),
      optional: tree.kind(list) === "optional_formal_parameters" && !isRequired,
      passedBy: tree.has(list, "{") ? "name" : "position",
    });
  });
}
