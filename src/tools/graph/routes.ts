import * as z from "zod/mini";
import { FRAMEWORKS } from "../../frameworks/registry.js";
import type { Caller } from "../../frameworks/routing/match.js";
import { servedPath } from "../../frameworks/routing/patterns.js";
import { isUnder } from "../../graph/lookup.js";
import { findingsOf, routesOf, searchRoutes } from "../../graph/routes.js";
import { isSamplePath } from "../../languages/paths.js";
import { byPathAndLine, groupBy } from "../../model/collections.js";
import { type Route, UNKNOWN_PART } from "../../model/findings.js";
import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import { lazyPrefix, listingFields, listingTool, nameArgument } from "./listing.js";
import { isRefusal, subjectAt } from "./subjects.js";
import { andMore, counted, cutLine, joinLines, runsOf } from "./wording.js";

/** Up to this many routes, each is shown with all its callers. */
const FEW_ROUTES = 6;
const MAX_CALLER_FILES = 30;
const TEST_LINES = 3;

const placeSchema = z.object({ path: z.string(), line: z.int() });
const routeSchema = z.object({
  method: z.string(),
  path: z.string(),
  framework: z.string(),
  declared: placeSchema,
  /** Null where it is a library's, or was not found. An inline one has no name. */
  handler: z.nullable(z.object({ name: z.string(), path: z.string(), startLine: z.int(), endLine: z.int() })),
  callers: z.array(z.extend(placeSchema, { test: z.boolean(), confidence: z.enum(["resolved", "possible"]) })),
});
const routesSchema = z.object({ routes: z.array(routeSchema), frameworks: z.array(z.string()), ...listingFields });
type Routes = z.output<typeof routesSchema>;
export type RouteView = z.output<typeof routeSchema>;

export default defineTool({
  description: "HTTP routes by their whole path, each with its handler and the clients and tests that request it.",
  version: "1.0.0",
  input: z.object({
    query: about("Part of a path, or a real URL; a method may come first", z.optional(nameArgument)),
    path: about("Only routes declared or handled here", z.optional(z.string())),
    ...listArguments,
  }),
  ...listingTool(routesSchema, formatRoutes),
  async run(args, context) {
    const snapshot = await context.snapshot();
    const scope = subjectAt(context.workspace, snapshot, args.path ?? "");
    if (isRefusal(scope)) return scope;
    const found = searchRoutes(snapshot, args.query ?? "")
      .filter(({ declared, handler }) => [declared, handler].some((place) => place && isUnder(place.path, scope.path)))
      .sort(byHandler);
    const first = lazyPrefix(found, (route) => describeRoute(snapshot, route));
    const frameworks = [...new Set(found.map(({ framework }) => framework))];
    const notes = [...notesOn(snapshot, found), ...caveatsFor(context.workspace, snapshot)];
    const build = (count: number): Routes => ({ routes: first(count), frameworks, total: found.length, notes });
    return fitToBudget(await budgetOf(args, context), found.length, build, formatRoutes);
  },
});

function byHandler(a: Route, b: Route): number {
  const [first, second] = [a, b].map(({ handler, declared }) => (handler ?? declared).path);
  const lineOf = ({ handler, declared }: Route) => handler?.startLine ?? declared.line;
  if (first === second) return lineOf(a) - lineOf(b);
  return Number(isSamplePath(first)) - Number(isSamplePath(second)) || (first < second ? -1 : 1);
}

export function describeRoute(snapshot: Snapshot, route: Route): RouteView {
  const { method, pattern, framework, declared, handler } = route;
  const callers = routesOf(snapshot)
    .get(route)!
    .map((caller) => describeCaller(snapshot, caller));
  return {
    method,
    path: servedPath(pattern),
    framework,
    declared: { path: declared.path, line: declared.line },
    handler: handler
      ? { name: handler.name, path: handler.path, startLine: handler.startLine, endLine: handler.endLine }
      : null,
    callers: [...new Map(callers.map((each) => [`${each.path}:${each.line}`, each])).values()].sort(
      (a, b) => Number(a.test) - Number(b.test) || byPathAndLine(a, b),
    ),
  };
}

function describeCaller(snapshot: Snapshot, { request: { from }, isPossible }: Caller): RouteView["callers"][number] {
  const test = Boolean(snapshot.columns.fileFlags[snapshot.fileAt(from.path)] & FileFlag.Test);
  return { path: from.path, line: from.line, test, confidence: isPossible ? "possible" : "resolved" };
}

function notesOn(snapshot: Snapshot, found: readonly Route[]): string[] {
  const all = [...routesOf(snapshot).keys()];
  const failed = findingsOf(snapshot).flatMap(({ problem }) => problem ?? []);
  const open = (found.length ? found : all).filter(({ pattern }) => pattern.includes(UNKNOWN_PART)).length;
  const used = snapshot.columns.frameworkUse.all();
  const titles = FRAMEWORKS.filter(({ name }) => used.some((row) => row.startsWith(`${name} `))).map(
    ({ title }) => title,
  );
  return [
    !all.length &&
      (titles.length
        ? `searched outside tests for those of ${titles.join(", ")}`
        : "no web framework that Graft knows is in use"),
    all.length > 0 && !found.length && `the repo has ${counted(all.length, "route")}`,
    open > 0 && `${UNKNOWN_PART}: a part that could not be worked out, in ${counted(open, "route")}`,
    failed.length > 0 && `routes or callers are missing: ${failed[0]}`,
  ].filter((note) => note !== false);
}

function formatRoutes({ routes, frameworks, total, notes }: Routes): string {
  const isFull = total <= FEW_ROUTES;
  return joinLines(
    total ? `${counted(total, "route")} (${frameworks.join(", ")})` : "no routes found",
    runsOf(routes, ({ handler, declared }) => (handler ?? declared).path).flatMap(([path, run]) => [
      path,
      ...runsOf(run, (route) => (isFull ? route : `${route.path} ${route.handler?.startLine}`)).flatMap(([, same]) =>
        routeLines(same, isFull),
      ),
    ]),
    notes,
    cutLine(routes.length, total, "routes", "query or path"),
  );
}

/** For routes that differ only in their method. */
function routeLines(routes: RouteView[], isFull: boolean): string[] {
  const [{ path, handler, declared }] = routes;
  const callers = routes.flatMap((route) => route.callers);
  const lines = handler ? `${handler.startLine}-${handler.endLine}` : declared.line;
  const head =
    ` ${lines} ${[...new Set(routes.map(({ method }) => method))].join(",")} ${path} ${handler?.name.split(".").at(-1) ?? ""}`.trimEnd();
  if (!isFull) {
    const tests = callers.filter(({ test }) => test).length;
    const counts = [
      callers.length > tests && counted(callers.length - tests, "caller"),
      tests > 0 && `${tests} in tests`,
    ];
    return [callers.length ? `${head}  ${counts.filter(Boolean).join(", ")}` : head];
  }
  const isApart = handler && handler.path !== declared.path;
  return [isApart ? `${head}  declared at ${declared.path}:${declared.line}` : head, `  ${calledBy(callers)}`];
}

/** As `called by a.ts:3,9 b.py:4?`, where `?` marks a possible one. A test file's further lines are counted. */
export function calledBy(callers: RouteView["callers"]): string {
  if (!callers.length) return "no request to it was recognised";
  const files = Array.from(
    groupBy(callers, ({ path }) => path),
    ([path, own]) => {
      const lines = own.map(({ line, confidence }) => (confidence === "possible" ? `${line}?` : `${line}`));
      return `${path}:${andMore(own[0].test ? lines.slice(0, TEST_LINES) : lines, lines.length, ",")}`;
    },
  );
  const others = callers.every(({ test }) => test) ? "; none outside tests was recognised" : "";
  return `called by ${andMore(files.slice(0, MAX_CALLER_FILES), files.length)}${others}`;
}
