import { namesIn } from "../graph/lookup.js";
import { type SymbolNode, symbolTree, withDescendants } from "../graph/symbol-diff.js";
import { detectLanguage, mayBeScript } from "../languages/detect.js";
import { GraftError, type Refusal } from "../model/errors.js";
import { readBlob } from "./blobs.js";
import { type FileSide, isRegularFile } from "./changed-files.js";
import { fields, runGit } from "./git.js";
import type { HistoryHost } from "./host.js";
import { resolveCommit } from "./refs.js";

export interface SymbolAtRef {
  path: string;
  /** With its owners, as in `Context.json`. */
  qualifiedName: string;
  symbol: SymbolNode["symbol"];
  /** Its members. */
  children: SymbolNode[];
  /** From its doc comment to its end, redacted. */
  text: string;
}

export interface SearchAtRef {
  commit: string;
  /** In path and source order. */
  matches: SymbolAtRef[];
  /** Set if `path` is itself withheld. */
  refusal?: Refusal;
  /** Files that hold the name but could not be parsed. */
  skipped: string[];
}

/**
 * The definitions that a name (`json`, `Context.json`, `Config::new`) had at a ref, in a located file or folder if one
 * is given. Throws `BAD_REF`, and `NOT_FOUND` for a path that the commit lacks.
 */
export async function findSymbolsAtRef(host: HistoryHost, ref: string, query: string, path = ""): Promise<SearchAtRef> {
  const commit = await resolveCommit(host, ref);
  const found: SearchAtRef = { commit, matches: [], skipped: [] };
  const refusal = path ? host.refusal(path) : undefined;
  if (refusal) return { ...found, refusal };
  const files = await filesAt(host, commit, path);
  if (path && !files.length) throw new GraftError("NOT_FOUND", `${path} is not in ${ref}.`);

  const parts = namesIn(query);
  const lacking = await filesLacking(host, commit, parts.at(-1) ?? "", path);
  const { extensions } = await host.config();
  const mayBeCode = (path: string) => mayBeScript(path) || detectLanguage(path, extensions, () => undefined);
  const candidates = files.filter((file) => isRegularFile(file) && mayBeCode(file.path) && !lacking.has(file.path));
  const reads = await Promise.all(candidates.map((file) => textOf(host, file, found.skipped)));
  const texts = reads.flat();
  (await host.factsOf(texts, "symbols")).forEach((facts, i) => {
    const { path, text } = texts[i];
    if (!facts && detectLanguage(path, extensions, () => text)) found.skipped.push(path);
    for (const { name, symbol, children } of withDescendants(symbolTree(facts?.symbols ?? []))) {
      if (symbol.name !== query && !`.${name}`.endsWith(`.${parts.join(".")}`)) continue;
      const lines = text.split(/\r?\n/).slice(symbol.firstLine - 1, symbol.endLine);
      found.matches.push({ path, qualifiedName: name, symbol, children, text: lines.join("\n") });
    }
  });
  return found;
}

/** The files of a commit that are one of `paths` or lie in one; with none, all. */
export async function filesAt(host: HistoryHost, commit: string, ...paths: string[]): Promise<Required<FileSide>[]> {
  const listed = await runGit(host.root, ["ls-tree", "-r", "-z", commit, "--", ...paths.filter(Boolean)]);
  return fields(listed).map((record) => {
    const tab = record.indexOf("\t");
    const [mode, , blob] = record.slice(0, tab).split(" ");
    return { path: record.slice(tab + 1), mode, blob };
  });
}

/** Git takes UTF-16 for binary and cannot search it, so it is asked only which text files need no look. */
async function filesLacking(host: HistoryHost, commit: string, name: string, path: string): Promise<Set<string>> {
  const args = ["grep", "-L", "-I", "-z", "-F", "--no-color", "--no-recurse-submodules", "-f", "-", commit];
  const listed = await runGit(host.root, [...args, "--", path || "."], {
    input: `${name}
`,
    tolerate: [1],
  });
  return new Set(fields(listed).map((record) => record.slice(commit.length + 1)));
}

async function textOf(host: HistoryHost, { path, blob }: Required<FileSide>, skipped: string[]) {
  try {
    const read = await readBlob(host, path, blob);
    return "text" in read ? [{ path, text: read.text }] : [];
  } catch (error) {
    if (!(error instanceof GraftError && error.code === "TOO_LARGE")) throw error;
    skipped.push(path);
    return [];
  }
}
