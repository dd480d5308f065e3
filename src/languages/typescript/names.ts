import { ImportFlag, RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { AWAITED, NUMBER_INDEX } from "./members.js";

/** Reads an expression or a type's name. If it is a name or ends in one, that reference is of this kind. */
export function readNamed(r: Reader, node: Node, kind: RefKind, space: Space = Space.Value): Term {
  const { tree } = r;
  switch (tree.kind(node)) {
    case "identifier":
    case "type_identifier":
      // See `prepare`.
      if (tree.source[tree.end[node] - 1] === ")" && tree.source.startsWith("import(", tree.start[node])) {
        return r.import(tree.text(node).slice('import("'.length, -2), node, ImportFlag.TypeOnly);
      }
      return r.use(node, kind, space);
    case "member_expression":
    case "nested_identifier":
    case "nested_type_identifier": {
      const owner = readNamed(
        r,
        tree.first(node),
        kind === RefKind.Type ? kind : RefKind.Read,
        space === Space.Type ? Space.Any : space,
      );
      return r.useMember(r.flow.of(owner), tree.last(node), kind);
    }
    default:
      return r.visit(node);
  }
}

export function readNamedType(r: Reader, node: Node, kind: RefKind): Term {
  const { tree, terms } = r;
  const isGeneric = tree.kind(node) === "generic_type";
  const name = isGeneric ? tree.child(node, "name") : node;
  const named = readNamed(r, name, kind, Space.Type);
  const args = isGeneric ? readTypeArguments(r, node) : [];
  // These are conditional types in TypeScript's own library, which terms cannot express.
  const utility = args.length === 1 ? tree.text(name) : "";
  if (utility === "ReturnType" || utility === "InstanceType") return terms.call(args[0]);
  if (utility === "Awaited") return terms.unwrap(args[0], AWAITED);
  return terms.type(named, args);
}

export function readTypeArguments(r: Reader, node: Node): Term[] {
  return r.visitAll(r.tree.children(r.tree.child(node, "type_arguments")));
}

/** `object[index]`, as a value or as a type. */
export function readIndex(r: Reader, object: Term, index: Node, kind = RefKind.Read): Term {
  const { tree, terms } = r;
  if (tree.kind(index) === "string") return r.reference(terms.member(object, stringValue(r, index)), index, kind);
  const element = terms.key(object, NUMBER_INDEX);
  if (tree.kind(index) === "number") return terms.derive(Op.Item, object, Number(tree.text(index)) & 0xffff, element);
  r.visit(index);
  return element;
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
