import { createRequire } from "node:module";
import path from "node:path";

// The build defines these; see scripts/constants.mjs.
declare const GRAFT_VERSION: string;
declare const GRAFT_FACTS_VERSION: string;
declare const GRAFT_INDEX_VERSION: string;
declare const GRAFT_IS_CLI: boolean;

/** This is the CLI's bundle, and not the library's. */
export const IS_CLI: boolean = GRAFT_IS_CLI;
export const VERSION: string = GRAFT_VERSION;
/** Changes with the extractor, the queries and the grammars. */
export const FACTS_VERSION: string = GRAFT_FACTS_VERSION;
/** Changes with anything that shapes a snapshot. */
export const INDEX_VERSION: string = GRAFT_INDEX_VERSION;

let packageRoot: string | undefined;

/** A file of this installation of Graft, such as `installedFile("dist", "graft.cjs")`. */
export function installedFile(...segments: string[]): string {
  // The CLI's bundle lies in `dist/`, and resolving a package takes milliseconds.
  packageRoot ??= path.dirname(
    IS_CLI ? path.dirname(import.meta.url) : createRequire(import.meta.url).resolve("graft-context/package.json"),
  );
  return path.join(packageRoot, ...segments);
}

/** A package that the build puts in `dist/vendor/` (see scripts/vendor.mjs), for code that cannot await an import. */
export function loadVendored<Exports>(name: string): Exports {
  return createRequire(import.meta.url)(installedFile("dist", "vendor", `${name}.cjs`));
}
