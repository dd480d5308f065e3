import { changedItself, type SymbolChange, subjectOf } from "../graph/symbol-diff.js";
import type { Refusal } from "../model/errors.js";
import type { SymbolKind } from "../model/facts.js";
import { type FilePair, filesBetween, filesSince, pathOf } from "./changed-files.js";
import { compareFiles, type FileChange } from "./file-change.js";
import { readHead } from "./head.js";
import { type HistoryHost, requireGit } from "./host.js";
import { findMoves } from "./moves.js";
import { emptyTree, mergeBase, resolveCommit } from "./refs.js";

export type { FileChange };

export interface ChangeRange {
  /** HEAD by default. */
  base?: string;
  /** The work tree by default, untracked files included. */
  head?: string;
  /** Compares with `base` itself, not with the commit where `head` left it. */
  direct?: boolean;
  /** A located file or folder. */
  path?: string;
  signal?: AbortSignal;
}

export interface Changes {
  /** The commit compared with; undefined before the first one. */
  base: string | undefined;
  /** Undefined for the work tree. */
  head: string | undefined;
  /** In path order. */
  files: FileChange[];
  /** Changed files that the policy withholds. */
  refused: Refusal[];
}

/** The files and symbols that differ. Throws `NOT_A_GIT_REPO`, `BAD_REF`, `GIT_UNAVAILABLE` or `GIT_FAILED`. */
export async function changedSymbols(host: HistoryHost, range: ChangeRange = {}): Promise<Changes> {
  const { path: scope, signal } = range;
  const head = range.head === undefined ? undefined : await resolveCommit(host, range.head);
  const base = await baseOf(host, range);
  const from = base ?? (await emptyTree(host));
  const pairs = await (head ? filesBetween(host.root, from, head, signal) : filesSince(host.root, from, signal));
  const inScope = ({ before, after }: FilePair) =>
    !scope || [before, after].some((side) => side && `${side.path}/`.startsWith(`${scope}/`));
  return { base, head, ...(await changesOf(host, pairs.filter(inScope), signal)) };
}

export async function changesOf(host: HistoryHost, pairs: FilePair[], signal?: AbortSignal) {
  pairs.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
  const { files, refused } = await compareFiles(host, pairs, signal);
  return { files: findMoves(files), refused };
}

function baseOf(host: HistoryHost, { base = "HEAD", head = "HEAD", direct }: ChangeRange) {
  if (base === "HEAD" && head === "HEAD") return readHead(requireGit(host)).sha;
  return direct ? resolveCommit(host, base) : mergeBase(host, base, head);
}

export interface ChangedSymbol {
  /** `changed` is in its own signature or body, or in something local to it. */
  change: "added" | "removed" | "changed" | "renamed" | "moved";
  name: string;
  /** With its owners, as `Snapshot.qualifiedName` gives it. */
  qualifiedName: string;
  kind: SymbolKind;
  flags: number;
  /** In the new text; for a removed symbol, in the old. */
  line: number;
}

/**
 * A file's changed symbols as one list. A class is in it for its own changes, not for its members'. A name that
 * the file has lost, to a rename or a move too, is listed as `removed`.
 */
export function listSymbols(file: FileChange): ChangedSymbol[] {
  const list = (change: SymbolChange): ChangedSymbol[] => {
    const { before, after, members } = change;
    const entry = (kind: ChangedSymbol["change"], { name, symbol } = subjectOf(change)) => ({
      change: kind,
      name: symbol.name,
      qualifiedName: name,
      kind: symbol.kind,
      flags: symbol.flags,
      line: symbol.line,
    });
    if (!before || !after) return [entry(after ? "added" : "removed")];
    const inner = members.flatMap(list);
    if (file.moves.has(change)) return [entry("moved"), ...inner];
    if (change.renamed) return [entry("renamed"), entry("removed", before), ...inner];
    return changedItself(change) ? [entry("changed"), ...inner] : inner;
  };
  return file.changes.flatMap(list);
}
