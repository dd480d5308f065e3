import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { NOTHING, Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { readPath } from "./paths.js";
import { AT, OK, readParameters } from "./patterns.js";
import { readNamedType, readTypeArguments } from "./types.js";

/** Methods that nearly every type has, mostly through `derive`, and that give a value of the receiver's type. */
const KEEPS_TYPE = /^(clone|to_owned|into_owned|as_ref|as_mut|borrow|borrow_mut|default|from|project)$/;
const DIVERGES = /^(panic|unreachable|todo|unimplemented|bail)$/;

export const EXPRESSION_HANDLERS: Record<string, Handler> = {
  name: (r, node) => readNamed(r, node, RefKind.Read),
  self: (r) => r.self,
  call: readCall,
  struct: (r, node) => {
    const { tree } = r;
    const instance = readNamedType(r, tree.child(node, "name"), RefKind.New);
    for (const field of tree.children(tree.child(node, "body"))) {
      const name =
        tree.kind(field) === "shorthand_field_initializer" ? tree.after[field] - 1 : tree.child(field, "field");
      const member = name < 0 ? UNKNOWN : r.reference(r.terms.key(instance, tree.text(name)), name, RefKind.Write);
      const value = tree.child(field, "value");
      r.visit(value >= 0 ? value : field, member);
    }
    return instance;
  },
  closure: (r, node, expected) => {
    r.scopes.enter();
    const parameters = readParameters(r, r.tree.child(node, "parameters"), expected);
    const declared = r.visitField(node, "return_type");
    const frame = r.inFunction(declared, () => {
      const value = r.visitField(node, "body");
      r.frame!.returns.push(value);
    });
    r.scopes.leave();
    return r.terms.function(parameters, declared || r.terms.union(frame.returns));
  },
  try: (r, node) => r.terms.key(r.visit(r.tree.first(node)), OK),
  index: (r, node) => {
    const [object] = r.visitAll(r.tree.children(node));
    return r.tree.has(node, "range_expression")
      ? object
      : r.terms.first(r.terms.key(object, AT), r.terms.type(r.terms.key(object, "Output")));
  },
  tuple: (r, node) => r.terms.tuple(r.visitAll(r.tree.children(node))),
  array: (r, node) => r.terms.builtin("Vec", r.visitAll(r.tree.children(node))[0] ?? UNKNOWN),
  cast: (r, node) => r.visitAll(r.tree.children(node)).at(-1),
  assignment: (r, node) => {
    r.visitField(node, "right", readNamed(r, r.tree.child(node, "left"), RefKind.Write));
    return NOTHING;
  },
  string: (r, node) => {
    // A format string names the constants that it captures.
    for (const match of r.tree.text(node).matchAll(/(?<!\{)\{([A-Z][A-Z0-9_]+)[:}]/g)) {
      r.referenceAt(r.scopes.lookup(match[1], -1), r.tree.start[node] + match.index + 1, RefKind.Read);
    }
    return OUTSIDE;
  },
};

/** With no `kind`, the last name is left for the caller to refer to. */
function readNamed(r: Reader, node: Node, kind: RefKind | undefined): Term {
  const { tree, terms } = r;
  switch (tree.kind(node)) {
    case "identifier":
    case "scoped_identifier":
      return readPath(r, node, kind, Space.Value);
    case "generic_function":
      readTypeArguments(r, node);
      return readNamed(r, tree.child(node, "function"), kind);
    case "field_expression": {
      const object = r.visitField(node, "value");
      const field = tree.child(node, "field");
      if (tree.kind(field) === "integer_literal")
        return terms.derive(Op.Item, object, Number(tree.text(field)) & 0xff, terms.key(object, tree.text(field)));
      return kind === undefined ? terms.member(object, tree.text(field)) : r.useMember(object, field, kind);
    }
    default:
      return r.visit(node);
  }
}

function readCall(r: Reader, node: Node, expected: Term): Term {
  const { tree, terms } = r;
  const written = tree.child(node, "function");
  const target = tree.kind(written) === "generic_function" ? tree.child(written, "function") : written;
  const name = tree.after[target] - 1;
  const args = tree.children(tree.child(node, "arguments"));
  // See `prepare`.
  if (tree.source[tree.end[target]] === "!") {
    r.reference(r.scopes.lookup(tree.text(name), name, Space.Callable), name, RefKind.Call);
    const [first = UNKNOWN] = r.visitAll(args);
    if (/^(ready|try)$/.test(tree.text(name))) return terms.key(first, OK);
    return DIVERGES.test(tree.text(name)) ? NOTHING : UNKNOWN;
  }

  const callee = readNamed(r, target, undefined);
  const call = r.call(
    callee,
    args,
    written === target ? [] : readTypeArguments(r, written),
    (arg) => tree.kind(arg) === "closure_expression",
  );
  const isNamed = /identifier$|^field_expression$/.test(tree.kind(target)) && tree.kind(name).endsWith("identifier");
  if (isNamed && terms.op(callee) !== Op.Local) r.reference(call, name, RefKind.Call);
  if (terms.op(callee) !== Op.Member) return call;
  const owner = terms.operand(callee, 1);
  if (KEEPS_TYPE.test(tree.text(name)))
    return terms.first(call, tree.kind(target) === "field_expression" ? owner : terms.type(owner));
  return tree.text(name) === "into" ? terms.first(call, expected) : call;
}

export function keepsType(method: string): boolean {
  return KEEPS_TYPE.test(method);
}
