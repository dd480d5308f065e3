import type { Snapshot } from "../model/snapshot.js";
import { obscurity } from "./lookup.js";

/** How well a name matches, from 0, the best; -1 for not at all. */
type Matcher = (name: string) => number;

/**
 * The symbols whose names match, the best first: exact, exact in any case, prefix, prefix in any case, substring.
 * The source comes before tests and examples even if they match in case; other ties go to the shorter name, then by path.
 * A query with `.` matches owners too.
 */
export function searchNames(snapshot: Snapshot, query: string): number[] {
  const dotted = query.replaceAll("::", ".");
  const cut = dotted.lastIndexOf(".");
  const found = search(snapshot, query);
  if (found.length > 0 || cut < 0) return found;
  const ownerMatches = matcherFor(dotted.slice(0, cut).split(".").at(-1) || "*");
  const tierOf = (symbol: number) => {
    const owner = snapshot.qualifiedName(symbol).split(".").at(-2);
    return owner === undefined ? -1 : ownerMatches(owner);
  };
  const owned = search(snapshot, dotted.slice(cut + 1) || "*").map((symbol) => [symbol, tierOf(symbol)]);
  return owned
    .filter(([, tier]) => tier >= 0)
    .sort((a, b) => a[1] - b[1])
    .map(([symbol]) => symbol);
}

function search(snapshot: Snapshot, query: string): number[] {
  const { symbolName } = snapshot.columns;
  const matches = matcherFor(query);
  const found: { symbol: number; tier: number; aside: number; length: number }[] = [];
  const consider = (name: string, symbol: number) => {
    const tier = matches(name);
    if (tier >= 0) found.push({ symbol, tier, aside: obscurity(snapshot, symbol), length: name.length });
  };
  // Every match holds each plain stretch of the query, and finding one in the bytes spares decoding all the names.
  const stretch = /[[{]/.test(query) ? undefined : /\w{3,}/.exec(query)?.[0];
  if (stretch) for (const symbol of symbolName.rowsHolding(stretch)) consider(symbolName.at(symbol), symbol);
  else symbolName.all().forEach(consider);
  found.sort(
    (a, b) =>
      (a.tier >> 1) - (b.tier >> 1) ||
      a.aside - b.aside ||
      a.tier - b.tier ||
      a.length - b.length ||
      a.symbol - b.symbol,
  );
  return found.map(({ symbol }) => symbol);
}

function matcherFor(query: string): Matcher {
  const choice = /^([^{]*)\{([^{}]*,[^{}]*)\}([^{]*)$/.exec(query);
  if (choice) {
    const globs = choice[2].split(",").map((option) => globMatcher(choice[1] + option + choice[3]));
    return (name) => (globs.some((matches) => matches(name) === 0) ? 0 : -1);
  }
  if (/[*?]/.test(query)) return globMatcher(query);
  const lower = query.toLowerCase();
  const words = lower.split(/\s+/);
  return (name) => {
    const folded = name.toLowerCase();
    if (!words.every((word) => folded.includes(word))) return -1;
    if (folded === lower) return name === query ? 0 : 1;
    return name.startsWith(query) ? 2 : folded.startsWith(lower) ? 3 : 4;
  };
}

/** Takes the parts between stars one after another and never goes back, so no pattern is slow. */
function globMatcher(glob: string): Matcher {
  const parts = glob.split("*").map((part, index, all) => {
    const source = part.replace(/\[(!?)(\w(?:-?\w)*)\]|./gsu, globPiece);
    return new RegExp(index === all.length - 1 ? `${source}$` : source, index === 0 ? "iuy" : "iug");
  });
  return (name) => {
    let at = 0;
    for (const part of parts) {
      part.lastIndex = at;
      if (!part.test(name)) return -1;
      at = part.lastIndex;
    }
    return 0;
  };
}

function globPiece(piece: string, negated?: string, set?: string): string {
  if (set) return `[${negated && "^"}${set.replace(/(\w)-(\w)/g, (range, from, to) => (from <= to ? range : ""))}]`;
  return piece === "?" ? "." : `\\u{${piece.codePointAt(0)!.toString(16)}}`;
}
