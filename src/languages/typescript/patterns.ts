import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { ELEMENT } from "./members.js";
import { keyName } from "./names.js";

/** Calls `bind` with each name of a pattern and the part of `value` that it gets. Keys are references of `kind`. */
export function destructure(
  r: Reader,
  pattern: Node,
  value: Term,
  bind: (name: Node, value: Term) => void,
  kind = RefKind.Read,
): void {
  const { tree, terms } = r;
  switch (tree.kind(pattern)) {
    case "identifier":
      bind(pattern, value);
      break;
    case "shorthand_property_identifier_pattern":
      bind(pattern, r.useMember(value, pattern, kind));
      break;
    case "pair_pattern": {
      const key = tree.child(pattern, "key");
      const computed = tree.kind(key) === "computed_property_name";
      if (computed) r.visit(key);
      const part = computed ? UNKNOWN : r.reference(terms.member(value, keyName(r, key)), key, kind);
      destructure(r, tree.child(pattern, "value"), part, bind, kind);
      break;
    }
    case "object_assignment_pattern":
    case "assignment_pattern": {
      const fallback = r.visitField(pattern, "right");
      const left = tree.child(pattern, "left");
      const withDefault = (name: Node, part: Term) =>
        bind(name, name === left && kind === RefKind.Read ? terms.first(part, fallback) : part);
      destructure(r, left, value, withDefault, kind);
      break;
    }
    case "object_pattern":
    case "rest_pattern":
      for (const part of tree.children(pattern)) destructure(r, part, value, bind, kind);
      break;
    case "array_pattern": {
      let position = 0;
      for (let part = pattern + 1; part < tree.after[pattern]; part = tree.after[part]) {
        if (tree.kind(part) === ",") position++;
        if (!tree.isContent(part)) continue;
        const item = terms.derive(Op.Item, value, position, terms.key(value, ELEMENT));
        destructure(r, part, tree.kind(part) === "rest_pattern" ? value : item, bind);
      }
      break;
    }
    default:
      r.visit(pattern);
  }
}
