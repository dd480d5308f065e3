import { RefKind, SymbolFlag } from "../model/facts.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { kindOf, languageOfFile, symbolsNamed } from "./lookup.js";
import { rowsHolding } from "./rows.js";

/** The members that `symbol` overrides or implements, however far up: a call to one of them may run it. */
export function overriddenBy(snapshot: Snapshot, symbol: number): number[] {
  return [...reachable(snapshot.derived(hierarchy).up, symbol), ...implicitPartners(snapshot, symbol, false)];
}

/** The members that override or implement `symbol`, however far down. */
export function overridersOf(snapshot: Snapshot, symbol: number): number[] {
  return [...reachable(snapshot.derived(hierarchy).down, symbol), ...implicitPartners(snapshot, symbol, true)];
}

function hierarchy(snapshot: Snapshot) {
  const { refKind, refTarget, refBinding } = snapshot.columns;
  const up = new Map<number, number[]>();
  const down = new Map<number, number[]>();
  for (const ref of rowsHolding(refKind, RefKind.Override)) {
    const member = snapshot.symbolAround(ref, snapshot.fileOfRef(ref));
    if (refBinding[ref] === Binding.Unbound || member < 0) continue;
    append(up, member, refTarget[ref]);
    append(down, refTarget[ref], member);
  }
  return { up, down };
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function reachable(links: Map<number, number[]>, start: number): number[] {
  if (!links.has(start)) return [];
  const seen = new Set([start]);
  for (const symbol of seen) for (const next of links.get(symbol) ?? []) seen.add(next);
  return [...seen].slice(1);
}

/** Where types implement interfaces without saying so, an interface's method pairs with each method of its name. */
function implicitPartners(snapshot: Snapshot, symbol: number, fromInterface: boolean): number[] {
  const language = languageOfFile(snapshot, snapshot.fileOfSymbol(symbol));
  if (!language?.implicitInterfaces || kindOf(snapshot, symbol) !== "method") return [];
  if (inInterface(snapshot, symbol) !== fromInterface) return [];
  return symbolsNamed(snapshot, snapshot.columns.symbolName.at(symbol)).filter(
    (other) =>
      kindOf(snapshot, other) === "method" &&
      inInterface(snapshot, other) !== fromInterface &&
      languageOfFile(snapshot, snapshot.fileOfSymbol(other))?.family === language.family,
  );
}

function inInterface(snapshot: Snapshot, symbol: number): boolean {
  const parent = snapshot.parentOf(symbol);
  if (snapshot.columns.symbolFlags[symbol] & SymbolFlag.Abstract) return true;
  return parent >= 0 && kindOf(snapshot, parent) === "interface";
}
