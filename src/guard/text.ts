import { isUtf8 } from "node:buffer";

export interface DecodedText {
  text: string;
  /** Some bytes were not valid text and became U+FFFD. */
  lossy: boolean;
}

/** As much as git looks at to tell text from binary. */
const SNIFFED_CHARS = 8000;

/** UTF-8, or UTF-16 with a byte order mark, as text without the mark. Undefined for binary data. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  const mark = (bytes[0]! << 8) | bytes[1]!;
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  const lossy = encoding === "utf-8" ? !isUtf8(bytes) : text.includes("\uFFFD");

  // Valid source may hold a stray NUL in a string literal, and must not vanish for it.
  const head = text.slice(0, SNIFFED_CHARS);
  const nuls = head.split("\0").length - 1;
  if (nuls > (lossy ? 0 : head.length / 20)) return undefined;
  // Parsers and line counts know only LF. Where there is one, a lone CR is taken for data.
  return { text: text.includes("\n") ? text : text.replaceAll("\r", "\n"), lossy };
}

/** What a terminal would obey, and the marks that reorder a line on screen. Tabs and line breaks are plain text. */
const UNPRINTABLE = /(?![\t\n\f]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Writes control characters as escapes, so that a file's text cannot drive a terminal or hide part of itself. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}
