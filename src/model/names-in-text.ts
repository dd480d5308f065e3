import { append } from "./collections.js";

/** Of a member, a tag, a handler or a filter: `.name`, `<Name`, `Class@name`, `class#name`, `:name`, `|name`. */
const OPENS_CODE = ".<@#:|";
/** Of a call, an assignment, or an expression in a template. */
const FOLLOWS_CODE = "(=|%}";

export function isNameCharacter(code: number): boolean {
  if (code < 128) return ((code | 32) - 97) >>> 0 < 26 || (code - 48) >>> 0 < 10 || code === 95;
  return code > 127 && /\p{ID_Continue}/u.test(String.fromCharCode(code));
}

/** Whether a name has several parts, as `fmtDay` and `fmt_day` do, and so is no word of a sentence. */
export function isCompound(text: string, start = 0, end = text.length): boolean {
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === 95 || (at > start && code >= 65 && code <= 90)) return true;
  }
  return false;
}

/** Whether the name at `text[start..end)` is written as code would be, and not as a word among others. */
export function standsAsCode(text: string, start: number, end: number): boolean {
  if (isCompound(text, start, end) || OPENS_CODE.includes(text[start - 1])) return true;
  const next = text[end] === " " ? end + 1 : end;
  if (FOLLOWS_CODE.includes(text[next]) && (next === end || text[next] !== "(")) return true;
  const previous = text[start - 1] === " " ? start - 2 : start - 1;
  return !isNameCharacter(text.charCodeAt(previous)) && !isNameCharacter(text.charCodeAt(next));
}

/** Whether `text[start..end)` is not part of a longer name. */
function isWholeName(text: string, start: number, end: number): boolean {
  const joins = (at: number) => isNameCharacter(text.charCodeAt(at - 1)) && isNameCharacter(text.charCodeAt(at));
  return !joins(start) && !joins(end);
}

/** Each place where a name stands whole in a text, with its line. */
export function occurrencesOf(name: string, text: string): { at: number; line: number }[] {
  const found = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    if (!isWholeName(text, at, at + name.length)) continue;
    for (; lineEnd >= 0 && lineEnd < at; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    found.push({ at, line });
  }
  return found;
}

/** Finds the lines on which any of many names stand whole, in one pass over a text. Each is of name characters only. */
export function nameScanner(names: ReadonlySet<string>): (text: string) => Map<string, number[]> {
  // Most words are ruled out by their length and ends, with no slice made of them.
  const slotOf = (text: string, start: number, end: number) =>
    ((end - start) * 7919 +
      text.charCodeAt(start) * 251 +
      text.charCodeAt(end - 1) * 31 +
      text.charCodeAt((start + end) >> 1) * 4093) &
    0xfffff;
  const slots = new Uint8Array(1 << 20);
  for (const name of names) slots[slotOf(name, 0, name.length)] = 1;
  return (text) => {
    const found = new Map<string, number[]>();
    for (let at = 0, line = 1; at < text.length; at++) {
      const start = at;
      while (at < text.length && isNameCharacter(text.charCodeAt(at))) at++;
      const name = at > start && slots[slotOf(text, start, at)] ? text.slice(start, at) : "";
      if (name && names.has(name)) append(found, name, line);
      if (text.charCodeAt(at) === 10) line++;
    }
    return found;
  };
}
