import { FileFlag, type Snapshot } from "../model/snapshot.js";
import { COUNT_BITS, MAX_COUNT } from "../model/words.js";
import { blankSignals, type Signals } from "./model.js";
import { FORMS, inTitle, MARKS, PLACES, type Task } from "./task.js";
import type { Postings } from "./vocabulary.js";

const NAMES = [
  ...PLACES,
  ...FORMS,
  ...MARKS,
  "stress",
  "inTitle",
  "likeCode",
  "numeric",
  "length",
  "offset",
  "terms",
  "rarity",
  "holders",
  "repeated",
  "inTests",
  "inPaths",
  "inSubjects",
  "brief",
  "peak",
] as const;

/** By term, the share of all paths and of all commit subjects that hold it. */
export interface Shares {
  inPaths: ArrayLike<number>;
  inSubjects: ArrayLike<number>;
}

/** What tells how much each word of a task says of where the change is. */
export function termSignals(
  { columns }: Snapshot,
  { terms, isBrief }: Task,
  postings: Postings,
  shares: Shares,
): Signals {
  const signals = blankSignals(NAMES, terms.length);
  const { start, rows, files, rarity } = postings;
  const { fileFlags } = columns;
  const { repeated, inTests, peak } = signals;
  for (let file = 0; file < fileFlags.length; file++) {
    const test = fileFlags[file] & FileFlag.Test ? 1 : 0;
    for (let row = start[file]; row < start[file + 1]; row++) {
      // A word that files repeat is what they are about.
      repeated[rows[row] >>> COUNT_BITS] += rows[row] & MAX_COUNT;
      inTests[rows[row] >>> COUNT_BITS] += test;
      if (!test) peak[rows[row] >>> COUNT_BITS] = Math.max(peak[rows[row] >>> COUNT_BITS], rows[row] & MAX_COUNT);
    }
  }
  terms.forEach((term, i) => {
    for (const place of PLACES) signals[place][i] = Math.log1p(term.counts[place]);
    signals[term.form][i] = 1;
    for (let bit = 0; bit < MARKS.length; bit++) signals[MARKS[bit]][i] = (term.marks >> bit) & 1;
    signals.brief[i] = Number(isBrief);
    peak[i] = Math.log1p(peak[i]);
    signals.stress[i] = Math.log(term.stress);
    signals.inTitle[i] = Number(inTitle(term));
    signals.likeCode[i] = Number(term.likeCode);
    signals.numeric[i] = Number(/^\d/.test(term.spelling));
    signals.length[i] = Math.log(term.spelling.length);
    signals.offset[i] = Math.log1p(term.at / 50);
    signals.terms[i] = Math.log(terms.length);
    signals.rarity[i] = Math.log(rarity[i] + 0.1);
    signals.holders[i] = Math.log1p(files[i] - inTests[i]);
    repeated[i] = Math.log((repeated[i] + 2) / (files[i] + 1));
    inTests[i] /= files[i] + 1;
    signals.inPaths[i] = Math.log1p(1000 * shares.inPaths[i]);
    signals.inSubjects[i] = Math.log1p(1000 * shares.inSubjects[i]);
  });
  return signals;
}
