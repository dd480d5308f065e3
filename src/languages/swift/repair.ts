// Valid Swift that the grammar rejects, rewritten with every offset kept.
import { blank } from "../blank.js";
import { blankConditionals } from "../conditionals.js";

const UNKNOWN_WORDS =
  /\bnonisolated\((unsafe|nonsending)\)|(?<=(:|->) )(sending|isolated)(?= )|\bconsume(?= \w)|\bawait(?= [\w(])|@Sendable\b|(?<=\bthrows)\([\w. ]+\)|@(_specialize|_lifetime|convention)\(.*?\)/g;
/** `()` as a value or a type, not as a list of parameters or arguments. */
const VOID = /\(\)(?<=(^[ \t]{0,80}|\(|[:,={] |\b(return|in) )\(\))(?! *(->|async\b|throws\b|in\b))/gm;

/** The grammar trips over `#available(...)`, `#expect(...)` and the like. */
export function prepare(text: string): string {
  return text
    .replace(/#(un)?available\([^()]*\)/g, (test) => "true".padEnd(test.length))
    .replace(/#(?!if\b|else|endif|error|warning)(?=[A-Za-z_])/g, "_");
}

export function repair(text: string): string {
  return blankConditionals(text, /$/)
    .replace(UNKNOWN_WORDS, blank)
    .replace(/\r?\n(?=[ \t]*[&|] )/g, (end) => " ".repeat(end.length))
    .replace(/\(\)(?<=\bcase \.\w+\(\))/g, blank)
    .replace(/(\btypealias .*?)( where .*)/g, (_, alias, clause) => alias + blank(clause))
    .replace(/#"(?!"").*?"#/g, (raw) => `"${blank(raw).slice(2)}"`)
    .replace(/\b(pre|post|in)fix(?= = )/g, (word) => word.toUpperCase())
    .replace(VOID, "__");
}
