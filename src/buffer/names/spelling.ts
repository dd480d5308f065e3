// Some syntax says two things in one word. A rename of one of them spells out the other, so that it keeps its meaning.
import type { Node, SyntaxTree } from "../../model/syntax.js";
import { ancestorsOf, nodeAtOffset } from "../nodes.js";
import type { Role } from "./places.js";

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edit that renames these roles of the word at an offset. Undefined where the language has no way to say it. */
export function respell(tree: SyntaxTree, offset: number, roles: Role[], name: string, next: string): Edit | undefined {
  const node = nodeAtOffset(tree, offset);
  const edit = (text: string, start = offset) => ({ start, end: offset + name.length, text });
  if (roles.length > 1) return edit(next);
  const [member, variable] = roles[0] === "variable" ? [name, next] : [next, name];
  const parent = tree.parent[node];
  if (isShorthand(tree, node)) {
    // The modifiers of Rust's `Point { ref mut x }` go with the variable.
    const start = tree.kind(parent) === "field_pattern" ? tree.start[parent] : offset;
    return edit(`${member}: ${tree.source.slice(start, offset)}${variable}`, start);
  }
  if (isBareImport(tree, node)) return edit(`${member} as ${variable}`);
  if (isBareSpecifier(tree, node, "export_specifier")) return edit(`${variable} as ${member}`);
  return isFixedImport(tree, node) ? undefined : edit(next);
}

export function isShorthand(tree: SyntaxTree, node: Node): boolean {
  return tree.kind(node).startsWith("shorthand_") || tree.kind(tree.parent[node]) === "shorthand_field_initializer";
}

function isBareSpecifier(tree: SyntaxTree, name: Node, kind: string): boolean {
  return tree.kind(tree.parent[name]) === kind && tree.child(tree.parent[name], "alias") < 0;
}

function isBareImport(tree: SyntaxTree, name: Node): boolean {
  if (isBareSpecifier(tree, name, "import_specifier") || isBareSpecifier(tree, name, "extern_crate_declaration")) {
    return true;
  }
  const parent = tree.parent[name];
  const isPathEnd = tree.kind(parent) === "scoped_identifier" && tree.fieldName(name) === "name";
  if (/^use_(declaration|list)$/.test(tree.kind(isPathEnd ? tree.parent[parent] : parent))) return true;
  const isWhole = tree.kind(parent) === "dotted_name" && tree.after[parent] === parent + 2;
  return isWhole && tree.fieldName(parent) === "name" && tree.kind(tree.parent[parent]).startsWith("import_");
}

/** Python's `import a.b` and Java's imports take no alias for the name that they bind. */
function isFixedImport(tree: SyntaxTree, name: Node): boolean {
  const inPath = /^(dotted_name|scoped_identifier)$/.test(tree.kind(tree.parent[name]));
  return inPath && ancestorsOf(tree, name).some((above) => /^import_(statement|declaration)$/.test(tree.kind(above)));
}
