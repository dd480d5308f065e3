// The grammar leaves a macro's arguments as bare tokens. Where they are plain code, the call is rewritten in place so
// that they parse. Names are read from the original text.
import { blank } from "../blank.js";

const EXPRESSION_MACROS =
  /(?<![\w$])((?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|format_args|panic|unreachable|todo|unimplemented|dbg|ready|try)!(?=\()|(?<![\w:$])vec!(?=\[)/g;
/** A macro call, or the head of a definition, that starts a line. */
const MACRO_START = /^([ \t]*)((?:\w*::)*(\w+)!)(?: \w+)?\s*[{(]/gm;
const BRACKET_OR_TEXT =
  /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|\b[bc]?r(#{0,255})".*?(?:"\1|$)|"(?:\\.|[^"\\])*"?|'(?:\\.[^']{0,8}|[^'\\])'|([{([])|([})\]])/gs;
const STARTS_ITEM =
  /^(?:\s|\/\/[^\n]*\n|#!?\[[^\]]*\]+)*(?:(?:pub|use|mod|fn|struct|enum|trait|type|const|static|extern|impl|macro_rules|(?:unsafe|async) (?:fn|impl|trait|extern))[ <(!]|[\w:]+! \{)/;
/** Their arguments are code to be written elsewhere, or no code at all. */
const TEMPLATES = /quote|^(macro_rules|stringify)$/;
const CONDITION = /\s*(?:else\s*)?(?:if\s*#\[[^\]]*\]\s*)?\{/y;
/** These are known to take plain items. */
const TAKES_ITEMS = /^cfg_|^(lazy_static|pin_project)$|thread_local$/;
/** What the call of any other macro around items is made to start with, so that `repair` finds it. */
const HOLDER = /\bmod µ+/g;
/** Each level of macros reads its text again. */
const MAX_NESTING = 8;

/** The standard macros parse as calls without their `!`, `vec![]` as an array, and a macro around items as a module. */
export function prepare(text: string): string {
  return openItemMacros(text).replace(EXPRESSION_MACROS, (macro, name) =>
    name ? `${name.toUpperCase()} ` : blank(macro),
  );
}

/** Valid code that the grammar rejects; and a macro around items may have a syntax of its own after all. */
export function repair(text: string): string {
  return text
    .replace(HOLDER, (holder) => `${"_".repeat(holder.length - 1)}!`)
    .replace(/\b(str|bool|char|[iuf](8|16|32|64|128|size))(?=!\s*[([{])|(?<=&)raw\b(?! (const|mut)\b)/g, (name) =>
      name.toUpperCase(),
    )
    .replace(/\bunsafe(?= extern ("[\w-]+" )?\{| static )|\bsafe(?= (fn|static) )|[~[]const\]?(?= [A-Z])/g, blank)
    .replace(/\bconst(?= trait | [\w:]+(<.{0,200}>)? for )|(?=#)(?<=[{,(]\s{0,40})#\[cfg\(.{0,300}?\)\]/g, blank)
    .replace(/\btrait(?= \w+(<[^=\n]{0,200}>)? =)/g, "type ")
    .replace(/(?=\(\))(?<=\bwhere\s{1,40}|,\s{1,40})\(\)(?=: )/g, "U_")
    .replace(/\$(?=\s*[)}])|~(?=[ *+])/g, "_");
}

function openItemMacros(text: string): string {
  let closedUntil = 0;
  let around: number[] = [];
  const edits: [number, string][] = [];
  for (const { 0: head, 1: indent, 2: call, 3: name, index } of text.matchAll(MACRO_START)) {
    const open = index + head.length - 1;
    if (index < closedUntil || (text[open] === "(" && !/(thread_local|macro_rules)$/.test(name))) continue;
    around = around.filter((end) => end > index);
    if (around.length >= MAX_NESTING) continue;
    const close = closerOf(text, open);
    around.push(close);
    const written = text.slice(open + 1, close);
    const body = name === "cfg_if" ? mergeBranches(written) : name === "bitflags" ? flagsAsEnum(written) : written;
    if (close === text.length || call.length < 5 || TEMPLATES.test(name) || !STARTS_ITEM.test(body)) {
      closedUntil = close;
      continue;
    }
    edits.push([index + indent.length, "mod ".padEnd(call.length, TAKES_ITEMS.test(name) ? "m" : "µ")], [open, "{"]);
    if (body !== written) edits.push([open + 1, body]);
    // The last `static` of `thread_local!` needs no semicolon.
    const isOpenEnded = name.endsWith("thread_local") && !/;\s*$/.test(body);
    if (isOpenEnded && text[close + 1] === ";") edits.push([close, ";}"]);
    else edits.push(isOpenEnded && /\s/.test(text[close - 1]) ? [close - 1, ";}"] : [close, "}"]);
  }
  if (!edits.length) return text;
  // Later edits lie within earlier ones, and win.
  const units = Buffer.from(text, "utf16le");
  for (const [at, piece] of edits) units.write(piece, at * 2, "utf16le");
  return units.toString("utf16le");
}

function closerOf(text: string, open: number): number {
  let depth = 0;
  BRACKET_OR_TEXT.lastIndex = open;
  for (let token = BRACKET_OR_TEXT.exec(text); token; token = BRACKET_OR_TEXT.exec(text)) {
    if (token[2]) depth++;
    else if (token[3] && --depth === 0) return token.index;
  }
  return text.length;
}

/** The items of all branches of a `cfg_if!`, side by side. */
function mergeBranches(body: string): string {
  let merged = "";
  CONDITION.lastIndex = 0;
  for (let head = CONDITION.exec(body); head; head = CONDITION.exec(body)) {
    const close = closerOf(body, CONDITION.lastIndex - 1);
    const items = body.slice(CONDITION.lastIndex, close);
    if (close === body.length || !STARTS_ITEM.test(items)) return body;
    merged += `${blank(head[0])}${items} `;
    CONDITION.lastIndex = close + 1;
  }
  return merged + body.slice(merged.length);
}

/** `struct Mode: u8 { const READ = 1; }` has the shape of an enum. */
function flagsAsEnum(body: string): string {
  return body
    .replace(/\bstruct( \w+)(\s*:[^{\n]+)/g, (_, name, type) => `enum  ${name}${blank(type)}`)
    .replace(/\bconst( \w+\s*=[^;]{0,2000});/g, (constant, rest) =>
      rest.startsWith(" _ ") ? blank(constant) : `     ${rest},`,
    );
}
