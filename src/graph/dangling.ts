import { posix } from "node:path";
import { isIndexed, LANGUAGES } from "../languages/registry.js";
import { append, memoize } from "../model/collections.js";
import { RefKind } from "../model/facts.js";
import { hashBareName } from "../model/hash.js";
import { isCompound } from "../model/names-in-text.js";
import { Binding, ImportTarget, type Snapshot } from "../model/snapshot.js";
import { filesUnder, languageAt, languageOfFile, symbolsNamed } from "./lookup.js";
import { isUse } from "./pagerank.js";
import { isScript, unboundNamed } from "./references.js";
import { filesReaching } from "./reverse.js";

export interface LooseImport {
  /** The importing file. */
  file: number;
  line: number;
  specifier: string;
  target: ImportTarget;
  /** The file that it names, if that is one which is not indexed. */
  asset: string;
}

const FEW_USES = 10;
/** Files that stand for their folder. */
const FOLDER_MODULE = new RegExp(
  `/(${[...new Set(LANGUAGES.flatMap(({ folderModule }) => folderModule ?? []))].join("|")})$`,
);

/** The imports that reach no indexed file and that name `path`, an asset, or by their spelling may mean it. */
export function importsNaming(snapshot: Snapshot, path: string): LooseImport[] {
  const module = moduleOf(path);
  const language = languageAt(snapshot, path);
  const gone = snapshot.fileAt(path) < 0;
  return (snapshot.derived(looseImportsByName).get(posix.basename(module)) ?? []).filter(({ file, ...loose }) => {
    if (loose.asset) return loose.asset === path;
    const isSource = isIndexed(language);
    if (isSource && languageOfFile(snapshot, file)?.family !== language.family) return false;
    const spelt = spelling(snapshot.path(file), loose.specifier);
    if (!isSource && posix.extname(loose.specifier) && !loose.specifier.includes(posix.basename(path))) return false;
    if (loose.specifier.startsWith(".")) return spelt.includes(module);
    // Once a top-level module is gone, its importers seem to ask for an outside package.
    if (loose.target === ImportTarget.External)
      return gone && isSource && spelt.some((s) => `/${module}`.endsWith(`/${s}`));
    return true;
  });
}

type Removed = { path: string; name: string; member: boolean };

/**
 * The references that may still name a symbol which `path` no longer defines. One is sure where its file imports the
 * name or the file that had it; elsewhere it may be any namesake.
 */
export function danglingUses(snapshot: Snapshot, removed: Removed): { ref: number; sure: boolean }[] {
  const { refKind, refTarget } = snapshot.columns;
  const refs = unboundNamed(snapshot, removed.name).filter((ref) => !removed.member || isUse(refKind[ref]));
  if (refs.length === 0) return [];
  const importers = importsNaming(snapshot, removed.path).map(({ file }) => file);
  const folder = posix.dirname(removed.path);
  const indexFiles = filesUnder(snapshot, folder).filter((file) => moduleOf(snapshot.path(file)) === folder);
  const homes = [snapshot.fileAt(removed.path), ...indexFiles].filter((file) => file >= 0);
  const { depth } = filesReaching(snapshot, [...homes, ...importers]);
  const family = languageAt(snapshot, removed.path)?.family;
  const naming = new Set(refs.filter((ref) => !isUse(refKind[ref])).map((ref) => snapshot.fileOfRef(ref)));
  // A receiver of unknown type needs no import, but a plain name that many use means something else to most.
  const isTelling = isCompound(removed.name) || refs.length <= FEW_USES;
  const isGlobal = (file: number) => file >= 0 && isScript(snapshot, file);
  const wasGlobal = !removed.member && isGlobal(snapshot.fileAt(removed.path));
  const hasNamesake = symbolsNamed(snapshot, removed.name).length > 0;
  return refs.flatMap((ref) => {
    const file = snapshot.fileOfRef(ref);
    if (languageOfFile(snapshot, file)?.family !== family) return [];
    // With the symbol went the edges that its uses made, so a package's files and importers are found by folder.
    const inPackage = !languageOfFile(snapshot, file)?.importsNeighbours && seesFolder(snapshot, file, folder);
    if (wasGlobal && file !== homes[0] && refTarget[ref] === hashBareName(removed.name))
      return { ref, sure: isGlobal(file) && !hasNamesake };
    if (depth[file] < 0 && !inPackage) return removed.member && isTelling ? { ref, sure: false } : [];
    if (removed.member || naming.has(file)) return { ref, sure: !removed.member };
    // A file that shares the package, or takes names from the module one by one, has no need to qualify the name.
    const needsNoQualifier = inPackage
      ? posix.dirname(snapshot.path(file)) === folder
      : importsNamesFrom(snapshot, file, homes);
    const foreign = needsNoQualifier && refTarget[ref] !== hashBareName(removed.name);
    return { ref, sure: !foreign && (inPackage || depth[file] <= 1) };
  });
}

function importsNamesFrom(snapshot: Snapshot, file: number, homes: number[]): boolean {
  const { refStart, refKind, refBinding, refTarget } = snapshot.columns;
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (refKind[ref] !== RefKind.Import || refBinding[ref] !== Binding.Resolved) continue;
    if (homes.includes(snapshot.fileOfSymbol(refTarget[ref]))) return true;
  }
  return false;
}

function seesFolder(snapshot: Snapshot, file: number, folder: string): boolean {
  const { importStart, importTarget, importSpecifier } = snapshot.columns;
  if (posix.dirname(snapshot.path(file)) === folder) return true;
  for (let row = importStart[file]; row < importStart[file + 1]; row++) {
    if (importTarget[row] !== ImportTarget.Package) continue;
    if (importSpecifier.at(row).split(/[/.]/).includes(posix.basename(folder))) return true;
  }
  return false;
}

function looseImportsByName(snapshot: Snapshot): Map<string, LooseImport[]> {
  const { importStart, importTarget, importSpecifier, importLine, importAsset } = snapshot.columns;
  const byName = new Map<string, LooseImport[]>();
  const namesOf = (modules: string[]) => [...new Set(modules.map((module) => posix.basename(module)))];
  // Most are a few outside packages, over and over.
  const namesOfBare = memoize((specifier: string) => namesOf(spelling("", specifier)));
  for (let file = 0, row = 0; row < importTarget.length; row++) {
    const target = importTarget[row];
    if (target >= 0 || target === ImportTarget.Package) continue;
    while (importStart[file + 1] <= row) file++;
    const [specifier, asset] = [importSpecifier.at(row), target === ImportTarget.Asset ? importAsset.at(row) : ""];
    const names = asset
      ? namesOf([moduleOf(asset)])
      : specifier.startsWith(".")
        ? namesOf(spelling(snapshot.path(file), specifier))
        : namesOfBare(specifier);
    for (const name of names) append(byName, name, { file, line: importLine[row], specifier, target, asset });
  }
  return byName;
}

/** The extensionless paths, or ends of paths, that a specifier may stand for. */
function spelling(from: string, specifier: string): string[] {
  const folder = posix.dirname(from);
  if (specifier.includes("/")) {
    const bare = specifier.replace(/\?.*/, "").replace(/\/$/, "");
    const path = bare.startsWith(".") ? posix.join(folder, bare) : bare;
    return [path, withoutExtension(path)].map((module) => module.replace(FOLDER_MODULE, ""));
  }
  const dots = /^\.*/.exec(specifier)![0].length;
  const path = specifier.slice(dots).replace(/\.|::/g, "/");
  return [dots ? posix.join(folder, "../".repeat(dots - 1), path).replace(/\/$/, "") : path];
}

/** The path by which imports know a file: without its extension, and for an index file, its folder. */
export function moduleOf(path: string): string {
  return withoutExtension(path).replace(FOLDER_MODULE, "");
}

function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/.])(\.d)?\.[^./]+$/, "");
}
