import type { Facts } from "../model/facts.js";

/** From this length on, V8 makes a part of a string point into the whole. */
const SHORTEST_SLICE = 13;

/** Copies the strings that are parts of the file's text, so that keeping the facts does not keep that. */
export function withOwnStrings(facts: Facts): Facts {
  const { names, symbols, imports, exports } = facts;
  for (let i = 0; i < names.length; i++) names[i] = copy(names[i]);
  for (let i = 0; i < symbols.length; i++) {
    const symbol = symbols[i];
    symbol.name = copy(symbol.name);
    symbol.owner = copy(symbol.owner);
    symbol.signature = copy(symbol.signature);
  }
  for (let i = 0; i < imports.length; i++) imports[i].specifier = copy(imports[i].specifier);
  for (let i = 0; i < exports.length; i++) exports[i].name = copy(exports[i].name);
  facts.packageName = copy(facts.packageName);
  return facts;
}

function copy(text: string): string {
  return text.length < SHORTEST_SLICE ? text : ` ${text}`.slice(1);
}
