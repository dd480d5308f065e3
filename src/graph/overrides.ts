import { append, reachable } from "../model/collections.js";
import { RefKind, SymbolFlag } from "../model/facts.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { kindOf, languageOfFile, symbolsNamed } from "./lookup.js";
import { rowsHolding } from "./rows.js";

/** The members that `symbol` overrides or implements, however far up: a call to one of them may run it. */
export function overriddenBy(snapshot: Snapshot, symbol: number): number[] {
  const { up } = snapshot.derived(hierarchy);
  const found = [symbol, ...prototypesOf(snapshot, symbol)].flatMap((each) => linkedFrom(up, each));
  return found.concat(implicitPartners(snapshot, symbol, false));
}

/** The members that override or implement `symbol`, however far down. */
export function overridersOf(snapshot: Snapshot, symbol: number): number[] {
  const { down } = snapshot.derived(hierarchy);
  const found = [symbol, ...prototypesOf(snapshot, symbol)].flatMap((each) => linkedFrom(down, each));
  return asDefinitions(snapshot, found).concat(implicitPartners(snapshot, symbol, true));
}

/** The declarations that announce a definition. What refers to one of them refers to the definition too. */
export function prototypesOf(snapshot: Snapshot, symbol: number): readonly number[] {
  return snapshot.derived(hierarchy).prototypes.get(symbol) ?? [];
}

/** The definitions that a prototype announces: one, or one for each build. */
export function bodiesOf(snapshot: Snapshot, symbol: number): readonly number[] {
  const isAbstract = snapshot.columns.symbolFlags[symbol] & SymbolFlag.Abstract;
  return (isAbstract && snapshot.derived(hierarchy).bodies.get(symbol)) || [];
}

/** The symbols, with its definitions in the place of each prototype. */
export function asDefinitions(snapshot: Snapshot, symbols: readonly number[]): number[] {
  return [...new Set(symbols.flatMap((each) => (bodiesOf(snapshot, each).length ? bodiesOf(snapshot, each) : each)))];
}

function hierarchy(snapshot: Snapshot) {
  const { refKind, refTarget, refBinding, symbolFlags } = snapshot.columns;
  const [up, down, prototypes, bodies] = Array.from({ length: 4 }, () => new Map<number, number[]>());
  for (const ref of rowsHolding(refKind, RefKind.Override)) {
    const file = snapshot.fileOfRef(ref);
    const [member, target] = [snapshot.symbolAround(ref, file), refTarget[ref]];
    if (refBinding[ref] === Binding.Unbound || member < 0) continue;
    const isBody =
      symbolFlags[target] & SymbolFlag.Abstract &&
      snapshot.parentOf(member) < 0 &&
      languageOfFile(snapshot, file)?.prototypes;
    append(isBody ? prototypes : up, member, target);
    append(isBody ? bodies : down, target, member);
  }
  return { up, down, prototypes, bodies };
}

function linkedFrom(links: Map<number, number[]>, start: number): number[] {
  return links.has(start) ? reachable([start], (symbol) => links.get(symbol)).slice(1) : [];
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
