import { EdgeFlag, type Snapshot } from "../model/snapshot.js";
import { reverseEdges } from "./reverse.js";

/** Each is a list of files that import the next, and the last the first. The shortest come first. */
type Cycles = number[][];

/** In a larger tangle, only the shortest cycle through each file is looked for, not one through each import. */
const LARGE_TANGLE = 1000;

/** Cycles of imports that run when a file loads. Each such import that is on a cycle is on a listed one. */
export function loadCycles(snapshot: Snapshot): Cycles {
  return cyclesOf(snapshot, loads, loads);
}

/** Cycles that hold a type-only or dynamic import, and so do no harm at load time. */
export function deferredCycles(snapshot: Snapshot): Cycles {
  return cyclesOf(snapshot, imports, (flags) => !loads(flags));
}

/** The files that are on a cycle of loading imports, in sets that all reach one another. */
export function loadTangles(snapshot: Snapshot): number[][] {
  return tanglesOf(snapshot, loads);
}

/** Tells whether an edge from a file is on a cycle of loading imports. */
export function cycleTest(snapshot: Snapshot): (file: number, edge: number) => boolean {
  const { edgeTarget, edgeFlags } = snapshot.columns;
  const tangleOf = new Uint32Array(snapshot.fileCount);
  loadTangles(snapshot).forEach((tangle, index) => {
    for (const file of tangle) tangleOf[file] = index + 1;
  });
  return (file, edge) => tangleOf[file] > 0 && tangleOf[file] === tangleOf[edgeTarget[edge]] && loads(edgeFlags[edge]);
}

function imports(flags: number): boolean {
  return (flags & EdgeFlag.Imported) !== 0 && !(flags & EdgeFlag.ChildModule);
}

function loads(flags: number): boolean {
  return imports(flags) && (flags & EdgeFlag.Loaded) !== 0;
}

type EdgeTest = (flags: number) => boolean;

function cyclesOf(snapshot: Snapshot, follows: EdgeTest, closes: EdgeTest): Cycles {
  const { edgeStart, edgeTarget, edgeFlags } = snapshot.columns;
  const reverse = reverseEdges(snapshot);
  const candidates: number[][] = [];
  for (const tangle of tanglesOf(snapshot, follows)) {
    const members = new Set(tangle);
    for (const start of tangle) {
      const closers = new Set<number>();
      for (let row = reverse.start[start]; row < reverse.start[start + 1]; row++) {
        const flags = edgeFlags[reverse.edge[row]];
        if (members.has(reverse.source[row]) && follows(flags) && closes(flags)) closers.add(reverse.source[row]);
      }
      // A map's iterator reaches what is added meanwhile, so it is the queue of a breadth-first search too.
      const before = new Map([[start, -1]]);
      for (const [file] of before) {
        if (closers.delete(file)) {
          const cycle: number[] = [];
          for (let at = file; at >= 0; at = before.get(at)!) cycle.push(at);
          candidates.push(cycle.reverse());
          if (tangle.length > LARGE_TANGLE) break;
        }
        if (closers.size === 0) break;
        for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
          const to = edgeTarget[edge];
          if (members.has(to) && !before.has(to) && follows(edgeFlags[edge])) before.set(to, file);
        }
      }
      // One cycle that passes through every file, as in a long ring, leaves nothing to find.
      if (tangle.length > LARGE_TANGLE && candidates.at(-1)?.length === tangle.length) break;
    }
  }
  return withNewImports(candidates, snapshot.fileCount);
}

/** Keeps, shortest first, the cycles whose closing import is on no cycle kept so far. */
function withNewImports(candidates: number[][], fileCount: number): number[][] {
  const covered = new Set<number>();
  const kept: number[][] = [];
  for (const cycle of candidates.sort((a, b) => a.length - b.length || a[0] - b[0])) {
    const links = cycle.map((file, i) => file * fileCount + cycle[(i + 1) % cycle.length]);
    if (covered.has(links.at(-1)!)) continue;
    for (const link of links) covered.add(link);
    kept.push(cycle);
  }
  return kept;
}

/** Kosaraju's strongly connected components, without recursion, since an import chain can be deeper than the stack. */
function tanglesOf(snapshot: Snapshot, follows: EdgeTest): number[][] {
  const { edgeStart, edgeTarget, edgeFlags } = snapshot.columns;
  const reverse = reverseEdges(snapshot);
  const nextEdge = edgeStart.slice();
  const open = new Uint8Array(snapshot.fileCount);
  const finished: number[] = [];
  for (let root = 0; root < snapshot.fileCount; root++) {
    const stack = open[root] ? [] : [root];
    while (stack.length > 0) {
      const file = stack.at(-1)!;
      open[file] = 1;
      const edge = nextEdge[file]++;
      if (edge === edgeStart[file + 1]) finished.push(stack.pop()!);
      else if (follows(edgeFlags[edge]) && !open[edgeTarget[edge]]) stack.push(edgeTarget[edge]);
    }
  }
  const tangles: number[][] = [];
  for (const root of finished.reverse()) {
    const tangle = open[root] ? [root] : [];
    open[root] = 0;
    for (const file of tangle) {
      for (let row = reverse.start[file]; row < reverse.start[file + 1]; row++) {
        if (!open[reverse.source[row]] || !follows(edgeFlags[reverse.edge[row]])) continue;
        open[reverse.source[row]] = 0;
        tangle.push(reverse.source[row]);
      }
    }
    if (tangle.length > 1) tangles.push(tangle.sort((a, b) => a - b));
  }
  return tangles.sort((a, b) => b.length - a.length || a[0] - b[0]);
}
