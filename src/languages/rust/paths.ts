import { ImportFlag, RefKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";

/** The inline modules around the point being read, the outermost first. */
export function inlineModules(r: Reader): number[] {
  const modules: number[] = [];
  for (let symbol = r.within; symbol >= 0; symbol = r.symbols[symbol].parent) {
    if (r.symbols[symbol].kind === "module") modules.unshift(symbol);
  }
  return modules;
}

/** The module that `crate`, `self` or `super` means in a file's outermost module. */
function keywordModule(r: Reader, keyword: string, node: Node): Term {
  const known = r.imports.findIndex(({ specifier, flags }) => specifier === keyword && flags & ImportFlag.Implied);
  return known >= 0
    ? r.terms.make(Op.Import, known)
    : r.import(keyword, node, ImportFlag.Tentative | ImportFlag.Implied);
}

/**
 * What a path means, given its names in order. The last is looked up in `space`; `refer` gets each name's meaning.
 * `quoted` spells the names of a path in a string, which have no nodes of their own.
 */
export function followPath(
  r: Reader,
  names: readonly Node[],
  space: Space,
  refer: (term: Term, name: Node, index: number) => void,
  start = UNKNOWN,
  quoted?: readonly string[],
): Term {
  const { tree, terms } = r;
  let term = start;
  let enclosing: number[] | undefined;
  names.forEach((name, index) => {
    const text = quoted?.[index] ?? tree.text(name);
    const isFirst = index === 0 && start === UNKNOWN;
    if (text === "crate" || text === "$crate") term = keywordModule(r, "crate", name);
    else if ((text === "self" && isFirst) || (text === "super" && (isFirst || enclosing))) {
      enclosing ??= inlineModules(r);
      const leavesFile = text === "super" && enclosing.pop() === undefined;
      term = enclosing.length ? r.symbolTerm(enclosing.at(-1)!) : keywordModule(r, leavesFile ? "super" : "self", name);
      if (leavesFile) enclosing = undefined;
    } else if (text !== "self") {
      term = isFirst
        ? r.scopes.lookup(text, quoted ? NO_NODE : name, index === names.length - 1 ? space : Space.Type)
        : terms.member(term, text);
      refer(term, name, index);
    }
  });
  return term;
}

/** The names of a path, and the type that it starts from if it is written as `<T>::name` or `Type::<T>::name`. */
export function partsOfPath(r: Reader, node: Node): { names: Node[]; start: Term } {
  const { tree } = r;
  const names: Node[] = [];
  let rest = node;
  for (; tree.kind(rest).startsWith("scoped_"); rest = tree.child(rest, "path"))
    names.unshift(tree.child(rest, "name"));
  if (rest >= 0 && tree.first(rest) >= 0) return { names, start: r.terms.make(Op.Static, r.visit(rest)) };
  return { names: rest < 0 ? names : [rest, ...names], start: UNKNOWN };
}

/** Reads a path. Its last name is a reference of `kind`, unless that is undefined: then the caller makes it. */
export function readPath(r: Reader, node: Node, kind: RefKind | undefined, space: Space): Term {
  const { names, start } = partsOfPath(r, node);
  const refer = (term: Term, name: Node) => {
    if (name !== names[names.length - 1]) r.reference(term, name, RefKind.Type);
    else if (kind !== undefined) r.reference(term, name, kind);
  };
  return followPath(r, names, space, refer, start);
}
