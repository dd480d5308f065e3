import { ImportFlag, RefKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import type { Term } from "../../model/terms.js";
import { identifier, member, seeAll, seeNames } from "../classes/names.js";
import { descendantsOfKind } from "../reading/nodes.js";
import type { Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";

export interface Import {
  node: Node;
  /** The dotted name. */
  path: Node;
  isWildcard: boolean;
  /** It names a member of a class. */
  isStatic?: boolean;
  alias?: Node;
}

/** Puts in sight what a file imports by name, then its own package, then what it imports with `*`. Returns the package. */
export function readImports(r: Reader, packagePath: Node, imports: readonly Import[]): Term {
  const { tree } = r;
  const join = (parts: Node[]) => parts.map((part) => identifier(tree, part)).join(".");
  r.packageName = join(descendantsOfKind(r.tree, packagePath, "identifier"));
  const named: [string, Term][] = [];
  const wildcards: Term[] = [];
  for (const { node, path, isWildcard, isStatic, alias = -1 } of imports) {
    const parts = descendantsOfKind(r.tree, path, "identifier");
    if (!parts.length) continue;
    // Only convention tells a package's names from a class's.
    const capital = parts.findIndex((part) => /^\p{Lu}/u.test(tree.text(part)));
    const top = capital >= 0 ? capital : Math.max(0, parts.length - Number(!isWildcard) - Number(isStatic ?? false));
    let term = r.import(join(parts.slice(0, top + 1)), node);
    for (const part of parts.slice(top)) {
      const name = identifier(tree, part);
      term = part === parts[top] ? member(r, term, name, Space.Any) : r.terms.member(term, name);
      r.reference(term, part, RefKind.Import);
    }
    if (isWildcard) wildcards.push(term);
    else named.push([identifier(tree, alias >= 0 ? alias : parts[parts.length - 1]), term]);
  }
  const own = r.import(r.packageName, 0, ImportFlag.Tentative | ImportFlag.Implied);
  seeAll(r, wildcards);
  seeAll(r, [own]);
  seeNames(r, named);
  return own;
}

export function exportTopLevel(r: Reader): void {
  r.symbols.forEach(({ parent, name }, symbol) => {
    if (parent < 0) r.export(name, r.symbolTerm(symbol));
  });
}
