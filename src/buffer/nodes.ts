import { NO_NODE, type Node, type SyntaxTree } from "../model/syntax.js";
import { type BufferRange, rangeOf, type Stretch } from "./positions.js";

export interface NodeSummary {
  type: string;
  named: boolean;
  range: BufferRange;
  text: string;
  /** What the node declares. */
  name?: string;
}

export function summarize(tree: SyntaxTree, node: Node): NodeSummary {
  const name = tree.text(tree.child(node, "name"));
  const range = rangeOf(tree, node);
  return { type: tree.kind(node), named: tree.isNamed(node), range, text: tree.text(node), ...(name && { name }) };
}

/** The innermost node that holds the character at an offset, or else the root. */
export function nodeAtOffset(tree: SyntaxTree, offset: number): Node {
  let node = lastStartingBy(tree, offset);
  while (node > 0 && tree.end[node] <= offset) node = tree.parent[node];
  return node;
}

/** The last node that starts at or before an offset. Starts never fall in document order. */
function lastStartingBy({ start, after }: SyntaxTree, offset: number): Node {
  let low = 0;
  let high = after[0];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (start[middle] <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The nearest first. */
export function ancestorsOf({ parent }: SyntaxTree, node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = parent[node]; above >= 0; above = parent[above]) ancestors.push(above);
  return ancestors;
}

/** Visits the nodes that overlap a stretch, in document order. Where `visit` returns true, it passes over the children. */
export function visitOverlapping(tree: SyntaxTree, [from, to]: Stretch, visit: (node: Node) => boolean): void {
  const first = lastStartingBy(tree, from - 1);
  const isDone = (node: Node) => tree.end[node] <= from || visit(node);
  const done = [...ancestorsOf(tree, first).reverse(), first].find(isDone);
  let node = done === undefined ? first + 1 : tree.after[done];
  while (node < tree.after[0] && tree.start[node] < to) node = isDone(node) ? tree.after[node] : node + 1;
}

/** The smallest named node that holds more than the selection. */
export function nodeAround(tree: SyntaxTree, [from, to]: Stretch): Node {
  const holdsMore = (node: Node) =>
    tree.isNamed(node) && tree.end[node] >= to && tree.end[node] - tree.start[node] > to - from;
  const inner = nodeAtOffset(tree, from);
  return [inner, ...ancestorsOf(tree, inner)].find(holdsMore) ?? NO_NODE;
}

/** The first named node that lies in the selection and is smaller. */
export function nodeWithin(tree: SyntaxTree, [from, to]: Stretch): Node {
  for (let node = lastStartingBy(tree, from - 1) + 1; node < tree.after[0] && tree.start[node] < to; node++) {
    const size = tree.end[node] - tree.start[node];
    if (tree.isNamed(node) && tree.end[node] <= to && size > 0 && size < to - from) return node;
  }
  return NO_NODE;
}

/** False for a token that was put in to help the grammar, as brackets are around a component's markup. */
export function isAsWritten(tree: SyntaxTree, token: Node): boolean {
  return tree.text(token) === tree.kind(token);
}

export function isLeaf(tree: SyntaxTree, node: Node): boolean {
  return tree.after[node] === node + 1;
}
