import type { RepoFiles, Resolver } from "../language.js";

export function createResolver(_repo: RepoFiles): Resolver {
  return { resolve: () => ({ kind: "unresolved" }) };
}
