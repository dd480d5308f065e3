import { RefKind, SymbolFlag, type SymbolKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { NOTHING, Op, OUTSIDE, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import type { Definition, Handler, Reader } from "../reading/reader.js";
import { ScopeKind, Space } from "../reading/scopes.js";
import { readAttributes } from "./attribute-paths.js";
import { flagsOf } from "./attributes.js";
import { readParameters } from "./patterns.js";
import { readNamedType, readTypeParameters } from "./types.js";

const KINDS: Record<string, SymbolKind> = {
  struct_item: "struct",
  union_item: "struct",
  enum_item: "enum",
  trait_item: "trait",
};

export const DECLARATION_HANDLERS: Record<string, Handler> = {
  function: (r, node) => {
    const { tree } = r;
    const body = tree.child(node, "body");
    const parameters = tree.child(node, "parameters");
    const isStatic = isMember(r) && !/^\(\s*(&\s*('\w+\s+)?)?(mut\s+)?self\b/.test(tree.text(parameters));
    const flags = (isStatic ? SymbolFlag.Static : 0) | (body < 0 ? SymbolFlag.Abstract : 0);
    readItem(
      r,
      { node, kind: isMember(r) ? "method" : "function", flags, body },
      Space.Value,
      (symbol, typeParameters) => {
        r.scopes.enter(ScopeKind.Function);
        r.inFunction(UNKNOWN, () => {
          const types = readParameters(r, parameters, UNKNOWN);
          const annotation = tree.child(node, "return_type");
          r.frame!.expected = annotation < 0 ? NOTHING : r.visit(annotation);
          r.symbols[symbol].value = r.terms.function(types, r.frame!.expected, typeParameters);
          r.visit(body, r.frame!.expected);
        });
        r.scopes.leave();
      },
    );
    return UNKNOWN;
  },
  "type.declaration": (r, node) => {
    const { tree, terms } = r;
    const kind = KINDS[tree.kind(node)];
    const body = tree.child(node, "body");
    const isTuple = tree.kind(body) === "ordered_field_declaration_list";
    const space = kind === "struct" && (isTuple || body < 0) ? Space.Any : Space.Type;
    readItem(r, { node, kind, body: isTuple ? NO_NODE : body }, space, (symbol, typeParameters) => {
      const fact = r.symbols[symbol];
      fact.typeParameters = terms.list(typeParameters);
      withSelf(r, r.symbolTerm(symbol), () => {
        if (kind === "trait") {
          fact.bases = terms.list(
            tree.children(tree.child(node, "bounds")).map((bound) => readNamedType(r, bound, RefKind.Extends)),
          );
          r.visitChildren(body);
        } else if (kind === "enum") for (const variant of tree.children(body)) readVariant(r, variant, symbol);
        else if (isTuple) fact.bases = terms.list([terms.record(readFields(r, body))]);
        else readFields(r, body);
      });
    });
    return UNKNOWN;
  },
  impl: readImpl,
  alias: (r, node) => {
    const type = r.tree.child(node, "type");
    readItem(r, { node, kind: "type", body: type }, Space.Type, (symbol, typeParameters) => {
      r.symbols[symbol].typeParameters = r.terms.list(typeParameters);
      if (type >= 0) r.symbols[symbol].value = r.visit(type) || OUTSIDE;
      else r.symbols[symbol].bases = r.terms.list([r.visitField(node, "bounds")]);
    });
    return UNKNOWN;
  },
  constant: (r, node) => {
    const body = r.tree.child(node, "value");
    readItem(r, { node, kind: "constant", body }, Space.Value, (symbol) => {
      const type = r.visitField(node, "type");
      const around = r.tree.parent[r.tree.parent[node]];
      const isThreadLocal =
        r.tree.kind(around) === "mod_item" &&
        r.tree.source.endsWith("thread_local!", r.tree.end[r.tree.child(around, "name")]);
      r.symbols[symbol].value = isThreadLocal ? r.terms.builtin("LocalKey", type) : type;
      r.inFunction(UNKNOWN, () => r.visit(body));
    });
    return UNKNOWN;
  },
};

function isMember(r: Reader): boolean {
  return r.within >= 0 && (r.symbols[r.within].kind === "impl" || r.symbols[r.within].kind === "trait");
}

/** Defines an item, and runs `read` inside it with its type parameters in scope. */
function readItem(
  r: Reader,
  item: Omit<Definition, "name">,
  space: Space,
  read: (symbol: number, typeParameters: Term[]) => void,
): void {
  const name = r.tree.child(item.node, "name");
  if (name < 0) return;
  const definition = { ...item, name, flags: (item.flags ?? 0) | flagsOf(r, item.node) };
  const symbol = isMember(r) ? r.define(definition) : r.declare(definition, space);
  r.scopes.enter();
  r.inside(symbol, () => {
    readAttributes(r, item.node);
    read(symbol, readTypeParameters(r, item.node));
  });
  r.scopes.leave();
}

function withSelf(r: Reader, type: Term, read: () => void): void {
  const outer = r.self;
  r.self = r.terms.make(Op.Self, type);
  r.scopes.bind("Self", NO_NODE, r.terms.unique(Op.Local, r.terms.make(Op.Static, r.self)));
  read();
  r.self = outer;
}

function readImpl(r: Reader, node: Node): undefined {
  const { tree, terms } = r;
  const type = tree.child(node, "type");
  const trait = tree.child(node, "trait");
  const body = tree.child(node, "body");
  let name = type;
  while (/^(generic|reference|scoped|dynamic)_type/.test(tree.kind(name))) {
    name = Math.max(tree.child(name, "type"), tree.child(name, "name"), tree.child(name, "trait"));
  }
  if (name < 0) return;
  const symbol = r.define({
    node,
    name,
    kind: "impl",
    flags: flagsOf(r, node),
    body,
    type: trait,
    signatureFrom: body,
  });
  const fact = r.symbols[symbol];
  r.scopes.enter();
  r.inside(symbol, () => {
    readAttributes(r, node);
    readTypeParameters(r, node);
    fact.extending = r.visit(type) || OUTSIDE;
    // An associated type, such as an iterator's `Item`, is the trait's last type argument.
    const associated = terms.placeholder();
    if (trait >= 0) fact.bases = terms.list([readNamedType(r, trait, RefKind.Implements, [associated])]);
    withSelf(r, fact.extending, () => r.visitChildren(body));
    terms.fill(
      associated,
      r.symbols.slice(symbol).find((each) => each.parent === symbol && each.kind === "type")?.value ?? UNKNOWN,
    );
  });
  r.scopes.leave();
}

/** Named fields become symbols. Returns every field, positional ones under their numbers. */
function readFields(r: Reader, list: Node): [string, Term][] {
  const { tree } = r;
  if (tree.kind(list) !== "field_declaration_list")
    return tree.children(list, "type").map((type, position) => {
      readAttributes(r, type);
      return [String(position), r.visit(type)];
    });
  return tree
    .children(list)
    .filter((node) => tree.kind(node) === "field_declaration")
    .map((node) => {
      const symbol = r.define({ node, name: tree.child(node, "name"), kind: "field", flags: flagsOf(r, node) });
      r.inside(symbol, () => readAttributes(r, node));
      r.symbols[symbol].value = r.inside(symbol, () => r.visitField(node, "type"));
      return [r.symbols[symbol].name, r.symbolTerm(symbol)];
    });
}

function readVariant(r: Reader, node: Node, owner: number): void {
  const { tree, terms } = r;
  if (tree.kind(node) !== "enum_variant") return;
  const body = tree.child(node, "body");
  const hasNames = tree.kind(body) === "field_declaration_list";
  const flags = flagsOf(r, node) | SymbolFlag.Static;
  const symbol = r.define({
    node,
    name: tree.child(node, "name"),
    kind: "variant",
    flags,
    body: hasNames ? body : NO_NODE,
  });
  const instance = terms.type(r.symbolTerm(owner));
  r.inside(symbol, () => {
    readAttributes(r, node);
    const fields = readFields(r, body);
    r.visitField(node, "value");
    const parameters = fields.map(([, type]) => ({ type, flag: ParameterFlag.Required }));
    r.symbols[symbol].value =
      body < 0
        ? instance
        : hasNames
          ? terms.make(Op.Static, terms.record(fields, [instance]))
          : terms.function(parameters, instance);
  });
}
