import type { ProjectDescription, RepoFiles } from "../language.js";

export function describeProject(_repo: RepoFiles): ProjectDescription {
  return { entryPoints: [], stack: [] };
}
