// Ways to pick the nodes below a node, beyond those that the tree itself has.
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";

/** The children of this type. */
export function childrenOfKind(tree: SyntaxTree, node: Node, kind: string | RegExp): Node[] {
  return tree
    .children(node)
    .filter((child) => (typeof kind === "string" ? tree.kind(child) === kind : kind.test(tree.kind(child))));
}

/** Named or not. */
export function allChildren(tree: SyntaxTree, node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node + 1; node >= 0 && child < tree.after[node]; child = tree.after[child]) children.push(child);
  return children;
}

/** The node after the first child of this type. */
export function nodeAfter(tree: SyntaxTree, node: Node, kind: string): Node {
  const child = tree.find(node, kind);
  return child < 0 ? NO_NODE : tree.nextSibling(child);
}

/** The node and those below it that are of this type, in the order of the text. */
export function descendantsOfKind(tree: SyntaxTree, top: Node, kind: string): Node[] {
  const found: Node[] = [];
  for (let node = top; top >= 0 && node < tree.after[top]; node++) if (tree.kind(node) === kind) found.push(node);
  return found;
}
