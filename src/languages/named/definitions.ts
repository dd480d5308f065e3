import { SYMBOL_KINDS, SymbolFlag, type SymbolKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { UNKNOWN } from "../../model/terms.js";
import { foldOverload } from "../reading/overloads.js";
import type { Definition, Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { skip, stateOf } from "./dialect.js";
import { declareLocal, inScope, lastName, mark } from "./names.js";

const TYPES = /^(class|interface|enum|struct|trait|module|type)$/;
const CALLABLES = /^(function|method|constructor)$/;

export interface Declared extends Definition {
  /** The type that it is declared apart from. */
  owner?: string;
  /** Reads what it holds, where that is not all of its node. */
  read?(): void;
}

export const DEFINITION_HANDLERS: Record<string, Handler> = {
  ...Object.fromEntries(SYMBOL_KINDS.map((kind) => [`define.${kind}`, definer(kind)])),
  /** Its members belong to the type `@owner`. */
  extension: (r, node, _expected, captures) => {
    const state = stateOf(r);
    const { owner, home } = state;
    mark(r, captures);
    state.owner = r.tree.text(lastName(r.tree, captures.owner!));
    inScope(r, () => {
      state.home = r.scopes.current;
      state.home.hoists = true;
      r.visitChildren(node);
    });
    Object.assign(state, { owner, home });
    return undefined;
  },
  "section.private": (r) => void Object.assign(stateOf(r), { section: "private" }),
  "section.public": (r) => void Object.assign(stateOf(r), { section: "public" }),
};

function definer(kind: SymbolKind): Handler {
  return (r, node, _expected, captures) => {
    const { tree } = r;
    const { name = tree.child(node, "name"), body = tree.child(node, "body"), type, owner } = captures;
    mark(r, captures);
    if (name < 0) r.visitChildren(node);
    else define(r, { node, name, kind, body, type, owner: (owner && tree.text(lastName(tree, owner))) || undefined });
    return undefined;
  };
}

/** Defines a symbol and reads its node. Inside a function, a variable or a function is only a local. */
export function define(r: Reader, declared: Declared): void {
  const { tree } = r;
  const state = stateOf(r);
  const { node, name, read = () => r.visitChildren(node) } = declared;
  const isType = TYPES.test(declared.kind);
  const outermost = outermostOf(r, node);
  const next = tree.nextSibling(outermost);
  const detached = tree.kind(next) === state.dialect.detachedBody ? next : NO_NODE;
  const readAll = () =>
    inScope(r, () =>
      r.inFunction(UNKNOWN, () => {
        read();
        r.visit(detached);
        skip(r, detached);
      }),
    );
  skip(r, name);

  if (r.frame && !isType && !declared.owner && declared.kind !== "method" && declared.kind !== "macro") {
    if (declared.kind === "function") declareLocal(r, name);
    readAll();
    if (declared.kind !== "function") declareLocal(r, name);
    return;
  }
  const symbol = addSymbol(r, declared, outermost, detached);
  r.inside(symbol, isType ? () => readType(r, read) : readAll);
}

function readType(r: Reader, read: () => void): void {
  const state = stateOf(r);
  const { home, owner, section } = state;
  const { frame } = r;
  r.frame = undefined;
  inScope(r, () => {
    Object.assign(state, { home: r.scopes.current, owner: "", section: undefined });
    state.home.hoists = true;
    read();
  });
  Object.assign(state, { home, owner, section });
  r.frame = frame;
}

function addSymbol(r: Reader, declared: Declared, outermost: Node, detached: Node): number {
  const { tree } = r;
  const { dialect, home, section, owner: extended } = stateOf(r);
  const around = r.symbols[r.within];
  const owner = declared.owner ?? extended;
  const holder = owner || (around && TYPES.test(around.kind) ? around.name : "");
  const head = tree.source.slice(
    tree.start[outermost],
    Math.min(tree.start[declared.name], tree.start[outermost] + 500),
  );
  let label = declared.label ?? tree.text(declared.name);
  let { kind, flags = 0 } = declared;
  if (holder && kind === "variable") kind = "field";
  if (holder && kind === "function") kind = "method";
  if (CALLABLES.test(kind) && (dialect.constructors ? dialect.constructors.test(label) : label === holder))
    kind = "constructor";
  // Under its class's name, every mention of the class would be a possible use of it.
  if (kind === "constructor" && label === holder) label = "constructor";

  const isPrivate = section ? section === "private" : dialect.isPrivate?.(head, label, around?.kind);
  if (!isPrivate) flags |= SymbolFlag.Exported;
  if (dialect.decorated?.test(head) || r.syntax.leaders?.includes(tree.kind(tree.previousSibling(outermost))))
    flags |= SymbolFlag.Decorated;
  if (CALLABLES.test(kind) && (declared.body ?? NO_NODE) < 0 && detached < 0) flags |= SymbolFlag.Abstract;

  // A result's type reads well only after plain parameters.
  const showsType = !CALLABLES.test(kind) || /^\s*\(/.test(tree.source.substr(tree.end[declared.name], 9));
  const definition = { ...declared, label, kind, flags, type: showsType ? declared.type : NO_NODE };
  let symbol = CALLABLES.test(kind) || kind === "property" || kind === "macro" ? r.precedingSibling(label) : -1;
  if (symbol >= 0 && r.symbols[symbol].kind === kind && r.symbols[symbol].owner === owner) {
    foldOverload(r, symbol, definition, UNKNOWN);
    r.symbols[symbol].flags |= flags & SymbolFlag.Exported;
  } else {
    symbol = r.define(definition);
    r.symbols[symbol].owner = owner;
    const space = TYPES.test(kind) ? Space.Any : Space.Value | Space.Callable;
    if (!declared.owner && kind !== "constructor")
      r.scopes.bind(label, declared.name, r.symbolTerm(symbol), space, home);
  }
  if (detached >= 0) r.definitions[symbol].push({ ...definition, node: detached, body: detached + 1 });
  return symbol;
}

/** The declaration with all that wraps it, and so with its modifiers. */
function outermostOf({ tree, syntax }: Reader, node: Node): Node {
  let outer = node;
  while (syntax.wrappers?.includes(tree.kind(tree.parent[outer]))) outer = tree.parent[outer];
  return outer;
}
