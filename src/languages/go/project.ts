import type { ProjectDescription, RepoFiles } from "../language.js";
import { baseName, folderOf, isSamplePath } from "../paths.js";
import { likelyPackageName, readModules } from "./modules.js";

export function describeProject(repo: RepoFiles): ProjectDescription {
  const modules = readModules(repo)
    .filter(({ folder }) => !isSamplePath(`${folder}/`))
    .sort((a, b) => a.folder.length - b.folder.length);
  const code = repo.paths.filter(
    (path) => /(?<!_test)\.go$/.test(path) && !isSamplePath(path) && !/(^|\/)vendor\//.test(path),
  );
  const namesake = (path: string) => {
    const module = modules.find(({ folder }) => folder === folderOf(path));
    return baseName(path) === `${module ? likelyPackageName(module.path) : baseName(folderOf(path))}.go`;
  };
  const commands = code.filter(
    (path) => repo.header(path)?.packageName === "main" && (baseName(path) === "main.go" || namesake(path)),
  );
  const facades = code.filter((path) => namesake(path) && modules.some(({ folder }) => folder === folderOf(path)));
  return {
    name: modules[0]?.path,
    entryPoints: [...new Set([...facades, ...commands.sort((a, b) => a.split("/").length - b.split("/").length)])],
    stack: [...new Set(modules.flatMap(({ requires }) => requires))].filter(
      (path) => !modules.some((module) => module.path === path),
    ),
  };
}
