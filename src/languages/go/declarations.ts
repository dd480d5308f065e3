import { ImportFlag, RefKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { likelyPackageName } from "./modules.js";
import { ELEMENT, KEY, readFunction, readMembers, readTypeParameters } from "./types.js";

export const DECLARATION_HANDLERS: Record<string, Handler> = {
  package: (r, _node, _expected, { name }) => {
    r.packageName = r.tree.text(name!);
    return UNKNOWN;
  },
  import: (r, node) => {
    const { tree } = r;
    const path = tree.text(tree.child(node, "path")).slice(1, -1);
    const alias = tree.child(node, "name");
    const module = r.import(path, node, alias >= 0 ? ImportFlag.Renamed : 0);
    // Where the package's name is not what its path suggests, `Resolver.rootModule` finds it.
    if (tree.kind(alias) === "dot") r.scopes.addWildcard(module);
    else r.scopes.bind(alias >= 0 ? tree.text(alias) : likelyPackageName(path), alias, module);
    return UNKNOWN;
  },
  "function.declaration": readFunctionDeclaration,
  "type.declaration": readTypeDeclaration,
  variable: readVariables,
  "variable.short": (r, node) => declareAll(r, r.tree.child(node, "left"), valuesOf(r, r.tree.child(node, "right"))),
  receive: (r, node) => {
    const value = r.visitField(node, "right");
    if (r.tree.has(node, ":=")) declareAll(r, r.tree.child(node, "left"), () => value);
    else r.visitField(node, "left");
    return UNKNOWN;
  },
  range: (r, node) => {
    const source = r.visitField(node, "right");
    if (r.tree.has(node, ":="))
      declareAll(r, r.tree.child(node, "left"), (position) => r.terms.key(source, position ? ELEMENT : KEY));
    else r.visitField(node, "left");
    return UNKNOWN;
  },
  "type.switch": (r, node) => {
    const { tree, scopes } = r;
    scopes.enter();
    r.visitField(node, "initializer");
    const subject = r.visitField(node, "value");
    const alias = tree.first(tree.child(node, "alias"));
    const variable = alias < 0 ? UNKNOWN : r.local(alias, subject);
    for (const clause of tree.children(node).filter((child) => tree.kind(child).endsWith("_case"))) {
      const written = tree.children(clause, "type");
      const types = r.visitAll(written);
      const mark = r.flow.open();
      if (variable && types.length === 1) r.flow.assign(variable, types[0]);
      scopes.enter();
      r.visitAll(tree.children(clause).slice(written.length));
      scopes.leave();
      r.flow.close(mark, false);
    }
    scopes.leave();
    return UNKNOWN;
  },
};

function readFunctionDeclaration(r: Reader, node: Node): undefined {
  const { tree, terms, scopes } = r;
  const name = tree.child(node, "name");
  const receiver = tree.first(tree.child(node, "receiver"));
  const body = tree.child(node, "body");
  if (name < 0) return;
  const symbol =
    receiver < 0
      ? r.declare({ node, name, kind: "function", body }, Space.Value)
      : r.define({ node, name, kind: "method", body });
  scopes.enter();
  r.inside(symbol, () => {
    if (receiver >= 0) {
      let type = tree.child(receiver, "type");
      while (/^(pointer|parenthesized)_type$/.test(tree.kind(type))) type = tree.first(type);
      const owner = tree.kind(type) === "generic_type" ? tree.child(type, "type") : type;
      // A receiver's type arguments declare the method's type parameters.
      const variables = tree
        .children(tree.child(type, "type_arguments"))
        .map((each) => terms.type(r.typeParameter(each)));
      const instance = terms.type(owner < 0 ? UNKNOWN : r.use(owner, RefKind.Type, Space.Type), variables);
      r.symbols[symbol].owner = tree.text(owner);
      r.symbols[symbol].extending = instance;
      if (tree.child(receiver, "name") >= 0) r.local(tree.child(receiver, "name"), instance);
    }
    r.symbols[symbol].value = readFunction(r, node);
  });
  scopes.leave();
}

function readTypeDeclaration(r: Reader, node: Node): undefined {
  const { tree, terms } = r;
  const type = tree.child(node, "type");
  const kind =
    tree.kind(type) === "struct_type" ? "struct" : tree.kind(type) === "interface_type" ? "interface" : "type";
  const body = kind === "type" ? NO_NODE : tree.find(type, kind === "struct" ? "field_declaration_list" : "{");
  const symbol = r.declare({ node, name: tree.child(node, "name"), kind, body });
  const fact = r.symbols[symbol];
  r.scopes.enter();
  r.inside(symbol, () => {
    fact.typeParameters = terms.list(readTypeParameters(r, node));
    if (kind !== "type") fact.bases = terms.list(readMembers(r, type, true).embedded);
    else if (tree.kind(node) === "type_alias") fact.value = r.visit(type) || OUTSIDE;
    else fact.bases = terms.list([r.visit(type)]);
  });
  r.scopes.leave();
}

function readVariables(r: Reader, node: Node): undefined {
  const { tree } = r;
  const names = tree.children(node, "name");
  const type = tree.child(node, "type");
  const list = tree.child(node, "value");
  const isConstant = tree.kind(node) === "const_spec";
  const define = (name: Node) =>
    r.declare({ node, name, kind: isConstant ? "constant" : "variable", body: list }, Space.Value);
  const symbols = r.frame ? [] : names.map((name) => (tree.text(name) === "_" ? -1 : define(name)));
  const [declared, evident] = r.inside(symbols[0] ?? -1, () => [r.visit(type), valuesOf(r, list)] as const);
  // In a group of constants, one with neither type nor value repeats the one above.
  const above = isConstant && type < 0 && list < 0 && symbols[0] > 0 ? r.symbols[symbols[0] - 1].value : UNKNOWN;
  names.forEach((name, position) => {
    const value = type >= 0 ? declared : above || evident(position);
    if (r.frame) r.local(name, value);
    else if (symbols[position] >= 0) r.symbols[symbols[position]].value = value;
  });
}

/** Reads the right side of an assignment and returns the value for each position of the left. */
function valuesOf(r: Reader, list: Node): (position: number) => Term {
  const values = r.visitAll(r.tree.children(list));
  if (values.length !== 1) return (position) => values[position] ?? UNKNOWN;
  const [only] = values;
  const isSpread =
    r.tree.children(r.tree.child(r.tree.parent[list], "left")).length > 1 ||
    r.tree.children(r.tree.parent[list], "name").length > 1;
  return (position) => (isSpread ? r.terms.derive(Op.Item, only, position, position ? OUTSIDE : only) : only);
}

function declareAll(r: Reader, list: Node, valueAt: (position: number) => Term): undefined {
  r.tree.children(list).forEach((name, position) => {
    // `:=` only assigns to a name that its block already has.
    if (r.scopes.current.bindings?.has(r.tree.text(name))) r.use(name, RefKind.Write);
    else r.local(name, valueAt(position));
  });
}
