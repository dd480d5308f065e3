// The routes of an index, and finding one by what a user writes.
import { type Caller, callersOf, looseMatcherOf, matcherOf } from "../frameworks/routing/match.js";
import { METHODS, patternOf, servedPath, targetOf } from "../frameworks/routing/patterns.js";
import { isMarkupPath } from "../languages/registry.js";
import { groupBy } from "../model/collections.js";
import { ANY_METHOD, type Findings, type Handler, type Request, type Route } from "../model/findings.js";
import type { Snapshot } from "../model/snapshot.js";
import { kindOf } from "./lookup.js";

const NAMED_ROUTE = new RegExp(`^(?:(${[...METHODS, ANY_METHOD].join("|")})\\s+)?(.*)$`, "is");

export function findingsOf(snapshot: Snapshot): Findings[] {
  return snapshot.derived(parseFindings);
}

function parseFindings({ columns }: Snapshot): Findings[] {
  return columns.taskFindings.all().map((json) => JSON.parse(json));
}

/** Every route, in the order of declaration, with the requests that reach it. */
export function routesOf(snapshot: Snapshot): ReadonlyMap<Route, Caller[]> {
  return snapshot.derived(matchRequests);
}

function matchRequests(snapshot: Snapshot): Map<Route, Caller[]> {
  return callersOf(findingsOf(snapshot), looseMatcherOf);
}

/** As in `GET /users/{id}`. */
export function routeName({ method, pattern }: Route): string {
  return `${method} ${servedPath(pattern)}`;
}

/** A pattern without the names of its parameters, which make no difference to a request. */
export function shapeOf(pattern: string): string {
  return pattern.replace(/\{(?!\?)[^}]*\}/g, "{}");
}

/** The symbol of a route's handler, or -1. */
export function handlerSymbol(snapshot: Snapshot, { handler }: Route): number {
  return handler?.symbol === undefined
    ? -1
    : snapshot.columns.symbolStart[snapshot.fileAt(handler.path)] + handler.symbol;
}

export function isRouteName(text: string): boolean {
  return parseQuery(text).path.startsWith("/");
}

/** The routes that `GET /users/{id}`, `/users/:id`, `/users/7` or a whole URL means. None for any other text. */
export function routesNamed(snapshot: Snapshot, text: string): Route[] {
  const { method, path } = parseQuery(text);
  if (!path.startsWith("/")) return [];
  const routes = routesWithMethod(snapshot, method);
  const shape = shapeOf(patternOf(path));
  const spelled = routes.filter(({ pattern }) => shapeOf(pattern) === shape);
  if (spelled.length) return spelled;
  const target = targetOf(path);
  return target ? matcherOf(routes)({ method, target }).map(({ route }) => route) : [];
}

/** The routes whose path or handler's name holds the text, or else those that it names. */
export function searchRoutes(snapshot: Snapshot, text: string): Route[] {
  const { method, path } = parseQuery(text);
  const part = (path.startsWith("/") ? shapeOf(patternOf(path)) : shapeOf(path)).toLowerCase();
  const holds = ({ pattern, handler }: Route) =>
    `${shapeOf(pattern)} ${handler?.name ?? ""}`.toLowerCase().includes(part);
  const holding = routesWithMethod(snapshot, method).filter(holds);
  return holding.length ? holding : routesNamed(snapshot, text);
}

function routesWithMethod(snapshot: Snapshot, method: string): Route[] {
  return [...routesOf(snapshot).keys()].filter((route) => !method || [method, ANY_METHOD].includes(route.method));
}

function parseQuery(text: string): { method: string; path: string } {
  const [, method = "", rest] = NAMED_ROUTE.exec(text.trim())!;
  const path = rest.replace(/^https?:\/\/[^/]*\/?/i, "/").replace(/(?<!\{)[?#].+$/s, "");
  return { method: method.toUpperCase().replace(ANY_METHOD, ""), path };
}

/**
 * The routes whose handlers hold a line and are no function that a reference could name: an inline one, a whole file,
 * or a class whose base does the dispatching.
 */
export function routesAround(snapshot: Snapshot, file: number, line?: number): Route[] {
  const spans = ({ handler }: Route) => handler!.startLine <= line! && line! <= handler!.endLine;
  const holds = (route: Route) => line === undefined || (spans(route) && !routesBeside(snapshot, route).some(spans));
  return snapshot.derived(spanningRoutes).get(file)?.filter(holds) ?? [];
}

/** Where a class handles a route: the routes at other paths that its methods handle, which a request to this one does not run. */
export function routesBeside(snapshot: Snapshot, route: Route): Route[] {
  const type = handlerSymbol(snapshot, route);
  const ofMethods = snapshot.derived(routesByOwner).get(type) ?? [];
  const serveIt = ofMethods.filter(({ pattern }) => pattern === route.pattern).map(({ handler }) => handler!.symbol);
  return ofMethods.filter(({ handler }) => !serveIt.includes(handler!.symbol));
}

function routesByOwner(snapshot: Snapshot): Map<number, Route[]> {
  const routes = findingsOf(snapshot).flatMap(({ routes }) =>
    routes.filter(({ handler }) => handler?.symbol !== undefined),
  );
  const byOwner = groupBy(routes, (route) => snapshot.parentOf(handlerSymbol(snapshot, route)));
  byOwner.delete(-1);
  return byOwner;
}

function spanningRoutes(snapshot: Snapshot): Map<number, Route[]> {
  const spans = (route: Route) =>
    route.handler &&
    (route.handler.symbol === undefined || kindOf(snapshot, handlerSymbol(snapshot, route)) === "class");
  const routes = findingsOf(snapshot).flatMap(({ routes }) => routes.filter(spans));
  return groupBy(routes, ({ handler }) => snapshot.fileAt(handler!.path));
}

/** Where a route's code is: its handler, or else the line that declares it. */
export function spanOf({ handler, declared }: Route): Omit<Handler, "name"> {
  return handler ?? { path: declared.path, startLine: declared.line, endLine: declared.line };
}

/** To render a link, or to make a route's path from its name, is not to follow it. */
export function isSent({ from, isName, method }: Request): boolean {
  return !isMarkupPath(from.path) && !(isName && !method);
}

/**
 * Whether the code on a line takes in a response of the routes that it requests. A link, a form or a redirect leaves that
 * to a browser, and what a loose request takes in depends on who calls it.
 */
export function awaitsResponse(snapshot: Snapshot, file: number, line: number): boolean {
  return snapshot.derived(awaitingLines).has(`${line} ${snapshot.path(file)}`);
}

function awaitingLines(snapshot: Snapshot): Set<string> {
  const callers = [...routesOf(snapshot).values()].flat();
  const loose = new Set(callers.flatMap(({ request, isLoose }) => (isLoose ? request : [])));
  const requests = findingsOf(snapshot).flatMap(({ requests }) =>
    requests.filter((each) => isSent(each) && !each.kind && !loose.has(each)),
  );
  return new Set(requests.map(({ from }) => `${from.line} ${from.path}`));
}
