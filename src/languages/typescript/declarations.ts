import { RefKind, SymbolFlag, WHOLE_MODULE } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import type { Definition, Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { exportAmbient, isFreshImport } from "./exports.js";
import { AWAITED, ELEMENT } from "./members.js";
import { isFunction, keyName } from "./names.js";
import { destructure } from "./patterns.js";
import { defineValue } from "./values.js";

const IMPORTING = /\(?(require\(|await import\()/y;
const EXPORTING = /(exports\s*=\s*)?module\.exports\s*=/y;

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

function readVariable(r: Reader, node: Node): undefined {
  const { tree, scopes } = r;
  const name = tree.child(node, "name");
  const type = tree.child(node, "type");
  const value = tree.child(node, "value");
  const statement = tree.parent[node];
  const scope = tree.kind(statement) === "variable_declaration" ? scopes.hoisted : scopes.current;
  const isOutermost = !r.frame && (scope === scopes.file || scope.hoists);
  const kind = tree.has(statement, "const") ? "constant" : "variable";
  const imports = value >= 0 && opensWith(IMPORTING, r, value);

  if (
    tree.kind(name) === "identifier" &&
    !imports &&
    (isOutermost || isFunction(r, value) || tree.kind(value) === "class")
  ) {
    const symbol = defineValue(r, { node, name }, value, { kind, binds: scope, type });
    // In `var app = module.exports = {}`, the variable is the module.
    if (value >= 0 && opensWith(EXPORTING, r, value)) r.export(WHOLE_MODULE, r.symbolTerm(symbol));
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

function opensWith(sticky: RegExp, { tree }: Reader, node: Node): boolean {
  sticky.lastIndex = tree.start[node];
  return sticky.test(tree.source);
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
