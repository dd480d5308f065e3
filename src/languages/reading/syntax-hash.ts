import { hashName, mix } from "../../model/hash.js";
import type { Node, SyntaxTree, Vocabulary } from "../../model/syntax.js";

const enum Role {
  /** Counts by its type. */
  Structure,
  /** Counts by its type and how many statements it holds, since indentation may be all that closes it. */
  Block,
  /** Counts by its text, whatever children it has. */
  Literal,
  /** Counts by its text without white space. */
  Prose,
  /** What a formatter may add or drop; its children still count. */
  Layout,
  Comment,
}

const LAYOUT =
  /^([,;()"'|]|parenthesized_\w+|formal_parameters|required_parameter|string_start|string_end|empty_statement|line_continuation)$/;
const LITERAL =
  /string_content|string_fragment|^(raw_)?string_literal$|^char(acter)?_literal$|_quote_scalar$|^(block_scalar|inline|code_fence_content|indented_code_block|html_block|pipe_table_cell|(minus|plus)_metadata|quoted_key)$/;

const tables = new WeakMap<Vocabulary, { roles: Uint8Array; hashes: Int32Array }>();

/** Continues `seed` over nodes `from` up to `to`, blind to layout and comments, and passing over nodes marked `apart`. */
export function hashSyntax(tree: SyntaxTree, from: Node, to: Node, apart: Uint8Array, seed: number): number {
  const { roles, hashes } = tablesOf(tree.vocabulary);
  const { type, after, start, end, source } = tree;
  const { named } = tree.vocabulary;
  let hash = seed;
  for (let node = from; node < to; ) {
    const kind = type[node];
    const role = roles[kind];
    if (apart[node] || role === Role.Comment) node = after[node];
    else if (role === Role.Layout) node++;
    else if (role === Role.Literal || (named[kind] && after[node] === node + 1)) {
      const blank = role === Role.Prose ? 32 : 0;
      for (let at = start[node]; at < end[node]; at++) {
        const code = source.charCodeAt(at);
        if (code > blank && code !== 13) hash = mix(hash, code);
      }
      node = after[node];
    } else {
      hash = mix(hash, hashes[kind]);
      if (role === Role.Block) {
        for (let child = node + 1; child < after[node]; child = after[child]) {
          if (named[type[child]] && roles[type[child]] === Role.Structure && !apart[child]) hash = mix(hash, 1);
        }
      }
      node++;
    }
  }
  return hash;
}

function tablesOf(vocabulary: Vocabulary) {
  let found = tables.get(vocabulary);
  if (!found) {
    // Where a grammar has no node for a string's content, the string itself is the literal.
    const hasContent = vocabulary.types.some((name) => /string_(content|fragment)/.test(name));
    const roles = Uint8Array.from(vocabulary.types, (name, id) => {
      if (name.endsWith("comment")) return Role.Comment;
      if (LAYOUT.test(name)) return Role.Layout;
      if (!vocabulary.named[id]) return Role.Structure;
      if (LITERAL.test(name) || (!hasContent && name.endsWith("string"))) return Role.Literal;
      return name === "block" ? Role.Block : name === "jsx_text" ? Role.Prose : Role.Structure;
    });
    found = { roles, hashes: Int32Array.from(vocabulary.types, hashName) };
    tables.set(vocabulary, found);
  }
  return found;
}
