// What statements create and use. Names are exported in lower case and without their schema, and columns as `table.column`.
import { groupBy, once } from "../../model/collections.js";
import { RefKind, SymbolFlag, type SymbolKind } from "../../model/facts.js";
import { hashName } from "../../model/hash.js";
import { wordSet } from "../../model/spelling.js";
import { Op } from "../../model/terms.js";
import { type Module, type RepoFiles, type Resolver, UNRESOLVED } from "../language.js";
import { folderOf } from "../paths.js";
import type { Reader, Syntax } from "../reading/reader.js";
import { statementsOf, type Token } from "./statements.js";

const KINDS = new Map<string, SymbolKind>([
  ["table", "struct"],
  ["view", "struct"],
  ["function", "function"],
  ["procedure", "function"],
  ["proc", "function"],
  ["trigger", "function"],
  ["type", "type"],
  ["domain", "type"],
  ["sequence", "variable"],
]);
const BEFORE_TABLE = wordSet("from join into update table references truncate view using");
const FILLERS = wordSet("if not exists only lateral concurrently");
const NO_COLUMN = wordSet("constraint primary foreign unique key index check exclude like fulltext spatial period");
const KEYWORDS = wordSet(`add after all alter and any as asc before begin between by cascade case check column commit
  conflict constraint create cross declare default delete desc distinct do drop each else end except execute exists
  false for foreign from full function grant group having if in index inner insert intersect into is join key language
  left like limit materialized not null nothing of offset on only or order outer over partition primary procedure
  references replace restrict return returning returns right row select set stdin table then to trigger true union
  unique update using values view when where with`);
/** Past this many tables in a statement, a bare column is only a mention. */
const MOST_TABLES = 8;

function readStatement(r: Reader, tokens: Token[]): void {
  const declared = new Set<Token>();
  const symbol = tokens[0].key === "create" ? readCreate(r, tokens, declared) : -1;
  const uses = tablesIn(tokens, declared);
  if (tokens[0].key === "alter" && uses.length) readAddedColumns(r, tokens, uses[0].name, declared);
  const created = r.symbols[symbol]?.kind === "struct" ? [r.symbols[symbol].name.toLowerCase()] : [];
  r.inside(symbol, () => readUses(r, tokens, uses, declared, created));
}

function readCreate(r: Reader, tokens: Token[], declared: Set<Token>): number {
  const keyword = tokens.slice(0, 8).findIndex(({ key }) => KINDS.has(key) || key === "index" || key === "on");
  const kind = KINDS.get(tokens[keyword]?.key);
  const at = nameAt(tokens, keyword + 1);
  if (!kind || at < 0) return -1;
  const symbol = define(r, tokens[at], kind, tokens.at(-1)!.end, ` ${tokens[keyword].key}`, declared);
  r.export(tokens[at].key, r.symbolTerm(symbol));
  if (tokens[keyword].key !== "table" || tokens[at + 1]?.key !== "(") return symbol;
  for (let i = at + 2; tokens[i]?.depth > 0; i++) {
    const startsItem = i === at + 2 || (tokens[i - 1].key === "," && tokens[i - 1].depth === 1);
    if (!startsItem || !isColumn(tokens[i])) continue;
    r.inside(symbol, () => defineColumn(r, tokens[at], tokens, i, declared));
  }
  return symbol;
}

function readAddedColumns(r: Reader, tokens: Token[], table: Token, declared: Set<Token>): void {
  tokens.forEach(({ key, depth }, i) => {
    const at = key === "add" && depth === 0 ? nameAt(tokens, tokens[i + 1]?.key === "column" ? i + 2 : i + 1) : -1;
    if (at >= 0 && isColumn(tokens[at])) r.symbols[defineColumn(r, table, tokens, at, declared)].owner = table.text;
  });
}

function isColumn({ key, isName, isQuoted }: Token): boolean {
  return isQuoted || (isName && !NO_COLUMN.has(key));
}

function defineColumn(r: Reader, table: Token, tokens: Token[], at: number, declared: Set<Token>): number {
  const { depth, end: nameEnd } = tokens[at];
  let last = at;
  const ends = (token?: Token) => !token || token.depth < depth || (token.depth === depth && /^[,;]$/.test(token.key));
  while (!ends(tokens[last + 1])) last++;
  const { end } = tokens[last];
  const symbol = define(r, tokens[at], "field", end, r.tree.source.slice(nameEnd, end), declared);
  r.export(`${table.key}.${tokens[at].key}`, r.symbolTerm(symbol));
  return symbol;
}

function define(r: Reader, name: Token, kind: SymbolKind, end: number, signature: string, declared: Set<Token>) {
  declared.add(name);
  const span = { start: name.start + Number(name.isQuoted), end, signature: name.text + signature };
  return r.define({ node: 0, name: 0, label: name.text, kind, flags: SymbolFlag.Exported, span });
}

/** Where the last part stands of the qualified name that starts at `from`, or -1. */
function nameAt(tokens: Token[], from: number): number {
  let at = from;
  while (FILLERS.has(tokens[at]?.key) && !tokens[at].isQuoted) at++;
  // A template's tag may have stood for the schema.
  if (tokens[at]?.key === ".") at++;
  while (tokens[at]?.isName && tokens[at + 1]?.key === ".") at += 2;
  return isPlainName(tokens[at]) ? at : -1;
}

function isPlainName(token: Token | undefined): boolean {
  return Boolean(token?.isQuoted || (token?.isName && !KEYWORDS.has(token.key)));
}

interface TableUse {
  name: Token;
  alias: Token | undefined;
}

function tablesIn(tokens: Token[], declared: Set<Token>): TableUse[] {
  const isIndex =
    tokens[0].key === "create" && tokens.slice(1, 5).some(({ key }) => /^(index|trigger|policy)$/.test(key));
  const uses: TableUse[] = [];
  tokens.forEach(({ key }, i) => {
    if (!BEFORE_TABLE.has(key) && !(key === "on" && isIndex && uses.length === 0)) return;
    for (let at = nameAt(tokens, i + 1); at >= 0 && !declared.has(tokens[at]); ) {
      const next = tokens[at + 1]?.key === "as" ? at + 2 : at + 1;
      const alias = isPlainName(tokens[next]) ? tokens[next] : undefined;
      uses.push({ name: tokens[at], alias });
      const after = alias ? next + 1 : at + 1;
      at = tokens[after]?.key === "," && /^(from|table|truncate)$/.test(key) ? nameAt(tokens, after + 1) : -1;
    }
  });
  return uses;
}

/** `created` is the table or view that the statement creates, if any. */
function readUses(r: Reader, tokens: Token[], uses: TableUse[], declared: Set<Token>, created: string[]): void {
  const { terms } = r;
  const use = (name: string, token: Token, kind = RefKind.Read) =>
    r.referenceAt(terms.make(Op.Global, terms.name(name), terms.list([])), token.start + Number(token.isQuoted), kind);
  // `WITH name AS (` makes a table for this statement alone.
  const isLocal = (token: Token, i: number) =>
    tokens[i + 1]?.key === "as" && tokens[i + 2]?.key === "(" && !declared.has(token);
  const locals = new Set(tokens.filter(isLocal).map(({ key }) => key));
  /** By name and by alias. */
  const tables = new Map<string, string>();
  for (const { name, alias } of uses.filter(({ name }) => !locals.has(name.key))) {
    use(name.key, name);
    for (const token of alias ? [name, alias] : [name]) {
      tables.set(token.key, name.key);
      declared.add(token);
    }
  }
  const all = [...new Set([...created, ...tables.values()])];
  for (const [i, token] of tokens.entries()) {
    const [qualifier, before, after] = [tokens[i - 2], tokens[i - 1], tokens[i + 1]];
    if (!isPlainName(token) || declared.has(token) || after?.key === "." || locals.has(token.key)) continue;
    if (after?.key === "(") use(token.key, token, RefKind.Call);
    // The name after a column's own is its type.
    else if (created.length && declared.has(before)) use(token.key, token, RefKind.Type);
    else {
      const isOwned = before?.key === "." || (before?.key === "(" && tables.has(qualifier?.key));
      const owners = isOwned ? [tables.get(qualifier?.key) ?? []].flat() : all.length > MOST_TABLES ? [] : all;
      for (const table of owners) use(`${table}.${token.key}`, token);
    }
  }
}

export function syntax(): Syntax {
  return {
    queries: [],
    handlers: {},
    hasCode: () => false,
    readFile(r) {
      for (const tokens of statementsOf(r.tree.source)) readStatement(r, tokens);
    },
    // What a dialect takes for layout is not known, so every character counts.
    finish(facts, { source }) {
      facts.outsideHash = hashName(source.replaceAll("\r\n", "\n"));
      facts.syntaxHash = facts.outsideHash;
    },
  };
}

/** A name means the one of its own folder, where a repo has a schema for each of several databases. */
export function createResolver(repo: RepoFiles): Resolver {
  const files = once(() => repo.paths.filter((path) => repo.languageOf(path)?.family === "sql"));
  const byFolder = once(() => groupBy(files(), folderOf));
  const moduleOf = (id: string, files: string[] = []): Module => ({ kind: "module", id: `(sql ${id})`, files });
  return {
    resolve: () => UNRESOLVED,
    ambient: (from) => [moduleOf(`${folderOf(from)}/`, byFolder().get(folderOf(from))), moduleOf("", files())],
  };
}
