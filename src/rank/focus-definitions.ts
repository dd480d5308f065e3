import { isUse } from "../graph/pagerank.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { byWorth, definitionByLine } from "./definitions.js";
import { type Definition, TOP_LEVEL } from "./ranking.js";

/** For any file, its definitions that use the symbols `subject` and those that they use, by the number of uses. */
export function tiedDefinitions(
  snapshot: Snapshot,
  subject: ReadonlySet<number>,
  files: Iterable<number>,
): (file: number) => Definition[] {
  const usedBySubject = new Map<number, Map<number, number>>();
  for (const file of files) {
    forEachUse(snapshot, file, (target, ref) => {
      const user = snapshot.symbolAround(ref, file);
      if (user >= 0 && !subject.has(user)) return;
      const home = snapshot.fileOfSymbol(target);
      const uses = usedBySubject.get(home) ?? usedBySubject.set(home, new Map()).get(home)!;
      uses.set(target, (uses.get(target) ?? 0) + 1);
    });
  }
  return (file) => {
    const owners = definitionByLine(snapshot, file);
    const { symbolLine, refLine } = snapshot.columns;
    const worth = new Map<number, number>();
    const hits = new Map<number, Map<number, number>>();
    const count = (line: number, uses: number) => {
      const symbol = owners[line] ?? TOP_LEVEL;
      worth.set(symbol, (worth.get(symbol) ?? 0) + uses);
      hits.set(symbol, (hits.get(symbol) ?? new Map()).set(line, 1));
    };
    for (const [symbol, uses] of usedBySubject.get(file) ?? []) count(symbolLine[symbol], uses);
    forEachUse(snapshot, file, (target, ref) => subject.has(target) && count(refLine[ref], 1));
    return byWorth(worth, 0).map((definition) => ({ ...definition, hits: hits.get(definition.symbol) }));
  };
}

function forEachUse({ columns }: Snapshot, file: number, visit: (target: number, ref: number) => void): void {
  const { refStart, refBinding, refKind, refTarget } = columns;
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (refBinding[ref] === Binding.Resolved && isUse(refKind[ref])) visit(refTarget[ref], ref);
  }
}
