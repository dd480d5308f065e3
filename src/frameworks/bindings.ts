// What the linker found, as rules ask for it. Rows that rules made are passed over, so that a task never sees its own.
import { append } from "../model/collections.js";
import { isByRule, isWritten, RefKind, SYMBOL_KINDS, type SymbolKind } from "../model/facts.js";
import { type ClassExpr, type FunctionExpr, type Position, positionOf } from "../model/slice.js";
import { Binding, type Snapshot } from "../model/snapshot.js";

export const TYPE_KINDS: readonly SymbolKind[] = ["class", "struct", "interface", "enum", "trait", "type"];

/** The symbol that the name at a position is bound to, or -1. Candidates count if they are one's overloads. */
export function boundAt(snapshot: Snapshot, file: number, at: Position): number {
  const { refStart, refLine, refColumn, refBinding, refKind, refTarget } = snapshot.columns;
  const candidates: number[] = [];
  const end = refStart[file + 1];
  for (
    let ref = firstRefFrom(snapshot, file, at);
    ref < end && positionOf(refLine[ref], refColumn[ref]) === at;
    ref++
  ) {
    if (refBinding[ref] === Binding.Unbound || !isWritten(refKind[ref]) || isByRule(refKind[ref])) continue;
    if (refBinding[ref] === Binding.Resolved) return refTarget[ref];
    candidates.push(refTarget[ref]);
  }
  if (candidates.length < 2) return candidates[0] ?? -1;
  const homes = new Set(candidates.map((symbol) => snapshot.fileOfSymbol(symbol)));
  return homes.size === 1 ? candidates[0] : -1;
}

/** The symbols, of these kinds or any, to which a file has resolved references on these lines, in order. */
export function usedIn(
  snapshot: Snapshot,
  file: number,
  kinds?: readonly SymbolKind[],
  from = 0,
  to = Number.POSITIVE_INFINITY,
): number[] {
  const { refStart, refLine, refBinding, refKind, refTarget, symbolKind } = snapshot.columns;
  const found = new Set<number>();
  const end = refStart[file + 1];
  for (let ref = firstRefFrom(snapshot, file, positionOf(from, 0)); ref < end && refLine[ref] <= to; ref++) {
    if (refBinding[ref] !== Binding.Resolved || isByRule(refKind[ref])) continue;
    if (!kinds || kinds.includes(SYMBOL_KINDS[symbolKind[refTarget[ref]]])) found.add(refTarget[ref]);
  }
  return [...found];
}

/** What each of a file's types extends or implements. */
export function basesIn(snapshot: Snapshot, file: number): Map<number, number[]> {
  const { refStart, refKind, refBinding, refTarget } = snapshot.columns;
  const bases = new Map<number, number[]>();
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    const inherits = refKind[ref] === RefKind.Extends || refKind[ref] === RefKind.Implements;
    if (!inherits || refBinding[ref] === Binding.Unbound) continue;
    const type = snapshot.symbolAround(ref, file);
    append(bases, type, refTarget[ref]);
  }
  return bases;
}

/** The symbol that a slice's function or class is, or -1. */
export function symbolDefinedBy({ columns }: Snapshot, file: number, expr: FunctionExpr | ClassExpr): number {
  const { symbolStart, symbolLine, symbolEndLine, symbolName } = columns;
  const lines = symbolLine.subarray(0, symbolStart[file + 1]);
  for (let id = lines.indexOf(expr.line, symbolStart[file]); id >= 0; id = lines.indexOf(expr.line, id + 1)) {
    if (expr.name ? symbolName.at(id) === expr.name : symbolEndLine[id] === expr.endLine) return id;
  }
  return -1;
}

function firstRefFrom({ columns }: Snapshot, file: number, at: Position): number {
  const { refStart, refLine, refColumn } = columns;
  let low = refStart[file];
  for (let high = refStart[file + 1]; low < high; ) {
    const middle = (low + high) >>> 1;
    if (positionOf(refLine[middle], refColumn[middle]) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}
