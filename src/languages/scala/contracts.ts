import { type ContractRules, parameterOf, typeOf, typesOf } from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

export const contracts: ContractRules = {
  anyType: /^Any$/,
  noResult: /^Unit$/,
  read(tree, { node, kind }) {
    const lists = childrenOfKind(tree, node, /^(class_)?parameters$/);
    const parameters = lists.flatMap((list) =>
      tree.children(list).map((each) =>
        parameterOf(tree, each, {
          rest: tree.kind(tree.child(each, "type")) === "repeated_parameter_type",
          passedBy: "either",
          ...((tree.has(list, "implicit") || tree.has(list, "using")) && { optional: true }),
        }),
      ),
    );
    const names = tree
      .children(tree.find(node, "type_parameters"))
      .filter((each) => !tree.kind(each).endsWith("bound"));
    return {
      parameters: /^(class|function|method|constructor)$/.test(kind) ? parameters : undefined,
      type: kind === "type" ? undefined : typeOf(tree, [tree.child(node, "return_type"), tree.child(node, "type")]),
      typeParameters: names.map((name) => ({ name: tree.text(name).replace(/^[+-]/, ""), optional: false })),
      closed: /^(class|trait|method)$/.test(kind)
        ? (["final", "sealed"] as const).find((word) => tree.has(tree.find(node, "modifiers"), word))
        : undefined,
      bases: typesOf(tree, tree.children(tree.find(node, "extends_clause"), "type")),
    };
  },
};
