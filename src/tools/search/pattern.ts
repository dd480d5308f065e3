// Reads a regular expression in ripgrep's syntax, and gives the JavaScript one that matches the same.

import { GraftError, messageOf } from "../../model/errors.js";
import { escapeRegExp } from "../../model/spelling.js";
import { ANYTHING, type Clue, eitherOf, exactly, inSequence, repeated } from "./literals.js";

export interface PatternOptions {
  fixed?: boolean;
  ignoreCase?: boolean;
  multiline?: boolean;
}

export interface Translation {
  source: string;
  ignoreCase: boolean;
  clue: Clue;
}

interface Piece {
  source: string;
  clue: Clue;
}

/** What stands inside brackets, and the sets that cannot, each as an expression of one character. */
interface CharacterSet {
  items: string;
  others: string[];
}

const UNICODE_SETS = { w: String.raw`\p{Alpha}\p{M}\p{Nd}\p{Pc}\p{Join_C}`, d: "\\p{Nd}", s: "\\p{White_Space}" };
const POSIX_SETS: Record<string, string> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\0-\\x7f",
  blank: " \\t",
  cntrl: "\\0-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\t-\\r ",
  upper: "A-Z",
  word: "0-9A-Za-z_",
  xdigit: "0-9A-Fa-f",
};
const CONTROLS: Record<string, string> = { a: "\x07", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const EMPTY = exactly("");

/**
 * With `ascii`, the result is right only for ASCII text, on which it is several times as fast. Unless the search is
 * multiline, it is meant for one line at a time. Throws `BAD_USAGE`.
 */
export function translate(pattern: string, options: PatternOptions, ascii: boolean): Translation {
  return new Translator(pattern, options, ascii).translate();
}

export function compile({ source, ignoreCase }: Translation, flags = ""): RegExp {
  try {
    return new RegExp(source, `${flags}${ignoreCase ? "i" : ""}${/\\[pP]|\\u\{|[^\0-\x7f]/.test(source) ? "u" : ""}`);
  } catch (error) {
    throw badPattern(messageOf(error).split(": ").at(-1)!.toLowerCase());
  }
}

function badPattern(problem: string): GraftError {
  return new GraftError("BAD_USAGE", `Bad pattern: ${problem}. To search for plain text, set fixed (-F).`);
}

class Translator {
  #at = 0;
  /** The letters of the flags that are on. */
  #flags: string;
  /** Whether case was ignored, for each letter met. JavaScript has one setting for a whole expression. */
  readonly #caseSettings = new Set<boolean>();
  readonly #word: string;

  constructor(
    private readonly pattern: string,
    private readonly options: PatternOptions,
    private readonly ascii: boolean,
  ) {
    this.#flags = options.ignoreCase ? "mi" : "m";
    this.#word = ascii ? "\\w" : `[${UNICODE_SETS.w}]`;
  }

  translate(): Translation {
    const { source, clue } = this.options.fixed ? this.#literal(this.pattern) : this.#alternatives();
    if (!this.options.fixed && this.#at < this.pattern.length) throw badPattern("a ) has no (");
    if (this.#caseSettings.size > 1) throw badPattern("(?i) must cover all of it");
    return { source, clue, ignoreCase: this.#caseSettings.has(true) };
  }

  #take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.#at;
    const found = token.exec(this.pattern);
    if (found) this.#at = token.lastIndex;
    return found;
  }

  #skipBlanks(): void {
    if (this.#flags.includes("x")) this.#take(/(\s|#.*)*/y);
  }

  #alternatives(): Piece {
    const pieces = [this.#sequence()];
    while (this.#take(/\|/y)) pieces.push(this.#sequence());
    return { source: pieces.map(({ source }) => source).join("|"), clue: eitherOf(pieces.map(({ clue }) => clue)) };
  }

  #sequence(): Piece {
    const pieces: Piece[] = [];
    for (this.#skipBlanks(); !/^[|)]?$/.test(this.pattern.charAt(this.#at)); this.#skipBlanks()) {
      const repetition = this.#take(/(?:([*+?])|\{\s*(\d+)\s*(,\s*\d*)?\s*\})(\??)/y);
      pieces.push(repetition ? this.#repeat(pieces.pop(), repetition) : this.#atom());
    }
    return { source: pieces.map(({ source }) => source).join(""), clue: inSequence(pieces.map(({ clue }) => clue)) };
  }

  #repeat(piece: Piece | undefined, [token, sign, least, most = "", lazy]: RegExpExecArray): Piece {
    if (!piece) throw badPattern(`${token} has nothing to repeat`);
    const times = sign ?? `{${least}${most.replace(/\s/g, "")}}`;
    const isLazy = (lazy === "?") !== this.#flags.includes("U");
    const clue = sign === "?" ? eitherOf([piece.clue, EMPTY]) : repeated(piece.clue, sign === "+" || Number(least) > 0);
    return { source: `(?:${piece.source})${times}${isLazy ? "?" : ""}`, clue };
  }

  #atom(): Piece {
    if (this.#take(/\(/y)) return this.#group();
    if (this.#take(/\./y)) return { source: this.#flags.includes("s") ? "[^]" : "[^\\n]", clue: ANYTHING };
    const anchor = this.#take(/[$^]|\\(?:b\{(?:start|end)\}|[AzbB<>])/y);
    if (anchor) return { source: this.#anchor(anchor[0]), clue: EMPTY };
    const reference = this.#take(/\\[1-9]/y);
    if (reference) return { source: `(?:${reference[0]})`, clue: ANYTHING };
    if (this.#take(/\[/y)) return { source: this.#brackets(), clue: ANYTHING };
    const set = this.#namedSet();
    return set ? { source: sourceOfSet(set), clue: ANYTHING } : this.#literal(this.#character());
  }

  #anchor(token: string): string {
    const word = this.#word;
    const [starts, ends] = [`(?<!${word})(?=${word})`, `(?<=${word})(?!${word})`];
    const byLine = this.options.multiline && this.#flags.includes("m");
    if (token === "^" || token === "$") return byLine ? (token === "^" ? "(?<![^\\n])" : "(?![^\\n])") : token;
    if (token === "\\A" || token === "\\z") return token === "\\A" ? "^" : "$";
    if (token === "\\b" || token === "\\B")
      return this.ascii ? token : `(?${token === "\\b" ? ":" : "!"}${starts}|${ends})`;
    return token === "\\<" || token.includes("start") ? starts : ends;
  }

  #group(): Piece {
    const outer = this.#flags;
    const flags = this.#take(/\?([imsxuU]*)(?:-([imsxuU]+))?([:)])/y);
    if (flags) this.#flags = [...outer, ...flags[1]].filter((flag) => !flags[2]?.includes(flag)).join("");
    if (flags?.[3] === ")") return { source: "", clue: EMPTY };
    const look = flags ? undefined : this.#take(/\?<?[=!]/y)?.[0];
    if (!flags && !look) this.#take(/\?P?<[\w.[\]]+>/y);
    const { source, clue } = this.#alternatives();
    if (!this.#take(/\)/y)) throw badPattern("a ( has no )");
    this.#flags = outer;
    return { source: `(${flags ? "?:" : (look ?? "")}${source})`, clue: look ? EMPTY : clue };
  }

  #literal(text: string): Piece {
    if (text.includes("\n") && !this.options.multiline) {
      throw new GraftError("BAD_USAGE", "The pattern holds a line break. To match across lines, set multiline (-U).");
    }
    this.#noteCase(text);
    return { source: escapeRegExp(text), clue: exactly(text) };
  }

  #noteCase(text: string): void {
    if (text.toLowerCase() !== text.toUpperCase()) this.#caseSettings.add(this.#flags.includes("i"));
  }

  #character(): string {
    const code = this.#take(/\\(?:[xuU]\{([\da-fA-F]{1,6})\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y);
    const value = code && Number.parseInt(code.slice(1).find(Boolean)!, 16);
    if (value !== null && value <= 0x10ffff) return String.fromCodePoint(value);
    const [token, backslash, character] = this.#take(/(\\?)(.?)/suy)!;
    if (!backslash || /[^\da-z]/i.test(character)) return character;
    if (character in CONTROLS) return CONTROLS[character];
    throw badPattern(`${token} is no known escape`);
  }

  #namedSet(): CharacterSet | undefined {
    const [token, letter, property = "", short] = this.#take(/\\(?:([wWdDsS])|[pP](?:\{([^}]*)\}|(\w)))/y) ?? [];
    if (!token) return undefined;
    if (!letter) {
      this.#noteCase("a");
      const name = short ?? property;
      return { items: `\\${token[1]}{${isProperty(name) ? name : `Script=${name}`}}`, others: [] };
    }
    if (this.ascii) return { items: token, others: [] };
    const items = UNICODE_SETS[letter.toLowerCase() as keyof typeof UNICODE_SETS];
    return letter === letter.toLowerCase() ? { items, others: [] } : { items: "", others: [`[^${items}]`] };
  }

  /** What follows a `[`, up to its `]`. */
  #brackets(): string {
    const negated = this.#take(/\^/y);
    let set = this.#union(true);
    for (let operator = this.#take(/&&|--/y); operator; operator = this.#take(/&&|--/y)) {
      const test = `(?${operator[0] === "&&" ? "=" : "!"}${sourceOfSet(this.#union(false))})`;
      set = { items: "", others: [test + sourceOfSet(set)] };
    }
    this.#take(/\]/y);
    if (!negated) return sourceOfSet(set);
    return set.others.length ? `(?:(?!${sourceOfSet(set)})[^])` : `[^${set.items}]`;
  }

  #union(opens: boolean): CharacterSet {
    const set: CharacterSet = { items: "", others: [] };
    for (let isFirst = opens; isFirst || !this.#take(/(?=\]|&&|--)/y); isFirst = false) {
      if (this.#at >= this.pattern.length) throw badPattern("a [ has no ]");
      const { items, others } = this.#namedSet() ?? this.#innerSet() ?? this.#range();
      set.items += items;
      set.others.push(...others);
    }
    return set;
  }

  #innerSet(): CharacterSet | undefined {
    const [, negated, name] = this.#take(/\[:(\^?)([a-z]+):\]/y) ?? [];
    if (!name) return this.#take(/\[/y) ? { items: "", others: [this.#brackets()] } : undefined;
    if (!Object.hasOwn(POSIX_SETS, name)) throw badPattern(`[:${name}:] is no known class`);
    if (name === "lower" || name === "upper") this.#noteCase(name);
    return negated ? { items: "", others: [`[^${POSIX_SETS[name]}]`] } : { items: POSIX_SETS[name], others: [] };
  }

  #range(): CharacterSet {
    const ends = [this.#character()];
    if (this.#take(/-(?![\]-]|$)/y)) ends.push(this.#character());
    this.#noteCase(ends.length > 1 ? `a${ends.join("")}` : ends[0]);
    return { items: ends.map((end) => end.replace(/[\\\]^-]/, "\\$&")).join("-"), others: [] };
  }
}

function sourceOfSet({ items, others }: CharacterSet): string {
  return others.length ? `(?:${[...(items ? [`[${items}]`] : []), ...others].join("|")})` : `[${items}]`;
}

function isProperty(name: string): boolean {
  try {
    return Boolean(new RegExp(`\\p{${name}}`, "u"));
  } catch {
    return false;
  }
}
