import { readdirSync } from "node:fs";
import path from "node:path";
import { statOf } from "../store/stamp.js";
import { gitLayoutAt } from "./root.js";
import { UNWALKED } from "./tree-listing.js";

/** Low guesses: a source file takes several thousand bytes, and its entry in git's index about 100. */
const SOURCE_PER_FILE = 2000;
const INDEX_BYTES_PER_FILE = 100;
/** Enough to tell a large project from a small one. */
const MOST_COUNTED = 600;

/** How much source a project holds, within a few milliseconds and before its files are listed. */
export function guessSourceBytes(root: string): number {
  const layout = gitLayoutAt(root);
  const gitIndex = layout && statOf(path.join(layout.gitDir, "index"));
  return (gitIndex ? gitIndex.size / INDEX_BYTES_PER_FILE : countFiles(root)) * SOURCE_PER_FILE;
}

function countFiles(root: string): number {
  const folders = [root];
  let files = 0;
  for (let at = 0; at < Math.min(folders.length, MOST_COUNTED) && files < MOST_COUNTED; at++) {
    for (const entry of entriesOf(folders[at])) {
      if (!entry.isDirectory()) files++;
      else if (!UNWALKED.has(entry.name)) folders.push(path.join(folders[at], entry.name));
    }
  }
  return files;
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
