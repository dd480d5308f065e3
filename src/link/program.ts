import {
  type Language,
  type LanguageSupport,
  type LinkRules,
  type Module,
  type Resolution,
  type Resolver,
  UNRESOLVED,
} from "../languages/language.js";
import { groupBy } from "../languages/paths.js";
import { languageOfPath } from "../languages/registry.js";
import { CONSTRUCTOR, type ExportFact, type Facts } from "../model/facts.js";
import { TERM_STRIDE, type Term, UNKNOWN } from "../model/terms.js";
import { computeTargets, computeValue } from "./evaluate.js";
import { memberOf } from "./members.js";
import { Memo, type Table } from "./memo.js";
import type { LinkHost } from "./types.js";
import {
  type Declaration,
  type Export,
  Is,
  type Target,
  UNKNOWN_TARGETS,
  UNKNOWN_VALUE,
  type Unit,
  type Value,
  type Variable,
} from "./values.js";

const NO_EXPORTS: readonly Export[] = [];
const NO_DECLARATIONS: readonly Declaration[] = [];

/** The files of one link, each opened when something first looks into it. */
export class Program {
  readonly memo = new Memo();
  readonly #units: (Unit | null | undefined)[] = [];
  readonly #imports: (readonly Resolution[] | undefined)[] = [];
  readonly #resolvers = new Map<string, Resolver | undefined>();
  readonly #preludes = new Map<string, Unit | undefined>();
  readonly #exports = new Map<string, Map<string, Export[]>>();
  readonly #extensions = new Map<string, Map<string, Declaration[]>>();
  readonly #members: Table<readonly Target[]> = [];
  /** Places in `#members`, by receiver and name. */
  readonly #memberSlots = new Map<Value | string, Map<string, number>>();
  readonly #files: Map<string, number>;

  constructor(
    readonly host: LinkHost,
    private readonly supports: Map<Language, LanguageSupport>,
  ) {
    this.#files = new Map(host.paths.map((path, file) => [path, file]));
  }

  unit(file: number): Unit | undefined {
    if (this.#units[file] === undefined) {
      const facts = this.host.facts(file);
      const path = this.host.paths[file];
      const language = languageOfPath(path)!;
      this.#units[file] = facts
        ? new FileUnit(
            this,
            file,
            path,
            facts,
            this.#rulesOf(language),
            this.#resolverOf(language),
            this.#preludeOf(language),
          )
        : null;
    }
    return this.#units[file] ?? undefined;
  }

  imports(file: number): readonly Resolution[] {
    if (!this.#imports[file]) {
      const path = this.host.paths[file];
      const resolver = this.#resolverOf(languageOfPath(path)!);
      const imports = this.host.repo.header(path)?.imports ?? [];
      this.#imports[file] = imports.map((imported) => resolver?.resolve(path, imported) ?? UNRESOLVED);
    }
    return this.#imports[file];
  }

  providers(file: number): readonly Module[] {
    const path = this.host.paths[file];
    return this.#resolverOf(languageOfPath(path)!)?.providers?.(path) ?? [];
  }

  /** Many files ask for the same members of the same types, and searching a union or a hierarchy is the linker's main cost. */
  member(receiver: Value, name: string): readonly Target[] {
    if (receiver.is === Is.Unknown) return UNKNOWN_TARGETS;
    if (!isShared(receiver)) return memberOf(receiver, name);
    const key = receiver.is === Is.Module ? receiver.module.id : receiver;
    const slots = this.#memberSlots.get(key) ?? this.#memberSlots.set(key, new Map()).get(key)!;
    const slot = slots.get(name) ?? slots.set(name, this.#members.push(undefined) - 1).get(name)!;
    return this.memo.get(this.#members, slot, UNKNOWN_TARGETS, receiver, () => memberOf(receiver, name));
  }

  moduleExports(module: Module, name: string): readonly Export[] {
    let byName = this.#exports.get(module.id);
    if (!byName) {
      byName = new Map();
      for (const unit of this.#unitsOf(module)) {
        for (const fact of unit.facts.exports) {
          if (fact.owner < 0 && !byName.get(fact.name)?.push({ unit, fact })) byName.set(fact.name, [{ unit, fact }]);
        }
      }
      this.#exports.set(module.id, byName);
    }
    return byName.get(name) ?? NO_EXPORTS;
  }

  /** The symbols of `module` that add to a type declared elsewhere, by that type's name as they write it: `Type` for a block, `Type.name` for one member. */
  extensions(module: Module): Map<string, Declaration[]> {
    return remembered(this.#extensions, module.id, () => indexExtensions(this.#unitsOf(module)));
  }

  #unitsOf(module: Module): Unit[] {
    const units: Unit[] = [];
    for (const path of module.files) {
      const file = this.#files.get(path);
      const unit = file === undefined ? undefined : this.unit(file);
      if (unit) units.push(unit);
    }
    return units;
  }

  #rulesOf(language: Language): LinkRules {
    return this.supports.get(language)?.rules ?? {};
  }

  #resolverOf(language: Language): Resolver | undefined {
    return remembered(this.#resolvers, language.family, () =>
      this.supports.get(language)?.createResolver?.(this.host.repo),
    );
  }

  #preludeOf(language: Language): Unit | undefined {
    return remembered(this.#preludes, language.prelude ?? "", () => {
      const facts = language.prelude ? this.host.prelude(languageOfPath(language.prelude)!) : undefined;
      return facts && new FileUnit(this, -1, "", facts, this.#rulesOf(language), this.#resolverOf(language), undefined);
    });
  }
}

class FileUnit implements Unit {
  readonly prelude: Unit | undefined;
  readonly #values: Table<Value>;
  readonly #targets: Table<readonly Target[]>;
  readonly #declarations: (Declaration | undefined)[];
  readonly #variables = new Map<Term, Variable>();
  #children: (Map<string, Declaration[]> | undefined)[] | undefined;
  #entries: Map<Term, Map<string, Term>> | undefined;
  #named: Map<string, Declaration[]> | undefined;
  #exports: Map<string, ExportFact[]> | undefined;
  #extensions: Map<string, Declaration[]> | undefined;

  constructor(
    private readonly program: Program,
    readonly file: number,
    readonly path: string,
    readonly facts: Facts,
    readonly rules: LinkRules,
    readonly resolver: Resolver | undefined,
    prelude: Unit | undefined,
  ) {
    this.prelude = file < 0 ? this : prelude;
    this.#values = new Array(facts.terms.length / TERM_STRIDE);
    this.#targets = new Array(facts.terms.length / TERM_STRIDE);
    this.#declarations = new Array(facts.symbols.length);
  }

  evaluate(term: Term): Value {
    return term === UNKNOWN
      ? UNKNOWN_VALUE
      : this.program.memo.get(this.#values, term, UNKNOWN_VALUE, this as Unit, computeValue);
  }

  targets(term: Term): readonly Target[] {
    return this.program.memo.get(this.#targets, term, UNKNOWN_TARGETS, this as Unit, computeTargets);
  }

  member(receiver: Value, name: string): readonly Target[] {
    return this.program.member(receiver, name);
  }

  entries(record: Term): ReadonlyMap<string, Term> {
    this.#entries ??= new Map();
    let entries = this.#entries.get(record);
    if (!entries) {
      const { terms, names } = this.facts;
      entries = new Map();
      for (let cell = terms[record * TERM_STRIDE + 1]; cell !== UNKNOWN; cell = terms[cell * TERM_STRIDE + 2]) {
        const name = names[terms[cell * TERM_STRIDE + 3]];
        if (!entries.has(name)) entries.set(name, terms[cell * TERM_STRIDE + 1]);
      }
      this.#entries.set(record, entries);
    }
    return entries;
  }

  declaration(index: number): Declaration {
    this.#declarations[index] ??= { unit: this, index, symbol: this.facts.symbols[index], asType: undefined };
    return this.#declarations[index];
  }

  children(symbol: number, name: string): readonly Declaration[] | undefined {
    this.#children ??= this.#groupChildren();
    return this.#children[symbol + 1]?.get(name);
  }

  named(name: string): readonly Declaration[] | undefined {
    this.#named ??= groupBy(
      this.facts.symbols.map((_, index) => this.declaration(index)),
      ({ symbol }) => symbol.name,
    );
    return this.#named.get(name);
  }

  exports(owner: number, name: string): readonly ExportFact[] | undefined {
    this.#exports ??= groupBy(this.facts.exports, (each) => `${each.owner} ${each.name}`);
    return this.#exports.get(`${owner} ${name}`);
  }

  variable(term: Term): Variable {
    return remembered(this.#variables, term, () => ({ is: Is.Variable, unit: this, term }));
  }

  imported(index: number): Resolution {
    return this.file < 0 ? UNRESOLVED : (this.program.imports(this.file)[index] ?? UNRESOLVED);
  }

  moduleExports(module: Module, name: string): readonly Export[] {
    return this.program.moduleExports(module, name);
  }

  extensions(type: string, member?: string): readonly Declaration[] {
    if (!this.#extensions) {
      const module = this.resolver?.extenders?.(this.path);
      this.#extensions = module ? this.program.extensions(module) : indexExtensions([this]);
    }
    if (this.#extensions.size === 0) return NO_DECLARATIONS;
    return this.#extensions.get(member === undefined ? type : `${type}.${member}`) ?? NO_DECLARATIONS;
  }

  /** By parent, with -1 first, and then by the names under which that finds them. */
  #groupChildren(): (Map<string, Declaration[]> | undefined)[] {
    const { symbols } = this.facts;
    const groups = new Array<Map<string, Declaration[]> | undefined>(symbols.length + 1);
    const add = (parent: number, name: string, declaration: Declaration) => {
      groups[parent + 1] ??= new Map();
      if (!groups[parent + 1]!.get(name)?.push(declaration)) groups[parent + 1]!.set(name, [declaration]);
    };
    for (let index = 0; index < symbols.length; index++) {
      const { name, kind, parent, extending } = symbols[index];
      if (extending !== UNKNOWN) continue;
      if (kind === "constructor") add(parent, CONSTRUCTOR, this.declaration(index));
      // A constructor named after its class does not hide the class.
      if (kind !== "constructor" || symbols[parent]?.name !== name) add(parent, name, this.declaration(index));
    }
    return groups;
  }
}

/** Whether the same value is likely to be asked for its members again. */
function isShared(value: Value): boolean {
  // A file may pass on a name from its submodule of that name, and remembering would take this for a cycle.
  if (value.is === Is.Module) return value.module.files.length > 1 || !value.importer.resolver?.submodule;
  if (value.is === Is.Record) return value.substitutions.length === 0;
  return value.is === Is.Union || (value.is === Is.Instance && value.args.length === 0);
}

function indexExtensions(units: readonly Unit[]): Map<string, Declaration[]> {
  const index = new Map<string, Declaration[]>();
  for (const unit of units) {
    unit.facts.symbols.forEach(({ extending, kind, owner, name }, symbol) => {
      if (extending !== UNKNOWN)
        remembered(index, kind === "impl" ? name : `${owner}.${name}`, () => []).push(unit.declaration(symbol));
    });
  }
  return index;
}

function remembered<Key, T>(map: Map<Key, T>, key: Key, create: () => T): T {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) {
    value = create();
    map.set(key, value);
  }
  return value as T;
}
