// The members of a type that the linker reads though no file names them.
import { type SymbolFact, SymbolFlag } from "../model/facts.js";

/** A type with more members than this is not matched by its shape. */
export const MAX_SHAPE = 4;

/** The members by which another type may stand for this one. */
export function shapeOf(symbols: readonly SymbolFact[], type: number): string[] {
  const names: string[] = [];
  for (let member = type + 1; symbols[member]?.parent >= type && names.length <= MAX_SHAPE; member++) {
    if (symbols[member].parent === type) names.push(symbols[member].name);
  }
  return names.length > MAX_SHAPE ? [] : names;
}

/** The method by which a function may stand for this interface. */
export function soleAbstractMethod(symbols: readonly SymbolFact[], type: number): string | undefined {
  if (symbols[type].kind !== "interface") return undefined;
  const abstract = symbols.filter(({ parent, flags }) => parent === type && flags & SymbolFlag.Abstract);
  return abstract.length === 1 ? abstract[0].name : undefined;
}
