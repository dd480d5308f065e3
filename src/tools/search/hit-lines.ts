// From offsets to the lines that a reply shows, and the order of their files.
import { isCoreFile, isTestFile, symbolsNamed } from "../../graph/lookup.js";
import { isProsePath, isSamplePath } from "../../languages/paths.js";
import { isTestPath } from "../../languages/registry.js";
import { SymbolFlag } from "../../model/facts.js";
import { lineStartsOf } from "../../model/line-starts.js";
import { FileFlag, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { definitionAround, previewOf } from "../graph/source-text.js";
import type { Line } from "./grep-format.js";
import { endOfLine } from "./matcher.js";
import type { FileHits } from "./scan.js";

const enum Tier {
  Defines,
  Source,
  Settings,
  Aside,
  Prose,
  Generated,
}

/** How many of a pattern's words are looked up among the definitions. */
const MOST_NAMES = 4;

/** An edit needs the whole line, so one that is only a little long is not cut. */
const WHOLE_LINE_CHARS = 180;

/** Files that define one of `names` first, then source by rank, settings and templates, tests, documents, and output. */
export function bestFirst<File extends { path: string }>(snapshot: Snapshot, files: File[], names: string[]): File[] {
  const { fileFlags, fileRank, symbolFlags } = snapshot.columns;
  const defining = new Set(
    (files.length > 1 ? names.slice(0, MOST_NAMES) : [])
      .flatMap((name) => symbolsNamed(snapshot, name))
      .filter((symbol) => !(symbolFlags[symbol] & SymbolFlag.Local))
      .map((symbol) => snapshot.fileOfSymbol(symbol)),
  );
  const tierOf = (path: string, file: number): Tier => {
    if (file < 0)
      return isProsePath(path) ? Tier.Prose : isTestPath(path) || isSamplePath(path) ? Tier.Aside : Tier.Settings;
    if (fileFlags[file] & FileFlag.Generated) return Tier.Generated;
    if (defining.has(file) && !isTestFile(snapshot, file)) return Tier.Defines;
    return isCoreFile(snapshot, file) ? Tier.Source : Tier.Aside;
  };
  return files
    .map((found) => {
      const file = snapshot.fileAt(found.path);
      return { found, tier: tierOf(found.path, file), rank: fileRank[file] ?? 0 };
    })
    .sort((a, b) => a.tier - b.tier || b.rank - a.rank || (a.found.path < b.found.path ? -1 : 1))
    .map(({ found }) => found);
}

/** Describes a file's hits and the lines around them. With `indented`, a preview keeps its indent. */
export function linesOf(snapshot: Snapshot, { path, text, offsets }: FileHits, indented: boolean) {
  const starts = Uint32Array.from([...lineStartsOf(text), text.length + 1]);
  const file = snapshot.fileAt(path);
  const describe = (line: number, column = 1): Line => {
    const whole = text.slice(starts[line - 1], endOfLine(text, starts[line - 1]));
    const part = whole.trim().length <= WHOLE_LINE_CHARS ? whole.trim() : previewOf(whole, column);
    const preview = indented && whole.trimStart().startsWith(part.slice(0, 3)) ? /^\s*/.exec(whole)![0] + part : part;
    return { path, line, ...definitionAround(snapshot, file, line), preview };
  };
  return {
    lineCount: starts.length - (text.endsWith("\n") ? 2 : 1),
    describe,
    hit(index: number) {
      const row = ownerOfRow(starts, offsets[index]);
      const column = offsets[index] - starts[row] + 1;
      return { ...describe(row + 1, column), column };
    },
  };
}
