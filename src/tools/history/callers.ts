import { languageOfFile } from "../../graph/lookup.js";
import { type SymbolNode, symbolTree, withDescendants } from "../../graph/symbol-diff.js";
import { declarationsOf } from "../../history/file-change.js";
import { groupBy, memoize, once } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import { Binding } from "../../model/snapshot.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface Caller {
  path: string;
  line: number;
  confidence: "resolved" | "possible";
}

export function callerAt(snapshot: Snapshot, ref: number, confidence: Caller["confidence"]): Caller {
  return { path: snapshot.path(snapshot.fileOfRef(ref)), line: snapshot.columns.refLine[ref], confidence };
}

/** The symbols that some of a file's references are bound to. */
export function targetsIn({ columns }: Snapshot, file: number, isWanted: (ref: number) => boolean): number[] {
  const { refStart, refBinding, refTarget } = columns;
  const symbols: number[] = [];
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++)
    if (refBinding[ref] !== Binding.Unbound && isWanted(ref)) symbols.push(refTarget[ref]);
  return symbols;
}

export type SourceAt = ReturnType<typeof sourcesOf>;

/** Reads the work tree's files, each once, and parses one only when it is asked about. */
export function sourcesOf(workspace: Workspace, snapshot: Snapshot) {
  return memoize(async (file: number) => {
    const path = snapshot.path(file);
    const text = textOrNothing(() => workspace.read(path));
    if (text === undefined) return undefined;
    const version = { path, text, language: languageOfFile(snapshot, file)! };
    const symbols = once(async (): Promise<SymbolNode[]> => {
      const [facts] = await workspace.factsOf([version], "symbols");
      return withDescendants(symbolTree(facts?.symbols ?? []));
    });
    return { lines: text.split("\n"), declarations: await declarationsOf(version), symbols };
  });
}

/** An indexed symbol as its file's syntax tree has it. */
export async function declarationOf(snapshot: Snapshot, sourceAt: SourceAt, symbol: number) {
  const { symbolLine, symbolName } = snapshot.columns;
  const source = await sourceAt(snapshot.fileOfSymbol(symbol));
  const node = (await source?.symbols())?.find(
    (each) => each.symbol.line === symbolLine[symbol] && each.symbol.name === symbolName.at(symbol),
  );
  return (
    source && node && { node, declarations: source.declarations, contracts: source.declarations.contractsOf(node) }
  );
}

/** One a line, the sure ones first. */
export function distinct(callers: Caller[]): Caller[] {
  const sorted = callers.toSorted((a, b) => Number(a.confidence === "possible") - Number(b.confidence === "possible"));
  const seen = new Set<string>();
  return sorted.filter(({ path, line }) => !seen.has(`${path}:${line}`) && seen.add(`${path}:${line}`));
}

/** The lines of those of one confidence, by file. */
export function linesByFile(callers: Caller[], confidence: string): [path: string, lines: number[]][] {
  const byPath = groupBy(
    callers.filter((caller) => caller.confidence === confidence),
    ({ path }) => path,
  );
  return [...byPath].map(([path, inFile]) => [path, inFile.map(({ line }) => line)]);
}
