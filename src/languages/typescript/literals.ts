import { wordPattern } from "../../model/spelling.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import type { RecordLiteral } from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

const SPREAD = /^(spread_element|jsx_expression)$/;
const MAX_NESTING = 5;

/** The object literal or JSX element that has this key, or is this constant. Undefined if a key is computed, or it is cast. */
export function literalAt(tree: SyntaxTree, key: Node): RecordLiteral | undefined {
  const isShorthand = tree.kind(key) === "shorthand_property_identifier";
  const isConstant = tree.kind(tree.parent[key]) === "variable_declarator";
  return literalOf(
    tree,
    isConstant ? objectOf(tree, tree.parent[key]) : tree.parent[isShorthand ? key : tree.parent[key]],
    0,
  );
}

function literalOf(tree: SyntaxTree, node: Node, depth: number): RecordLiteral | undefined {
  const isElement = /^jsx_(opening|self_closing)_element$/.test(tree.kind(node));
  if ((!isElement && tree.kind(node) !== "object") || depth > MAX_NESTING) return undefined;
  const entries = tree.children(node, isElement ? "attribute" : undefined);
  if (entries.some((entry) => tree.text(entry).startsWith("["))) return undefined;
  let outer = node;
  while (/^(object|pair|array|parenthesized_expression)$/.test(tree.kind(tree.parent[outer])))
    outer = tree.parent[outer];
  const around = tree.parent[outer];
  if (/^(as_expression|type_assertion)$/.test(tree.kind(around)) && !isAsConst(tree, around)) return undefined;

  const names = tree.kind(node) === "jsx_opening_element" ? ["children"] : [];
  const spreads: RecordLiteral["spreads"] = [];
  for (const entry of entries) {
    if (!SPREAD.test(tree.kind(entry))) {
      const key = tree.first(entry) < 0 ? entry : Math.max(tree.child(entry, "name"), entry + 1);
      names.push(tree.text(key).replace(/^["']|["']$/g, ""));
      continue;
    }
    const source = tree.first(isElement ? tree.first(entry) : entry);
    const isName = tree.kind(source) === "identifier";
    const inner = literalOf(tree, isName ? objectOf(tree, constantNamed(tree, source)) : source, depth + 1);
    const line = tree.line(source);
    names.push(...(inner?.names ?? []));
    spreads.push(
      ...(inner?.spreads ?? [
        isName ? { line, column: tree.start[source] - tree.lineStarts[line - 1] + 1 } : undefined,
      ]),
    );
  }
  const holder = tree.parent[node];
  const type =
    tree.kind(holder) === "satisfies_expression" ? tree.last(holder) : tree.first(tree.child(holder, "type"));
  return { line: tree.line(node), names, spreads, type: tree.text(type) };
}

/** The value of a constant whose type is not written, and so is that of its value. */
function objectOf(tree: SyntaxTree, declarator: Node): Node {
  if (declarator < 0 || tree.child(declarator, "type") >= 0 || !tree.has(tree.parent[declarator], "const"))
    return NO_NODE;
  const value = tree.child(declarator, "value");
  return isAsConst(tree, value) ? tree.first(value) : value;
}

function isAsConst(tree: SyntaxTree, node: Node): boolean {
  return tree.kind(node) === "as_expression" && tree.has(node, "const");
}

/** Its declarator in a block of the same function. Further out, a parameter may hide it. */
function constantNamed(tree: SyntaxTree, name: Node): Node {
  for (
    let block = tree.parent[name];
    block >= 0 && !/function|method|catch|^for/.test(tree.kind(block));
    block = tree.parent[block]
  ) {
    const declarator = childrenOfKind(tree, block, "lexical_declaration")
      .flatMap((statement) => tree.children(statement))
      .find((each) => wordPattern(tree.text(name)).test(tree.text(tree.child(each, "name"))));
    if (declarator !== undefined)
      return tree.kind(tree.child(declarator, "name")) === "identifier" ? declarator : NO_NODE;
  }
  return NO_NODE;
}
