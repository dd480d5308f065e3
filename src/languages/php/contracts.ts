import {
  type ContractRules,
  isAbstract,
  parameterOf,
  spellNullable,
  token,
  typeOf,
  typesOf,
  unionOf,
} from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

export const contracts: ContractRules = {
  anyType: /^mixed$/,
  noResult: /^void$/,
  spell(type, owner) {
    if (type.name === "self" || type.name === "static") return token(owner);
    if (type.name === "qualified_name") return type.parts.at(-1)!;
    return type.name === "union_type" ? unionOf(type.parts) : spellNullable(type);
  },
  read(tree, definition) {
    const { node } = definition;
    const list = tree.child(node, "parameters");
    const declaration = tree.kind(node).endsWith("_element") ? tree.parent[node] : node;
    const parameters = tree
      .children(list)
      .map((each) => parameterOf(tree, each, { rest: tree.has(each, "..."), passedBy: "either" }));
    const clauses = childrenOfKind(tree, node, /^(base|class_interface)_clause$/);
    return {
      parameters: list < 0 ? undefined : parameters,
      type: typeOf(tree, [tree.child(node, "return_type"), tree.child(declaration, "type")]),
      closed: tree.has(node, "final_modifier") ? "final" : undefined,
      isRequired: isAbstract(definition),
      bases: typesOf(
        tree,
        clauses.flatMap((clause) => tree.children(clause)),
      ),
    };
  },
};
