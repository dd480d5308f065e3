import type { Contract, Parameter, TypeTree } from "../../model/contract.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import { type ContractRules, isAbstract, parameterOf, token, typeOf, typeParametersOf } from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

export const contracts: ContractRules = {
  reexports: (name, _path, text) =>
    (text.match(/^pub use [^;]*/gm) ?? []).some((use) => use.split(/[\s:{},]+/).includes(name)),
  plainType: /^([iuf]\d+|[iu]size|bool|char|str|String|Vec|Option)$/,
  read(tree, definition) {
    const { node, kind } = definition;
    const generics = tree.child(node, "type_parameters");
    const contract: Contract = {
      // What implements a trait promises nothing of its own.
      internal:
        tree.has(tree.find(node, "visibility_modifier"), "(") ||
        tree.child(tree.parent[tree.parent[node]], "trait") >= 0,
      typeParameters: typeParametersOf(tree, generics)?.filter(
        (_, at) => !tree.kind(tree.children(generics)[at]).includes("lifetime"),
      ),
    };
    if (kind === "struct" || kind === "variant")
      return { ...contract, parameters: fieldsOf(tree, node, kind === "variant") };
    const list = tree.child(node, "parameters");
    if (list < 0)
      return { ...contract, [kind === "type" ? "aliased" : "type"]: written(tree, tree.child(node, "type")) };
    const parameters = childrenOfKind(tree, list, "parameter").map((each) =>
      parameterOf(tree, each, {
        name: tree.text(tree.child(each, "pattern")),
        type: written(tree, tree.child(each, "type")),
      }),
    );
    const type = written(tree, tree.child(node, "return_type")) ?? { name: "unit_type", parts: [] };
    const async = tree.has(tree.find(node, "function_modifiers"), "async");
    return { ...contract, parameters, type, async, demands: demandsOf(tree, node), isRequired: isAbstract(definition) };
  },
  spell(type, owner) {
    if (type.name === "Self") return token(owner);
    return type.name === "generic_type" && !type.parts[1]?.parts.length ? type.parts[0] : type;
  },
};

function demandsOf(tree: SyntaxTree, node: Node): string[] {
  const self = tree.find(tree.child(node, "parameters"), "self_parameter");
  const takesSelf = self >= 0 && !tree.has(self, "&");
  return [
    takesSelf && "now consumes self",
    (takesSelf || tree.has(self, "mutable_specifier")) && "now needs a mutable self",
    tree.has(tree.find(node, "function_modifiers"), "unsafe") && "is now unsafe",
  ].filter((demand) => demand !== false);
}

/** Without the lifetimes that could have been left out or named otherwise. */
function written(tree: SyntaxTree, node: Node): TypeTree | undefined {
  return typeOf(tree, node, (inner) => tree.kind(inner) === "lifetime" && !tree.is(inner, "'static"));
}

/** What a literal of it must give. Undefined where other crates cannot write one. */
function fieldsOf(tree: SyntaxTree, node: Node, isPublic: boolean): Parameter[] | undefined {
  for (
    let above = tree.previousSibling(node);
    tree.kind(above) === "attribute_item";
    above = tree.previousSibling(above)
  ) {
    if (tree.text(above).includes("non_exhaustive")) return undefined;
  }
  const body = tree.child(node, "body");
  const named = childrenOfKind(tree, body, "field_declaration");
  const fields = named.length ? named : tree.children(body, "type");
  const visibility = (field: Node) => (named.length ? field + 1 : tree.previousSibling(field));
  if (!isPublic && !fields.every((field) => tree.is(visibility(field), "pub"))) return undefined;
  return fields.map((field, at) =>
    named.length
      ? parameterOf(tree, field, { passedBy: "name", type: written(tree, tree.child(field, "type")) })
      : parameterOf(tree, NO_NODE, { name: `field ${at}`, type: written(tree, field) }),
  );
}
