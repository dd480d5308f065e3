// Matches tree-sitter queries against the flat tree. tree-sitter's own engine takes longer to compile a query for a large
// grammar than this takes to read a small repo, and returns each capture across the WASM boundary.
//
// The subset: nodes, `(_)`, `_`, "tokens", fields, `!field`, `[alternatives]`, `?`, the `.` anchor before a child, and
// #eq?, #any-of? and #match? against literals, each also with `not-`. Every pattern captures its root: that capture
// names the handler. For one node, the first pattern that matches wins.
import type { Node, SyntaxTree, Vocabulary } from "../../model/syntax.js";

export type Captures = Readonly<Record<string, Node | undefined>>;
export const NO_CAPTURES: Captures = {};

interface Pattern {
  /** The node types that match, or undefined for any. */
  types: number[] | undefined;
  namedOnly: boolean;
  alternatives: Pattern[] | undefined;
  children: Pattern[];
  absentFields: string[];
  field: string | undefined;
  optional: boolean;
  anchored: boolean;
  capture: string | undefined;
  tests: ((text: string) => boolean)[];
}

export interface Rule {
  handler: string;
  /** Gives the captures of a node that matches. Undefined where the node's type is all that counts. */
  matcher: ((tree: SyntaxTree, node: Node) => Captures | undefined) | undefined;
}

/** The rules to try for each node type. */
export function compileQuery(query: string, vocabulary: Vocabulary): Rule[][] {
  const rules: Rule[][] = vocabulary.types.map(() => []);
  for (const root of parsePatterns(query, vocabulary)) {
    const handler = root.capture;
    if (!handler) throw new Error("A query pattern must capture its root.");
    for (const option of root.alternatives ?? [root]) {
      option.capture = undefined;
      if (option !== root) option.tests.push(...root.tests);
      const constrained = option.children.length + option.absentFields.length + option.tests.length > 0;
      const matcher = constrained ? matcherOf(option) : undefined;
      for (const type of option.types ?? []) rules[type].push({ handler, matcher });
    }
  }
  return rules;
}

function matcherOf(pattern: Pattern): Rule["matcher"] {
  return (tree, node) => {
    const captures = {};
    return matchesInside(tree, node, pattern, captures) ? captures : undefined;
  };
}

function matches(tree: SyntaxTree, node: Node, pattern: Pattern, captures: Record<string, Node>): boolean {
  if (pattern.field !== undefined && tree.fieldName(node) !== pattern.field) return false;
  if (pattern.types ? !pattern.types.includes(tree.type[node]) : pattern.namedOnly && !tree.isContent(node))
    return false;
  return matchesInside(tree, node, pattern, captures);
}

/** All of a match but the node's own field and type. */
function matchesInside(tree: SyntaxTree, node: Node, pattern: Pattern, captures: Record<string, Node>): boolean {
  const { alternatives, tests, absentFields, children } = pattern;
  if (alternatives && !matchesAny(tree, node, alternatives, captures)) return false;
  for (let i = 0; i < tests.length; i++) if (!tests[i](tree.text(node))) return false;
  for (let i = 0; i < absentFields.length; i++) if (tree.child(node, absentFields[i]) >= 0) return false;

  const end = tree.after[node];
  for (let i = 0, next = node + 1; i < children.length; i++) {
    const wanted = children[i];
    let child = next;
    while (child < end && !matches(tree, child, wanted, captures)) {
      child = wanted.anchored && tree.isContent(child) ? end : tree.after[child];
    }
    if (child < end) next = tree.after[child];
    else if (!wanted.optional) return false;
  }
  if (pattern.capture) captures[pattern.capture] = node;
  return true;
}

function matchesAny(tree: SyntaxTree, node: Node, options: Pattern[], captures: Record<string, Node>): boolean {
  return options.some((option) => matches(tree, node, option, captures));
}

function parsePatterns(query: string, vocabulary: Vocabulary): Pattern[] {
  const tokens = (query.match(/;.*|"(?:[^"\\]|\\.)*"|[@!#]?\w[\w.-]*:?|\S/g) ?? []).filter((token) => token[0] !== ";");
  let at = 0;
  let captured: Pattern[] = [];
  const typeIds = new Map<string, number[]>();
  vocabulary.types.forEach((name, id) => {
    const key = vocabulary.named[id] ? name : `"${name}`;
    typeIds.set(key, [...(typeIds.get(key) ?? []), id]);
  });
  const literal = (token: string) => token.slice(1, -1).replace(/\\(.)/g, "$1");

  function pattern(): Pattern {
    const field = /^\w+:$/.test(tokens[at]) ? tokens[at++].slice(0, -1) : undefined;
    const result = Object.assign(primary(), { field });
    if (tokens[at] === "?") result.optional = Boolean(++at);
    if (tokens[at]?.[0] === "@") result.capture = tokens[at++].slice(1);
    if (result.capture) captured.push(result);
    return result;
  }

  function primary(): Pattern {
    const token = tokens[at++];
    const result: Pattern = {
      types: undefined,
      namedOnly: false,
      alternatives: undefined,
      children: [],
      absentFields: [],
      field: undefined,
      optional: false,
      anchored: false,
      capture: undefined,
      tests: [],
    };
    if (token === "[") {
      result.alternatives = [];
      while (tokens[at] !== "]") result.alternatives.push(pattern());
      at++;
    } else if (token?.[0] === '"') result.types = typeIds.get(`"${literal(token)}`) ?? [];
    else if (token === "(") {
      // A group, `((node) @capture (#predicate))`, stands for its one pattern.
      if (tokens[at] === "(" || tokens[at] === "[") return inside(result).children[0];
      const name = tokens[at++];
      if (name === "_") result.namedOnly = true;
      else result.types = typeIds.get(name) ?? [];
      inside(result);
    } else if (token !== "_")
      throw new Error(`Unexpected ${token} in a query, after ${tokens.slice(at - 6, at - 1).join(" ")}`);
    return result;
  }

  function inside(parent: Pattern): Pattern {
    while (tokens[at] !== ")") {
      if (tokens[at] === "(" && tokens[at + 1][0] === "#") predicate();
      else if (tokens[at]?.[0] === "!") parent.absentFields.push(tokens[at++].slice(1));
      else {
        const anchored = tokens[at] === "." && Boolean(++at);
        parent.children.push(Object.assign(pattern(), { anchored }));
      }
    }
    at++;
    return parent;
  }

  function predicate(): void {
    const close = tokens.indexOf(")", at);
    const [, name, , capture, ...rest] = tokens.slice(at, close);
    at = close + 1;
    const values = rest.map(literal);
    const expression = name.endsWith("match") ? new RegExp(values[0]) : undefined;
    const wanted = !name.startsWith("#not-");
    const test = (text: string) => (expression ? expression.test(text) : values.includes(text)) === wanted;
    for (const target of captured) if (target.capture === capture.slice(1)) target.tests.push(test);
  }

  const patterns: Pattern[] = [];
  while (at < tokens.length) {
    captured = [];
    patterns.push(pattern());
  }
  return patterns;
}
