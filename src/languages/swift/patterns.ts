import { RefKind } from "../../model/facts.js";
import type { Node, SyntaxTree } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import { identifier, member } from "../classes/names.js";
import { allChildren } from "../reading/nodes.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { declareVariable } from "./functions.js";
import { isType } from "./types.js";

/** A node's children, its tokens too. */
export function partsOf(tree: SyntaxTree, node: Node): Node[] {
  return allChildren(tree, node).filter((part) => !tree.isComment(part));
}

/** Reads a pattern that is matched against `subject`. With `binds`, its plain names are new variables. */
export function readPattern(r: Reader, node: Node, subject: Term, binds = false): void {
  readParts(r, partsOf(r.tree, node), subject, binds);
}

/** The same for a pattern whose parts the grammar leaves loose in a condition. */
export function readParts(r: Reader, parts: readonly Node[], matched: Term, outerBinds: boolean): void {
  const { tree, terms } = r;
  const binds = outerBinds || parts.some((part) => tree.kind(part) === "value_binding_pattern");
  const cast = parts.findIndex((part) => tree.kind(part) === "as" || tree.kind(part) === "type_annotation");
  const stated = cast < 0 ? UNKNOWN : r.visit(parts[cast + Number(tree.kind(parts[cast]) === "as")] ?? -1);
  const subject = stated || matched;
  let owner = subject;
  /** The enum's case whose payload follows. */
  let variant: Term | undefined;
  let position = -1;
  for (const [index, part] of parts.slice(0, cast < 0 ? undefined : cast).entries()) {
    const kind = tree.kind(part);
    const next = tree.kind(parts[index + 1] ?? -1);
    if (kind === "(" || kind === ",") position++;
    else if (kind === "pattern") {
      const item =
        variant === undefined
          ? terms.derive(Op.Item, subject, position)
          : terms.derive(Op.ParameterOf, variant, position);
      readPattern(r, part, position < 0 ? subject : item, binds);
    } else if (kind !== "simple_identifier") {
      if (isType(tree, part)) owner = r.visit(part);
      else if (tree.isNamed(part)) r.visit(part, subject);
    } else if (tree.kind(parts[index - 1] ?? -1) === ".") {
      const name = identifier(tree, part);
      const named = member(r, terms.derive(Op.Static, owner), name, Space.Value);
      variant = name === "some" ? undefined : r.reference(named, part, RefKind.Read);
      if (name === "some") position = -2;
    } else if (next === ":") continue;
    else if (binds || tree.fieldName(part) === "bound_identifier") declareVariable(r, part, subject);
    else r.visit(part);
  }
}
