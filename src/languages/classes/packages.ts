import { append } from "../../model/collections.js";
import type { RepoFiles } from "../language.js";
import type { Reader } from "../reading/reader.js";

export function joinPackage(r: Reader, name: string): void {
  if (!` ${r.packageName} `.includes(` ${name} `)) r.packageName = `${r.packageName} ${name}`.trim();
}

/** The files of each package, among `paths`. */
export function filesByPackage(repo: RepoFiles, paths: readonly string[]): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const path of paths) {
    for (const name of repo.header(path)?.packageName.match(/\S+/g) ?? []) append(files, name, path);
  }
  return files;
}
