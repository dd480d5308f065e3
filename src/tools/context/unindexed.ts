import type { Snapshot } from "../../model/snapshot.js";
import { languagesOf } from "../graph/repo-size.js";

/** A line on the repo's languages that have more than `least` files and that the index cannot read, if there are any. */
export function unindexedNote(snapshot: Snapshot, least: number): string[] {
  const languages = snapshot.derived(languagesOf).filter(({ indexed, files }) => !indexed && files > least);
  return languages.length ? [`not indexed: ${languages.map(({ name, files }) => `${name} ${files}`).join(", ")}`] : [];
}
