import { extractFacts, loadLanguage } from "../extract/extract.js";
import {
  compareSymbols,
  pairBy,
  pairSymbols,
  type SymbolNode,
  symbolTree,
  withDescendants,
} from "../graph/symbol-diff.js";
import { redact } from "../guard/redact.js";
import { memoize } from "../model/collections.js";
import { wordPattern } from "../model/spelling.js";
import { type Excerpt, excerptsOf } from "./excerpts.js";
import { linesByText, type Source, type Span, shareAmong, shiftOf, type Version } from "./spans.js";

export type Edit = "signature" | "body" | "renamed";

export interface Step {
  older: Version;
  /** What was done to a traced symbol, where anything was. One that `older` lacks is in neither. */
  edits: Map<number, Edit[]>;
}

/** With this share of its lines in common, a symbol under another name or in another file is the same one. */
export const ALIKE = 0.5;

/** A new symbol may well share this much with code that was there before it. */
const UNRELATED = 0.25;

/**
 * Follows the traced symbols into an older version of their file, by the cheapest means that is sure: their text is
 * unchanged; or an excerpt around each parses cleanly and has it; or else both versions are parsed whole.
 */
export async function stepBack({ source: newer, spans }: Version, source: Source): Promise<Step> {
  const step: Step = { older: { source, spans: [] }, edits: new Map() };
  const unsure: Span[] = [];
  let likely = 0;
  for (const span of spans) {
    const shift = shiftOf(span, newer, source, likely);
    if (shift === undefined) {
      const excerpts = excerptsOf(span, newer, source);
      const found = excerpts && !(await follow([span], ...excerpts, step)).length;
      if (!found && !isPlainlyNew(span, newer, source)) unsure.push(span);
      continue;
    }
    likely = shift;
    const { line, firstLine, endLine } = span;
    step.older.spans.push({ ...span, line: line + shift, firstLine: firstLine + shift, endLine: endLine + shift });
  }
  if (unsure.length) await follow(unsure, { source: newer }, { source }, step);
  step.older.spans.sort((a, b) => a.line - b.line);
  return step;
}

function isPlainlyNew({ name, line, endLine }: Span, newer: Source, older: Source): boolean {
  if (endLine - line < 3 || older.text.includes(name)) return false;
  return shareAmong(linesByText(newer.lines(line, endLine)), linesByText(older.text)) < UNRELATED;
}

/** Adds to `step` the spans that have a partner, and gives the rest. */
async function follow(spans: Span[], newer: Excerpt, older: Excerpt, step: Step): Promise<Span[]> {
  const [fresh, old] = [await parse(newer.source), await parse(older.source)];
  if (newer.lines && (fresh.broken || old.broken)) return spans;
  const lineIn = ({ lines }: Excerpt, line: number) => (lines ? lines[line - 1] : line);
  const nodes = new Map(
    withDescendants(fresh.tree).map((node) => [`${lineIn(newer, node.symbol.line)} ${node.symbol.name}`, node]),
  );
  const partners = pairAll(old.tree, fresh.tree, likenessIn(older.source, newer.source));
  return spans.filter(({ track, ...span }) => {
    const node = nodes.get(`${span.line} ${span.name}`);
    const partner = node && partners.get(node);
    if (!node || !partner) return true;
    const { name, kind, signature, ...place } = partner.symbol;
    const [line, firstLine, endLine] = [place.line, place.firstLine, place.endLine].map((n) => lineIn(older, n));
    step.older.spans.push({ name, kind, signature, line, firstLine, endLine, track });
    const change = compareSymbols(partner, node);
    const made: Edit[] = [];
    if (change.renamed) made.push("renamed");
    if (change.signature) made.push("signature");
    if (change.body || change.members.length) made.push("body");
    if (made.length) step.edits.set(track, made);
    return false;
  });
}

/** One step's older text is often the next one's newer. */
const parsed = new Map<string, { tree: SymbolNode[]; broken: boolean }>();
const MOST_KEPT = 64;

async function parse({ text, language }: Source) {
  if (!language) return { tree: [], broken: false };
  await loadLanguage(language);
  const key = `${language.name} ${text}`;
  let result = parsed.get(key);
  if (!result) {
    const facts = extractFacts(language, redact(text));
    result = { tree: symbolTree(facts.symbols), broken: facts.errorLines.length > 0 };
    if (parsed.size >= MOST_KEPT) parsed.delete(parsed.keys().next().value as string);
    parsed.set(key, result);
  }
  return result;
}

type Likeness = (before: SymbolNode, after: SymbolNode) => boolean;

/** Pairs siblings level by level, and then what changed its parent, such as a method pulled up into a base class. */
function pairAll(before: SymbolNode[], after: SymbolNode[], alike: Likeness): Map<SymbolNode, SymbolNode> {
  const partners = new Map<SymbolNode, SymbolNode>();
  const taken = new Set<SymbolNode>();
  const join = (node: SymbolNode, partner: SymbolNode) => {
    partners.set(node, partner);
    taken.add(partner);
    pairSiblings(partner.children, node.children);
  };
  const pairSiblings = (old: SymbolNode[], fresh: SymbolNode[]) => {
    for (const [node, partner] of pairSymbols(old, fresh)) join(node, partner);
    for (const node of fresh.filter((node) => !partners.has(node))) {
      const candidates = old.filter((partner) => !taken.has(partner) && alike(partner, node));
      if (candidates.length === 1) join(node, candidates[0]);
    }
  };
  pairSiblings(before, after);
  const gone = withDescendants(before).filter((node) => !taken.has(node));
  const come = withDescendants(after).filter((node) => !partners.has(node));
  for (const [node, partner] of pairBy(gone, come, ({ symbol }) => symbol.name, true)) {
    if (!partners.has(node) && alike(partner, node)) join(node, partner);
  }
  return partners;
}

/** Whether two symbols share most of their lines, once the older has the newer's name. */
function likenessIn(older: Source, newer: Source): Likeness {
  const textOf = (source: Source, { symbol }: SymbolNode) =>
    withoutName(source.lines(symbol.line, symbol.endLine), symbol.name);
  // Each unpaired symbol is held against every other, so its lines are counted just once.
  const textBefore = memoize((node: SymbolNode) => textOf(older, node));
  const linesBefore = memoize((node: SymbolNode) => linesByText(textBefore(node)));
  const linesAfter = memoize((node: SymbolNode) => linesByText(textOf(newer, node)));
  return (before, after) => {
    const { kind, name } = after.symbol;
    if (before.symbol.kind !== kind) return false;
    const old = textBefore(before).includes(name)
      ? linesByText(withoutName(textBefore(before), name))
      : linesBefore(before);
    // More than half, since the first of two lines says little.
    return shareAmong(linesAfter(after), old) > ALIKE && shareAmong(old, linesAfter(after)) > ALIKE;
  };
}

function withoutName(text: string, name: string): string {
  return text.replace(wordPattern(name, "g"), "_itself_");
}
