import { folderOf } from "../../languages/paths.js";
import { append, groupBy, memoize, once, reachable } from "../../model/collections.js";
import { RefKind, SymbolFlag } from "../../model/facts.js";
import { Hint } from "../../model/hints.js";
import { Binding } from "../../model/snapshot.js";
import { kindOf, symbolsIn } from "../lookup.js";
import { referencesFrom } from "../references.js";
import { rowsHolding } from "../rows.js";
import { CLASS_KINDS, type Sites } from "./sites.js";

export function classFacts(sites: Sites) {
  const { snapshot, suite, isModule } = sites;
  const { refKind, refBinding, refTarget, symbolFlags, symbolLine, symbolFirstLine } = snapshot.columns;
  const names = snapshot.columns.symbolName.all();

  const hierarchy = once(() => {
    const [bases, subtypes] = [new Map<number, number[]>(), new Map<number, number[]>()];
    for (const ref of [...rowsHolding(refKind, RefKind.Extends), ...rowsHolding(refKind, RefKind.Implements)]) {
      const type = sites.symbolAround(ref);
      if (refBinding[ref] === Binding.Unbound || type < 0) continue;
      append(bases, type, refTarget[ref]);
      append(subtypes, refTarget[ref], type);
    }
    return { bases, subtypes };
  });
  const ancestry = (type: number) => reachable([type], (each) => hierarchy().bases.get(each));

  const symbolsWith = (hint: Hint) => once(() => new Set(sites.hints(hint).map((ref) => sites.symbolAround(ref))));
  const outsideBased = symbolsWith(Hint.OutsideBase);
  const knownBases = once(() => {
    const ruleFor = (type: number) =>
      suite
        .runnersOf(snapshot.fileOfSymbol(type))
        .flatMap(({ bases = [] }) => bases)
        .find(({ signature }) => signature.test(snapshot.columns.symbolSignature.at(type)));
    return new Map([...outsideBased()].map((type) => [type, type < 0 ? undefined : ruleFor(type)]));
  });
  const knownCalls = once(() => [...new Set([...knownBases().values()].flatMap((base) => base?.calls ?? []))]);
  const registering = symbolsWith(Hint.RegistersSubclasses);
  const structural = symbolsWith(Hint.Structural);
  const computedIn = once(() =>
    groupBy(sites.hints(Hint.ComputedOwnMember), (ref) => {
      let type = sites.symbolAround(ref);
      while (type >= 0 && !CLASS_KINDS.has(kindOf(snapshot, type))) type = snapshot.parentOf(type);
      return type;
    }),
  );

  const byName = (fits: (symbol: number) => boolean) =>
    once(() => groupBy([...names.keys()].filter(fits), (symbol) => names[symbol]));
  const typesByName = byName((symbol) => /^(class|struct|enum|type|interface)$/.test(kindOf(snapshot, symbol)));
  const structuralByName = byName((symbol) => {
    const parent = snapshot.parentOf(symbol);
    if (parent < 0) return (symbolFlags[symbol] & SymbolFlag.Abstract) !== 0;
    const kind = kindOf(snapshot, parent);
    return (
      (kind === "interface" || kind === "type" || structural().has(parent)) &&
      isModule[snapshot.fileOfSymbol(symbol)] === 1
    );
  });
  const membersOf = memoize((file: number) =>
    groupBy(symbolsIn(snapshot, file), (symbol) => snapshot.parentOf(symbol)),
  );

  /** The types that `symbol`, declared apart from its type, may mean by `name`: those in its folder if there are any. */
  function typesNamed(symbol: number, name: string): number[] {
    const folderOfSymbol = (each: number) => folderOf(snapshot.path(snapshot.fileOfSymbol(each)));
    const types = typesByName().get(name) ?? [];
    const beside = types.length > 1 ? types.filter((type) => folderOfSymbol(type) === folderOfSymbol(symbol)) : types;
    return beside.length > 0 && kindOf(snapshot, symbol) !== "impl" ? beside : types;
  }

  /** The only decorator that is known not to be from outside is a lone one that is bound. */
  function isDecoratedFromOutside(type: number): boolean {
    if (!(symbolFlags[type] & SymbolFlag.Decorated)) return false;
    const { refLine } = snapshot.columns;
    const isOwn = (ref: number) =>
      refLine[ref] < symbolLine[type] && refKind[ref] === RefKind.Call && refBinding[ref] === Binding.Resolved;
    return symbolFirstLine[type] + 1 !== symbolLine[type] || !referencesFrom(snapshot, type).some(isOwn);
  }

  return {
    hierarchy,
    ancestry,
    outsideBased,
    knownBases,
    knownCalls,
    registering,
    computedIn,
    structuralByName,
    membersOf,
    typesNamed,
    isDecoratedFromOutside,
  };
}
