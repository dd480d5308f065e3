import * as z from "zod/mini";
import { CallGraph } from "../../graph/call-graph.js";
import { findPaths, type Step, stepsTo } from "../../graph/call-paths.js";
import { callTree } from "../../graph/call-tree.js";
import { isTestFile } from "../../graph/lookup.js";
import { isUse } from "../../graph/pagerank.js";
import { usesOf } from "../../graph/references.js";
import { routeName } from "../../graph/routes.js";
import { groupBy, memoize } from "../../model/collections.js";
import { fitToBudget } from "../../render/fit.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import { isAsked, listingTool, nameArgument } from "./listing.js";
import { calledBy, describeRoute } from "./routes.js";
import { isRefusal } from "./subjects.js";
import { bodiesOf } from "./trace/bodies.js";
import { formatTrace, type StepView, type Trace, traceSchema } from "./trace/format.js";
import { describeStep, type End, endNamed } from "./trace/steps.js";
import { andMore, counted } from "./wording.js";

/** How much a reply gives unless the call names its budget. */
const USUAL = { paths: 3, calls: 40, ends: 6 };
const TREE_DEPTH = 4;
const USERS_NAMED = 4;

export default defineTool({
  description:
    "Call paths from a symbol or route (GET /users/{id}) to another, with each call's line. Without to: the calls below.",
  version: "1.0.0",
  keywords: "callees call tree chain flow reaches",
  input: z.object({
    from: nameArgument,
    to: z.optional(nameArgument),
    depth: z.optional(z.int().check(z.minimum(1))),
    detail: about("code adds bodies", z.optional(z.enum(["names", "code"]))),
    ...listArguments,
  }),
  ...listingTool(traceSchema, formatTrace),
  async run(args, context) {
    const { workspace } = context;
    const snapshot = await context.snapshot();
    const graph = new CallGraph(snapshot);
    const from = endNamed(workspace, graph, args.from);
    if (isRefusal(from)) return from;
    const to = args.to === undefined ? undefined : endNamed(workspace, graph, args.to);
    if (to && isRefusal(to)) return to;

    const budget = await budgetOf(args, context);
    const describe = memoize((step: Step) => describeStep(workspace, graph, step));
    const asking = { ...args, graph, describe, isAsked: isAsked(args, budget) };
    const { size, steps, part, isPathless } = to ? pathsBetween(asking, from, to) : treeBelow(asking, from);
    const files = [...new Set([...from.nodes, ...(to?.nodes ?? [])].map((node) => graph.placeOf(node).file))];
    const goal = isPathless && !to!.routes.length ? to!.nodes.find((node) => graph.isSymbol(node)) : undefined;
    const outside = goal !== undefined && (await (await import("./outside.js")).callback(workspace, snapshot, goal));
    const caveats = [
      ...(outside ? [`${args.to} ${outside}, so a path may run through code that the index cannot see`] : []),
      ...caveatsFor(workspace, snapshot, { files }),
    ];
    const bodies = bodiesOf(workspace, graph, args.detail === "code" ? steps : [], !to);
    const build = (count: number): Trace => {
      const { heading, notes, ...rest } = part(Math.min(count, size));
      const lines = Math.max(0, count - size);
      const cut =
        lines < bodies.lineCount ? [`${lines} of ${bodies.lineCount} lines of source; more: raise budget`] : [];
      return {
        ...rest,
        heading: [...new Set(routeLines(graph, from)), heading].filter(Boolean).join("\n"),
        code: bodies.first(lines),
        notes: [...notes, ...caveats, ...cut],
      };
    };
    return fitToBudget(budget, size + bodies.lineCount, build, formatTrace);
  },
});

interface Asking {
  from: string;
  to?: string;
  depth?: number;
  graph: CallGraph;
  describe(step: Step): StepView;
  isAsked: boolean;
}

/** An answer of `size` items, of which `part` gives the first few. `steps` are those whose source may be shown. */
interface Answer {
  size: number;
  steps: Step[];
  /** No path was found, at any depth. */
  isPathless?: boolean;
  part(count: number): Omit<Trace, "code">;
}

function pathsBetween(asking: Asking, from: End, to: End): Answer {
  const { paths, reached } = findPaths(asking.graph, from.nodes, new Set(to.goals), asking.depth);
  if (paths.length === 0) return deadEnd(asking, from, to, reached);
  const size = asking.isAsked ? paths.length : Math.min(paths.length, USUAL.paths);
  return {
    size,
    steps: stepsTo(paths[0]),
    part: (count) => ({
      layout: "paths",
      heading: "",
      paths: paths.slice(0, count).map((last) => ({ steps: stepsTo(last).map(asking.describe) })),
      ends: [],
      shown: count,
      total: paths.length,
      notes: [],
    }),
  };
}

/** Code that calls by a computed name may hide the path, so it comes first; then the deepest. */
function deadEnd({ graph, depth, ...asking }: Asking, from: End, to: End, reached: Step[]): Answer {
  const callers = new Set(reached.map(({ previous }) => previous));
  const ends = reached
    .map((step) => ({ step, computed: graph.computedCallIn(step.to) }))
    .filter(({ step, computed }) => computed || !callers.has(step))
    .sort((a, b) => Number(!a.computed) - Number(!b.computed) || (a.computed ? 0 : b.step.depth - a.step.depth));
  const describeEnd = ({ step, computed }: (typeof ends)[number]) => {
    const { name, path, line } = asking.describe(step);
    const why = computed ? "calls by a computed name" : step.depth === depth ? "at the depth limit" : "";
    return { name, path, line: computed ?? line, why };
  };
  const pathOf = (start: End, end: End) => findPaths(graph, start.nodes, new Set(end.goals)).paths[0];
  const [deeper, back] = [depth === undefined ? undefined : pathOf(from, to), pathOf(to, from)];
  const notes = [
    deeper && `there is a path of ${counted(deeper.depth, "call")}; raise depth`,
    back && `${asking.to} reaches ${asking.from}; swap them to see how`,
    !deeper && usersLine(graph, asking.to!, to),
  ].filter((note) => typeof note === "string");
  return {
    size: asking.isAsked ? ends.length : Math.min(ends.length, USUAL.ends),
    steps: [],
    isPathless: !deeper,
    part: (count) => ({
      layout: "paths",
      heading: `no path found from ${asking.from} to ${asking.to}. The walk covered ${counted(reached.length, "definition")}${count ? `, and ended at${count < ends.length ? ` these ${count} of ${ends.length}` : ""}:` : "."}`,
      paths: [],
      ends: ends.slice(0, count).map(describeEnd),
      shown: 0,
      total: 0,
      notes,
    }),
  };
}

/** Where a path would have to come from. */
function usersLine({ snapshot }: CallGraph, name: string, { nodes, routes }: End): string {
  if (routes.length > 0)
    return `${name}: ${calledBy(routes.flatMap((route) => describeRoute(snapshot, route).callers))}`;
  const { refKind, refLine } = snapshot.columns;
  const uses = nodes
    .flatMap((node) => (node < snapshot.symbolCount ? usesOf(snapshot, node) : []))
    .filter(({ ref }) => isUse(refKind[ref]))
    .sort((a, b) => Number(isTestFile(snapshot, a.file)) - Number(isTestFile(snapshot, b.file)));
  const places = [
    ...new Set(
      uses.map(
        ({ ref, file, confidence }) => `${snapshot.path(file)}:${refLine[ref]}${confidence === "possible" ? "?" : ""}`,
      ),
    ),
  ];
  return uses.length > 0
    ? `${name} is used at ${andMore(places.slice(0, USERS_NAMED), places.length)}`
    : `no use of ${name} is known; code_refs also finds mentions`;
}

function treeBelow({ graph, describe, depth = TREE_DEPTH, isAsked }: Asking, from: End): Answer {
  // One level more tells which leaves have calls below them.
  const walked = callTree(graph, from.nodes, depth + 1);
  const below = groupBy(walked, ({ previous }) => previous);
  const calls = walked.filter((step) => step.previous && step.depth <= depth);
  const roots = (below.get(undefined) ?? []).filter((root, at) => below.has(root) || (at === 0 && calls.length === 0));
  const size = isAsked ? calls.length : Math.min(calls.length, USUAL.calls);
  const computed = [...roots, ...calls.slice(0, size)].flatMap((step) => {
    const line = graph.computedCallIn(step.to);
    return line ? `${describe(step).path}:${line}` : [];
  });
  const notes = [
    calls.length === 0 && from.nodes.length > 0 && "no call of this repo's code was found in it",
    computed.length > 0 &&
      `calls by a computed name, not followed: ${andMore(computed.slice(0, USERS_NAMED), computed.length)}`,
  ].filter((note) => note !== false);
  return {
    size,
    steps: [...roots, ...calls.slice(0, size)],
    part(count) {
      const shown = new Set(calls.slice(0, count));
      const pathsFrom = (step: Step): StepView[][] => {
        const all = below.get(step) ?? [];
        const next = all
          .filter((each) => shown.has(each))
          .sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || a.via - b.via || a.to - b.to);
        const view = { ...describe(step), ...(next.length < all.length && { more: all.length - next.length }) };
        return next.length === 0 ? [[view]] : next.flatMap(pathsFrom).map((rest) => [view, ...rest]);
      };
      const paths = roots.flatMap(pathsFrom).map((steps) => ({ steps }));
      return { layout: "tree", heading: "", paths, ends: [], shown: count, total: calls.length, notes };
    },
  };
}

function routeLines({ snapshot }: CallGraph, { routes }: End): string[] {
  return routes.map((route) => {
    const { callers, declared } = describeRoute(snapshot, route);
    const unseen = route.handler ? "" : `; no handler in this repo was found for ${declared.path}:${declared.line}`;
    return `${routeName(route)}  ${calledBy(callers)}${unseen}`;
  });
}
