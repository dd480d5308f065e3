// What a name means where files are included as text: first what the file includes, then what it may be compiled with.
import type { Module } from "../../languages/language.js";
import { isVendoredPath, sharedFolderLength } from "../../languages/paths.js";
import { Space } from "../../languages/reading/scopes.js";
import { isTestPath } from "../../languages/registry.js";
import { EVERY_NAME, lastPartOf, SymbolFlag, USING_PREFIX } from "../../model/facts.js";
import { Sought } from "../../model/terms.js";
import { isCallable, isNominal, isType } from "../declarations.js";
import { type Export, gather, Is, NO_TARGETS, onlyValue, type Target, targetsOf, type Unit } from "../values.js";

/** One search for a name, through the namespaces around its use. */
export class IncludedSearch {
  /** In the order in which they were searched. */
  readonly #namespaces: Module[] = [];

  readonly #included: readonly Export[];

  constructor(
    private readonly unit: Unit,
    private readonly name: string,
    private readonly sought: number,
    private readonly suits: (target: Target) => boolean,
  ) {
    this.#included = unit.includedExports(lastPartOf(name));
  }

  /** What the included files declare in a namespace, or bring into it. */
  in(namespace: Module): readonly Target[] {
    const { unit, name } = this;
    if (this.#namespaces.some(({ id }) => id === namespace.id)) return NO_TARGETS;
    this.#namespaces.push(namespace);
    const declared = this.#among(this.#included, namespace, false);
    // A namespace may be known only by the macro that stands for its name.
    const mayBeNamespace = this.sought & Sought.Qualifier && declared[0]?.declaration?.symbol.kind === "macro";
    if (declared.length && !mayBeNamespace) return declared;
    const inner = this.sought & Sought.Qualifier ? unit.resolver!.submodule!(namespace, name) : undefined;
    if (inner) return onlyValue({ is: Is.Module, module: inner, importer: unit });

    const named = gather(this.#usings(namespace, name), targetsOfExport);
    if (named.length || declared.length) return named.length ? named : declared;
    return gather(this.#usings(namespace, EVERY_NAME), (each) => {
      const source = each.unit.evaluate(each.fact.term);
      if (source.is === Is.Library) return targetsOf(source.prelude.children(-1, name) ?? []);
      return source.is === Is.Module ? this.in(source.module) : NO_TARGETS;
    });
  }

  /** For a name that none of the namespaces had. */
  elsewhere(): readonly Target[] {
    const { unit, name, sought } = this;
    if (sought & Sought.Implied && !(sought & Sought.Defined)) return NO_TARGETS;
    const all = unit.exportsNamed(lastPartOf(name));
    if (!all.length) return NO_TARGETS;
    for (const namespace of this.#namespaces) {
      const unlisted = this.#among(this.#included, namespace, true);
      if (unlisted.length) return unlisted.length > 1 ? guesses(unlisted) : unlisted;
      const found = this.#outOfSight(this.#among(all, namespace, false));
      if (found.length) return found;
    }
    // A call also looks in its arguments' namespaces, and a macro may have opened one.
    const isPlain = ({ unit: home, fact }: Export) =>
      !fact.unlisted && home.targets(fact.term).every(({ declaration }) => !declaration?.symbol.owner);
    return guesses(gather(this.#included.filter(isPlain), targetsOfExport).filter(this.suits));
  }

  /** A namespace lists only the headers that have one. */
  #usings(namespace: Module, name: string): readonly Export[] {
    const { unit } = this;
    const key = USING_PREFIX + namespace.prefix + name;
    const ofHeaders = unit
      .moduleExports(namespace, key)
      .filter((each) => each.unit !== unit && unit.includes(each.unit.path));
    return ofHeaders.concat(unit.exports(-1, key)?.map((fact) => ({ unit, fact })) ?? []);
  }

  #among(exports: readonly Export[], namespace: Module, unlisted: boolean): readonly Target[] {
    if (!exports.length) return NO_TARGETS;
    const key = namespace.prefix + this.name;
    if (exports.length === 1 && !(this.sought & Sought.Defined)) {
      const [{ unit, fact }] = exports;
      const targets = fact.name === key && fact.unlisted === unlisted ? unit.targets(fact.term) : NO_TARGETS;
      return targets.length && this.suits(targets[0]) ? targets : NO_TARGETS;
    }
    const named = exports.filter(({ fact }) => fact.name === key && fact.unlisted === unlisted);
    let found = gather(named, targetsOfExport).filter(this.suits);
    if (this.sought & Sought.Defined) return found.filter((target) => !isPrototype(target));
    if (found.length < 2 || this.sought & Sought.Implied) return found;
    // A struct may share its name with a function, and with the typedef that stands for it.
    if (!found.every(isAType)) found = found.filter((target) => !isAType(target) || !(this.sought & Space.Value));
    return found.some((target) => isAType(target) && !isPrototype(target))
      ? found.filter((target) => !isPrototype(target))
      : found;
  }

  #outOfSight(candidates: readonly Target[]): readonly Target[] {
    const { unit } = this;
    const sources = unit.rules.translationUnits!;
    const isHeader = !sources.test(unit.path);
    const isShared = (target: Target) => !sources.test(pathOf(target));
    const isRecord = ({ declaration }: Target) => isNominal(declaration!);
    // A header may count on what is included before it.
    const together = candidates.filter(
      (target) => isHeader && isShared(target) && unit.resolver!.compiledWith!(unit.path, pathOf(target)),
    );
    if (together.length) return together;
    // A type needs only a forward declaration, and a header may leave its definition to a source file.
    const records = nearest(
      unit,
      candidates.filter((target) => isRecord(target) && isShared(target)),
    );
    if (records.length) return records.length > 1 ? guesses(records) : records;
    const opaque = candidates.filter(
      (target) => isHeader && isRecord(target) && unit.resolver!.compiledWith!(unit.path, pathOf(target)),
    );
    if (opaque.length && (this.sought & Sought.Defined || opaque.length === 1 || this.name.includes(".")))
      return opaque;
    const tagged = this.sought & Sought.Defined ? nearest(unit, candidates.filter(isRecord)) : [];
    if (tagged.length) return tagged.length > 1 ? guesses(tagged) : tagged;
    const isReachable = (target: Target) =>
      isShared(target) || isExternal(target) || (isHeader && unit.resolver!.compiledWith!(unit.path, pathOf(target)));
    return guesses(nearest(unit, candidates.filter(isReachable)));
  }
}

function targetsOfExport({ unit, fact }: Export): readonly Target[] {
  return unit.targets(fact.term);
}

export function pathOf({ declaration }: Target): string {
  return declaration!.unit.path;
}

function isAType({ declaration }: Target): boolean {
  return declaration !== undefined && isType(declaration);
}

export function isPrototype({ declaration }: Target): boolean {
  return declaration !== undefined && (declaration.symbol.flags & SymbolFlag.Abstract) !== 0;
}

/** A function or a variable that the linker of the build can find. */
function isExternal({ declaration }: Target): boolean {
  const { flags, kind } = declaration!.symbol;
  const isLinked = kind === "variable" || kind === "constant" || (isCallable(declaration!) && kind !== "macro");
  return isLinked && (flags & (SymbolFlag.Exported | SymbolFlag.Static)) === SymbolFlag.Exported;
}

/** Those in the nearest folder. Tests and copies of other projects serve only themselves. */
export function nearest({ path }: Unit, targets: readonly Target[]): readonly Target[] {
  const serves = (home: string) => [isTestPath, isVendoredPath].every((isApart) => !isApart(home) || isApart(path));
  const serving = targets.filter((target) => serves(pathOf(target)));
  const closeness = serving.map((target) => sharedFolderLength(path, pathOf(target)));
  const closest = closeness.reduce((a, b) => Math.max(a, b), 0);
  return serving.filter((_, index) => closeness[index] === closest);
}

export function guesses(targets: readonly Target[]): readonly Target[] {
  return targets.map((target) => ({ ...target, isIndirect: true }));
}
