import type { ReadFile } from "./definition-signals.js";
import type { IndexEvidence } from "./index-signals.js";
import { blankSignals, type Model, predict, type Signals } from "./model.js";
import { LineKind } from "./source.js";
import { rarity } from "./vocabulary.js";

/** By term. The words that find a file, such as its subject's name, are not those that find a place in it. */
export interface Details {
  signals: Signals;
  /** Among the definitions that were read. */
  rarity: Float32Array;
  weights: Float32Array;
}

export function detailWeights(
  evidence: IndexEvidence,
  files: readonly ReadFile[],
  rows: number,
  model: Model,
): Details {
  const count = evidence.weights.length;
  const own = blankSignals(["definitions", "files", "inCode", "rarityHere", "inBest"], count);
  const seen = new Float32Array(count);
  const [lastRow, lastFile] = [0, 1].map(() => new Int32Array(count).fill(-1));
  files.forEach(({ found, rowAt, source }, place) => {
    const { ids, lines } = found.terms;
    for (let i = 0; i < ids.length; i++) {
      const term = ids[i];
      if (lastRow[term] !== rowAt[lines[i]]) own.definitions[term]++;
      if (lastFile[term] !== place) own.files[term] += 1 / files.length;
      if (source.kinds[lines[i]] === LineKind.Code) own.inCode[term]++;
      if (place === 0) own.inBest[term] = 1;
      lastRow[term] = rowAt[lines[i]];
      lastFile[term] = place;
      seen[term]++;
    }
  });
  const scarce = own.definitions.map((holders) => rarity(Math.min(holders, rows), rows + 20));
  for (let term = 0; term < count; term++) {
    own.inCode[term] /= seen[term] + 1;
    own.definitions[term] = Math.log1p(own.definitions[term]);
    own.rarityHere[term] = Math.log(scarce[term] + 0.1);
  }
  const signals = { ...evidence.termSignals, ...own };
  const stress = predict(model, signals);
  return { signals, rarity: scarce, weights: stress.map((score, term) => Math.exp(score) * scarce[term]) };
}
