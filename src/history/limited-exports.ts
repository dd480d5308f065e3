// What others can no longer reach, though every declaration stands as it did.
import { posix } from "node:path";
import { isTestPath, LANGUAGES } from "../languages/registry.js";
import type { Break } from "./breaking.js";
import { declarationsOf, type FileChange } from "./file-change.js";

/** The kind of a break that is a path into a package. */
export const ENTRY_POINT = "entry point";

export async function limitsIn(file: FileChange): Promise<Break[]> {
  const { before, after, path, oldPath = path } = file;
  if (!before || !after) return [];
  const lost = (kind: string, name: string, reason: string): Break => ({
    ...{ symbol: name, name, kind, path: oldPath, member: false, isPublic: true },
    ...{ changeType: "removed_export", reason, certain: true },
  });
  const breaks: Break[] = [];
  const reader = LANGUAGES.find(({ manifests }) => manifests?.test(posix.basename(path)));
  for (const { name, reason } of (await reader?.load())?.lostEntryPoints?.(path, before.text, after.text) ?? [])
    breaks.push(lost(ENTRY_POINT, name, reason));
  if (!before.facts.exports.length && !before.facts.packageName) return breaks;

  const [old, fresh] = [await declarationsOf(before), await declarationsOf(after)];
  const isExported = (name: string) =>
    [before, after].every(({ facts }) => facts.exports.some((entry) => entry.name === name));
  for (const { name, reason, typeAt } of old.rules?.limitedExports?.(old, fresh) ?? []) {
    if (isExported(name) || (typeAt && "specifier" in typeAt))
      breaks.push({ ...lost("export", name, reason), typeAt: typeAt && { ...typeAt, path } });
  }
  const [was, is] = [before.facts.packageName, after.facts.packageName];
  if (was && is && was !== is && posix.dirname(path) === posix.dirname(oldPath) && !isTestPath(path)) {
    const reach = old.rules?.packageReach?.(was, path);
    const renamed = { ...lost("package", was, `renamed to ${is}`), isPublic: reach === "public" };
    if (reach) breaks.push(renamed);
  }
  return breaks;
}
