import { compareSymbols, isLocal, pairBy, type SymbolChange, subjectOf } from "../graph/symbol-diff.js";
import type { FileChange } from "./file-change.js";

interface Loose {
  file: FileChange;
  change: SymbolChange;
}

/** A symbol that one file lost and another gained is the same one if no other has its name and content, or its name. */
const SAME_SYMBOL: ((loose: Loose) => string)[] = [
  ({ change }) => `${subjectOf(change).name} ${subjectOf(change).content}`,
  ({ change }) =>
    `${subjectOf(change).name} ${subjectOf(change).symbol.kind} ${subjectOf(change).symbol.signatureHash}`,
];

/** Ties removals to additions across files: whole files that git was not told of, then single symbols. */
export function findMoves(changed: FileChange[]): FileChange[] {
  const files = joinRenamedFiles(changed);
  const loose = files.flatMap((file) => file.changes.map((change) => ({ file, change }))).filter(canMove);
  for (const key of SAME_SYMBOL) {
    const free = loose.filter(({ file, change }) => !file.moves.has(change));
    const removed = free.filter(({ change }) => !change.after);
    const added = free.filter(({ change }) => !change.before);
    for (const [to, from] of pairBy(removed, added, key, true)) {
      Object.assign(to.change, compareSymbols(from.change.before, to.change.after));
      to.file.moves.set(to.change, { movedFrom: from.file.oldPath });
      from.file.moves.set(from.change, { movedTo: to.file.path });
    }
  }
  return files;
}

function canMove({ change }: Loose): boolean {
  const node = subjectOf(change);
  return !isLocal(node) && node.symbol.kind !== "heading" && node.symbol.kind !== "key";
}

function joinRenamedFiles(files: FileChange[]): FileChange[] {
  const withStatus = (status: FileChange["status"]) => files.filter((file) => file.status === status);
  const textOf = (file: FileChange) => (file.before ?? file.after)?.text || undefined;
  const sources = pairBy(withStatus("deleted"), withStatus("added"), textOf, true);
  const gone = new Set(sources.values());
  return files
    .filter((file) => !gone.has(file))
    .map((file) => {
      const source = sources.get(file);
      return source ? { ...file, status: "renamed", oldPath: source.path, before: source.before, changes: [] } : file;
    });
}
