// The shortest paths between two pieces of code in the call graph.

import { append } from "../model/collections.js";
import { type Call, type CallGraph, type CodeNode, Via } from "./call-graph.js";

/** A node of a tree of calls, or the last step of a path. */
export interface Step extends Call {
  previous?: Step;
  depth: number;
}

export interface Search {
  /** The last step of each path, the shortest first. */
  paths: Step[];
  /** All that the widest walk reached, the nearest first. */
  reached: Step[];
}

/** A path with more steps than the shortest has, and these, is a detour. */
const DETOUR = 2;
const MOST_PATHS = 12;
/** Bounds the search for further paths where very many are as short. */
const MOST_PARTIAL_PATHS = 20_000;

/** Paths that rest on a passed value or a bare name count only where there is no other. The best sure path is always among them. */
export function findPaths(
  graph: CallGraph,
  starts: readonly CodeNode[],
  goals: ReadonlySet<CodeNode>,
  maxDepth = Number.POSITIVE_INFINITY,
): Search {
  const searchBy = (weakest: Via) => {
    const callsOf = (node: CodeNode) =>
      [...graph.callsOf(node), ...(weakest === Via.Name ? graph.guessesOf(node) : [])].filter(({ to, via }) =>
        via === Via.Use ? goals.has(to) : via <= weakest,
      );
    const reached = walk(starts, callsOf, maxDepth, goals);
    return { reached, paths: shortestPaths(reached, callsOf, goals, maxDepth) };
  };
  let search = searchBy(Via.Dispatch);
  if (search.paths.length > 0 && !search.paths.some(isSure)) search.paths.push(...searchBy(Via.Call).paths.slice(0, 1));
  if (search.paths.length === 0) search = searchBy(Via.Value);
  return search.paths.length === 0 ? searchBy(Via.Name) : search;
}

export function stepsTo(last: Step): Step[] {
  return last.previous ? [...stepsTo(last.previous), last] : [last];
}

export function isSure(last: Step): boolean {
  return stepsTo(last).every(({ via }) => via <= Via.Use);
}

/** Breadth first. It stops at a goal, and a little past the depth of the first. */
export function walk(
  starts: readonly CodeNode[],
  callsOf: (node: CodeNode) => Call[],
  maxDepth: number,
  goals?: ReadonlySet<CodeNode>,
): Step[] {
  const steps: Step[] = [...new Set(starts)].map((to) => ({ to, via: Via.Call, depth: 0 }));
  const seen = new Set(starts);
  let limit = maxDepth;
  for (const previous of steps) {
    if (previous.depth > 0 && goals?.has(previous.to)) limit = Math.min(limit, previous.depth + DETOUR);
    else if (previous.depth < limit) {
      for (const call of callsOf(previous.to)) {
        if (!seen.has(call.to)) steps.push({ ...call, previous, depth: previous.depth + 1 });
        seen.add(call.to);
      }
    }
  }
  return steps;
}

/** Best first: a path is extended in the order of the length that it will have at least. */
function shortestPaths(
  reached: readonly Step[],
  callsOf: (node: CodeNode) => Call[],
  goals: ReadonlySet<CodeNode>,
  maxDepth: number,
): Step[] {
  const left = distancesTo(goals, reached, callsOf);
  const due: Step[][] = [reached.filter(({ depth }) => depth === 0).reverse()];
  const paths: Step[] = [];
  let budget = MOST_PARTIAL_PATHS;
  for (let length = 0; length < due.length && length <= (paths[0]?.depth ?? length) + DETOUR; length++) {
    // Depth first within a length, so that whole paths come before the budget is spent.
    const stack = due[length] ?? [];
    for (let step = stack.pop(); step && paths.length < MOST_PATHS && budget-- > 0; step = stack.pop()) {
      if (step.depth > 0 && goals.has(step.to)) {
        paths.push(step);
        continue;
      }
      const passed = stepsTo(step).map(({ to }) => to);
      for (const call of callsOf(step.to)
        .toSorted((a, b) => a.via - b.via)
        .reverse()) {
        const least = step.depth + 1 + (left.get(call.to) ?? Number.NaN);
        if (!(least <= maxDepth) || (passed.includes(call.to) && !goals.has(call.to))) continue;
        due[least] ??= [];
        due[least].push({ ...call, previous: step, depth: step.depth + 1 });
      }
    }
  }
  const doubt = (last: Step) => stepsTo(last).reduce((total, { via }) => total + (via > Via.Use ? via : 0), 0);
  const guesses = (last: Step) => stepsTo(last).filter(({ via }) => via === Via.Name).length;
  paths.sort((a, b) => a.depth - b.depth || doubt(a) - doubt(b));
  // A longer path with more guesses than the first is more likely a wrong turn than another way.
  return paths.filter((last) => last.depth === paths[0].depth || guesses(last) <= guesses(paths[0]));
}

function distancesTo(goals: ReadonlySet<CodeNode>, reached: readonly Step[], callsOf: (node: CodeNode) => Call[]) {
  const callers = new Map<CodeNode, CodeNode[]>();
  for (const { to: from } of reached) for (const { to } of callsOf(from)) append(callers, to, from);
  const distances = new Map([...goals].map((goal) => [goal, 0]));
  for (const [node, distance] of distances) {
    for (const caller of callers.get(node) ?? []) if (!distances.has(caller)) distances.set(caller, distance + 1);
  }
  return distances;
}
