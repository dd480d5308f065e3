import { RefKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { NOTHING, type Term, UNKNOWN } from "../../model/terms.js";
import { exits, readChoice, readCondition, readGuarded } from "../reading/conditions.js";
import type { Handler, Reader } from "../reading/reader.js";
import { assign } from "./assignments.js";
import { callSpecial, elementOf } from "./protocols.js";

export const STATEMENT_HANDLERS: Record<string, Handler> = {
  if: readIf,
  conditional: (r, node, expected) => {
    const [consequence, condition = NO_NODE, alternative = NO_NODE] = r.tree.children(node);
    return readChoice(r, condition, consequence, alternative, expected);
  },
  while: (r, node) => {
    readGuarded(r, readCondition(r, r.tree.child(node, "condition")), true, r.tree.child(node, "body"));
    return r.visitField(node, "alternative");
  },
  for: (r, node) => {
    const element = elementOf(r, r.visitField(node, "right"));
    assign(r, r.tree.child(node, "left"), element);
    readGuarded(r, [], true, r.tree.child(node, "body"));
    return r.visitField(node, "alternative");
  },
  with: (r, node) => {
    const isAsync = r.tree.has(r.tree.parent[r.tree.parent[node]], "async");
    return readAs(r, r.tree.child(node, "value"), (manager) =>
      callSpecial(r, manager, isAsync ? "__aenter__" : "__enter__"),
    );
  },
  except: (r, node) => {
    const mark = r.flow.open();
    const children = r.tree.children(node);
    for (const child of children) readAs(r, child, (type) => r.terms.type(type));
    r.flow.close(mark, !exits(r, children.at(-1) ?? NO_NODE));
    return UNKNOWN;
  },
  assert: (r, node) => {
    const [condition = NO_NODE, message = NO_NODE] = r.tree.children(node);
    const checks = readCondition(r, condition);
    r.visit(message);
    r.flow.assume(checks, true);
    return UNKNOWN;
  },
  branch: (r, node) => {
    const mark = r.flow.open();
    r.visitChildren(node);
    r.flow.close(mark);
    return UNKNOWN;
  },
  "pattern.name": (r, node) => {
    const [first, ...rest] = r.tree.children(node);
    if (!rest.length && r.tree.kind(r.tree.parent[node]) !== "class_pattern") assign(r, first, UNKNOWN);
    else rest.reduce((owner, name) => r.useMember(owner, name), r.use(first, RefKind.Read));
    return UNKNOWN;
  },
  "pattern.keyword": (r, node) => {
    r.visitChildren(node, r.tree.first(node));
    return UNKNOWN;
  },
  yield: (r, node) => {
    const value = r.tree.first(node) < 0 ? NOTHING : r.visit(r.tree.first(node));
    r.frame?.yields.push(r.tree.has(node, "from") ? elementOf(r, value) : value);
    return UNKNOWN;
  },
};

function readIf(r: Reader, node: Node): undefined {
  const { tree, flow } = r;
  const consequence = tree.child(node, "consequence");
  const checks = readCondition(r, tree.child(node, "condition"));
  readGuarded(r, checks, true, consequence);
  const mark = flow.open();
  flow.assume(checks, false);
  for (const clause of tree.children(node, "alternative")) {
    const condition = tree.child(clause, "condition");
    const later = condition < 0 ? [] : readCondition(r, condition);
    readGuarded(r, later, true, tree.child(clause, condition < 0 ? "body" : "consequence"));
    flow.assume(later, false);
  }
  flow.close(mark);
  if (exits(r, consequence)) flow.assume(checks, false);
}

/** Reads `expression` or `expression as target`, where the target gets what `derive` makes of the expression. */
function readAs(r: Reader, node: Node, derive: (value: Term) => Term): undefined {
  if (r.tree.kind(node) !== "as_pattern") r.visit(node);
  else assign(r, r.tree.child(node, "alias"), derive(r.visit(r.tree.first(node))));
}
