import { RefKind, SymbolFlag } from "../../model/facts.js";
import type { Node } from "../../model/syntax.js";
import { NOTHING, Op, OUTSIDE, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { ScopeKind, Space } from "../reading/scopes.js";
import type { Parameter } from "../reading/term-table.js";

// Slices, maps, channels and functions are records with these members, so that a type defined as one inherits them.
export const KEY = "$key";
export const ELEMENT = "$element";
export const CALL = "()";

const PREDECLARED = /^(string|bool|byte|rune|error|u?int(8|16|32|64|ptr)?|float(32|64))$/;

export const TYPE_HANDLERS: Record<string, Handler> = {
  function: (r, node) => {
    const signature = readFunction(r, node);
    return r.tree.kind(r.tree.parent[node]) === "type_spec" ? r.terms.record([[CALL, signature]]) : signature;
  },
  "type.named": (r, node) => readNamedType(r, node, RefKind.Type),
  "type.union": (r, node) => r.terms.union(r.visitAll(r.tree.children(node))),
  "type.container": (r, node) => {
    const parts = r.visitAll(r.tree.children(node));
    const element = parts.at(-1) ?? UNKNOWN;
    const kind = r.tree.kind(node);
    return containerOf(
      r,
      element,
      kind === "map_type" ? parts[0] || OUTSIDE : kind === "channel_type" ? element : OUTSIDE,
    );
  },
  "type.anonymous": (r, node) => {
    const { entries, embedded } = readMembers(r, node, false);
    return entries.length + embedded.length ? r.terms.record(entries, embedded) : UNKNOWN;
  },
};

export function readNamedType(r: Reader, node: Node, kind: RefKind): Term {
  const { tree, terms } = r;
  const isGeneric = tree.kind(node) === "generic_type";
  const name = isGeneric ? tree.child(node, "type") : node;
  if (tree.kind(name) === "type_identifier" && !isGeneric) {
    const text = tree.text(name);
    if (text === "any" || PREDECLARED.test(text)) return text === "any" ? UNKNOWN : OUTSIDE;
  } else if (tree.kind(name) !== "qualified_type" && !isGeneric) return r.visit(node);
  const named =
    tree.kind(name) === "qualified_type"
      ? r.useMember(r.scopes.lookup(tree.text(name + 1), name + 1, Space.Type), tree.child(name, "name"), kind)
      : r.use(name, kind, Space.Type);
  return terms.type(named, r.visitAll(tree.children(tree.child(node, "type_arguments"))));
}

function containerOf({ terms }: Reader, element: Term, key: Term): Term {
  return terms.record(
    [
      [KEY, key],
      [ELEMENT, element],
    ],
    [OUTSIDE],
  );
}

export function readTypeParameters(r: Reader, node: Node): Term[] {
  const { tree } = r;
  const groups = tree.children(tree.child(node, "type_parameters"));
  const declared = groups.map((group) => tree.children(group, "name").map((name) => r.typeParameter(name)));
  groups.forEach((group, index) => {
    const bound = r.visitField(group, "type");
    for (const parameter of declared[index]) r.terms.setOperand(parameter, 2, bound);
  });
  return declared.flat();
}

/** Reads a function, a method, a function type or an interface's method. */
export function readFunction(r: Reader, node: Node): Term {
  const { tree, terms, scopes } = r;
  scopes.enter(r.frame ? ScopeKind.Block : ScopeKind.Function);
  const typeParameters = readTypeParameters(r, node);
  const result = tree.child(node, "result");
  let signature = UNKNOWN;
  r.inFunction(UNKNOWN, () => {
    const parameters = readParameters(r, tree.child(node, "parameters"));
    const results = tree.kind(result) === "parameter_list" ? readParameters(r, result) : undefined;
    const types = results?.map(({ type }) => type) ?? [result < 0 ? NOTHING : r.visit(result)];
    signature = terms.function(parameters, types.length === 1 ? types[0] : terms.tuple(types), typeParameters);
    for (const { name, type, flag } of [...parameters, ...(results ?? [])]) {
      if (name >= 0) r.local(name, flag === ParameterFlag.Rest ? containerOf(r, type, OUTSIDE) : type);
    }
    r.visitChildren(tree.child(node, "body"));
  });
  scopes.leave();
  return signature;
}

function readParameters(r: Reader, list: Node): (Parameter & { name: Node })[] {
  const { tree } = r;
  return tree.children(list).flatMap((group) => {
    const type = r.visitField(group, "type");
    const flag = tree.kind(group) === "variadic_parameter_declaration" ? ParameterFlag.Rest : ParameterFlag.Required;
    const names = tree.children(group, "name");
    return (names.length ? names : [-1]).map((name) => ({ name, type, flag }));
  });
}

/** Reads the fields of a struct or the methods of an interface: as symbols where the type has a name, else as entries. */
export function readMembers(
  r: Reader,
  type: Node,
  asSymbols: boolean,
): { entries: [string, Term][]; embedded: Term[] } {
  const { tree, terms } = r;
  const entries: [string, Term][] = [];
  const embedded: Term[] = [];
  const list = tree.find(type, "field_declaration_list");
  for (const node of tree.children(list >= 0 ? list : type)) {
    const isMethod = tree.kind(node) === "method_elem";
    const written = tree.kind(node) === "type_elem" ? node : tree.child(node, "type");
    const declared = tree.children(node, "name");
    const embeds = declared.length === 0;
    const names = embeds ? (list >= 0 ? [embeddedName(r, written)] : []) : declared;
    const kind = isMethod ? "method" : "field";
    const place = { node, kind, flags: isMethod ? SymbolFlag.Abstract : 0, body: tree.child(node, "tag") } as const;
    const symbols = asSymbols ? names.filter((name) => name >= 0).map((name) => r.define({ ...place, name })) : [];
    const single = tree.children(written).length === 1 && written === node ? tree.first(node) : written;
    const value = r.inside(symbols[0] ?? -1, () =>
      isMethod ? readFunction(r, node) : embeds ? readNamedType(r, single, RefKind.Extends) : r.visit(written),
    );
    if (embeds) embedded.push(value);
    for (const symbol of symbols) r.symbols[symbol].value = value;
    if (!asSymbols) for (const name of names) entries.push([tree.text(name), terms.make(Op.Local, value)]);
  }
  return { entries, embedded };
}

/** An embedded field is named after its type. */
function embeddedName({ tree }: Reader, type: Node): Node {
  const named = tree.kind(type) === "generic_type" ? tree.child(type, "type") : type;
  return tree.kind(named) === "qualified_type" ? tree.child(named, "name") : named;
}
