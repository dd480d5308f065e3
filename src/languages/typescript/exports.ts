import { AMBIENT_PREFIX } from "../../model/facts.js";
import { Op, type Term } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";

/** Marks, in `Facts.packageName`, a file that declares names for every other file. */
export const GLOBAL_SCOPE = "global";

export function exportSymbol(r: Reader, symbol: number, name = r.symbols[symbol].name): void {
  r.export(name, r.symbolTerm(symbol), namespaceOf(r), name === "default");
}

/** Makes the symbols from `first` on visible in every file. */
export function exportAmbient(r: Reader, first: number): void {
  r.packageName = GLOBAL_SCOPE;
  for (let symbol = first; symbol < r.symbols.length; symbol++) {
    if (r.symbols[symbol].parent === r.within) r.export(AMBIENT_PREFIX + r.symbols[symbol].name, r.symbolTerm(symbol));
  }
}

/** Whether `term` is a module, or a member of one, that was imported after the file had `importCount` imports. */
export function isFreshImport({ terms }: Reader, term: Term, importCount: number): boolean {
  let root = term;
  while (terms.op(root) === Op.Member) root = terms.operand(root, 1);
  return terms.op(root) === Op.Import && terms.operand(root, 1) >= importCount;
}

export function namespaceOf(r: Reader): number {
  return r.within >= 0 && r.symbols[r.within].kind === "module" ? r.within : -1;
}
