import { type Contract, type Parameter, type TypeTree, UNION } from "../../model/contract.js";
import { SymbolFlag } from "../../model/facts.js";
import type { Node, SyntaxTree } from "../../model/syntax.js";
import { allChildren } from "./nodes.js";
import type { Definition } from "./reader.js";

/**
 * How a language's declarations bind their users, which decides whether a change is breaking. It is read from the tree,
 * and only for files that changed. In a language with none, any change to an exported declaration is breaking.
 */
export interface ContractRules {
  /** `parts` are all the definitions of the symbol. Undefined for one that its users do not see. */
  read(tree: SyntaxTree, definition: Definition, parts: readonly Definition[]): Contract | undefined;
  /** Gives one spelling to types that have several. Its parts have had theirs. `owner` is the type being declared in. */
  spell?(type: TypeTree, owner: string): TypeTree;
  /** The names of the types that take any value. */
  anyType?: RegExp;
  /** A type that takes every value of this one, as a read-only list does a list. */
  widen?(type: TypeTree): TypeTree | undefined;
  /** The names of the results that no caller uses. */
  noResult?: RegExp;
  /** A parameter's name is part of the interface. Otherwise its renaming breaks only the calls that are seen to name it. */
  promisesNames?: boolean;
  /** Whether a file means others to use a name that it imports, where any import can be imported from it. */
  reexports?(name: string, path: string, text: string): boolean;
  /** The names of the built-in types and the literals. Two types made of these alone are known to be what they seem. */
  plainType?: RegExp;
  /** The names that a file still exports, but for fewer uses. */
  limitedExports?(old: ParsedText, fresh: ParsedText): LimitedExport[];
  /** Who can import a package, where importers call it by the name that its files give it. */
  packageReach?(name: string, path: string): "public" | "internal" | undefined;
  /** Where a literal may be of an interface's type: the one that has this key, or is the value of this constant. */
  literalAt?(tree: SyntaxTree, key: Node): RecordLiteral | undefined;
  /** The text before a type's name that derives a type with fewer required members. */
  loosens?: RegExp;
  /** The signature of a type that gets its bases' members from elsewhere. */
  delegates?: RegExp;
  /** A type may be declared in parts, or added to elsewhere, under its name. */
  typesInParts?: boolean;
}

export interface ParsedText {
  text: string;
  /** Parses on the first call. */
  tree(): SyntaxTree;
}

export interface LimitedExport {
  name: string;
  reason: string;
  /**
   * If it is now exported as a type only, where the export names it. An export of a whole module names nothing, so it
   * has the module's specifier, and the one name in it that is meant, if not all are.
   */
  typeAt?: { line: number; column: number } | { specifier: string; only?: string };
}

export interface RecordLiteral {
  line: number;
  names: string[];
  /** Where it names the objects whose entries it takes too. Undefined for one that is no plain name. */
  spreads: ({ line: number; column: number } | undefined)[];
  /** The type that is written on it, or empty. */
  type: string;
}

/** The kinds of member that a subtype may override. */
export const OVERRIDABLE = /^(method|property)$/;
export const NOT_PUBLIC = "is no longer public";

const PUNCTUATION = /^(,|;|:|->|[()<>{}])$/;

/** The type that these nodes spell, without the nodes that `leavesOut` picks, such as the name in a declarator. */
export function typeOf(
  tree: SyntaxTree,
  nodes: Node | readonly Node[],
  leavesOut?: (node: Node) => boolean,
): TypeTree | undefined {
  const read = (node: Node): TypeTree[] => {
    if (node < 0 || tree.isComment(node) || leavesOut?.(node)) return [];
    if (tree.after[node] === node + 1) return PUNCTUATION.test(tree.kind(node)) ? [] : [token(tree.text(node))];
    const parts = allChildren(tree, node).flatMap(read);
    // A node that only wraps another adds nothing, unless its brackets are what it means.
    const wraps = parts.length === 1 && !/^[<{]/.test(tree.kind(node + 1)) && !tree.kind(node).includes("tuple");
    return wraps ? parts : [{ name: tree.kind(node), parts }];
  };
  const parts = [nodes].flat().flatMap(read);
  return parts.length > 1 ? { name: "", parts } : parts[0];
}

export function token(name: string): TypeTree {
  return { name, parts: [] };
}

/** Any of these types. The `|` between them may be among them. */
export function unionOf(parts: TypeTree[]): TypeTree {
  return {
    name: UNION,
    parts: parts.flatMap((part) => (part.name === UNION ? part.parts : part.name === "|" ? [] : part)),
  };
}

/** Spells `T?` and `?T` as a union with null. */
export function spellNullable(type: TypeTree): TypeTree {
  const others = type.parts.filter(({ name }) => name !== "?");
  return others.length === 1 && type.parts.length === 2 ? unionOf([others[0], token("null")]) : type;
}

/** A parameter with the fields `name` and `type`, optional if it has or is followed by `=`. `given` overrides. */
export function parameterOf(tree: SyntaxTree, node: Node, given: Partial<Parameter> = {}): Parameter {
  const hasDefault = tree.has(node, "=") || tree.kind(tree.nextSibling(node)) === "=";
  return {
    name: tree.text(tree.child(node, "name")),
    type: typeOf(tree, tree.child(node, "type")),
    optional: hasDefault || given.rest === true,
    rest: false,
    passedBy: "position",
    ...given,
  };
}

/** Of a list such as `<T, U = V>`. */
export function typeParametersOf(tree: SyntaxTree, list: Node): Contract["typeParameters"] {
  return tree.children(list).map((node) => {
    let name = node;
    while (name < tree.after[node] - 1 && !tree.kind(name).endsWith("identifier")) name++;
    return { name: tree.text(name), optional: /=|\.\.\./.test(tree.text(node)) };
  });
}

export function typesOf(tree: SyntaxTree, nodes: readonly Node[]): TypeTree[] {
  return nodes.flatMap((node) => typeOf(tree, node) ?? []);
}

export function isAbstract({ flags = 0 }: Definition): boolean {
  return (flags & SymbolFlag.Abstract) !== 0;
}

/** Whether it is the body below overloads, of which callers see only the overloads. */
export function implementsOverloads(definition: Definition, parts: readonly Definition[]): boolean {
  return !isAbstract(definition) && parts.some(isAbstract);
}
