import { memoizeWeakly } from "../../model/collections.js";
import { HASH_SEED, hashName, mix } from "../../model/hash.js";
import { isNameCharacter, standsAsCode } from "../../model/names-in-text.js";
import type { Node, SyntaxTree, Vocabulary } from "../../model/syntax.js";

const enum Role {
  Other,
  String,
  /** Code inside a string, which the reader has seen. */
  Interpolation,
}

const STRING = /string|heredoc_body|nowdoc_body|^(simple|delimited)_symbol$/;
const INTERPOLATION = /interpolat(ion|ed_expression|ed_identifier)|substitution|expansion/;
/** Anything longer is a digest or encoded data. */
const MAX_NAME_LENGTH = 80;

const QUOTES = "\"'`";
const BEFORE_MORE = /%[s(v]|[$#]?\{|["'`] ?[+.]/y;
const AFTER_MORE = /(?<=[+.] ?["'`]|\})[_A-Z]\w{3}/y;

const rolesOf = memoizeWeakly(({ types, named }: Vocabulary) =>
  Uint8Array.from(types, (name, type) => {
    if (!named[type]) return Role.Other;
    return INTERPOLATION.test(name) ? Role.Interpolation : STRING.test(name) ? Role.String : Role.Other;
  }),
);

/** See `Facts.quoted`. */
export function quotedNames(tree: SyntaxTree): Uint32Array {
  const roles = rolesOf(tree.vocabulary);
  const { type, after } = tree;
  const found: number[] = [];
  for (let node = 1; node < after[0]; node++) {
    if (roles[type[node]] === Role.String) node = scanString(tree, node, roles, found) - 1;
  }
  return Uint32Array.from(found);
}

/** Gives the node after the string. */
function scanString(tree: SyntaxTree, string: Node, roles: Uint8Array, found: number[]): Node {
  const { type, after, start, end } = tree;
  let from = start[string];
  if (
    tree.kind(tree.parent[string]) === "expression_statement" &&
    /^\w?("""|''')/.test(tree.source.slice(from, from + 4))
  ) {
    // A docstring is a comment, but for its examples, which may be run.
    for (const { index, 0: example } of tree.text(string).matchAll(/>>>.*/g))
      scanNames(tree, from + index, from + index + example.length, found);
    return after[string];
  }
  for (let node = string + 1; node < after[string]; node++) {
    if (roles[type[node]] !== Role.Interpolation) continue;
    scanNames(tree, from, start[node], found);
    from = end[node];
    node = after[node] - 1;
  }
  scanNames(tree, from, end[string], found);
  return after[string];
}

function scanNames(tree: SyntaxTree, from: number, to: number, found: number[]): void {
  const { source } = tree;
  for (let at = from; at < to; at++) {
    const start = at;
    let hash = HASH_SEED;
    for (let code = source.charCodeAt(at); at < to && isNameCharacter(code); code = source.charCodeAt(++at)) {
      hash = mix(hash, code);
    }
    const isName = at - start > 1 && at - start <= MAX_NAME_LENGTH && source.charCodeAt(start) > 57;
    if (!isName || !standsAsCode(source, start, at)) continue;
    const line = tree.lineAt(start);
    found.push(hash >>> 0, line);
    const part = partOfBuiltName(source, start, at);
    if (part) found.push(hashName(part), line);
  }
}

/** The fixed start or end of a name that code puts together: `on_*` in `"on_" + event`, `*Stemmer` in `f"{kind}Stemmer"`. */
function partOfBuiltName(source: string, start: number, end: number): string | undefined {
  BEFORE_MORE.lastIndex = end;
  if (QUOTES.includes(source[start - 1]) && BEFORE_MORE.test(source)) return `${source.slice(start, end)}*`;
  AFTER_MORE.lastIndex = start;
  return QUOTES.includes(source[end]) && AFTER_MORE.test(source) ? `*${source.slice(start, end)}` : undefined;
}
