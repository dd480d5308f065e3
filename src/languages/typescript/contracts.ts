import { type Contract, RECORD, type TypeTree } from "../../model/contract.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  implementsOverloads,
  NOT_PUBLIC,
  parameterOf,
  token,
  typeOf,
  typeParametersOf,
  typesOf,
  unionOf,
} from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";
import type { Definition } from "../reading/reader.js";
import { literalAt } from "./literals.js";
import { limitedExports } from "./published.js";

const FUNCTION = /^(arrow_function|function_expression|generator_function|function_type)$/;

export const contracts: ContractRules = {
  anyType: /^(any|unknown)$/,
  noResult: /^(void|undefined)$/,
  plainType: /^(string|number|boolean|bigint|symbol|null|undefined|true|false|Date|Promise|Set|Map|Record)$/,
  loosens: /\b\w*(Partial|Pick|Omit|Optional|Except)\w*<\s*([\w.]*\.)?$|\b(keyof|as)\s+$/,
  limitedExports,
  literalAt,
  read(tree, definition, parts) {
    if (implementsOverloads(definition, parts)) return undefined;
    const { node } = definition;
    const isRestricted = /^(protected|private)$/.test(tree.text(tree.find(node, "accessibility_modifier")));
    const isUnimplemented =
      tree.has(node, "abstract") || /^(interface_body|object_type)$/.test(tree.kind(tree.parent[node]));
    return {
      ...shapeOf(tree, definition),
      demands: isRestricted ? [NOT_PUBLIC] : [],
      isRequired: isUnimplemented && tree.kind(node) !== "index_signature" && !tree.has(node, "?"),
    };
  },
  widen(type) {
    if (type.name === "array_type") return readOnly(type);
    if (/^(true|false)$/.test(type.name)) return token("boolean");
    return /^["\d]/.test(type.name) ? token(type.name[0] === '"' ? "string" : "number") : undefined;
  },
  spell(type) {
    const [head, rest] = type.parts;
    // A namespace's import and a named one give the same type.
    if (type.name === "nested_type_identifier") return type.parts.at(-1)!;
    if (type.name === "union_type") return unionOf(type.parts);
    if (type.name === "generic_type" && /^(Readonly)?Array$/.test(head.name) && rest?.parts.length === 1) {
      const array = { name: "array_type", parts: [rest.parts[0], token("["), token("]")] };
      return head.name === "Array" ? array : readOnly(array);
    }
    if (type.name === "string" && type.parts.length)
      return token(
        JSON.stringify(
          type.parts
            .slice(1, -1)
            .map(({ name }) => name)
            .join(""),
        ),
      );
    if (
      !/^(object_type|interface_body)$/.test(type.name) ||
      type.parts.some(({ name }) => name !== "property_signature")
    )
      return type;
    const members = type.parts.map(({ parts }) => {
      const named = parts.filter(({ name }) => name !== "readonly");
      return { name: named[0].name + (named[1]?.name === "?" ? "?" : ""), parts: named.slice(-1) };
    });
    return { name: RECORD, parts: members };
  },
};

function readOnly(array: TypeTree): TypeTree {
  return { name: "readonly_type", parts: [token("readonly"), array] };
}

function shapeOf(tree: SyntaxTree, { node, kind, body = NO_NODE }: Definition): Contract {
  const annotation = tree.child(node, "type");
  // A function or a class that is assigned to a name lies deeper than its definition.
  const holder = body > node && kind !== "type" ? tree.parent[body] : node;
  const typeParameters = typeParametersOf(tree, tree.child(holder, "type_parameters"));
  if (kind === "class" || kind === "interface" || kind === "type") {
    const bases = basesOf(tree, holder);
    const isAlias = kind !== "class" && !bases.length && !typeParameters?.length;
    const aliased = isAlias ? written(tree, tree.child(holder, kind === "type" ? "value" : "body")) : undefined;
    return { typeParameters, bases, aliased };
  }
  if (kind === "property") return { type: written(tree, tree.child(node, "return_type")) };
  if (!/^(function|method|constructor)$/.test(kind)) return { type: written(tree, annotation) };
  const declared = tree.first(annotation);
  if (declared >= 0 && !FUNCTION.test(tree.kind(declared))) return { type: written(tree, annotation) };
  return callable(tree, declared >= 0 ? declared : holder);
}

/** The names in a function type are no part of it. */
function written(tree: SyntaxTree, node: Node): TypeTree | undefined {
  return typeOf(tree, node, (inner) => tree.fieldName(inner) === "pattern" && tree.kind(inner) === "identifier");
}

function callable(tree: SyntaxTree, node: Node): Contract {
  const single = tree.child(node, "parameter");
  const nodes = single >= 0 ? [single] : tree.children(tree.child(node, "parameters"));
  const parameters = nodes.map((parameter) => {
    const pattern = tree.kind(parameter).endsWith("_parameter") ? tree.child(parameter, "pattern") : parameter;
    const name = tree.kind(pattern) === "assignment_pattern" ? tree.child(pattern, "left") : pattern;
    const rest = tree.kind(name) === "rest_pattern";
    const type = written(tree, tree.child(parameter, "type"));
    return parameterOf(tree, parameter, {
      name: /^[{[]/.test(tree.text(name)) ? "its options" : tree.text(name),
      type,
      rest,
      ...(tree.has(parameter, "?") && { optional: true }),
    });
  });
  const type = written(tree, tree.child(node, "return_type"));
  return {
    parameters: parameters.filter(({ name }) => name !== "this"),
    type,
    typeParameters: typeParametersOf(tree, tree.child(node, "type_parameters")),
    async: tree.has(node, "async") || (type?.name === "generic_type" && type.parts[0].name === "Promise"),
  };
}

function basesOf(tree: SyntaxTree, node: Node): TypeTree[] {
  const clauses = [
    ...tree.children(tree.find(node, "class_heritage")),
    ...childrenOfKind(tree, node, "extends_type_clause"),
  ];
  const bases = clauses.flatMap((clause) => (tree.kind(clause).endsWith("_clause") ? tree.children(clause) : clause));
  return typesOf(
    tree,
    bases.filter((base) => tree.kind(base) !== "type_arguments"),
  );
}
