// The routes that one version of a repo serves and another does not, and who still asks for them.
import { type Caller, looseMatcherOf, matcherOf, requestsIn } from "../frameworks/routing/match.js";
import { groupBy } from "../model/collections.js";
import { ANY_METHOD, type Route, UNKNOWN_PART } from "../model/findings.js";
import type { Snapshot } from "../model/snapshot.js";
import { findingsOf, routesOf, shapeOf } from "./routes.js";

export interface GoneRoute {
  route: Route;
  /** The new route that has its handler or its place, if there is one. */
  successor?: Route;
  /** Its path is still served, and only its name is gone. */
  isServed: boolean;
  /** The requests of the later version that would have reached it. */
  callers: Caller[];
}

export function goneRoutes(before: Snapshot, after: Snapshot): GoneRoute[] {
  // What a failed task did not find is not gone.
  if (findingsOf(after)[0]?.problem) return [];
  const [old, now] = [before, after].map((snapshot) => [...routesOf(snapshot).keys()]);
  const [wasServed, isServed] = [old, now].map(serves);
  const names = new Set(now.map(({ name }) => name));
  const gone = old.filter((route) => !isServed(route) || !names.has(route.name));
  if (!gone.length) return [];

  const callers = new Map(gone.map((route): [Route, Caller[]] => [route, []]));
  const byPath = looseMatcherOf([...now, ...gone.filter((route) => !isServed(route))]);
  const byName = matcherOf(gone.filter(({ name }) => !names.has(name)));
  for (const request of requestsIn(findingsOf(after))) {
    const matches = (request.isName ? byName : byPath)(request);
    for (const { route, isPossible } of matches) callers.get(route)?.push({ request, isPossible });
  }
  const added = now.filter((route) => !wasServed(route));
  const sameShape = groupBy(now, ({ pattern }) => shapeOf(pattern));
  return gone
    .map((route) => ({
      route,
      successor: successorOf(route, added),
      isServed: isServed(route),
      callers: callers.get(route)!,
    }))
    .filter(({ route, successor, isServed, callers }) => {
      const isUnclear = [route, successor].some((each) => each?.pattern.includes(UNKNOWN_PART));
      const isNarrowed = route.method === ANY_METHOD && sameShape.has(shapeOf(route.pattern));
      const isCalled = callers.some(({ isPossible }) => !isPossible);
      return !successor?.pattern.includes(UNKNOWN_PART) && (isCalled || !(isServed || isUnclear || isNarrowed));
    });
}

function serves(routes: readonly Route[]): (route: Route) => boolean {
  const keys = new Set(routes.map(({ method, pattern }) => `${method} ${shapeOf(pattern)}`));
  return ({ method, pattern }) => [method, ANY_METHOD].some((each) => keys.has(`${each} ${shapeOf(pattern)}`));
}

function successorOf({ method, handler, declared, pattern }: Route, added: readonly Route[]): Route | undefined {
  const isAlike = (other: Route) =>
    handler?.name
      ? other.handler?.name === handler.name && other.handler.path === handler.path
      : other.declared.path === declared.path && other.declared.line === declared.line;
  const alike = added.filter(isAlike);
  return (
    alike.find((other) => other.method === method) ?? alike.find((other) => shapeOf(other.pattern) === shapeOf(pattern))
  );
}
