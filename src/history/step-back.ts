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
import { languageOfPath } from "../languages/registry.js";
import { GraftError } from "../model/errors.js";
import {
  blanked,
  type Carried,
  carrySpans,
  inOrder,
  linesByText,
  type Source,
  type Span,
  shareAmong,
  type Version,
} from "./spans.js";

export type Edit = "signature" | "body" | "renamed";

export interface Step {
  older: Version;
  /** What was done to a traced symbol, where anything was. One that `older` lacks is in neither. */
  edits: Map<number, Edit[]>;
}

/** With this share of its lines in common, a symbol under another name or in another file is the same one. */
export const ALIKE = 0.5;

/**
 * Follows the traced symbols into an older version of their file. Symbols whose text is the same in both are blanked
 * on both sides, so a long history costs a small parse for each commit that touched one of them, and none otherwise.
 */
export async function stepBack(newer: Version, source: Source): Promise<Step> {
  const carried = carrySpans(newer, source);
  if (!carried.open.some((span) => span.tracks.length))
    return { older: { source, spans: carried.kept }, edits: new Map() };
  const whole = { kept: [], open: newer.spans, here: [], there: [] };
  return (
    (await compareOpen(newer.source, source, carried)) ?? ((await compareOpen(newer.source, source, whole)) as Step)
  );
}

/** Undefined if blanking broke the syntax. */
async function compareOpen(
  newer: Source,
  older: Source,
  { kept, open, here, there }: Carried,
): Promise<Step | undefined> {
  const fresh = await parse(newer.path, blanked(newer, here));
  const old = await parse(older.path, blanked(older, there));
  const nodes = new Map(withDescendants(fresh.tree).map((node) => [`${node.symbol.line} ${node.name}`, node]));
  const traced = open
    .filter((span) => span.tracks.length)
    .map((span) => ({ span, node: nodes.get(`${span.line} ${span.name}`) }));
  if (kept.length && (fresh.broken || old.broken || traced.some(({ node }) => !node))) return undefined;

  const partners = pairAll(old.tree, fresh.tree, (before, after) => isAlike(older, before, newer, after));
  const tracksOf = new Map<SymbolNode, readonly number[]>();
  const edits = new Map<number, Edit[]>();
  for (const { span, node } of traced) {
    const partner = node && partners.get(node);
    if (!node || !partner) continue;
    tracksOf.set(partner, span.tracks);
    const change = compareSymbols(partner, node);
    const made: Edit[] = [];
    if (change.renamed) made.push("renamed");
    if (change.signature) made.push("signature");
    if (change.body || change.members.length) made.push("body");
    if (made.length) for (const track of span.tracks) edits.set(track, made);
  }
  const parsed = withDescendants(old.tree).map((node): Span => {
    const { kind, signature, line, firstLine, endLine } = node.symbol;
    return { name: node.name, kind, signature, line, firstLine, endLine, tracks: tracksOf.get(node) ?? [] };
  });
  return { older: { source: older, spans: inOrder([...parsed, ...kept]) }, edits };
}

async function parse(path: string, text: string): Promise<{ tree: SymbolNode[]; broken: boolean }> {
  const language = languageOfPath(path);
  if (!language) throw new GraftError("UNREADABLE", `No language reads ${path}.`);
  await loadLanguage(language);
  const facts = extractFacts(language, redact(text));
  return { tree: symbolTree(facts.symbols), broken: facts.errorLines.length > 0 };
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

function isAlike(older: Source, { symbol: before }: SymbolNode, newer: Source, { symbol: after }: SymbolNode): boolean {
  if (before.kind !== after.kind) return false;
  const old = older.lines(before.line, before.endLine).replaceAll(before.name, after.name);
  const fresh = newer.lines(after.line, after.endLine);
  // More than half, since the first of two lines says little.
  return shareAmong(fresh, linesByText(old)) > ALIKE && shareAmong(old, linesByText(fresh)) > ALIKE;
}
