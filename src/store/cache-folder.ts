import { lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { type OwnFolder, removeQuietly, TEMPORARY_ENDING } from "./own-folder.js";

/** Tells backup tools to skip the folder; see https://bford.info/cachedir/. */
const TAG = "cache/CACHEDIR.TAG";
const TAG_CONTENT = "Signature: 8a477f597d28d172789f06886806bc55\n# Graft's index. It is safe to delete.\n";
/** No write takes this long, so an older temporary file was left by a killed process. */
const ABANDONED_MS = 60_000;

/**
 * What cache files are bound to: the tag's inode and change time, which neither git nor a copy can carry over.
 * So a `.graft` that came from elsewhere is never believed. Undefined if there is no cache.
 */
export function cacheIdentity(folder: OwnFolder): string | undefined {
  const tag = folder.find(TAG);
  try {
    const stats = tag ? lstatSync(tag, { throwIfNoEntry: false }) : undefined;
    return stats && `${stats.ino}:${stats.ctimeMs}`;
  } catch {
    return undefined;
  }
}

/** Makes the cache if there is none, and gives its identity. Throws `WRITE_FAILED`. */
export function createCache(folder: OwnFolder): string {
  const known = cacheIdentity(folder);
  if (known) return known;
  folder.create(TAG, TAG_CONTENT);
  return cacheIdentity(folder) ?? "";
}

/** The absolute paths of the cache's files with this ending, in name order. */
export function cacheFiles(folder: OwnFolder, ending: string): string[] {
  const tag = folder.find(TAG);
  try {
    const names = tag ? readdirSync(path.dirname(tag)) : [];
    return names
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => path.join(folder.location, "cache", name));
  } catch {
    return [];
  }
}

export function removeAbandonedFiles(folder: OwnFolder): void {
  for (const file of cacheFiles(folder, TEMPORARY_ENDING)) {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) removeQuietly(file);
  }
}
