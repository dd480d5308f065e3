import { SymbolFlag } from "../../model/facts.js";
import { itemsOf, Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Definition, Reader } from "./reader.js";

/** Makes a definition one more part of `symbol`. `signature` is `UNKNOWN` for the implementation, which callers do not see. */
export function foldOverload(r: Reader, symbol: number, definition: Definition, signature: Term): void {
  const { terms } = r;
  const fact = r.symbols[symbol];
  r.definitions[symbol].push(definition);
  if (!((definition.flags ?? 0) & SymbolFlag.Abstract)) fact.flags &= ~SymbolFlag.Abstract;
  if (signature !== UNKNOWN) fact.value = addOverload(terms, fact.value, signature);
}

export function addOverload(terms: Reader["terms"], overloads: Term, signature: Term): Term {
  const earlier = terms.op(overloads) === Op.Overloads ? itemsOf(terms.rows, terms.operand(overloads, 1)) : [overloads];
  return terms.make(Op.Overloads, terms.list([...earlier, signature]));
}
