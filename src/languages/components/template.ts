import { ImportFlag, RefKind, SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import { unmask } from "../reading/mask.js";
import type { Reader } from "../reading/reader.js";
import { type Scope, Space } from "../reading/scopes.js";
import { AWAITED, ELEMENT } from "../typescript/members.js";
import { readModule } from "../typescript/modules.js";
import { AUTO_IMPORT } from "./auto-imports.js";
import type { Mark, Scan } from "./markup.js";

interface Template {
  stretches: Scan["stretches"];
  /** The stretches between the scripts wait until those are read. */
  waiting: Node[] | undefined;
}

const templates = new WeakMap<Reader, Template>();

/** Where a Vue component's options declare what its template sees. */
const OPTIONS = /^(methods|computed|props)$/;

/** Reads the scripts, then the markup as the body of the default export. */
export function readComponent(r: Reader, { stretches, code }: Scan): void {
  const waiting: Node[] = [];
  const template: Template = { stretches, waiting };
  templates.set(r, template);
  if (!/\bexport\s+default\b/.test(code.join(""))) {
    const flags = SymbolFlag.Exported | SymbolFlag.Default;
    const symbol = r.define({ node: 0, name: 0, label: "default", kind: "module", flags, body: 1 });
    r.export("default", r.symbolTerm(symbol), -1, true);
  }
  readModule(r);

  template.waiting = undefined;
  r.scopes.enter();
  r.symbols.forEach(({ name, parent }, symbol) => {
    if (OPTIONS.test(r.symbols[parent]?.name) && !r.scopes.file.bindings?.has(name))
      r.scopes.bind(name, -1, r.symbolTerm(symbol), Space.Value);
  });
  const component = r.symbols.findIndex(({ flags }) => flags & SymbolFlag.Default);
  r.inside(component, () => r.inFunction(UNKNOWN, () => r.visitAll(waiting)));
  r.scopes.leave();
}

/** Reads an array literal if it stands for markup, and says whether it does. */
export function readMarkup(r: Reader, array: Node): boolean {
  const { tree, scopes } = r;
  const { stretches, waiting } = templates.get(r)!;
  const marks = stretches.get(tree.start[array]);
  if (!marks) return false;
  if (waiting) return waiting.push(array) > 0;

  const outer = scopes.current;
  const open: Scope[] = [];
  // The next one is the last.
  const expressions = tree.children(array).reverse();
  const readUpTo = (offset: number) => {
    while (expressions.length && tree.start[expressions.at(-1)!] < offset) r.visit(expressions.pop()!);
  };
  const take = (offset: number) => {
    const index = expressions.findLastIndex((node) => tree.start[node] >= offset);
    return index < 0 ? UNKNOWN : r.visit(expressions.splice(index, 1)[0]);
  };

  for (const mark of marks) if (mark.is === "pattern" && mark.hoists) declarePattern(r, mark, UNKNOWN);
  for (const mark of marks.toSorted((a, b) => a.at - b.at)) {
    readUpTo(mark.at);
    if (mark.is === "open") open.push(scopes.current);
    else if (mark.is === "close") scopes.current = open.pop() ?? scopes.current;
    else if (mark.is === "pattern") declarePattern(r, mark, mark.source === undefined ? UNKNOWN : take(mark.source));
    else if ("name" in mark) readName(r, mark);
  }
  readUpTo(Number.POSITIVE_INFINITY);
  scopes.current = outer;
  return true;
}

function readName(r: Reader, { is, at, name }: Extract<Mark, { name: string }>): void {
  const { terms, scopes } = r;
  if (is === "import") r.imports.push({ specifier: unmask(name), line: r.tree.lineAt(at), flags: 0 });
  else if (is === "word") r.referenceAt(terms.make(Op.Named, terms.name(name)), at, RefKind.Read);
  else {
    const parts = name.split(".");
    const kind = is === "value" ? RefKind.Read : is === "type" ? RefKind.Type : RefKind.Jsx;
    // In Vue, `<my-item>` may also mean `myItem`.
    const camel = name[0]?.toLowerCase() + name.slice(1);
    const known = scopes.file.bindings;
    if (r.tree.source[at] === camel[0] && !known?.has(name) && known?.has(camel)) parts[0] = camel;
    if (is === "registered" && parts.length === 1 && !known?.has(parts[0])) {
      const imported = { specifier: AUTO_IMPORT + unmask(name), line: r.tree.lineAt(at), flags: ImportFlag.Tentative };
      r.referenceAt(terms.key(terms.make(Op.Import, r.imports.push(imported) - 1), "default"), at, kind);
    }
    let term = UNKNOWN;
    let offset = at;
    for (const [index, part] of parts.entries()) {
      term = index ? terms.member(term, part) : scopes.lookup(part, -1, is === "type" ? Space.Type : Space.Value);
      r.referenceAt(term, offset, index === parts.length - 1 ? kind : RefKind.Read);
      offset += part.length + 1;
    }
  }
}

const PATTERN_TOKEN = /"[^"]*"|'[^']*'|=>|[\p{ID_Start}_$][\p{ID_Continue}$]*(\s*:)?|[^\s.]/gu;

/** Declares the names of a list of parameters, in a scope of their own. The first one has the value. */
function declarePattern(r: Reader, { text, from, takes }: Extract<Mark, { is: "pattern" }>, source: Term): void {
  const { terms, scopes } = r;
  scopes.enter();
  let value =
    takes === "items" ? terms.key(source, ELEMENT) : takes === "result" ? terms.unwrap(source, AWAITED) : source;
  const open: { bracket: string; value: Term }[] = [];
  /** The depth at which a default value or a type is being passed over. */
  let skipping = -1;
  let keyed = false;
  for (const { 0: token, 1: colon, index } of text.matchAll(PATTERN_TOKEN)) {
    const around = open.at(-1);
    if ("{[(<".includes(token)) {
      open.push({ bracket: token, value });
      keyed = false;
      value = UNKNOWN;
    } else if ("}])>".includes(token)) {
      open.pop();
      if (open.length < skipping) skipping = -1;
    } else if (token === ",") {
      if (open.length === skipping) skipping = -1;
      keyed = false;
      value = UNKNOWN;
    } else if (skipping >= 0) continue;
    else if (token === "=" || token === ":") skipping = open.length;
    else if (/^[\p{ID_Start}_$]/u.test(token)) {
      const name = colon ? token.slice(0, -colon.length) : token;
      const isKey: boolean = around?.bracket === "{" && !keyed;
      if (isKey) value = r.referenceAt(terms.member(around!.value, name), from + index, RefKind.Read);
      keyed = isKey && Boolean(colon);
      if (keyed) continue;
      scopes.bind(name, -1, terms.unique(Op.Local, value), Space.Value);
      if (colon) skipping = open.length;
    }
  }
}
