import { type Dirent, readdir } from "node:fs";
import glob from "fast-glob";
import { relativeWithin } from "../guard/paths.js";
import { gitignoreRules } from "./ignore-rules.js";
import { type TreeListing, UNWALKED } from "./tree-listing.js";

/** A tree's files where git cannot say, under the same `.gitignore` rules. */
export async function listWithoutGit(top: string): Promise<TreeListing> {
  const isIgnored = gitignoreRules(top);
  const files: string[] = [];

  // Filtering what the walk reads, not what it returns, keeps it out of ignored folders.
  const readKept = (folder: string, _options: unknown, done: (error: Error | null, kept: Dirent[]) => void) =>
    readdir(folder, { withFileTypes: true }, (error, entries = []) => {
      const prefix = `${relativeWithin(top, folder)}/`.replace(/^\/$/, "");
      const kept = entries.filter(
        (entry) => !UNWALKED.has(entry.name) && !isIgnored(prefix + entry.name + (entry.isDirectory() ? "/" : "")),
      );
      // Taken here because `**` matches no name that holds a line break.
      for (const entry of kept) if (!entry.isDirectory()) files.push(prefix + entry.name);
      done(
        error,
        kept.filter((entry) => entry.isDirectory()),
      );
    });
  await glob("**", { cwd: top, dot: true, suppressErrors: true, fs: { readdir: readKept as never } });

  return { files, inputs: [], ignoredAmong: async (folders) => folders.filter((folder) => isIgnored(`${folder}/`)) };
}
