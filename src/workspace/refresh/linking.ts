import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { crc32 } from "node:zlib";
import { preludeFacts } from "../../extract/preludes.js";
import type { RepoFiles, Resolution } from "../../languages/language.js";
import { createLinker } from "../../link/linker.js";
import type { Linker, LinkHost, RefSink } from "../../link/types.js";
import { messageOf } from "../../model/errors.js";
import type { Problem } from "../../model/snapshot.js";
import { type Draft, LostFacts } from "./draft.js";
import { definersIn, type OwnColumns } from "./own-rows.js";

// The linker's results take some twenty times the size of their source, so a large repo gets a new linker now and then.
// A file's links do not depend on what was linked before it.
const HEAP_BYTES = 256 * 1024 * 1024;
const SOURCE_BETWEEN_CHECKS = 6 * 1024 * 1024;

/** The linker, with a failure on one file kept to that file and named. */
export interface Linking extends Pick<LinkHost, "repo" | "paths">, Pick<Linker, "resolverFor"> {
  symbolStart: Uint32Array;
  problems: Problem[];
  resolveImports(file: number): readonly Resolution[];
  /** Changes when a module that the file can see does. */
  digestModules(file: number): number;
  bindReferences(file: number, sink: RefSink): Promise<void>;
}

export async function startLinking(draft: Draft, repo: RepoFiles, own: OwnColumns): Promise<Linking> {
  const paths = draft.listing.indexed;
  const host: LinkHost = { repo, paths, facts: draft.facts, prelude: preludeFacts, definers: definersIn(own) };
  const problems: Problem[] = [];
  const note = (file: number, what: string, error: unknown) => {
    if (error instanceof LostFacts) throw error;
    problems.push({
      path: paths[file],
      kind: "partial",
      detail: `${what} could not be linked: ${messageOf(error)}`,
    });
  };
  let linker = await createLinker(host);
  let bytesLinked = 0;
  const restart = async () => {
    draft.forgetFacts();
    linker = await createLinker(host);
  };
  return {
    repo,
    paths,
    symbolStart: own.symbolStart,
    problems,
    resolverFor: (path) => linker.resolverFor(path),
    resolveImports(file) {
      try {
        return linker.resolveImports(file);
      } catch (error) {
        note(file, "imports", error);
        return repo.header(paths[file])!.imports.map(() => ({ kind: "unresolved" }));
      }
    },
    digestModules(file) {
      try {
        return digestResolutions(linker.modulesInSight(file));
      } catch (error) {
        note(file, "imports", error);
        return 0;
      }
    },
    async bindReferences(file, sink) {
      try {
        linker.bindReferences(file, sink);
      } catch (error) {
        note(file, "references", error);
        // Its memo now holds unfinished results.
        await restart();
      }
      bytesLinked += own.fileBytes[file];
      if (bytesLinked < SOURCE_BETWEEN_CHECKS) return;
      bytesLinked = 0;
      if (process.memoryUsage().heapUsed < HEAP_BYTES) return;
      await restart();
      collectGarbage();
    },
  };
}

/** A package's file list is left out: its importers depend on names, not on files. */
function digestResolutions(resolutions: readonly Resolution[]): number {
  const stable = resolutions.map((resolution) => {
    if (resolution.kind !== "module") return resolution;
    return [resolution.id, resolution.isPackage ? resolution.files.length > 0 : resolution.files];
  });
  return crc32(JSON.stringify(stable));
}

/** Left alone, V8 lets several dropped linkers pile up first. Now is when collecting is cheapest: little is alive. */
function collectGarbage(): void {
  const exposed = globalThis.gc;
  if (exposed) return void exposed();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  setFlagsFromString("--no-expose-gc");
}
