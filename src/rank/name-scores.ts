import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { LINE_BREAK, scanWords } from "../model/words.js";
import type { Task } from "./task.js";
import { rarity } from "./vocabulary.js";

/** How well each file's path matches, and by term how many paths hold it. */
export function pathScores(snapshot: Snapshot, { vocabulary, stress }: Task) {
  const { fileCount } = snapshot;
  const words = snapshot.derived(pathWords);
  const holders = new Uint32Array(vocabulary.size);
  const lastHolder = new Int32Array(vocabulary.size).fill(-1);
  const lengths = new Uint32Array(fileCount);
  const hits: [file: number, term: number][] = [];
  for (let at = 0, file = 0; at < words.length; at++) {
    if (words[at] === LINE_BREAK) {
      file++;
      continue;
    }
    lengths[file]++;
    const term = vocabulary.termOf(words[at]);
    if (term < 0 || lastHolder[term] === file) continue;
    lastHolder[term] = file;
    holders[term]++;
    hits.push([file, term]);
  }
  const scores = new Float32Array(fileCount);
  for (const [file, term] of hits)
    scores[file] += (stress[term] * rarity(holders[term], fileCount)) / (1 + lengths[file] / 10);
  return { scores, holders };
}

/** The words of all paths, a line each, without their extensions. */
function pathWords({ columns }: Snapshot): Int32Array {
  return scanWords(
    columns.path.bytes
      .toString()
      .replaceAll("\n", " ")
      .replace(/(?:\.\w+)?\0/g, "\n"),
  ).slice();
}

/** How well the name of each of a file's symbols matches. */
export function nameScores({ columns }: Snapshot, file: number, { vocabulary }: Task, weights: number[]): Float32Array {
  const { symbolStart, symbolName, symbolFlags } = columns;
  const first = symbolStart[file];
  const scores = new Float32Array(symbolStart[file + 1] - first);
  const names = symbolName.bytes.toString("utf8", symbolName.starts[first], symbolName.starts[first + scores.length]);
  let [symbol, length, weight] = [0, 1, 0];
  for (const word of scanWords(names.replaceAll("\n", " ").replaceAll("\0", "\n"))) {
    if (word === LINE_BREAK) {
      if (!(symbolFlags[first + symbol] & SymbolFlag.Local)) scores[symbol] = weight / Math.sqrt(length);
      [symbol, length, weight] = [symbol + 1, 1, 0];
    } else {
      length++;
      weight += weights[vocabulary.termOf(word)] ?? 0;
    }
  }
  return scores;
}
