import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isTable, type Table } from "../languages/manifest-values.js";
import { GraftError } from "../model/errors.js";
import { lineEndOf } from "./files.js";

// jsonc-parser's own `modify` reformats the neighbours of an edit and drops the comments beside a removed value.

export type JsonPath = (string | number)[];

/** The document's value. Throws `BAD_CONFIG`, with the place, if it is not an object in JSON with comments. */
export function readJson(text: string): Table {
  const tree = treeOf(text);
  return tree ? structuredClone(getNodeValue(tree)) : {};
}

/** Sets a value, making the objects and lists on the way. An index past the end of a list appends. */
export function setJson(text: string, path: JsonPath, value: unknown): string {
  let node = treeOf(text);
  if (!node) {
    const end = lineEndOf(text);
    return setJson(`${text}${/[^\r\n]$/.test(text) ? end : ""}{}${end}`, path, value);
  }
  for (const [depth, step] of path.entries()) {
    const wanted = typeof step === "number" ? "array" : "object";
    if (node.type !== wanted)
      throw invalid(text, node.offset, `${path.slice(0, depth).join(".")} must be an ${wanted}`);
    const child: Node | undefined = childOf(node, step);
    if (!child) return append(text, node, step, path.slice(depth + 1).reduceRight(wrap, value));
    node = child;
  }
  if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return text;
  return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
}

/** Removes a value, and each object or list that held nothing else. Comments around it stay. */
export function removeJson(text: string, path: JsonPath): string {
  const node = path.reduce((parent: Node | undefined, step) => parent && childOf(parent, step), treeOf(text));
  if (!node?.parent) return text;
  const member = node.parent.type === "property" ? node.parent : node;
  const container = member.parent!;
  const previous = container.children![container.children!.indexOf(member) - 1];
  const commaAfter = commaFrom(text, endOf(member));

  let edited = commaAfter === undefined ? text : splice(text, commaAfter, commaAfter + 1, "");
  const lead = text.slice(previous ? endOf(previous) : container.offset, member.offset);
  // The line break before it may be what ends a comment.
  const keepsGap = /\/\/.*$/.test(lead.trimEnd()) && !/^[ \t]*[\r\n]/.test(edited.slice(endOf(member)));
  edited = splice(edited, member.offset - (keepsGap ? 0 : lead.length - lead.trimEnd().length), endOf(member), "");
  if (commaAfter === undefined && previous) {
    const commaBefore = commaFrom(text, endOf(previous))!;
    edited = splice(edited, commaBefore, commaBefore + 1, "");
  }
  const inside = edited.slice(container.offset + 1, endOf(container) - 1 - (text.length - edited.length));
  if (inside.trim() !== "") return edited;
  return path.length > 1
    ? removeJson(edited, path.slice(0, -1))
    : splice(edited, container.offset + 1, container.offset + 1 + inside.length, "");
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    throw invalid(text, errors[0].offset, `invalid JSON (${problem.toLowerCase()})`);
  }
  if (tree && tree.type !== "object") throw invalid(text, tree.offset, "the file must hold a JSON object");
  return tree;
}

/** Of two equal keys, parsers take the last. */
function childOf(node: Node, step: string | number): Node | undefined {
  if (typeof step === "number") return node.type === "array" ? node.children![step] : undefined;
  if (node.type !== "object") return undefined;
  return node.children!.findLast(({ children }) => children![0]!.value === step)?.children?.[1];
}

function wrap(value: unknown, step: string | number): unknown {
  return typeof step === "number" ? [value] : { [step]: value };
}

function append(text: string, container: Node, step: string | number, value: unknown): string {
  const key = typeof step === "string" ? `${JSON.stringify(step)}: ` : "";
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = container.children!.at(-1);
  const end = lineEndOf(text);
  const outer = indentAt(text, container.offset);
  const isInline = !/[\r\n]/.test(text.slice(container.offset, close));
  const indent = (last && !isInline && indentAt(text, last.offset)) || outer + indentUnit(text);
  const member = key + render(text, value, indent);
  if (!last) return splice(text, at, close, end + indent + member + end + outer);

  const added = isInline ? ` ${key}${JSON.stringify(value)}` : end + indent + member;
  if (commaFrom(text, endOf(last)) !== undefined) return splice(text, at, at, `${added},`);
  return splice(splice(text, at, at, added), endOf(last), endOf(last), ",");
}

/** In the file's own indentation and line ends, with a list of strings on one line. */
function render(text: string, value: unknown, indent: string): string {
  if (!isTable(value) && !Array.isArray(value)) return JSON.stringify(value);
  if (Array.isArray(value) && !value.some(isTable)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  const end = lineEndOf(text);
  const inner = indent + indentUnit(text);
  const members = Object.entries(value).map(
    ([key, item]) => end + inner + (isTable(value) ? `${JSON.stringify(key)}: ` : "") + render(text, item, inner),
  );
  const [open, close] = isTable(value) ? "{}" : "[]";
  return open + members.join(",") + end + indent + close;
}

function indentUnit(text: string): string {
  return /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))![0];
}

/** The place of the next token, if that is a comma. */
function commaFrom(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function invalid(text: string, offset: number, problem: string): GraftError {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return new GraftError("BAD_CONFIG", `line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${problem}`);
}
