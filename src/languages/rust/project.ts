import type { ProjectDescription, RepoFiles } from "../language.js";
import { isSamplePath } from "../paths.js";
import { readPackages } from "./crates.js";

export function describeProject(repo: RepoFiles): ProjectDescription {
  const packages = readPackages(repo)
    .filter(({ folder }) => !isSamplePath(`${folder}/`))
    .sort((a, b) => a.folder.length - b.folder.length);
  const outside = packages.flatMap(({ dependencies }) =>
    [...dependencies.values()].filter(({ folder }) => folder === undefined),
  );
  return {
    name: packages[0]?.name,
    entryPoints: [
      ...new Set(packages.flatMap(({ library, binaries }) => [...binaries, ...(library ? [library] : [])])),
    ],
    stack: [...new Set(outside.map(({ name }) => name))],
  };
}
