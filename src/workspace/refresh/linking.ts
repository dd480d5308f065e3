import type { Resolution } from "../../languages/language.js";
import { createLinker } from "../../link/linker.js";
import type { LinkHost, RefSink } from "../../link/types.js";
import { messageOf } from "../../model/errors.js";
import type { Problem } from "../../model/snapshot.js";
import { LostFacts } from "./draft.js";

/** The linker, with a failure on one file kept to that file and named. */
export interface Linking extends Pick<LinkHost, "repo" | "paths"> {
  symbolStart: Uint32Array;
  problems: Problem[];
  resolveImports(file: number): readonly Resolution[];
  bindReferences(file: number, sink: RefSink): Promise<void>;
}

export async function startLinking(host: LinkHost, symbolStart: Uint32Array): Promise<Linking> {
  const { repo, paths } = host;
  const problems: Problem[] = [];
  const note = (file: number, what: string, error: unknown) => {
    if (error instanceof LostFacts) throw error;
    problems.push({
      path: paths[file],
      kind: "partial",
      detail: `Its ${what} could not be linked: ${messageOf(error)}`,
    });
  };
  let linker = await createLinker(host);
  return {
    repo,
    paths,
    symbolStart,
    problems,
    resolveImports(file) {
      try {
        return linker.resolveImports(file);
      } catch (error) {
        note(file, "imports", error);
        return repo.header(paths[file])!.imports.map(() => ({ kind: "unresolved" }));
      }
    },
    async bindReferences(file, sink) {
      try {
        linker.bindReferences(file, sink);
      } catch (error) {
        note(file, "references", error);
        // Its memo now holds unfinished results.
        linker = await createLinker(host);
      }
    },
  };
}
