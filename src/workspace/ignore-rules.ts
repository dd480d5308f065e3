import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { readRegularFile } from "../guard/regular-file.js";
import { statOf } from "../store/stamp.js";

const MAX_IGNORE_BYTES = 16 * 1024 * 1024;

/** What git would make of a tree's `.gitignore` files, for a tree that git does not keep. A folder's path ends in `/`. */
export function gitignoreRules(root: string): (path: string) => boolean {
  const byFolder = new Map<string, Ignore>();
  const rulesOf = (folder: string): Ignore => {
    let rules = byFolder.get(folder);
    if (!rules) {
      const inherited = folder ? rulesOf(folderOf(folder)) : noRules();
      const own = patternsIn(path.join(root, folder, ".gitignore")).map((pattern) => rebased(pattern, folder));
      rules = own.length ? noRules().add(inherited).add(own) : inherited;
      byFolder.set(folder, rules);
    }
    return rules;
  };
  return (file) => rulesOf(folderOf(file)).ignores(file);
}

function noRules(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

function folderOf(file: string): string {
  return file.slice(0, file.lastIndexOf("/", file.length - 2) + 1);
}

function patternsIn(file: string): string[] {
  try {
    const text = statOf(file) ? new TextDecoder().decode(readRegularFile(file, file, MAX_IGNORE_BYTES)) : "";
    return text.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));
  } catch {
    // Git too passes over one that it cannot open.
    return [];
  }
}

/** A nested file's pattern as seen from the root, so that one list, in which the last match wins, holds them all. */
function rebased(line: string, folder: string): string {
  if (!folder) return line;
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
  const base = folder.replace(/[\\*?[]/g, "\\$&");
  return `${negation}/${base}${isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
}
