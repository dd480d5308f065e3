import { RefKind, SymbolFlag, type SymbolKind, WHOLE_MODULE } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import type { Definition, Handler, Reader } from "../reading/reader.js";
import { type Scope, Space } from "../reading/scopes.js";
import { readClass } from "./classes.js";
import { exportAmbient, isFreshImport } from "./exports.js";
import { readFunction } from "./functions.js";
import { AWAITED, ELEMENT } from "./members.js";
import { isFunction, keyName, signatureStart } from "./names.js";
import { destructure } from "./patterns.js";

export const DECLARATION_HANDLERS: Record<string, Handler> = {
  variable: readVariable,
  loop: readLoop,
  catch: (r, node) => {
    r.scopes.enter();
    const type = r.visitField(node, "type");
    destructure(r, r.tree.child(node, "parameter"), type, (name, value) => r.local(name, value));
    r.visitField(node, "body");
    r.scopes.leave();
    return UNKNOWN;
  },
  enum: readEnum,
  namespace: readNamespace,
  global: (r, _node, _expected, { body }) => {
    const first = r.symbols.length;
    // In a scope of its own, so that this file's uses, too, reach the declarations that other files add.
    r.scopes.enter().hoists = true;
    r.visitChildren(body!);
    r.scopes.leave();
    exportAmbient(r, first);
    return UNKNOWN;
  },
};

interface ValueOptions {
  /** Its kind unless it is a function or a class. */
  kind?: SymbolKind;
  functionKind?: SymbolKind;
  /** Whether its name comes into scope, and in which. */
  binds?: boolean | Scope;
  /** The annotation, which outranks the value. */
  type?: Node;
  expected?: Term;
  self?: Term;
}

/** Defines the symbol that holds `value`. A function or a class there is the symbol itself. */
export function defineValue(
  r: Reader,
  place: Omit<Definition, "kind">,
  value: Node,
  options: ValueOptions = {},
): number {
  const { tree } = r;
  const { type = NO_NODE, binds } = options;
  const isClass = tree.kind(value) === "class";
  const callable = isFunction(r, value) || tree.kind(value) === "method_definition";
  const definition: Definition = {
    node: place.node,
    name: place.name,
    label: place.label,
    flags: place.flags,
    kind: callable ? (options.functionKind ?? "function") : isClass ? "class" : (options.kind ?? "constant"),
    body: (callable && type < 0) || isClass ? tree.child(value, "body") : value,
    signatureFrom: callable && type < 0 ? signatureStart(r, value) : NO_NODE,
  };
  const scope = typeof binds === "object" ? binds : undefined;
  const symbol = binds ? r.declare(definition, isClass ? Space.Any : Space.Value, scope) : r.define(definition);
  r.inside(symbol, () => {
    const declared = r.visit(type);
    const expected = declared || options.expected;
    if (isClass) return readClass(r, value, symbol);
    const evident = callable ? readFunction(r, value, expected, options.self) : r.visit(value, expected);
    r.symbols[symbol].value = callable ? r.terms.first(declared, evident) : type >= 0 ? declared : evident;
    if (type >= 0) r.typed.add(r.symbolTerm(symbol));
  });
  return symbol;
}

function readVariable(r: Reader, node: Node): undefined {
  const { tree, scopes } = r;
  const name = tree.child(node, "name");
  const type = tree.child(node, "type");
  const value = tree.child(node, "value");
  const statement = tree.parent[node];
  const scope = tree.kind(statement) === "variable_declaration" ? scopes.hoisted : scopes.current;
  const isOutermost = !r.frame && (scope === scopes.file || scope.hoists);
  const kind = tree.has(statement, "const") ? "constant" : "variable";
  const imports = /^\(?(require\(|await import\()/.test(tree.source.slice(tree.start[value], tree.start[value] + 14));

  if (
    tree.kind(name) === "identifier" &&
    !imports &&
    (isOutermost || isFunction(r, value) || tree.kind(value) === "class")
  ) {
    const symbol = defineValue(r, { node, name }, value, { kind, binds: scope, type });
    // In `var app = module.exports = {}`, the variable is the module.
    if (/^(exports\s*=\s*)?module\.exports\s*=/.test(tree.source.slice(tree.start[value], tree.start[value] + 40)))
      r.export(WHOLE_MODULE, r.symbolTerm(symbol));
    if (value < 0 && type < 0) r.symbols[symbol].value = r.terms.union([]);
    return;
  }

  const importCount = r.imports.length;
  const declared = r.visit(type);
  const evident = value >= 0 ? r.visit(value, declared) : r.terms.union([]);
  const isAlias = imports && isFreshImport(r, evident, importCount);
  const bind = (each: Node, term: Term) => {
    if (isAlias) scopes.bind(tree.text(each), each, term, Space.Any, scope);
    else if (!isOutermost) r.local(each, term, type >= 0, scope);
    else r.symbols[r.declare({ node: each === name ? node : each, name: each, kind }, Space.Value, scope)].value = term;
  };
  if (isAlias && tree.kind(name) === "identifier") r.reference(evident, name, RefKind.Import);
  destructure(r, name, type >= 0 && !isAlias ? declared : evident, bind, isAlias ? RefKind.Import : RefKind.Read);
}

function readLoop(r: Reader, node: Node): undefined {
  const { tree, terms } = r;
  const source = r.visitField(node, "right");
  const element = tree.has(node, "of") ? terms.unwrap(terms.key(source, ELEMENT), AWAITED) : OUTSIDE;
  r.scopes.enter();
  const left = tree.child(node, "left");
  if (tree.child(node, "kind") >= 0) destructure(r, left, element, (name, value) => r.local(name, value));
  else r.visit(left);
  r.visitField(node, "body");
  r.scopes.leave();
}

function readEnum(r: Reader, node: Node): undefined {
  const { tree } = r;
  const body = tree.child(node, "body");
  const symbol = r.declare({ node, name: tree.child(node, "name"), kind: "enum", body });
  r.scopes.enter();
  r.inside(symbol, () => {
    for (const entry of tree.children(body)) {
      const name = tree.kind(entry) === "enum_assignment" ? tree.child(entry, "name") : entry;
      const value = tree.child(entry, "value");
      const flags = SymbolFlag.Exported | SymbolFlag.Static;
      const variant = r.declare(
        { node: entry, name, label: keyName(r, name), kind: "variant", flags, body: value },
        Space.Value,
      );
      r.symbols[variant].value = r.terms.make(Op.Static, r.terms.literal(r.symbols[variant].name));
      r.inside(variant, () => r.visit(value));
    }
  });
  r.scopes.leave();
}

function readNamespace(r: Reader, node: Node): undefined {
  const { tree } = r;
  const name = tree.child(node, "name");
  const body = tree.child(node, "body");
  if (name < 0) return;
  const nested = tree.kind(name) === "nested_identifier";
  const parts = nested ? leavesOf(r, name) : [name];
  const outer = r.within;
  for (const part of parts) {
    const definition: Definition = { node, name: part, label: keyName(r, part), kind: "module", body };
    r.within = tree.kind(part) === "string" ? r.define(definition) : r.declare(definition);
    // Another block of the same namespace may declare more.
    r.scopes.enter().hoists = true;
    r.scopes.addWildcard(r.terms.make(Op.Symbol, r.within));
  }
  r.visitChildren(body);
  for (const _ of parts) r.scopes.leave();
  r.within = outer;
}

function leavesOf(r: Reader, node: Node): Node[] {
  const children = r.tree.children(node);
  return children.length ? children.flatMap((child) => leavesOf(r, child)) : [node];
}
