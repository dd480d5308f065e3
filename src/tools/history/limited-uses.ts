// The uses that an export made a type, or a renamed package, leaves behind.
import { posix } from "node:path";
import { kindOf, symbolsIn } from "../../graph/lookup.js";
import { usesOf } from "../../graph/references.js";
import type { Break } from "../../history/breaking.js";
import { ImportFlag, RefKind, SymbolFlag } from "../../model/facts.js";
import { EdgeFlag, type Snapshot } from "../../model/snapshot.js";
import { wordPattern } from "../../model/spelling.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Caller, callerAt, targetsIn } from "./callers.js";
import { passedOnWhole } from "./lost-references.js";

const OF_VALUES = new Set([RefKind.Call, RefKind.New, RefKind.Jsx, RefKind.Read]);

/** The uses of a name as a value. Undefined unless it is known to be one: for a type, nothing changed. */
export async function valueUses(workspace: Workspace, snapshot: Snapshot, at: NonNullable<Break["typeAt"]>) {
  const { refKind, refLine, refColumn } = snapshot.columns;
  const home = snapshot.fileAt(at.path);
  const symbols =
    "specifier" in at
      ? await passedOnBy(workspace, snapshot, home, at)
      : targetsIn(snapshot, home, (ref) => refLine[ref] === at.line && refColumn[ref] === at.column);
  const values = symbols.filter((symbol) => !/^(interface|type|module)$/.test(kindOf(snapshot, symbol)));
  if (!values.length) return undefined;
  return values.flatMap((value) => {
    const origin = snapshot.fileOfSymbol(value);
    return usesOf(snapshot, value)
      .filter(({ ref, file }) => OF_VALUES.has(refKind[ref]) && importsFile(snapshot, file, home))
      .filter(({ file }) => origin === home || !importsFile(snapshot, file, origin))
      .map(({ ref, confidence }) => callerAt(snapshot, ref, confidence));
  });
}

/** The symbols that a file offers through a wildcard alone: those that it also exports by name are as they were. */
async function passedOnBy(
  workspace: Workspace,
  snapshot: Snapshot,
  file: number,
  { specifier, only }: { specifier: string; only?: string },
): Promise<number[]> {
  const { importStart, importSpecifier, importTarget, refKind, symbolFlags, symbolName } = snapshot.columns;
  const sources: number[] = [];
  for (let row = importStart[file]; row < importStart[file + 1]; row++)
    if (importSpecifier.at(row) === specifier) sources.push(importTarget[row]);
  const exportsOf = (each: number) => [
    ...symbolsIn(snapshot, each).filter(
      (symbol) => snapshot.parentOf(symbol) < 0 && symbolFlags[symbol] & SymbolFlag.Exported,
    ),
    ...targetsIn(snapshot, each, (ref) => refKind[ref] === RefKind.Export),
  ];
  const named = new Set(exportsOf(file).map((symbol) => symbolName.at(symbol)));
  return [...(await passedOnWhole(workspace, snapshot, sources))]
    .flatMap(exportsOf)
    .filter((symbol) => (only ? symbolName.at(symbol) === only : !named.has(symbolName.at(symbol))));
}

function importsFile({ columns }: Snapshot, file: number, target: number): boolean {
  const { edgeStart, edgeTarget, edgeFlags } = columns;
  const edge = edgeTarget.subarray(edgeStart[file], edgeStart[file + 1]).indexOf(target);
  return edge >= 0 && (edgeFlags[edgeStart[file] + edge] & EdgeFlag.Imported) !== 0;
}

/** The imports of a package in the files that still call it by its old name. */
export function oldPackageImports(workspace: Workspace, snapshot: Snapshot, { name, path }: Break): Caller[] {
  const { importStart, importSpecifier, importFlags, importLine, edgeStart, edgeTarget } = snapshot.columns;
  const folder = posix.dirname(path);
  const qualifier = new RegExp(`(?<![./"])${wordPattern(name).source}\\.\\w`);
  const stale: Caller[] = [];
  for (let file = 0; file < snapshot.fileCount; file++) {
    const isInFolder = (other: number) => posix.dirname(snapshot.path(other)) === folder;
    if (isInFolder(file) || !edgeTarget.subarray(edgeStart[file], edgeStart[file + 1]).some(isInFolder)) continue;
    for (let row = importStart[file]; row < importStart[file + 1]; row++) {
      const ending = `/${folder === "." ? name : posix.basename(folder)}`;
      if (importFlags[row] & ImportFlag.Renamed || !`/${importSpecifier.at(row)}`.endsWith(ending)) continue;
      const importer = snapshot.path(file);
      if (qualifier.test(textOrNothing(() => workspace.read(importer)) ?? ""))
        stale.push({ path: importer, line: importLine[row], confidence: "resolved" });
    }
  }
  return stale;
}
