// The declarations of a name that a place can see through its imports, and which of them are of the kind sought.
import type { Module } from "../../languages/language.js";
import { sharedFolderLength } from "../../languages/paths.js";
import { Space } from "../../languages/reading/scopes.js";
import { EVERY_NAME, SymbolFlag } from "../../model/facts.js";
import { itemsOf, Op, operandA, operandB, operandC, opOf, Sought, type Term } from "../../model/terms.js";
import { isCallable, isExtension, isType, typeParametersOf, valueOfTarget } from "../declarations.js";
import { IncludedSearch } from "../includes/visibility.js";
import {
  FOREIGN_TARGETS,
  gather,
  Is,
  NO_TARGETS,
  OUTSIDE_TARGETS,
  onlyValue,
  type Target,
  targetsOf,
  type Unit,
  type Value,
} from "../values.js";
import { isDuplicate, isOpaque, isStatic, typeOf } from "./targets.js";

export class NameInSight {
  readonly name: string;
  readonly sought: number;
  readonly scopes: Term;
  protected included: IncludedSearch | undefined;

  constructor(
    readonly unit: Unit,
    lookup: Term,
  ) {
    const { terms, names } = unit.facts;
    this.name = names[operandA(terms, lookup)];
    this.scopes = operandB(terms, lookup);
    this.sought = operandC(terms, lookup);
  }

  protected declaredIn(scope: Term): readonly Target[] {
    const { unit, name } = this;
    const { terms } = unit.facts;
    const op = opOf(terms, scope);
    if (op === Op.Record) {
      const entry = unit.entries(scope).get(name);
      const named = entry === undefined ? NO_TARGETS : unit.targets(entry);
      return named[0] === FOREIGN_TARGETS[0] && named.length === 1 ? OUTSIDE_TARGETS : named;
    }
    let found = NO_TARGETS;
    const wildcards = op === Op.List ? itemsOf(terms, scope) : [scope];
    const sources = unit.rules.reexports
      ? wildcards.flatMap((each) => unit.targets(each)).map(valueOfTarget)
      : wildcards.map((each) => unit.evaluate(each));
    for (const source of sources) {
      const members = this.#importedFrom(source);
      if (members.length) found = found.length ? gather([found, members], (each) => each) : members;
      // A namespace that encloses the code offers those inside it too.
      else if (op === Op.Import && source.is === Is.Module && this.sought & Sought.Qualifier) {
        const module = unit.resolver?.submodule?.(source.module, name);
        if (module) return onlyValue({ is: Is.Module, module, importer: unit });
      }
    }
    return this.nearest(found);
  }

  #importedFrom(source: Value): readonly Target[] {
    if (this.unit.rules.reexports)
      return source.is < Is.Module ? NO_TARGETS : this.unit.member(source, this.name).filter((each) => !isOpaque(each));
    if (source.is === Is.Library && this.unit.rules.translationUnits)
      return targetsOf(source.prelude.children(-1, this.name) ?? []);
    return source.is === Is.Module ? this.exportsOf(source.module) : this.staticsOf(source);
  }

  protected exportsOf(module: Module): readonly Target[] {
    if (this.unit.rules.translationUnits) {
      this.included ??= new IncludedSearch(this.unit, this.name, this.sought, (target) => this.suits(target));
      return this.included.in(module);
    }
    const exports = this.unit.moduleExports(module, module.prefix ? module.prefix + this.name : this.name);
    return exports.length ? gather(exports, ({ unit, fact }) => unit.targets(fact.term)) : NO_TARGETS;
  }

  protected staticsOf(type: Value): readonly Target[] {
    if (type.is !== Is.Static && type.is !== Is.Instance) return NO_TARGETS;
    return this.unit.member(typeOf(type), this.name).filter(isStatic);
  }

  protected ambient(): readonly Target[] {
    const { unit } = this;
    const modules = unit.resolver?.ambient?.(unit.path);
    if (!modules?.length) return NO_TARGETS;
    const found: Target[] = [];
    for (const module of modules) {
      found.push(...this.exportsOf(module));
      for (const wildcard of unit.moduleExports(module, (module.prefix ?? "") + EVERY_NAME))
        found.push(...this.#importedFrom(wildcard.unit.evaluate(wildcard.fact.term)));
    }
    return this.nearest(found);
  }

  protected suits(target: Target): boolean {
    const { declaration, value } = target;
    const { sought } = this;
    if (isOpaque(target)) return false;
    if (!declaration && (this.unit.rules.overloads || value!.is <= Is.Module)) return true;
    if (value || !declaration)
      return Boolean(sought & (value!.is === Is.Function ? Space.Callable : Space.Value | Space.Type));
    if (!this.#sees(target)) return false;
    if (declaration.symbol.kind === "macro") return true;
    if (!isType(declaration)) return Boolean(sought & (isCallable(declaration) ? Space.Callable : Space.Value));
    const arity = sought >> Sought.ArityShift;
    return Boolean(sought & Space.Type) && (!arity || typeParametersOf(declaration).length === arity - 1);
  }

  #sees({ declaration }: Target): boolean {
    const { unit } = this;
    if (!declaration || declaration.unit === unit || declaration.unit.file < 0) return true;
    if (declaration.symbol.flags & SymbolFlag.Private) return false;
    const isTopLevel = declaration.symbol.parent < 0 || isExtension(declaration);
    const seen = isTopLevel ? unit.resolver?.projects?.(unit.path) : undefined;
    const home = seen?.length ? unit.resolver!.projects!(declaration.unit.path)[0] : undefined;
    return !home || seen!.includes(home);
  }

  /** Where several modules of a build declare the same thing, the one in the nearest folder is meant. */
  protected nearest(all: readonly Target[]): readonly Target[] {
    if (all.length < 2 || this.unit.rules.translationUnits) return all;
    const targets = all.filter((target) => this.suits(target));
    const closeness = targets.map(({ declaration }) =>
      declaration?.unit === this.unit
        ? Number.POSITIVE_INFINITY
        : sharedFolderLength(this.unit.path, declaration?.unit.path ?? ""),
    );
    return targets.filter((target, index) =>
      targets.every((rival, other) => closeness[other] <= closeness[index] || !isDuplicate(target, rival)),
    );
  }
}
