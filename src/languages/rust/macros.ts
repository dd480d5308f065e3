import { AMBIENT_PREFIX, RefKind, SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { attributesOf } from "./attributes.js";
import { keepsType } from "./expressions.js";
import { followPath, partsOfPath } from "./paths.js";
import { OK } from "./patterns.js";

const EXPRESSION_MACROS =
  /(?<![\w$])((?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|format_args|panic|unreachable|todo|unimplemented|dbg)!(?=\()|(?<![\w:$])vec!(?=\[)/g;

/** The standard macros take plain expressions. Without their `!` they parse as calls, and `vec![]` as an array. */
export function unwrapExpressionMacros(text: string): string {
  return text.replace(EXPRESSION_MACROS, (macro, name) => (name ? `${name} ` : " ".repeat(macro.length)));
}

export const MACRO_HANDLERS: Record<string, Handler> = {
  "macro.definition": (r, node) => {
    const { tree } = r;
    const name = tree.child(node, "name");
    const flags = attributesOf(r, node).some((text) => text.includes("macro_export")) ? SymbolFlag.Exported : 0;
    const symbol = r.declare({ node, name, kind: "macro", flags, body: tree.nextSibling(name) }, Space.Callable);
    // With `#[macro_use]`, the rest of the crate sees it too.
    if (!r.frame) r.export(AMBIENT_PREFIX + tree.text(name), r.symbolTerm(symbol));
    r.inside(symbol, () => {
      for (const rule of tree.children(node)) readTokens(r, tree.child(rule, "right"));
    });
    return UNKNOWN;
  },
  macro: (r, node) => {
    const { names } = partsOfPath(r, r.tree.child(node, "macro"));
    const macro = followPath(r, names, Space.Callable, () => {});
    r.reference(macro, names[names.length - 1], RefKind.Call);
    readTokens(r, r.tree.find(node, "token_tree"));
    return UNKNOWN;
  },
};

const STARTS_PATH = /^(identifier|self|crate|super)$/;
const DECLARES = /^(fn|let|mut|struct|enum|mod|type|const|static|trait|for|'|\$)$/;

/** Reads the paths, calls and method chains among a macro's tokens, which the parser leaves without structure. */
function readTokens(r: Reader, list: Node): void {
  const { tree, terms } = r;
  let value: Term = UNKNOWN;
  let receiver: Term = UNKNOWN;
  for (let token = list + 1; list >= 0 && token < tree.after[list]; token = tree.after[token]) {
    const kind = tree.kind(token);
    const before = tree.kind(tree.previousSibling(token));
    if (kind.startsWith("token_")) {
      readTokens(r, token);
      value = tree.kind(token + 1) === "(" ? terms.first(terms.call(value), receiver) : UNKNOWN;
      receiver = UNKNOWN;
    } else if (kind === "?") value = terms.key(value, OK);
    else if (kind === "identifier" && before === ".") {
      receiver = keepsType(tree.text(token)) ? value : UNKNOWN;
      value = r.useMember(value, token, isCalled(r, token) ? RefKind.Call : RefKind.Read);
    } else if (STARTS_PATH.test(kind) || tree.text(token) === "$crate") {
      const names = [token];
      while (tree.kind(tree.nextSibling(token)) === "::" && STARTS_PATH.test(tree.kind(token + 2))) {
        token += 2;
        names.push(token);
      }
      value = readTokenPath(r, names, before);
    } else if (kind === "string_literal") value = r.visit(token);
    else if (kind !== ".") value = UNKNOWN;
  }
}

function readTokenPath(r: Reader, names: Node[], before: string): Term {
  const { tree } = r;
  const last = names[names.length - 1];
  const after = tree.kind(tree.nextSibling(last));
  if (names.length === 1 && tree.kind(last) === "self") return r.self;
  if (names.length === 1 && (after === ":" || (DECLARES.test(before) && !/^\p{Lu}/u.test(tree.text(last))))) {
    // A name that the tokens declare hides any outer one, and its type is not known.
    return before === "let" && r.frame ? r.local(last, UNKNOWN) : UNKNOWN;
  }
  const kind = isCalled(r, last) || after === "!" ? RefKind.Call : RefKind.Read;
  const space = after === "!" ? Space.Callable : /^\p{Lu}/u.test(tree.text(last)) ? Space.Any : Space.Value;
  const term = followPath(r, names, space, (each, name) =>
    r.reference(each, name, name === last ? kind : RefKind.Type),
  );
  return r.terms.op(term) === Op.Import ? UNKNOWN : term;
}

function isCalled({ tree }: Reader, name: Node): boolean {
  return tree.kind(tree.nextSibling(name)) === "token_tree" && tree.kind(name + 2) === "(";
}
