import { blank } from "../blank.js";

/** Rewrites in place the valid code that the grammar rejects. Names are read from the original text. */
export function repair(text: string): string {
  return text
    .replace(/^import module [\w.]+;|@[\w.]+\s*(?=\.\.\.)|(?<=\bcase )final\b/gm, blank)
    .replace(/\bcase [\w. ]{1,200} _(,\s*[\w.][\w. ]{0,200} _)+/g, (labels) => labels.replaceAll(" _", "  "))
    .replace(/\b(?=[A-Z])(?<=\b(case|instanceof) [^;:>\n]{0,200})[\w.]+\.[A-Z]\w*(?=\()/g, (record) =>
      record.replaceAll(".", "_"),
    )
    .replace(/\b(super|this)(?=\()(?<=[;}]\s{1,80}\w+)/g, (keyword) => keyword.toUpperCase());
}
