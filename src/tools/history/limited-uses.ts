// The uses that an export made a type, or a renamed package, leaves behind.
import { posix } from "node:path";
import { kindOf } from "../../graph/lookup.js";
import { usesOf } from "../../graph/references.js";
import type { Break } from "../../history/breaking.js";
import { ImportFlag, RefKind } from "../../model/facts.js";
import { Binding, EdgeFlag, type Snapshot } from "../../model/snapshot.js";
import { wordPattern } from "../../model/spelling.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Caller, callerAt } from "./callers.js";

const OF_VALUES = new Set([RefKind.Call, RefKind.New, RefKind.Jsx, RefKind.Read]);

/** The uses of a name as a value. Undefined unless it is known to be one: for a type, nothing changed. */
export function valueUses(snapshot: Snapshot, { path, line, column }: NonNullable<Break["typeAt"]>) {
  const { refStart, refLine, refColumn, refBinding, refTarget, refKind } = snapshot.columns;
  const home = snapshot.fileAt(path);
  const values: number[] = [];
  for (let ref = refStart[home]; ref < refStart[home + 1]; ref++) {
    if (refLine[ref] !== line || refColumn[ref] !== column || refBinding[ref] === Binding.Unbound) continue;
    if (!/^(interface|type|module)$/.test(kindOf(snapshot, refTarget[ref]))) values.push(refTarget[ref]);
  }
  if (!values.length) return undefined;
  return values.flatMap((value) => {
    const origin = snapshot.fileOfSymbol(value);
    return usesOf(snapshot, value)
      .filter(({ ref, file }) => OF_VALUES.has(refKind[ref]) && importsFile(snapshot, file, home))
      .filter(({ file }) => origin === home || !importsFile(snapshot, file, origin))
      .map(({ ref, confidence }) => callerAt(snapshot, ref, confidence));
  });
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
