import { ImportFlag, RefKind } from "../../../model/facts.js";
import { UNKNOWN } from "../../../model/terms.js";
import { type RepoFiles, type Resolver, UNRESOLVED } from "../../language.js";
import type { Handler } from "../../reading/reader.js";
import { define } from "../definitions.js";
import { type Dialect, stateOf } from "../dialect.js";
import { createSearch, fileBeside, outside } from "../files.js";
import { lastName, useText } from "../names.js";
import { exportTopLevel, importName, isTypeUse, joinPackage, packageResolver, seePackage } from "../packages.js";

const handlers: Record<string, Handler> = {
  namespace: (r, node) => {
    joinPackage(r, r.tree.text(r.tree.child(node, "name")));
    return r.visitField(node, "body");
  },
  use: (r, node) => {
    const { tree } = r;
    const group = tree.text(tree.find(tree.parent[tree.parent[node]], "namespace_name"));
    const path = tree.first(node);
    const name = lastName(tree, path);
    const alias = tree.child(node, "alias");
    const from = `${group}\\${tree.text(path)}`.split("\\").filter(Boolean).slice(0, -1).join("\\");
    if (from || alias >= 0) importName(r, from, name, alias >= 0 ? alias : name);
    return UNKNOWN;
  },
  /** `\A\B`, which says in full where it is. */
  absolute: (r, node) => {
    const name = lastName(r.tree, node);
    const from = r.tree.text(node).split("\\").slice(1, -1).join("\\");
    return r.useMember(
      r.import(from, node, ImportFlag.Implied | ImportFlag.Tentative),
      name,
      stateOf(r).kinds[name] || RefKind.Type,
    );
  },
  /** A constructor's parameter that declares a property. */
  promoted: (r, node) => {
    const { tree, frame, within } = r;
    const name = lastName(tree, tree.child(node, "name"));
    Object.assign(r, { frame: undefined, within: r.symbols[within]?.parent ?? -1 });
    define(r, { node, name, kind: "field", type: tree.child(node, "type") });
    Object.assign(r, { frame, within });
    return UNKNOWN;
  },
  property: (r, node, _expected, { name }) => {
    r.visitChildren(node);
    useText(r, r.tree.text(name!), r.tree.start[name!], RefKind.Read, true);
    return UNKNOWN;
  },
  include: (r, node) => {
    const [, start, path] = /^\w+[\s(]*([^"']*)["']([^"'$]+\.\w+)["'][\s)]*$/.exec(r.tree.text(node)) ?? [];
    const flags = r.frame ? ImportFlag.Dynamic : 0;
    if (path)
      r.import(`${start.startsWith("__DIR__") ? "." : ""}${path.includes("/") ? "" : "./"}${path}`, node, flags);
    r.visitChildren(node);
    return UNKNOWN;
  },
};

export const php: Dialect = {
  syntax: { handlers, wrappers: ["property_declaration", "const_declaration"] },
  isPrivate: (head) => /\bprivate\s/.test(head),
  decorated: /#\[/,
  bindsSelf: true,
  constructors: /^__construct$/,
  isImported: isTypeUse,
  typePlaces: /^(named_type|scope|attribute)$/,
  finish(r) {
    for (const name of new Set([...r.packageName.split(" "), ""])) seePackage(r, name);
    exportTopLevel(r);
  },
  createResolver,
};

/** What files declare outranks where an autoloader would look, and needs no `composer.json`. */
function createResolver(repo: RepoFiles): Resolver {
  const namespaces = packageResolver(repo, /\.php$/i, 1);
  const search = createSearch(repo);
  return {
    resolve(from, imported) {
      const { specifier } = imported;
      if (!specifier.includes("/")) return namespaces.resolve(from, imported);
      const found = fileBeside(repo, from, specifier) ?? search(from, specifier);
      return found ?? (specifier.includes("vendor/") ? outside("composer") : UNRESOLVED);
    },
  };
}
