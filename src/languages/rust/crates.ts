import { parse as parseToml } from "smol-toml";
import { messageOf } from "../../model/errors.js";
import type { RepoFiles } from "../language.js";
import { isTable, type Table, tableAt, textOf } from "../manifest-values.js";
import { baseName, childOf, folderOf, foldersUpFrom, joinPath, pathWithin } from "../paths.js";

/** What a `Cargo.toml` with a `[package]` says. */
export interface Package {
  folder: string;
  name: string;
  /** The name by which code knows its library. */
  libraryName: string;
  library: string | undefined;
  binaries: string[];
  /** The root file of every target: the library and the binaries first. */
  roots: string[];
  /** By the name that code uses: the package that it is, and its folder if it is given by path or patched. */
  dependencies: Map<string, { name: string; folder: string | undefined }>;
}

const BINARY = /^src\/(main|bin\/[^/]+|bin\/[^/]+\/main)\.rs$/;
const OTHER_TARGET = /^(build|(tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

export function readPackages(repo: RepoFiles): Package[] {
  const manifests = new Map<string, Table>();
  for (const path of repo.paths.filter((each) => baseName(each) === "Cargo.toml")) {
    try {
      manifests.set(folderOf(path), parseToml(repo.read(path) ?? ""));
    } catch (error) {
      repo.report(path, messageOf(error).split("\n")[0]);
    }
  }
  const sources = repo.paths.filter((path) => path.endsWith(".rs"));
  return [...manifests].flatMap(([folder, manifest]) => {
    const name = textOf(tableAt(manifest, "package").name);
    if (!name) return [];
    const declared = (...kinds: string[]) =>
      kinds
        .flatMap((kind) => [manifest[kind]].flat())
        .flatMap((target) => (isTable(target) && textOf(target.path) ? [joinPath(folder, textOf(target.path)!)] : []));
    const conventional = (pattern: RegExp) => sources.filter((path) => pattern.test(pathWithin(folder, path) ?? ""));
    const library = [...declared("lib"), childOf(folder, "src/lib.rs")].find((path) => repo.has(path));
    const binaries = [...declared("bin"), ...conventional(BINARY)].filter((path) => repo.has(path));
    const others = [...declared("test", "example", "bench"), ...conventional(OTHER_TARGET)];
    return {
      folder,
      name,
      libraryName: crateName(textOf(tableAt(manifest, "lib").name) ?? name),
      library,
      binaries,
      roots: [...new Set([...(library ? [library] : []), ...binaries, ...others])],
      dependencies: readDependencies(folder, manifests),
    };
  });
}

function readDependencies(folder: string, manifests: Map<string, Table>): Package["dependencies"] {
  const manifest = manifests.get(folder)!;
  const workspace = foldersUpFrom(folder).find((above) => manifests.get(above)?.workspace);
  const sections = [manifest, ...Object.values(tableAt(manifest, "target"))].flatMap((table) =>
    ["dependencies", "dev-dependencies", "build-dependencies"].map((section) => tableAt(table, section)),
  );
  const root = workspace ?? folder;
  const patched = (name: string) =>
    Object.values(tableAt(manifests.get(root), "patch"))
      .flatMap((registry) => textOf(tableAt(registry, name).path) ?? [])
      .map((path) => joinPath(root, path))[0];
  const entries = sections.flatMap((section) =>
    Object.keys(section).map((key) => ({ key, own: tableAt(section, key) })),
  );
  return new Map(
    entries.map(({ key, own }) => {
      const inherits = own.workspace === true && workspace !== undefined;
      const entry = inherits ? tableAt(manifests.get(workspace), "workspace", "dependencies", key) : own;
      const name = textOf(entry.package) ?? key;
      const path = textOf(entry.path);
      return [crateName(key), { name, folder: path ? joinPath(inherits ? workspace : folder, path) : patched(name) }];
    }),
  );
}

export function crateName(packageName: string): string {
  return packageName.replaceAll("-", "_");
}
