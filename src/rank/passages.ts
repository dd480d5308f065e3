import { LINE_BREAK, scanWords } from "../model/words.js";
import type { Corpus } from "./signals.js";
import { PHRASE_LENGTH, phraseEndingAt, type Task } from "./task.js";

/** Where a task's words stand in one file, which the index does not keep. */
export interface Occurrences {
  /** Side by side, in order of line. */
  lines: number[];
  terms: number[];
  /** The task's phrases that the file holds word for word, each with a line where it does. */
  phrases: Map<number, number>;
}

/** A snapshot keeps the words of so many files, since the tasks of one session meet the same ones. */
const FILES_KEPT = 64;

/** A file's words and line breaks, in order. */
export function wordsOfFile({ snapshot, textOf }: Corpus, file: number): Int32Array {
  const kept = snapshot.derived(keptWords);
  let words = kept.get(file);
  if (!words) {
    const text = textOf(file);
    words = scanWords(text ?? "").slice();
    if (kept.size === FILES_KEPT) kept.clear();
    if (text !== undefined) kept.set(file, words);
  }
  return words;
}

function keptWords() {
  return new Map<number, Int32Array>();
}

export function findOccurrences(words: Int32Array, { vocabulary, phrases, fillers }: Task): Occurrences {
  const found: Occurrences = { lines: [], terms: [], phrases: new Map() };
  for (let at = 0, line = 1, run = 0; at < words.length; at++) {
    if (words[at] === LINE_BREAK) {
      line++;
      continue;
    }
    const term = vocabulary.termOf(words[at]);
    if (term >= 0) {
      found.lines.push(line);
      found.terms.push(term);
    }
    run = term >= 0 || fillers.termOf(words[at]) >= 0 ? run + 1 : 0;
    if (run < PHRASE_LENGTH) continue;
    const phrase = phraseEndingAt(words, at);
    if (phrases.has(phrase)) found.phrases.set(phrase, line);
  }
  return found;
}

/** The greatest weight of distinct terms within `span` lines. */
export function bestPassage({ lines, terms }: Occurrences, weights: readonly number[], span: number): number {
  const counts = new Uint32Array(weights.length);
  let best = 0;
  for (let first = 0, last = 0, weight = 0; last < lines.length; last++) {
    if (counts[terms[last]]++ === 0) weight += weights[terms[last]];
    for (; lines[first] <= lines[last] - span; first++)
      if (--counts[terms[first]] === 0) weight -= weights[terms[first]];
    best = Math.max(best, weight);
  }
  return best;
}
