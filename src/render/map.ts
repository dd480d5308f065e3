import type { Refusal } from "../model/errors.js";
import type { SymbolKind } from "../model/facts.js";

export const MAP_DETAILS = ["names", "signatures", "code"] as const;
export type MapDetail = (typeof MAP_DETAILS)[number];

/** What a map shows. */
export interface RepoMap {
  /** `tree` nests the files under their folders; `list` gives them best first. */
  layout: "tree" | "list";
  directory: string;
  summary: string;
  /** The lines before the files: an application's parts, routes and models, or the call path that a task asks for. */
  about?: string[];
  /** Best first. */
  files: MapFile[];
  folders: MapFolder[];
  tests: string[];
  notes: string[];
  refused?: Refusal[];
  /** How many files there were to show. */
  total: number;
}

export interface MapFile {
  path: string;
  lang: string;
  score: number;
  why?: string;
  /** Best first. */
  symbols: MapSymbol[];
  /** Matching lines outside every definition. */
  code?: CodeRun[];
}

export interface MapSymbol {
  name: string;
  /** What it is a member of, as in `Outer.Inner`. */
  owner?: string;
  kind: SymbolKind;
  exported: boolean;
  startLine: number;
  endLine: number;
  signature?: string;
  code?: CodeRun[];
}

/** Consecutive lines of source. */
export interface CodeRun {
  startLine: number;
  text: string;
}

export interface MapFolder {
  path: string;
  /** The indexed files in it, at any depth. */
  files: number;
  /** Names of files and folders right in it that have no line of their own. */
  also: string[];
  /** How many more of those there are. */
  omitted: number;
  /** What it is, in its own words or as a kind, such as "migrations". */
  about?: string;
}

const TYPE_KINDS = new Set<SymbolKind>(["class", "struct", "trait", "enum"]);
const MAX_LINE_LENGTH = 160;
/** After a gap, a deeper indent tells nothing more. */
const MAX_RUN_INDENT = 4;
const MAX_SIGNATURE_LENGTH = 100;
const MAX_HEADER_LENGTH = 60;
const MAX_TYPE_PARAMETERS_LENGTH = 12;

export function formatMap(map: RepoMap): string {
  return [
    map.layout === "tree" ? map.summary : "",
    ...(map.about ?? []),
    ...(map.layout === "tree" ? treeLines(map) : map.files.flatMap(listLines)),
    map.tests.length ? `tests: ${map.tests.join(" ")}` : "",
    ...(map.refused ?? []).map(({ path, reason, reasonDetail }) => `${reason} ${path}: ${reasonDetail}`),
    map.layout === "list" && map.total === 0 ? map.summary : "",
    ...map.notes,
    map.files.length < map.total ? `${map.files.length} of ${map.total} files; more: raise budget or give path` : "",
  ]
    .filter((line) => line !== "")
    .join("\n");
}

function listLines({ path, why, symbols, code = [] }: MapFile): string[] {
  const lines = [why ? `${path} (${why})` : path];
  let above: MapSymbol | undefined;
  for (const symbol of symbols.filter((symbol) => symbol.code)) {
    lines.push(` ${headerOf(symbol, above)}`, ...codeLines(symbol.code!, symbol.endLine));
    above = symbol;
  }
  const rest = symbols.filter((symbol) => !symbol.code);
  lines.push(...codeLines(code, 0), ...rest.filter((symbol) => symbol.signature).map((one) => ` ${signed(one)}`));
  const names = inlineNames(rest.filter((symbol) => !symbol.signature));
  return lines.length === 1 ? [lines[0] + names] : names ? [...lines, names] : lines;
}

/** With the parameters, unless the source shows them, and with the owner, unless the header above does. */
function headerOf(symbol: MapSymbol, above: MapSymbol | undefined): string {
  const { name, owner, startLine, endLine, code = [] } = symbol;
  const opens = code.some(
    (run) => run.startLine <= startLine && startLine < run.startLine + run.text.split("\n").length,
  );
  const rest = opens ? "" : clip(afterName(symbol), MAX_HEADER_LENGTH);
  const label = owner && owner === above?.owner ? `.${name}` : qualified(symbol);
  return `${label}:${startLine}${endLine > startLine ? `-${endLine}` : ""}${rest && ` ${rest}`}`;
}

/** Numbered and without their common indent. `...` stands for each gap, and for the rest up to `endLine`. */
function codeLines(runs: CodeRun[], endLine: number): string[] {
  const texts = runs.map((run) => run.text.split("\n"));
  const indents = texts.map((lines) =>
    lines.reduce((least, text) => (text ? Math.min(least, text.search(/\S/)) : least), Infinity),
  );
  const margin = Math.min(...indents);
  return runs.flatMap(({ startLine }, run) => {
    const indent = Math.max(margin, indents[run] - MAX_RUN_INDENT);
    const numbered = texts[run].flatMap((text, i) => (text ? `${startLine + i} ${text.slice(indent)}` : []));
    const cut = run < runs.length - 1 || startLine + texts[run].length <= endLine;
    return cut ? [...numbered, "..."] : numbered;
  });
}

interface TreeNode {
  name: string;
  children: Map<string, TreeNode>;
  file?: MapFile;
  folder?: MapFolder;
}

function treeLines({ directory, files, folders }: RepoMap): string[] {
  const root: TreeNode = { name: "", children: new Map() };
  const nodeAt = (path: string) =>
    path.split("/").reduce((node, name) => {
      if (!node.children.has(name)) node.children.set(name, { name, children: new Map() });
      return node.children.get(name)!;
    }, root);
  for (const file of files) nodeAt(file.path).file = file;
  for (const folder of folders) (folder.path === "." ? root : nodeAt(folder.path)).folder = folder;
  const also = directory === "." && root.folder ? alsoIn(root.folder) : "";
  return [...childLines(root, ""), also && `also:${also}`];
}

/** A folder's own files come before its folders; each kind keeps the order of its best file. */
function childLines({ children }: TreeNode, indent: string): string[] {
  const nodes = [...children.values()];
  const ordered = [...nodes.filter((node) => node.file), ...nodes.filter((node) => !node.file)];
  return ordered.flatMap((node) => nodeLines(node, indent, ""));
}

function nodeLines(node: TreeNode, indent: string, prefix: string): string[] {
  const name = prefix + node.name;
  if (node.file) {
    const { symbols } = node.file;
    const signedOnes = symbols.filter((symbol) => symbol.signature).sort(byLine);
    const names = inlineNames(symbols.filter((symbol) => !symbol.signature));
    return [indent + name + names, ...signedOnes.map((symbol) => `${indent} ${signed(symbol)}`)];
  }
  if (!node.folder && node.children.size === 1) return nodeLines([...node.children.values()][0], indent, `${name}/`);
  const also = node.folder ? alsoIn(node.folder) : "";
  const size = node.folder ? ` ${node.folder.files} file${node.folder.files === 1 ? "" : "s"}` : "";
  const label = also && (node.children.size ? `, also:${also}` : `:${also}`);
  const about = node.folder?.about ? ` (${node.folder.about})` : "";
  return [`${indent}${name}/${size}${about}${label}`, ...childLines(node, `${indent} `)];
}

function alsoIn({ also, omitted }: MapFolder): string {
  return also.length ? ` ${also.join(" ")}${omitted ? ` +${omitted}` : ""}` : "";
}

/** As in ` class Context:293 .req:366`, in source order. */
function inlineNames(symbols: MapSymbol[]): string {
  let open: string | undefined;
  const names = symbols.toSorted(byLine).map((symbol) => {
    const name = symbol.owner && symbol.owner === open ? `.${symbol.name}` : qualified(symbol);
    open = symbol.owner ?? symbol.name;
    return ` ${TYPE_KINDS.has(symbol.kind) && !symbol.owner ? `${symbol.kind} ` : ""}${name}:${symbol.startLine}`;
  });
  return names.join("");
}

/** The signature with the line after the name, as in `Hono.fetch:480 (request)` or `class Hono:16 extends HonoBase`. */
function signed(symbol: MapSymbol): string {
  const { kind, startLine } = symbol;
  const rest = afterName(symbol);
  const label = TYPE_KINDS.has(kind) || kind === "interface" || kind === "type" ? `${kind} ` : "";
  const head = `${label}${qualified(symbol)}:${startLine}`;
  return rest === "" ? head : `${head} ${clip(rest, MAX_SIGNATURE_LENGTH)}`;
}

function afterName({ name, kind, signature = "" }: MapSymbol): string {
  const after = withoutTypeParameters(signature.startsWith(name) ? signature.slice(name.length) : signature);
  const rest = after.replace(/^\??: /, "").trim();
  return rest === kind ? "" : rest;
}

/** Long type parameters would push the parameters out of sight. */
function withoutTypeParameters(text: string): string {
  if (!text.startsWith("<")) return text;
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/<|(?<!=)>/g)) {
    depth += mark === "<" ? 1 : -1;
    if (depth === 0) return index < MAX_TYPE_PARAMETERS_LENGTH ? text : `<...>${text.slice(index + 1)}`;
  }
  return "<...>";
}

/** A line of source as a map shows it. */
export function clipLine(text: string): string {
  return clip(text.trimEnd(), MAX_LINE_LENGTH);
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}...` : text;
}

function qualified({ owner, name }: MapSymbol): string {
  return owner ? `${owner}.${name}` : name;
}

function byLine(a: MapSymbol, b: MapSymbol): number {
  return a.startLine - b.startLine;
}
