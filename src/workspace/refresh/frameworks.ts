// The stage after linking: frameworks' rules run over slices and bound references, and their links become rows.

import type { Framework } from "../../frameworks/framework.js";
import { presenceIn } from "../../frameworks/presence.js";
import { FRAMEWORKS } from "../../frameworks/registry.js";
import type { RepoFiles } from "../../languages/language.js";
import { Snapshot } from "../../model/snapshot.js";
import { TextColumn } from "../../model/text-column.js";
import type { IndexColumns } from "../../store/columns.js";
import { GroupBuilder } from "../../store/group-builder.js";
import { Mapping } from "../../store/mapping.js";
import type { Patch } from "../../store/patch.js";
import type { Draft } from "./draft.js";
import type { Links } from "./linking.js";

/** `columns` are linked, and hold the base's rule rows for the files that `links` left alone. */
export async function applyFrameworks(
  draft: Draft,
  repo: RepoFiles,
  columns: IndexColumns,
  links: Links,
): Promise<Patch> {
  const presence = presenceIn(repo);
  const before = draft.base?.columns.frameworkUse.all() ?? [];
  const paths = draft.listing.indexed;
  const changed = new Set(Array.from(draft.changed.keys(), (file) => paths[file]));
  const rowsOf = (place: string, shown: readonly Framework[]) =>
    shown.flatMap(({ name, watches }) => (watches ? `${name} ${place}` : []));

  const rereads = !draft.base || draft.filesChanged || draft.manifestsChanged;
  const declared = rereads
    ? presence.folders().flatMap((folder) => rowsOf(`${folder}/`, presence.declaredIn(folder)))
    : before.filter(isDeclared);
  const kept = before.filter((row) => {
    const place = row.slice(row.indexOf(" ") + 1);
    return !isDeclared(row) && !changed.has(place) && (!draft.filesChanged || repo.has(place));
  });
  const imported = [...changed].flatMap((path) => rowsOf(path, presence.importedBy(path)));
  const uses = [...new Set([...declared, ...kept, ...imported])].sort();
  const whole = draft.base && uses.join() === before.join() ? {} : { frameworkUse: TextColumn.of(uses) };

  if (!uses.length && !before.length) {
    const task = { origin: Mapping.of(new Int32Array()), columns: new GroupBuilder("task").finish() };
    return { parts: draft.base ? {} : { task }, whole };
  }
  // Without a map of the symbols, all was linked afresh.
  const keeps = Boolean(links.patch.symbolMap) && gistOf(uses) === gistOf(before);
  const snapshot = new Snapshot({ languages: [], problems: [], builtAt: 0 }, columns);
  const { planTasks } = await import("./task-plan.js");
  const tasks = uses.length ? planTasks(draft, snapshot, presence, links, keeps) : [];
  const frameworks = FRAMEWORKS.filter(({ name }) => uses.some((row) => row.startsWith(`${name} `)));
  const { runTasks } = await import("./task-run.js");
  const parts = await runTasks({ draft, repo, snapshot, presence, frameworks, tasks, relinked: links.files });
  return { parts, whole };
}

function isDeclared(row: string): boolean {
  return row.endsWith("/");
}

/** What every task rests on: which frameworks there are, and below which manifests. */
function gistOf(uses: readonly string[]): string {
  return [...new Set(uses.map((row) => (isDeclared(row) ? row : row.slice(0, row.indexOf(" ")))))].sort().join();
}
