import { RefKind, SymbolFlag, type SymbolKind } from "../model/facts.js";
import { Binding, FileFlag, type Snapshot } from "../model/snapshot.js";
import { danglingUses, importsNaming } from "./dangling.js";
import { kindOf, languageOfFile, symbolsIn, withMembers } from "./lookup.js";
import { isUse } from "./pagerank.js";
import { indexedFinder, indirectUses, unboundUses } from "./references.js";
import { filesReaching } from "./reverse.js";

export interface ImpactTarget {
  /** Files that change as a whole: all that load them are affected. */
  files?: readonly number[];
  /** Symbols that change, with their members. */
  symbols?: readonly number[];
  /** Files that the index does not hold, deleted ones and assets, whose importers are found by spelling. */
  paths?: readonly string[];
  /** Symbols that are gone, whose users are found by name. */
  removed?: readonly { path: string; name: string; member: boolean }[];
}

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
  /** `uses`: by bound references alone. `possible`: some link rests on an override or a name. `loads`: by imports alone. */
  reach: "uses" | "possible" | "loads";
  test: boolean;
  /** The last step before this file; `previous` leads back to the target. */
  via: Step;
  /** How many of its references hit the chain at this depth. */
  hits: number;
}

const REACH_ORDER = { uses: 0, possible: 1, loads: 2 };
/** A method of one of these runs only when called. A member of anything else is part of its parent's value. */
const CONTAINER_KINDS = new Set<SymbolKind>(["class", "interface", "struct", "trait", "impl", "enum", "module"]);

/** The files that a change to the target reaches, its own files left out: users first, the nearest first. */
export function impactOf(snapshot: Snapshot, target: ImpactTarget, maxDepth = Number.POSITIVE_INFINITY): Affected[] {
  const { files = [], symbols = [], paths = [], removed = [] } = target;
  const importers = paths.flatMap((path) => importsNaming(snapshot, path).map(({ file }) => ({ file, path })));
  const homes = [...files, ...symbols.map((symbol) => snapshot.fileOfSymbol(symbol))];
  const broken = removed.flatMap((gone) =>
    danglingUses(snapshot, gone).map((ref) => ({ ref, step: { path: gone.path, symbol: gone.name } })),
  );
  const brokenFiles = broken.map(({ ref }) => snapshot.fileOfRef(ref));
  const loaders = filesReaching(snapshot, [...homes, ...importers.map(({ file }) => file), ...brokenFiles]).depth;
  const seeds = [
    ...files.flatMap((file) => symbolsIn(snapshot, file)),
    ...symbols.flatMap((s) => withMembers(snapshot, s)),
  ];

  const start = { seeds, broken, loaders, maxDepth };
  const found = new Map<number, Affected>();
  const add = (affected: Affected) => {
    const known = found.get(affected.file);
    if (!known || REACH_ORDER[affected.reach] < REACH_ORDER[known.reach]) found.set(affected.file, affected);
  };
  for (const affected of walkUses(snapshot, start, "uses")) add(affected);
  for (const affected of walkUses(snapshot, start, "possible")) {
    // Code that calls through an interface may run a changed method without loading it. A test cannot.
    if (loaders[affected.file] >= 0 || (files.length === 0 && !affected.test)) add(affected);
  }
  for (const affected of walkLoads(snapshot, files, importers)) if (affected.depth <= maxDepth) add(affected);
  for (const file of homes) found.delete(file);
  return [...found.values()].sort(
    (a, b) => REACH_ORDER[a.reach] - REACH_ORDER[b.reach] || a.depth - b.depth || b.hits - a.hits || a.file - b.file,
  );
}

/** The steps from the target to `last`. */
export function chainTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

interface Start {
  seeds: number[];
  broken: { ref: number; step: Step }[];
  /** Not negative for the files that load the target. */
  loaders: Int32Array;
  maxDepth: number;
}

/** Goes from symbol to enclosing symbol along references, a file boundary at a time. */
function walkUses(snapshot: Snapshot, { seeds, broken, loaders, maxDepth }: Start, reach: "uses" | "possible") {
  const { refBinding, refKind, fileFlags, symbolFlags } = snapshot.columns;
  const find = indexedFinder(snapshot);
  const reached = new Map<number, Affected>();
  const done = new Uint8Array(snapshot.symbolCount);
  const stepAt = (symbol: number, previous?: Step) => ({
    path: snapshot.path(snapshot.fileOfSymbol(symbol)),
    symbol,
    previous,
  });
  let level: (Step & { symbol: number })[] = seeds.map((symbol) => stepAt(symbol));
  let next: typeof level = [];
  let depth = 1;

  const follow = (ref: number, via: Step) => {
    const file = snapshot.fileOfRef(ref);
    const within = snapshot.symbolAround(ref, file);
    const kind = refKind[ref];
    if (kind === RefKind.Override && depth > 1) return;
    const used = isUse(kind) || kind === RefKind.Override;
    if (snapshot.path(file) === via.path) {
      if (used && within >= 0 && !done[within]) level.push(stepAt(within, via.previous));
      return;
    }
    if (used && within >= 0 && !done[within]) next.push(stepAt(within, via));
    const known = reached.get(file);
    const test = Boolean(fileFlags[file] & FileFlag.Test);
    if (known && (known.reach !== "loads" || !used)) known.hits += Number(used && known.depth === depth);
    else if (used || depth === 1)
      reached.set(file, { file, depth, reach: used ? reach : "loads", test, via, hits: Number(used) });
    // A test that shares a file with other code makes that file one to run.
    if (used && within >= 0 && symbolFlags[within] & SymbolFlag.Test) reached.get(file)!.test = true;
  };

  for (const { ref, step } of broken) follow(ref, step);
  for (; depth <= maxDepth && level.length + next.length > 0; depth++, level = next, next = []) {
    for (const step of level) {
      const { symbol } = step;
      if (done[symbol]) continue;
      done[symbol] = 1;
      if (taintsParent(snapshot, symbol)) level.push(stepAt(snapshot.parentOf(symbol), step.previous));
      for (const ref of find(symbol)) {
        const binding = refBinding[ref];
        if (binding === Binding.Resolved || (reach === "possible" && binding === Binding.Candidate)) follow(ref, step);
      }
      if (reach === "uses") continue;
      for (const ref of indirectUses(snapshot, symbol, find)) follow(ref, step);
      for (const ref of unboundUses(snapshot, symbol, find))
        if (loaders[snapshot.fileOfRef(ref)] >= 0) follow(ref, step);
    }
  }
  return reached.values();
}

/** Whether using a symbol's parent runs it or holds it, with no reference to the symbol itself. */
function taintsParent(snapshot: Snapshot, symbol: number): boolean {
  const parent = snapshot.parentOf(symbol);
  if (parent < 0) return false;
  const parentKind = kindOf(snapshot, parent);
  if (!CONTAINER_KINDS.has(parentKind)) return true;
  if (parentKind === "module") return false;
  const kind = kindOf(snapshot, symbol);
  if (kind === "constructor" || kind === "field" || kind === "variant") return true;
  const hooks = languageOfFile(snapshot, snapshot.fileOfSymbol(symbol))?.hooks;
  return Boolean(hooks?.test(snapshot.columns.symbolName.at(symbol)));
}

function* walkLoads(snapshot: Snapshot, files: readonly number[], importers: { file: number; path: string }[]) {
  const origins = new Map(importers.map(({ file, path }) => [file, { path, symbol: -1 }]));
  const { depth, from } = filesReaching(snapshot, [...files, ...origins.keys()]);
  const viaOf = (file: number): Step | undefined => (from[file] < 0 ? origins.get(file) : steps.get(from[file]));
  const steps = new Map<number, Step>();
  const depths = new Map<Step | undefined, number>([[undefined, -1]]);
  const order = Array.from(depth.keys()).filter((file) => depth[file] >= 0);
  for (const file of order.sort((a, b) => depth[a] - depth[b])) {
    const via = viaOf(file);
    const step = { path: snapshot.path(file), symbol: -1, previous: via };
    steps.set(file, step);
    depths.set(step, (depths.get(via) ?? 0) + 1);
    if (!via) continue;
    const test = Boolean(snapshot.columns.fileFlags[file] & FileFlag.Test);
    // An asset has no symbols: to import it is to use it.
    const reach = origins.get(file) === via ? "uses" : "loads";
    yield { file, depth: depths.get(step)!, reach, test, via, hits: 0 } satisfies Affected;
  }
}
