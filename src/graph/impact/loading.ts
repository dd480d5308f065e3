// When a test loads a file, and when it may use any of the file's exports.
import { RUNNERS } from "../../frameworks/runners/index.js";
import { baseName, folderOf, foldersUpFrom, isSamplePath } from "../../languages/paths.js";
import { append, groupBy, memoize, once } from "../../model/collections.js";
import { ImportFlag, RefKind } from "../../model/facts.js";
import { Hint, moduleAsValue } from "../../model/hints.js";
import { ImportTarget, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { filesThatMayHold } from "../candidates.js";
import { moduleOf } from "../dangling.js";
import { isTestFile, isUnder, languageOfFile, symbolsIn } from "../lookup.js";
import { isScript } from "../references.js";
import { reverseEdges } from "../reverse.js";
import { indexRows, rowsHolding } from "../rows.js";
import { Cost, type Flow, type FlowNode, NO_NODE } from "./flow.js";
import { FileEvent, type QuotedPlace, type Sites } from "./sites.js";
import type { Scope } from "./suite.js";

export type Loading = ReturnType<typeof loadingRules>;

export function loadingRules(sites: Sites, flow: Flow) {
  const { snapshot, suite } = sites;
  const { importStart, importFlags, importLine, importTarget, importSpecifier, refKind } = snapshot.columns;
  const loaded = (file: number) => sites.node(FileEvent.Loaded, file);
  const escaped = (file: number) => sites.node(FileEvent.Escaped, file);
  const anyOf = (nodes: () => Iterable<FlowNode>) =>
    flow.node(() => {
      for (const node of nodes()) flow.add(node, Cost.None);
    });
  const importsOf = snapshot.derived(importFinder);
  const filesByFolder = once(() =>
    groupBy(snapshot.columns.path.all().keys(), (file) => folderOf(snapshot.path(file))),
  );
  const dependentsOf = (file: number) => {
    const { start, source } = reverseEdges(snapshot);
    return source.subarray(start[file], start[file + 1]);
  };

  function expandLoaded(file: number): void {
    const language = languageOfFile(snapshot, file)!;
    const path = snapshot.path(file);
    if (suite.isCandidate[file]) flow.add(sites.node(FileEvent.Started, file), Cost.None);
    flow.add(escaped(file), Cost.Guess);
    for (const row of importsOf(file)) flow.add(importerAt(row), Cost.Load);
    for (const setUp of suite.setUps.get(file) ?? []) flow.add(testsIn(setUp), Cost.Load);
    flow.add(bootOf(file), Cost.Untraced);
    for (const node of sites.isModule[file] ? dottedNames(file) : []) flow.add(node, Cost.Load);

    if (language.loadedBy === "import of its folder") {
      flow.add(testsBeside(folderOf(path)), Cost.Load);
      if (!isTestFile(snapshot, file)) flow.add(importersOfFolder(folderOf(path)), Cost.Load);
    } else if (language.loadedBy === "import, with its packages" && language.folderFile?.test(baseName(path))) {
      for (const inner of filesByPackage().get(path) ?? []) flow.add(loaded(inner), Cost.Load);
    } else if (!sites.isModule[file] || language.matchesByName || isScript(snapshot, file)) {
      for (const symbol of symbolsIn(snapshot, file)) flow.add(symbol, Cost.Load);
    }
  }

  function expandEscaped(file: number): void {
    const path = snapshot.path(file);
    for (const { isUsed, ...scope } of suite.setUps.get(file) ?? []) if (isUsed) flow.add(testsIn(scope), Cost.Load);
    for (const node of suite.isCandidate[file] ? [] : sites.ofFileName(path)) flow.add(node, Cost.Guess);
    if (!sites.isModule[file]) return;

    for (const ref of sites.hints(moduleAsValue(path))) flow.add(sites.ofRef(ref), Cost.Guess);
    for (const ref of ownNames().get(file) ?? []) flow.add(sites.ofRef(ref), Cost.Guess);
    for (const row of importsOf(file)) {
      if (importFlags[row] & ImportFlag.Wildcard) flow.add(escaped(ownerOfRow(importStart, row)), Cost.None);
    }
    if (languageOfFile(snapshot, file)!.implicitRuntime?.test(path)) flow.add(hinted(Hint.ImplicitRuntime), Cost.Guess);
    for (const mocked of suite.runnersOf(file).flatMap((runner) => runner.mocked?.(path) ?? [])) addMocked(mocked);
    addLoadedByName(file);
  }

  /** A mock is loaded wherever its module or package would be. */
  function addMocked(module: string): void {
    const originals = suite.filesEndingIn(module);
    for (const original of originals) flow.add(loaded(original), Cost.Use);
    for (const row of originals.length > 0 ? [] : rowsHolding(importTarget, ImportTarget.External)) {
      if (`/${module}`.endsWith(`/${importSpecifier.at(row).replace(/^node:/, "")}`))
        flow.add(importerAt(row), Cost.Use);
    }
  }

  function addLoadedByName(file: number): void {
    const module = moduleOf(snapshot.path(file));
    const [stem, folder] = [baseName(module), baseName(folderOf(module))];
    const family = suite.familyOf(file);
    // A dotted name that goes on to something inside the module asks for that alone.
    const endsHere = (at: QuotedPlace) => !namesInside(file).some((name) => at.isAt(1, name));
    for (const node of dottedNames(file, endsHere)) flow.add(node, Cost.Guess);
    if (suite.isCandidate[file]) return;
    const loads = loadingPlaces(stem).filter((at) => callersOfLoaders().has(at.file) || endsHere(at));
    for (const node of sites.ofPlaces(loads)) flow.add(node, Cost.Guess);
    flow.add(spelledFolder(folderOf(module)), Cost.Untraced);
    for (const above of nearbyImports().size > 0 ? foldersUpFrom(folderOf(snapshot.path(file))) : []) {
      for (const ref of nearbyImports().get(above) ?? []) flow.add(sites.ofRef(ref), Cost.Untraced);
    }
    const blind = blindImports(family);
    if (blind === NO_NODE) return;
    for (const name of [stem, folder]) flow.add(quoted(name), Cost.Untraced, blind);
    // What no source file imports is there to be loaded by name.
    if (dependentsOf(file).every((other) => isTestFile(snapshot, other))) flow.add(blind, Cost.Untraced);
  }

  /** Where a string spells the module, as "shop.plugins.mail" does, which an outside library may be the one to load. */
  function dottedNames(file: number, fits?: (at: QuotedPlace) => boolean): FlowNode[] {
    const module = moduleOf(snapshot.path(file));
    const places = sites.placesOf(baseName(module), { offset: -1, names: [baseName(folderOf(module))] });
    return sites.ofPlaces(
      places.filter((at) => suite.familyOf(at.file) === suite.familyOf(file) && (fits?.(at) ?? true)),
    );
  }

  function importerAt(row: number): FlowNode {
    const file = ownerOfRow(importStart, row);
    if (importFlags[row] & (ImportFlag.TypeOnly | ImportFlag.ChildModule)) return NO_NODE;
    if (importFlags[row] & ImportFlag.Dynamic) return sites.ofLine(file, importLine[row]);
    return sites.isInMainBlock(file, importLine[row]) ? NO_NODE : loaded(file);
  }

  const scopes = memoize((key: string) =>
    anyOf(() => suite.testsIn(JSON.parse(key)).map((test) => sites.node(FileEvent.Started, test))),
  );
  const testsIn = ({ folder, families }: Scope) => scopes(JSON.stringify({ folder, families }));
  const hinted = memoize((hint: Hint) => anyOf(() => sites.hints(hint).map((ref) => sites.ofRef(ref))));
  const quoted = memoize((name: string) => anyOf(() => sites.ofQuoted(name)));
  const ownNames = once(() => groupBy(sites.hints(Hint.OwnNames), (ref) => sites.fileOfRef[ref]));
  const nearbyImports = once(() =>
    groupBy(sites.hints(Hint.NearbyImport), (ref) => folderOf(snapshot.path(sites.fileOfRef[ref]))),
  );
  const blindImports = memoize((family: string) => {
    const refs = sites.hints(Hint.AnyImport).filter((ref) => suite.familyOf(sites.fileOfRef[ref]) === family);
    return refs.length === 0 ? NO_NODE : anyOf(() => refs.map((ref) => sites.ofRef(ref)));
  });
  const spelledImports = once(() => groupBy(sites.hints(Hint.SpelledImport), (ref) => sites.fileOfRef[ref]));
  const isSpelled = ({ file, line }: QuotedPlace) =>
    spelledImports()
      .get(file)
      ?.some((ref) => snapshot.columns.refLine[ref] === line) ?? false;
  const loadingPlaces = memoize((name: string) =>
    sites.placesOf(name).filter((at) => callersOfLoaders().has(at.file) || isSpelled(at)),
  );
  const spelledFolder = memoize((folder: string) => {
    const endsHere = (at: QuotedPlace) => !modulesIn(folder).some((name) => at.isAt(1, name));
    return spelledImports().size > 0
      ? anyOf(() => sites.ofQuoted(baseName(folder), (at) => isSpelled(at) && endsHere(at)))
      : NO_NODE;
  });
  const modulesByFolder = once(() => groupBy(snapshot.columns.path.all().map(moduleOf), folderOf));
  const modulesIn = (folder: string) => modulesByFolder().get(folder)?.map(baseName) ?? [];
  const namesInside = memoize((file: number) => [
    ...symbolsIn(snapshot, file).flatMap((symbol) =>
      snapshot.parentOf(symbol) < 0 ? snapshot.columns.symbolName.at(symbol) : [],
    ),
    ...modulesIn(moduleOf(snapshot.path(file))),
  ]);
  const callersOfLoaders = once(() => {
    const calls = RUNNERS.flatMap(({ loadingCalls = [] }) => loadingCalls);
    const callers = filesThatMayHold(
      snapshot,
      calls.map((call) => [call]),
      "source",
    );
    return new Set(
      callers
        .map((path) => snapshot.fileAt(path))
        .filter((file) => suite.runnersOf(file).some(({ loadingCalls }) => loadingCalls))
        .filter((file) => calls.some((call) => suite.read(snapshot.path(file))?.includes(call))),
    );
  });

  /** By the path of a package's own file, the files whose nearest package that is. */
  const filesByPackage = once(() => {
    const own = new Map<string, string>();
    const paths = snapshot.columns.path.all();
    const members = [...paths.keys()].filter(
      (file) => languageOfFile(snapshot, file)?.loadedBy === "import, with its packages",
    );
    for (const file of members) {
      const folder = folderOf(paths[file]);
      if (languageOfFile(snapshot, file)!.folderFile!.test(baseName(paths[file])) && !own.has(folder))
        own.set(folder, paths[file]);
    }
    return groupBy(members, (file) =>
      foldersUpFrom(folderOf(paths[file]))
        .map((folder) => own.get(folder))
        .find((path) => path !== undefined && path !== paths[file]),
    );
  });

  const testsBeside = memoize((folder: string) =>
    anyOf(() =>
      filesByFolder()
        .get(folder)!
        .flatMap((file) => (suite.isCandidate[file] ? sites.node(FileEvent.Started, file) : [])),
    ),
  );
  const importersOfFolder = memoize((folder: string) =>
    anyOf(() => {
      const users = filesByFolder()
        .get(folder)!
        .flatMap((file) => [...dependentsOf(file)]);
      const outside = users.filter((user) => folderOf(snapshot.path(user)) !== folder);
      return [...new Set([...outside, ...(bareImporters().get(baseName(folder)) ?? [])])].map(loaded);
    }),
  );
  /** By its last name, the files that import a package and use nothing of it, so that no edge shows which it is. */
  const bareImporters = once(() => {
    const { edgeStart, edgeTarget } = snapshot.columns;
    const folderNames = snapshot.columns.path.all().map((path) => baseName(folderOf(path)));
    const importers = new Map<string, number[]>();
    for (const row of rowsHolding(importTarget, ImportTarget.Package)) {
      const [file, name] = [ownerOfRow(importStart, row), baseName(importSpecifier.at(row))];
      const used = edgeTarget.subarray(edgeStart[file], edgeStart[file + 1]);
      if (!used.some((target) => folderNames[target] === name)) append(importers, name, file);
    }
    return importers;
  });

  /** The node at which a framework that would find this file by itself has started. */
  function bootOf(file: number): FlowNode {
    const path = snapshot.path(file);
    const boot = boots(suite.runnersOf(file)[0]?.families ?? "");
    if (boot === NO_NODE || isTestFile(snapshot, file)) return NO_NODE;
    return isSamplePath(path) && !booters().some((booter) => isUnder(path, suite.packageOf(snapshot.path(booter))))
      ? NO_NODE
      : boot;
  }
  const bootersForAll = once(() => suite.importersOf(({ boots }) => (boots?.everyTest ? boots.imports : undefined)));
  const booters = once(() => [...suite.importersOf(({ boots }) => boots?.imports)]);
  const boots = memoize((families: string) => {
    const found = booters().filter((file) => suite.runnersOf(file)[0].families === families);
    const startedBy = (file: number) =>
      bootersForAll().has(file)
        ? testsIn({ folder: suite.packageOf(snapshot.path(file)), families: families.split(" ") })
        : loaded(file);
    return found.length === 0 ? NO_NODE : anyOf(() => new Set(found.map(startedBy)));
  });

  /** The node at which a test runs the program in another process or a browser, and so may run any code. */
  const driven = flow.node(() => {
    const importers = suite.importersOf(({ drives }) => drives?.imports);
    for (const file of suite.candidates) {
      const isDriver = suite.runnersOf(file).some(({ drives }) => drives?.paths?.test(snapshot.path(file)));
      if (isDriver) flow.add(sites.node(FileEvent.Started, file), Cost.None);
    }
    for (const file of importers) {
      if (!suite.isCandidate[file] && !isTestFile(snapshot, file) && !suite.setUps.has(file)) continue;
      const calls = suite.runnersOf(file).flatMap(({ drives }) => drives?.calls ?? []);
      const lines = (suite.read(snapshot.path(file)) ?? "").split("\n");
      const starts = [...lines.keys()].filter((at) => calls.some((call) => call.test(lines[at])));
      if (starts.length === 0) flow.add(loaded(file), Cost.None);
      for (const at of starts) flow.add(sites.ofLine(file, at + 1), Cost.None);
    }
  });

  /** The nodes at which a module that passes a symbol on, by the reference `ref` to it, escapes. */
  function reexporterAt(ref: number): FlowNode {
    const file = sites.fileOfRef[ref];
    const language = languageOfFile(snapshot, file)!;
    // Where an import is an export too, it is meant as one in a package's own file.
    const passesOn =
      refKind[ref] === RefKind.Export ||
      (language.loadedBy === "import, with its packages" && language.folderFile?.test(baseName(snapshot.path(file))));
    return passesOn ? escaped(file) : NO_NODE;
  }

  return { expandLoaded, expandEscaped, reexporterAt, bootOf, testsIn, hinted, anyOf, driven };
}

function importFinder({ columns: { importTarget } }: Snapshot) {
  return indexRows(new Uint32Array(importTarget.buffer, importTarget.byteOffset, importTarget.length));
}
