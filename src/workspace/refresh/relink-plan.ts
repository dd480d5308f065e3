import { filesReaching } from "../../graph/reverse.js";
import { compareFaces } from "../../link/face.js";
import { ImportFlag } from "../../model/facts.js";
import { hashName } from "../../model/hash.js";
import { Binding } from "../../model/snapshot.js";
import type { Index, IndexColumns } from "../../store/index-files.js";
import { decodeHeader, type Header } from "../repo-files.js";
import type { Draft } from "./draft.js";
import type { OwnColumns } from "./own-rows.js";

/** Past this share of changed files, comparing them costs about as much as it could save. */
const WORTH_COMPARING = 0.4;
const ALWAYS_COMPARED = 32;

/** Which files to link again, and how the rows of the others are renumbered. */
export interface RelinkPlan {
  relinked: Set<number>;
  /** From the base's numbers to the new ones, or -1. */
  fileMap: Int32Array;
  symbolMap: Int32Array;
}

/** Undefined when every file has to be linked. `resolutionsOf` resolves a file's imports and digests the result. */
export async function planRelink(
  draft: Draft,
  own: OwnColumns,
  resolutionsOf: (file: number) => number,
): Promise<RelinkPlan | undefined> {
  const { base, origin, changed, pace } = draft;
  if (!base || draft.manifestsChanged || changed.size > ALWAYS_COMPARED + WORTH_COMPARING * origin.length) return;
  const old = base.columns;
  const fileMap = new Int32Array(old.path.length).fill(-1);
  for (const [file, from] of origin.entries()) if (from >= 0) fileMap[from] = file;
  const symbolMap = new Int32Array(base.snapshot.symbolCount).fill(-1);

  /** In the base's numbers: the files that others may now see differently. */
  const altered = new Set<number>();
  const names = new Set<number>();
  const pairs = [...changed.keys()].map((file) => [origin[file], file]);
  for (const [from, file] of fileMap.entries()) if (file < 0) pairs.push([from, file]);
  for (const [from, file] of pairs) {
    if (pace.due) await pace.rest();
    const before = from < 0 ? undefined : decodeHeader(old.fileHeader.at(from));
    const after = file < 0 ? undefined : decodeHeader(own.fileHeader.at(file));
    if (movesModules(before, after)) return;

    const face = compareFaces(before && draft.factsInBase(from), after && draft.facts(file));
    const stems = before && after ? [] : moduleNames(before ? old.path.at(from) : draft.listing.indexed[file]);
    for (const name of face.names.concat(stems)) names.add(hashName(name));
    if (!before) continue;
    if (!after || face.altered) altered.add(from);
    for (const [position, moved] of face.symbolMap.entries()) {
      if (moved >= 0) symbolMap[old.symbolStart[from] + position] = own.symbolStart[file] + moved;
    }
  }

  const resolvesAll = resolvesEveryImport(draft);
  for (const [file, from] of origin.entries()) {
    if (from < 0) continue;
    if (!changed.has(file)) {
      const shift = own.symbolStart[file] - old.symbolStart[from];
      for (let symbol = old.symbolStart[from]; symbol < old.symbolStart[from + 1]; symbol++) {
        symbolMap[symbol] = symbol + shift;
      }
    }
    if (!resolvesAll) continue;
    if (pace.due) await pace.rest();
    if (resolutionsOf(file) !== old.fileResolutions[from] && draft.filesChanged) altered.add(from);
  }

  const seeds = [...altered, ...filesMentioning(old, names)];
  const relinked = new Set(changed.keys());
  for (const from of dependents(base, seeds).concat(filesBoundToLost(old, symbolMap))) {
    if (fileMap[from] >= 0) relinked.add(fileMap[from]);
  }
  return { relinked, fileMap, symbolMap };
}

/** A broken manifest is reported only when an import leads to it, so only resolving them all tells if one still does. */
function resolvesEveryImport({ base, filesChanged }: Draft): boolean {
  return filesChanged || Boolean(base?.meta.problems.some((problem) => problem.kind === "manifest"));
}

/** Whether a change to one header can change what any other file's names mean. */
function movesModules(before: Header | undefined, after: Header | undefined): boolean {
  const children = (header: Header | undefined) =>
    (header?.imports ?? []).flatMap(({ flags, specifier }) => (flags & ImportFlag.ChildModule ? [specifier] : []));
  const renamed = before && after && before.packageName !== after.packageName;
  return renamed || children(before).join("\0") !== children(after).join("\0");
}

/** The names by which code can reach a file without importing it, as in `package.module.name`. */
function moduleNames(path: string): string[] {
  return path
    .replace(/\.[^/]*$/, "")
    .split("/")
    .slice(-2);
}

function filesMentioning({ mention, mentionStart }: IndexColumns, names: Set<number>): number[] {
  const files: number[] = [];
  for (let file = 0; names.size && file < mentionStart.length - 1; file++) {
    let row = mentionStart[file];
    while (row < mentionStart[file + 1] && !names.has(mention[row])) row++;
    if (row < mentionStart[file + 1]) files.push(file);
  }
  return files;
}

/** The seeds, and all that reaches them. */
function dependents({ snapshot }: Index, seeds: number[]): number[] {
  if (seeds.length === 0) return [];
  const { depth } = filesReaching(snapshot, [...new Set(seeds)]);
  return [...depth.keys()].filter((file) => depth[file] >= 0);
}

/** Candidates make no edge, so a file can hold a symbol that is gone without depending on its file. */
function filesBoundToLost({ refStart, refTarget, refBinding }: IndexColumns, symbolMap: Int32Array): number[] {
  if (!symbolMap.includes(-1)) return [];
  const files: number[] = [];
  for (let file = 0; file < refStart.length - 1; file++) {
    let ref = refStart[file];
    while (ref < refStart[file + 1] && (refBinding[ref] === Binding.Unbound || symbolMap[refTarget[ref]] >= 0)) ref++;
    if (ref < refStart[file + 1]) files.push(file);
  }
  return files;
}
