import { NO_NODE, type Node, type SyntaxTree } from "../model/syntax.js";
import { isAsWritten } from "./nodes.js";
import { type BufferRange, rangeAt } from "./positions.js";

export interface FoldRegion {
  /** The node's type, or `comment` or `imports` for a run of those. */
  kind: string;
  range: BufferRange;
}

const IMPORT = /^(import|use|using|preproc_include)(_from)?(_statement|_declaration|_directive|_header)?$/;
const UNBRACKETED =
  /string(_literal)?$|element$|(^|_)case(_clause)?$|^(except|finally)_clause$|^(section|table|list|fenced_code_block|block_(mapping_pair|sequence_item))$/;
const CLOSERS = new Set([")", "]", "}", "end", "fi", "done", "esac"]);

/** What spans several rows, in order. Of those that start on one row, the outermost stands for all. */
export function foldRegions(tree: SyntaxTree): FoldRegion[] {
  const regions: FoldRegion[] = [];
  const add = (kind: string, first: Node, last: Node) => {
    let end = tree.end[last];
    while (end > tree.start[first] && /\s/.test(tree.source[end - 1])) end--;
    const range = rangeAt(tree, tree.start[first], end);
    const isNewRow = regions.at(-1)?.range.start.row !== range.start.row;
    if (isNewRow && range.end.row > range.start.row) regions.push({ kind, range });
  };

  for (let node = 1; node < tree.after[0]; ) {
    const run = runKind(tree, node);
    if (run) {
      const last = lastOfRun(tree, node, run);
      add(run, node, last);
      node = tree.after[last];
    } else if (tree.line(node) === tree.endLine(node)) node = tree.after[node];
    else {
      const last = foldEnd(tree, node);
      if (last >= 0) add(tree.kind(node), node, last);
      node++;
    }
  }
  return regions;
}

function runKind(tree: SyntaxTree, node: Node): string | undefined {
  if (node < 0 || !tree.isNamed(node)) return undefined;
  return tree.isComment(node) ? "comment" : IMPORT.test(tree.kind(node)) ? "imports" : undefined;
}

/** A blank row ends a run of comments, and a comment that trails code starts none. */
function lastOfRun(tree: SyntaxTree, first: Node, kind: string): Node {
  if (tree.source.slice(tree.lineStarts[tree.line(first) - 1], tree.start[first]).trim()) return first;
  let last = first;
  for (let next = tree.nextSibling(last); runKind(tree, next) === kind; next = tree.nextSibling(next)) {
    if (kind === "comment" && tree.line(next) > tree.endLine(last) + 1) break;
    last = next;
  }
  return last;
}

/** The node with which a fold of this one ends. An `if` ends before its `else`, which folds by itself. */
function foldEnd(tree: SyntaxTree, node: Node): Node {
  const body = Math.max(tree.child(node, "body"), tree.child(node, "consequence"));
  const lastToken = tree.after[node] - 1;
  if (UNBRACKETED.test(tree.kind(node))) return node;
  const isClosed = tree.parent[lastToken] === node && CLOSERS.has(tree.kind(lastToken));
  if (isClosed && isAsWritten(tree, lastToken)) return node;
  return body >= 0 && tree.kind(node) !== "ERROR" ? body : NO_NODE;
}
