import { type Facts, REF_STRIDE, RefField, RefKind, type SymbolFact, SymbolFlag } from "../../model/facts.js";
import { gramFilter } from "../../model/grams.js";
import { checksumOfText } from "../../model/hash.js";
import { NO_SLICE } from "../../model/slice.js";
import { denotes, itemsOf, NOTHING, Op, opOf, type Term, UNKNOWN } from "../../model/terms.js";
import { countWords } from "../../model/words.js";
import { describeSymbols } from "./describe.js";
import { unmask } from "./mask.js";
import { follow, Pruner } from "./prune.js";
import { quotedNames } from "./quoted.js";
import type { Reader } from "./reader.js";
import { hashSymbols } from "./symbol-hashes.js";

const MAX_ERROR_LINES = 5;
const MAX_ASSIGNMENTS = 16;
const GENERATED =
  /@generated\b|\b(auto-?generated|(code|automatically) generated|generated (by|from|with))\b[\s\S]{0,200}\bdo not (edit|modify)|this (file|code) (is|was) (auto-?|automatically )generated/i;
/** A compiler's last line. */
const COMPILED = /\n\/\/# sourceMappingURL=\S+\s*$/;
const HEADER_LENGTH = 1000;
/** No person writes lines this long on average. */
const MINIFIED_LINE_LENGTH = 500;

/** Reads the whole tree and returns its facts. */
export function collectFacts(r: Reader, isHashed = true): Facts {
  const { tree } = r;
  if (r.syntax.readFile) r.syntax.readFile(r);
  else r.visitChildren(0);
  r.scopes.settle(r.syntax.localsHoist ?? false);
  widenVariables(r);
  referToOverridden(r);
  markNamesakes(r);
  describeSymbols(r);
  const { syntaxHash, outsideHash } = isHashed ? hashSymbols(r) : { syntaxHash: 0, outsideHash: 0 };

  const pruner = new Pruner(r.terms);
  const refs = placeRefs(r, pruner);
  keepTermsOfSymbols(r.symbols, pruner);
  for (const exported of r.exports) exported.term = pruner.keep(exported.term);

  // A final line break ends a line, and starts none.
  const lines = tree.lineStarts.length - Number(tree.source.endsWith("\n"));
  return {
    symbols: r.symbols,
    imports: r.imports,
    exports: r.exports,
    refs,
    terms: pruner.terms,
    names: r.isMasked ? pruner.names.map(unmask) : pruner.names,
    words: countWords(tree.source),
    checksum: checksumOfText(tree.source),
    grams: gramFilter(r.isMasked ? unmask(tree.source) : tree.source),
    quoted: quotedNames(tree),
    isHashed,
    syntaxHash,
    outsideHash,
    lines,
    errorLines: [...new Set(tree.errors.map((node) => tree.line(node)))].slice(0, MAX_ERROR_LINES),
    packageName: r.packageName,
    slice: NO_SLICE,
    generated:
      GENERATED.test(tree.source.slice(0, HEADER_LENGTH)) ||
      COMPILED.test(tree.source.slice(-HEADER_LENGTH)) ||
      tree.source.length > (lines + 4) * MINIFIED_LINE_LENGTH,
  };
}

/** A variable with no declared type has the type of all that is assigned to it. */
function widenVariables({ assignments, terms, typed, symbols }: Reader): void {
  const values = new Map<Term, Term[]>();
  for (let i = 0; i < assignments.length; i += 2) {
    const variable = follow(terms.rows, assignments[i]);
    const assigned = values.get(variable) ?? [];
    if (!typed.has(variable) && assigned.length < MAX_ASSIGNMENTS)
      values.set(variable, [...assigned, assignments[i + 1]]);
  }
  for (const [variable, assigned] of values) {
    const operand = terms.operand(variable, 1);
    if (terms.op(variable) === Op.Local) terms.setOperand(variable, 1, terms.union([operand, ...assigned]));
    else if (terms.op(variable) === Op.Symbol)
      symbols[operand].value = terms.union([symbols[operand].value, ...assigned]);
  }
}

function markNamesakes({ symbols }: Reader): void {
  const byName = new Map<string, SymbolFact[]>();
  for (let index = 0; index < symbols.length; index++) {
    const symbol = symbols[index];
    const earlier = byName.get(symbol.name);
    // Members of one parent stand together, so a namesake is the last of its name or, past nested ones, near it.
    const twin = earlier?.findLast(({ parent }) => parent <= symbol.parent);
    if (twin?.parent === symbol.parent) for (const each of [twin, symbol]) each.flags |= SymbolFlag.Namesake;
    if (!earlier?.push(symbol)) byName.set(symbol.name, [symbol]);
  }
}

function referToOverridden({ symbols, definitions, terms, refs, tree, syntax }: Reader): void {
  symbols.forEach(({ parent, name, kind }, symbol) => {
    if (parent < 0 || kind === "constructor") return;
    // Another part of a partial type may name the bases.
    const isPartial = symbols[parent].flags & SymbolFlag.Partial || syntax.addsBasesElsewhere;
    if (!isPartial && symbols[parent].bases === UNKNOWN) return;
    const bases =
      syntax.addsBasesElsewhere && symbols[parent].extending
        ? symbols[parent].extending
        : isPartial
          ? terms.make(Op.Super, terms.make(Op.Self, terms.make(Op.Symbol, parent)))
          : terms.union(itemsOf(terms.rows, symbols[parent].bases));
    const inherited = terms.key(bases, name);
    refs.push(inherited, tree.start[definitions[symbol][0].name], RefKind.Override, symbol);
  });
}

function keepTermsOfSymbols(symbols: readonly SymbolFact[], pruner: Pruner): void {
  for (let index = 0; index < symbols.length; index++) {
    const symbol = symbols[index];
    symbol.value = pruner.keep(symbol.value);
    symbol.bases &&= pruner.keep(symbol.bases);
    symbol.typeParameters &&= pruner.keep(symbol.typeParameters);
    symbol.extending &&= pruner.keep(symbol.extending);
  }
}

/** The references that may lead to a declaration, in source order. */
function placeRefs({ refs, terms, tree }: Reader, pruner: Pruner): Int32Array {
  const order = orderOfRefs(refs, terms.rows);
  const placed = new Int32Array(order.length * REF_STRIDE);
  const { lineStarts } = tree;
  for (let index = 0, row = 0, line = 0; index < order.length; index++, row += REF_STRIDE) {
    const at = order[index];
    while (line < lineStarts.length && lineStarts[line] <= refs[at + 1]) line++;
    placed[row + RefField.Term] = pruner.keep(refs[at]);
    placed[row + RefField.Line] = line;
    placed[row + RefField.Column] = refs[at + 1] - lineStarts[line - 1] + 1;
    placed[row + RefField.Kind] = refs[at + 2];
    placed[row + RefField.Within] = refs[at + 3];
  }
  return placed;
}

function orderOfRefs(refs: readonly number[], rows: Int32Array): number[] {
  const order: number[] = [];
  for (let at = 0; at < refs.length; at += 4) {
    const op = opOf(rows, follow(rows, refs[at]));
    if (refs[at] > NOTHING && (denotes(op) || op === Op.Call)) order.push(at);
  }
  return order.sort((a, b) => refs[a + 1] - refs[b + 1]);
}
