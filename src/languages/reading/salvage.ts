import type { SymbolKind } from "../../model/facts.js";
import type { Handler, Reader } from "./reader.js";

/** A handler for `(ERROR)`: where only loose tokens are left of a declaration, its keyword and name still define it. */
export function salvage(keywords: Record<string, SymbolKind>, onSymbol?: (r: Reader, symbol: number) => void): Handler {
  const kinds = new Map(Object.entries(keywords));
  return (r, node) => {
    const { tree } = r;
    for (let child = node + 1; child < tree.after[node]; child = tree.after[child]) {
      const kind = tree.after[child] === child + 1 ? kinds.get(tree.text(child)) : undefined;
      const name = tree.nextSibling(child);
      if (kind && tree.kind(name).endsWith("identifier") && (kind !== "variable" || !r.frame)) {
        const symbol = r.declare({ node: name, name, kind });
        onSymbol?.(r, symbol);
        child = name;
      } else if (tree.isNamed(child)) r.visit(child);
    }
    return undefined;
  };
}
