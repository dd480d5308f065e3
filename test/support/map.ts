import { onTestFinished } from "vitest";
import { createRepoLocalGraft } from "../../src/index.js";

/** Gives the maps of a folder, each as its data with its text and its paths. */
export function mapper(cwd: string) {
  const graft = createRepoLocalGraft({ cwd });
  onTestFinished(() => graft.close());
  const map = async (args: object = {}) => {
    const { data, text } = await graft.reply("graft_map", args);
    return { ...data, text, paths: data.files.map((file) => file.path) };
  };
  return Object.assign(map, { graft });
}

/** So many files that differ in their number alone. */
export function numbered(count: number, file: (i: number) => [path: string, text: string]) {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => file(i)));
}
