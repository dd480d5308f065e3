import type { SyntaxTree } from "../model/syntax.js";
import type { EdictProjection } from "./edict/projection.js";
import { type BufferRange, rangeOf } from "./positions.js";

export interface BufferDiagnostic {
  severity: "error";
  code: "parse_error" | "missing_node" | "compiler_diagnostic";
  message: string;
  range: BufferRange;
  /** A compiler's own words for where and what. */
  stage?: string;
  kind?: string;
}

const QUOTED_LENGTH = 40;

export function parseDiagnostics(tree: SyntaxTree): BufferDiagnostic[] {
  return tree.errors.map((node) => {
    const place = { severity: "error", range: rangeOf(tree, node) } as const;
    const kind = tree.kind(node);
    if (kind !== "ERROR") {
      return { ...place, code: "missing_node", message: `Missing ${tree.isNamed(node) ? kind : `"${kind}"`}` };
    }
    const [excerpt] = new RegExp(`.{0,${QUOTED_LENGTH}}`, "u").exec(tree.text(node))!;
    return { ...place, code: "parse_error", message: `Cannot parse ${JSON.stringify(excerpt)}` };
  });
}

export function compilerDiagnostics({ diagnostics }: EdictProjection): BufferDiagnostic[] {
  return diagnostics.items.map((item) => ({
    ...item,
    code: "compiler_diagnostic",
    message: item.message ?? `${item.stage}: ${item.kind}`,
  }));
}
