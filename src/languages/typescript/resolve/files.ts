import type { Module, RepoFiles, Resolution } from "../../language.js";
import { childOf } from "../../paths.js";

export type Found = Extract<Resolution, { kind: "module" | "asset" }>;

const SOURCE = /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i;
export const DECLARATION = /\.d\.[cm]?ts$/;
export const JAVASCRIPT = /\.([cm]?js|jsx)$/;

const TYPESCRIPT_FIRST = [".ts", ".tsx", ".js", ".jsx", ".d.ts", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".json"];
const JAVASCRIPT_FIRST = [...new Set([".js", ".jsx", ...TYPESCRIPT_FIRST])];
/** What a specifier's extension may stand for, since TypeScript has imports name the compiled file. */
const WRITTEN_AS: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".ts", ".jsx", ".d.ts"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};
/** React Native picks one of these for the platform that it builds. */
const PLATFORMS = [".native", ".ios", ".android", ".web"];

/** The file that a path means, with or without its extension. `fromJavaScript` prefers the file that Node would run. */
export function findFile(repo: RepoFiles, path: string, fromJavaScript = false): Found | undefined {
  const withFirst = (stem: string, extensions: string[]) => {
    const extension = extensions.find((candidate) => repo.has(stem + candidate));
    return extension && stem + extension;
  };
  const written = JAVASCRIPT.exec(path)?.[0];
  const implied = fromJavaScript ? JAVASCRIPT_FIRST : TYPESCRIPT_FIRST;
  const file =
    (written &&
      !(fromJavaScript && repo.has(path)) &&
      withFirst(path.slice(0, -written.length), WRITTEN_AS[written]!)) ||
    (SOURCE.test(path) && repo.has(path) && path) ||
    withFirst(path, implied) ||
    (repo.has(path) && path);
  if (file) return SOURCE.test(file) ? moduleOf(withDeclaration(repo, file)) : { kind: "asset", path: file };
  const variants = PLATFORMS.flatMap((platform) => withFirst(path + platform, implied.slice(0, 4)) ?? []);
  return variants.length > 0 ? moduleOf(variants) : undefined;
}

export function findIndex(repo: RepoFiles, folder: string, fromJavaScript = false): Found | undefined {
  return findFile(repo, childOf(folder, "index"), fromJavaScript);
}

export function moduleOf(files: readonly string[]): Module {
  return { kind: "module", id: files.join("+"), files };
}

/** The first thing that `find` finds among the candidates. */
export function firstFound<Candidate, Result>(
  candidates: Iterable<Candidate>,
  find: (candidate: Candidate) => Result | undefined,
): Result | undefined {
  for (const candidate of candidates) {
    const found = find(candidate);
    if (found) return found;
  }
  return undefined;
}

/** The code comes first, so that a use binds to what runs; the declaration file adds the types. */
function withDeclaration(repo: RepoFiles, file: string): string[] {
  const declaration = file.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
  return declaration !== file && repo.has(declaration) ? [file, declaration] : [file];
}
