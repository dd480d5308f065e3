import table from "./o200k.json" with { type: "json" };

/**
 * A count of o200k tokens that is never too low, and on code about 6% too high.
 *
 * The tokenizer cuts text into pieces and merges each piece's bytes in order of rank. This does the same with the
 * first ranks only: it stops where the real one goes on merging, so it cannot end with fewer tokens.
 */
export function estimateTokens(text: string): number {
  if (counted.size > MOST_REMEMBERED || rememberedChars > MOST_CHARS) {
    counted.clear();
    rememberedChars = 0;
  }
  // Fitting a reply to its budget counts mostly the same lines several times.
  return sumOver(text.split(LINE_START), countLines);
}

function countLines(text: string): number {
  return sumOver(text.match(NOT_ASCII.test(text) ? anyPieces() : ASCII_PIECES) ?? [], countPiece);
}

function sumOver(parts: readonly string[], count: (part: string) => number): number {
  let tokens = 0;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    let known = part.length === 1 && part < "\x80" ? 1 : counted.get(part);
    if (known === undefined) {
      known = count(part);
      counted.set(part, known);
      rememberedChars += part.length;
    }
    tokens += known;
  }
  return tokens;
}

/** No piece runs on into a line that starts like this. */
const LINE_START = /(?<=\n)(?=[ \t]+[!-~]|[!-.0-~])/;
const NOT_ASCII = /[\u0080-\uffff]/;
const MOST_REMEMBERED = 50_000;
const MOST_CHARS = 300_000;
/** Merging is quadratic, so a longer piece counts a token a byte. */
const LONGEST_MERGED = 512;
const NO_RANK = 0xffff;

const counted = new Map<string, number>();
let rememberedChars = 0;

function piecePattern(upper: string, lower: string, letter: string, digit: string, space: string): RegExp {
  const lead = `[^\\r\\n${letter}${digit}]?`;
  const contraction = "(?:'(?:[sSſdDmMtT]|[lL][lL]|[vVrR][eE]))?";
  const pieces = [
    `${lead}[${upper}]*[${lower}]+${contraction}`,
    `${lead}[${upper}]+[${lower}]*${contraction}`,
    `[${digit}]{1,3}`,
    ` ?[^${space}${letter}${digit}]+[\\r\\n/]*`,
    `[${space}]*[\\r\\n]+`,
    `[${space}]+(?![^${space}])`,
    `[${space}]+`,
  ];
  return new RegExp(pieces.join("|"), "gu");
}

// The Unicode classes take milliseconds to compile, and most replies do without them.
const ASCII_PIECES = piecePattern("A-Z", "a-z", "A-Za-z", "0-9", "\\t-\\r ");
let unicodePieces: RegExp | undefined;

function anyPieces(): RegExp {
  const caseless = "\\p{Lm}\\p{Lo}\\p{M}";
  unicodePieces ??= piecePattern(
    `\\p{Lu}\\p{Lt}${caseless}`,
    `\\p{Ll}${caseless}`,
    "\\p{L}",
    "\\p{N}",
    "\\p{White_Space}",
  );
  return unicodePieces;
}

function countPiece(piece: string): number {
  if (/^\d+$/.test(piece)) return 1;
  const ascii = !NOT_ASCII.test(piece);
  const bytes = ascii ? piece : Buffer.from(piece).toString("latin1");
  if (bytes.length > LONGEST_MERGED || /\d/.test(bytes)) return bytes.length;
  // The table's later ranks are ASCII only, and using them out of turn could merge more than the real order does.
  const limit = ascii ? table.asciiBelow : table.allScriptsBelow;
  if (rankOf(bytes, limit) !== NO_RANK) return 1;

  const cuts = Array.from({ length: bytes.length + 1 }, (_, at) => at);
  const rankAt = (i: number) => (i + 2 < cuts.length ? rankOf(bytes.slice(cuts[i], cuts[i + 2]), limit) : NO_RANK);
  const ranks = cuts.slice(1).map((_, i) => rankAt(i));
  for (let best = Math.min(...ranks); best !== NO_RANK; best = Math.min(...ranks)) {
    const i = ranks.indexOf(best);
    cuts.splice(i + 1, 1);
    ranks.splice(i + 1, 1);
    ranks[i] = rankAt(i);
    if (i > 0) ranks[i - 1] = rankAt(i - 1);
  }
  return ranks.length;
}

/** Looks in the table as it is stored (see scripts/token-table.mjs), since building a `Map` of it takes longer than a query. */
function rankOf(token: string, limit: number): number {
  let slot = 0;
  for (let at = 0; at < token.length; at++) slot = (slot * 31 + token.charCodeAt(at)) % table.buckets.length;
  const bucket = table.buckets[slot];
  for (let at = bucket.indexOf(token); at >= 0; at = bucket.indexOf(token, at + 1)) {
    const end = at + token.length;
    if ((at > 0 && !isDigit(bucket[at - 1])) || !isDigit(bucket[end])) continue;
    const rank = Number.parseInt(bucket.slice(end, end + 6), 10);
    return rank < limit ? rank : NO_RANK;
  }
  return NO_RANK;
}

function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}
