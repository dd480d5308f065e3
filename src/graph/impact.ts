// What a change reaches. `impactOf` walks back from it to its users; `impact/tests.ts` walks forward from each test.
import type { Route } from "../model/findings.js";
import { EdgeFlag, type Snapshot } from "../model/snapshot.js";
import { danglingUses, importsNaming } from "./dangling.js";
import { type Affected, affectedAt, type Step, walkUses } from "./impact/users.js";
import { symbolsIn, withMembers } from "./lookup.js";
import { filesReaching, reverseEdges } from "./reverse.js";
import type { GoneRoute } from "./route-diff.js";
import { routesAround, routesOf, spanOf } from "./routes.js";

export type { Affected, Step };

export interface ImpactTarget {
  /** Files that change as a whole: all that load them are affected. */
  files?: readonly number[];
  /** Symbols that change, with their members. */
  symbols?: readonly number[];
  /** Files that the index does not hold, deleted ones and assets, whose importers are found by spelling. */
  paths?: readonly string[];
  /** Symbols that are gone, whose users are found by name. */
  removed?: readonly { path: string; name: string; member: boolean }[];
  /** Files whose changed symbols alter what happens when they load. Only tests are selected for that. */
  atLoad?: readonly number[];
  /** Routes whose handlers change. */
  routes?: readonly Route[];
  goneRoutes?: readonly GoneRoute[];
  /** Source files whose layout alone changed, which matters where they are test data. */
  layoutOnly?: readonly string[];
}

const REACH_ORDER = { uses: 0, possible: 1, loads: 2 };

/** The files that a change to the target reaches, its own files left out: users first, the nearest first. */
export function impactOf(snapshot: Snapshot, target: ImpactTarget, maxDepth = Number.POSITIVE_INFINITY): Affected[] {
  const { files = [], symbols = [], paths = [], removed = [], routes = [], goneRoutes = [] } = target;
  const homes = homesOf(snapshot, { files, symbols, routes });
  // With no symbols to go by, to import such a file is to use it.
  const importers = paths.flatMap((path) =>
    importsNaming(snapshot, path).map(({ file }) => affectedAt(snapshot, file, 1, { path, symbol: -1 }, "uses")),
  );
  const broken = removed.flatMap((gone) =>
    danglingUses(snapshot, gone).map((use) => ({ ...use, step: { path: gone.path, symbol: gone.name } })),
  );
  const origins = [...homes, ...importers.map(({ file }) => file), ...broken.map(({ ref }) => snapshot.fileOfRef(ref))];
  const loaders = filesReaching(snapshot, origins).depth;
  const seeds = [
    ...files.flatMap((file) => symbolsIn(snapshot, file)),
    ...symbols.flatMap((symbol) => withMembers(snapshot, symbol)),
  ];
  const spanning = [
    ...files.flatMap((file) => routesAround(snapshot, file)),
    ...symbols.flatMap((symbol) =>
      routesAround(snapshot, snapshot.fileOfSymbol(symbol), snapshot.columns.symbolLine[symbol]),
    ),
  ];
  const requested = [
    ...Array.from(new Set([...routes, ...spanning]), (route) => ({ route, callers: routesOf(snapshot).get(route)! })),
    ...goneRoutes,
  ];
  const start = { seeds, broken, requested, loaders, maxDepth };
  const sure = walkUses(snapshot, start, "uses");
  const possible = walkUses(snapshot, start, "possible");
  const wholly = files.map((file) => ({ file, depth: 0, via: undefined }));

  const found = new Map<number, Affected>();
  for (const affected of [
    ...sure.reached,
    ...importers,
    // Code that calls through an interface may run a changed method without loading it. A test cannot.
    ...possible.reached.filter(({ file, test }) => loaders[file] >= 0 || !test),
    ...walkLoads(snapshot, [...wholly, ...importers, ...sure.atLoad], maxDepth),
  ]) {
    const known = found.get(affected.file);
    if (!known || REACH_ORDER[affected.reach] < REACH_ORDER[known.reach]) found.set(affected.file, affected);
  }
  for (const file of homes) found.delete(file);
  return [...found.values()].sort(
    (a, b) =>
      REACH_ORDER[a.reach] - REACH_ORDER[b.reach] ||
      a.depth - b.depth ||
      // Of files matched by name, those that load the target most directly are the likeliest. Unsigned puts -1 last.
      (a.reach === "possible" ? (loaders[a.file] >>> 0) - (loaders[b.file] >>> 0) : 0) ||
      b.hits.length - a.hits.length ||
      a.file - b.file,
  );
}

/** The files in which the change is. */
export function homesOf(snapshot: Snapshot, { files = [], symbols = [], routes = [], atLoad = [] }: ImpactTarget) {
  const ofSymbols = symbols.map((symbol) => snapshot.fileOfSymbol(symbol));
  return [
    ...new Set([...files, ...atLoad, ...ofSymbols, ...routes.map((route) => snapshot.fileAt(spanOf(route).path))]),
  ];
}

/** The steps from the target to `last`. */
export function chainTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

/** The files that load the origins, level by level. */
function walkLoads(snapshot: Snapshot, origins: { file: number; depth: number; via?: Step }[], maxDepth: number) {
  const { start, source, edge } = reverseEdges(snapshot);
  const { edgeFlags } = snapshot.columns;
  const levels: (typeof origins)[] = [];
  const queue = (origin: (typeof origins)[number]) => {
    levels[origin.depth] ??= [];
    levels[origin.depth].push(origin);
  };
  origins.forEach(queue);
  const left = new Uint8Array(snapshot.fileCount);
  const reached = new Map<number, Affected>();
  for (let depth = 0; depth < Math.min(levels.length, maxDepth); depth++) {
    for (const { file, via } of levels[depth] ?? []) {
      if (left[file]) continue;
      left[file] = 1;
      const step = { path: snapshot.path(file), symbol: -1, previous: via };
      for (let row = start[file]; row < start[file + 1]; row++) {
        const loader = source[row];
        if (reached.has(loader) || edgeFlags[edge[row]] & EdgeFlag.Request) continue;
        reached.set(loader, affectedAt(snapshot, loader, depth + 1, step, "loads"));
        queue(reached.get(loader)!);
      }
    }
  }
  return reached.values();
}
