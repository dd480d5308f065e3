import { AMBIENT_PREFIX, RefKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { attributesAbove } from "./attributes.js";
import { readTokenRange } from "./macros.js";
import { followPath } from "./paths.js";

/** The compiler's attributes, whose arguments name no code. */
const INERT = /^(cfg|allow|expect|warn|deny|forbid|doc|repr|inline|deprecated|must_use|link|macro_\w+|(un)?stable)$/;
const STANDARD_DERIVES = /^(Debug|Clone|Copy|Default|Hash|(Partial)?(Eq|Ord))$/;
/** The keys whose strings serde reads as paths. */
const PATH_KEYS = /^(((de)?serialize_)?with|default|skip_serializing_if|getter|(try_)?from|into|remote)$/;

/** Reads the macros and the paths that the attributes above an item name. */
export function readAttributes(r: Reader, item: Node): void {
  const { tree } = r;
  for (const above of attributesAbove(r, item)) {
    const attribute = tree.find(above, "attribute");
    const path = tree.first(attribute);
    if (path < 0) continue;
    const names: Node[] = [];
    for (let node = path; node < tree.after[path]; node++)
      if (/^(identifier|crate|self|super)$/.test(tree.kind(node))) names.push(node);
    if (names.length) readAttribute(r, names, tree.child(attribute, "arguments"));
  }
}

function readAttribute(r: Reader, names: Node[], list: Node): void {
  const name = r.tree.text(names[names.length - 1]);
  if (INERT.test(name)) return;
  const entries = entriesOf(r, list);
  const namesIn = (entry: Node[]) => entry.filter((token) => /^\w+$/.test(r.tree.text(token)));
  if (name === "cfg_attr") {
    for (const entry of entries.slice(1))
      if (namesIn(entry).length) readAttribute(r, namesIn(entry), entry[entry.length - 1]);
  } else if (name === "derive") {
    for (const path of entries.map(namesIn))
      if (path.length && !STANDARD_DERIVES.test(r.tree.text(path[0]))) readMacroPath(r, path, true);
  } else if (name === "proc_macro_derive") {
    if (entries.length && r.within >= 0) declareDerive(r, entries[0][0]);
  } else {
    readMacroPath(r, names, false);
    for (const entry of entries) readArgument(r, entry, /^(serde|schemars)$/.test(name));
  }
}

/** The tokens between each two commas of a list. */
function entriesOf({ tree }: Reader, list: Node): Node[][] {
  if (tree.kind(list) !== "token_tree") return [];
  const entries: Node[][] = [[]];
  for (let token = list + 2; tree.after[token] < tree.after[list]; token = tree.after[token]) {
    if (tree.kind(token) === ",") entries.push([]);
    else if (!tree.isComment(token)) entries[entries.length - 1].push(token);
  }
  return entries.filter((entry) => entry.length);
}

/** Other crates know the function by the name that it derives. */
function declareDerive(r: Reader, name: Node): void {
  for (const prefix of ["", AMBIENT_PREFIX]) r.export(prefix + r.tree.text(name), r.symbolTerm(r.within));
}

/** A procedural macro comes from another crate. An attribute that nothing imports is only a derive's helper. */
function readMacroPath(r: Reader, names: Node[], mayBeAmbient: boolean): void {
  const { terms } = r;
  const imported = (term: Term): Term => {
    const op = terms.op(term);
    if (op === Op.Either) return imported(terms.operand(term, 1)) || imported(terms.operand(term, 2));
    return op === Op.Member || (mayBeAmbient && op !== Op.Symbol) ? term : UNKNOWN;
  };
  const macro = imported(followPath(r, names, Space.Callable, () => {}));
  if (macro) r.reference(macro, names[names.length - 1], RefKind.Call);
}

/** Keys and flags are the macro's own words; values and paths are code. */
function readArgument(r: Reader, entry: Node[], quotesPaths: boolean): void {
  const { tree } = r;
  const [key, second = NO_NODE, value = NO_NODE] = entry;
  const end = tree.after[entry[entry.length - 1]];
  if (tree.kind(second) === "=") {
    if (quotesPaths && PATH_KEYS.test(tree.text(key))) readQuotedPath(r, value, tree.text(key) === "with");
    else readTokenRange(r, tree.after[second], end);
  } else if (tree.kind(second) === "::" || /^\p{Lu}/u.test(tree.text(key))) readTokenRange(r, key, end);
  else for (const inner of entriesOf(r, second)) readArgument(r, inner, quotesPaths);
}

function readQuotedPath(r: Reader, literal: Node, isCodec: boolean): void {
  const path = /^"([\w:]+)[<"]/.exec(r.tree.text(literal))?.[1];
  const words = [...(path ?? "").matchAll(/\w+/g)];
  if (!words.length) return;
  const offsetOf = (index: number) => r.tree.start[literal] + 1 + words[index].index;
  const last = words.length - 1;
  const isFunction = !isCodec && /^[a-z_]/.test(words[last][0]);
  const term = followPath(
    r,
    words.map(() => literal),
    isFunction ? Space.Value : Space.Type,
    (each, _name, index) =>
      r.referenceAt(each, offsetOf(index), isFunction && index === last ? RefKind.Read : RefKind.Type),
    UNKNOWN,
    words.map(([word]) => word),
  );
  for (const name of isCodec ? ["serialize", "deserialize"] : [])
    r.referenceAt(r.terms.member(term, name), offsetOf(last), RefKind.Call);
}
