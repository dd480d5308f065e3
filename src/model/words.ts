import { HASH_SEED, mix } from "./hash.js";

const COUNT_BITS = 6;
const MAX_COUNT = (1 << COUNT_BITS) - 1;

/** A text's words, split at case changes: one entry a word, its hash above its count, in ascending order. */
export function countWords(text: string): Uint32Array {
  const counts = new Map<number, number>();
  for (const [word] of text.matchAll(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu)) {
    let hash = HASH_SEED;
    for (const letter of word.toLowerCase()) hash = mix(hash, letter.charCodeAt(0));
    counts.set(hash >>> COUNT_BITS, (counts.get(hash >>> COUNT_BITS) ?? 0) + 1);
  }
  return Uint32Array.from(counts, ([hash, count]) => (hash << COUNT_BITS) | Math.min(count, MAX_COUNT)).sort();
}
