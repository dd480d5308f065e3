import type { Language, RepoFiles, Resolution, Resolver } from "../languages/language.js";
import type { Facts, RefKind } from "../model/facts.js";
import type { Binding } from "../model/snapshot.js";

/** What the linker may ask of its caller. Files are numbered as in the snapshot being built. */
export interface LinkHost {
  repo: RepoFiles;
  /** The indexed files, in path order. */
  paths: readonly string[];
  /** Asked once for a file, and only when the linker has to look into it. Undefined for a skipped file. */
  facts(file: number): Facts | undefined;
  /** The files that define a symbol of this name. */
  definers(name: string): readonly number[];
  /** The facts of a language's declarations of its built-in types, if it has any. */
  prelude(language: Language): Facts;
}

/**
 * Receives a file's references in order of line and column. `file` and `symbol` (its position in that file) give the
 * target; for `Binding.Unbound`, `file` is -1 and `symbol` is the hash of the name, as a signed number.
 */
export type RefSink = (
  binding: Binding,
  file: number,
  symbol: number,
  kind: RefKind,
  line: number,
  column: number,
  within: number,
) => void;

export interface Linker {
  /** One for each of the file's `Facts.imports`. It reads `RepoFiles.header`, not the file's facts. */
  resolveImports(file: number): readonly Resolution[];
  /** Undefined if no file of that family of languages is left. */
  resolverFor(path: string): Resolver | undefined;
  /** A file's resolutions, with what the implied ones lead to and the modules that provide for the file. */
  modulesInSight(file: number): readonly Resolution[];
  bindReferences(file: number, sink: RefSink): void;
}
