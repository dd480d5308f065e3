// All of a repo's GraphQL files share their names, as the tools that merge a schema have it.
import { once } from "../../model/collections.js";
import { RefKind, SymbolFlag, type SymbolKind } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import { type Module, type RepoFiles, type Resolver, UNRESOLVED } from "../language.js";
import { Counts } from "../reading/layout.js";
import type { Handler, Reader, Syntax } from "../reading/reader.js";

const SCALAR = /^(Int|Float|String|Boolean|ID)$/;
const flags = SymbolFlag.Exported;

/** Types, `@directives` and `...fragments` have names of their own. */
function named({ terms }: Reader, name: string): Term {
  return terms.make(Op.Global, terms.name(name), terms.list([]));
}

function definition(kind: SymbolKind, prefix = ""): Handler {
  return (r, node, _expected, { name, body }) => {
    const symbol = r.define({ node, name: name!, kind, body, flags });
    if (r.within < 0) r.export(prefix + r.symbols[symbol].name, r.symbolTerm(symbol));
    r.inside(symbol, () => {
      for (const part of r.tree.children(node)) {
        const value = part === name ? UNKNOWN : r.visit(part);
        if (kind === "field" && r.tree.kind(part) === "type") r.symbols[symbol].value = value;
      }
    });
    return undefined;
  };
}

/** Reads a node in which selections are fields of `type`. */
function selecting(r: Reader, type: Term, node: Node, except: Node): undefined {
  const outer = r.self;
  r.self = type;
  r.visitChildren(node, except);
  r.self = outer;
}

function marked(prefix: string): Handler {
  return (r, node, _expected, { name }) => {
    r.reference(named(r, prefix + r.tree.text(name!)), name!, RefKind.Read);
    return void r.visitChildren(node, name);
  };
}

const handlers: Record<string, Handler> = {
  "define.type": definition("type"),
  "define.interface": definition("interface"),
  "define.enum": definition("enum"),
  "define.variant": definition("variant"),
  "define.field": definition("field"),
  "define.macro": definition("macro", "@"),
  parameters: (r, node) => {
    for (const parameter of r.tree.children(node)) r.visitChildren(parameter);
    return undefined;
  },
  fragment: (r, node, _expected, { name, type, body }) => {
    const symbol = r.define({ node, name: name!, kind: "type", body, flags });
    r.export(`...${r.symbols[symbol].name}`, r.symbolTerm(symbol));
    return r.inside(symbol, () => selecting(r, r.visit(type!), node, type!));
  },
  operation: (r, node) => {
    const { tree } = r;
    const keyword = tree.find(node, "operation_type");
    const name = Math.max(keyword, tree.find(node, "name"));
    const body = tree.find(node, "selection_set");
    const symbol = name < 0 ? -1 : r.define({ node, name, kind: "function", body, flags });
    const root = (keyword < 0 ? "query" : tree.text(keyword)).replace(/./, (first) => first.toUpperCase());
    return r.inside(symbol, () => selecting(r, r.terms.type(named(r, root)), node, name));
  },
  inline: (r, node) => {
    const condition = r.tree.find(node, "type_condition");
    return selecting(r, condition < 0 ? r.self : r.visit(condition), node, condition);
  },
  selection: (r, node, _expected, { name }) => selecting(r, r.useMember(r.self, name!), node, name!),
  spread: marked("..."),
  directive: marked("@"),
  variant: (r, node) => r.useMember(UNKNOWN, node),
  type: (r, node) => {
    const name = r.tree.text(node);
    return SCALAR.test(name) ? OUTSIDE : r.terms.type(r.reference(named(r, name), node, RefKind.Type));
  },
};

export function syntax(): Syntax {
  const layout = { directives: /^#import /, nodes: { comma: Counts.Never } };
  // The grammar wants at least one definition.
  return { queries: ["graphql/facts.scm"], handlers, layout, hasCode: (text) => /^[ \t]*[^#\s]/m.test(text) };
}

export function createResolver(repo: RepoFiles): Resolver {
  const isOwn = (path: string) => repo.languageOf(path)?.family === "graphql";
  const all = once((): Module[] => [{ kind: "module", id: "(graphql)", files: repo.paths.filter(isOwn) }]);
  return { resolve: () => UNRESOLVED, ambient: all };
}
