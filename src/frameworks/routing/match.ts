// Which routes a request reaches.
import { isSamplePath } from "../../languages/paths.js";
import { isTestPath } from "../../languages/registry.js";
import { getOrCompute, groupBy, memoize, once } from "../../model/collections.js";
import { ANY_METHOD, type Findings, type Request, type Route, type Site, UNKNOWN_PART } from "../../model/findings.js";
import { escapeRegExp } from "../../model/spelling.js";

export interface Match {
  route: Route;
  isPossible: boolean;
  /** See `looseMatcherOf`. */
  isLoose?: boolean;
}

/** What a proxy or a client's settings commonly put before a path. */
const BASE_SEGMENT = /^(api|rest|backend|v\d+)$/;
const MAX_TIES = 8;
/** What is not known after the last literal may be a query. */
const QUERY = /(\{\?\})+$/;
const FORMAT = /\.(json|xml|html|atom|rss|csv|js|pdf|te?xt|ics|turbo_stream)$/;

const enum Fit {
  None,
  Rest,
  Parameter,
  Literal,
}

interface Entry {
  route: Route;
  segments: string[];
}

/** How well a route fits: the `Fit` of each of the request's segments, as digits. */
interface Scored {
  route: Route;
  score: string;
}

export interface Caller extends Omit<Match, "route"> {
  request: Request;
}

/** Every route, with the requests that reach it. */
export function callersOf(findings: readonly Findings[], matching = matcherOf): Map<Route, Caller[]> {
  const routes = findings.flatMap((each) => each.routes);
  const callers = new Map(routes.map((route): [Route, Caller[]] => [route, []]));
  const match = matching(routes);
  for (const request of routes.length ? requestsIn(findings) : []) {
    for (const { route, ...how } of match(request)) callers.get(route)!.push({ request, ...how });
  }
  return callers;
}

/** A call that declares a route looks like a request to a file's own task. */
export function requestsIn(findings: readonly Findings[]): Request[] {
  const keyOf = ({ path, line, column }: Site) => `${path} ${line} ${column}`;
  const declarations = new Set(findings.flatMap(({ routes }) => routes.map(({ declared }) => keyOf(declared))));
  return findings.flatMap(({ requests }) => requests.filter(({ from }) => !declarations.has(keyOf(from))));
}

export function matcherOf(routes: readonly Route[]): (request: Omit<Request, "from"> & { from?: Site }) => Match[] {
  const [byName, byAlias] = [groupBy(routes, ({ name }) => name), groupBy(routes, ({ alias }) => alias)];
  const entries = routes.map((route) => ({ route, segments: segmentsOf(route.pattern) }));
  const byLastLiteral = groupBy(entries, ({ segments }) => segments.findLast((segment) => !isOpen(segment)) ?? "");
  const known = new Map<string, Match[]>();

  const find = ({ method, target, isName, kind }: Omit<Request, "from">, hasBase: boolean): Match[] => {
    if (isName) return matchName(byName.get(target) ?? byAlias.get(target) ?? [], method);
    const segments = segmentsOf(target);
    const literals = new Set([
      "",
      ...segments,
      ...segments.map((segment) => segment.replace(QUERY, "").replace(FORMAT, "")),
    ]);
    const candidates = [...literals]
      .flatMap((each) => byLastLiteral.get(each) ?? [])
      .filter(({ route }) => takes(route, method));
    const pages = candidates.filter(({ route }) => route.isPage);
    if (kind) return matchPath(kind === "page" ? pages : candidates, segments, method, false);
    // Outside tests, a client's unknown base is likelier an API's than the site's.
    const ofApi = candidates.filter(({ segments: own }) => BASE_SEGMENT.test(own[0] ?? "") && own[0] !== segments[1]);
    const underBase = hasBase ? matchPath(ofApi, segments, method, true) : [];
    if (underBase.some(({ route }) => !route.pattern.endsWith("*}"))) return underBase;
    // A client's path may be a page's too, where its base is not seen.
    const ofData = matchPath(
      candidates.filter(({ route }) => !route.isPage),
      segments,
      method,
      true,
    );
    const ofAll = pages.length ? matchPath(candidates, segments, method, true) : ofData;
    return ofData.some(({ route }) => !route.pattern.endsWith("*}")) ? ofData : ofAll;
  };
  return (request) => {
    const from = request.from?.path;
    const hasBase = from !== undefined && request.target.startsWith(`/${UNKNOWN_PART}`) && !isTestPath(from);
    const key = `${hasBase} ${request.kind} ${request.method} ${request.target}`;
    const found = getOrCompute(known, key, () => find(request, hasBase));
    if (from === undefined) return found;
    // An example serves only its own folder.
    const top = from.slice(0, from.indexOf("/") + 1) || from;
    const inReach = found.filter(
      ({ route: { declared } }) => declared.path.startsWith(top) || !isSamplePath(declared.path),
    );
    return inReach.length > 1 ? nearestOf(inReach, from) : inReach;
  };
}

/**
 * Like `matcherOf`, but a request that fits no route may reach each that its unknown parts could spell, as a base class's
 * `/${this.resource}/list` does. There can be many, so these are no edges of the file graph.
 */
export const looseMatcherOf: typeof matcherOf = (routes) => {
  const match = matcherOf(routes);
  const entries = once(() =>
    routes.flatMap((route) => (route.isPage ? [] : { route, segments: withoutBase(route.pattern) })),
  );
  const fitting = memoize((target: string) => {
    const given = segmentsOf(target);
    if (!withoutBase(target).some((each) => /\w\w/.test(each))) return [];
    // An unknown part at the start is a base, or the resource.
    const shapes = [0, ...baseLengths(given, false)]
      .map((skip) => given.slice(skip))
      .filter((segments) => segments.some(isOpen))
      .map((segments) => segments.map(shapeOfSegment));
    const fits = (shape: RegExp[], segments: string[]) =>
      shape.length === segments.length && shape.every((each, i) => each.test(segments[i]));
    return entries().filter(({ segments }) => shapes.some((shape) => fits(shape, segments)));
  });
  return (request) => {
    const { from, target, method, isName, kind } = request;
    const found = match(request);
    if (found.length || isName || kind || !target.includes(UNKNOWN_PART) || !from || isTestPath(from.path))
      return found;
    return fitting(target).flatMap(({ route }) =>
      takes(route, method) ? { route, isPossible: true, isLoose: true } : [],
    );
  };
};

function shapeOfSegment(segment: string): RegExp {
  return new RegExp(`^${segment.split(UNKNOWN_PART).map(escapeRegExp).join(".+")}$`, "i");
}

/** Where several applications or routers serve a request alike, it is meant for the nearest. */
function nearestOf(found: readonly Match[], from: string): Match[] {
  const homeOf = ({ route }: Match) => (route.handler ?? route.declared).path;
  const parts = from.split("/");
  const shared = (match: Match) => `${homeOf(match)}/`.split("/").findIndex((part, i) => part !== parts[i]);
  return [...groupBy(found, ({ route }) => route.method).values()].flatMap((rivals) => {
    const most = Math.max(...rivals.map(shared));
    const nearest = rivals.filter((match) => shared(match) === most);
    const homes = new Set(nearest.map(homeOf)).size;
    return homes > MAX_TIES ? [] : nearest.map((match) => (homes > 1 ? { ...match, isPossible: true } : match));
  });
}

function takes({ method }: Route, wanted: string): boolean {
  return !wanted || method === wanted || method === ANY_METHOD || (wanted === "HEAD" && method === "GET");
}

/** A name with no method makes a link or a redirect. */
function matchName(named: readonly Route[], method: string): Match[] {
  const fitting = named.filter((route) => takes(route, method || "GET"));
  if (fitting.length || method) return fitting.map((route) => ({ route, isPossible: false }));
  const isPossible = new Set(named.map(({ handler, declared }) => handler?.startLine ?? declared.line)).size > 1;
  return named.map((route) => ({ route, isPossible }));
}

function matchPath(
  candidates: readonly Entry[],
  given: readonly string[],
  method: string,
  mayHaveBase: boolean,
): Match[] {
  const hasBase = given[0] === UNKNOWN_PART;
  const segments = hasBase ? given.slice(1) : given;
  const best = (skips: (entry: Entry) => number[], from = 0) =>
    bestOf(candidates.flatMap((entry) => skips(entry).flatMap((skip) => scored(entry, skip, segments.slice(from)))));

  const exact = best(({ route, segments: [first] }) =>
    first === UNKNOWN_PART ? [] : route.base ? [0, segmentsOf(route.base).length] : [0],
  );
  const isTelling = (found: Scored[]) => found[0]?.score.includes(String(Fit.Literal));
  if (isTelling(exact) || (!hasBase && !segments.length)) return matches(exact, !method && exact.length > 1);
  // The rest assume a base at one end that the other does not show.
  const behindBase = mayHaveBase || hasBase ? best((entry) => baseLengths(entry.segments, hasBase)) : [];
  if (isTelling(behindBase)) return matches(behindBase, true);
  for (let from = 1; BASE_SEGMENT.test(segments[from - 1] ?? ""); from++) {
    const proxied = best(() => [0], from);
    if (isTelling(proxied)) return matches(proxied, true);
  }
  const isLiteral = !hasBase && !segments.every(isOpen) && !exact[0]?.score.includes(String(Fit.Rest));
  return isLiteral ? matches(exact, true) : [];
}

/** How many of a route's first segments a client may leave to its base URL. */
function baseLengths(route: readonly string[], hasBase: boolean): number[] {
  const lengths: number[] = [];
  for (const [i, segment] of route.entries()) {
    const isBase = segment === UNKNOWN_PART || BASE_SEGMENT.test(segment);
    if (isBase) lengths.push(i + 1);
    else if (isOpen(segment) || !hasBase) break;
  }
  return lengths;
}

/** A pattern's segments, less those at its start that a client may leave to its base URL. */
export function withoutBase(pattern: string): string[] {
  return pattern
    .split("/")
    .filter(Boolean)
    .slice(baseLengths(segmentsOf(pattern), false).at(-1));
}

/** Gives the routes to which some value of its unknown parts could take a request, whichever would come first. */
export function reachableAmong(routes: readonly Route[]): (target: string) => Route[] {
  const entries = routes.map((route) => ({
    route,
    declared: segmentsOf(route.pattern),
    isFixed: !/[*?]\}/.test(route.pattern),
  }));
  return (target) => {
    const given = segmentsOf(target);
    const open = given.map(isOpen);
    const fits = ({ declared, isFixed }: (typeof entries)[number]) => {
      if (isFixed && declared.length !== given.length) return false;
      const filled = given.map((segment, i) => (open[i] && i < declared.length ? declared[i] : segment));
      return scoreOf(declared, 0, filled, 0) !== undefined;
    };
    return entries.filter(fits).map(({ route }) => route);
  };
}

function matches(found: readonly Scored[], isPossible: boolean): Match[] {
  const patterns = new Set(found.map(({ route }) => route.pattern));
  return patterns.size > MAX_TIES
    ? []
    : found.map(({ route }) => ({
        route,
        isPossible: isPossible || patterns.size > 1 || route.pattern.includes(UNKNOWN_PART),
      }));
}

/** A literal segment beats a parameter, from the left, and a route with a method beats one that takes any. */
function bestOf(found: Scored[]): Scored[] {
  const top = found
    .map(({ score }) => score)
    .sort()
    .at(-1);
  const tied = found.filter(({ score }) => score === top);
  const closed = tied.filter(({ route }) => !route.pattern.endsWith("*}"));
  const best = closed.length ? closed : tied;
  const specific = best.filter(({ route }) => route.method !== ANY_METHOD);
  return specific.length ? specific : best;
}

function scored({ route, segments }: Entry, skip: number, request: readonly string[]): Scored[] {
  const last = request.at(-1)?.replace(QUERY, "");
  const ends = last ? [request.at(-1)!, last, ...(route.takesFormat ? [last.replace(FORMAT, "")] : [])] : [];
  const spellings = last ? Array.from(new Set(ends), (end) => request.with(-1, end)) : [request];
  const score = spellings
    .map((each) => scoreOf(segments, skip, each, 0))
    .filter((each) => each !== undefined)
    .sort()
    .at(-1);
  return score === undefined ? [] : [{ route, score }];
}

function scoreOf(route: readonly string[], r: number, request: readonly string[], q: number): string | undefined {
  if (r === route.length) return q === request.length ? "" : undefined;
  const segment = route[r];
  if (segment.endsWith("*}")) {
    for (let end = request.length; end >= q; end--) {
      const rest = scoreOf(route, r + 1, request, end);
      if (rest !== undefined) return String(Fit.Rest).repeat(end - q) + rest;
      if (route.length - r > 3) break;
    }
    return undefined;
  }
  const fit = q < request.length ? fitOf(segment, request[q]) : Fit.None;
  const rest = fit ? scoreOf(route, r + 1, request, q + 1) : undefined;
  const taken = rest === undefined ? undefined : fit + rest;
  const skipped = /^\{[\w-]+\?\}$/.test(segment) ? scoreOf(route, r + 1, request, q) : undefined;
  return skipped !== undefined && (taken === undefined || skipped > taken) ? skipped : taken;
}

function fitOf(declared: string, given: string): Fit {
  if (!isOpen(declared)) return given === declared ? Fit.Literal : Fit.None;
  if (declared.startsWith(UNKNOWN_PART)) return Fit.Rest;
  const [before, after] = [declared.slice(0, declared.indexOf("{")), declared.slice(declared.lastIndexOf("}") + 1)];
  if (!given.startsWith(before) || !given.endsWith(after)) return Fit.None;
  if (/\w$/.test(before) && declared.endsWith("?}") && /^\w/.test(given.slice(before.length))) return Fit.None;
  return before || after ? Fit.Literal : Fit.Parameter;
}

function isOpen(segment: string): boolean {
  return segment.includes("{");
}

/** Several frameworks take a path in any case. */
function segmentsOf(path: string): string[] {
  return path.toLowerCase().split("/").filter(Boolean);
}
