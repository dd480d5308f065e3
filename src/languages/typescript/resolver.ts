import { isBuiltin } from "node:module";
import { getOrCompute, memoize } from "../../model/collections.js";
import { ImportFlag } from "../../model/facts.js";
import { globFiles, moduleOf, splitGlob } from "../globs.js";
import { type RepoFiles, type Resolution, type Resolver, UNRESOLVED } from "../language.js";
import { childOf, folderOf, joinPath, pathWithin } from "../paths.js";
import { GLOB } from "./path-imports.js";
import { createAliases } from "./resolve/aliases.js";
import { createApps } from "./resolve/apps.js";
import { isPlace, placeOf } from "./resolve/config-file.js";
import { type Found, findFile, findIndex, firstFound, JAVASCRIPT, type Preferences } from "./resolve/files.js";
import { createPackageEntries, mappedTargets } from "./resolve/package-entries.js";
import { createPackages, splitSpecifier } from "./resolve/packages.js";
import { createProjects, type Project } from "./resolve/projects.js";

const RELATIVE = /^\.\.?(\/|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;
const PACKAGE_NAME = /^(@[\w.~-]+\/)?[\w$][\w.~-]*$/;
/** Built into a runtime other than Node. */
const RUNTIME_MODULES = /^(bun|k6|meteor|pnpapi)$/;

/** All that a resolution depends on besides its specifier. The files of a folder mostly share one. */
interface Origin extends Preferences {
  folder: string;
  project: Project | undefined;
  commonJs: boolean;
}

/** Resolves imports as TypeScript, Node and bundlers do, with nothing installed or built. */
export function createResolver(repo: RepoFiles): Resolver {
  const packages = createPackages(repo);
  const projects = createProjects(repo, packages);
  const entries = createPackageEntries(repo, projects);
  const configured = createAliases(repo);
  const apps = createApps(repo);
  const answersFor = memoize((_origin: string) => new Map<string, Resolution>());
  const conditionsOf = ({ commonJs, project }: Origin) => ({
    commonJs,
    custom: project?.config.customConditions ?? [],
  });

  function resolve(origin: Origin, written: string): Resolution {
    if (written.startsWith(GLOB)) return resolveGlobs(origin, written.slice(GLOB.length).split(" "));
    // Bundlers take loaders before a specifier and a query after it.
    const specifier = written.replace(/^.*!(?=[.@~]{1,2}\/)|\?.*$/g, "");
    const resolution = resolveSpecifier(origin, specifier);
    if (resolution.kind !== "unresolved") return resolution;
    const autoImports = apps.autoImportsNamed(origin.folder, specifier);
    if (autoImports) return autoImports;
    const isProvided = apps.around(origin.folder).some(({ provided }) => provided?.test(specifier));
    return isProvided ? { kind: "external", name: splitSpecifier(specifier).name } : resolution;
  }

  function resolveSpecifier(origin: Origin, specifier: string): Resolution {
    if (RELATIVE.test(specifier)) return resolveRelative(origin, specifier) ?? UNRESOLVED;
    const { paths: aliased, packageName } = aliasesOf(origin, specifier);
    if (specifier.startsWith("/"))
      return firstFound([...aliased, ...served(origin, specifier)], (path) => load(origin, path)) ?? UNRESOLVED;
    const rooted = isBuiltin(specifier) ? [] : rootsOf(origin, specifier);
    const found = firstFound([...aliased, ...rooted], (path) => load(origin, path));
    // With a baseUrl, a package.json or a README at the root must not pass for the package of its name.
    if (found && (found.kind === "module" || aliased.length > 0 || specifier.includes("/"))) return found;
    if (packageName) {
      const replaced = resolveBare(origin, packageName);
      if (replaced.kind !== "unresolved") return replaced;
    }
    if (specifier.startsWith("#")) return resolvePrivate(origin, specifier);
    const resolution = resolveBare(origin, specifier);
    if (resolution.kind === "module" || aliased.length === 0) return resolution;
    const isInstalled =
      isBuiltin(specifier) ||
      packages.isDeclared(origin.folder, splitSpecifier(specifier).name) ||
      aliased.some((path) => path.includes("node_modules/"));
    return firstFound(aliased, unbuilt) ?? (isInstalled ? resolution : UNRESOLVED);
  }

  /** The paths to which aliases lead a specifier, and the package that one may put in its place. */
  function aliasesOf({ folder, project }: Origin, specifier: string) {
    const paths = project?.aliased(specifier) ?? [];
    let packageName: string | undefined;
    for (const { apply, folder: base, isForTests } of configured(folder).aliases) {
      const targets = apply(specifier);
      const { name } = splitSpecifier(specifier);
      if (!targets.length || (isForTests && (isBuiltin(specifier) || packages.isDeclared(folder, name)))) continue;
      // Some tools take `src/a` for a path, and others for a package.
      packageName ??= targets.find((target) => !isPlace(target));
      paths.push(...targets.filter((target) => !target.includes(":")).map((target) => placeOf(base, target)));
    }
    return { paths: [...paths, ...apps.aliased(folder, specifier)], packageName };
  }

  function rootsOf({ folder, project }: Origin, specifier: string): string[] {
    return [
      ...(project?.rooted(specifier) ?? []),
      ...configured(folder).roots.map((root) => joinPath(root, specifier)),
    ];
  }

  function resolveGlobs(origin: Origin, globs: string[]): Resolution {
    const matches = (glob: string) => {
      const [fixed, rest] = splitGlob(glob);
      // With a name after it, the folder is a specifier like any other.
      const probe = `${fixed}_`;
      const places = RELATIVE.test(fixed)
        ? [joinPath(origin.folder, probe)]
        : [...aliasesOf(origin, probe).paths, ...served(origin, `/${probe}`)];
      return places.map((place) => globFiles(repo, folderOf(place), rest)).find((files) => files.length) ?? [];
    };
    const left = new Set(globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => matches(glob.slice(1))));
    const files = globs
      .filter((glob) => !glob.startsWith("!"))
      .flatMap(matches)
      .filter((path) => !left.has(path));
    return files.length ? moduleOf([...new Set(files)]) : UNRESOLVED;
  }

  function resolveRelative(origin: Origin, specifier: string): Resolution | undefined {
    const path = joinPath(origin.folder, specifier);
    const installed = path.split(/(?:^|\/)node_modules\//)[1];
    if (installed) return { kind: "external", name: splitSpecifier(installed).name };
    const find = (candidate: string) => (NAMES_A_FOLDER.test(specifier) ? loadFolder : load)(origin, candidate);
    const rootDirs = origin.project?.config.rootDirs ?? [];
    const inOtherRoots = (root: string) => {
      const rest = pathWithin(root, path);
      return rest === undefined ? undefined : firstFound(rootDirs, (other) => find(childOf(other, rest)));
    };
    return find(path) ?? firstFound(rootDirs, inOtherRoots) ?? unbuilt(path);
  }

  /** A dev server takes `/` for the app's folder. */
  function served(origin: Origin, specifier: string): string[] {
    const app = packages.around(origin.folder)[0]?.folder ?? "";
    return [".", "public"].map((folder) => joinPath(app, folder + specifier));
  }

  function resolvePrivate(origin: Origin, specifier: string): Resolution {
    const owner = packages.around(origin.folder)[0];
    if (!owner) return UNRESOLVED;
    const targets = mappedTargets(owner, specifier, conditionsOf(origin));
    if (targets[0] && !RELATIVE.test(targets[0])) return resolveBare(origin, targets[0]);
    const local = targets.filter((target) => RELATIVE.test(target));
    return entries.bestOf(owner, local) ?? UNRESOLVED;
  }

  function resolveBare(origin: Origin, specifier: string): Resolution {
    const { name, subpath } = splitSpecifier(specifier.replace(/^(node|npm|jsr):/, ""));
    if (/^https?:\/\//.test(specifier)) return { kind: "external", name: specifier.split("/", 3).join("/") };
    if (name.includes(":") || /^(node|npm|jsr):/.test(specifier) || isBuiltin(specifier)) {
      return { kind: "external", name: name.replace(/(?<=.)@.*/, "") };
    }
    const owner = packages.linked(origin.folder, name);
    if (owner) return entries.exported(owner, subpath, conditionsOf(origin)) ?? UNRESOLVED;
    if (!PACKAGE_NAME.test(name)) return UNRESOLVED;
    if (RUNTIME_MODULES.test(name) || packages.mayBeInstalled(origin.folder, name)) return { kind: "external", name };
    // Beside a manifest that does not list it, it may be an alias that no config shows.
    return packages.around(origin.folder).length ? UNRESOLVED : { kind: "external", name, isUndeclared: true };
  }

  function load(origin: Origin, path: string): Found | undefined {
    const file = path === "" ? undefined : findFile(repo, path, origin);
    return file?.kind === "module" ? file : (loadFolder(origin, path) ?? file);
  }

  function loadFolder(origin: Origin, folder: string): Found | undefined {
    const owner = packages.at(folder);
    if (!owner) return findIndex(repo, folder, origin);
    return entries.main(owner) ?? entries.exported(owner, ".", conditionsOf(origin));
  }

  function unbuilt(path: string): Found | undefined {
    const owner = packages.around(folderOf(path))[0];
    return owner && entries.unbuilt(owner, path);
  }

  /** Imports come file by file, so the last file's origin is kept. */
  let last: { from: string; origin: Origin; answers: Map<string, Resolution> } | undefined;

  function startFrom(from: string, commonJs: boolean) {
    const [folder, project, fromJavaScript] = [folderOf(from), projects.governing(from), JAVASCRIPT.test(from)];
    const suffixes = [
      ...(project?.config.moduleSuffixes ?? []),
      ...apps.around(folder).flatMap((app) => app.platforms ?? []),
    ];
    const origin = { folder, project, fromJavaScript, commonJs, platforms: [...new Set(suffixes.filter(Boolean))] };
    return { from, origin, answers: answersFor(`${folder}\0${project?.config.path}\0${fromJavaScript}${commonJs}`) };
  }

  return {
    resolve(from, { specifier, flags }) {
      const commonJs = (flags & ImportFlag.CommonJs) !== 0 || from.endsWith(".cts");
      if (last?.from !== from || last.origin.commonJs !== commonJs) last = startFrom(from, commonJs);
      const { origin, answers } = last;
      return getOrCompute(answers, specifier, () => resolve(origin, specifier));
    },
    autoImports: (from) => apps.autoImports(folderOf(from)),
    defaultExporter: apps.defaultExporter,
  };
}
