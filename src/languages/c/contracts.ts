import type { Parameter, TypeTree } from "../../model/contract.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import { type ContractRules, parameterOf, token, typeOf, typeParametersOf, typesOf } from "../reading/contracts.js";
import { allChildren, childrenOfKind } from "../reading/nodes.js";

const NO_PART_OF_TYPE = /^(storage_class_specifier|attribute_\w+|ms_\w+_modifier|virtual|explicit_function_specifier)$/;
const PURE = /^\s*=\s*0\s*;?$/;
const INTEGER_WORD = /^(un)?signed$|^(short|long|int|char)$/;

export const contracts: ContractRules = {
  noResult: /^void$/,
  read(tree, { node, name, kind }) {
    const template = tree.parent[node];
    const typeParameters = typeParametersOf(
      tree,
      tree.kind(template) === "template_declaration" ? tree.child(template, "parameters") : NO_NODE,
    );
    if (kind === "macro") {
      const list = tree.child(node, "parameters");
      const names = allChildren(tree, list).filter((each) => tree.isContent(each) || tree.is(each, "..."));
      return list < 0
        ? {}
        : {
            parameters: names.map((each) =>
              parameterOf(tree, each, { name: tree.text(each), rest: tree.is(each, "...") }),
            ),
          };
    }
    if (tree.kind(node).endsWith("_specifier")) {
      const bases = tree
        .children(tree.find(node, "base_class_clause"))
        .filter((base) => tree.kind(base) !== "access_specifier");
      return {
        typeParameters,
        bases: typesOf(tree, bases),
        closed: tree.has(node, "virtual_specifier") ? "final" : undefined,
      };
    }
    let declarator = name;
    while (/^(qualified_identifier|template_function|destructor_name)$/.test(tree.kind(tree.parent[declarator])))
      declarator = tree.parent[declarator];
    const call = tree.kind(tree.parent[declarator]) === "function_declarator" ? tree.parent[declarator] : NO_NODE;
    if (call < 0) return { type: declared(tree, declarator), typeParameters };
    const trailing = tree.find(call, "trailing_return_type");
    return {
      parameters: parametersOf(tree, tree.child(call, "parameters")),
      type: trailing < 0 ? declared(tree, call) : typeOf(tree, trailing),
      closed: childrenOfKind(tree, call, "virtual_specifier").some((each) => tree.is(each, "final"))
        ? "final"
        : undefined,
      // Every class has a destructor, pure or not.
      isRequired:
        tree.kind(declarator) !== "destructor_name" && PURE.test(tree.source.slice(tree.end[call], tree.end[node])),
      typeParameters,
    };
  },
  spell(type) {
    const words = type.parts.map(({ name }) => name);
    if (type.name !== "sized_type_specifier" || !words.every((word) => INTEGER_WORD.test(word))) return type;
    const kept = words.filter((word) => word !== "int" && (word !== "signed" || words.includes("char")));
    return token(kept.sort().join(" ") || "int");
  },
};

/** The type that a declaration gives to the declarator `inner`: its specifiers, and the declarators around `inner`. */
function declared(tree: SyntaxTree, inner: Node): TypeTree | undefined {
  let outer = inner;
  while (tree.kind(tree.parent[outer]).endsWith("declarator")) outer = tree.parent[outer];
  return typeIn(tree, tree.parent[outer], outer, inner);
}

function typeIn(tree: SyntaxTree, declaration: Node, declarator: Node, inner: Node): TypeTree | undefined {
  const shape = tree.kind(declarator) === "init_declarator" ? tree.child(declarator, "declarator") : declarator;
  // A caller's copy is its own, whether or not the callee's is constant.
  const isCopy = shape === inner;
  const qualifiers = childrenOfKind(tree, declaration, "type_qualifier").filter(
    (each) => !isCopy && tree.is(each, "const"),
  );
  const leavesOut = (node: Node) =>
    node === inner ||
    tree.fieldName(node) === "body" ||
    NO_PART_OF_TYPE.test(tree.kind(node)) ||
    isParameterName(tree, node);
  return typeOf(tree, [...qualifiers, tree.child(declaration, "type"), shape], leavesOut);
}

function isParameterName(tree: SyntaxTree, node: Node): boolean {
  return (
    tree.kind(node) === "identifier" &&
    tree.fieldName(node) !== "size" &&
    /declarat(or|ion)$/.test(tree.kind(tree.parent[node]))
  );
}

function parametersOf(tree: SyntaxTree, list: Node): Parameter[] {
  return allChildren(tree, list).flatMap((node) => {
    if (tree.is(node, "...")) return parameterOf(tree, node, { name: "...", rest: true });
    if (!tree.isContent(node) || tree.is(node, "void")) return [];
    const declarator = tree.child(node, "declarator");
    let name = declarator;
    while (name >= 0 && !isParameterName(tree, name)) name = name + 1 < tree.after[declarator] ? name + 1 : NO_NODE;
    const rest = tree.kind(node).startsWith("variadic");
    return parameterOf(tree, node, { name: tree.text(name) || "_", rest, type: typeIn(tree, node, declarator, name) });
  });
}
