import { diffSymbols, isReordered, type SymbolChange, type SymbolNode, symbolTree } from "../graph/symbol-diff.js";
import { detectLanguage, mayBeScript } from "../languages/detect.js";
import type { Language } from "../languages/language.js";
import { memoizeWeakly } from "../model/collections.js";
import { GraftError, type Refusal } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import { readBlob } from "./blobs.js";
import { type FilePair, type FileSide, isRegularFile, pathOf, SUBMODULE } from "./changed-files.js";
import type { Declarations } from "./declarations.js";
import type { HistoryHost } from "./host.js";

export interface FileVersion {
  path: string;
  language: Language;
  /** Redacted. */
  text: string;
  /** A digest of what was redacted. */
  hidden?: string;
  facts: Facts;
  symbols: SymbolNode[];
}

export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The path in the base, if it was there. */
  oldPath?: string;
  before?: FileVersion;
  after?: FileVersion;
  /** Of the top-level symbols. */
  changes: SymbolChange[];
  /** Those of `changes` that came from another file or went to one. */
  moves: Map<SymbolChange, { movedFrom?: string; movedTo?: string }>;
  /** Code outside every symbol changed: imports, top-level statements, test callbacks. */
  outside: boolean;
  /** A redacted value changed. Which symbol holds it is unknown, so `outside` is set too. */
  redactedChanged?: boolean;
  /** Why its symbols are unknown, if they are. Anything in it may have changed. */
  unparsed?: "not code" | "submodule" | "symlink" | "too large" | "unreadable";
  /** It has syntax that the parser could not read, so `changes` may be short. */
  partial: boolean;
  /** Its execute bit or its type differs. */
  modeChanged: boolean;
}

type Text = Pick<FileVersion, "path" | "language" | "text" | "hidden">;
type Content = Text | Refusal | NonNullable<FileChange["unparsed"]> | undefined;

/** Enough to keep every parser busy, and few enough to notice a cancellation soon. */
const BATCH = 200;

export async function compareFiles(host: HistoryHost, pairs: readonly FilePair[], signal?: AbortSignal) {
  const files: FileChange[] = [];
  const refused = new Map<string, Refusal>();
  for (let start = 0; start < pairs.length; start += BATCH) {
    signal?.throwIfAborted();
    const batch = pairs.slice(start, start + BATCH);
    const sides = batch.flatMap(({ before, after }) => [before, after]);
    const contents = await Promise.all(sides.map((side) => contentOf(host, side)));
    const versions = await versionsOf(host, contents);
    batch.forEach((pair, i) => {
      const [before, after] = [versions[2 * i], versions[2 * i + 1]];
      for (const side of [before, after]) if (isRefusal(side)) refused.set(side.path, side);
      // A rename across the ban is, to the reader, a file that came or went.
      if (isRefusal(before) || isRefusal(after)) {
        if (pair.before?.path === pair.after?.path) return;
        if (after && !isRefusal(after)) files.push(compare({ after: pair.after }, undefined, after));
        if (before && !isRefusal(before)) files.push(compare({ before: pair.before }, before, undefined));
      } else if (!isUndone(pair, before, after)) files.push(compare(pair, before, after));
    });
  }
  return { files, refused: [...refused.values()] };
}

/** The change from one text of a file to another. */
export async function compareTexts(host: HistoryHost, before: Text, after: Text): Promise<FileChange> {
  const [old, fresh] = (await versionsOf(host, [before, after])) as Version[];
  return compare(
    { before: { path: before.path, mode: "", blob: "" }, after: { path: after.path, mode: "" } },
    old,
    fresh,
  );
}

export const declarationsOf = memoizeWeakly(
  async ({ language, text }: Pick<FileVersion, "language" | "text">): Promise<Declarations> =>
    (await import("./declarations.js")).declarationsIn(language, text),
);

/** Whether the file's code is the same and only its layout or comments differ. */
export function isFormattingOnly(file: FileChange): boolean {
  return file.status === "modified" && !file.unparsed && !file.outside && !file.modeChanged && !file.changes.length;
}

async function contentOf(host: HistoryHost, side: FileSide | undefined): Promise<Content> {
  if (!side) return undefined;
  const { path, blob } = side;
  try {
    if (!isRegularFile(side)) return host.refusal(path) ?? (side.mode === SUBMODULE ? "submodule" : "symlink");
    const { extensions } = await host.config();
    if (!mayBeScript(path) && !detectLanguage(path, extensions, () => undefined))
      return host.refusal(path) ?? "not code";
    const read = blob ? await readBlob(host, path, blob) : host.read(path);
    const language = detectLanguage(path, extensions, () => ("text" in read ? read.text : undefined));
    if (!language) return host.refusal(path) ?? "not code";
    return "text" in read ? { path, language, text: read.text, hidden: read.hidden } : read;
  } catch (error) {
    if (!(error instanceof GraftError) || error.code.startsWith("GIT_") || error.code === "BAD_CONFIG") throw error;
    return error.code === "TOO_LARGE" ? "too large" : "unreadable";
  }
}

type Version = FileVersion | FileChange["unparsed"];

async function versionsOf(host: HistoryHost, contents: Content[]): Promise<(Version | Refusal)[]> {
  const hasText = (content: Content) => typeof content === "object" && "text" in content;
  const parsed = await host.factsOf(contents.filter(hasText));
  let next = 0;
  return contents.map((content) => {
    if (!hasText(content)) return content;
    const facts = parsed[next++];
    return facts ? { ...content, facts, symbols: symbolTree(facts.symbols) } : "unreadable";
  });
}

function isRefusal(version: Version | Refusal): version is Refusal {
  return typeof version === "object" && "reason" in version;
}

function isUndone(pair: FilePair, before: Version, after: Version): boolean {
  if (!pair.restaged || pair.before?.path !== pair.after?.path || pair.before?.mode !== pair.after?.mode) return false;
  return (
    typeof before === "object" &&
    typeof after === "object" &&
    before.text === after.text &&
    before.hidden === after.hidden
  );
}

function compare(pair: FilePair, old: Version, fresh: Version): FileChange {
  const path = pathOf(pair);
  const oldPath = pair.before?.path;
  const status = !pair.before ? "added" : !pair.after ? "deleted" : oldPath === path ? "modified" : "renamed";
  const modeChanged = Boolean(pair.before && pair.after && pair.before.mode !== pair.after.mode);
  const file = { path, status, oldPath, moves: new Map(), modeChanged } as const;
  if (typeof old === "string" || typeof fresh === "string") {
    const unparsed = typeof fresh === "string" ? fresh : (old as FileChange["unparsed"]);
    return { ...file, changes: [], outside: false, partial: false, unparsed };
  }
  const changes = diffSymbols(old?.symbols ?? [], fresh?.symbols ?? []);
  const partial = [old, fresh].some((version) => version?.facts.errorLines.length);
  const isEdit = pair.before?.blob !== pair.after?.blob && old !== undefined && fresh !== undefined;
  // The digest is keyed by the path.
  const redactedChanged =
    isEdit && status === "modified" && Boolean(old.hidden && fresh.hidden) && old.hidden !== fresh.hidden;
  const outside = isEdit && (redactedChanged || changedOutside(old, fresh, changes.length > 0));
  return { ...file, before: old, after: fresh, changes, outside, redactedChanged, partial };
}

function changedOutside(before: FileVersion, after: FileVersion, symbolsChanged: boolean): boolean {
  if (before.facts.outsideHash !== after.facts.outsideHash || isReordered(before.symbols, after.symbols)) return true;
  if (before.path !== after.path && before.text === after.text) return before.hidden !== undefined;
  // The same symbols stand in other places.
  return !symbolsChanged && before.facts.syntaxHash !== after.facts.syntaxHash;
}
