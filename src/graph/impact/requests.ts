// When a test may run a route's handler. Starting an application runs none: a request does, and one whose URL is not
// known may be to any route.
import { BROWSING_CALLS } from "../../frameworks/cues.js";
import { matcherOf, reachableAmong, requestsIn } from "../../frameworks/routing/match.js";
import { append, getOrCompute, groupBy, once } from "../../model/collections.js";
import { RefKind } from "../../model/facts.js";
import type { Lead, Request, Route, Site } from "../../model/findings.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { isTestFile, kindOf, symbolAtLine } from "../lookup.js";
import { isUse } from "../pagerank.js";
import { unboundNamed } from "../references.js";
import { reverseEdges } from "../reverse.js";
import { findingsOf, handlerSymbol, isSent, routesOf } from "../routes.js";
import { Cost, type Flow, type FlowNode } from "./flow.js";
import type { Sites } from "./sites.js";

/** How far below the start of its declaration a route may name its handler. */
const DECLARATION_LINES = 12;

/** The handlers that run only when they are requested. */
export interface Served {
  bySymbol: Map<number, Route[]>;
  /** The inline ones. */
  inline: Route[];
}

/** Only where some test is seen to request a framework's routes is it known how the tests reach them. */
export function servedIn(snapshot: Snapshot): Served {
  const routes = [...routesOf(snapshot)];
  const isByTest = ({ from }: Request) => isTestFile(snapshot, snapshot.fileAt(from.path));
  const tested = new Set(
    routes.flatMap(([{ framework }, callers]) =>
      callers.some(({ request, isPossible }) => !isPossible && isByTest(request)) ? framework : [],
    ),
  );
  const served = routes
    .map(([route]) => route)
    .filter(({ framework, handler, isPage }) => handler && !isPage && tested.has(framework));
  const isFunction = (symbol: number) =>
    symbol >= 0 && /^(function|method|constant|variable|field)$/.test(kindOf(snapshot, symbol));
  const bySymbol = groupBy(
    served.filter((route) => isFunction(handlerSymbol(snapshot, route))),
    (route) => handlerSymbol(snapshot, route),
  );
  const inline = served.filter(({ handler }) => handler!.symbol === undefined && handler!.startLine > 1);
  return { bySymbol, inline };
}

export type Requests = ReturnType<typeof requestRules>;

export function requestRules(sites: Sites, flow: Flow) {
  const { snapshot } = sites;
  const { refLine, refKind, refBinding } = snapshot.columns;
  const nodeAt = ({ path, line }: Site) => sites.ofLine(snapshot.fileAt(path), line);
  const isInTest = ({ from }: { from: Site }) => isTestFile(snapshot, snapshot.fileAt(from.path));
  /** In the application, an unknown URL is another site's. */
  const servesTests = (lead: Lead) => {
    const { start, source } = reverseEdges(snapshot);
    const file = snapshot.fileAt(lead.from.path);
    return isInTest(lead) || source.subarray(start[file], start[file + 1]).every((user) => isTestFile(snapshot, user));
  };
  const keyOf = ({ path, line }: Omit<Site, "column">) => `${path}:${line}`;

  /** By route, the places in tests that may request it; and those that may request any. */
  const fromTests = once(() => {
    const routes = [...routesOf(snapshot).keys()];
    const [match, reachable] = [matcherOf(routes), reachableAmong(routes)];
    const leads = findingsOf(snapshot)
      .flatMap((each) => each.leads ?? [])
      .filter(servesTests);
    const requests = requestsIn(findingsOf(snapshot)).filter(isInTest);
    const aimed = leads.filter((lead): lead is Required<Lead> => lead.target !== undefined);
    const places = new Map<Route, Site[]>();
    const blind = leads.filter(({ target }) => target === undefined).map(({ from }) => from);
    const reach = new Map<string, Route[]>();
    for (const each of [...requests, ...aimed] as (Partial<Request> & Required<Lead>)[]) {
      const { from, target, isName, method = "" } = each;
      const fitting = getOrCompute(reach, target, () =>
        isName
          ? routes.filter(({ name, alias }) => name === target || alias === target)
          : [...reachable(target), ...match({ method: "", target }).map(({ route }) => route)],
      );
      const matched = match({ method, target, isName }).map(({ route }) => route);
      const alike = fitting.filter((route) => !method || [method, "ANY"].includes(route.method));
      for (const route of alike.length ? [...alike, ...matched] : [...fitting, ...matched]) append(places, route, from);
      // It may be under a prefix, or go by a name, that was not worked out.
      if ([...fitting, ...matched].every(takesAnyPath) && "method" in each) blind.push(from);
    }
    return { places, blind, known: new Set([...requests, ...aimed].map(({ from }) => keyOf(from))) };
  });

  /** A helper that takes the URL is blind only for those callers whose URL is not known. */
  function blindNodes(site: Site): FlowNode[] {
    const helper = symbolAtLine(snapshot, snapshot.fileAt(site.path), site.line);
    const uses =
      helper < 0
        ? []
        : sites.refsTo(helper).filter((ref) => refBinding[ref] !== Binding.Unbound && isUse(refKind[ref]));
    const unknown = uses.filter(
      (ref) => !fromTests().known.has(keyOf({ path: snapshot.path(sites.fileOfRef[ref]), line: refLine[ref] })),
    );
    return unknown.length < uses.length ? unknown.map((ref) => sites.ofRef(ref)) : [nodeAt(site)];
  }

  const anyRequest = flow.node(() => {
    const { blind, known } = fromTests();
    const requesting = new Set(Array.from(known, (key) => snapshot.fileAt(key.slice(0, key.lastIndexOf(":")))));
    const browsing = BROWSING_CALLS.flatMap((name) => unboundNamed(snapshot, name)).filter((ref) =>
      requesting.has(sites.fileOfRef[ref]),
    );
    for (const node of new Set([...blind.flatMap(blindNodes), ...browsing.map((ref) => sites.ofRef(ref))]))
      flow.add(node, Cost.None);
  });

  /** Adds the edges into the node of a handler. */
  function addRequests(routes: readonly Route[]): void {
    for (const route of routes) {
      for (const { request, isPossible } of routesOf(snapshot)
        .get(route)!
        .filter(({ request }) => isInTest(request) || isSent(request)))
        flow.add(nodeAt(request.from), isPossible ? Cost.Guess : Cost.Use);
      for (const node of new Set(fromTests().places.get(route)?.map(nodeAt))) flow.add(node, Cost.Guess);
    }
    flow.add(anyRequest, Cost.Untraced);
  }

  /** Whether a reference to a handler only hands it to a router, or is a request, which `addRequests` judges. */
  function isWiring(ref: number, symbol: number): boolean {
    const routes = sites.served.bySymbol.get(symbol);
    if (!routes || refKind[ref] === RefKind.Request) return routes !== undefined;
    const declares = ({ declared: { path, line } }: Route) =>
      path === snapshot.path(sites.fileOfRef[ref]) && refLine[ref] >= line && refLine[ref] < line + DECLARATION_LINES;
    return (refKind[ref] === RefKind.Read || refKind[ref] === RefKind.Named) && routes.some(declares);
  }

  return { addRequests, isWiring };
}

function takesAnyPath({ pattern }: Route): boolean {
  return /^\/\{\w*\*\}$/.test(pattern);
}
