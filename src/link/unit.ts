import { type LinkRules, type Module, type Resolution, UNRESOLVED } from "../languages/language.js";
import { getOrCompute, groupBy } from "../model/collections.js";
import { CONSTRUCTOR, type ExportFact, type Facts, lastPartOf, type SymbolFact, USING_PREFIX } from "../model/facts.js";
import { operandA, operandB, operandC, type Term, termCount, UNKNOWN } from "../model/terms.js";
import { computeTargets, computeValue } from "./evaluate.js";
import { computeCounterparts } from "./includes/prototypes.js";
import { everyMember, type LookupLog, type LookupSet, resultScope, symbolScope } from "./lookups.js";
import { type Memo, newTable, type Table } from "./memo.js";
import type { Questions } from "./modules.js";
import type { LinkHost } from "./types.js";
import {
  type Declaration,
  type Export,
  Is,
  NO_TARGETS,
  type Target,
  UNKNOWN_TARGETS,
  UNKNOWN_VALUE,
  type Unit,
  type Value,
  type Variable,
} from "./values.js";

/** The symbols that add to a type declared elsewhere: by its name as they write it, then by member. A block has none. */
export type Extensions = Map<string, Map<string | undefined, Declaration[]>>;

/** What a unit asks of the program around it. */
interface Surroundings extends Pick<Unit, "member" | "moduleExports" | "wildcardExports"> {
  readonly host: LinkHost;
  readonly log: LookupLog;
  readonly memo: Memo;
  ambientMember(importer: Unit, module: Module, name: string): readonly Target[];
  exportsNamed(name: string, asker: Unit | string, within: (path: string) => boolean): readonly Export[];
  extensionsIn(module: Module): { scope: LookupSet; index: Extensions };
}

const NO_DECLARATIONS: readonly Declaration[] = [];

export class FileUnit implements Unit {
  readonly prelude: Unit | undefined;
  readonly #values: Table<Value>;
  readonly #targets: Table<readonly Target[]>;
  readonly #declarations: (Declaration | undefined)[];
  /** By symbol, with -1 first. */
  readonly #scopes: Int32Array;
  readonly #variables = new Map<Term, Variable>();
  #results: LookupSet = 0;
  #imports: readonly Resolution[] | undefined;
  #children: (Map<string, Declaration[]> | undefined)[] | undefined;
  #members: Map<number, SymbolFact[]> | undefined;
  #entries: Map<Term, Map<string, Term>> | undefined;
  #named: Map<string, Declaration[]> | undefined;
  #exports: Map<string, ExportFact[]> | undefined;
  #included: Module | undefined;
  #byLastPart: Map<string, Export[]> | undefined;
  #counterparts: Table<readonly Target[]> | undefined;
  #extensions: { lookups: LookupSet; scope: LookupSet; index: Extensions } | undefined;

  constructor(
    private readonly program: Surroundings,
    readonly file: number,
    readonly path: string,
    readonly family: string,
    readonly facts: Facts,
    readonly rules: LinkRules,
    readonly resolver: Questions | undefined,
    /** The look-up of where its imports lead. */
    readonly answers: LookupSet,
    prelude: Unit | undefined,
  ) {
    this.prelude = file < 0 ? this : prelude;
    this.#values = newTable(termCount(facts.terms));
    this.#targets = newTable(termCount(facts.terms));
    this.#declarations = new Array(facts.symbols.length);
    this.#scopes = new Int32Array(facts.symbols.length + 1);
  }

  evaluate(term: Term): Value {
    return term === UNKNOWN
      ? UNKNOWN_VALUE
      : this.program.memo.get(this.#values, term, UNKNOWN_VALUE, this as Unit, computeValue);
  }

  result(signature: Term): Value {
    const { log } = this.program;
    if (this.file >= 0) this.#results ||= log.scope(resultScope(this.path));
    // The function's name was noted by the look-up that found it.
    log.note(this.#results);
    return this.evaluate(operandB(this.facts.terms, signature));
  }

  targets(term: Term): readonly Target[] {
    return this.program.memo.get(this.#targets, term, UNKNOWN_TARGETS, this as Unit, computeTargets);
  }

  member(receiver: Value, name: string): readonly Target[] {
    return this.program.member(receiver, name);
  }

  ambientMember(module: Module, name: string): readonly Target[] {
    return this.program.ambientMember(this, module, name);
  }

  entries(record: Term): ReadonlyMap<string, Term> {
    this.#entries ??= new Map();
    let entries = this.#entries.get(record);
    if (!entries) {
      const { terms, names } = this.facts;
      entries = new Map();
      for (let cell = operandA(terms, record); cell !== UNKNOWN; cell = operandB(terms, cell)) {
        const name = names[operandC(terms, cell)];
        if (!entries.has(name)) entries.set(name, operandA(terms, cell));
      }
      this.#entries.set(record, entries);
    }
    return entries;
  }

  declaration(index: number): Declaration {
    const declaration = this.declarationAt(index);
    this.#note(declaration.symbol.parent, declaration.symbol.name);
    return declaration;
  }

  children(symbol: number, name: string): readonly Declaration[] | undefined {
    this.#note(symbol, name);
    this.#children ??= this.#groupChildren();
    return this.#children[symbol + 1]?.get(name);
  }

  members(symbol: number): readonly SymbolFact[] {
    this.#note(symbol, everyMember(this.facts, symbol));
    this.#members ??= groupBy(this.facts.symbols, ({ parent }) => parent);
    return this.#members.get(symbol) ?? [];
  }

  exports(owner: number, name: string): readonly ExportFact[] | undefined {
    this.#note(owner, name);
    this.#exports ??= groupBy(this.facts.exports, (each) => `${each.owner} ${each.name}`);
    return this.#exports.get(`${owner} ${name}`);
  }

  variable(term: Term): Variable {
    return getOrCompute(this.#variables, term, () => ({ is: Is.Variable, unit: this, term }));
  }

  imported(index: number): Resolution {
    this.program.log.note(this.answers);
    this.#imports ??= this.file < 0 ? [] : this.program.host.modules.imports(this.path);
    return this.#imports[index] ?? UNRESOLVED;
  }

  moduleExports(module: Module, name: string): readonly Export[] {
    return this.program.moduleExports(module, name);
  }

  exportsNamed(name: string): readonly Export[] {
    const { family, program } = this;
    return program.exportsNamed(name, family, (path) => program.host.modules.repo.languageOf(path)?.family === family);
  }

  includedExports(name: string): readonly Export[] {
    this.program.log.note(this.answers);
    return this.program.exportsNamed(name, this, this.#holds());
  }

  includes(path: string): boolean {
    this.program.log.note(this.answers);
    return this.#holds()(path);
  }

  #holds(): (path: string) => boolean {
    this.#included ??= this.resolver!.included!(this.path);
    return this.#included.holds!;
  }

  /** Not recorded: the linker asks `exportsNamed`. */
  ownExportsNamed(name: string): readonly Export[] | undefined {
    if (!this.#byLastPart) {
      const own = this.facts.exports.filter(({ owner, name }) => owner < 0 && name[0] !== USING_PREFIX);
      this.#byLastPart = groupBy(
        own.map((fact) => ({ unit: this, fact })),
        ({ fact }) => lastPartOf(fact.name),
      );
    }
    return this.#byLastPart.get(name);
  }

  counterparts(symbol: number): readonly Target[] {
    this.#counterparts ??= newTable(this.facts.symbols.length);
    return this.program.memo.get(this.#counterparts, symbol, NO_TARGETS, this as Unit, computeCounterparts);
  }

  wildcardExports(module: Module, name: string): readonly Export[] {
    return this.program.wildcardExports(module, name);
  }

  extensions(type: string, member?: string): readonly Declaration[] {
    const { log } = this.program;
    if (!this.#extensions) {
      const start = log.open();
      const module = this.resolver?.extenders?.(this.path);
      const found = module
        ? this.program.extensionsIn(module)
        : { scope: this.#scopeOf(-1), index: indexExtensions([this]) };
      this.#extensions = { lookups: log.close(start), ...found };
    }
    log.note(this.#extensions.lookups);
    log.noteName(this.#extensions.scope, member ?? type);
    return this.#extensions.index.get(type)?.get(member) ?? NO_DECLARATIONS;
  }

  /** For building an index, whose look-ups are recorded in its place. */
  declarationAt(index: number): Declaration {
    this.#declarations[index] ??= { unit: this, index, symbol: this.facts.symbols[index], asType: undefined };
    return this.#declarations[index];
  }

  named(name: string): readonly Declaration[] | undefined {
    this.#named ??= groupBy(
      this.facts.symbols.map((_, index) => this.declarationAt(index)),
      ({ symbol }) => symbol.name,
    );
    return this.#named.get(name);
  }

  #note(within: number, name: string): void {
    this.program.log.noteName(this.#scopeOf(within), name);
  }

  #scopeOf(symbol: number): LookupSet {
    if (this.file < 0) return 0;
    this.#scopes[symbol + 1] ||= this.program.log.scope(symbolScope(this.path, this.facts, symbol));
    return this.#scopes[symbol + 1];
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
      if (kind === "constructor") add(parent, CONSTRUCTOR, this.declarationAt(index));
      // A constructor named after its class does not hide the class.
      if (kind !== "constructor" || symbols[parent]?.name !== name) add(parent, name, this.declarationAt(index));
    }
    return groups;
  }
}

export function indexExtensions(units: readonly FileUnit[]): Extensions {
  const index: Extensions = new Map();
  for (const unit of units) {
    unit.facts.symbols.forEach(({ extending, kind, owner, name }, symbol) => {
      if (extending === UNKNOWN) return;
      const ofType = getOrCompute(index, kind === "impl" ? name : owner, () => new Map());
      getOrCompute(ofType, kind === "impl" ? undefined : name, (): Declaration[] => []).push(
        unit.declarationAt(symbol),
      );
    });
  }
  return index;
}
