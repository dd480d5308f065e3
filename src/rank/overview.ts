import { filesUnder, kindOf, symbolsIn } from "../graph/lookup.js";
import { personalizedRank } from "../graph/pagerank.js";
import { SymbolFlag } from "../model/facts.js";
import { EdgeFlag, type Snapshot } from "../model/snapshot.js";
import { prominentDefinitions } from "./definitions.js";
import type { Ranking } from "./ranking.js";
import { isTest, sideFiles, withShares } from "./signals.js";
import { WEIGHTS } from "./weights.js";

/** A file of more lines gains nothing by them. */
const AMPLE_LINES = 600;

/** With no question: what the repo leans on and what its entry points lead to, by how much there is to it. */
export function rankOverview(snapshot: Snapshot, scope: string, entryPoints: readonly number[]): Ranking {
  const { fileRank, fileLines } = snapshot.columns;
  const weights = WEIGHTS.overview;
  const seeds = new Map(entryPoints.map((file, place) => [file, place ? 1 / entryPoints.length : 1]));
  const reached = personalizedRank(snapshot, seeds, { damping: 0.6, tolerance: 1e-4 });
  const published = entryPoints.length ? loadedBy(snapshot, entryPoints[0]) : [];
  const side = snapshot.derived(sideFiles);
  const scores = fileRank.map((rank, file) => {
    const front = published.includes(file) ? weights.published / published.length : 0;
    const { defined, types } = linesDefined(snapshot, file);
    return (
      Math.log(rank + weights.reached * reached[file] + front) +
      weights.lines * Math.log(Math.min(fileLines[file] + 1, AMPLE_LINES)) +
      (defined ? (weights.typesOnly * types) / defined : weights.empty) +
      weights.side * side[file] +
      weights.test * Number(isTest(snapshot, file))
    );
  });
  return {
    files: withShares(filesUnder(snapshot, scope), scores),
    tests: [],
    why: () => "",
    definitions: (file) => prominentDefinitions(snapshot, file),
  };
}

function loadedBy({ columns }: Snapshot, file: number): number[] {
  const [first, end] = columns.edgeStart.subarray(file);
  return [...columns.edgeTarget.subarray(first, end)].filter((_, i) => columns.edgeFlags[first + i] & EdgeFlag.Loaded);
}

/** The lines of a file's own definitions, and of those that only declare a type. */
function linesDefined(snapshot: Snapshot, file: number): { defined: number; types: number } {
  const { symbolLine, symbolEndLine, symbolFlags } = snapshot.columns;
  const lines = { defined: 0, types: 0 };
  for (const symbol of symbolsIn(snapshot, file)) {
    if (snapshot.parentOf(symbol) >= 0 || symbolFlags[symbol] & SymbolFlag.Local) continue;
    const length = symbolEndLine[symbol] - symbolLine[symbol] + 1;
    const kind = kindOf(snapshot, symbol);
    lines.defined += length;
    if (kind === "type" || kind === "interface") lines.types += length;
  }
  return lines;
}
