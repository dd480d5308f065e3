import { looksRandom, type Span } from "./values.js";

const HEADER = /PRIVATE KEY(?: BLOCK)?(?:-----| ----)/g;
const PIECE = /\\[nrt]|---- ?(?:BEGIN|END)|PRIVATE KEY|[A-Za-z\d+/]+=*/g;
/** Room between two lines of a key for quotes, indentation and headers such as `DEK-Info`. */
const MAX_GAP = 240;
const FULL_LINE = 32;

/**
 * The base64 lines of PEM, OpenSSH and PGP private keys. Quotes and `+` between the lines stay, so the code around a
 * key still parses, and code that only names the header is left alone.
 */
export function findPrivateKeys(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  return Array.from(text.matchAll(HEADER)).flatMap((header) => {
    const opens = /BEGIN [A-Z\d ]*$/.test(text.slice(Math.max(0, header.index - 40), header.index));
    return opens ? keyLines(text, header.index + header[0].length) : [];
  });
}

function keyLines(text: string, bodyStart: number): Span[] {
  const lines: Span[] = [];
  let shortLines: Span[] = [];
  PIECE.lastIndex = bodyStart;
  for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
    const [piece] = match;
    if (match.index - (lines.at(-1)?.[1] ?? bodyStart) > MAX_GAP || /^-.*BEGIN|^PRIVATE KEY/.test(piece)) break;
    if (piece.startsWith("-")) {
      const isKey = lines.length > 0 || /^(?:\s|\\[nr])[\w\s\\+/=-]*$/.test(text.slice(bodyStart, match.index));
      return isKey ? lines.concat(shortLines) : [];
    }
    const span: Span = [match.index, PIECE.lastIndex];
    if (piece.length >= FULL_LINE && (lines.length > 0 || isKeyData(piece))) {
      lines.push(span);
      shortLines = [];
    } else if (piece.length >= 4) {
      shortLines.push(span);
    }
  }
  return lines;
}

/** A key may open with long runs of `A`, which are zero bytes. */
const isKeyData = (piece: string) => piece.length >= 60 || piece.startsWith("MI") || looksRandom(piece);
