// What a changed file's syntax tree says beyond its cached facts. Only a change to a declaration costs this second parse.
import { nodeAtOffset } from "../buffer/nodes.js";
import { loadLanguage, parseTree } from "../extract/extract.js";
import { readerOf, syntaxOf } from "../extract/read.js";
import type { DiffedSymbol, SymbolNode } from "../graph/symbol-diff.js";
import type { Language } from "../languages/language.js";
import { collectFacts } from "../languages/reading/collect.js";
import type { ContractRules, ParsedText, RecordLiteral } from "../languages/reading/contracts.js";
import { allChildren } from "../languages/reading/nodes.js";
import type { Definition } from "../languages/reading/reader.js";
import { memoize, once } from "../model/collections.js";
import type { Contract, TypeTree } from "../model/contract.js";
import { mapTypes } from "../model/contract.js";
import type { Node, SyntaxTree } from "../model/syntax.js";

export interface Declarations extends ParsedText {
  rules: ContractRules | undefined;
  /** One for each overload, with every type in its one spelling. Empty where the language has no rules. */
  contractsOf(node: SymbolNode): Contract[];
  /** The type of this name, if the file defines it. */
  typeNamed(name: string): DiffedSymbol | undefined;
  /** The decorators and modifiers before a symbol's name, each on one line. */
  modifiersOf(node: SymbolNode): string[];
  /** The call whose callee's name starts at this place, if there is one. */
  callAt(line: number, column: number): Call | undefined;
  /** The literal whose key, or the name of whose constant, starts at this place. */
  literalAt(line: number, column: number): RecordLiteral | undefined;
}

export interface Call {
  /** From the name to the end of the arguments. */
  text: string;
  arguments: string[];
}

/** How far above its name a call may stand, as in `a.b.f<T>(x)`. */
const CALL_DEPTH = 5;

/** The text is parsed when it is first asked about. */
export async function declarationsIn(language: Language, text: string): Promise<Declarations> {
  await loadLanguage(language);
  const rules = syntaxOf(language).contracts;
  const tree = once(() => parseTree(language, text));
  const definitions = once(() => {
    const reader = readerOf(language, tree());
    const all = collectFacts(reader).symbols.map((symbol, index) => ({ symbol, parts: reader.definitions[index] }));
    return {
      byPlace: new Map(all.map(({ symbol, parts }) => [placeOf(symbol), parts])),
      topLevel: new Map(
        all.filter(({ symbol }) => symbol.parent < 0 && symbol.kind !== "impl").map((each) => [each.symbol.name, each]),
      ),
    };
  });
  const partsOf = ({ symbol }: SymbolNode): Definition[] => definitions().byPlace.get(placeOf(symbol)) ?? [];
  const read = (parts: Definition[] = []) => parts.flatMap((part) => rules?.read(tree(), part, parts) ?? []);
  const written = (node: SymbolNode) => read(partsOf(node));
  const aliasedBy = memoize((name: string) => read(definitions().topLevel.get(name)?.parts)[0]?.aliased);
  return {
    text,
    tree,
    rules,
    contractsOf(node) {
      const outer: Contract["typeParameters"][] = [];
      for (let owner = node.parent; owner; owner = owner.parent) outer.unshift(written(owner)[0]?.typeParameters);
      const owner = node.parent?.symbol.name ?? node.symbol.owner;
      return written(node).map((contract) =>
        spelt(contract, rules!, owner, [...outer, contract.typeParameters], aliasedBy),
      );
    },
    typeNamed: (name) => definitions().topLevel.get(name)?.symbol,
    modifiersOf: (node) =>
      partsOf(node).flatMap((part, index) => (index ? [] : modifiers(tree(), part, node.symbol.firstLine))),
    callAt: (line, column) => callAt(tree(), tree().lineStarts[line - 1] + column - 1),
    literalAt: (line, column) =>
      rules?.literalAt?.(tree(), nodeAtOffset(tree(), tree().lineStarts[line - 1] + column - 1)),
  };
}

function placeOf({ line, column, kind }: DiffedSymbol): string {
  return `${line}:${column} ${kind}`;
}

/** A type parameter goes by its place, since its name is the declaration's own business. */
function spelt(
  contract: Contract,
  rules: ContractRules,
  owner: string,
  scopes: Contract["typeParameters"][],
  aliasedBy: (name: string) => TypeTree | undefined,
): Contract {
  const places = new Map(scopes.flatMap((scope = [], depth) => scope.map(({ name }, at) => [name, `#${depth}.${at}`])));
  // An alias is followed one step, so one that names itself ends.
  const spell = ({ name, parts }: TypeTree, follows = true): TypeTree => {
    const written = {
      name: parts.length ? name : (places.get(name) ?? name),
      parts: parts.map((part) => spell(part, follows)),
    };
    const aliased = follows && !parts.length && aliasedBy(written.name);
    const type = rules.spell?.(written, owner) ?? written;
    return aliased ? { ...type, meaning: spell(aliased, false) } : type;
  };
  return mapTypes(contract, spell);
}

function modifiers(tree: SyntaxTree, { name }: Definition, firstLine: number): string[] {
  const [from, to] = [tree.lineStarts[firstLine - 1], tree.start[name]];
  const within = (node: Node): Node[] => {
    if (tree.end[node] <= from || tree.start[node] >= to || tree.isComment(node)) return [];
    const isWhole = tree.start[node] >= from && tree.end[node] <= to && !tree.kind(node).endsWith("modifiers");
    return isWhole ? [node] : allChildren(tree, node).flatMap(within);
  };
  return within(0).map((node) =>
    tree
      .text(node)
      .replace(/\s+/g, " ")
      .replace(/(?<=[([{]) |,? (?=[)\]}])/g, ""),
  );
}

function callAt(tree: SyntaxTree, offset: number): Call | undefined {
  let node = nodeAtOffset(tree, offset);
  for (let depth = 0; node > 0 && depth < CALL_DEPTH; depth++, node = tree.parent[node]) {
    let list = tree.nextSibling(node);
    while (list >= 0 && /^(<|::|\?\.|!)/.test(tree.text(list))) list = tree.nextSibling(list);
    if (list < 0) continue;
    if (!tree.isContent(list) || !(tree.text(list).startsWith("(") || tree.kind(list).includes("argument")))
      return undefined;
    const end = tree.end[list];
    while (tree.isContent(list + 1) && tree.source[tree.start[list + 1]] === "(") list++;
    return { text: tree.source.slice(offset, end), arguments: tree.children(list).map((each) => tree.text(each)) };
  }
  return undefined;
}
