import { symbolsNamed } from "../../graph/lookup.js";
import { filesReaching } from "../../graph/reverse.js";
import { languageNamed } from "../../languages/registry.js";
import { compareFaces } from "../../link/face.js";
import { ImportFlag } from "../../model/facts.js";
import { Binding } from "../../model/snapshot.js";
import type { Index, IndexColumns } from "../../store/index-files.js";
import type { Header } from "../repo-files.js";
import type { Draft } from "./draft.js";
import { passedOn, redirectedExports } from "./indirect.js";
import type { RelinkPlan } from "./link-rows.js";
import type { Linking } from "./linking.js";
import { ChangedNames, filesMentioning, isKnownName } from "./mentions.js";
import type { OwnColumns } from "./own-rows.js";

/** Past this share of changed files, comparing them costs about as much as it could save. */
const WORTH_COMPARING = 0.4;
const ALWAYS_COMPARED = 32;

interface Planning {
  draft: Draft;
  base: Index;
  own: OwnColumns;
  symbolMap: Int32Array;
  /** In the base's numbers: the files that others may now see differently. */
  altered: Set<number>;
  names: ChangedNames;
}

/** Undefined when every file has to be linked. */
export async function planRelink(draft: Draft, own: OwnColumns, linking: Linking): Promise<RelinkPlan | undefined> {
  const { base, origin, changed, pace } = draft;
  if (!base || draft.manifestsChanged || changed.size > ALWAYS_COMPARED + WORTH_COMPARING * origin.length) return;
  const { fileMap, symbolMap } = mapUnchanged(draft, base, own);
  const names = new ChangedNames(draft, base, linking);
  const planning: Planning = { draft, base, own, symbolMap, altered: new Set(), names };

  const pairs = [...changed.keys()].map((file) => [origin[file], file]);
  for (let from = fileMap.indexOf(-1); from >= 0; from = fileMap.indexOf(-1, from + 1)) pairs.push([from, -1]);
  for (const [from, file] of pairs) {
    if (pace.due) await pace.rest();
    if (!compare(planning, from, file)) return;
  }
  for (const [file, from] of resolvesEveryImport(draft) ? origin.entries() : []) {
    if (pace.due) await pace.rest();
    if (from < 0 || linking.digestModules(file) === base.columns.fileResolutions[from]) continue;
    planning.altered.add(from);
    if (!names.noteRedirect(linking.paths[file], passedOn(draft.facts(file)))) return;
  }
  const mentioning = await names.find(fileMap);
  if (!mentioning) return;

  const relinked = new Set(changed.keys());
  const seeds = [...planning.altered, ...mentioning.revalued];
  for (const from of dependents(base, seeds).concat(mentioning.rematched, filesBoundToLost(base.columns, symbolMap))) {
    if (fileMap[from] >= 0) relinked.add(fileMap[from]);
  }
  return { relinked, fileMap, symbolMap };
}

function mapUnchanged({ origin, changed }: Draft, { columns: old, snapshot }: Index, own: OwnColumns) {
  const fileMap = new Int32Array(snapshot.fileCount).fill(-1);
  const symbolMap = new Int32Array(snapshot.symbolCount).fill(-1);
  for (let file = 0; file < origin.length; file++) {
    const from = origin[file];
    if (from >= 0) fileMap[from] = file;
    if (changed.has(file)) continue;
    const [first, end] = [old.symbolStart[from], old.symbolStart[from + 1]];
    for (let symbol = first, moved = own.symbolStart[file]; symbol < end; ) symbolMap[symbol++] = moved++;
  }
  return { fileMap, symbolMap };
}

/** Notes what the change of one file can reach; `from` or `file` is -1 if it came or went. False if that is everything. */
function compare(planning: Planning, from: number, file: number): boolean {
  const { draft, base, own, names } = planning;
  const before = from < 0 ? undefined : draft.factsInBase(from);
  const after = file < 0 ? undefined : draft.facts(file);
  if (movesModules(before, after)) return false;

  const face = compareFaces(before, after);
  const path = file < 0 ? base.snapshot.path(from) : draft.listing.indexed[file];
  names.noteFace(path, face);
  for (const [position, moved] of face.symbolMap.entries()) {
    if (moved >= 0) planning.symbolMap[base.columns.symbolStart[from] + position] = own.symbolStart[file] + moved;
  }
  // Whoever has the type may look such a member up, be it by name or for the shape of another type.
  if (!face.altered && !face.members.some((name) => isKnownName(base, path, name))) return true;

  if (from >= 0) planning.altered.add(from);
  // An impl gives members to a type that may be declared elsewhere, and whose users need not know this file.
  for (const { kind, name } of [...(before?.symbols ?? []), ...(after?.symbols ?? [])]) {
    if (kind === "impl") for (const declarer of declarersOf(base, name)) planning.altered.add(declarer);
  }
  if (before && after) return names.noteRedirect(path, redirectedExports(before, after));
  return names.noteFile(path, (before ?? after)?.packageName ?? "");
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

/** The seeds, and all that reaches them, by edges or through a variable of a prelude. */
function dependents(base: Index, seeds: number[]): number[] {
  if (seeds.length === 0) return [];
  const { snapshot } = base;
  let { depth } = filesReaching(snapshot, [...new Set(seeds)]);
  for (const { type, variable } of new Set(
    snapshot.meta.languages.flatMap((name) => languageNamed(name)?.openGlobal ?? []),
  )) {
    if (!declarersOf(base, type).some((file) => depth[file] >= 0)) continue;
    ({ depth } = filesReaching(snapshot, [...new Set([...seeds, ...filesMentioning(base, [variable])])]));
  }
  return [...depth.keys()].filter((file) => depth[file] >= 0);
}

function declarersOf({ snapshot }: Index, name: string): number[] {
  return symbolsNamed(snapshot, name).map((symbol) => snapshot.fileOfSymbol(symbol));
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
