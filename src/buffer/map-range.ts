import { pairBy, pairSymbols, type SymbolNode, symbolTree, withDescendants } from "../graph/symbol-diff.js";
import type { SymbolFact } from "../model/facts.js";
import type { SyntaxTree } from "../model/syntax.js";
import type { BufferDocument } from "./document.js";
import { ancestorsOf, nodeAtOffset } from "./nodes.js";
import { offsetOfPlace, type Stretch } from "./positions.js";
import { changesBetween, follow } from "./text-diff.js";

export interface Mapping {
  stretch: Stretch;
  /** Through the same symbol; through its namesake under another owner; through the edits; by finding its text. */
  strategy: "named_path" | "named_search" | "text_diff" | "text_search";
  confidence: "high" | "medium" | "low";
}

/** Where a stretch of one version of a text is in the next. */
export function mapStretch(before: BufferDocument, after: BufferDocument, stretch: Stretch): Mapping | undefined {
  const text = before.text.slice(...stretch);
  const rated = (found: Stretch, strategy: Mapping["strategy"]): Mapping => {
    const isIntact = strategy !== "named_search" && after.text.slice(...found) === text;
    return { stretch: found, strategy, confidence: isIntact ? "high" : "medium" };
  };

  const { pairs, lost } = symbolsAround(before, after, stretch);
  for (const { old, fresh, strategy } of pairs) {
    const found = withinSymbol(before.tree, old, after.tree, fresh, stretch);
    if (found) return rated(found, strategy);
  }
  const shifted = follow(changesBetween(before.text, after.text), stretch);
  if (shifted) return { ...rated(shifted, "text_diff"), ...(lost && { confidence: "low" }) };
  const at = after.text.indexOf(text);
  const isUnique = at >= 0 && at === after.text.lastIndexOf(text);
  const wasUnique = before.text.indexOf(text) === before.text.lastIndexOf(text);
  if (!isUnique || !wasUnique) return undefined;
  return { stretch: [at, at + text.length], strategy: "text_search", confidence: "low" };
}

/** The symbols that hold a stretch, the innermost first, each with what it has become. */
function symbolsAround(before: BufferDocument, after: BufferDocument, [start, end]: Stretch) {
  const [oldTop, freshTop] = [symbolTree(before.symbols), symbolTree(after.symbols)];
  const [first, last] = [before.tree.lineAt(start), before.tree.lineAt(Math.max(start, end - 1))];
  const holds = (node: SymbolNode) => {
    if (node.symbol.firstLine > first || node.symbol.endLine < last) return false;
    const [from, to] = rowsOf(before.tree, node.symbol as SymbolFact);
    return from <= start && end <= to;
  };
  const pairs: { old: SymbolFact; fresh: SymbolFact; strategy: Mapping["strategy"] }[] = [];
  let [olds, freshes] = [oldTop, freshTop];
  for (let old = olds.find(holds); old; old = olds.find(holds)) {
    const partnerIn = (partners: Map<SymbolNode, SymbolNode>) => [...partners].find(([, each]) => each === old)?.[0];
    const kept = partnerIn(pairSymbols(olds, freshes));
    const fresh = kept ?? partnerIn(pairBy(withDescendants(oldTop), withDescendants(freshTop), kindAndName, true));
    if (!fresh) return { pairs, lost: true };
    const strategy = kept ? "named_path" : "named_search";
    pairs.unshift({ old: old.symbol as SymbolFact, fresh: fresh.symbol as SymbolFact, strategy });
    [olds, freshes] = [old.children, fresh.children];
  }
  return { pairs, lost: false };
}

function kindAndName({ symbol }: SymbolNode): string {
  return `${symbol.kind} ${symbol.name}`;
}

function rowsOf({ lineStarts, source }: SyntaxTree, { firstLine, endLine }: SymbolFact): Stretch {
  return [lineStarts[firstLine - 1], lineStarts[endLine] ?? source.length];
}

/** A symbol's name and its whole definition follow it whatever changed. Other stretches follow the edits inside it. */
function withinSymbol(
  before: SyntaxTree,
  old: SymbolFact,
  after: SyntaxTree,
  fresh: SymbolFact,
  [start, end]: Stretch,
) {
  const outwards = (tree: SyntaxTree, symbol: SymbolFact) => {
    const name = nodeAtOffset(tree, offsetOfPlace(tree, symbol));
    return [name, ...ancestorsOf(tree, name)];
  };
  const [olds, freshes] = [outwards(before, old), outwards(after, fresh)];
  const level = olds.findIndex((node) => before.start[node] === start && before.end[node] === end);
  if (level >= 0 && before.kind(olds[level]) === after.kind(freshes[level] ?? -1)) {
    return [after.start[freshes[level]], after.end[freshes[level]]] as const;
  }
  const [from, to] = [rowsOf(before, old), rowsOf(after, fresh)];
  const changes = changesBetween(before.source.slice(...from), after.source.slice(...to));
  const found = follow(changes, [start - from[0], end - from[0]]);
  return found && ([found[0] + to[0], found[1] + to[0]] as const);
}
