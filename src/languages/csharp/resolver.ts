import { append, getOrCompute, groupBy, memoize, once } from "../../model/collections.js";
import { ImportFlag } from "../../model/facts.js";
import type { Module, RepoFiles, Resolver } from "../language.js";
import { exportPrefix, GLOBAL_USINGS, ROOT } from "./namespaces.js";
import { type Project, projectFinder } from "./projects.js";

const ID_PREFIX = "namespace ";

export function createResolver(repo: RepoFiles): Resolver {
  const projectOf = projectFinder(repo);
  const filesByNamespace = once(() => {
    const files = new Map<string, string[]>([["", []]]);
    for (const path of repo.paths) {
      for (const listed of (/\.cs$/i.test(path) && repo.header(path)?.packageName.split(" ")) || []) {
        if (listed) append(files, listed === ROOT ? "" : listed, path);
        // The namespaces around it may hold no type, but a qualified name goes through them.
        for (const { index } of listed.matchAll(/\./g)) getOrCompute(files, listed.slice(0, index), () => []);
      }
    }
    return files;
  });
  const namespace = memoize((name: string) => moduleOf(ID_PREFIX + name, filesByNamespace().get(name) ?? [], name));
  const declared = (name: string) => (filesByNamespace().has(name) ? namespace(name) : undefined);

  const globalUsings = once(() => groupBy(filesByNamespace().get(GLOBAL_USINGS) ?? [], projectOf));
  const ambientIn = memoize((project: Project | undefined): Module[] => {
    const files = globalUsings().get(project);
    const written = files ? [moduleOf(`global usings of ${project?.folder}`, files, GLOBAL_USINGS)] : [];
    return [...written, ...(project?.usings ?? []).flatMap((name) => declared(name) ?? [])];
  });

  const projectModule = memoize((folder: string) => moduleOf(`project ${folder}`, [], ""));
  const projectsSeen = memoize((project: Project | undefined) => project?.sees.map(projectModule) ?? []);

  return {
    resolve: (_from, { specifier, flags }) =>
      flags & ImportFlag.Implied
        ? namespace(specifier)
        : (declared(specifier) ?? { kind: "external", name: specifier.split(".")[0] }),
    submodule: ({ id }, name) => declared(id === ID_PREFIX ? name : `${id.slice(ID_PREFIX.length)}.${name}`),
    rootModule: (_from, name) => (name === "System" ? { kind: "external", name } : undefined),
    ambient: (from) => ambientIn(projectOf(from)),
    projects: (file) => projectsSeen(projectOf(file)),
  };
}

function moduleOf(id: string, files: readonly string[], namespace: string): Module {
  return { kind: "module", id, files, isPackage: true, prefix: exportPrefix(namespace) };
}
