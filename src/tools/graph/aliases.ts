import { byProminence } from "../../graph/lookup.js";
import { RefKind } from "../../model/facts.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { escapeRegExp } from "../../model/spelling.js";
import { COUNT_BITS, countWords } from "../../model/words.js";
import type { Workspace } from "../../workspace/workspace.js";
import { lineReader } from "./source-text.js";

/** The definitions that some import or export renames to `name`. The index keeps no aliases, so it reads those lines. */
export function aliasedAs(workspace: Workspace, snapshot: Snapshot, name: string): number[] {
  if (!/^[\p{ID_Continue}$]+$/u.test(name)) return [];
  const { refStart, refKind, refBinding, refTarget, refLine, refColumn, wordStart, word } = snapshot.columns;
  const words = Array.from(countWords(name), (entry) => entry >>> COUNT_BITS);
  const renames = new RegExp(
    `^([\\p{ID_Continue}$]+(\\s+as\\s+|:\\s*))?${escapeRegExp(name)}(?![\\p{ID_Continue}$])`,
    "u",
  );
  const lineAt = lineReader(workspace, snapshot);
  const found = new Set<number>();
  for (let file = 0; file < snapshot.fileCount; file++) {
    const known = word.subarray(wordStart[file], wordStart[file + 1]);
    if (!words.every((wanted) => known.some((entry) => entry >>> COUNT_BITS === wanted))) continue;
    for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
      if (refBinding[ref] !== Binding.Resolved || (refKind[ref] !== RefKind.Import && refKind[ref] !== RefKind.Export))
        continue;
      if (renames.test(lineAt(snapshot.path(file), refLine[ref]).slice(refColumn[ref] - 1))) found.add(refTarget[ref]);
    }
  }
  return byProminence(snapshot, [...found]);
}
