// What a piece of code calls: by bound references, through overrides, by requests and named links, and by name alone.
import { append, groupBy, memoize, once } from "../model/collections.js";
import { isInvocation, RefKind, SymbolFlag } from "../model/facts.js";
import type { Route } from "../model/findings.js";
import { hashBareName, hashName } from "../model/hash.js";
import { Hint } from "../model/hints.js";
import { Binding, type Snapshot } from "../model/snapshot.js";
import { callbacksOf, handedToOutsideBase, isInjected } from "./base-calls.js";
import {
  basesOf,
  extensionsOf,
  isTestCode,
  isTestFile,
  kindOf,
  languageOfFile,
  symbolAtLine,
  withMembers,
} from "./lookup.js";
import { bodiesOf, overriddenBy, overridersOf } from "./overrides.js";
import { isConstructor, unboundUses } from "./references.js";
import { findingsOf, handlerSymbol, isSent, routeName, routesBeside, routesOf } from "./routes.js";

/** A symbol, or past those a file's top-level code, or past those a route's inline handler, or its part of a class. */
export type CodeNode = number;

/** How one piece of code leads to another. The order is from the surest to the weakest. */
export const enum Via {
  Call,
  /** It makes, reads or links to the target and runs nothing of it, so no path goes on from there. */
  Use,
  /** The call is bound to a member that the target overrides, or to one of several candidates. */
  Dispatch,
  /** It passes the target on, or defines it, for other code to call. */
  Value,
  /** It calls that name on something unknown. */
  Name,
}

export interface Call {
  to: CodeNode;
  via: Via;
  /** In the caller's file. A class leads to its members, and a member to its overrides, by no line. */
  line?: number;
  column?: number;
  /** The route or the base type by which it gets there. */
  through?: string;
  /** How many targets the one call may have. */
  choices?: number;
}

export interface Place {
  name: string;
  file: number;
  line: number;
  /** With any doc comment and decorators. */
  firstLine: number;
  endLine: number;
}

const CALLABLE = /^(function|method|constructor)$/;
const TYPE = /^(class|struct|interface|trait|impl|enum|module)$/;
/** A name that more unrelated definitions have tells nothing of which is called. */
const MOST_NAMESAKES = 8;
/** Collections, streams and clients from outside have these, so a call on something unknown is most likely theirs. */
const LIBRARY_WORDS =
  /^(get|set|add|put|post|has|pop|push|append|insert|remove|delete|clear|update|create|save|find|first|last|all|count|filter|map|join|split|keys|values|items|next|open|close|read|write|scan|format|replace|match|test|then|call|apply|error|log|string|(to_?)(string|json))$/i;
const COMPUTED_CALLS = [Hint.ComputedCall, Hint.ComputedOwnMember, Hint.BuiltName, Hint.AnyImport].map(hashName);

export class CallGraph {
  readonly #inline: Route[] = [];

  constructor(readonly snapshot: Snapshot) {}

  ofFile(file: number): CodeNode {
    return this.snapshot.symbolCount + file;
  }

  /** Undefined where a library handles the route. */
  ofRoute(route: Route): CodeNode | undefined {
    const { handler } = route;
    if (!handler) return undefined;
    if (handler.symbol !== undefined && !routesBeside(this.snapshot, route).length)
      return handlerSymbol(this.snapshot, route);
    if (!this.#inline.includes(route)) this.#inline.push(route);
    return this.ofFile(this.snapshot.fileCount) + this.#inline.indexOf(route);
  }

  isSymbol(node: CodeNode): boolean {
    return node < this.snapshot.symbolCount;
  }

  placeOf(node: CodeNode): Place {
    const { snapshot } = this;
    if (this.isSymbol(node)) {
      const symbol = snapshot.symbol(node);
      return { ...symbol, name: this.#isMarkup(node) ? symbol.path : snapshot.qualifiedName(node) };
    }
    const route = this.#routeAt(node);
    if (route?.handler?.symbol !== undefined) return this.placeOf(handlerSymbol(snapshot, route));
    const file = this.#fileOf(node);
    const [line, endLine] = route
      ? [route.handler!.startLine, route.handler!.endLine]
      : [1, snapshot.columns.fileLines[file]];
    return { name: route ? routeName(route) : snapshot.path(file), file, line, firstLine: line, endLine };
  }

  /** In source order, with the surest call to each target. */
  readonly callsOf = memoize((node: CodeNode): Call[] => {
    const route = this.#routeAt(node);
    if (route?.handler?.symbol !== undefined) {
      const type = handlerSymbol(this.snapshot, route);
      const others = routesBeside(this.snapshot, route).map((other) => handlerSymbol(this.snapshot, other));
      return [...this.callsOf(type).filter(({ to }) => !others.includes(to)), { to: type, via: Via.Use }];
    }
    const calls = [
      ...this.#refsIn(node).flatMap((ref) => this.#callsAt(ref, node)),
      ...this.#linksIn(node),
      ...(this.isSymbol(node) ? this.#standsFor(node) : []),
    ];
    return surest(calls.filter(({ to }) => to !== node));
  });

  /** The calls by name alone, and by frameworks. They are apart since finding them takes an index of every name. */
  readonly guessesOf = memoize((node: CodeNode): Call[] => {
    const { snapshot } = this;
    const { refBinding, refKind, refTarget, refLine, refColumn } = snapshot.columns;
    const calls: Call[] = this.#refsIn(node).flatMap((ref) => {
      if (refBinding[ref] !== Binding.Unbound || refKind[ref] !== RefKind.Call) return [];
      const named = (snapshot.derived(callablesByHash).get(refTarget[ref]) ?? []).filter((to) => to !== node);
      const find = (hash: number) => (hash === refTarget[ref] ? [ref] : []);
      const fitting = this.#inReach(node, named).filter((to) => unboundUses(snapshot, to, find).length > 0);
      const site = { line: refLine[ref], column: refColumn[ref], choices: fitting.length };
      const unrelated = fitting.filter((to) => overriddenBy(snapshot, to).length === 0);
      return unrelated.length > MOST_NAMESAKES ? [] : fitting.map((to) => ({ to, via: Via.Name, ...site }));
    });
    for (const ref of this.#refsIn(node)) {
      if (refBinding[ref] !== Binding.Resolved || !(isInvocation(refKind[ref]) || isInjected(snapshot, ref, node)))
        continue;
      const site = { line: refLine[ref], column: refColumn[ref] };
      for (const to of callbacksOf(snapshot, refTarget[ref])) calls.push({ to, via: Via.Value, ...site });
    }
    const known = new Set(this.callsOf(node).map(({ to }) => to));
    return surest(calls.filter(({ to }) => !known.has(to)));
  });

  /** The first line on which the code calls or loads something by a computed name. */
  computedCallIn(node: CodeNode): number | undefined {
    const { refKind, refTarget, refLine } = this.snapshot.columns;
    const ref = this.#refsIn(node).find(
      (each) => refKind[each] === RefKind.Hint && COMPUTED_CALLS.includes(refTarget[each]),
    );
    return ref === undefined ? undefined : refLine[ref];
  }

  #callsAt(ref: number, from: CodeNode): Call[] {
    const { snapshot } = this;
    const { refBinding, refKind, refTarget, refLine, refColumn } = snapshot.columns;
    const [to, kind] = [refTarget[ref], refKind[ref]];
    const isCall = isInvocation(kind);
    const isValue = kind === RefKind.Read || kind === RefKind.Write;
    if (refBinding[ref] === Binding.Unbound || !(isCall || isValue || kind === RefKind.Named)) return [];
    // The same place refers to a prototype's definition too.
    if (bodiesOf(snapshot, to).length) return [];
    const site = { line: refLine[ref], column: refColumn[ref] };
    const sure = refBinding[ref] === Binding.Resolved ? Via.Call : Via.Dispatch;
    const target = kindOf(snapshot, to);
    if (this.#isMarkup(to)) return [{ to, via: sure, ...site }];
    if (TYPE.test(target)) {
      const makers = isCall ? this.#constructorsOf(to) : [];
      const own = makers.some((maker) => snapshot.parentOf(maker) === to);
      const isPicked = makers.length > 1 && [ref - 1, ref + 1].some((twin) => makers.includes(refTarget[twin]));
      const via = makers.length > 1 ? Via.Dispatch : sure;
      return [
        ...(own ? [] : [{ to, via: kind === RefKind.Named ? Via.Value : Via.Use, ...site }]),
        ...(isPicked ? [] : makers.map((maker) => ({ to: maker, via, ...site }))),
      ];
    }
    if (!isCall && !this.#isCallable(to)) {
      const picksMember = refBinding[ref + 1] === Binding.Resolved && snapshot.parentOf(refTarget[ref + 1]) === to;
      return [{ to, via: !picksMember && this.#isTable(to) ? Via.Value : Via.Use, ...site }];
    }
    const via = isValue && CALLABLE.test(target) ? Via.Value : sure;
    return [{ to, via, ...site }, ...this.#overriders(to, from).map((call) => ({ ...call, ...site }))];
  }

  #overriders(member: number, from: CodeNode): Call[] {
    const all = overridersOf(this.snapshot, member);
    // An override that calls the body it replaces means that body alone.
    const isSuper = all.includes(from) && !(this.snapshot.columns.symbolFlags[member] & SymbolFlag.Abstract);
    const found = isSuper ? [] : this.#inReach(from, all);
    const owner = this.snapshot.parentOf(member);
    const through = owner < 0 ? undefined : `through ${this.snapshot.columns.symbolName.at(owner)}`;
    return found.map((to) => ({ to, via: Via.Dispatch, through, choices: found.length }));
  }

  /** What a symbol leads to with no reference: a type to its methods, a function to those inside it, a declaration to its bodies. */
  #standsFor(symbol: number): Call[] {
    const { snapshot } = this;
    const isType = TYPE.test(kindOf(snapshot, symbol));
    const inner = [symbol, ...(isType ? extensionsOf(snapshot, symbol) : [])]
      .flatMap((each) => withMembers(snapshot, each))
      .filter((each) => each !== symbol && (this.#isCallable(each) || (!isType && this.#isTable(each))))
      .filter((each) => isType || this.#bodyAround(snapshot.parentOf(each), this.#fileOf(symbol)) === symbol);
    const handed = isType ? handedToOutsideBase(snapshot, symbol) : [];
    const { refTarget, refLine } = snapshot.columns;
    const isDeclaration = snapshot.columns.symbolFlags[symbol] & SymbolFlag.Abstract;
    return [
      ...inner.map((to) => ({ to, via: isType ? Via.Call : Via.Value })),
      ...handed.map((ref) => ({ to: refTarget[ref], via: Via.Value, line: refLine[ref] })),
      ...(isDeclaration ? this.#overriders(symbol, symbol).map((call) => ({ ...call, through: undefined })) : []),
    ];
  }

  /** Its own, or those of its nearest base that has any. */
  readonly #constructorsOf = memoize((type: number): number[] => {
    const { snapshot } = this;
    const lineage = new Set([type]);
    for (const each of lineage) {
      const own = withMembers(snapshot, each).filter(
        (member) => snapshot.parentOf(member) === each && isConstructor(snapshot, member),
      );
      if (own.length > 0) return own;
      for (const base of basesOf(snapshot, each)) lineage.add(base);
    }
    return [];
  });

  /** Whether a variable holds functions, as a table of handlers does. */
  readonly #isTable = memoize((symbol: number): boolean => {
    const { refBinding, refKind, refTarget } = this.snapshot.columns;
    const holdsFunction = (ref: number) =>
      refKind[ref] === RefKind.Read &&
      refBinding[ref] === Binding.Resolved &&
      CALLABLE.test(kindOf(this.snapshot, refTarget[ref]));
    return this.#refsIn(symbol).some(holdsFunction) || this.#standsFor(symbol).length > 0;
  });

  /** Only a test runs a test's stand-ins. */
  #inReach(from: CodeNode, symbols: readonly number[]): number[] {
    const isTest = isTestFile(this.snapshot, this.#fileOf(from));
    return symbols.filter((symbol) => isTest || !isTestCode(this.snapshot, symbol));
  }

  #refsIn(node: CodeNode): number[] {
    const { refLine } = this.snapshot.columns;
    return this.#itemsIn(node, this.#refsByBody(this.#fileOf(node)), (ref) => refLine[ref]);
  }

  #linksIn(node: CodeNode): Call[] {
    return this.#itemsIn(node, this.#linksByBody(this.#fileOf(node)), ({ line }) => line!);
  }

  /** An inline handler is no symbol, so it has what lies on its lines. */
  #itemsIn<Item>(node: CodeNode, byBody: Map<CodeNode, Item[]>, lineOf: (item: Item) => number): Item[] {
    const route = this.#routeAt(node);
    const handler = route?.handler;
    if (!handler) return byBody.get(node) ?? [];
    if (handler.symbol !== undefined) return byBody.get(handlerSymbol(this.snapshot, route)) ?? [];
    return [...byBody.values()]
      .flat()
      .filter((item) => handler.startLine <= lineOf(item) && lineOf(item) <= handler.endLine);
  }

  readonly #refsByBody = memoize((file: number) => {
    const [first, end] = this.snapshot.columns.refStart.subarray(file);
    const refs = Array.from({ length: end - first }, (_, i) => first + i);
    return groupBy(refs, (ref) => this.#bodyAround(this.snapshot.symbolAround(ref, file), file));
  });

  readonly #linksByBody = memoize((file: number) =>
    groupBy(this.#links().get(this.snapshot.path(file)) ?? [], ({ line }) =>
      this.#bodyAround(symbolAtLine(this.snapshot, file, line!), file),
    ),
  );

  /** By path, the requests and the links to whole files, which references do not hold in full. */
  readonly #links = once(() => {
    const links = new Map<string, Call[]>();
    for (const [route, callers] of routesOf(this.snapshot)) {
      const to = callers.length > 0 ? this.ofRoute(route) : undefined;
      for (const { request, isPossible } of to === undefined ? [] : callers) {
        const { path, line, column } = request.from;
        const via = !isSent(request) ? Via.Use : isPossible ? Via.Dispatch : Via.Call;
        append(links, path, { to: to!, via, line, column, through: routeName(route) });
      }
    }
    for (const { from, to, isPossible } of findingsOf(this.snapshot).flatMap((findings) => findings.links)) {
      const file = to.symbol === undefined ? this.snapshot.fileAt(to.path) : -1;
      const via = isPossible ? Via.Dispatch : Via.Call;
      if (file >= 0) append(links, from.path, { to: this.ofFile(file), via, line: from.line, column: from.column });
    }
    return links;
  });

  /** The code that runs a symbol's references: a function's variables and a method's fields are part of that. */
  #bodyAround(symbol: number, file: number): CodeNode {
    if (symbol < 0) return this.ofFile(file);
    for (let each = symbol; each >= 0 && !TYPE.test(kindOf(this.snapshot, each)); each = this.snapshot.parentOf(each)) {
      if (this.#isCallable(each)) return each;
    }
    return symbol;
  }

  /** Whether a symbol stands for a whole template. */
  #isMarkup(symbol: number): boolean {
    return (
      kindOf(this.snapshot, symbol) === "module" &&
      Boolean(languageOfFile(this.snapshot, this.#fileOf(symbol))?.isMarkup)
    );
  }

  /** A class's property runs code when it is read. An object's only holds a value. */
  #isCallable(symbol: number): boolean {
    const [kind, parent] = [kindOf(this.snapshot, symbol), this.snapshot.parentOf(symbol)];
    return CALLABLE.test(kind) || (kind === "property" && (parent < 0 || TYPE.test(kindOf(this.snapshot, parent))));
  }

  #routeAt(node: CodeNode): Route | undefined {
    const at = node - this.ofFile(this.snapshot.fileCount);
    return at < 0 ? undefined : this.#inline[at];
  }

  #fileOf(node: CodeNode): number {
    if (this.isSymbol(node)) return this.snapshot.fileOfSymbol(node);
    const route = this.#routeAt(node);
    return route ? this.snapshot.fileAt(route.handler!.path) : node - this.snapshot.symbolCount;
  }
}

function surest(calls: Call[]): Call[] {
  const strength = ({ via }: Call) => (via === Via.Use ? Via.Name + 1 : via);
  const best = new Map<CodeNode, Call>();
  for (const call of calls) {
    const known = best.get(call.to);
    if (!known || strength(call) < strength(known)) best.set(call.to, call);
  }
  return [...best.values()].sort((a, b) => (a.line ?? Number.MAX_VALUE) - (b.line ?? Number.MAX_VALUE));
}

function callablesByHash(snapshot: Snapshot): Map<number, number[]> {
  const byHash = new Map<number, number[]>();
  snapshot.columns.symbolName.all().forEach((name, symbol) => {
    const kind = kindOf(snapshot, symbol);
    if ((kind !== "function" && kind !== "method") || LIBRARY_WORDS.test(name)) return;
    append(byHash, hashName(name), symbol);
    if (kind === "function") append(byHash, hashBareName(name), symbol);
  });
  return byHash;
}
