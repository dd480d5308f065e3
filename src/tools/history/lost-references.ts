// References that lose their target though no declaration changed: through a file, a manifest, a wildcard or an import.

import { posix } from "node:path";
import { languageAt, languageOfFile, symbolsNamed } from "../../graph/lookup.js";
import { unboundNamed } from "../../graph/references.js";
import { filesReaching } from "../../graph/reverse.js";
import type { Break } from "../../history/breaking.js";
import { declarationsOf, type FileChange } from "../../history/file-change.js";
import type { Language, RepoFiles, Resolver } from "../../languages/language.js";
import { LANGUAGES } from "../../languages/registry.js";
import { getOrCompute, groupBy } from "../../model/collections.js";
import { EVERY_NAME, type Facts, type ImportFact, SymbolFlag } from "../../model/facts.js";
import { hashBareName } from "../../model/hash.js";
import { ImportTarget, type Snapshot } from "../../model/snapshot.js";
import { Op, operandA, opOf, termCount } from "../../model/terms.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Caller, callerAt } from "./callers.js";

type Lost = Break & { stale: Caller[] };
type ResolverOf = (language: Language) => Promise<Resolver | undefined>;

export function mayLoseReferences(file: FileChange): boolean {
  return movesModules(file) || lostWildcards(file).length > 0 || newlyUndeclared(file).length > 0;
}

export async function lostReferences(
  workspace: Workspace,
  snapshot: Snapshot,
  files: readonly FileChange[],
): Promise<Lost[]> {
  const resolvers = new Map<string, Promise<Resolver | undefined>>();
  const oldResolver: ResolverOf = (language) =>
    getOrCompute(resolvers, language.name, async () =>
      (await language.load()).createResolver?.(repoBefore(workspace.repoFiles(snapshot), files)),
    );
  const lost = files.some(movesModules) ? await lostImports(snapshot, files, oldResolver) : [];
  for (const file of files)
    lost.push(...(await lostThroughWildcards(workspace, snapshot, file, oldResolver)), ...lostBindings(snapshot, file));
  return lost;
}

function lostAt(path: string, symbol: string, kind: string, reason: string, stale: Caller[]): Lost {
  return {
    symbol,
    name: symbol,
    kind,
    path,
    member: false,
    changeType: "removed_export",
    reason,
    certain: true,
    isPublic: false,
    stale,
  };
}

function changesPackage({ before, after }: FileChange): boolean {
  return Boolean(before && after) && before!.facts.packageName !== after!.facts.packageName;
}

function movesModules(file: FileChange): boolean {
  const { status, path } = file;
  if (status === "deleted" || status === "renamed" || changesPackage(file)) return true;
  return status === "modified" && LANGUAGES.some(({ manifests }) => manifests?.test(posix.basename(path)));
}

/** The repo as a resolver saw it before the change. */
function repoBefore(repo: RepoFiles, files: readonly FileChange[]): RepoFiles {
  const old = new Map(files.flatMap(({ oldPath, before }) => (oldPath ? [[oldPath, before] as const] : [])));
  const added = new Set(files.map(({ path }) => path).filter((path) => !old.has(path)));
  return {
    ...repo,
    paths: [...new Set([...repo.paths.filter((path) => !added.has(path)), ...old.keys()])].sort(),
    has: (path) => old.has(path) || (!added.has(path) && repo.has(path)),
    read: (path) => old.get(path)?.text ?? (added.has(path) ? undefined : repo.read(path)),
    languageOf: (path) => old.get(path)?.language ?? repo.languageOf(path),
    header: (path) => old.get(path)?.facts ?? repo.header(path),
  };
}

/** The imports that led to a file of the repo and now lead to none. */
async function lostImports(snapshot: Snapshot, files: readonly FileChange[], oldResolver: ResolverOf): Promise<Lost[]> {
  const { importStart, importTarget, importSpecifier, importLine, importFlags } = snapshot.columns;
  const byOldPath = new Map(files.map((file) => [file.oldPath, file]));
  const oldPaths = new Map(files.map(({ path, oldPath }) => [path, oldPath]));
  const found: (Caller & { target: string })[] = [];
  for (let file = 0; file < snapshot.fileCount; file++) {
    const path = snapshot.path(file);
    for (let row = importStart[file]; row < importStart[file + 1]; row++) {
      if (importTarget[row] !== ImportTarget.Unresolved && importTarget[row] !== ImportTarget.External) continue;
      const imported = { specifier: importSpecifier.at(row), line: importLine[row], flags: importFlags[row] };
      const was = (await oldResolver(languageOfFile(snapshot, file)!))?.resolve(oldPaths.get(path) ?? path, imported);
      const target = was?.kind === "module" ? was.files[0] : was?.kind === "asset" ? was.path : undefined;
      if (!target) continue;
      // A package that left the repo may have become a dependency.
      const isSure = importTarget[row] === ImportTarget.Unresolved || byOldPath.get(target)?.after !== undefined;
      found.push({ path, line: imported.line, confidence: isSure ? "resolved" : "possible", target });
    }
  }
  return [...groupBy(found, ({ target }) => target)].map(([target, callers]) => {
    const { status, path } = byOldPath.get(target) ?? {};
    const reason =
      status === "deleted" ? "deleted" : status === "renamed" ? `renamed to ${path}` : "imports no longer find it";
    return lostAt(
      target,
      "(file)",
      "file",
      reason,
      callers.map(({ target, ...caller }) => caller),
    );
  });
}

/** The imports whose names a file passed on whole, and no longer does. */
function lostWildcards({ before, after }: FileChange): ImportFact[] {
  if (!before || !after) return [];
  const kept = new Set(wildcardsOf(after.facts).map(({ specifier }) => specifier));
  return wildcardsOf(before.facts).filter(({ specifier }) => !kept.has(specifier));
}

function wildcardsOf({ exports, imports, terms }: Facts): ImportFact[] {
  return exports
    .filter(({ name, owner, term }) => name === EVERY_NAME && owner < 0 && opOf(terms, term) === Op.Import)
    .map(({ term }) => imports[operandA(terms, term)]);
}

/** These files, and those whose names they pass on whole. */
export async function passedOnWhole(workspace: Workspace, snapshot: Snapshot, start: number[]): Promise<Set<number>> {
  const { importStart, importTarget, importSpecifier } = snapshot.columns;
  const files = new Set(start.filter((file) => file >= 0));
  for (const file of files) {
    const path = snapshot.path(file);
    const [facts] = await workspace.factsOf(
      [{ path, text: textOrNothing(() => workspace.read(path)) ?? "" }],
      "symbols",
    );
    const specifiers = new Set(facts && wildcardsOf(facts).map(({ specifier }) => specifier));
    for (let row = importStart[file]; row < importStart[file + 1]; row++) {
      if (importTarget[row] >= 0 && specifiers.has(importSpecifier.at(row))) files.add(importTarget[row]);
    }
  }
  return files;
}

async function lostThroughWildcards(
  workspace: Workspace,
  snapshot: Snapshot,
  file: FileChange,
  oldResolver: ResolverOf,
): Promise<Lost[]> {
  const { path, oldPath = path, before, after } = file;
  const lost: Lost[] = [];
  for (const imported of lostWildcards(file)) {
    const module = (await oldResolver(languageAt(snapshot, path)!))?.resolve(oldPath, imported);
    const sources = module?.kind === "module" ? module.files.map((source) => snapshot.fileAt(source)) : [];
    // The names of a file that is gone are told of there.
    if (sources.includes(-1)) continue;
    const { depth } = filesReaching(snapshot, [snapshot.fileAt(path)]);
    const stillPassed = await passedOnWhole(workspace, snapshot, [snapshot.fileAt(path)]);
    const kept = new Set(after!.facts.exports.map(({ name }) => name));
    const names = [...(await passedOnWhole(workspace, snapshot, sources))]
      .filter((source) => !stillPassed.has(source))
      .flatMap((source) => snapshot.symbolsOf(source))
      .filter(
        ({ name, parent, flags }) =>
          parent < 0 && flags & SymbolFlag.Exported && !(flags & SymbolFlag.Default) && !kept.has(name),
      );
    const stale = [...new Set(names.map(({ name }) => name))]
      .flatMap((name) => unboundNamed(snapshot, name))
      .filter((ref) => depth[snapshot.fileOfRef(ref)] >= 0)
      .map((ref) => callerAt(snapshot, ref, depth[snapshot.fileOfRef(ref)] <= 1 ? "resolved" : "possible"));
    const { rules } = await declarationsOf(before!);
    const isMeant = rules?.reexports?.(EVERY_NAME, oldPath, before!.text) ?? true;
    const isPublic = isMeant && (sources.length === 0 || names.length > 0);
    lost.push({ ...lostAt(oldPath, `* from ${imported.specifier}`, "export", "no longer exported", stale), isPublic });
  }
  return lost;
}

/** The names that a file now uses without declaring or importing them. */
function newlyUndeclared({ before, after }: FileChange): string[] {
  if (!before || !after) return [];
  const old = undeclaredIn(before.facts);
  return [...undeclaredIn(after.facts)].filter((name) => !old.has(name) && before.facts.names.includes(name));
}

function undeclaredIn({ terms, names }: Facts): Set<string> {
  const undeclared = new Set<string>();
  for (let term = 0; term < termCount(terms); term++)
    if (opOf(terms, term) === Op.Global) undeclared.add(names[operandA(terms, term)]);
  return undeclared;
}

/** The uses of the repo's symbols that outlived their import. */
function lostBindings(snapshot: Snapshot, file: FileChange): Lost[] {
  const home = snapshot.fileAt(file.path);
  const isOfRepo = (symbol: number) =>
    snapshot.parentOf(symbol) < 0 &&
    languageOfFile(snapshot, snapshot.fileOfSymbol(symbol))?.family === (file.before ?? file.after)?.language.family;
  return newlyUndeclared(file).flatMap((name) => {
    if (!symbolsNamed(snapshot, name).some(isOfRepo)) return [];
    const refs = unboundNamed(snapshot, name).filter(
      (ref) => snapshot.fileOfRef(ref) === home && snapshot.columns.refTarget[ref] === hashBareName(name),
    );
    return lostAt(
      file.path,
      name,
      "import",
      "no longer imported",
      refs.map((ref) => callerAt(snapshot, ref, "resolved")),
    );
  });
}
