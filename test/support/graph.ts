import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { onTestFinished } from "vitest";
import { createRepoLocalGraft } from "../../src/index.js";
import { type Columns, EdgeFlag, Snapshot } from "../../src/model/snapshot.js";
import { TextColumn } from "../../src/model/text-column.js";
import { type Files, makeRepo } from "./repo.js";

/** A repo with these files, and a way to call a tool on it that gives the data with its `text`. */
export function openRepo(files: Files) {
  const root = makeRepo(files);
  const graft = createRepoLocalGraft({ cwd: root });
  onTestFinished(() => graft.close());
  const call = async (tool: string, args: object = {}) => {
    const { data, text } = await graft.reply(tool, args);
    return { ...data, text };
  };
  return { root, call };
}

export function realTokens(text: string): number {
  return countTokens(text, { disallowedSpecial: new Set() });
}

/** A snapshot that has files and loading imports only. `targets[f]` lists what file `f` imports. */
export function snapshotOfEdges(targets: number[][], paths = targets.map((_, file) => `f${file}.ts`)): Snapshot {
  const rows = targets.map((list, file) => [...new Set(list)].filter((to) => to !== file).sort((a, b) => a - b));
  const edgeStart = new Uint32Array(rows.length + 1);
  rows.forEach((list, file) => {
    edgeStart[file + 1] = edgeStart[file] + list.length;
  });
  const edgeTarget = Uint32Array.from(rows.flat());
  const columns = {
    path: TextColumn.of(paths),
    fileFlags: new Uint8Array(rows.length),
    fileRank: new Float32Array(rows.length).fill(1 / rows.length),
    edgeStart,
    edgeTarget,
    edgeUses: edgeTarget.map((to) => 1 + (to % 5)),
    edgeFlags: new Uint8Array(edgeTarget.length).fill(EdgeFlag.Imported | EdgeFlag.Loaded),
  };
  return new Snapshot({ languages: [], problems: [], builtAt: 0 }, columns as Columns);
}
