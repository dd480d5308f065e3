// Which look-ups give something else in a new version of a file.
import { groupBy, memoize } from "../model/collections.js";
import { CONSTRUCTOR, type Facts, lastPartOf, type SymbolFact, SymbolFlag } from "../model/facts.js";
import {
  itemsOf,
  OPERANDS,
  Op,
  Operand,
  operandA,
  operandAt,
  operandC,
  opOf,
  type Term,
  termCount,
  UNKNOWN,
} from "../model/terms.js";
import { type ChangedLookups, everyMember, namesakeScope, resultScope, symbolScope } from "./lookups.js";

/** A look-up, and one of the symbols or exports that it finds. */
interface Finding {
  /** The symbol in which the name is sought, or -1. */
  within: number;
  name: string;
  index: number;
}

/** Adds to `changed`, and gives each earlier symbol's position afterwards, or -1. A version is undefined if it has no facts. */
export function compareVersions(
  path: string,
  before: Facts | undefined,
  after: Facts | undefined,
  changed: ChangedLookups,
): Int32Array {
  const moved = trackSymbols(before?.symbols ?? [], after?.symbols ?? []);
  const comparison =
    before && after && before.packageName === after.packageName && new Comparison(before, after, moved);

  const compare = (findingsIn: (facts: Facts) => Finding[], isSame: (old: Finding, now: Finding) => boolean) => {
    const [old, now] = [before, after].map((facts) =>
      groupBy(facts ? findingsIn(facts) : [], ({ within, name }) => `${symbolScope(path, facts!, within)} ${name}`),
    );
    const differing: string[] = [];
    for (const key of new Set([...old.keys(), ...now.keys()])) {
      const [was = [], is = []] = [old.get(key), now.get(key)];
      if (comparison && was.length === is.length && was.every((each, i) => isSame(each, is[i]))) continue;
      const { name } = was[0] ?? is[0];
      changed.add(Number.parseInt(key, 10), name);
      differing.push(name);
    }
    return differing;
  };

  const same = comparison as Comparison;
  const names = compare(declarationsIn, (old, now) => moved[old.index] === now.index && same.symbol(old.index));
  compare(membersIn, (old, now) => moved[old.index] === now.index && same.flags(old.index));
  const exported = compare(exportsIn, (old, now) => same.export(old.index, now.index));
  for (const name of [...names, ...exported.map(lastPartOf)]) changed.addScope(namesakeScope(name));
  for (const { name, index } of comparison ? declarationsIn(before) : []) {
    if (moved[index] >= 0 && !same.value(index)) changed.add(resultScope(path), name);
  }
  return moved;
}

function declarationsIn({ symbols }: Facts): Finding[] {
  return symbols.flatMap(({ parent, name, kind, extending }, index) => [
    { within: parent, name, index },
    ...(kind === "constructor" ? [{ within: parent, name: CONSTRUCTOR, index }] : []),
    // What adds to another type is sought in the whole file, however deep it stands.
    ...(extending !== UNKNOWN && parent >= 0 ? [{ within: -1, name, index }] : []),
  ]);
}

function membersIn(facts: Facts): Finding[] {
  return facts.symbols.map(({ parent }, index) => ({ within: parent, name: everyMember(facts, parent), index }));
}

function exportsIn({ exports }: Facts): Finding[] {
  return exports.map(({ owner, name }, index) => ({ within: owner, name, index }));
}

/** Pairs symbols by kind, name and parent, in order. */
function trackSymbols(before: readonly SymbolFact[], after: readonly SymbolFact[]): Int32Array {
  const keyOf = (symbol: SymbolFact, parent: number) => `${parent} ${symbol.kind} ${symbol.owner} ${symbol.name}`;
  const waiting = groupBy([...after.keys()].reverse(), (index) => keyOf(after[index], after[index].parent));
  const moved = new Int32Array(before.length);
  before.forEach((symbol, index) => {
    const parent = symbol.parent < 0 ? -1 : moved[symbol.parent];
    moved[index] = symbol.parent >= 0 && parent < 0 ? -1 : (waiting.get(keyOf(symbol, parent))?.pop() ?? -1);
  });
  return moved;
}

/** Tells whether a part of the earlier version is the same to the linker in the later one. Symbols have earlier numbers. */
class Comparison {
  /** Pairs of terms that are known to be equal. */
  readonly #equal = new Set<number>();

  constructor(
    private readonly before: Facts,
    private readonly after: Facts,
    private readonly moved: Int32Array,
  ) {}

  flags(symbol: number): boolean {
    const difference = this.before.symbols[symbol].flags ^ this.after.symbols[this.moved[symbol]].flags;
    return (difference & ~SymbolFlag.Decorated) === 0;
  }

  /** But for what it returns, if it is a function. The linker reads a member's parent along with it. */
  readonly symbol = memoize((symbol: number): boolean => {
    const [old, now] = [this.before.symbols[symbol], this.after.symbols[this.moved[symbol]]];
    return (
      this.flags(symbol) &&
      (this.value(symbol) || (old.kind !== "macro" && this.#takesTheSame(old.value, now.value))) &&
      this.#terms(old.bases, now.bases) &&
      this.#terms(old.typeParameters, now.typeParameters) &&
      this.#terms(old.extending, now.extending) &&
      (old.parent < 0 || (this.symbol(old.parent) && this.value(old.parent)))
    );
  });

  value(symbol: number): boolean {
    return this.#terms(this.before.symbols[symbol].value, this.after.symbols[this.moved[symbol]].value);
  }

  export(earlier: number, later: number): boolean {
    const [old, now] = [this.before.exports[earlier], this.after.exports[later]];
    const owner = old.owner < 0 ? -1 : this.moved[old.owner];
    return old.unlisted === now.unlisted && owner === now.owner && this.#terms(old.term, now.term);
  }

  /** Whether both are functions, or lists of overloads, that differ at most in their results. */
  #takesTheSame(earlier: Term, later: Term): boolean {
    const [{ terms: old }, { terms: now }] = [this.before, this.after];
    const op = opOf(old, earlier);
    if (op !== opOf(now, later)) return false;
    if (op === Op.Function) {
      return [operandA, operandC].every((operand) => this.#terms(operand(old, earlier), operand(now, later)));
    }
    if (op !== Op.Overloads) return false;
    const [was, is] = [itemsOf(old, operandA(old, earlier)), itemsOf(now, operandA(now, later))];
    const isSame = (each: Term, i: number) => opOf(old, each) === Op.Function && this.#takesTheSame(each, is[i]);
    return was.length === is.length && was.every(isSame);
  }

  /** Terms may form cycles, so a pair counts as equal while its operands are compared. */
  #terms(earlier: Term, later: Term): boolean {
    const [{ terms: old }, { terms: now }] = [this.before, this.after];
    const assumed: number[] = [];
    for (const pending = [earlier, later]; pending.length; ) {
      const [b, a] = [pending.pop()!, pending.pop()!];
      const pair = a * termCount(now) + b;
      if (this.#equal.has(pair)) continue;
      this.#equal.add(pair);
      assumed.push(pair);
      const sameOperand = (kind: Operand, i: number) => {
        const [x, y] = [operandAt(old, a, i + 1), operandAt(now, b, i + 1)];
        return kind === Operand.Term ? pending.push(x, y) : this.#operands(kind, x, y);
      };
      if (opOf(old, a) === opOf(now, b) && OPERANDS[opOf(old, a)].every(sameOperand)) continue;
      for (const each of assumed) this.#equal.delete(each);
      return false;
    }
    return true;
  }

  #operands(kind: Operand, a: number, b: number): boolean {
    const { before, after } = this;
    if (kind === Operand.Name) return before.names[a] === after.names[b];
    if (kind === Operand.Symbol) return this.moved[a] === b;
    if (kind !== Operand.Import) return a === b;
    const [old, now] = [before.imports[a], after.imports[b]];
    return old.specifier === now.specifier && old.flags === now.flags;
  }
}
