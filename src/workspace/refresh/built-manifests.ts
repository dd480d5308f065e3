import { type Dirent, readdirSync } from "node:fs";
import type { Language } from "../../languages/language.js";
import { statOf } from "../../store/stamp.js";
import { digestEntries } from "../discover.js";

/**
 * The manifests that builds have written for these languages, which discovery misses since git ignores them. The
 * folders that may come to hold one are added to the listing's `inputs`.
 */
export function builtManifests(root: string, languages: Iterable<Language>, inputs: Map<string, number>): string[] {
  const found = new Set<string>();
  for (const { name, folders } of [...new Set(languages)].flatMap((each) => each.builtManifest ?? [])) {
    const builds = entriesOf(root).filter((entry) => entry.isDirectory() && folders.test(entry.name));
    for (const folder of ["", ...builds.map((entry) => `${entry.name}/`)]) {
      if (!inputs.has(folder)) inputs.set(folder, digestEntries(entriesOf(`${root}/${folder}`)));
      if (statOf(`${root}/${folder}${name}`)?.isFile()) found.add(folder + name);
    }
  }
  return [...found];
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
