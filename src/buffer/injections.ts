import type { Node, SyntaxTree } from "../model/syntax.js";
import { visitOverlapping } from "./nodes.js";
import { type BufferRange, rangeAt, rangeOf, type Stretch } from "./positions.js";

/** A stretch in another language. */
export interface Injection {
  language: string;
  range: BufferRange;
  reason: "tagged_template" | "jsx_syntax" | "fenced_code_block";
}

const TAGS: [RegExp, string][] = [
  [/^(styled[.(]|(css|keyframes|createGlobalStyle)$)/, "css"],
  [/(^|\.)(gql|graphql)$/, "graphql"],
  [/(^|\.)sql$/i, "sql"],
  [/(^|\.)(html|svg)$/, "html"],
  [/^(md|markdown)$/, "markdown"],
];

/** The injections that overlap a stretch. Nested JSX is part of the element around it. */
export function injections(tree: SyntaxTree, stretch: Stretch): Injection[] {
  const found: Injection[] = [];
  let jsxEnd = 0;
  visitOverlapping(tree, stretch, (node) => {
    const kind = tree.kind(node);
    if ((kind === "jsx_element" || kind === "jsx_self_closing_element") && tree.start[node] >= jsxEnd) {
      jsxEnd = tree.end[node];
      found.push({ language: "jsx", range: rangeOf(tree, node), reason: "jsx_syntax" });
    }
    if (kind === "template_string") found.push(...taggedTemplate(tree, node));
    if (kind === "code_fence_content") {
      const language = /[\w+#-]+/.exec(tree.text(tree.find(tree.parent[node], "info_string")))?.[0].toLowerCase();
      if (language) found.push({ language, range: rangeOf(tree, node), reason: "fenced_code_block" });
    }
    return false;
  });
  return found;
}

function taggedTemplate(tree: SyntaxTree, template: Node): Injection[] {
  if (tree.fieldName(template) !== "arguments") return [];
  const tag = tree.text(tree.child(tree.parent[template], "function"));
  const language = TAGS.find(([pattern]) => pattern.test(tag))?.[1];
  const range = rangeAt(tree, tree.start[template] + 1, tree.end[template] - 1);
  return language ? [{ language, range, reason: "tagged_template" }] : [];
}
