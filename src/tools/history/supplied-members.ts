// Whether a type may still have a member that its source no longer declares.
import { posix } from "node:path";
import { findDefinitions, languageAt, withMembers } from "../../graph/lookup.js";
import type { OutsideUse } from "../../graph/outside.js";
import type { Break } from "../../history/breaking.js";
import { isCompound } from "../../model/names-in-text.js";
import type { Snapshot } from "../../model/snapshot.js";

/** The runtime may supply it, or a base from a library, or a member that answers to any name. */
export async function mayBeSupplied(
  snapshot: Snapshot,
  loadOutside: () => Promise<OutsideUse>,
  broken: Break,
): Promise<boolean> {
  const { symbol, name, path, member, reason } = broken;
  const language = languageAt(snapshot, path);
  if (!member || reason !== "removed" || !language) return false;
  if (language.hooks?.test(name)) return true;
  const owner = symbol.slice(0, -name.length - 1);
  const inFile = findDefinitions(snapshot, owner, { path });
  // A method may stand in another file than its type.
  const isNeighbour = (other: string) =>
    posix.dirname(other) === posix.dirname(path) && languageAt(snapshot, other) === language;
  const owners = inFile.length
    ? inFile
    : findDefinitions(snapshot, owner).filter((type) => isNeighbour(snapshot.symbol(type).path));
  const outside = await loadOutside();
  const answersToAny = (type: number) =>
    withMembers(snapshot, type).some((each) => language.catchAll?.test(snapshot.columns.symbolName.at(each)));
  // A private helper with a name of its own is hardly an override.
  const mayOverride = broken.isPublic || !isCompound(name);
  return owners.some(
    (type) => (mayOverride && outside.hasOutsideBase(type)) || outside.ancestorsOf(type).some(answersToAny),
  );
}
