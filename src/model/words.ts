import { HASH_SEED, hashName, mix } from "./hash.js";

/** A word is a 26-bit hash. An entry of `countWords` is `word << COUNT_BITS | count`. */
export const COUNT_BITS = 6;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;
/** Stands for `\n` among the words that `scanWords` returns. */
export const LINE_BREAK = -1;

const enum Class {
  Unknown,
  Other,
  Underscore,
  Lower,
  Upper,
  Digit,
  /** Of a script that puts no spaces between words. */
  Unspaced,
}

const enum Letter {
  D = 100,
  E = 101,
  G = 103,
  I = 105,
  N = 110,
  O = 111,
  R = 114,
  S = 115,
  U = 117,
  Y = 121,
}

// A longer word is a hash or encoded data, and a name of more parts may be.
const MAX_WORD_LENGTH = 40;
const MAX_PARTS = 32;
/** Longer than any digest, so that the words of a path after one still count. */
const BASE64 = /[A-Za-z\d+/]{256,}/y;

/** A parser parses, but these have little to do with their stems. */
const NO_AGENTS = ["header", "folder", "pointer", "container"].map((word) => hashName(word) | 0);

// Both are filled as characters are met, by UTF-16 code unit.
const CLASSES = new Uint8Array(0x10000);
const FOLDED = new Uint16Array(0x10000);
// Scratch space, shared between calls.
const LETTERS = new Uint16Array(MAX_WORD_LENGTH);
const PREFIX_HASHES = new Int32Array(MAX_WORD_LENGTH + 1);
let found = new Int32Array(0);
let units = new Uint16Array(0);
let slots = new Uint32Array(0);

/** A text's distinct words with their counts, in ascending order. See `scanWords` for what a word is. */
export function countWords(text: string): Uint32Array {
  const words = scanWords(text);
  const size = 2 << (32 - Math.clz32(words.length));
  if (slots.length < size) slots = new Uint32Array(size);
  const table = slots;
  let distinct = 0;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    if (word === LINE_BREAK) continue;
    let slot = word & (size - 1);
    while (table[slot] !== 0 && table[slot] >>> COUNT_BITS !== word) slot = (slot + 1) & (size - 1);
    if (table[slot] === 0) {
      table[slot] = (word << COUNT_BITS) | 1;
      words[distinct++] = slot;
    } else if ((table[slot] & MAX_COUNT) < MAX_COUNT) table[slot]++;
  }
  const entries = new Uint32Array(distinct);
  for (let i = 0; i < distinct; i++) {
    entries[i] = table[words[i]];
    table[words[i]] = 0;
  }
  return entries.sort();
}

/**
 * A text's words and line breaks, in order. The result is valid until the next call.
 *
 * Identifiers are split at underscores, digits and case changes, and the parts are folded to lower case and stemmed.
 * One of several parts is also a word as a whole, so `parseURL` and `parse_urls` give the same three words. So is
 * one in capitals, since `HEAD` means more than `head`. Chinese, Japanese, Korean and Thai give each pair of neighbouring characters.
 */
export function scanWords(text: string): Int32Array {
  const { length } = text;
  if (found.length < length + 2) {
    found = new Int32Array(Math.max(length * 2, 1 << 12));
    units = new Uint16Array(found.length);
  }
  // An array reads faster than a string, and a space at its end stops every run.
  const codes = units;
  Buffer.from(codes.buffer).write(text, "utf16le");
  codes.fill(32, length, length + 2);
  // Locals, because the bundler turns a module's constants into variables, which V8 loads and checks at each use.
  const words = found;
  const classes = CLASSES;
  const folded = FOLDED;
  const letters = LETTERS;
  const prefixHashes = PREFIX_HASHES;
  let count = 0;
  let parts = 0;
  let capitals = false;
  let whole = HASH_SEED;
  for (let at = 0; at < length; ) {
    let code = codes[at];
    const first = classes[code] || classify(code);
    if (first < Class.Lower || first === Class.Unspaced) {
      at++;
      if (code === 32 && parts === 0) continue;
      if (first === Class.Underscore) continue;
      if (parts > 1 || capitals) words[count++] = finish(whole);
      parts = 0;
      capitals = false;
      whole = HASH_SEED;
      if (code === 10) words[count++] = LINE_BREAK;
      else if (first === Class.Unspaced && classOf(codes[at]) === Class.Unspaced) {
        words[count++] = finish(mix(mix(HASH_SEED, code), codes[at]));
      }
      continue;
    }

    // A capital goes with the small letters after it, or else starts a run of capitals.
    const run = first === Class.Upper && classOf(codes[at + 1]) === Class.Lower ? Class.Lower : first;
    let size = 0;
    let hash = HASH_SEED;
    do {
      if (size < letters.length) {
        letters[size] = folded[code];
        hash = mix(hash, folded[code]);
        prefixHashes[size + 1] = hash;
      }
      size++;
      code = codes[++at];
    } while ((classes[code] || classify(code)) === run);
    if (run === Class.Upper && classOf(codes[at]) === Class.Lower) {
      // The last capital opens the next part, unless all that follows is a plural's `s`, as in `URLs`.
      if (code === Letter.S && classOf(codes[at + 1]) !== Class.Lower) at++;
      else {
        at--;
        size--;
      }
    }
    if (size > letters.length) continue;

    hash = prefixHashes[size > 3 && run !== Class.Digit ? stemLength(size, letters, prefixHashes) : size];
    if (size > 1) words[count++] = finish(hash);
    whole = mix(whole, hash) ^ (whole >>> 15);
    parts++;
    capitals = run === Class.Upper && size > 2;
    if (parts > MAX_PARTS) at = endOfData(text, at);
  }
  if (parts > 1 || capitals) words[count++] = finish(whole);
  return words.subarray(0, count);
}

function endOfData(text: string, at: number): number {
  BASE64.lastIndex = at;
  return BASE64.test(text) ? BASE64.lastIndex : at;
}

function finish(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> COUNT_BITS;
}

/** How much of a word is left without its English endings, so that `parse`, `parsers` and `parsing` are one word. */
function stemLength(size: number, word: Uint16Array, prefixHashes: Int32Array): number {
  let end = size;
  if (word[end - 1] === Letter.S && word[end - 2] !== Letter.S && word[end - 2] !== Letter.U) end--;
  if (end > 5 && word[end - 1] === Letter.G && word[end - 2] === Letter.N && word[end - 3] === Letter.I) end -= 3;
  else if (end > 4 && word[end - 1] === Letter.D && word[end - 2] === Letter.E) end -= 2;
  if (end > 7 && word[end - 1] === Letter.N && word[end - 2] === Letter.O && word[end - 3] === Letter.I) end -= 3;
  else if (end > 5 && word[end - 1] === Letter.R && (word[end - 2] === Letter.E || word[end - 2] === Letter.O)) {
    if (!NO_AGENTS.includes(prefixHashes[end])) end -= 2;
  }
  if (end > 3 && word[end - 1] === Letter.E) end--;
  if (end > 3 && (word[end - 1] === Letter.Y || word[end - 1] === Letter.I)) end--;
  if (end > 3 && word[end - 1] === word[end - 2]) end--;
  return end;
}

function classOf(code: number): Class {
  return CLASSES[code] || classify(code);
}

function classify(code: number): Class {
  const character = String.fromCharCode(code);
  FOLDED[code] = character.toLowerCase().charCodeAt(0);
  CLASSES[code] = classOfCharacter(character);
  return CLASSES[code];
}

function classOfCharacter(character: string): Class {
  if (character === "_") return Class.Underscore;
  if (character >= "0" && character <= "9") return Class.Digit;
  if (character !== character.toLowerCase()) return Class.Upper;
  if (character !== character.toUpperCase()) return Class.Lower;
  if (character < "\u0080" || !/[\p{L}\p{M}]/u.test(character)) return Class.Other;
  return /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]/u.test(character)
    ? Class.Unspaced
    : Class.Lower;
}
