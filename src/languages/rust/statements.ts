import type { Node } from "../../model/syntax.js";
import { NOTHING, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { bindPattern, ITEM } from "./patterns.js";

export const STATEMENT_HANDLERS: Record<string, Handler> = {
  block: (r, node, expected) => {
    const statements = r.tree.children(node);
    const last = statements.pop() ?? -1;
    r.scopes.enter();
    r.visitAll(statements);
    const value = r.visit(last, expected);
    r.scopes.leave();
    return last < 0 || r.tree.source[r.tree.end[last] - 1] === ";" ? NOTHING : value;
  },
  let: (r, node) => {
    const declared = r.visitField(node, "type");
    const evident = r.visitField(node, "value", declared);
    r.visitField(node, "alternative");
    // In `Vec<_>` the value knows what the annotation leaves open.
    const isOpen = /\b_\b/.test(r.tree.text(r.tree.child(node, "type")));
    bindPattern(r, r.tree.child(node, "pattern"), isOpen ? r.terms.first(evident, declared) : declared || evident);
    return UNKNOWN;
  },
  "let.condition": (r, node) => {
    bindPattern(r, r.tree.child(node, "pattern"), r.visitField(node, "value"));
    return UNKNOWN;
  },
  if: (r, node, expected) => {
    const { tree } = r;
    r.scopes.enter();
    r.visitField(node, "condition");
    const value = r.visit(Math.max(tree.child(node, "consequence"), tree.child(node, "body")), expected);
    r.scopes.leave();
    const alternative = tree.child(node, "alternative");
    return alternative < 0 ? NOTHING : r.terms.union([value, r.visit(alternative, expected)]);
  },
  match: (r, node, expected) => {
    const subject = r.visitField(node, "value");
    const arms = r.tree.children(r.tree.child(node, "body"));
    return r.terms.union(arms.map((arm) => readBranch(r, arm, subject, "value", expected)));
  },
  for: (r, node) => readBranch(r, node, r.terms.key(r.visitField(node, "value"), ITEM), "body", UNKNOWN),
  jump: (r, node) => {
    r.visitChildren(node);
    return NOTHING;
  },
};

function readBranch(r: Reader, node: Node, subject: Term, field: string, expected: Term): Term {
  r.scopes.enter();
  bindPattern(r, r.tree.child(node, "pattern"), subject);
  const value = r.visitField(node, field, expected);
  r.scopes.leave();
  return value;
}
