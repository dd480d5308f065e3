import {
  type ContractRules,
  OVERRIDABLE,
  parameterOf,
  spellNullable,
  token,
  typeOf,
  typeParametersOf,
  typesOf,
} from "../reading/contracts.js";
import { allChildren, childrenOfKind, nodeAfter } from "../reading/nodes.js";
import { modifiersOf } from "./modifiers.js";

export const contracts: ContractRules = {
  anyType: /^Any$/,
  typesInParts: true,
  noResult: /^Void$/,
  spell(type, owner) {
    return type.name === "Self" ? token(owner) : spellNullable(type);
  },
  read(tree, { node, kind }) {
    const modifiers = modifiersOf(tree, node);
    const mayBeOpen = kind === "class" || (OVERRIDABLE.test(kind) && tree.has(tree.parent[tree.parent[node]], "class"));
    const isCallable = tree.has(node, "(");
    const parameters = childrenOfKind(tree, node, "parameter").map((each) => {
      const label = tree.text(tree.first(each));
      const written = allChildren(tree, each).filter((part) => part > tree.find(each, ":") && !tree.is(part, "..."));
      const name = label === "_" ? tree.text(tree.child(each, "name")) : label;
      return parameterOf(tree, each, {
        name,
        type: typeOf(tree, written),
        rest: tree.has(each, "..."),
        passedBy: label === "_" ? "position" : "name",
      });
    });
    return {
      parameters: isCallable ? parameters : undefined,
      type: isCallable
        ? (typeOf(tree, nodeAfter(tree, node, "->")) ?? token("Void"))
        : typeOf(tree, tree.find(node, "type_annotation")),
      typeParameters: typeParametersOf(tree, tree.find(node, "type_parameters")),
      bases: typesOf(tree, childrenOfKind(tree, node, "inheritance_specifier")),
      // Only what is open can be extended or overridden outside its module.
      closed: !mayBeOpen || modifiers.includes("open") ? undefined : modifiers.includes("final") ? "final" : "sealed",
      isRequired: /^protocol_(function|property)_declaration$/.test(tree.kind(node)) && !modifiers.includes("optional"),
      async: tree.has(node, "async"),
    };
  },
};
