// The tests that a change can break. docs/tests.md has the rules.
import { isSamplePath } from "../../languages/paths.js";
import { groupBy } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import { danglingUses, importsNaming } from "../dangling.js";
import type { ImpactTarget } from "../impact.js";
import { isTestFile, symbolsIn, withMembers } from "../lookup.js";
import { spanOf } from "../routes.js";
import { Cost, Flow, type FlowNode } from "./flow.js";
import { livenessRules } from "./liveness.js";
import { loadingRules } from "./loading.js";
import { type CoChanges, orderTests, type SelectedTest } from "./order.js";
import { requestRules } from "./requests.js";
import { FileEvent, Sites } from "./sites.js";
import { type ReadFile, Suite } from "./suite.js";
import { bearingOf, isTestData, packageTests, usedUnseen, type Widening } from "./untraced.js";

export interface Selection {
  /** The likeliest to fail first. */
  tests: SelectedTest[];
  /** Where the change could not be traced, and what was selected instead. */
  widenings: Widening[];
}

export function selectTests(
  snapshot: Snapshot,
  target: ImpactTarget,
  read: ReadFile,
  coChanges: CoChanges = new Map(),
): Selection {
  const suite = new Suite(snapshot, read);
  const sites = new Sites(suite);
  const flow: Flow = new Flow(sites.nodeCount, (node) => {
    const at = sites.eventOf(node);
    if (node < snapshot.symbolCount) expandSymbol(node);
    else if (!at) requests.addRequests(sites.routesAt(node));
    else if (at.event === FileEvent.Loaded) loading.expandLoaded(at.file);
    else if (at.event === FileEvent.Escaped) loading.expandEscaped(at.file);
  });
  const loading = loadingRules(sites, flow);
  const requests = requestRules(sites, flow);
  const expandSymbol = livenessRules(sites, flow, loading, requests);
  const testsAt = (goals: FlowNode[]) =>
    flow
      .run(
        suite.candidates.map((file) => sites.node(FileEvent.Started, file)),
        goals,
      )
      .map((found) => found.map((test) => suite.candidates[test]).filter(suite.isTest));

  const changes = changedNodes(sites, target);
  const widenings: Widening[] = [];
  let bearsOnProgram = false;
  for (const path of new Set([...changes.keys(), ...(target.paths ?? []), ...(target.layoutOnly ?? [])])) {
    const file = snapshot.fileAt(path);
    if (file >= 0 && !isTestData(path)) {
      bearsOnProgram ||= changes.has(path) && !(suite.isTest(file) && isTestFile(snapshot, file));
      if (changes.has(path)) widenings.push(...usedUnseen(suite, path));
      continue;
    }
    const bearing = bearingOf(sites, path, changes.has(path));
    if (bearing.nodes.length > 0) changes.set(path, [...(changes.get(path) ?? []), ...bearing.nodes]);
    widenings.push(...bearing.widenings);
    bearsOnProgram ||= bearing.isInput;
  }

  const goals = [...changes.values()].map((nodes) => loading.anyOf(() => nodes));
  const [drivers, ...reached] = testsAt([loading.driven, ...goals]);
  // Code that no test is seen to run is not shown to be untested: its tests are those that load it, or else its package's.
  const unreached = [...changes.keys()].filter((path, at) => reached[at].length === 0 && snapshot.fileAt(path) >= 0);
  const loads = unreached.map((path) => sites.node(FileEvent.Loaded, snapshot.fileAt(path)));
  const loaders = loads.length > 0 ? testsAt(loads) : [];
  unreached.forEach((path, at) => {
    const isSample = isSamplePath(path) && !isTestFile(snapshot, snapshot.fileAt(path)) && suite.packageOf(path) === "";
    if (loaders[at].length > 0)
      widenings.push({
        path,
        cause: "is not seen to run in any test",
        scope: "the tests that load it",
        tests: loaders[at],
      });
    else if (!isSample && !widenings.some((each) => each.path === path))
      widenings.push(packageTests(suite, path, "is not seen to be loaded by any test"));
  });
  if (bearsOnProgram && drivers.length > 0) {
    widenings.push({
      cause: "a process or a browser can run any code",
      scope: "the tests that start a process or a browser",
      tests: drivers,
    });
  }

  const goal = flow.node(() => {
    for (const node of goals) flow.add(node, Cost.None);
    for (const node of loads) flow.add(node, Cost.Load);
  });
  const traced = new Set([...reached, ...loaders].flat());
  const widened = widenings.map((each) => ({ ...each, tests: each.tests.filter(suite.isTest) }));
  const paths = [...changes.keys(), ...(target.paths ?? [])];
  return {
    tests: orderTests(sites, flow, { paths, goal, traced, widenings: widened, coChanges }),
    widenings: widened.filter(({ tests }) => tests.length > 0),
  };
}

/** By changed path, the nodes at which a test meets the change. */
function changedNodes(sites: Sites, target: ImpactTarget): Map<string, FlowNode[]> {
  const { snapshot } = sites;
  const { files = [], symbols = [], atLoad = [], paths = [], removed = [], routes = [], goneRoutes = [] } = target;
  const loaded = (file: number) => sites.node(FileEvent.Loaded, file);
  const entries: [string, FlowNode[]][] = [
    ...files.map((file): [string, FlowNode[]] => [snapshot.path(file), [loaded(file), ...symbolsIn(snapshot, file)]]),
    ...atLoad.map((file): [string, FlowNode[]] => [snapshot.path(file), [loaded(file)]]),
    ...symbols.map((symbol): [string, FlowNode[]] => [
      snapshot.path(snapshot.fileOfSymbol(symbol)),
      withMembers(snapshot, symbol),
    ]),
    ...paths.map((path): [string, FlowNode[]] => [path, importsNaming(snapshot, path).map(({ file }) => loaded(file))]),
    ...routes.map((route): [string, FlowNode[]] => {
      const { path, startLine, endLine } = spanOf(route);
      const isSymbol = route.handler?.symbol !== undefined;
      return [path, isSymbol ? [] : [sites.ofLine(snapshot.fileAt(path), Math.min(startLine + 1, endLine))]];
    }),
    ...goneRoutes.map(({ route, callers }): [string, FlowNode[]] => [
      route.declared.path,
      callers.flatMap(({ request: { from } }) =>
        snapshot.fileAt(from.path) < 0 ? [] : sites.ofLine(snapshot.fileAt(from.path), from.line),
      ),
    ]),
    // A use of what is gone fails where it runs, or already where its file is compiled.
    ...removed.map((gone): [string, FlowNode[]] => [
      gone.path,
      danglingUses(snapshot, gone).map(({ ref }) =>
        sites.isModule[sites.fileOfRef[ref]] ? sites.ofRef(ref) : loaded(sites.fileOfRef[ref]),
      ),
    ]),
  ];
  const byPath = groupBy(
    entries.filter(([, nodes]) => nodes.length > 0),
    ([path]) => path,
  );
  return new Map([...byPath].map(([path, lists]) => [path, lists.flatMap(([, nodes]) => nodes)]));
}
