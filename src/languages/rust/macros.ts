import { AMBIENT_PREFIX, RefKind, SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { attributesOf } from "./attributes.js";
import { keepsType } from "./expressions.js";
import { followPath, partsOfPath } from "./paths.js";
import { OK } from "./patterns.js";

/** The body of a macro that works as `?` does. Only such a macro has a value. */
const UNWRAPS = /\bmatch \$\w+ \{\s*[\w:$]*(?:Ok|Some|Ready)\((\w+)\) => \1,/;

export const MACRO_HANDLERS: Record<string, Handler> = {
  "macro.definition": (r, node) => {
    const { tree } = r;
    const name = tree.child(node, "name");
    const flags = attributesOf(r, node).some((text) => text.includes("macro_export")) ? SymbolFlag.Exported : 0;
    const symbol = r.declare({ node, name, kind: "macro", flags, body: tree.nextSibling(name) }, Space.Callable);
    if (UNWRAPS.test(tree.text(node))) r.symbols[symbol].value = OUTSIDE;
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
    const payload = r.terms.key(readTokens(r, r.tree.find(node, "token_tree")), OK);
    return payload && r.terms.make(Op.Local, r.terms.make(Op.Guarded, macro, payload));
  },
};

const STARTS_PATH = /^(identifier|self|crate|super)$/;
const DECLARES = /^(fn|let|mut|struct|enum|mod|type|const|static|trait|for|'|\$)$/;

/**
 * Reads the paths, calls and method chains among a macro's tokens, which the parser leaves without structure. `struct`
 * is the type whose literal or pattern the tokens may be. Returns the value of the last expression.
 */
function readTokens(r: Reader, list: Node, struct: Term = UNKNOWN): Term {
  return list < 0 ? UNKNOWN : readTokenRange(r, list + 1, r.tree.after[list], struct);
}

export function readTokenRange(r: Reader, first: Node, end: Node, struct: Term = UNKNOWN): Term {
  const { tree, terms } = r;
  r.scopes.enter();
  let inParameters = false;
  let value: Term = UNKNOWN;
  let receiver: Term = UNKNOWN;
  for (let token = first; token < end; token = tree.after[token]) {
    const kind = tree.kind(token);
    const before = tree.kind(tree.previousSibling(token));
    if (kind.startsWith("token_")) {
      readTokens(r, token, tree.kind(token + 1) === "{" && isCapitalized(r, token - 1) ? terms.type(value) : UNKNOWN);
      value = tree.kind(token + 1) === "(" ? terms.first(terms.call(value), receiver) : UNKNOWN;
      receiver = UNKNOWN;
    } else if (kind === "?") value = terms.key(value, OK);
    else if (kind === "|") inParameters = !inParameters && /^([(,=]|move)$/.test(tree.text(token - 1));
    else if (kind === "identifier" && inParameters && before !== ":" && !isCapitalized(r, token))
      r.local(token, UNKNOWN);
    else if (kind === "identifier" && before === ".") {
      receiver = keepsType(tree.text(token)) ? value : UNKNOWN;
      value = r.useMember(value, token, isCalled(r, token) ? RefKind.Call : RefKind.Read);
    } else if (STARTS_PATH.test(kind) || tree.text(token) === "$crate") {
      if (struct !== UNKNOWN && /^[{,]$/.test(before) && /^[:,}]$/.test(tree.kind(token + 1)))
        r.reference(terms.key(struct, tree.text(token)), token, RefKind.Write);
      const names = [token];
      while (tree.kind(tree.nextSibling(token)) === "::" && STARTS_PATH.test(tree.kind(token + 2))) {
        token += 2;
        names.push(token);
      }
      value = readTokenPath(r, names, before);
    } else if (kind === "string_literal") value = r.visit(token);
    else if (kind !== "." && kind !== ")") value = UNKNOWN;
  }
  r.scopes.leave();
  return value;
}

function isCapitalized({ tree }: Reader, token: Node): boolean {
  return /^\p{Lu}/u.test(tree.text(token));
}

function readTokenPath(r: Reader, names: Node[], before: string): Term {
  const { tree } = r;
  const last = names[names.length - 1];
  const after = tree.kind(tree.nextSibling(last));
  if (names.length === 1 && tree.kind(last) === "self") return r.self;
  if (names.length === 1 && (after === ":" || (DECLARES.test(before) && !isCapitalized(r, last)))) {
    // A name that the tokens declare hides any outer one, and its type is not known.
    return /^(let|for)$/.test(before) || tree.text(last - 2) === "let" ? r.local(last, UNKNOWN) : UNKNOWN;
  }
  const kind = isCalled(r, last) || after === "!" ? RefKind.Call : RefKind.Read;
  const space = after === "!" ? Space.Callable : isCapitalized(r, last) ? Space.Any : Space.Value;
  const term = followPath(r, names, space, (each, name) =>
    r.reference(each, name, name === last ? kind : RefKind.Type),
  );
  return r.terms.op(term) === Op.Import ? UNKNOWN : term;
}

function isCalled({ tree }: Reader, name: Node): boolean {
  return tree.kind(tree.nextSibling(name)) === "token_tree" && tree.kind(name + 2) === "(";
}
