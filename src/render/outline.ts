import { SYMBOL_KINDS, type SymbolFact, SymbolFlag } from "../model/facts.js";

export const OUTLINE_KINDS = [...SYMBOL_KINDS, "test"] as const;
export type OutlineKind = (typeof OUTLINE_KINDS)[number];

export interface OutlineSymbol
  extends Pick<SymbolFact, "name" | "flags" | "parent" | "owner" | "line" | "endLine" | "signature"> {
  kind: OutlineKind;
  /** Set for a type that stands for another. */
  value?: SymbolFact["value"];
}

export interface OutlineEntry {
  kind: OutlineKind;
  name: string;
  exported: boolean;
  signature?: string;
  /** The line of the name. */
  startLine: number;
  endLine: number;
  children?: OutlineEntry[];
  /** How many of its members a cut left out. */
  omitted?: number;
}

export interface JumpEntry {
  /** With the names of its owners, as in `Context.json`. */
  symbol: string;
  kind: OutlineKind;
  start: number;
  end: number;
}

export interface Outline {
  outline: OutlineEntry[];
  jumpTable: JumpEntry[];
}

/** A file's symbols, nested and in source order. With `shown`, only the symbols at those indexes; the rest are counted. */
export function buildOutline(symbols: readonly OutlineSymbol[], shown?: ReadonlySet<number>): Outline {
  const outline: OutlineEntry[] = [];
  const jumpTable: JumpEntry[] = [];
  const placed = new Map<number, { entry: OutlineEntry; qualified: string }>();
  for (const index of outlinedSymbols(symbols)) {
    const { kind, name, owner, flags, signature, line, endLine, parent } = symbols[index];
    const around = placed.get(parent);
    if (parent >= 0 && !around) continue;
    if (shown && !shown.has(index)) {
      if (around) around.entry.omitted = (around.entry.omitted ?? 0) + 1;
      continue;
    }
    const entry: OutlineEntry = {
      kind,
      name: owner && !around ? `${owner}.${name}` : name,
      exported: Boolean(flags & SymbolFlag.Exported),
      ...(signature && { signature }),
      startLine: line,
      endLine,
    };
    if (around) around.entry.children ??= [];
    (around?.entry.children ?? outline).push(entry);
    // A title reads better alone than behind the titles above it.
    const qualified = around && kind !== "heading" && kind !== "test" ? `${around.qualified}.${name}` : entry.name;
    placed.set(index, { entry, qualified });
    jumpTable.push({ symbol: qualified, kind, start: line, end: endLine });
  }
  return { outline, jumpTable };
}

/** The indexes of the symbols that belong in an outline, in source order. */
export function outlinedSymbols(symbols: readonly OutlineSymbol[]): number[] {
  // A member never sorts before its owner, even where the owner's name comes last, as in C's `typedef struct {…} Name`.
  const places = new Map<number, number>();
  symbols.forEach((symbol, index) => {
    const ownerPlace = symbol.parent < 0 ? 0 : places.get(symbol.parent);
    if (ownerPlace === undefined || !isLandmark(symbol, symbols[symbol.parent])) return;
    places.set(index, Math.max(symbol.line, ownerPlace));
  });
  return [...places].sort(([, a], [, b]) => a - b).map(([index]) => index);
}

/** Call and index signatures have no name to look for, and a type alias is read as one piece. */
const NAMELESS = /^(?:(?:new ?)?\(\)|\[(?:string|number|symbol)\])$/;

function isLandmark({ flags, kind, name }: OutlineSymbol, owner: OutlineSymbol | undefined): boolean {
  if (flags & SymbolFlag.Local) return false;
  if (!owner || kind === "key" || kind === "heading" || kind === "test") return true;
  return !NAMELESS.test(name) && !(owner.kind === "type" && owner.value);
}
