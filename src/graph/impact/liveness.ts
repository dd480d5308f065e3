// When a test may run a symbol. A definition is live when live code names it. A method that is reached through a base
// or by its name alone needs its class live too, as in rapid type analysis.
import { TEMPLATE } from "../../frameworks/project-files.js";
import { baseName, folderOf } from "../../languages/paths.js";
import { memoize, once } from "../../model/collections.js";
import { RefKind, SymbolFlag } from "../../model/facts.js";
import { hashBareName, hashName } from "../../model/hash.js";
import { Hint } from "../../model/hints.js";
import { Binding } from "../../model/snapshot.js";
import { textFiles } from "../candidates.js";
import { moduleOf } from "../dangling.js";
import { isMemberKind, isTestFile, kindOf, languageOfFile, symbolsNamed } from "../lookup.js";
import { overriddenBy, prototypesOf } from "../overrides.js";
import { isUse } from "../pagerank.js";
import { unboundUses } from "../references.js";
import { classFacts } from "./classes.js";
import { Cost, type Flow, type FlowNode, NO_NODE } from "./flow.js";
import type { Loading } from "./loading.js";
import type { Requests } from "./requests.js";
import { CALLABLE_KINDS, CLASS_KINDS, FileEvent, type Sites } from "./sites.js";

/** Gives the function that adds the edges into a symbol's node. */
export function livenessRules(
  sites: Sites,
  flow: Flow,
  loading: Loading,
  requests: Requests,
): (symbol: number) => void {
  const { snapshot, suite, isModule } = sites;
  const { refKind, refBinding, symbolFlags, symbolOwner, symbolLine, symbolFirstLine } = snapshot.columns;
  const names = snapshot.columns.symbolName.all();
  const classes = classFacts(sites);
  const loaded = (file: number) => sites.node(FileEvent.Loaded, file);
  const has = (symbol: number, flags: number) => (symbolFlags[symbol] & flags) !== 0;
  const isServed = (symbol: number) => sites.served.bySymbol.has(symbol);

  function expand(symbol: number): void {
    const file = snapshot.fileOfSymbol(symbol);
    if (suite.isCandidate[file] && (isTestFile(snapshot, file) || has(symbol, SymbolFlag.Test)))
      flow.add(sites.node(FileEvent.Started, file), Cost.None);
    if (isServed(symbol)) requests.addRequests(sites.served.bySymbol.get(symbol)!);
    for (const prototype of prototypesOf(snapshot, symbol)) flow.add(prototype, Cost.None);
    const instance = instanceNode(symbol, file);
    if (instance === undefined) expandDefinition(symbol, file);
    else expandMember(symbol, file, instance);
  }

  function expandDefinition(symbol: number, file: number): void {
    const kind = kindOf(snapshot, symbol);
    const parent = snapshot.parentOf(symbol);
    const isUsedBySource = addBound(symbol, file, NO_NODE);
    if (CLASS_KINDS.has(kind)) expandClass(symbol, file);
    else if (kind !== "function" && kind !== "method" && (!isModule[file] || sites.isComputedAtLoad(symbol)))
      flow.add(loaded(file), Cost.Load);
    if (parent >= 0 && (isModule[file] || kindOf(snapshot, parent) !== "module")) {
      flow.add(parent, Cost.None);
      return;
    }
    if (has(symbol, SymbolFlag.Test)) return;
    if (has(symbol, SymbolFlag.Provider)) {
      expandProvider(symbol, file);
      return;
    }

    const { hooks, loadedBy, depth } = languageOfFile(snapshot, file)!;
    const name = names[symbol];
    // A method that is attached to an object, or stands in one that has no name, is there for whoever has the object.
    const isRegistered = has(symbol, SymbolFlag.Decorated | SymbolFlag.Local) || kind === "method";
    const isHook = loadedBy !== "import" && hooks?.test(name) && !isEntryPoint(symbol, file);
    if ((isRegistered || isHook) && !isServed(symbol)) flow.add(loaded(file), Cost.Load);
    flow.add(sites.node(FileEvent.Escaped, file), Cost.Load);
    const path = snapshot.path(file);
    if (classes.knownBases().get(symbol)?.runByName?.test(path)) flow.add(quoted(baseName(moduleOf(path))), Cost.Guess);
    else if (!isUsedBySource && !isServed(symbol)) flow.add(loading.bootOf(file), Cost.Untraced);
    for (const ref of unboundUses(snapshot, symbol, sites.refsTo)) {
      if (!isServed(symbol) || isTestFile(snapshot, sites.fileOfRef[ref])) flow.add(sites.ofRef(ref), Cost.Guess);
    }
    if (depth === "named") flow.add(namesakeUsed(name), Cost.Guess);
    else if (!loadedBy)
      for (const prototype of classes.structuralByName().get(name) ?? []) flow.add(used(prototype), Cost.Guess);
    // A string names a class by itself where classes are loaded by name, and anything else after its module.
    const standsAlone = CLASS_KINDS.has(kind) && !loadedBy;
    const places = sites.placesOf(name, standsAlone ? undefined : { offset: -1, names: qualifiersOf(file) });
    for (const node of sites.ofPlaces(places)) flow.add(node, Cost.Guess);
  }

  /** A program's `main`, and a test beside others, are hooks that loading their file does not call. */
  function isEntryPoint(symbol: number, file: number): boolean {
    if (/^w?main$/i.test(names[symbol])) return true;
    return isTestFile(snapshot, file) && suite.runnersOf(file).some(({ cases }) => cases?.test(names[symbol]));
  }

  function expandProvider(symbol: number, file: number): void {
    const name = names[symbol];
    const above = linesOf(file)
      .slice(symbolFirstLine[symbol] - 1, symbolLine[symbol])
      .join("\n");
    const isNamed = used(symbol) !== NO_NODE || quoted(name) !== NO_NODE;
    if (!isNamed || suite.runnersOf(file).some(({ runsUnasked }) => runsUnasked?.(above)))
      flow.add(loaded(file), Cost.Load);
    flow.add(quoted(name), Cost.Guess, loaded(file));
    // It overrides a namesake for the providers that ask for that one.
    for (const other of symbolsNamed(snapshot, name)) {
      if (other !== symbol && has(other, SymbolFlag.Provider)) flow.add(used(other), Cost.Guess, loaded(file));
    }
  }

  function expandClass(type: number, file: number): void {
    const { bases } = classes.hierarchy();
    const isCollected = classes
      .ancestry(type)
      .some(
        (each) =>
          (classes.outsideBased().has(each) && !classes.knownBases().get(each)?.isPassive) ||
          (each !== type && classes.registering().has(each)),
      );
    if (isCollected && isModule[file] && !has(type, SymbolFlag.Local)) flow.add(loaded(file), Cost.Load);
    if (bases.has(type)) flow.add(loading.hinted(Hint.Subclasses), Cost.Untraced, loaded(file));
    if (isModule[file]) return;
    // A value of the type can come from anywhere, with no mention of the type.
    for (const member of classes.membersOf(file).get(type) ?? []) flow.add(used(member), Cost.Guess);
    if (kindOf(snapshot, type) === "impl")
      for (const self of classes.typesNamed(type, names[type])) flow.add(self, Cost.None);
    if (kindOf(snapshot, type) === "impl" && classes.typesNamed(type, names[type]).length === 0)
      for (const trait of bases.get(type) ?? []) flow.add(trait, Cost.Guess);
  }

  function expandMember(member: number, file: number, instance: FlowNode): void {
    const { calledFromOutside, hintsComputedCalls, depth } = languageOfFile(snapshot, file)!;
    const kind = kindOf(snapshot, member);
    const name = names[member];
    const owner = snapshot.parentOf(member);
    addBound(member, file, isModule[file] ? loaded(file) : NO_NODE);
    if (!CALLABLE_KINDS.has(kind) && sites.isComputedAtLoad(member)) flow.add(loaded(file), Cost.Load);
    if (CLASS_KINDS.has(kind)) expandClass(member, file);

    const overridden = overriddenBy(snapshot, member);
    for (const base of overridden) flow.add(used(base), Cost.Guess, instance);
    // An extension method is called without a mention of its class.
    const needsInstance = isModule[file] || !has(member, SymbolFlag.Static);
    const asked = (kind === "method" ? methodAskedFor : valueAskedFor)(name);
    flow.add(asked, Cost.Guess, needsInstance ? instance : NO_NODE);
    // A known base looks members up by the names in strings, with no computed call in sight.
    const needsComputedCall = hintsComputedCalls && kind === "method" && classes.knownCalls().length === 0;
    flow.add(needsComputedCall ? inString(name) : quoted(name), Cost.Guess, instance);
    if (depth === "named") flow.add(namesakeUsed(name), Cost.Guess, instance);

    const runsUnnamed =
      !CALLABLE_KINDS.has(kind) ||
      kind === "constructor" ||
      has(member, SymbolFlag.Decorated) ||
      (calledFromOutside?.test(name) ?? true) ||
      isTestFile(snapshot, file) ||
      inTemplates().has(name) ||
      classes.knownCalls().some((calls) => calls.test(name)) ||
      // What nothing in the repo names is there for something outside it.
      (asked === NO_NODE && [member, ...overridden].every((each) => used(each) === NO_NODE));
    if (isServed(member) && CALLABLE_KINDS.has(kind)) return;
    if (runsUnnamed) flow.add(instance, kind === "constructor" ? Cost.None : Cost.Guess);
    else if (!name.startsWith("#")) {
      if (owner >= 0) flow.add(opened(owner), Cost.Load);
      flow.add(loading.hinted(Hint.EveryMember), Cost.Untraced, instance);
      for (const node of builtFromParts(name)) flow.add(node, Cost.Guess, instance);
    }
  }

  /** Adds the references that are bound to a symbol. Returns whether any is in code other than tests. */
  function addBound(symbol: number, file: number, condition: FlowNode): boolean {
    const kind = kindOf(snapshot, symbol);
    const isType = kind === "interface" || kind === "type";
    let isUsedBySource = false;
    let last = NO_NODE;
    for (const ref of sites.refsTo(symbol)) {
      if (refBinding[ref] === Binding.Unbound || refKind[ref] === RefKind.Override) continue;
      if (requests.isWiring(ref, symbol)) continue;
      const from = sites.fileOfRef[ref];
      if (refKind[ref] === RefKind.Import || refKind[ref] === RefKind.Export) {
        flow.add(loading.reexporterAt(ref), Cost.Guess);
        if (refKind[ref] === RefKind.Import) flow.add(pragmaUser(symbol, from), Cost.Guess);
        continue;
      }
      const namesType = refKind[ref] === RefKind.Type || refKind[ref] === RefKind.Implements;
      if (namesType && isModule[file] && !isType && !isReflected(ref)) continue;
      isUsedBySource ||= !isTestFile(snapshot, from);
      const node = sites.ofRef(ref);
      if (node !== last) flow.add(node, refBinding[ref] === Binding.Resolved ? Cost.Use : Cost.Guess, condition);
      last = node;
    }
    return isUsedBySource;
  }

  /** Whether a framework may read the annotation that holds this reference, and make what it names. */
  function isReflected(ref: number): boolean {
    const within = sites.symbolAround(ref);
    const parent = within < 0 ? -1 : snapshot.parentOf(within);
    if (within < 0 || has(within, SymbolFlag.Decorated)) return within >= 0;
    if (parent < 0 || kindOf(snapshot, within) === "method") return false;
    return has(parent, SymbolFlag.Decorated) || classes.outsideBased().has(parent);
  }

  /** A file with implicit calls that imports a symbol and never names it has made it their target, as `@jsx h` does. */
  function pragmaUser(symbol: number, file: number): FlowNode {
    const isPragma = implicitCallers().has(file) && !usesOf(symbol).some((ref) => sites.fileOfRef[ref] === file);
    return isPragma ? loaded(file) : NO_NODE;
  }

  /** The node at which there is an object that has this member. Undefined for what is no member of a class. */
  function instanceNode(symbol: number, file: number): FlowNode | undefined {
    const parent = snapshot.parentOf(symbol);
    if (parent >= 0) {
      const kind = kindOf(snapshot, parent);
      return CLASS_KINDS.has(kind) || (kind === "module" && isMemberKind(kindOf(snapshot, symbol)))
        ? parent
        : undefined;
    }
    const owners =
      isModule[file] || symbolOwner.at(symbol) === "" ? [] : classes.typesNamed(symbol, symbolOwner.at(symbol));
    return owners.length > 0 ? anyOf(owners) : undefined;
  }

  const usesOf = (symbol: number) =>
    sites.refsTo(symbol).filter((ref) => refBinding[ref] !== Binding.Unbound && isUse(refKind[ref]));
  const unbound = (hash: number) =>
    sites.refsTo(hash).filter((ref) => refBinding[ref] === Binding.Unbound && isUse(refKind[ref]));
  const anyOf = (nodes: readonly FlowNode[]) => (nodes.length > 1 ? loading.anyOf(() => nodes) : (nodes[0] ?? NO_NODE));
  const anyRef = (refs: readonly number[]) => anyOf([...new Set(refs.map((ref) => sites.ofRef(ref)))]);
  const used = memoize((symbol: number) => anyRef(usesOf(symbol)));
  const quoted = memoize((name: string) => anyOf(sites.ofQuoted(name).filter((node) => !sites.isTable(node))));

  /**
   * A member of this name is asked of something unknown, or of a mere declaration that anything of its shape may fill.
   * To assign to a name runs a property of that name, but no method.
   */
  const askedFor = (counts: (kind: RefKind) => boolean) =>
    memoize((name: string) => {
      const bare = unbound(hashBareName(name)).filter((ref) => !isModule[sites.fileOfRef[ref]]);
      const declared = classes.structuralByName().get(name)?.flatMap(usesOf) ?? [];
      return anyRef([...unbound(hashName(name)), ...bare, ...declared].filter((ref) => counts(refKind[ref])));
    });
  const methodAskedFor = askedFor((kind) => kind !== RefKind.Write);
  const valueAskedFor = askedFor(() => true);
  /** For languages whose references are matched by name. */
  const namesakeUsed = memoize((name: string) => anyOf(symbolsNamed(snapshot, name).map(used)));
  const inString = memoize((name: string) =>
    quoted(name) === NO_NODE
      ? NO_NODE
      : flow.node(() => flow.add(quoted(name), Cost.Guess, loading.hinted(Hint.ComputedCall))),
  );

  /** Any member of the class may be called: by a base from outside, or by a computed name. */
  const opened: (type: number) => FlowNode = memoize((type: number) =>
    flow.node(() => {
      for (const each of classes.ancestry(type)) {
        const callsAny = classes.outsideBased().has(each) && !classes.knownBases().get(each)?.calls;
        if (callsAny || classes.isDecoratedFromOutside(each)) flow.add(type, Cost.None);
        for (const ref of classes.computedIn().get(each) ?? []) flow.add(sites.ofRef(ref), Cost.None, type);
      }
      for (const subtype of classes.hierarchy().subtypes.get(type) ?? []) flow.add(opened(subtype), Cost.None);
    }),
  );

  /** The nodes at which a string holds the start or the end of a name, as `on_` is of `on_click`. */
  function builtFromParts(name: string): FlowNode[] {
    const nodes: FlowNode[] = [];
    for (const { index, 0: joint } of name.matchAll(/(?<=[^_])_(?=.)|(?<=[a-z])(?=[A-Z])/g)) {
      const parts = [name.slice(0, index) + joint, name.slice(index)];
      if (joint) nodes.push(quoted(parts[0]));
      // Any other part may as well be a name of its own, so it counts only in a file that builds names.
      if (nameBuilders().size > 0) nodes.push(...parts.map(builtPart));
    }
    return nodes;
  }
  const builtPart = memoize((part: string) => anyOf(sites.ofQuoted(part, ({ file }) => nameBuilders().has(file))));

  const filesWith = (hint: Hint) => once(() => new Set(sites.hints(hint).map((ref) => sites.fileOfRef[ref])));
  const implicitCallers = filesWith(Hint.ImplicitRuntime);
  const nameBuilders = filesWith(Hint.BuiltName);
  const linesOf = memoize((file: number) => (suite.read(snapshot.path(file)) ?? "").split("\n"));
  const qualifiersOf = memoize((file: number) => {
    const module = moduleOf(snapshot.path(file));
    return [baseName(module), baseName(folderOf(module))];
  });
  const inTemplates = once(() => {
    const templates = textFiles(snapshot).filter((path) => TEMPLATE.test(path) && !/(^|\/)docs?\//.test(path));
    return new Set(templates.flatMap((path) => suite.read(path)?.match(/(?<=[\w)\]]\??\.)\w+/g) ?? []));
  });

  return expand;
}
