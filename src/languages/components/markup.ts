// Turns a component into a script with the same offsets. Script blocks stay as they are. Each stretch of markup becomes
// an array literal of its expressions, and what has no place in that (tags, loop variables) is kept as marks beside it.
import { escapeRegExp } from "../../model/spelling.js";

export type Mark =
  | { is: "open" | "close"; at: number }
  /** A name of the script, spelt perhaps otherwise at `at`. It may have dots. */
  | { is: "component" | "value" | "type"; at: number; name: string }
  | { is: "import"; at: number; name: string }
  /** A component that, unless a script declares it, may be found by its name. */
  | { is: "registered"; at: number; name: string }
  /** A word of a template in a syntax that is not read. */
  | { is: "word"; at: number; name: string }
  /** Declares the names of the pattern at `from`. They take the value, or the items, of the expression at `source`. */
  | {
      is: "pattern";
      at: number;
      from: number;
      text: string;
      source?: number;
      takes?: "items" | "result";
      hoists?: boolean;
    };

export interface Attribute {
  name: string;
  at: number;
  /** Without its quotes. */
  value: string | undefined;
  valueAt: number;
}

export interface Tag {
  name: string;
  at: number;
  attributes: Attribute[];
}

/** What sets one framework's markup apart. */
export interface Flavour {
  /** Reads what leads the markup, and returns where that starts. */
  start?(scan: Scan): number;
  /** Reads what a `{` starts, and returns where that ends. */
  brace(scan: Scan, at: number): number;
  /** Where a `{` starts an expression inside a tag. */
  bracesInTags?: "anywhere" | "unquoted";
  /** Its expressions may hold markup. */
  nestsMarkup?: boolean;
  /** Reads a start tag. Returns true if the element's content is no markup. */
  element(scan: Scan, tag: Tag, depth: number): boolean;
  /** Sees the content of an element that is no markup. */
  raw?(scan: Scan, tag: Tag, from: number, to: number): void;
  finish?(code: string): string;
}

export interface Scan {
  text: string;
  flavour: Flavour;
  /** The script, a character an item. */
  code: string[];
  /** By the offset of the array literal that they belong to. */
  stretches: Map<number, Mark[]>;
  /** Those of the stretch being scanned. */
  marks: Mark[];
  /** Where the last interpolation ends, so that unclosed ones after it start no search. */
  lastCloser?: number;
}

export const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** How many elements one end tag may close. */
const MAX_UNCLOSED = 500;
const TAG = /<(\/?)([A-Za-z][^\s/>{]*|(?=>))/y;
const ATTRIBUTE = /([^\s=>/{]+)(\s*=\s*)?/y;
export const SCRIPT_TYPE = /^(module|(text|application)\/(java|type)script)$/;

export function scanComponent(text: string, flavour: Flavour): Scan {
  const scan: Scan = { text, flavour, code: Array(text.length).fill(""), stretches: new Map(), marks: [] };
  const start = flavour.start?.(scan) ?? 0;
  openStretch(scan, start);
  scanMarkup(scan, start, false);
  fillGaps(scan.code);
  scan.code.push("]");
  return scan;
}

/** Plain markup becomes numbers, whose text is read from the source: a change to it is then a change of syntax. */
function fillGaps(code: string[]): void {
  code.fill(" ", 0, code.findIndex(Boolean));
  for (let at = code.indexOf(""); at >= 0; at = code.indexOf("", at)) {
    code[at++] = ",";
    while (code[at] === "") code[at++] = "1";
  }
}

export function write({ code }: Scan, at: number, text: string): void {
  for (let i = 0; i < text.length; i++) code[at + i] = text[i];
}

export function keep(scan: Scan, from: number, to: number): void {
  write(scan, from, scan.text.slice(from, to));
}

/** Keeps an expression as the next item of its stretch. It takes the character on either side. */
export function keepExpression(scan: Scan, from: number, to: number): void {
  startItem(scan, from);
  keep(scan, from, to);
  write(scan, to, "\n");
}

export function startItem(scan: Scan, at: number): void {
  if (!scan.stretches.has(at - 1)) write(scan, at - 1, ",");
}

export function attributeOf({ attributes }: Tag, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function openStretch(scan: Scan, at: number): void {
  scan.marks = [];
  scan.stretches.set(at, scan.marks);
  write(scan, at, "[");
}

/** With `nested`, stops after the last of the elements that follow one another. Returns where it stopped. */
function scanMarkup(scan: Scan, from: number, nested: boolean): number {
  const { text, flavour } = scan;
  const open: string[] = [];
  let at = from;
  while (at < text.length) {
    if (nested && !open.length && !matchAt(/\s*<[A-Za-z>!]/y, text, at)) break;
    const found = text[at] === "<" ? matchAt(TAG, text, at) : null;
    if (text[at] === "{") at = flavour.brace(scan, at);
    else if (text.startsWith("<!--", at)) at = past(text, "-->", at);
    else if (!found) at++;
    else if (found[1]) {
      const nearest = open.slice(-MAX_UNCLOSED);
      const depth = nearest.lastIndexOf(found[2]);
      if (depth >= 0) for (const _ of open.splice(depth - nearest.length)) scan.marks.push({ is: "close", at });
      at = past(text, ">", at);
    } else at = scanElement(scan, { name: found[2], at: at + 1, attributes: [] }, open, nested);
  }
  return at;
}

/** Reads a start tag, and the element's content too if that is no markup. */
function scanElement(scan: Scan, tag: Tag, open: string[], nested: boolean): number {
  const { text, flavour } = scan;
  scan.marks.push({ is: "open", at: tag.at });
  let end = scanAttributes(scan, tag);
  const isEmpty = text[end - 2] === "/" || VOID.test(tag.name);
  const isRaw = flavour.element(scan, tag, open.length) || /^(script|style)$/.test(tag.name);
  if (tag.name === "script") markScriptAttributes(scan, tag);
  if (!isEmpty && !isRaw) {
    open.push(tag.name);
    return end;
  }
  const from = end;
  if (!isEmpty) end = endOfContent(text, tag.name, from);
  flavour.raw?.(scan, tag, from, end);
  scan.marks.push({ is: "close", at: end });
  if (isEmpty) return end;
  if (tag.name === "script" && SCRIPT_TYPE.test(attributeOf(tag, "type")?.value ?? "module")) {
    keep(scan, from, end);
    if (nested || open.length) {
      write(scan, from - 5, ",_=>{");
      write(scan, end, "\n}");
    } else {
      write(scan, from - 1, ";");
      write(scan, from - 2, "]");
      write(scan, end, "\n;");
      openStretch(scan, end + 2);
    }
  }
  return past(text, ">", end);
}

function markScriptAttributes({ marks }: Scan, tag: Tag): void {
  for (const { name, value = "", valueAt } of tag.attributes) {
    if (name === "src" && /^[.@~]/.test(value)) marks.push({ is: "import", at: valueAt, name: value });
    if (!/^generics?$/.test(name)) continue;
    for (const type of value.matchAll(/\b[A-Z]\w+/g))
      marks.push({ is: "type", at: valueAt + type.index, name: type[0] });
  }
}

function endOfContent(text: string, name: string, from: number): number {
  const tags = new RegExp(`<(/?)${escapeRegExp(name)}(?=[\\s>])`, "g");
  let depth = 1;
  for (let found = matchAt(tags, text, from); found; found = tags.exec(text)) {
    depth += found[1] ? -1 : Number(name !== "script" && name !== "style");
    if (depth === 0) return found.index;
  }
  return text.length;
}

/** Returns where the tag ends. */
function scanAttributes(scan: Scan, tag: Tag): number {
  const { text, flavour } = scan;
  const braces = tag.name === "script" && flavour.bracesInTags === "anywhere" ? undefined : flavour.bracesInTags;
  let at = tag.at + tag.name.length;
  while (at < text.length && text[at] !== ">") {
    const found = matchAt(ATTRIBUTE, text, at);
    if (!found) {
      at = text[at] === "{" && braces ? flavour.brace(scan, at) : at + 1;
      continue;
    }
    const attribute: Attribute = { name: found[1], at, value: undefined, valueAt: at + found[0].length };
    tag.attributes.push(attribute);
    at = attribute.valueAt;
    if (!found[2]) continue;
    const quote = /["'`]/.test(text[at]) ? text[at++] : "";
    attribute.valueAt = at;
    while (at < text.length && (quote ? text[at] !== quote : !/[\s>]/.test(text[at]))) {
      const isExpression = text[at] === "{" && (braces === "anywhere" || (braces && (!quote || quote === "`")));
      at = isExpression ? flavour.brace(scan, at) : at + 1;
    }
    attribute.value = text.slice(attribute.valueAt, at);
    at += quote.length;
  }
  return at + 1;
}

const OPAQUE = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|\/\/.*|\/\*[\s\S]*?\*\//y;
const AFTER_OPERATOR = String.raw`(?<=(?:[(,=>?:&|!{[]|\breturn|\*/|//[^\n]*\n)\s*)`;
const REGEX = new RegExp(String.raw`(?=/)${AFTER_OPERATOR}/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/`, "y");
const MARKUP = new RegExp(`(?=<[A-Za-z>!])${AFTER_OPERATOR}`, "y");

/** The offset of the `}` that ends the code at `from`. With `keeps`, the code is kept. */
export function scanCode(scan: Scan, from: number, keeps: boolean): number {
  const { text } = scan;
  const open: string[] = [];
  let at = from;
  while (at < text.length && (text[at] !== "}" || open.length)) {
    const character = text[at];
    let next = at + 1;
    if (open.at(-1) === "`") {
      if (character === "`") open.pop();
      else if (character === "\\") next++;
      else if (character === "{" && text[at - 1] === "$") open.push(character);
    } else if (character === "`" || character === "{") open.push(character);
    else if (character === "}") open.pop();
    else if (scan.flavour.nestsMarkup && matchAt(MARKUP, text, at)) {
      const { marks } = scan;
      openStretch(scan, at);
      at = scanMarkup(scan, at, true);
      write(scan, at - 1, "]");
      scan.marks = marks;
      continue;
    } else next = at + ((matchAt(OPAQUE, text, at) ?? matchAt(REGEX, text, at))?.[0].length ?? 1);
    if (keeps) keep(scan, at, next);
    at = next;
  }
  return at;
}

export function past(text: string, token: string, from: number): number {
  const at = text.indexOf(token, from);
  return at < 0 ? text.length : at + token.length;
}
