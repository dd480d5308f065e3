import { RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { NOTHING, Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import { addOverload } from "../reading/overloads.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { defineMember, indexName } from "./classes.js";
import { readFunction, readTypeParameters } from "./functions.js";
import { CALL_SIGNATURE, ELEMENT, GUARDED, STRING_INDEX } from "./members.js";
import { keyName, readIndex, readNamed, readNamedType } from "./names.js";

const MAX_LITERALS = 12;

export const TYPE_HANDLERS: Record<string, Handler> = {
  alias: (r, node) => {
    const body = r.tree.child(node, "value");
    const symbol = r.declare({ node, name: r.tree.child(node, "name"), kind: "type", body }, Space.Type);
    r.scopes.enter();
    r.inside(symbol, () => {
      r.symbols[symbol].typeParameters = r.terms.list(readTypeParameters(r, node));
      r.symbols[symbol].value = r.visit(body);
    });
    r.scopes.leave();
    return UNKNOWN;
  },
  "type.named": (r, node) => readNamedType(r, node, RefKind.Type),
  "type.predefined": (r, node) => {
    const name = r.tree.kind(node + 1);
    if (name === "string") return r.terms.builtin("String");
    return name === "any" || name === "unknown" || name === "object"
      ? UNKNOWN
      : name === "void" || name === "never"
        ? NOTHING
        : OUTSIDE;
  },
  "type.literal": (r, _node, _expected, { text }) => r.terms.literal(keyName(r, text!)),
  "type.union": (r, node) => {
    const options = r.visitAll(optionsOf(r, node));
    // So many literals are no tag that tells objects apart.
    return r.terms.union(
      options.length > MAX_LITERALS
        ? options.map((each) => (r.terms.op(each) === Op.Literal ? OUTSIDE : each))
        : options,
    );
  },
  "type.array": (r, node) => r.terms.builtin("Array", r.visit(r.tree.first(node))),
  "type.tuple": (r, node) => {
    const items = r.tree.children(node).map((item) => {
      const isNamed = r.tree.kind(item).endsWith("_parameter");
      const type = isNamed ? r.visitField(item, "type") : r.visit(item);
      return r.tree.source.startsWith("...", r.tree.start[item]) ? r.terms.key(type, ELEMENT) : type;
    });
    return r.terms.tuple(items, "Array");
  },
  "type.object": readObjectType,
  "type.constructor": (r, node) => r.terms.derive(Op.Static, r.terms.operand(readFunction(r, node), 2)),
  "type.query": (r, node) => r.terms.derive(Op.Local, readNamed(r, r.tree.first(node), RefKind.Type)),
  "type.lookup": (r, node) => {
    const [object, index = -1] = r.tree.children(node);
    const literal = r.tree.kind(index) === "literal_type" ? r.tree.first(index) : index;
    return r.terms.derive(Op.Local, readIndex(r, r.visit(object), literal, RefKind.Type));
  },
  "type.conditional": (r, node) => {
    r.scopes.enter();
    const [, , ...outcomes] = r.visitAll(r.tree.children(node));
    r.scopes.leave();
    return r.terms.union(outcomes);
  },
  "type.infer": (r, node) => {
    const [name, bound = -1] = r.tree.children(node);
    // It belongs to the conditional type, even from inside a function type.
    r.scopes.bind(r.tree.text(name), name, r.terms.make(Op.Static, r.visit(bound)), Space.Type);
    return UNKNOWN;
  },
  "type.predicate": (r, node) => r.terms.record([[GUARDED, r.visitField(node, "type")]], [OUTSIDE]),
  "type.asserts": (r, node) => {
    r.visit(r.tree.find(node, "type_predicate"));
    return NOTHING;
  },
};

function optionsOf(r: Reader, node: Node): Node[] {
  return r.tree
    .children(node)
    .flatMap((child) => (r.tree.type[child] === r.tree.type[node] ? optionsOf(r, child) : [child]));
}

/** The members of an object type are symbols where the type has a name. */
function readObjectType(r: Reader, node: Node): Term {
  const { tree, terms } = r;
  const holder = r.within >= 0 && !r.frame ? r.symbols[r.within] : undefined;
  const isNamed =
    holder?.kind === "type" || (holder?.kind === "field" && tree.kind(tree.parent[node]) === "type_annotation");
  const entries = new Map<string, Term>();
  const spreads: Term[] = [];
  for (const member of tree.children(node)) {
    const mapped = tree.find(member, "mapped_type_clause");
    if (mapped >= 0) {
      r.scopes.enter();
      const keys = tree.child(mapped, "type");
      if (tree.kind(keys) === "index_type_query") spreads.push(r.visit(tree.first(keys)));
      else r.visit(keys);
      r.typeParameter(tree.child(mapped, "name"));
      r.visitField(mapped, "alias");
      entries.set(STRING_INDEX, terms.make(Op.Local, r.visitField(member, "type")));
      r.scopes.leave();
    } else if (isNamed) {
      const symbol = defineMember(r, member);
      if (symbol >= 0) entries.set(r.symbols[symbol].name, r.symbolTerm(symbol));
    } else readAnonymousMember(r, member, entries);
  }
  return terms.record([...entries], spreads);
}

function readAnonymousMember(r: Reader, member: Node, entries: Map<string, Term>): void {
  const { tree, terms } = r;
  const key = tree.child(member, "name");
  if (tree.kind(key) === "computed_property_name") r.visit(key);
  const name =
    tree.kind(member) === "index_signature" ? indexName(r, member) : key < 0 ? CALL_SIGNATURE : keyName(r, key);
  if (tree.child(member, "parameters") < 0) {
    entries.set(name, r.visitField(member, "type"));
    return;
  }
  const signature = readFunction(r, member);
  const earlier = entries.get(name);
  entries.set(name, earlier ? addOverload(terms, earlier, signature) : signature);
}
