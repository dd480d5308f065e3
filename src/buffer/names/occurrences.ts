import type { SyntaxTree } from "../../model/syntax.js";
import type { BufferDocument } from "../document.js";
import { ancestorsOf, nodeAtOffset } from "../nodes.js";
import { type BufferPoint, offsetAt } from "../positions.js";
import type { Site } from "./sites.js";
import { wordAt } from "./words.js";

export interface SymbolQuery {
  position?: BufferPoint;
  /** Without a position: the outermost declaration of this name. */
  symbol?: string;
}

/** One thing that a name stands for. */
export interface Subject {
  name: string;
  sites: Site[];
  /** Sites of the same name that may mean it, though nothing in the buffer shows that. */
  possible: Site[];
}

export function findSubject(
  { tree, reading, source }: BufferDocument,
  { position, symbol }: SymbolQuery,
): Subject | undefined {
  const word = position && wordAt(tree, offsetAt(tree, position));
  const name = position ? word?.name : symbol;
  if (!name || !reading) return undefined;
  const all = reading.sites(name);
  const chosen = word ? siteAt(all, word.offset) : outermost(tree, all);
  if (!chosen) return undefined;
  const sites = all.filter((site) => site.meaning === chosen.meaning);
  const mayMean = couldReach(tree, sites, source.language!.depth === "named");
  const taken = new Set(sites.map((site) => site.offset));
  return { name, sites, possible: all.filter((site) => site.isOpen && !taken.has(site.offset) && mayMean(site)) };
}

/** In a shorthand, the variable is what a reader sees. */
function siteAt(sites: readonly Site[], offset: number): Site | undefined {
  const here = sites.filter((site) => site.offset === offset);
  return here.find((site) => site.role === "variable") ?? here[0];
}

function outermost(tree: SyntaxTree, sites: readonly Site[]): Site | undefined {
  const depth = (site: Site) => ancestorsOf(tree, nodeAtOffset(tree, site.offset)).length;
  const declarations = sites.filter((site) => site.declares).sort((a, b) => depth(a) - depth(b));
  return declarations.find((site) => site.symbol?.parent === -1) ?? declarations[0] ?? sites[0];
}

/** Which open sites could mean the subject: `x.a` is never a local variable, nor `f(a=1)` anything but an argument. */
function couldReach(tree: SyntaxTree, sites: readonly Site[], byName: boolean): (open: Site) => boolean {
  const isMember = sites.some((site) => site.role === "member" || (site.symbol?.parent ?? -1) >= 0);
  const isVariable = sites.some((site) => site.role === "variable");
  const isSymbol = sites.some((site) => site.symbol);
  const isParameter = sites.some(
    ({ declares, offset }) => declares && /parameters?$/.test(tree.kind(tree.parent[nodeAtOffset(tree, offset)])),
  );
  return ({ role, offset, isUndeclared }) => {
    if (role === "keyword") return isParameter || isMember || sites[0].role === "keyword";
    if (role === "member") return isMember || (isSymbol && (byName || tree.source.endsWith("::", offset)));
    // A name that the reader found in no scope is no variable of this buffer, but it may be an inherited member.
    return isUndeclared ? isMember : isVariable || isSymbol;
  };
}
