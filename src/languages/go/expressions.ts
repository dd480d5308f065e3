import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { ELEMENT, KEY, readNamedType } from "./types.js";

export const EXPRESSION_HANDLERS: Record<string, Handler> = {
  name: (r, node) => readNamed(r, node, RefKind.Read),
  selector: (r, node) => readNamed(r, node, RefKind.Read),
  call: (r, node) => {
    const { tree } = r;
    const callee = readNamed(r, tree.child(node, "function"), RefKind.Call);
    const typeArguments = r.visitAll(tree.children(tree.child(node, "type_arguments")));
    return r.terms.call(callee, r.visitAll(tree.children(tree.child(node, "arguments"))), typeArguments);
  },
  "call.builtin": (r, node) => r.visitAll(r.tree.children(r.tree.child(node, "arguments")))[0],
  composite: (r, node) => r.visitField(node, "body", readNamedType(r, r.tree.child(node, "type"), RefKind.New)),
  literal: readLiteral,
  index: (r, node) => {
    const operand = r.visitField(node, "operand");
    r.visitField(node, "index");
    // Indexing a generic function gives it a type argument.
    const isCalled = r.tree.fieldName(node) === "function";
    return isCalled ? r.terms.first(r.terms.key(operand, ELEMENT), operand) : r.terms.key(operand, ELEMENT);
  },
  unary: (r, node) => {
    const operand = r.visitField(node, "operand");
    return r.tree.has(node, "<-") ? r.terms.key(operand, ELEMENT) : operand;
  },
  assertion: (r, node) => {
    r.visitField(node, "operand");
    return r.visitField(node, "type");
  },
  conversion: (r, node) => {
    const type = r.visitField(node, "type");
    const operand = r.visitField(node, "operand");
    // The grammar cannot tell `Convert[T](x)` from a call of a generic function.
    const isGeneric = r.tree.kind(r.tree.child(node, "type")) === "generic_type" && r.terms.op(type) === Op.Type;
    return isGeneric
      ? r.terms.make(Op.Call, r.terms.operand(type, 1), r.terms.list([operand]), r.terms.operand(type, 2))
      : type;
  },
  assignment: (r, node) => {
    for (const target of r.tree.children(r.tree.child(node, "left"))) readNamed(r, target, RefKind.Write);
    return r.visitField(node, "right");
  },
  update: (r, node) => readNamed(r, r.tree.first(node), RefKind.Write),
};

function readNamed(r: Reader, node: Node, kind: RefKind): Term {
  const { tree } = r;
  if (tree.kind(node) === "identifier") return tree.text(node) === "_" ? UNKNOWN : r.flow.of(r.use(node, kind));
  if (tree.kind(node) !== "selector_expression") return r.visit(node);
  return r.useMember(r.visitField(node, "operand"), tree.child(node, "field"), kind);
}

/** The braces of a composite literal of `type`. Inner literals may leave their types out. */
function readLiteral(r: Reader, node: Node, type: Term): Term {
  const { tree, terms } = r;
  for (const element of tree.children(node)) {
    const [key, value] = tree.kind(element) === "keyed_element" ? tree.children(element) : [-1, element];
    const name = tree.first(key);
    if (tree.kind(name) === "identifier") {
      // A bare key is a field in a struct, and a variable or a constant in a map or an array.
      const variable = r.scopes.lookup(tree.text(name), -1);
      r.reference(terms.key(type, tree.text(name)), name, RefKind.Write);
      if (type !== UNKNOWN && terms.op(variable) !== Op.Local)
        r.reference(terms.make(Op.Guarded, terms.key(type, KEY), variable), name, RefKind.Read);
    } else r.visit(key, tree.kind(name) === "literal_value" ? terms.key(type, KEY) : UNKNOWN);
    r.visit(value ?? -1, tree.kind(tree.first(value ?? -1)) === "literal_value" ? terms.key(type, ELEMENT) : UNKNOWN);
  }
  return type;
}
