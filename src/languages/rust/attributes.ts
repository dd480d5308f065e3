import { SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import type { Reader } from "../reading/reader.js";

/** Attributes for the compiler; no framework reaches a symbol through them. */
const PLAIN =
  /^#\[(derive|cfg|cfg_attr|inline|allow|expect|warn|deny|doc|must_use|repr|cold|deprecated|non_exhaustive|track_caller)\b/;
const TEST = /^#\[((\w+::)*(test|bench|rstest)\b|cfg\((all\()?test\b)/;

/** The text of the attributes above an item. */
export function attributesOf(r: Reader, item: Node): string[] {
  return attributesAbove(r, item).map((attribute) => r.tree.text(attribute));
}

export function attributesAbove({ tree }: Reader, item: Node): Node[] {
  const attributes: Node[] = [];
  for (let above = tree.previousSibling(item); above >= 0; above = tree.previousSibling(above)) {
    if (tree.kind(above) === "attribute_item") attributes.push(above);
    else if (!tree.isComment(above) && tree.kind(above) !== "visibility_modifier") break;
  }
  return attributes;
}

export function flagsOf(r: Reader, item: Node): number {
  const attributes = attributesOf(r, item);
  const owner = r.within < 0 ? undefined : r.symbols[r.within];
  const implementsTrait = owner?.kind === "impl" && owner.bases !== 0;
  const isPublic =
    r.tree.has(item, "visibility_modifier") || implementsTrait || owner?.kind === "trait" || owner?.kind === "enum";
  return (
    (isPublic ? SymbolFlag.Exported : 0) |
    (attributes.some((text) => TEST.test(text)) ? SymbolFlag.Test : 0) |
    // A trait's users call what implements it, and the trait may be from outside.
    (implementsTrait || !attributes.every((text) => PLAIN.test(text)) ? SymbolFlag.Decorated : 0)
  );
}
