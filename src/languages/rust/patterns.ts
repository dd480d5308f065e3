import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import type { Parameter } from "../reading/term-table.js";
import { readPath } from "./paths.js";
import { readNamedType } from "./types.js";

// The members of prelude.rs that syntax reaches.
export const OK = "__ok";
export const ITEM = "__item";
export const AT = "__at";
const PAYLOADS: Record<string, string> = { Some: OK, Ok: OK, "Poll::Ready": OK, Err: "__err" };

/** Declares the names of a pattern, each with its part of `value`. */
export function bindPattern(r: Reader, pattern: Node, value: Term): void {
  const { tree, terms } = r;
  const type = tree.child(pattern, "type");
  const parts = tree.children(pattern).filter((part) => part !== type && tree.kind(part) !== "mutable_specifier");
  switch (tree.kind(pattern)) {
    case "identifier":
      // By convention a capital starts a variant or a constant, which the pattern tests for.
      if (/^\p{Lu}/u.test(tree.text(pattern))) r.use(pattern);
      else r.local(pattern, value);
      break;
    case "tuple_struct_pattern": {
      const variant = readPath(r, type, RefKind.Read, Space.Value);
      const payload = Object.hasOwn(PAYLOADS, tree.text(type))
        ? terms.key(value, PAYLOADS[tree.text(type)])
        : undefined;
      parts.forEach((part, position) => {
        bindPattern(
          r,
          part,
          payload ?? terms.first(terms.derive(Op.ParameterOf, variant, position), terms.key(value, String(position))),
        );
      });
      break;
    }
    case "struct_pattern": {
      const instance = readNamedType(r, type, RefKind.Read);
      for (const field of parts.filter((part) => tree.kind(part) === "field_pattern")) {
        const name = tree.child(field, "name");
        const member = r.useMember(instance, name);
        if (tree.child(field, "pattern") >= 0) bindPattern(r, tree.child(field, "pattern"), member);
        else r.local(name, member);
      }
      break;
    }
    case "tuple_pattern": {
      let position = 0;
      for (let part = pattern + 1; part < tree.after[pattern]; part = tree.after[part]) {
        if (tree.kind(part) === ",") position++;
        else if (tree.isContent(part)) bindPattern(r, part, terms.derive(Op.Item, value, position));
      }
      break;
    }
    case "slice_pattern":
      for (const part of parts) bindPattern(r, part, terms.key(value, ITEM));
      break;
    case "match_pattern":
    case "ref_pattern":
    case "mut_pattern":
    case "reference_pattern":
    case "or_pattern":
    case "captured_pattern":
      for (const part of parts) {
        if (tree.fieldName(part) === "condition") r.visit(part);
        else bindPattern(r, part, value);
      }
      break;
    default:
      r.visit(pattern);
  }
}

/** Declares the parameters of a function, `self` aside, or of a closure, whose types come from what is `expected`. */
export function readParameters(r: Reader, list: Node, expected: Term): Parameter[] {
  const { tree } = r;
  const parameters: Parameter[] = [];
  for (let node = list + 1; list >= 0 && node < tree.after[list]; node = tree.after[node]) {
    const kind = tree.kind(node);
    if ((!tree.isContent(node) && kind !== "_") || kind === "self_parameter" || kind === "attribute_item") continue;
    const pattern = kind === "parameter" ? tree.child(node, "pattern") : node;
    const type = kind === "parameter" ? r.visitField(node, "type") : UNKNOWN;
    if (tree.kind(pattern) === "self") continue;
    bindPattern(r, pattern, type || r.terms.derive(Op.ParameterOf, expected, parameters.length));
    parameters.push({ type, flag: ParameterFlag.Required });
  }
  return parameters;
}
