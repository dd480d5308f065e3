// The rows from which a grammar's notation is written: each says what one type of node is in a slice.
import { type Expr, Form, formed, type Parameter, SELF } from "../../model/slice.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import { nodeAfter } from "../reading/nodes.js";
import type { Slicer } from "./slicer.js";

/**
 * By node type; a key may list several. A node with no row stands for its children, and so for the value of its only
 * child, as parentheses and `await` do.
 */
export type Notation = Record<string, Row>;

export interface Row {
  role?: Role;
  read(s: Slicer, node: Node): Expr;
  /** What leads to the name of a call, member or annotation; an assignment's target; a function's parameters. */
  part?: Pick;
  /** For a statement: it is kept, though it holds no seed. */
  isKept?(tree: SyntaxTree, node: Node): boolean;
  /** For a name: alone, it may be a call. */
  mayCall?: boolean;
}

export const enum Role {
  None,
  Name,
  Text,
  Call,
  Function,
  Annotation,
  /** Holds annotations, as a list of modifiers does. */
  Annotations,
  Assignment,
  Import,
  Return,
}

export type Pick = (tree: SyntaxTree, node: Node) => Node;
/** A field's name, or a function. */
type Part = string | Pick;

export const first: Pick = (tree, node) => tree.first(node);
export const last: Pick = (tree, node) => tree.last(node);
export const itself: Pick = (_, node) => node;
const none: Pick = () => NO_NODE;

/** The first child of this type. */
export function kind(type: string): Pick {
  return (tree, node) => tree.find(node, type);
}

/** What follows this token. */
export function after(token: string): Pick {
  return (tree, node) => nodeAfter(tree, node, token);
}

/** Each part within the one before. */
export function path(...parts: Part[]): Pick {
  const picks = parts.map(pickOf);
  return (tree, node) => picks.reduce((at, pick) => pick(tree, at), node);
}

/** The first of these that is there. */
export function any(...parts: Part[]): Pick {
  const picks = parts.map(pickOf);
  return (tree, node) => picks.reduce((found, pick) => (found < 0 ? pick(tree, node) : found), NO_NODE);
}

function pickOf(part: Part = none): Pick {
  return typeof part === "string" ? (tree, node) => tree.child(node, part) : part;
}

export const skip: Row = { read: () => null };
export const name: Row = { role: Role.Name, read: (s, node) => s.name(node) };
export const self: Row = { read: (s, node) => s.name(node, undefined, SELF) };
/** A token that stands for its text, such as a key or `true`. */
export const word: Row = { read: (s, node) => s.tree.text(node).replace(/^:|:$/g, "") };
export const block: Row = { read: (s, node) => ({ is: Form.Block, parts: s.statements(node) }) };
export const list: Row = {
  read(s, node) {
    const items = s.items(node);
    return { is: Form.List, items, places: s.placesOf(node, items) };
  },
};
export const spread: Row = { read: (s, node) => ({ is: Form.Spread, value: s.read(s.tree.last(node)) }) };
export const returns: Row = {
  role: Role.Return,
  read(s, node) {
    const value = s.read(s.tree.first(node));
    return { is: Form.Return, value, places: s.placesOf(node, [value]) };
  },
};
export const annotations: Row = { role: Role.Annotations, read: () => null };

export function inner(part: Part): Row {
  const pick = pickOf(part);
  return { part: pick, read: (s, node) => s.read(pick(s.tree, node)) };
}

const CONTENT = /content$|fragment$|^escape_sequence$/;
const DELIMITER = /_(start|end|quote)$/;

/** A string, whose children are its text and what is interpolated. */
export const text: Row = {
  role: Role.Text,
  read(s, node) {
    const { tree } = s;
    const children = tree.children(node).filter((child) => !DELIMITER.test(tree.kind(child)));
    if (!children.length) return s.literal(tree.text(node).replace(/^[^"'`]*["'`]+|["'`]+$/g, ""));
    const parts = children.map((child) =>
      CONTENT.test(tree.kind(child)) ? s.literal(tree.text(child)) : s.read(child),
    );
    return parts.every((part) => typeof part === "string") ? parts.join("") : { is: Form.Join, parts: ["", ...parts] };
  },
};

export function member(object: Part, property: Part): Row {
  const [of, part] = [pickOf(object), pickOf(property)];
  return { part, read: (s, node) => s.member(of(s.tree, node), part(s.tree, node)) };
}

/** With `object`, the callee is a member of it. `block` is a trailing one. */
export function call(parts: { callee: Part; object?: Part; args: Part; block?: Part }): Row {
  const [part, object, args, trailing] = [parts.callee, parts.object, parts.args, parts.block].map(pickOf);
  return {
    role: Role.Call,
    part,
    read(s, node) {
      const { tree } = s;
      const [receiver, closure] = [object(tree, node), trailing(tree, node)];
      const callee = receiver < 0 ? s.read(part(tree, node)) : s.member(receiver, part(tree, node));
      const given = s.items(args(tree, node));
      const places = s.placesOf(args(tree, node), given);
      return { is: Form.Call, callee, args: closure < 0 ? given : [...given, s.read(closure)], places };
    },
  };
}

/** `read` gives the annotation as a call or a name. */
export function annotation({ read, part }: Row): Row {
  return { role: Role.Annotation, read, part };
}

/** An item with a key, or where it has none, the plain item. A key that is a name stands for its text. */
export function pair(key: Part, value: Part): Row {
  const [keyOf, source] = [pickOf(key), pickOf(value)];
  return {
    read(s, node) {
      const [keyNode, item] = [keyOf(s.tree, node), s.read(source(s.tree, node))];
      if (keyNode < 0) return item;
      return {
        is: Form.Pair,
        key: s.roleOf(keyNode) === Role.Name ? s.tree.text(keyNode) : s.read(keyNode),
        value: item,
      };
    },
  };
}

export function assign(target: Part, value: Part): Row {
  const [part, source] = [pickOf(target), pickOf(value)];
  return {
    role: Role.Assignment,
    part,
    read(s, node) {
      const { tree } = s;
      const [left, right] = [s.read(part(tree, node)), s.read(source(tree, node))];
      const adds = tree.has(node, "+=") || tree.has(node, ".=");
      return { is: Form.Assign, target: left, value: adds ? { is: Form.Join, parts: [left, right] } : right };
    },
  };
}

const OPERATORS: Record<string, Form.Join | Form.Either> = {
  "+": Form.Join,
  ".": Form.Join,
  "||": Form.Either,
  "??": Form.Either,
  "?:": Form.Either,
  or: Form.Either,
};

export const binary: Row = {
  read(s, node) {
    const { tree } = s;
    const operator = tree.text(tree.nextSibling(tree.first(node)));
    const parts = [s.read(tree.first(node)), s.read(tree.last(node))];
    if (operator !== "%") return { is: OPERATORS[operator] ?? Form.Block, parts };
    const values = formed(parts[1], Form.List)?.items ?? [parts[1]];
    return { is: Form.Call, callee: s.name(node, parts[0], "format"), args: values };
  },
};

export function either(...parts: Part[]): Row {
  const picks = parts.map(pickOf);
  return { read: (s, node) => ({ is: Form.Either, parts: picks.map((pick) => s.read(pick(s.tree, node))) }) };
}

export function loop(item: Part, over: Part, body: Part): Row {
  const picks = [item, over, body].map(pickOf);
  return {
    read(s, node) {
      const [item, over, body] = picks.map((pick) => s.read(pick(s.tree, node)));
      return { is: Form.Loop, item, over, body };
    },
  };
}

/** `a[b]`, as the call `a.at(b)`. */
export const subscript: Row = {
  read: (s, node) => ({
    is: Form.Call,
    callee: s.name(node, s.read(s.tree.first(node)), "at"),
    args: [s.read(s.tree.last(node))],
  }),
};

/** A literal of a named type. */
export function typed(type: Part, items: Part): Row {
  const [typeOf, itemsOf] = [pickOf(type), pickOf(items)];
  return {
    read(s, node) {
      const items = s.items(itemsOf(s.tree, node));
      const places = s.placesOf(itemsOf(s.tree, node), items);
      return { is: Form.List, items, places, type: s.read(typeOf(s.tree, node)) };
    },
  };
}

const declaredName = any("name", "pattern", "left", kind("identifier"), kind("simple_identifier"));

/** One for each name that the node declares. */
export function parametersIn(s: Slicer, node: Node): Parameter[] {
  const { tree } = s;
  if (s.roleOf(node) === Role.Name) return [{ target: s.read(node) }];
  const typeNode = any("type", kind("user_type"))(tree, node);
  const type = typeNode < 0 ? undefined : s.literal(tree.text(typeNode)) || undefined;
  const initial = s.read(any("value", "right", "default_value")(tree, node)) ?? undefined;
  const names = tree.children(node, "name");
  const targets = names.length ? names : [any(declaredName, itself)(tree, node)];
  return targets.map((target) => ({ target: s.read(target), type, initial }));
}

interface FunctionParts {
  name?: Part;
  parameters?: Part;
  body?: Part;
  /** Finds the receiver's parameter, and takes it from the others if it is among them. */
  receiver?(s: Slicer, node: Node, parameters: Parameter[]): Parameter | undefined;
}

export function func({ name = "name", parameters = "parameters", body = "body", receiver }: FunctionParts = {}): Row {
  const [nameOf, part, bodyOf] = [name, parameters, body].map(pickOf);
  return {
    role: Role.Function,
    part,
    read(s, node) {
      const { tree } = s;
      const header = s.header(node, nameOf(tree, node));
      const kept = s.functionBody(node, bodyOf(tree, node));
      const declared = kept === null ? NO_NODE : part(tree, node);
      const each = s.roleOf(declared) === Role.Name ? [declared] : tree.children(declared);
      const isDefault = (child: Node) => tree.is(tree.previousSibling(child), "=");
      const parameters = each.flatMap((child) => (isDefault(child) ? [] : parametersIn(s, child)));
      const own = kept === null ? undefined : receiver?.(s, node, parameters);
      return { is: Form.Function, ...header, parameters, receiver: own, body: kept };
    },
  };
}

/** `bases` are the types of the children that list them. */
export function type(parts: { name?: Part; bases?: string; body?: Part } = {}): Row {
  const [nameOf, bodyOf] = [parts.name ?? "name", parts.body ?? "body"].map(pickOf);
  const lists = parts.bases?.split(" ") ?? [];
  return {
    read(s, node) {
      const { tree } = s;
      if (!s.isSeeded(node)) return null;
      const bases = tree.children(node).flatMap((child) => (lists.includes(tree.kind(child)) ? s.items(child) : []));
      return {
        is: Form.Class,
        ...s.header(node, nameOf(tree, node)),
        bases,
        members: s.statements(bodyOf(tree, node)),
      };
    },
  };
}
