// `code_refs` for a route: the requests to it, or what its handler uses.
import { isTestFile, isUnder } from "../../graph/lookup.js";
import { routeName, routesOf, spanOf } from "../../graph/routes.js";
import { byPathAndLine } from "../../model/collections.js";
import { isWritten } from "../../model/facts.js";
import type { Route } from "../../model/findings.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Mentions } from "./mentions.js";
import { describeUse, type Filter, type Found } from "./refs-bound.js";
import type { Match } from "./refs-format.js";
import { routeMentions } from "./route-mentions.js";
import { describeHandler } from "./route-subjects.js";
import { definitionAround, lineReader, previewOf } from "./source-text.js";

export function routeReferences(
  workspace: Workspace,
  snapshot: Snapshot,
  routes: Route[],
  { direction, scope }: Filter,
): Found & { mentions?: Mentions } {
  const lineAt = lineReader(workspace, snapshot);
  const lists = routes.map((route) => {
    const { firstLine, ...handler } = describeHandler(snapshot, route);
    const definition = `${handler.path}:${handler.startLine}`;
    const all = direction === "in" ? requestsTo(route, definition) : usesIn(route, definition);
    const matches = all.filter((match) => isUnder(match.target?.path ?? match.path, scope));
    const sure = matches.filter(({ confidence }) => confidence === "resolved");
    const name = routeName(route);
    const signature = handler.name === name ? handler.signature : `${name} ${handler.qualifiedName}`;
    const counts = {
      uses: sure.length,
      files: new Set(sure.map(({ path }) => path)).size,
      possible: matches.length - sure.length,
    };
    const named = { name, qualifiedName: name, kind: "function" as const, signature };
    return { matches, definition: { ...handler, ...named, ...counts, overrides: [], overriddenBy: [] } };
  });
  const matches = lists
    .flatMap((list) => list.matches)
    .sort((a, b) => Number(a.confidence !== "resolved") - Number(b.confidence !== "resolved"));
  const provenance = {
    engine: "index",
    pattern: routes.map(routeName).join("|"),
    approximate: matches.some(({ confidence }) => confidence === "possible"),
    filesSearched: snapshot.fileCount,
  };
  const definitions = lists.map(({ definition }) => definition);
  const mentions = direction === "in" ? routeMentions(workspace, snapshot, routes[0], [], scope) : undefined;
  const isUncalled = direction === "in" && matches.every(({ test }) => test);
  return {
    total: matches.length,
    notes: isUncalled ? ["its clients may be outside the repo, or build the URL in a way that is not followed"] : [],
    take: (count) => ({ source: "index", provenance, definitions, matches: matches.slice(0, count) }),
    ...(mentions?.files.length && { mentions }),
  };

  function requestsTo(route: Route, definition: string): Match[] {
    const found = routesOf(snapshot)
      .get(route)!
      .map(({ request: { from }, isPossible }): Match => {
        const file = snapshot.fileAt(from.path);
        return {
          ...from,
          kind: "request",
          confidence: isPossible ? "possible" : "resolved",
          within: definitionAround(snapshot, file, from.line).within,
          get preview() {
            return previewOf(lineAt(from.path, from.line), from.column);
          },
          test: isTestFile(snapshot, file),
          definition,
        };
      });
    const byPlace = new Map(found.map((match) => [`${match.path}:${match.line}:${match.column}`, match]));
    return [...byPlace.values()].sort((a, b) => Number(a.test) - Number(b.test) || byPathAndLine(a, b));
  }

  function usesIn(route: Route, definition: string): Match[] {
    const { refStart, refLine, refKind, refBinding, refTarget } = snapshot.columns;
    const { path, startLine, endLine } = spanOf(route);
    const file = snapshot.fileAt(path);
    return Array.from({ length: refStart[file + 1] - refStart[file] }, (_, i) => refStart[file] + i)
      .filter((ref) => startLine <= refLine[ref] && refLine[ref] <= endLine && isWritten(refKind[ref]))
      .sort((a, b) => refTarget[a] - refTarget[b])
      .map((ref) => {
        const confidence = refBinding[ref] === Binding.Resolved ? "resolved" : "possible";
        return describeUse(snapshot, lineAt, { ref, file, confidence }, definition, "out");
      });
  }
}
