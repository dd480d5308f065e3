import { filesUnder } from "../graph/lookup.js";
import { personalizedRank } from "../graph/pagerank.js";
import type { Snapshot } from "../model/snapshot.js";
import { prominentDefinitions } from "./definitions.js";
import type { Ranking } from "./ranking.js";
import { isTest, sideFiles, withShares } from "./signals.js";
import { WEIGHTS } from "./weights.js";

/** A file of more lines gains nothing by them. */
const AMPLE_LINES = 600;

/** With no question: what the repo leans on and what its entry points lead to, by how much there is to it. */
export function rankOverview(snapshot: Snapshot, scope: string, entryPoints: readonly number[]): Ranking {
  const { fileCount, columns } = snapshot;
  const weights = WEIGHTS.overview;
  const seeds = new Map(entryPoints.map((file, place) => [file, 1 / (1 + place) ** 1.5]));
  const reached = personalizedRank(snapshot, seeds, { damping: 0.6, tolerance: 1e-4 });
  const side = snapshot.derived(sideFiles);
  const scores = columns.fileRank.map((rank, file) => {
    const empty = columns.symbolStart[file] === columns.symbolStart[file + 1];
    return (
      Math.log(rank + weights.reached * reached[file]) +
      weights.lines * Math.log(Math.min(columns.fileLines[file] + 1, AMPLE_LINES)) +
      weights.side * side[file] +
      weights.test * Number(isTest(snapshot, file)) +
      weights.empty * Number(empty)
    );
  });
  return {
    files: withShares(filesUnder(snapshot, scope), scores),
    tests: [],
    why: () => "",
    definitions: (file) => prominentDefinitions(snapshot, file),
  };
}
