import { escapeRegExp } from "../../model/spelling.js";
import type { SyntaxTree } from "../../model/syntax.js";
import { nodeAtOffset } from "../nodes.js";
import { isName } from "../spans.js";

const LETTER = "[\\p{ID_Continue}$]";
const LETTERS = new RegExp(`${LETTER}+`, "gu");
const NAME = new RegExp(`^[#@]*(?!\\d)${LETTER}+[?!]?$`, "u");
const LONGEST_WORD = 256;

export function looksLikeName(text: string): boolean {
  return NAME.test(text);
}

/** Where a text has this word, and not as part of a longer one. A `$` before it is no part of it. */
export function offsetsOfWord(text: string, word: string): number[] {
  const pattern = new RegExp(`(?<!\\p{ID_Continue})${escapeRegExp(word)}(?!${LETTER})`, "gu");
  return Array.from(text.matchAll(pattern), (match) => match.index);
}

/** The word that a cursor is in or just behind. Names also stand in strings, as quoted types do. */
export function wordAt(tree: SyntaxTree, offset: number): { name: string; offset: number } | undefined {
  const token = [offset, offset - 1].map((at) => nodeAtOffset(tree, at)).find((node) => isName(tree, node));
  if (token !== undefined) return { name: tree.text(token), offset: tree.start[token] };
  const from = Math.max(0, offset - LONGEST_WORD);
  for (const { 0: name, index } of tree.source.slice(from, offset + LONGEST_WORD).matchAll(LETTERS)) {
    if (from + index <= offset && offset <= from + index + name.length) return { name, offset: from + index };
  }
  return undefined;
}
