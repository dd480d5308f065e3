import { NO_NODE, type Node } from "../../model/syntax.js";
import { Op, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import type { Parameter } from "../reading/term-table.js";
import { readType } from "./types.js";

export interface NamedParameter extends Parameter {
  name: Node;
  annotation: Node;
  /** What the name holds inside the function. */
  value: Term;
}

/** Reads annotations and defaults, which belong to the scope around the function. */
export function readParameters(r: Reader, definition: Node, expected: Term): NamedParameter[] {
  const { tree, terms } = r;
  const parameters: NamedParameter[] = [];
  for (const node of tree.children(tree.child(definition, "parameters"))) {
    if (tree.kind(node).endsWith("_separator")) continue;
    const pattern = tree.kind(node).endsWith("_parameter") ? tree.first(node) : node;
    const splat = tree.kind(pattern).endsWith("splat_pattern") ? tree.kind(pattern) : "";
    const annotation = pattern === node ? NO_NODE : tree.child(node, "type");
    const fallback = pattern === node ? NO_NODE : tree.child(node, "value");
    const type = readType(r, annotation);
    const evident = terms.union([r.visit(fallback), UNKNOWN]);
    const single = annotation >= 0 ? type : terms.derive(Op.ParameterOf, expected, parameters.length) || evident;
    parameters.push({
      name: splat ? tree.first(pattern) : pattern,
      annotation,
      type,
      value: !splat
        ? single
        : splat.startsWith("list")
          ? terms.builtin("tuple", type)
          : terms.builtin("dict", UNKNOWN, type),
      flag: splat ? ParameterFlag.Rest : fallback >= 0 ? ParameterFlag.Optional : ParameterFlag.Required,
    });
  }
  return parameters;
}

export function bindParameters(r: Reader, parameters: readonly NamedParameter[]): Term[] {
  return parameters.map(({ name, value }) => (name < 0 ? UNKNOWN : r.local(name, value)));
}
