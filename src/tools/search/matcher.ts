import type { Literals } from "../../graph/candidates.js";
import { once } from "../../model/collections.js";
import { escapeRegExp } from "../../model/spelling.js";
import { anchorsOf } from "./literals.js";
import { compile, type PatternOptions, translate } from "./pattern.js";

export interface Matcher {
  /** For `filesThatMayHold`. */
  literals: Literals;
  /** It has no choice to go back on, so its time is linear. */
  isPlain: boolean;
  /** The text as it is searched, which the offsets of `find` count in. */
  prepare(text: string): string;
  /** The offset of the first match on each line that has one, up to `most`. */
  find(text: string, most: number): number[];
}

const NOT_ASCII = /[^\0-\x7f]/;

/** Throws `BAD_USAGE`. */
export function matcherOf(pattern: string, options: PatternOptions): Matcher {
  const [narrow, wide] = [true, false].map((ascii) => translate(pattern, options, ascii));
  const { clue, ignoreCase } = wide;
  const onAscii = compile(narrow, "g");
  const isAlike = narrow.source === wide.source && (onAscii.unicode || !/\[\^|\\[WDS]/.test(wide.source));
  // With Unicode's sets an expression takes milliseconds to compile, and most searches meet no line that needs them.
  const onAny = once(() => new RegExp(wide.source, `gu${ignoreCase ? "i" : ""}`));
  const expressionFor = (text: string) => (isAlike || !NOT_ASCII.test(text) ? onAscii : onAny());

  const anchors = anchorsOf(clue.literals);
  const source = [...new Set(anchors)].map(escapeRegExp).join("|");
  const anchor = anchors.includes("") ? undefined : compile({ source, ignoreCase, clue }, "g");
  // The index folds ASCII case alone, and keeps a file's line ends as they are.
  const unknown = ignoreCase ? /[\r\n\u0080-\uffff]/ : /[\r\n]/;
  const seesReturns = /\r|\\r|\\x0?d/i.test(pattern) && !options.fixed;
  return {
    literals: clue.literals.map((parts) => parts.flatMap((part) => part.split(unknown))),
    isPlain: clue.texts !== undefined && !/\(\?<?[=!]/.test(pattern),
    prepare: (text) => (seesReturns || !text.includes("\r") ? text : text.replaceAll("\r\n", "\n")),
    find: (text, most) =>
      options.multiline ? acrossLines(text, expressionFor(text), most) : byLine(text, anchor, expressionFor, most),
  };
}

function byLine(text: string, anchor: RegExp | undefined, expressionFor: (line: string) => RegExp, most: number) {
  const found: number[] = [];
  for (let start = 0, end = 0; start < text.length && found.length < most; start = end + 1) {
    if (anchor) {
      anchor.lastIndex = start;
      if (!anchor.test(text)) break;
      start = text.lastIndexOf("\n", anchor.lastIndex - 1) + 1;
    }
    end = endOfLine(text, start);
    const line = text.slice(start, end);
    const column = line.search(expressionFor(line));
    if (column >= 0) found.push(start + column);
  }
  return found;
}

/** Each further line of a match counts from its start. */
function acrossLines(text: string, expression: RegExp, most: number): number[] {
  const found: number[] = [];
  let unlisted = 0;
  for (const { index, 0: match } of text.matchAll(expression)) {
    const last = Math.min(index + Math.max(match.length - 1, 0), text.length);
    const isPastEnd = index === text.length && (index === 0 || text.endsWith("\n"));
    for (let at = Math.max(index, unlisted); at <= last && !isPastEnd; at = unlisted) {
      found.push(at);
      unlisted = endOfLine(text, at) + 1;
    }
    if (found.length >= most) break;
  }
  return found;
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}
