// C's tokens, for the text that the grammar does not read: macros' bodies, and code that has yet to be prepared.
import { wordSet } from "../../model/spelling.js";

const TOKEN = new RegExp(
  [
    String.raw`(?:u8|[uUL])?R"([^\s(]{0,16})\([\s\S]*?(?:\)\1"|$)`,
    String.raw`(?:u8|[uUL])?(?:"(?:[^"\\\n]|\\\r?[\s\S])*"?|'(?:[^'\\\n]|\\.){1,12}')`,
    String.raw`\d[\w.']*|[\w$\u0080-\ufefe]+`,
    String.raw`::|->|\.\.\.|##|&&|[=!<]=|[\s\S]`,
  ].join("|"),
  "y",
);
const SPACE = /(?:\s+|\\\r?\n|\/\/(?:.*\\\r?\n)*.*|\/\*[\s\S]*?(?:\*\/|$))*/y;
const DIRECTIVE = /(?:[^\n/\\"]+|\\\r?[\s\S]|\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"|[/"])*/y;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export const PRIMITIVES = wordSet("void char short int long float double signed unsigned auto _Bool");
export const RECORD_WORDS = wordSet("struct class union enum");
export const SPECIFIERS = wordSet(
  "const volatile static extern inline register typedef virtual explicit friend mutable constexpr consteval constinit " +
    "thread_local typename restrict __restrict __restrict__ __inline __inline__ _Noreturn __extension__",
);
const OTHER_KEYWORDS = wordSet(
  "if else for while do switch case default return goto break continue sizeof alignof _Alignof new delete throw try " +
    "catch using namespace template operator public private protected decltype typeof __typeof__ noexcept requires " +
    "concept static_assert co_await co_return co_yield and or not xor asm __asm__ __asm defined this true false nullptr",
);
const KEYWORDS = new Set([...PRIMITIVES, ...RECORD_WORDS, ...SPECIFIERS, ...OTHER_KEYWORDS]);

/** Spelt as macros are by custom: `API`, `__init`, `_In_`, `Py_DEPRECATED`. */
export function looksLikeMacro(word: string): boolean {
  return /^_*[A-Z][A-Z\d_]+$|^__[a-z]\w*(?<!_t|\d)$|^_[A-Z]\w*_$|^\w+_[A-Z]{3}[A-Z_]*$/.test(word);
}

export class Tokens {
  readonly texts: string[] = [];
  readonly starts: number[] = [];
  /** For an opening bracket, the one that closes it, or else the number of tokens. */
  readonly closer: number[] = [];

  /** With `wholeDirectives`, a line of the preprocessor's is one token. */
  constructor(
    readonly source: string,
    from: number,
    to: number,
    wholeDirectives = false,
  ) {
    const { texts, starts, closer } = this;
    const open: number[] = [];
    for (let at = from; ; ) {
      const code = source.charCodeAt(at);
      if (code <= 32 || code === 47 || code === 92 || code > 127) at = endOf(SPACE, source, at);
      if (at >= to) break;
      const end = endOf(wholeDirectives && source[at] === "#" ? DIRECTIVE : TOKEN, source, at);
      const text = source.slice(at, end);
      if (text === "(" || text === "[" || text === "{") open.push(texts.length);
      else if (text === ")" || text === "]" || text === "}") this.#close(open, text);
      texts.push(text);
      starts.push(at);
      closer.push(0);
      at = end;
    }
    for (const unclosed of open) closer[unclosed] = texts.length;
  }

  #close(open: number[], text: string): void {
    const { texts, closer } = this;
    // A brace also ends the brackets that were left open inside it.
    while (text === "}" && open.length && texts[open[open.length - 1]] !== "{") closer[open.pop()!] = texts.length - 1;
    if (open.length && CLOSERS[texts[open[open.length - 1]]] === text) closer[open.pop()!] = texts.length;
  }

  get count(): number {
    return this.texts.length;
  }

  end(token: number): number {
    return this.starts[token] + this.texts[token].length;
  }

  /** The token after this one, or after the brackets that it opens. */
  next(token: number): number {
    return Math.max(this.closer[token] ?? 0, token) + 1;
  }

  /** A name or a keyword. */
  isWord(token: number): boolean {
    const text = this.texts[token];
    if (text === undefined) return false;
    const code = text.charCodeAt(0);
    const isLetter = ((code | 32) >= 97 && (code | 32) <= 122) || code === 95 || code === 36 || code > 127;
    return isLetter && !text.endsWith('"') && !text.endsWith("'");
  }

  isName(token: number): boolean {
    return this.isWord(token) && !KEYWORDS.has(this.texts[token]);
  }

  isString(token: number): boolean {
    const text = this.texts[token];
    return text?.endsWith('"') && text[0] !== "#";
  }

  /** What lies between a token and the next. */
  spaceAfter(token: number): string {
    return this.source.slice(this.end(token), this.starts[token + 1]);
  }

  /** The token past the `>` that closes the `<` at `token`, or -1. */
  pastAngles(token: number): number {
    const { texts } = this;
    for (let at = token, depth = 0; at < texts.length && at < token + 400; at = this.next(at)) {
      const text = texts[at];
      if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return at + 1;
      else if (text === ";" || text === ")" || text === "}") break;
    }
    return -1;
  }

  /** Where each item of a list starts and ends, given the bracket that opens it. */
  items(opener: number): [start: number, end: number][] {
    const items: [number, number][] = [];
    const end = this.closer[opener];
    let start = opener + 1;
    for (let at = start; at < end; at = this.next(at)) {
      if (this.texts[at] !== ",") continue;
      items.push([start, at]);
      start = at + 1;
    }
    if (start < end || items.length) items.push([start, end]);
    return items;
  }
}

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at + 1;
}
