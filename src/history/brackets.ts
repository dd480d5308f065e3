/** Strings and comments, whose brackets and commas are text, and then what nests or separates. */
const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'(?!\w)|`[^`]*`|\/\*[\s\S]*?\*\/|(?<=\s)(?:\/\/|# ).*|[=-]>|[()[\]{}<>,|=:;\n]/g;
const OPENER: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** The brackets and separators of a piece of source that stand outside all brackets, outermost brackets included. */
export function* topLevel(text: string): Generator<{ token: string; at: number }> {
  const open: string[] = [];
  for (const { 0: token, index: at } of text.matchAll(TOKEN)) {
    if (token === "(" || token === "[" || token === "{" || (token === "<" && text[at - 1] !== " ")) {
      if (open.push(token) === 1) yield { token, at };
      continue;
    }
    // A comparison may have passed for an opening bracket.
    if (token in OPENER && token !== ">") while (open.at(-1) === "<") open.pop();
    if (open.length && open.at(-1) === OPENER[token]) open.pop();
    if (!open.length) yield { token, at };
  }
}

export function splitAt(text: string, separator: string): string[] {
  const cuts = [...topLevel(text)].filter(({ token }) => token === separator).map(({ at }) => at);
  return [-1, ...cuts].map((cut, i) => text.slice(cut + 1, cuts[i]).trim());
}

/** The first outermost `(...)`: where it opens and closes. */
export function firstParentheses(text: string): [open: number, close: number] | undefined {
  let open = -1;
  for (const { token, at } of topLevel(text)) {
    if (token === "(") open = at;
    else if (token === ")" && open >= 0) return [open, at];
    else if (token === "{" || token === ";" || token === "=>" || token === "\n") break;
  }
  return undefined;
}

export function withoutComments(text: string): string {
  return text.replace(TOKEN, (token) => (/^(\/[/*]|# )/.test(token) ? "" : token));
}

/** Source in a form that a formatter does not change. */
export function squeezed(text: string): string {
  return text
    .replace(/\s+/g, "")
    .replaceAll("'", '"')
    .replace(/[,;](?=[)\]}>])/g, "");
}

/** Matches a name where it is not part of a longer one. */
export function wordPattern(name: string, flags = ""): RegExp {
  return new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`, flags);
}
