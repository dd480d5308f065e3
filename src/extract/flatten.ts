// Copies a parse straight out of the parser's memory. Walking it through the API crosses the WASM boundary several
// times a node, which costs most of what the parse did. The offsets below are those of tree-sitter's `SubtreeHeapData`,
// `SubtreeInlineData` and `TSLanguage` on wasm32. web-tree-sitter is pinned, and a test holds this copy to its cursor.
import { GraftError } from "../model/errors.js";
import { type Node, type SyntaxColumns, SyntaxTree, type Vocabulary } from "../model/syntax.js";

export const MAX_NESTING = 1000;
/** Past this depth a chain such as `a + b + c` is kept as one node, so that its length is no limit. */
const CHAIN_DEPTH = 100;

/** In 32-bit words, but for those named `Half`, which are in 16-bit words. */
const enum Subtree {
  PaddingBytes = 1,
  SizeBytes = 4,
  ErrorCost = 8,
  ChildCount = 9,
  Flags = 11,
  DescendantCount = 14,
  SymbolHalf = 20,
  ProductionHalf = 33,
}
const enum HeapFlag {
  Visible = 1,
  Extra = 4,
  Missing = 512,
}
const enum InlineFlag {
  Inline = 1,
  Visible = 2,
  Extra = 8,
  Missing = 32,
}
const enum LanguageWord {
  MaxAliasSequenceLength = 9,
  FieldMapSlices = 16,
  FieldMapEntries = 17,
  PublicSymbolMap = 19,
  AliasSequences = 21,
}
const ERROR_SYMBOL = 0xffff;

/** Where a loaded grammar keeps its tables. */
export interface GrammarMemory {
  memory: WebAssembly.Memory;
  address: number;
  vocabulary: Vocabulary;
}

/** A parse of the source from `offset` on. */
export interface Piece {
  address: number;
  offset: number;
}

let buffer = new ArrayBuffer(0);
let words: Int32Array;
let halves: Uint16Array;
let out: SyntaxColumns;
let count = 0;
let errors: Node[];
let errorType = 0;
let aliasStride = 0;
let aliases = 0;
let fieldSlices = 0;
let fieldEntries = 0;
let publicSymbols = 0;

/** One tree whose root holds the children of every piece's root. */
export function flatten(grammar: GrammarMemory, source: string, pieces: readonly Piece[]): SyntaxTree {
  words = new Int32Array(grammar.memory.buffer);
  halves = new Uint16Array(grammar.memory.buffer);
  const language = grammar.address >> 2;
  aliasStride = words[language + LanguageWord.MaxAliasSequenceLength] & 0xffff;
  aliases = words[language + LanguageWord.AliasSequences] >> 1;
  fieldSlices = words[language + LanguageWord.FieldMapSlices] >> 1;
  fieldEntries = words[language + LanguageWord.FieldMapEntries] >> 1;
  publicSymbols = words[language + LanguageWord.PublicSymbolMap] >> 1;
  errorType = grammar.vocabulary.types.length - 1;

  const roots = pieces.map((piece) => words[piece.address >> 2] >> 2);
  const descendants = (root: number) => (words[root + Subtree.ChildCount] ? words[root + Subtree.DescendantCount] : 0);
  out = allocate(roots.reduce((sum, root) => sum + 1 + descendants(root), 1));
  count = 0;
  errors = [];
  add(errorType, 0, 0, source.length * 2, -1);
  roots.forEach((root, index) => {
    const start = pieces[index].offset * 2;
    const symbol = halves[root * 2 + Subtree.SymbolHalf];
    if (symbol !== ERROR_SYMBOL) {
      out.type[0] = halves[publicSymbols + symbol];
      copyDescendants(root, start, 0);
      return;
    }
    const from = start + words[root + Subtree.PaddingBytes];
    const node = add(errorType, 0, from, from + words[root + Subtree.SizeBytes], 0);
    errors.push(node);
    copyDescendants(root, start, node);
  });
  out.after[0] = count;
  return new SyntaxTree(grammar.vocabulary, source, out, errors);
}

/** How much of a parse is wrong, in the parser's own measure. */
export function errorCost(memory: WebAssembly.Memory, treeAddress: number): number {
  const view = new Int32Array(memory.buffer);
  return view[(view[treeAddress >> 2] >> 2) + Subtree.ErrorCost];
}

/** A copy that stays valid. A tree from `flatten` lasts only until the next, since they all share one buffer. */
export function detach(tree: SyntaxTree): SyntaxTree {
  const { type, field, start, end, parent, after } = tree;
  const columns = {
    type: type.slice(),
    field: field.slice(),
    start: start.slice(),
    end: end.slice(),
    parent: parent.slice(),
    after: after.slice(),
  };
  return new SyntaxTree(tree.vocabulary, tree.source, columns, tree.errors);
}

function allocate(size: number): SyntaxColumns {
  if (buffer.byteLength < size * 20) buffer = new ArrayBuffer(size * 20);
  return {
    start: new Int32Array(buffer, 0, size),
    end: new Int32Array(buffer, size * 4, size),
    parent: new Int32Array(buffer, size * 8, size),
    after: new Int32Array(buffer, size * 12, size),
    type: new Uint16Array(buffer, size * 16, size),
    field: new Uint16Array(buffer, size * 18, size),
  };
}

function add(type: number, field: number, startByte: number, endByte: number, parent: Node): Node {
  const node = count++;
  out.type[node] = type;
  out.field[node] = field;
  out.start[node] = startByte >> 1;
  out.end[node] = endByte >> 1;
  out.parent[node] = parent;
  out.after[node] = count;
  return node;
}

/** Copies all below `root`. It keeps its own stack, since a long chain nests far deeper than JavaScript's allows. */
function copyDescendants(root: number, startByte: number, top: Node): void {
  const stack: number[] = [];
  let subtree = root;
  // A node's children lie just before it, eight bytes each.
  let slot = root - words[root + Subtree.ChildCount] * 2;
  let position = startByte;
  let structural = 0;
  let inheritedField = 0;
  let parent = top;
  let depth = 0;
  for (;;) {
    if (slot === subtree) {
      out.after[parent] = count;
      if (stack.length === 0) return;
      const outer = stack.pop()!;
      if (outer !== parent) depth--;
      parent = outer;
      inheritedField = stack.pop()!;
      structural = stack.pop()!;
      position = stack.pop()!;
      slot = stack.pop()!;
      subtree = stack.pop()!;
      continue;
    }

    const head = words[slot];
    const inline = (head & InlineFlag.Inline) !== 0;
    const child = head >> 2;
    const flags = inline ? head : words[child + Subtree.Flags];
    const start = position + (inline ? (words[slot + 1] >> 16) & 0xff : words[child + Subtree.PaddingBytes]);
    const end = start + (inline ? words[slot + 1] >>> 24 : words[child + Subtree.SizeBytes]);
    let symbol = inline ? (head >> 8) & 0xff : halves[child * 2 + Subtree.SymbolHalf];
    let visible = (flags & (inline ? InlineFlag.Visible : HeapFlag.Visible)) !== 0;
    let field = 0;
    if (!(flags & (inline ? InlineFlag.Extra : HeapFlag.Extra))) {
      const production = halves[subtree * 2 + Subtree.ProductionHalf];
      const alias =
        production !== 0 && aliases !== 0 && structural < aliasStride
          ? halves[aliases + production * aliasStride + structural]
          : 0;
      symbol = alias || symbol;
      visible ||= alias !== 0;
      field = (production !== 0 && fieldOf(production, structural)) || inheritedField;
      structural++;
    }

    const childCount = inline ? 0 : words[child + Subtree.ChildCount];
    const type = !visible ? 0 : symbol === ERROR_SYMBOL ? errorType : halves[publicSymbols + symbol];
    const continuesChain = depth > CHAIN_DEPTH && childCount !== 0 && count === parent + 1 && type === out.type[parent];
    const node = visible && !continuesChain ? add(type, field, start, end, parent) : parent;
    if (node !== parent && (type === errorType || flags & (inline ? InlineFlag.Missing : HeapFlag.Missing)))
      errors.push(node);
    slot += 2;
    if (childCount === 0) {
      position = end;
      continue;
    }
    stack.push(subtree, slot, end, structural, inheritedField, parent);
    if (node !== parent && ++depth > MAX_NESTING)
      throw new GraftError("TOO_LARGE", `nested more than ${MAX_NESTING} levels deep`);
    subtree = child;
    slot = child - childCount * 2;
    structural = 0;
    inheritedField = node === parent ? field : 0;
    parent = node;
  }
}

function fieldOf(production: number, childIndex: number): number {
  if (fieldSlices === 0) return 0;
  const first = fieldEntries + halves[fieldSlices + production * 2] * 2;
  const last = first + halves[fieldSlices + production * 2 + 1] * 2;
  // An entry's second half is the child's index, with the `inherited` flag in its high byte.
  for (let entry = first; entry < last; entry += 2) if (halves[entry + 1] === childIndex) return halves[entry];
  return 0;
}
