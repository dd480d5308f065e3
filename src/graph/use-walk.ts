import { RefKind, SymbolFlag, type SymbolKind } from "../model/facts.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { isMember, isTestCode, isTestFile, kindOf, languageOfFile } from "./lookup.js";
import { isUse } from "./pagerank.js";
import { indexedFinder, indirectUses, isScript, unboundUses } from "./references.js";

/** One file of a chain, with the symbol in it that carries the change on, if any. */
export interface Step {
  path: string;
  /** A symbol, a removed symbol's name, or -1. */
  symbol: number | string;
  previous?: Step;
}

export interface Affected {
  file: number;
  /** How many files the chain crosses to get here. */
  depth: number;
  /** `uses`: by bound references alone. `possible`: a link rests on an override or a name. `loads`: by imports. */
  reach: "uses" | "possible" | "loads";
  test: boolean;
  /** The last step before this file; `previous` leads back to the target. */
  via: Step;
  /** For each of its references that meets the change at this depth, the symbol that it names. */
  hits: Step["symbol"][];
}

export interface Start {
  seeds: number[];
  /** References to what is gone. */
  broken: { ref: number; step: Step; sure: boolean }[];
  /** Not negative for the files that load the target. A match by name alone counts only there. */
  loaders: Int32Array;
  maxDepth: number;
}

interface SymbolStep extends Step {
  symbol: number;
  /** Reached for what a member of it does, which naming it as a type never runs. */
  byMember?: boolean;
  /** The chain has a match by name in it. A second would be a guess upon a guess. */
  guessed?: boolean;
}

const enum Done {
  ButTypes = 1,
  Wholly,
}

/** A method of one of these runs only when called. A member of anything else is part of its parent's value. */
const CONTAINER_KINDS = new Set<SymbolKind>(["class", "interface", "struct", "trait", "impl", "enum"]);

/**
 * Goes from a symbol to the symbols that enclose its uses, a file boundary at a time. Beside the files reached, it gives
 * those whose top-level code is among the uses, since that runs for whoever loads them.
 */
export function walkUses(snapshot: Snapshot, { seeds, broken, loaders, maxDepth }: Start, reach: "uses" | "possible") {
  const { refBinding, refKind, symbolFlags, symbolName } = snapshot.columns;
  const find = indexedFinder(snapshot);
  // Hundreds of methods can share one base or one name, whose references need following just once for a language.
  const asked = new Set<string>();
  const findOnce = (file: number) => (target: number) => {
    const key = `${snapshot.columns.language[file]} ${target}`;
    return asked.has(key) || !asked.add(key) ? [] : find(target);
  };
  const reached = new Map<number, Affected>();
  const atLoad = new Map<number, { file: number; depth: number; via?: Step }>();
  const done = new Uint8Array(snapshot.symbolCount);
  let level: SymbolStep[] = seeds.map((symbol) => ({ path: snapshot.path(snapshot.fileOfSymbol(symbol)), symbol }));
  let next: SymbolStep[] = [];
  let depth = 1;

  const follow = (ref: number, step: Step, guessed?: boolean) => {
    const kind = refKind[ref];
    // An override depends on the member that it overrides, not on what that member's body uses.
    if (kind === RefKind.Override && step.previous) return;
    const used = isUse(kind) || kind === RefKind.Override || typeof step.symbol === "string";
    const file = snapshot.fileOfRef(ref);
    const path = snapshot.path(file);
    const crosses = path !== step.path;
    const previous = crosses ? step : step.previous;
    const within = snapshot.symbolAround(ref, file);
    if (used && within >= 0 && done[within] < Done.Wholly)
      (crosses ? next : level).push({ path, symbol: within, previous, guessed });
    if (used && within < 0 && !atLoad.has(file))
      atLoad.set(file, { file, depth: depth - Number(!crosses), via: previous });
    if (!crosses || (!used && (depth > 1 || reached.has(file)))) return;

    if (reached.get(file)?.reach !== reach)
      reached.set(file, affectedAt(snapshot, file, depth, step, used ? reach : "loads"));
    const affected = reached.get(file)!;
    if (used && affected.depth === depth) affected.hits.push(step.symbol);
    if (used && within >= 0 && symbolFlags[within] & SymbolFlag.Test) affected.test = true;
  };

  for (const { ref, step, sure } of broken) if (sure || reach === "possible") follow(ref, step, !sure);
  for (; depth <= maxDepth && level.length + next.length > 0; depth++) {
    for (const step of level) {
      const { symbol, byMember, guessed } = step;
      const extent = byMember ? Done.ButTypes : Done.Wholly;
      if (done[symbol] >= extent) continue;
      done[symbol] = extent;
      if (taintsParent(snapshot, symbol)) {
        const parent = snapshot.parentOf(symbol);
        level.push({ ...step, symbol: parent, byMember: CONTAINER_KINDS.has(kindOf(snapshot, parent)) });
      }
      for (const ref of find(symbol)) {
        const bound =
          refBinding[ref] === Binding.Resolved || (reach === "possible" && refBinding[ref] === Binding.Candidate);
        if (bound && !(byMember && refKind[ref] === RefKind.Type)) follow(ref, step, guessed);
      }
      if (reach === "uses") continue;
      for (const ref of indirectUses(snapshot, symbol, findOnce(-1))) follow(ref, step, guessed);
      if (guessed || isTestCode(snapshot, symbol)) continue;
      const shared = isMember(snapshot, symbol) && !symbolName.at(symbol).startsWith("#");
      // A script's names are used with no import.
      const global = !step.previous && !isMember(snapshot, symbol) && isScript(snapshot, snapshot.fileOfSymbol(symbol));
      for (const ref of unboundUses(snapshot, symbol, shared ? findOnce(snapshot.fileOfSymbol(symbol)) : find)) {
        const likely = !step.previous || refKind[ref] === RefKind.Call;
        if (likely && (global || loaders[snapshot.fileOfRef(ref)] >= 0)) follow(ref, step, true);
      }
    }
    [level, next] = [next, []];
  }
  return { reached: [...reached.values()], atLoad: [...atLoad.values()] };
}

export function affectedAt(
  snapshot: Snapshot,
  file: number,
  depth: number,
  via: Step,
  reach: Affected["reach"],
): Affected {
  return { file, depth, reach, test: isTestFile(snapshot, file), via, hits: [] };
}

/** Whether using a symbol's parent runs it or holds it, with no reference to the symbol itself. */
function taintsParent(snapshot: Snapshot, symbol: number): boolean {
  const parent = snapshot.parentOf(symbol);
  if (parent < 0 || kindOf(snapshot, parent) === "module") return false;
  if (!CONTAINER_KINDS.has(kindOf(snapshot, parent))) return true;
  const kind = kindOf(snapshot, symbol);
  if (kind === "constructor" || kind === "variant") return true;
  const hooks = languageOfFile(snapshot, snapshot.fileOfSymbol(symbol))?.hooks;
  return Boolean(hooks?.test(snapshot.columns.symbolName.at(symbol)));
}
