import { findDefinitions, isCoreFile } from "../../graph/lookup.js";
import { usesOf } from "../../graph/references.js";
import { type SymbolNode, withDescendants } from "../../graph/symbol-diff.js";
import { type Break, isPublic } from "../../history/breaking.js";
import type { FileChange } from "../../history/file-change.js";
import { type TypeTree, UNION } from "../../model/contract.js";
import { RefKind } from "../../model/facts.js";
import type { Snapshot } from "../../model/snapshot.js";
import { callerAt, declarationOf, type SourceAt } from "./callers.js";

/** The first public function that a changed alias breaks, and the callers of all. Undefined if it breaks none. */
export async function usersOfAlias(
  snapshot: Snapshot,
  sourceAt: SourceAt,
  { alias, name, now }: Break,
  files: readonly FileChange[],
) {
  const { refKind } = snapshot.columns;
  const holds = (type: TypeTree | undefined): boolean =>
    type !== undefined &&
    // Whether a type may vary with its arguments is not written, so within them only an unrelated type counts.
    (type.name === name || ((alias === "other" || type.name === UNION) && type.parts.some(holds)));
  const isNew = (path: string, node: SymbolNode) => {
    const file = files.find((each) => each.path === path);
    return file && !withDescendants(file.before?.symbols ?? []).some((each) => each.name === node.name);
  };
  const broken = new Map<number, string>();
  for (const { ref, file, confidence } of findDefinitions(snapshot, name, now).flatMap((each) =>
    usesOf(snapshot, each),
  )) {
    const user = snapshot.symbolAround(ref, file);
    if (refKind[ref] !== RefKind.Type || confidence !== "resolved" || user < 0 || !isCoreFile(snapshot, file)) continue;
    const found = await declarationOf(snapshot, sourceAt, user);
    if (!found || !isPublic(found.node, found.declarations) || isNew(snapshot.path(file), found.node)) continue;
    const { node, contracts } = found;
    for (const { parameters, type } of contracts) {
      if (alias !== "wider" && parameters?.some((each) => holds(each.type))) broken.set(user, `${node.name} takes it`);
      else if (alias !== "narrower" && parameters && holds(type)) broken.set(user, `${node.name} returns it`);
    }
  }
  if (!broken.size) return undefined;
  const stale = [...broken.keys()]
    .flatMap((user) => usesOf(snapshot, user))
    .filter(({ ref }) => refKind[ref] === RefKind.Call || refKind[ref] === RefKind.New)
    .map(({ ref }) => callerAt(snapshot, ref, "possible"));
  return { use: [...broken.values()][0], stale };
}
