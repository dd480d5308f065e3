import { ImportFlag, RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import type { Term } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";

/** Reads an expression or a type's name. If it is a name or ends in one, that reference is of this kind. */
export function readNamed(r: Reader, node: Node, kind: RefKind, space: Space = Space.Value): Term {
  const { tree } = r;
  switch (tree.kind(node)) {
    case "identifier":
    case "type_identifier":
      // See `prepare`.
      if (tree.source.startsWith("import(", tree.start[node])) {
        return r.import(tree.text(node).slice('import("'.length, -2), node, ImportFlag.TypeOnly);
      }
      return r.use(node, kind, space);
    case "member_expression":
    case "nested_identifier":
    case "nested_type_identifier": {
      const parts = tree.children(node);
      const owner = readNamed(
        r,
        parts[0],
        kind === RefKind.Type ? kind : RefKind.Read,
        space === Space.Type ? Space.Any : space,
      );
      return r.useMember(r.flow.of(owner), parts[parts.length - 1], kind);
    }
    default:
      return r.visit(node);
  }
}

/** The text between a string's quotes. */
export function stringValue({ tree }: Reader, node: Node): string {
  return tree.source.slice(tree.start[node] + 1, tree.end[node] - 1);
}

/** The name that a key or a member declares, without any quotes. */
export function keyName(r: Reader, node: Node): string {
  return r.tree.kind(node) === "string" ? stringValue(r, node) : r.tree.text(node);
}

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);

export function isFunction({ tree }: Reader, node: Node): boolean {
  return FUNCTIONS.has(tree.kind(node));
}

/** Where a function's own signature starts, past `async` and `function`. */
export function signatureStart({ tree }: Reader, node: Node): Node {
  const typeParameters = tree.child(node, "type_parameters");
  return typeParameters >= 0 ? typeParameters : tree.child(node, "parameters");
}

/** Whether reading the node gains from knowing the type that is expected of it. */
export function wantsContext(r: Reader, node: Node): boolean {
  const kind = r.tree.kind(node);
  return FUNCTIONS.has(kind) || kind === "object" || kind === "array" || kind === "ternary_expression";
}
