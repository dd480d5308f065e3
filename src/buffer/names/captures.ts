// Rust's format strings name variables, as in `println!("{count}")`. The grammar leaves them as text.
import type { Node, SyntaxTree } from "../../model/syntax.js";
import { ancestorsOf, nodeAtOffset } from "../nodes.js";
import type { Search } from "./references.js";
import { offsetsOfWord } from "./words.js";

const FORMATS =
  /^(e?print|write|format|panic|(debug_)?assert|unreachable|unimplemented|todo|trace|debug|info|warn|error|bail|anyhow)/;
const SCOPE = /^(source_file|block|function_item|match_arm|(closure|if|while|for)_expression)$/;

export function isCapture(tree: SyntaxTree, node: Node, offset: number, name: string): boolean {
  if (tree.kind(node) !== "string_content" || !macroAround(tree, node)) return false;
  const braces = /\{*$/.exec(tree.source.slice(tree.start[node], offset))![0].length;
  return braces % 2 === 1 && /[:}]/.test(tree.source[offset + name.length]);
}

/** The macro that a string is an argument of. The tree shows the standard ones as calls, so this reads the text. */
function macroAround(tree: SyntaxTree, content: Node): string | undefined {
  const args = tree.parent[tree.parent[content]];
  if (!/^(arguments|token_tree)$/.test(tree.kind(args))) return undefined;
  return /(\w+)!\s*$/.exec(tree.source.slice(tree.lineStarts[tree.line(args) - 1], tree.start[args]))?.[1];
}

/** Binds a capture to the latest declaration in sight. In a macro that may not format, it stays open. */
export function bindCapture({ tree, places, name }: Search, content: Node, offset: number): void {
  const place = places.add(offset, "variable");
  const args = tree.text(tree.parent[tree.parent[content]]);
  const isNamedArgument = offsetsOfWord(args, name).some((at) => /^\s*=(?!=)/.test(args.slice(at + name.length)));
  if (isNamedArgument || !FORMATS.test(macroAround(tree, content)!)) return;
  const holds = (node: Node) => tree.start[node] <= offset && offset < tree.end[node];
  const declaration = places.inOrder().findLast((other) => {
    if (!other.declares || other.role !== "variable" || other.offset > offset) return false;
    const around = ancestorsOf(tree, nodeAtOffset(tree, other.offset));
    const shared = around.findIndex(holds);
    return around.findIndex((node) => SCOPE.test(tree.kind(node))) === shared;
  });
  if (declaration) places.bind(place, declaration);
}
