import { append, once } from "../../model/collections.js";
import { ImportFlag } from "../../model/facts.js";
import type { Module, RepoFiles, Resolution, Resolver } from "../language.js";
import { baseName, folderOf, sharedFolderLength } from "../paths.js";

const SOURCE = /\.(java|kt)$/i;
const PLATFORM = /^(java|kotlin)(\.|$)/;
const isJava = (path: string) => /\.java$/i.test(path);

/** Packages are what files declare, wherever those files lie. */
export function createResolver(repo: RepoFiles): Resolver {
  const packages = once(() => {
    const files = new Map<string, string[]>();
    for (const path of repo.paths) {
      const name = SOURCE.test(path) ? repo.header(path)?.packageName : undefined;
      if (name === undefined) continue;
      append(files, name, path);
      // The packages around it hold no class, but a qualified name goes through them.
      for (let outer = outerOf(name); outer && !files.has(outer); outer = outerOf(outer)) files.set(outer, []);
    }
    return files;
  });
  const modules = new Map<string, Module>();

  /** Where two source roots hold a class of one name, `from` sees the nearer. */
  function packageSeenFrom(from: string, name: string): Module | undefined {
    const all = packages().get(name);
    if (!all) return undefined;
    const shared = modules.get(name);
    if (shared) return shared;
    const viewId = `${name} from ${folderOf(from)}`;
    if (modules.has(viewId)) return modules.get(viewId);
    const nearest = new Map<string, string>();
    for (const path of all) {
      // Only a Java file's name says what it holds.
      const key = isJava(path) ? baseName(path) : path;
      const rival = nearest.get(key);
      if (!rival || sharedFolderLength(from, path) > sharedFolderLength(from, rival)) nearest.set(key, path);
    }
    const files = [...nearest.values()];
    const key = files.length === all.length ? name : viewId;
    modules.set(key, {
      kind: "module",
      id: key === name ? name : `${name} from ${[...new Set(files.map(folderOf))]}`,
      files,
      isPackage: true,
    });
    return modules.get(key);
  }

  function resolve(from: string, specifier: string): Resolution {
    const whole = packageSeenFrom(from, specifier);
    if (whole && (whole.files.length || !specifier.includes("."))) return whole;
    const outer = packageSeenFrom(from, outerOf(specifier));
    const fileName = `${specifier.slice(specifier.lastIndexOf(".") + 1)}.java`;
    const file = outer?.files.find((path) => baseName(path) === fileName);
    if (file) return { kind: "module", id: file, files: [file] };
    if (outer?.files.some((path) => !isJava(path))) return outer;
    // A class in a package of the repo, but in no file of its name, is generated or comes from a dependency.
    if (outer?.files.length && /^\p{Lu}/u.test(fileName)) return { kind: "unresolved" };
    return {
      kind: "external",
      name:
        PLATFORM.exec(specifier)?.[1] ??
        specifier
          .split(".")
          .filter((part) => !/^\p{Lu}/u.test(part))
          .slice(0, 3)
          .join("."),
    };
  }

  /** Java sees the top-level declarations of `shelves.kt` as members of a class `ShelvesKt`. */
  function facade(home: Module | undefined, name: string): Module | undefined {
    if (!name.endsWith("Kt")) return undefined;
    const fileName = `${name.slice(0, -2)}.kt`.toLowerCase();
    const file = home?.files.find((path) => baseName(path).toLowerCase() === fileName);
    return file === undefined ? undefined : { kind: "module", id: file, files: [file] };
  }

  return {
    // A script shares its names with no other file.
    resolve: (from, { specifier, flags }) =>
      flags & ImportFlag.Implied && !SOURCE.test(from)
        ? { kind: "module", id: from, files: [from] }
        : resolve(from, specifier),
    ambient: (from) =>
      SOURCE.test(from) ? [] : [packageSeenFrom(from, repo.header(from)?.packageName ?? "") ?? []].flat(),
    submodule: (module, name) =>
      module.isPackage
        ? (packageSeenFrom(module.files[0] ?? "", `${module.id.split(" ")[0]}.${name}`) ?? facade(module, name))
        : undefined,
    rootModule: (from, name) =>
      packageSeenFrom(from, name) ??
      (PLATFORM.test(name)
        ? { kind: "external", name }
        : facade(packageSeenFrom(from, repo.header(from)?.packageName ?? ""), name)),
  };
}

function outerOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf(".")));
}
