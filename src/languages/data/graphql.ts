import { SymbolFlag, type SymbolKind } from "../../model/facts.js";
import type { Handler } from "../reading/reader.js";

const KINDS: SymbolKind[] = ["type", "interface", "enum", "variant", "field", "function", "macro"];

export const GRAPHQL_HANDLERS: Record<string, Handler> = Object.fromEntries(
  KINDS.map((kind): [string, Handler] => [
    `define.${kind}`,
    (r, node, _expected, { name, body = -1 }) => {
      const symbol = r.define({ node, name: name!, kind, body, flags: SymbolFlag.Exported });
      r.inside(symbol, () => r.visitChildren(body));
      return undefined;
    },
  ]),
);
