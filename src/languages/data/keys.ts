// JSON, YAML and TOML are all maps and lists. Their symbols are keys; a signature never holds a value.
import { SymbolFlag } from "../../model/facts.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import type { Reader } from "../reading/reader.js";

const MAX_DEPTH = 4;
/** No further level is listed once it would take the file past this many symbols. */
const MAX_SYMBOLS = 5000;
const MAX_KEYS = 1000;
const MAX_ITEMS = 50;
const MAX_TITLE = 60;

const MAPS = /^(object|block_mapping|flow_mapping|inline_table)$/;
const LISTS = /^(array|block_sequence|flow_sequence|stream)$/;
const TABLES = /^table(_array_element)?$/;
const WRAPPERS = /^(document|block_node|flow_node|block_sequence_item)$/;
const DECORATIONS = /^(anchor|tag|\w+_directive)$/;
/** The keys whose values tell one item of a list from the next. */
const TITLES = ["name", "id", "title", "kind"];

interface Entry {
  node: Node;
  name: Node;
  label: string;
  /** What holds its own entries. */
  value: Node;
  /** The last node of its range, where that is not `node`. */
  last?: Node;
  entries?: Entry[];
}

export function readKeys(r: Reader): void {
  const { tree } = r;
  const parts = tree.children(0);
  const isToml = parts.some((part) => /^(pair|table)/.test(tree.kind(part)));
  const top = entriesOf(tree, parts.length === 1 && !isToml ? unwrap(tree, parts[0]) : 0);
  for (let level = top, depth = 1, count = top.length; depth < MAX_DEPTH; depth++) {
    const below = level.map(({ value }) => (value < 0 ? [] : entriesOf(tree, value)));
    const next = below.flat();
    count += next.length;
    if (count > MAX_SYMBOLS) break;
    for (const [index, entry] of level.entries()) entry.entries = below[index];
    level = next;
  }
  defineAll(r, top, -1);
}

function defineAll(r: Reader, entries: readonly Entry[], parent: number): void {
  for (const { node, name, label, last, entries: inner = [] } of entries) {
    const body = name === node ? node + 1 : r.tree.after[name];
    const symbol = r.define({ node, name, label, body, kind: "key", flags: SymbolFlag.Exported, parent });
    if (last !== undefined) r.definitions[symbol].push({ node: last, name: last, body: last + 1, kind: "key" });
    defineAll(r, inner, symbol);
  }
}

function entriesOf(tree: SyntaxTree, holder: Node): Entry[] {
  const kind = tree.kind(holder);
  const parts = tree.children(holder);
  const pairs = parts.filter((part) => tree.kind(part).endsWith("pair") || TABLES.test(tree.kind(part)));
  if (pairs.length) return bounded(pairs, MAX_KEYS, "keys", (pair) => pairEntry(tree, pair));
  // What the parser could not fit together still has whole pairs in it.
  if (kind === "ERROR" || tree.has(holder, "ERROR"))
    return parts.flatMap((part) => entriesOf(tree, unwrap(tree, part)));
  if (!(LISTS.test(kind) || holder === 0) || !parts.some((part) => MAPS.test(tree.kind(unwrap(tree, part))))) return [];
  return bounded(parts, MAX_ITEMS, "items", (node, index) => {
    const value = unwrap(tree, node);
    return { node, name: node, label: `[${index}]${titleOf(tree, value)}`, value };
  });
}

/** Those past the limit become one entry that counts them and gives their range. */
function bounded(nodes: Node[], limit: number, noun: string, entryOf: (node: Node, index: number) => Entry): Entry[] {
  if (nodes.length <= limit + 1) return nodes.map(entryOf);
  const node = nodes[limit];
  const rest = {
    node,
    name: node,
    label: `(${nodes.length - limit} more ${noun})`,
    value: NO_NODE,
    last: nodes.at(-1),
  };
  return [...nodes.slice(0, limit).map(entryOf), rest];
}

function pairEntry(tree: SyntaxTree, node: Node): Entry {
  const [name = node, ...rest] = tree.children(node);
  const kind = tree.kind(node);
  if (!TABLES.test(kind))
    return { node, name, label: unquoted(tree.text(name)), value: unwrap(tree, rest[0] ?? NO_NODE) };
  const label = kind === "table" ? unquoted(tree.text(name)) : `${tree.text(name)}[]${titleOf(tree, node)}`;
  // The grammar's table runs on over the comments that lead the next one.
  return { node, name, label, value: node, last: rest.at(-1) ?? name };
}

function titleOf(tree: SyntaxTree, map: Node): string {
  const pairs = tree.children(map).filter((pair) => tree.kind(pair).endsWith("pair"));
  for (const key of TITLES) {
    const pair = pairs.find((each) => unquoted(tree.text(tree.first(each))) === key) ?? NO_NODE;
    const value = unwrap(tree, tree.children(pair)[1] ?? NO_NODE);
    const title = /string|quote_scalar|plain_scalar/.test(tree.kind(value)) ? unquoted(tree.text(value)) : "";
    if (title && title.length <= MAX_TITLE) return `=${title}`;
  }
  return "";
}

function unwrap(tree: SyntaxTree, node: Node): Node {
  if (!WRAPPERS.test(tree.kind(node))) return node;
  return unwrap(tree, tree.children(node).find((child) => !DECORATIONS.test(tree.kind(child))) ?? NO_NODE);
}

function unquoted(text: string): string {
  return text.replace(/^(["'])((?:(?!\1).|\\.)*)\1$/, "$2").replace(/\s*\n\s*/g, " ");
}
