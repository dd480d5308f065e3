import { CONSTRUCTOR, RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, Preference, type Term, UNKNOWN } from "../../model/terms.js";
import { readChoiceFields } from "../reading/conditions.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { PLACEHOLDER } from "../reading/term-table.js";
import { readAnonymousClass, readParameters } from "./declarations.js";
import { ELEMENT, readNamedType } from "./types.js";

export const EXPRESSION_HANDLERS: Record<string, Handler> = {
  name: (r, node) => readNamed(r, node, RefKind.Read),
  member: (r, node) => readNamed(r, node, RefKind.Read),
  this: (r) => r.self,
  super: (r) => r.terms.derive(Op.Super, r.self),
  call: (r, node) => {
    const { tree, terms } = r;
    const object = tree.child(node, "object");
    const name = tree.child(node, "name");
    // See `repair`.
    if (/^(this|super)$/.test(tree.text(name))) return readConstructorCall(r, node, name);
    const receiver = r.visit(object);
    const callee = object < 0 ? lookUp(r, name, Space.Callable) : terms.member(receiver, tree.text(name));
    const call = r.reference(readArguments(r, node, callee), name, RefKind.Call);
    if (tree.text(name) === "toString") return terms.builtin("String");
    if (tree.text(name) === "getClass") return terms.builtin("Class", receiver || r.self);
    // The accessor of a record's component is the component itself.
    return tree.first(tree.child(node, "arguments")) < 0 && !/^(get|is|to|build|create)/.test(tree.text(name))
      ? terms.first(call, callee)
      : call;
  },
  "call.constructor": (r, node) => {
    r.visitField(node, "object");
    return readConstructorCall(r, node, r.tree.child(node, "constructor"));
  },
  new: readCreation,
  lambda: (r, node, expected) => {
    const body = r.tree.child(node, "body");
    r.scopes.enter();
    const parameters = readParameters(r, r.tree.child(node, "parameters"), expected);
    const frame = r.inFunction(UNKNOWN, () => {
      const value = r.visit(body);
      if (r.tree.kind(body) !== "block") r.frame!.returns.push(value);
    });
    r.scopes.leave();
    return r.terms.function(parameters, r.terms.union(frame.returns));
  },
  "method.reference": (r, node) => {
    const owner = r.visit(r.tree.first(node));
    const name = r.tree.after[node] - 1;
    if (r.tree.kind(name) !== "new") return r.terms.make(Op.Local, r.useMember(owner, name, RefKind.Call));
    r.reference(r.terms.key(owner, CONSTRUCTOR), name, RefKind.New);
    return owner;
  },
  assignment: (r, node) => {
    const target = readNamed(r, r.tree.child(node, "left"), RefKind.Write);
    r.visitField(node, "right", target);
    return target;
  },
  cast: (r, node) => {
    const type = r.terms.union(r.visitAll(r.tree.children(node, "type")));
    r.visitField(node, "value", type);
    return type;
  },
  instanceof: (r, node) => {
    const name = r.tree.child(node, "name");
    const types = r.visitAll(r.tree.children(node).filter((child) => child !== name));
    if (name >= 0) r.local(name, types.at(-1) ?? UNKNOWN);
    return r.terms.builtin("$boolean");
  },
  choice: readChoiceFields,
  binary: (r, node) => {
    const operands = r.visitAll(r.tree.children(node));
    const text = r.terms.builtin("String");
    if (/^([<>=!]=|[<>]|&&|\|\|)$/.test(r.tree.kind(r.tree.child(node, "operator"))))
      return r.terms.builtin("$boolean");
    return operands.includes(text) ? text : r.terms.union(operands);
  },
  index: (r, node) => {
    const array = r.visitField(node, "array");
    r.visitField(node, "index");
    return r.terms.key(array, ELEMENT);
  },
  array: (r, node) => {
    const [element] = r.visitAll(r.tree.children(node));
    return r.terms.builtin("$Array", element);
  },
  "record.pattern": (r, node) => {
    const name = r.tree.first(node);
    // `repair` makes one name of a qualified one.
    let type = UNKNOWN;
    for (const { 0: part, index } of r.tree.text(name).replace(/<.*/s, "").matchAll(/[^.]+/g)) {
      type = index ? r.terms.member(type, part) : r.scopes.lookup(part, -1, Space.Type);
      r.referenceAt(type, r.tree.start[name] + index, RefKind.Type);
    }
    r.visitChildren(node, name);
    return UNKNOWN;
  },
  "class.literal": (r, node) => r.terms.builtin("Class", r.visit(r.tree.first(node))),
  literal: (r, node) =>
    r.terms.builtin(literalType(r.tree.kind(node), r.tree.source[r.tree.end[node] - 1].toLowerCase())),
};

function literalType(kind: string, suffix: string): string {
  if (kind === "string_literal") return "String";
  if (kind === "character_literal") return "$char";
  if (kind.endsWith("integer_literal")) return suffix === "l" ? "$long" : "$int";
  return kind.endsWith("point_literal") ? (suffix === "f" ? "$float" : "$double") : "$boolean";
}

/** What a nested class inherits hides the names around it, but a method and a variable never hide each other. */
function lookUp(r: Reader, name: Node, space: Space): Term {
  const { terms, scopes } = r;
  const text = r.tree.text(name);
  let found = scopes.lookup(text, name, space);
  if (terms.op(found) !== PLACEHOLDER || r.self === UNKNOWN) return found;
  const here = scopes.current;
  let body = here;
  while (body.parent && !body.hoists) body = body.parent;
  const hasNamesake = body.bindings?.has(text);
  for (let own = body.bindings?.get(text); own; own = own.previous) if (own.space & space) return found;
  if (hasNamesake) {
    scopes.current = body.parent ?? body;
    found = scopes.lookup(text, -1, space);
    scopes.current = here;
  }
  const { parent, bases } = r.symbols[terms.operand(terms.operand(r.self, 1), 1)];
  if (bases === UNKNOWN || (parent < 0 && !hasNamesake)) return found;
  const preference = space === Space.Callable ? Preference.Function : Preference.NoFunction;
  return terms.make(Op.Either, terms.key(r.self, text), found, preference);
}

function readNamed(r: Reader, node: Node, kind: RefKind): Term {
  const { tree } = r;
  if (tree.kind(node) === "identifier") return r.reference(lookUp(r, node, Space.Value), node, kind);
  if (tree.kind(node) !== "field_access") return r.visit(node);
  const object = r.visitField(node, "object");
  const field = tree.child(node, "field");
  return tree.kind(field) === "this" ? r.terms.type(object) : r.useMember(object, field, kind);
}

function readArguments(r: Reader, node: Node, callee: Term): Term {
  const { tree } = r;
  const typeArguments = r.visitAll(tree.children(tree.child(node, "type_arguments")));
  return r.call(
    callee,
    tree.children(tree.child(node, "arguments")),
    typeArguments,
    (argument) => tree.kind(argument) === "lambda_expression",
  );
}

function readConstructorCall(r: Reader, node: Node, keyword: Node): Term {
  const instance = r.tree.text(keyword) === "this" ? r.self : r.terms.derive(Op.Super, r.self);
  return r.reference(readArguments(r, node, r.terms.key(instance, CONSTRUCTOR)), keyword, RefKind.Call);
}

function readCreation(r: Reader, node: Node): Term {
  const { tree, terms } = r;
  const type = tree.child(node, "type");
  // In `outer.new Inner()`, the class is a member of the object's.
  const outer = tree.has(node, ".") ? r.visit(tree.first(node)) : undefined;
  const instance =
    outer !== undefined && tree.kind(type) === "type_identifier"
      ? terms.type(r.useMember(outer, type, RefKind.New))
      : readNamedType(r, type, RefKind.New);
  const call = readArguments(r, node, terms.key(instance, CONSTRUCTOR));
  const written = tree.kind(type) === "generic_type" ? tree.first(type) : type;
  const name = tree.after[written] - 1;
  r.reference(call, name, RefKind.New);
  const body = tree.find(node, "class_body");
  if (body >= 0) return readAnonymousClass(r, body, name, instance);
  // With `<>`, the arguments give the type arguments.
  const isDiamond = tree.text(type).endsWith("<>") && terms.op(call) === Op.Call && terms.op(instance) === Op.Type;
  return isDiamond
    ? terms.first(terms.make(Op.Call, terms.operand(instance, 1), terms.operand(call, 2)), instance)
    : instance;
}
