import { posix } from "node:path";
import type { Snapshot } from "../model/snapshot.js";
import type { Ranking } from "../rank/ranking.js";
import { isTest, sideFiles } from "../rank/signals.js";
import type { MapDetail, MapFolder, RepoMap } from "./map.js";
import { type Draft, type DueStep, fitPlan, inOrder, type MapOptions, type Step } from "./map-draft.js";

export interface TreeOptions extends MapOptions {
  /** With none, names; and then signatures, if there is room left. */
  detail?: Exclude<MapDetail, "code">;
}

interface Folder {
  path: string;
  files: number;
  /** The files of the product itself: no tests, examples or generated code. */
  sources: number;
  /** The paths of the product's files and folders right in it, in the order of their best files. */
  children: Set<string>;
}

/** A low guess at what a map spends for each file that it lists. */
const TOKENS_A_FILE = 18;
/** A main folder holds at least this share of the source. */
const MAIN_SHARE = 0.025;
/** After every other step. */
const LATE = 1e12;

/**
 * A map that goes broad before deep. Steps fall due on one scale, on which the file at each place is due at that
 * place; its further symbols and the folders' names come in between.
 */
export function treeMap(snapshot: Snapshot, ranking: Ranking, options: TreeOptions): RepoMap {
  const { frame, notes, detail, budget } = options;
  const { directory, summary } = frame;
  const total = ranking.files.length;
  const folders = foldersOf(snapshot, ranking, directory);
  const others: DueStep[] = [
    { due: 2.5, step: (draft) => Object.assign(draft.map, { summary }) },
    ...notes.map((note): DueStep => ({ due: 5.5, step: (draft) => draft.map.notes.push(note) })),
    ...mainFolders(folders, directory).flatMap((folder, place) => folderSteps(folder, place, budget)),
  ];
  return fitPlan(
    snapshot,
    {
      frame: { directory, summary: total ? "" : summary, layout: "tree", total },
      files: budget / TOKENS_A_FILE + 2,
      stepsFor: (files) =>
        inOrder([...others, ...ranking.files.slice(0, files).flatMap((_, index) => fileSteps(ranking, index, detail))]),
      lastStep: (draft) => Object.assign(draft.map, { folders: describeFolders(draft, folders) }),
    },
    budget,
  );
}

function fileSteps({ files, definitions }: Ranking, index: number, detail: TreeOptions["detail"]): DueStep[] {
  const ranked = files[index];
  // A file that is worth far less than the best waits until those above it are shown in more depth.
  const place = index * Math.max(1, Math.log(files[0].score / ranked.score) / 2 - 1) ** 2;
  const steps: DueStep[] = [{ due: place, step: (draft) => draft.file(ranked) }];
  definitions(ranked.file).forEach(({ symbol }, depth) => {
    const due = (place + 7) * (1 + depth) ** 0.9 - 7 + 0.01;
    const sign: Step = (draft) => draft.signature(ranked, symbol);
    steps.push({ due, step: detail === "signatures" ? sign : (draft) => draft.symbol(ranked, symbol) });
    if (!detail) steps.push({ due: due + LATE, step: sign });
  });
  return steps;
}

/** A folder's line, and then one more name on it at a time. */
function folderSteps({ path, children }: Folder, place: number, budget: number): DueStep[] {
  return Array.from({ length: Math.min(children.size, budget) + 1 }, (_, names) => ({
    due: 3.5 + place * 0.7 + names * (1 + place / 8) * (1 + names / 12),
    step: (draft) => draft.folders.set(path, names),
  }));
}

function foldersOf(snapshot: Snapshot, ranking: Ranking, directory: string): Map<string, Folder> {
  const folders = new Map<string, Folder>();
  const side = snapshot.derived(sideFiles);
  for (const { file } of ranking.files) {
    const source = isTest(snapshot, file) || side[file] ? 0 : 1;
    for (let child = snapshot.path(file); child !== directory; ) {
      const path = posix.dirname(child);
      const folder = folders.get(path) ?? { path, files: 0, sources: 0, children: new Set() };
      folders.set(path, folder);
      folder.files++;
      folder.sources += source;
      if (source) folder.children.add(child);
      child = path;
    }
  }
  return folders;
}

/** The folders at the top and those that hold a fair share of the source, the largest first. */
function mainFolders(folders: Map<string, Folder>, directory: string): Folder[] {
  const least = Math.max(4, (folders.get(directory)?.sources ?? 0) * MAIN_SHARE);
  const isMain = ({ path, sources }: Folder) =>
    path === directory || posix.dirname(path) === directory || sources >= least;
  const main = [...folders.values()].filter(isMain);
  // A folder that holds one folder and nothing else, as `com/` does, shares that one's line.
  const wrappers = new Set(
    main.flatMap(({ path, files }) => {
      const parent = posix.dirname(path);
      return parent !== directory && folders.get(parent)?.files === files ? [parent] : [];
    }),
  );
  return main.filter(({ path }) => !wrappers.has(path)).sort((a, b) => b.sources - a.sources || b.files - a.files);
}

function describeFolders(draft: Draft, folders: Map<string, Folder>): MapFolder[] {
  const shown = new Set<string>();
  for (let path of [...draft.map.files.map((file) => file.path), ...draft.folders.keys()]) {
    for (; !shown.has(path); path = posix.dirname(path)) shown.add(path);
  }
  return Array.from(draft.folders, ([path, count]) => {
    const { files, children } = folders.get(path)!;
    const hidden = [...children].filter((child) => !shown.has(child));
    const also = hidden.slice(0, count).map((child) => posix.basename(child) + (folders.has(child) ? "/" : ""));
    return { path, files, also, omitted: hidden.length - also.length };
  });
}
