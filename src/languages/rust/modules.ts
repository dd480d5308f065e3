import { EVERY_NAME, ImportFlag, RefKind, SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { ScopeKind, Space } from "../reading/scopes.js";
import { attributesOf, flagsOf } from "./attributes.js";
import { followPath, inlineModules, partsOfPath } from "./paths.js";

export const MODULE_HANDLERS: Record<string, Handler> = {
  module: (r, node) => {
    const { tree } = r;
    const name = tree.child(node, "name");
    const body = tree.child(node, "body");
    if (isItemMacro(r, node)) return readItemMacro(r, node, body);
    const folders = inlineModules(r).map((module) => r.symbols[module].name);
    const symbol = r.declare({ node, name, kind: "module", flags: flagsOf(r, node), body }, Space.Type);
    if (body >= 0) {
      r.scopes.enter(ScopeKind.Sealed);
      r.inside(symbol, () => readModuleBody(r, body, symbol));
      r.scopes.leave();
      return UNKNOWN;
    }
    // As `a::b::name`, with ` = file` after it for a `#[path]`.
    const path = /\bpath\s*=\s*"([^"]+)"/.exec(attributesOf(r, node).join())?.[1];
    const specifier = [...folders, tree.text(name).replace("r#", "")].join("::") + (path ? ` = ${path}` : "");
    r.symbols[symbol].value = r.import(specifier, node, ImportFlag.ChildModule);
    return UNKNOWN;
  },
  use: (r, node) => {
    readUseTree(
      r,
      r.tree.child(node, "argument"),
      [],
      r.tree.has(node, "visibility_modifier") ? RefKind.Export : RefKind.Import,
      new Set(),
    );
    return UNKNOWN;
  },
  crate: (r, node) => {
    const name = r.tree.child(node, "name");
    const alias = r.tree.child(node, "alias");
    // As `name!`. Like a child module, it changes what names mean in the crate's other files.
    if (attributesOf(r, node).some((text) => text.includes("macro_use")))
      r.import(`${r.tree.text(name)}!`, node, ImportFlag.ChildModule | ImportFlag.Tentative | ImportFlag.Implied);
    const bound = alias >= 0 ? alias : name;
    r.scopes.bind(r.tree.text(bound), bound, r.import(r.tree.text(name), node), Space.Type);
    return UNKNOWN;
  },
};

function isItemMacro({ tree }: Reader, node: Node): boolean {
  return tree.kind(node) === "mod_item" && tree.text(tree.child(node, "name")).endsWith("!");
}

/** A macro around items, which `prepare` has made a module. They belong to the scope around it. */
function readItemMacro(r: Reader, node: Node, body: Node): undefined {
  const start = r.tree.start[node];
  const call = /(\w+)!/.exec(r.tree.source.slice(start, r.tree.start[body]));
  if (call) r.referenceAt(r.scopes.lookup(call[1], -1, Space.Callable), start + call.index, RefKind.Call);
  r.visitChildren(body);
}

/** All that a module has in scope can be named from outside it; a glob passes on only what is public. */
export function readModuleBody(r: Reader, body: Node, owner: number): void {
  const { tree } = r;
  r.visitChildren(body);
  const isPublicUse = (node: Node) => tree.kind(node) === "use_declaration" && tree.has(node, "visibility_modifier");
  const itemsIn = (list: Node): Node[] =>
    tree.children(list).flatMap((node) => (isItemMacro(r, node) ? itemsIn(tree.child(node, "body")) : [node]));
  const published = new Set(
    itemsIn(body)
      .filter(isPublicUse)
      .flatMap((node) => tree.text(node).split(/\W+/)),
  );
  for (const [name, latest] of r.scopes.current.bindings ?? []) {
    for (let binding: typeof latest | undefined = latest; binding; binding = binding.previous) {
      const isSymbol = r.terms.op(binding.term) === Op.Symbol;
      const isPublic = isSymbol
        ? r.symbols[r.terms.operand(binding.term, 1)].flags & SymbolFlag.Exported
        : published.has(name);
      r.export(name, binding.term, owner, !isPublic);
    }
  }
  for (const wildcard of r.scopes.current.wildcards ?? []) r.export(EVERY_NAME, wildcard, owner);
}

/** `referred` holds the names that already are references, since the leaves of a tree share their first names. */
function readUseTree(r: Reader, node: Node, prefix: readonly Node[], kind: RefKind, referred: Set<Node>): void {
  const { tree } = r;
  const namesOf = (path: Node) => [...prefix, ...partsOfPath(r, path).names];
  const follow = (names: Node[], ending = ""): Term => {
    const text = names.map((name) => tree.text(name)).join("::");
    const staysInFile = inlineModules(r).length > 0 && /^(self|super)\b/.test(text);
    // A type or a lone name may be anything in scope. Only a path that can start at a crate is kept whatever it finds.
    const mayNameCrate = /^(?!(crate|self|super)::)[a-z_]\w*::/.test(text + ending);
    if (!staysInFile) r.import(text + ending, node, mayNameCrate ? 0 : ImportFlag.Tentative);
    // `use name;` and `use name::name;` start from a crate, not from what they bind.
    const first = tree.text(names[0]);
    const bindsItsStart =
      tree.text(names.findLast((name) => tree.text(name) !== "self") ?? -1) === first &&
      !r.scopes.current.bindings?.has(first);
    const isAbsolute = tree.source.startsWith("::", tree.start[names[0]] - 2);
    const start =
      (bindsItsStart || isAbsolute) && !/^(crate|self|super)$/.test(first)
        ? r.terms.make(Op.Global, r.terms.name(first))
        : UNKNOWN;
    // The modules on the way are only the route to what is imported.
    const refer = (term: Term, name: Node) => {
      if (referred.has(name) || (name !== names.at(-1) && !/^\p{Lu}/u.test(tree.text(name)))) return;
      referred.add(name);
      r.reference(term, name, kind);
    };
    return followPath(r, start ? names.slice(1) : names, Space.Any, refer, start);
  };

  switch (tree.kind(node)) {
    case "use_list":
      for (const child of tree.children(node)) readUseTree(r, child, prefix, kind, referred);
      break;
    case "scoped_use_list":
      readUseTree(r, tree.child(node, "list"), namesOf(tree.child(node, "path")), kind, referred);
      break;
    case "use_wildcard":
      r.scopes.addWildcard(follow(namesOf(tree.first(node)), "::*"));
      break;
    default: {
      const alias = tree.child(node, "alias");
      const names = namesOf(alias >= 0 ? tree.child(node, "path") : node);
      const bound = alias >= 0 ? alias : names.findLast((name) => tree.text(name) !== "self");
      if (bound !== undefined && names.length) r.scopes.bind(tree.text(bound), bound, follow(names));
    }
  }
}
