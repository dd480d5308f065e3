import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import { unmask } from "./mask.js";
import type { Definition, Reader, Syntax } from "./reader.js";

const MAX_SIGNATURE = 199;
/** Frameworks' rules read a class's bases from its signature. */
const MAX_CLASS_SIGNATURE = 799;
/** A value this short says more about a constant than its name does. */
const MAX_SHOWN_VALUE = 60;
const SHOWS_VALUE = new Set(["constant", "variable", "type", "variant"]);

/** Fills in each symbol's place and signature. */
export function describeSymbols({ tree, symbols, definitions, syntax }: Reader): void {
  symbols.forEach((symbol, index) => {
    const parts = definitions[index];
    const first = parts[0];
    const { span } = first;
    const start = span ? span.start : tree.start[first.name];
    symbol.line = tree.lineAt(start);
    symbol.column = start - tree.lineStarts[symbol.line - 1] + 1;
    if (span) {
      const signature = unmask(span.signature.replace(/[\s\\]+/g, " ")).slice(0, MAX_SIGNATURE);
      Object.assign(symbol, { firstLine: symbol.line, endLine: tree.lineAt(span.end - 1), signature });
      return;
    }
    symbol.firstLine = Math.min(symbol.line, firstLineOf(tree, first.node, syntax));
    symbol.endLine = Math.max(symbol.line, tree.endLine(parts[parts.length - 1].node));
    symbol.signature = signatureOf(tree, first, symbol.name);
  });
}

function firstLineOf(tree: SyntaxTree, definition: Node, { wrappers = [], leaders = [] }: Syntax): number {
  if (definition === 0) return 1;
  let node = definition;
  while (wrappers.includes(tree.kind(tree.parent[node])) && tree.kind(tree.previousSibling(node)) !== ",") {
    node = tree.parent[node];
  }
  let line = tree.line(node);
  for (let above = tree.previousSibling(node); above >= 0; above = tree.previousSibling(above)) {
    if (!tree.isComment(above) && !leaders.includes(tree.kind(above))) break;
    const start = tree.line(above);
    const trailsCode = tree.source.slice(tree.lineStarts[start - 1], tree.start[above]).trim() !== "";
    if (trailsCode || tree.endLine(above) < line - 1) break;
    line = start;
  }
  return line;
}

function signatureOf(tree: SyntaxTree, definition: Definition, name: string): string {
  const { node, body = NO_NODE, signatureFrom = NO_NODE, kind } = definition;
  const most = kind === "class" ? MAX_CLASS_SIGNATURE : MAX_SIGNATURE;
  const showsValue = body >= 0 && SHOWS_VALUE.has(kind) && tree.end[body] - tree.start[body] <= MAX_SHOWN_VALUE;
  const end = body < 0 ? tree.end[node] : showsValue ? tree.end[body] : tree.start[body];
  let from = signatureFrom >= 0 ? tree.start[signatureFrom] : tree.end[definition.name];
  let text = "";
  for (let inner = definition.name; inner < tree.after[node] && tree.start[inner] < end; inner++) {
    if (tree.start[inner] - from > most * 4) break;
    if (!tree.isComment(inner) || tree.start[inner] < from) continue;
    text += tree.source.slice(from, tree.start[inner]);
    from = tree.end[inner];
  }
  text += tree.source.slice(from, Math.min(end, from + most * 4));
  const tidy = text.includes("\n") ? text.replace(/\s+/g, " ").replace(/(?<=[([<]) |,? (?=[)\]]|>[ (]|>$)/g, "") : text;
  const rest = withoutOpener(tidy.trimEnd());
  const written = definition.typeText ?? tree.text(definition.type ?? NO_NODE);
  const type = written && `: ${written.replace(/\s+/g, " ")}`;
  const signature = name + unmask(rest.startsWith("(") ? rest + type : type + rest);
  return signature.length > most ? `${signature.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : signature;
}

/** Drops the token that leads on to a body or to the next declaration. */
function withoutOpener(text: string): string {
  const length = text.endsWith("=>") ? 2 : text && "=:;,{\\".includes(text[text.length - 1]) ? 1 : 0;
  return length ? text.slice(0, -length).trimEnd() : text;
}
