import { danglingUses, importsNaming } from "../../graph/dangling.js";
import { basesOf, findDefinitions, withMembers } from "../../graph/lookup.js";
import { usesOf } from "../../graph/references.js";
import { firstParentheses, squeezed } from "../../history/brackets.js";
import type { Break } from "../../history/breaking.js";
import type { FileChange } from "../../history/changes.js";
import { RefKind } from "../../model/facts.js";
import type { Snapshot } from "../../model/snapshot.js";

export interface Caller {
  path: string;
  line: number;
  confidence: "resolved" | "possible";
}

/** The places that use a broken export and that the change left as they were, and the files of all that use it. */
export function callersOf(snapshot: Snapshot, broken: Break, changed: Map<string, FileChange>) {
  const { refLine, refKind } = snapshot.columns;
  const callerAt = (ref: number, confidence: Caller["confidence"]): Caller => ({
    path: snapshot.path(snapshot.fileOfRef(ref)),
    line: refLine[ref],
    confidence,
  });
  if (!broken.now) {
    const dangling = danglingUses(snapshot, broken);
    // Without an import of it, the name may be another package's.
    const imports = dangling.filter((ref) => refKind[ref] === RefKind.Import || refKind[ref] === RefKind.Export);
    const importing = new Set(imports.map((ref) => snapshot.fileOfRef(ref)));
    const refs = dangling.map((ref) => callerAt(ref, importing.has(snapshot.fileOfRef(ref)) ? "resolved" : "possible"));
    const users = new Set(refs.map((caller) => caller.path));
    // What imports a deleted file is broken, under whatever name it takes the export.
    const importers = (
      snapshot.fileAt(broken.path) < 0 && !users.size && !broken.relocated ? importsNaming(snapshot, broken.path) : []
    ).map(({ file, line }): Caller => ({ path: snapshot.path(file), line, confidence: "possible" }));
    const stale = distinct([...refs, ...importers]);
    return { stale, files: filesOf(stale) };
  }
  const { path, name, line } = broken.now;
  const [symbol] = [...findDefinitions(snapshot, name, { path, line }), ...findDefinitions(snapshot, name, { path })];
  const uses = (symbol === undefined ? [] : usesOf(snapshot, symbol)).filter(
    ({ ref }) => refKind[ref] !== RefKind.Import && refKind[ref] !== RefKind.Export,
  );
  const stale = uses.filter(({ ref, file }) => !wasUpdated(snapshot, ref, changed.get(snapshot.path(file))));
  const callers = (some: typeof uses) => some.map(({ ref, confidence }) => callerAt(ref, confidence));
  return {
    stale: distinct(callers(stale)),
    files: filesOf(callers(uses.filter((use) => use.confidence === "resolved"))),
  };
}

/** Whether a removed member was an override, so that its callers now get the base's. */
export function isInherited(snapshot: Snapshot, { symbol, name, path, member, now }: Break): boolean {
  if (!member || now) return false;
  const { symbolName } = snapshot.columns;
  const classes = new Set(findDefinitions(snapshot, symbol.slice(0, -name.length - 1), { path }));
  for (const owner of classes) {
    for (const base of basesOf(snapshot, owner)) {
      if (withMembers(snapshot, base).some((s) => snapshot.parentOf(s) === base && symbolName.at(s) === name))
        return true;
      classes.add(base);
    }
  }
  return false;
}

/** Whether a class that no longer names a base still has it, through the base that it names now. */
export function keepsBase(snapshot: Snapshot, { reason, now }: Break): boolean {
  const lost = /^no longer a (?:.*\.)?(\w+)$/.exec(reason)?.[1];
  if (!lost || !now) return false;
  const [type] = findDefinitions(snapshot, now.name, now);
  const ancestors = new Set(type === undefined ? [] : basesOf(snapshot, type));
  for (const ancestor of ancestors) for (const base of basesOf(snapshot, ancestor)) ancestors.add(base);
  return [...ancestors].some((base) => snapshot.columns.symbolName.at(base) === lost);
}

/** How far a call's arguments are followed. */
const CALL_LINES = 200;

/** A use was updated if its text, arguments included, is nowhere in the old version of its file. */
function wasUpdated({ columns }: Snapshot, ref: number, file: FileChange | undefined): boolean {
  if (!file?.after) return false;
  if (!file.before) return true;
  const lines = file.after.text.split("\n").slice(columns.refLine[ref] - 1, columns.refLine[ref] + CALL_LINES);
  const from = lines.join("\n").slice(columns.refColumn[ref] - 1);
  const isCall = columns.refKind[ref] === RefKind.Call || columns.refKind[ref] === RefKind.New;
  const close = isCall ? firstParentheses(from)?.[1] : undefined;
  return !squeezed(file.before.text).includes(
    squeezed(close === undefined ? (lines[0] ?? "") : from.slice(0, close + 1)),
  );
}

/** One a line, the sure ones first. */
function distinct(callers: Caller[]): Caller[] {
  const sorted = callers.toSorted((a, b) => Number(a.confidence === "possible") - Number(b.confidence === "possible"));
  const seen = new Set<string>();
  return sorted.filter(({ path, line }) => !seen.has(`${path}:${line}`) && seen.add(`${path}:${line}`));
}

function filesOf(callers: Caller[]): string[] {
  return [...new Set(callers.map((caller) => caller.path))];
}
