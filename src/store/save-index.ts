import path from "node:path";
import { TextColumn } from "../model/text-column.js";
import { createCache, removeAbandonedFiles } from "./cache-folder.js";
import { encodeColumns } from "./column-writer.js";
import { bindingOf, INDEX_FILE, INPUTS_FILE, type Index, type Inputs, type InputsMeta } from "./index-files.js";
import type { OwnFolder } from "./own-folder.js";
import { stampOf, statOf } from "./stamp.js";

/** Writes the inputs, and the index unless it is the one on disk. Throws `WRITE_FAILED`. */
export function saveIndex(folder: OwnFolder, root: string, index: Index, inputs: Inputs): void {
  const binding = bindingOf(createCache(folder), root);
  const stampOnDisk = () => stampOf(statOf(path.join(folder.location, INDEX_FILE)));
  if (index.stamp !== stampOnDisk()) {
    removeAbandonedFiles(folder);
    folder.write(INDEX_FILE, encodeColumns(binding, index.meta, index.columns));
    index.stamp = stampOnDisk();
  }
  const { settings, paths, stamps, entries } = inputs;
  const meta: InputsMeta = { settings, indexId: index.meta.id, indexStamp: index.stamp };
  folder.write(INPUTS_FILE, encodeColumns(binding, meta, { paths: TextColumn.of(paths), stamps, entries }));
}
