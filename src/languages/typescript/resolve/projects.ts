import { posix, resolve } from "node:path";
import { createFilesMatcher, createPathsMatcher } from "get-tsconfig";
import { memoize, once, reachable } from "../../../model/collections.js";
import type { RepoFiles } from "../../language.js";
import { childOf, folderOf, foldersUpFrom, joinPath } from "../../paths.js";
import type { Packages } from "./packages.js";
import { createTsconfigReader, type Tsconfig } from "./tsconfig.js";

export interface Project {
  config: Tsconfig;
  includes(file: string): boolean;
  /** Where the `paths` entry that matches a specifier points. Empty if none does. */
  aliased(specifier: string): string[];
  /** Where `baseUrl` and the `*` entry point. They apply to every specifier, so a miss says nothing. */
  rooted(specifier: string): string[];
}

export type Projects = ReturnType<typeof createProjects>;

/** Finds the tsconfig or jsconfig that governs a file, as an editor does. */
export function createProjects(repo: RepoFiles, packages: Packages) {
  const readConfig = createTsconfigReader(repo, packages);
  const projectAt = memoize((path: string) => createProject(readConfig(path)));

  /** The folder's own configs, then all that they refer to. */
  const inFolder = memoize((folder: string) => {
    const own = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].map((name) => childOf(folder, name));
    const present = own.filter((path) => repo.has(path));
    return reachable(present, (path) => readConfig(path).references).map(projectAt);
  });
  const around = memoize((folder: string) => foldersUpFrom(folder).flatMap(inFolder));

  const governing = memoize((file: string): Project | undefined => {
    const candidates = around(folderOf(file));
    if (candidates.length < 2) return candidates[0];
    // Tests and scripts are often left out of every project, yet their runners use the nearest aliases.
    return (
      candidates.find((project) => project.includes(file)) ??
      candidates.find(({ config }) => config.paths || config.baseUrl !== undefined) ??
      candidates[0]
    );
  });

  return { readConfig, around, governing };
}

// get-tsconfig matches absolute paths. Neither of its matchers touches the disk, so any folder can stand for the root.
const ROOT = resolve("/repo").replaceAll("\\", "/");
const ROOT_CONFIG = `${ROOT}/tsconfig.json`;

function createProject(config: Tsconfig): Project {
  const { "*": anywhere = [], ...aliases } = config.paths ?? {};
  const roots = config.baseUrl === undefined ? anywhere : [...anywhere, childOf(config.baseUrl, "*")];
  const dotted = (paths: string[]) => paths.map((path) => `./${path}`);
  const matchAlias = once(() => {
    const paths = Object.fromEntries(Object.entries(aliases).map(([pattern, targets]) => [pattern, dotted(targets)]));
    return createPathsMatcher({ path: ROOT_CONFIG, config: { compilerOptions: { paths } } });
  });
  const matchFile = once(() => {
    const include = config.include ?? (config.files ? [] : [folderOf(config.path)]);
    const everything = (glob: string) => (glob === "" || glob.endsWith("**") ? childOf(glob, "**/*") : glob);
    const patterns = { files: config.files, include: include.map(everything), exclude: config.exclude ?? [] };
    return createFilesMatcher({ path: ROOT_CONFIG, config: { ...patterns, compilerOptions: { allowJs: true } } }, true);
  });
  return {
    config,
    includes: (file) =>
      /\.(vue|svelte|astro)$/.test(file)
        ? matchFile()(`${ROOT}/${file}.ts`) !== undefined
        : matchFile()(`${ROOT}/${file}`) !== undefined,
    aliased: (specifier) => (matchAlias()?.(specifier) ?? []).map((path) => posix.relative(ROOT, path)),
    rooted: (specifier) => roots.map((root) => joinPath("", root.split("*").join(specifier))),
  };
}
