// Walks back from a change to the code that uses it.

import type { Caller } from "../../frameworks/routing/match.js";
import { RefKind, SymbolFlag } from "../../model/facts.js";
import type { Route } from "../../model/findings.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { isForOutsideBase } from "../base-calls.js";
import { isMember, isTestCode, isTestFile, kindOf, languageOfFile, symbolAtLine } from "../lookup.js";
import { isUse } from "../pagerank.js";
import { indexedFinder, indirectUses, isHandedAround, isScript, type RefFinder, unboundUses } from "../references.js";
import { awaitsResponse, routeName, routesAround, routesOf, spanOf } from "../routes.js";
import { CLASS_KINDS, filesOfRefs } from "./sites.js";

/** One file of a chain, with the symbol in it that carries the change on, if any. */
export interface Step {
  path: string;
  /** A symbol, the name of a route or a removed symbol, or -1. */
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
  /** Routes that change or are gone, with the requests to them. */
  requested: readonly { route: Route; callers: readonly Caller[] }[];
  /** Not negative for the files that load the target. A match by name alone counts only there. */
  loaders: Int32Array;
  maxDepth: number;
}

interface SymbolStep extends Step {
  symbol: number;
  /** Reached for what a member of it does, which naming it as a type never runs. */
  byMember: boolean;
  /** The chain has a match by name in it. A second would be a guess upon a guess. */
  guessed: boolean;
}

/** A route whose handler has no symbol to carry the change on. */
type RouteStep = Start["requested"][number] & Pick<SymbolStep, "previous" | "guessed">;

const VALUE_KIND = /^(function|constant|variable)$/;

const enum Done {
  ButTypes = 1,
  Wholly,
}

/**
 * Goes from a symbol to the symbols that enclose its uses, a file boundary at a time. Beside the files reached, it gives
 * those whose top-level code is among the uses, since that runs for whoever loads them.
 */
export function walkUses(snapshot: Snapshot, start: Start, reach: "uses" | "possible") {
  const { seeds, broken, requested, loaders, maxDepth } = start;
  const { refBinding, refKind, refLine, symbolFlags, symbolName, language } = snapshot.columns;
  const paths = snapshot.columns.path.all();
  const fileOfRef = snapshot.derived(filesOfRefs);
  const find = indexedFinder(snapshot);
  // Hundreds of methods can share one base or one name, whose references need following just once for a language.
  const findRelativeOnce = askingOnce(find);
  const findNameOnce = snapshot.meta.languages.map(() => askingOnce(find));
  const reached = new Array<Affected | undefined>(snapshot.fileCount);
  const atLoad = new Map<number, { file: number; depth: number; via?: Step }>();
  const done = new Uint8Array(snapshot.symbolCount);
  /** The depth at which each symbol is due, if it is. */
  const due = new Uint32Array(snapshot.symbolCount);
  let level = seeds.map((symbol) => stepAt(paths[snapshot.fileOfSymbol(symbol)], symbol, undefined, false, false));
  let next: SymbolStep[] = [];
  let routes: RouteStep[] = requested.map((each) => ({ ...each, guessed: false }));
  let nextRoutes: RouteStep[] = [];
  const met = new Set(routes.map(({ route }) => route));
  let depth = 1;

  const follow = (ref: number, step: Step, home: number, guessed: boolean) => {
    const kind = refKind[ref];
    // An override depends on the member that it overrides, not on what that member's body uses.
    if (kind === RefKind.Override && step.previous) return;
    const used = isUse(kind) || kind === RefKind.Override || typeof step.symbol === "string";
    const [file, line] = [fileOfRef[ref], refLine[ref]];
    const within = snapshot.symbolAround(ref, file);
    const isLink = kind === RefKind.Request && onlyLinks(file, line);
    if (isLink || (reach === "uses" && isCallbackOf(snapshot, within, step.symbol))) list(file, true, step, home);
    else arrive(file, line, within, used, step, home, guessed);
  };

  const followRequests = ({ route, callers, previous, guessed }: RouteStep) => {
    const step = { path: spanOf(route).path, symbol: routeName(route), previous };
    const home = snapshot.fileAt(step.path);
    for (const { request, isPossible } of callers) {
      const { path, line } = request.from;
      const file = snapshot.fileAt(path);
      if (file < 0 || (isPossible && reach !== "possible")) continue;
      if (onlyLinks(file, line)) list(file, true, step, home);
      else arrive(file, line, symbolAtLine(snapshot, file, line), true, step, home, guessed);
    }
  };

  // A page that links to a changed one is itself as it was. Going on from there would reach the whole site.
  const onlyLinks = (file: number, line: number) =>
    !isTestFile(snapshot, file) && !awaitsResponse(snapshot, file, line);

  const arrive = (
    file: number,
    line: number,
    within: number,
    used: boolean,
    step: Step,
    home: number,
    guessed: boolean,
  ) => {
    const crosses = file !== home;
    const previous = crosses ? step : step.previous;
    for (const route of used ? routesAround(snapshot, file, line) : []) {
      if (met.has(route)) continue;
      met.add(route);
      (crosses ? nextRoutes : routes).push({ route, callers: routesOf(snapshot).get(route)!, previous, guessed });
    }
    const dueAt = crosses ? depth + 1 : depth;
    if (used && within >= 0 && done[within] < Done.Wholly && (due[within] === 0 || due[within] > dueAt)) {
      due[within] = dueAt;
      (crosses ? next : level).push(stepAt(paths[file], within, previous, false, guessed));
    }
    if (used && within < 0 && !atLoad.has(file)) atLoad.set(file, { file, depth: dueAt - 1, via: previous });
    const affected = list(file, used, step, home);
    if (affected && used && within >= 0 && symbolFlags[within] & SymbolFlag.Test) affected.test = true;
  };

  const list = (file: number, used: boolean, step: Step, home: number) => {
    if (file === home || (!used && (depth > 1 || reached[file]))) return undefined;
    if (reached[file]?.reach !== reach) reached[file] = affectedAt(snapshot, file, depth, step, used ? reach : "loads");
    const affected = reached[file]!;
    if (used && affected.depth === depth) affected.hits.push(step.symbol);
    return affected;
  };

  const followBound = (step: SymbolStep, home: number) => {
    // Further on, the type of a value changes only if it is inferred from what changed.
    const keepsType =
      step.byMember || (reach === "uses" && step.previous && VALUE_KIND.test(kindOf(snapshot, step.symbol)));
    for (const ref of find(step.symbol)) {
      const bound =
        refBinding[ref] === Binding.Resolved || (reach === "possible" && refBinding[ref] === Binding.Candidate);
      if (bound && !(keepsType && refKind[ref] === RefKind.Type)) follow(ref, step, home, step.guessed);
    }
  };

  const followPossible = (step: SymbolStep, home: number) => {
    const { symbol, guessed } = step;
    for (const ref of indirectUses(snapshot, symbol, findRelativeOnce)) follow(ref, step, home, guessed);
    if (guessed || isTestCode(snapshot, symbol)) return;
    const member = isMember(snapshot, symbol);
    const shared = member && !symbolName.at(symbol).startsWith("#");
    // A script's names are used with no import.
    const global = !step.previous && !member && isScript(snapshot, home);
    for (const ref of unboundUses(snapshot, symbol, shared ? findNameOnce[language[home]] : find)) {
      const likely = !step.previous || refKind[ref] === RefKind.Call;
      const inReach = global || loaders[fileOfRef[ref]] >= 0 || (!member && isHandedAround(snapshot, symbol));
      if (likely && inReach) follow(ref, step, home, true);
    }
  };

  for (const { ref, step, sure } of broken) {
    if (sure || reach === "possible") follow(ref, step, snapshot.fileAt(step.path), !sure);
  }
  for (; depth <= maxDepth && level.length + next.length + routes.length > 0; depth++) {
    for (let at = 0; at < level.length || routes.length > 0; ) {
      if (routes.length > 0) {
        followRequests(routes.pop()!);
        continue;
      }
      const step = level[at++];
      const { symbol } = step;
      const extent = step.byMember ? Done.ButTypes : Done.Wholly;
      if (done[symbol] >= extent) continue;
      done[symbol] = extent;
      const home = snapshot.fileOfSymbol(symbol);
      if (taintsParent(snapshot, symbol, home)) {
        const parent = snapshot.parentOf(symbol);
        level.push(stepAt(step.path, parent, step.previous, CLASS_KINDS.has(kindOf(snapshot, parent)), step.guessed));
      } else if (reach === "possible" && !step.guessed && isForOutsideBase(snapshot, symbol, find))
        level.push(stepAt(step.path, snapshot.parentOf(symbol), step.previous, false, true));
      followBound(step, home);
      if (reach === "possible") followPossible(step, home);
    }
    [level, next, routes, nextRoutes] = [next, [], nextRoutes, []];
  }
  return { reached: reached.filter((affected) => affected !== undefined), atLoad: [...atLoad.values()] };
}

function stepAt(
  path: string,
  symbol: number,
  previous: Step | undefined,
  byMember: boolean,
  guessed: boolean,
): SymbolStep {
  return { path, symbol, previous, byMember, guessed };
}

function askingOnce(find: RefFinder): RefFinder {
  const asked = new Set<number>();
  return (target) => {
    if (asked.has(target)) return [];
    asked.add(target);
    return find(target);
  };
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

/** Whether a class's body names one of its methods, as `after_save :notify` does. Few uses of the class run that. */
function isCallbackOf(snapshot: Snapshot, within: number, symbol: Step["symbol"]): boolean {
  if (within < 0 || typeof symbol === "string" || symbol < 0 || snapshot.parentOf(symbol) !== within) return false;
  return kindOf(snapshot, within) === "class" && kindOf(snapshot, symbol) === "method";
}

/** Whether using a symbol's parent runs it or holds it, with no reference to the symbol itself. */
function taintsParent(snapshot: Snapshot, symbol: number, file: number): boolean {
  const parent = snapshot.parentOf(symbol);
  if (parent < 0 || kindOf(snapshot, parent) === "module") return false;
  if (!CLASS_KINDS.has(kindOf(snapshot, parent))) return true;
  const kind = kindOf(snapshot, symbol);
  if (kind === "constructor" || kind === "variant") return true;
  const hooks = languageOfFile(snapshot, file)?.hooks;
  return Boolean(hooks?.test(snapshot.columns.symbolName.at(symbol)));
}
