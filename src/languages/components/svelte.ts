import { type Flavour, keepExpression, type Scan, scanCode } from "./markup.js";

const STORE = /(?<![\w$.])\$(?!(?:state|derived|effect|props|bindable|inspect|host)\b)(?=[A-Za-z_])/g;

const TAKES: Record<string, "items" | "result"> = { "#each": "items", "#await": "result" };

export const svelte: Flavour = {
  bracesInTags: "anywhere",
  brace(scan, at) {
    const { text, marks } = scan;
    if (/^\{\s*\/\w+\s*\}/.test(text.slice(at, at + 20))) {
      marks.push({ is: "close", at });
      return text.indexOf("}", at) + 1;
    }
    const end = scanCode(scan, at + 1, false);
    const [head, keyword = ""] = /^\s*([#:@]\w+(?: if\b)?)?/.exec(text.slice(at + 1, end))!;
    if (keyword[0] === ":") marks.push({ is: "close", at });
    if (/^[#:]/.test(keyword)) marks.push({ is: "open", at });
    readBlock(scan, keyword, at + 1 + (keyword ? head.length : 0), end);
    return end + 1;
  },
  element({ marks }, { name, at, attributes }) {
    if (/^[A-Z]|\./.test(name)) marks.push({ is: "component", at, name });
    for (const attribute of attributes) {
      const [, directive, subject] = /^(\w+):([\w$.]+)(?:\||$)/.exec(attribute.name) ?? [];
      if (!directive) continue;
      const from = attribute.at + directive.length + 1;
      const isShort = attribute.value === undefined;
      if (directive === "let")
        marks.push({ is: "pattern", at: attribute.at, from, text: attribute.value?.slice(1, -1) ?? subject });
      else if (
        /^(use|transition|in|out|animate)$/.test(directive) ||
        (isShort && /^(bind|class|style)$/.test(directive))
      )
        marks.push({ is: "value", at: from, name: subject });
    }
    return false;
  },
  // `$count` reads the store `count`.
  finish: (code) => code.replace(STORE, " "),
};

/** Reads what follows a block's keyword. */
function readBlock(scan: Scan, keyword: string, from: number, to: number): void {
  const { marks } = scan;
  const body = scan.text.slice(from, to);
  const declare = (start: number, end: number, source?: number) =>
    marks.push({
      is: "pattern",
      at: from,
      from: from + start,
      text: body.slice(start, end),
      source,
      takes: TAKES[keyword],
    });

  if (keyword === "#each") {
    const [, list, pattern, key] =
      /^([\s\S]*)\sas\s(?!const\b)((?:[^({[]|\{[\s\S]*\}|\[[\s\S]*\])*?)(\([\s\S]*\))?\s*$/.exec(body) ?? [];
    keepExpression(scan, from, from + (list ?? body).length);
    if (list === undefined) return;
    const patternEnd = list.length + 4 + pattern.length;
    declare(list.length + 4, patternEnd, from);
    if (key) keepExpression(scan, from + patternEnd, to);
  } else if (keyword === "#await") {
    const clause = /\s(then|catch)(\s|$)/.exec(body);
    keepExpression(scan, from, from + (clause?.index ?? body.length));
    if (clause) declare(clause.index + clause[0].length, body.length, from);
  } else if (keyword === ":then" || keyword === ":catch") declare(0, body.length);
  else if (keyword === "#snippet") {
    const parameters = body.indexOf("(");
    const name = /[\w$]+/.exec(body)?.[0] ?? "";
    marks.push({ is: "pattern", at: from, from, text: name, hoists: true });
    declare(parameters + 1, body.lastIndexOf(")"));
  } else if (keyword === "@const") {
    const equals = /^\s*(?:\{[\s\S]*?\}|\[[\s\S]*?\]|[^=]*)\s*=/.exec(body)?.[0].length ?? 0;
    keepExpression(scan, from + equals, to);
    declare(0, equals - 1, from + equals);
  } else keepExpression(scan, from, to);
}
