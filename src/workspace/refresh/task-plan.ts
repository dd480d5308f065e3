// Which of the framework stage's tasks an edit bears on.
import { changedAnswers, type Version } from "../../frameworks/answers.js";
import type { Presence } from "../../frameworks/presence.js";
import { OF_FILE, OF_REPO, readKey } from "../../frameworks/reads.js";
import { FRAMEWORKS } from "../../frameworks/registry.js";
import { baseName } from "../../languages/paths.js";
import type { Facts } from "../../model/facts.js";
import { REPO_TASK } from "../../model/findings.js";
import { hashName } from "../../model/hash.js";
import { FileFlag, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { positionsIn } from "../../model/sorted.js";
import type { IndexColumns } from "../../store/columns.js";
import { decodeHeader } from "../repo-files.js";
import type { Draft } from "./draft.js";
import type { Links } from "./linking.js";
import { listingOf } from "./listing.js";

export interface Task {
  key: string;
  /** The file, or -1 for the whole repo. */
  file: number;
  /** Its row in the base, or -1 if it has to run. */
  from: number;
}

/** A key's high bits rule out nearly every row. */
const FILTER_SHIFT = 12;

/** With `keeps`, those of the base that still hold are taken over. */
export function planTasks(draft: Draft, snapshot: Snapshot, presence: Presence, links: Links, keeps: boolean): Task[] {
  const { fileFlags } = snapshot.columns;
  const holding = new Map<string, number>();
  if (keeps) {
    const { taskKey, taskRead, taskReadStart } = draft.base!.columns;
    const mayBeRead = filterOf(taskRead);
    const changed = changedReads(draft, snapshot, presence, links, (key) => mayBeRead[key >>> FILTER_SHIFT] === 1);
    const stale = new Set(rowsAmong(taskRead, changed).map((row) => ownerOfRow(taskReadStart, row)));
    taskKey.all().forEach((key, row) => {
      if (!stale.has(row)) holding.set(key, row);
    });
  }
  const paths = draft.listing.indexed;
  const tasks: Task[] = [{ key: REPO_TASK, file: -1, from: holding.get(REPO_TASK) ?? -1 }];
  for (let file = 0; file < paths.length; file++) {
    if (fileFlags[file] & FileFlag.Active) tasks.push({ key: paths[file], file, from: holding.get(paths[file]) ?? -1 });
  }
  return tasks;
}

function filterOf(keys: ArrayLike<number>): Uint8Array {
  const filter = new Uint8Array(2 ** (32 - FILTER_SHIFT));
  for (let i = 0; i < keys.length; i++) filter[keys[i] >>> FILTER_SHIFT] = 1;
  return filter;
}

function rowsAmong(column: Uint32Array, keys: ReadonlySet<number>): number[] {
  const rows: number[] = [];
  if (!keys.size) return rows;
  const filter = filterOf([...keys]);
  for (let row = 0; row < column.length; row++) {
    if (filter[column[row] >>> FILTER_SHIFT] && keys.has(column[row])) rows.push(row);
  }
  return rows;
}

/** The keys of the questions that now have another answer. */
function changedReads(
  draft: Draft,
  snapshot: Snapshot,
  presence: Presence,
  { files, patch }: Links,
  mayBeRead: (key: number) => boolean,
): Set<number> {
  const { origin, listing } = draft;
  const base = draft.base!;
  const changed = new Set<number>();
  const note = (path: string, question: string) => {
    const key = readKey(hashName(path), question);
    if (mayBeRead(key)) changed.add(key);
  };
  if (draft.manifestsChanged) note("", OF_REPO.manifests);
  if (draft.filesChanged) {
    note("", OF_REPO.paths);
    const before = listingOf(base);
    for (const list of ["indexed", "other", "opaque"] as const) {
      for (const path of [...onlyIn(before[list], listing[list]), ...onlyIn(listing[list], before[list])]) {
        note("", OF_REPO.filesNamed + baseName(path));
        note(path, OF_FILE.anything);
      }
    }
  }

  const versionOf = (facts: Facts | undefined, language: string, snapshot: Snapshot, file: number) => ({
    snapshot,
    file,
    slice: facts?.slice.json ?? "",
    traits: `${language} ${traitsOf(snapshot, file)}`,
  });
  const asIs = (number: number) => number;
  const later = (map: () => Int32Array) => (number: number) =>
    number < 0 ? number : map()[number] < 0 ? "gone" : map()[number];
  const [spellSymbol, spellFile] = [later(() => patch.symbolMap!.values), later(() => patch.fileMap!.values)];
  for (const file of files) {
    const [path, from] = [listing.indexed[file], origin[file]];
    const isEdited = draft.changed.has(file);
    if (isEdited) {
      note(path, OF_FILE.text);
      const known = new Set(from < 0 ? [] : symbolsOf(base.snapshot, from).map(spellSymbol));
      for (const symbol of symbolsOf(snapshot, file)) {
        if (!known.has(symbol)) note("", OF_REPO.symbolsNamed + snapshot.columns.symbolName.at(symbol));
      }
      const isActive = (snapshot.columns.fileFlags[file] & (FileFlag.Active | FileFlag.Test)) === FileFlag.Active;
      if (isActive && (from < 0 || traitsOf(base.snapshot, from) !== traitsOf(snapshot, file))) {
        for (const { name } of presence.routingAt(path)) note("", OF_REPO.activeFiles + name);
      }
    }
    const hash = hashName(path);
    // Whoever asked for the uses has read the text too.
    const isAsked = (question: string) =>
      mayBeRead(readKey(hash, question)) && !(isEdited && question === OF_FILE.uses);
    if (from < 0 || !isAsked(OF_FILE.anything)) continue;
    const oldFacts = isEdited ? draft.factsInBase(from) : draft.facts(file);
    const old = versionOf(oldFacts, base.snapshot.languageOf(from), base.snapshot, from);
    const now = versionOf(draft.facts(file), listing.languageOf(path).name, snapshot, file);
    const before: Version = { ...old, spellSymbol, spellFile };
    const after: Version = { ...now, spellSymbol: asIs, spellFile: asIs };
    for (const question of changedAnswers(before, after, isAsked)) note(path, question);
  }
  return changed;
}

/** A file's package, whether it is active or a test, and the frameworks that it imports, in order. */
function traitsOf({ columns }: Snapshot, file: number): string {
  const { packageName, imports } = decodeHeader((columns as IndexColumns).fileHeader.at(file));
  const frameworks = imports.flatMap(({ specifier }) => FRAMEWORKS.filter(({ packages }) => packages.test(specifier)));
  const flags = columns.fileFlags[file] & (FileFlag.Active | FileFlag.Test);
  return `${packageName} ${flags} ${[...new Set(frameworks)].map(({ name }) => name)}`;
}

function symbolsOf({ columns: { symbolStart } }: Snapshot, file: number): number[] {
  return Array.from({ length: symbolStart[file + 1] - symbolStart[file] }, (_, i) => symbolStart[file] + i);
}

/** Both lists are sorted. */
function onlyIn(list: readonly string[], other: readonly string[]): string[] {
  const positions = positionsIn(other, list);
  return list.filter((_, i) => positions[i] < 0);
}
