import type { Language, Module } from "../languages/language.js";
import { languageOfPath } from "../languages/registry.js";
import { append, getOrCompute, memoize } from "../model/collections.js";
import { AMBIENT_PREFIX, EVERY_NAME, type Facts, WHOLE_MODULE } from "../model/facts.js";
import { LookupLog, type LookupSet, namesakeScope } from "./lookups.js";
import { declaredMember, memberOf } from "./members.js";
import { addKey, Memo, newTable } from "./memo.js";
import { answerScope, type Questions, wildcardScope } from "./modules.js";
import type { LinkHost } from "./types.js";
import { type Extensions, FileUnit, indexExtensions } from "./unit.js";
import {
  type Export,
  Is,
  NO_TARGETS,
  type Target,
  targetsOf,
  UNKNOWN_TARGETS,
  type Unit,
  type Value,
} from "./values.js";
import { indexWildcards } from "./wildcards.js";

/** A module's files, opened. */
interface OpenModule {
  scope: LookupSet;
  units: FileUnit[];
  exports: Map<string, Export[]>;
  extensions: Extensions | undefined;
  wildcards: { scope: LookupSet; find(name: string): readonly Export[] } | undefined;
}

/** The files that define a name, and what each asker found among their exports. */
interface NamedExports {
  scope: LookupSet;
  files: readonly number[];
  found: Map<Unit | string, readonly Export[]>;
}

const NO_EXPORTS: readonly Export[] = [];
/** Up to this many wildcard exports are searched one by one. */
const FEW_WILDCARDS = 8;

/** The files of one link, each opened when something first looks into it. */
export class Program {
  readonly log = new LookupLog();
  readonly memo = new Memo(this.log);
  readonly #units: (FileUnit | null | undefined)[] = [];
  readonly #preludes = new Map<string, Unit | undefined>();
  readonly #modules = new Map<string, OpenModule>();
  readonly #members = newTable<readonly Target[]>();
  /** Keys of `#members`, by receiver and name. */
  readonly #memberKeys = new Map<Value | Module | string, Map<string, number>>();
  readonly #exportsByName = new Map<string, NamedExports>();
  readonly #namesakes = new Map<string, Map<string, readonly Target[]>>();

  constructor(readonly host: LinkHost) {}

  unit(file: number): FileUnit | undefined {
    if (this.#units[file] === undefined) {
      const facts = this.host.facts(file);
      const path = this.host.paths[file];
      const language = this.host.modules.repo.languageOf(path)!;
      this.#units[file] = facts ? this.#open(file, path, facts, language, this.#preludeOf(language)) : null;
    }
    return this.#units[file] ?? undefined;
  }

  /** Many files ask for the same members of the same types, and searching a union or a hierarchy is the linker's main cost. */
  member(receiver: Value, name: string): readonly Target[] {
    if (receiver.is === Is.Unknown) return UNKNOWN_TARGETS;
    if (!isShared(receiver)) return memberOf(receiver, name);
    const key = receiver.is === Is.Module ? receiver.module.id : receiver;
    return this.memo.get(this.#members, this.#keyOf(key, name), UNKNOWN_TARGETS, receiver, () =>
      memberOf(receiver, name),
    );
  }

  /** The same for a module whose names `importer` sees unasked, which every undeclared name of every file is sought in. */
  ambientMember(importer: Unit, module: Module, name: string): readonly Target[] {
    const { declaresAmbient, wildcardsSeeAll } = importer.rules;
    return this.memo.get(this.#members, this.#keyOf(module, name), NO_TARGETS, importer, () =>
      declaredMember(
        { is: Is.Module, module, importer },
        declaresAmbient ? AMBIENT_PREFIX + name : name,
        !wildcardsSeeAll,
      ),
    );
  }

  /** The declarations of a name in a family of languages; none where more than `limit` files have one. */
  declarationsNamed(family: string, name: string, limit: number): readonly Target[] {
    const { host, log } = this;
    log.noteName(log.scope(namesakeScope(name)), name);
    const definers = host.definers(name);
    if (definers.length > limit) return NO_TARGETS;
    return getOrCompute(
      getOrCompute(this.#namesakes, family, () => new Map()),
      name,
      () =>
        definers.flatMap((file) =>
          host.modules.repo.languageOf(host.paths[file])?.family === family
            ? targetsOf(this.unit(file)?.named(name) ?? [])
            : [],
        ),
    );
  }

  /** `within` picks the files, and must be the same for the same `asker`. */
  exportsNamed(name: string, asker: Unit | string, within: (path: string) => boolean): readonly Export[] {
    const { host, log } = this;
    const named = getOrCompute(this.#exportsByName, name, () => ({
      scope: log.scope(namesakeScope(name)),
      files: host.definers(name),
      found: new Map(),
    }));
    log.note(named.scope);
    if (!named.files.length) return NO_EXPORTS;
    const exportsOf = (file: number) =>
      (within(host.paths[file]) && this.unit(file)?.ownExportsNamed(name)) || NO_EXPORTS;
    if (named.files.length === 1) return exportsOf(named.files[0]);
    return getOrCompute(named.found, asker, () => named.files.flatMap(exportsOf));
  }

  moduleExports(module: Module, name: string): readonly Export[] {
    const { scope, exports } = this.#openModule(module);
    this.log.noteName(scope, name);
    return exports.get(name) ?? NO_EXPORTS;
  }

  wildcardExports(module: Module, name: string): readonly Export[] {
    const all = this.moduleExports(module, EVERY_NAME);
    if (all.length <= FEW_WILDCARDS) return all;
    const open = this.#openModule(module);
    const { modules } = this.host;
    if (!open.wildcards) {
      const { files, find } = indexWildcards(all, modules, (source) => this.#openModule(source).exports);
      open.wildcards = { scope: this.log.scope(modules.group(wildcardScope(module), files)), find };
    }
    for (const unit of open.units) this.log.note(unit.answers);
    for (const each of [name, EVERY_NAME, WHOLE_MODULE]) this.log.noteName(open.wildcards.scope, each);
    return open.wildcards.find(name);
  }

  extensionsIn(module: Module): { scope: LookupSet; index: Extensions } {
    const open = this.#openModule(module);
    open.extensions ??= indexExtensions(open.units);
    return { scope: open.scope, index: open.extensions };
  }

  #openModule(module: Module): OpenModule {
    let open = this.#modules.get(module.id);
    if (!open) {
      const units = module.files.flatMap((path) => {
        const file = this.host.fileAt(path);
        return (file >= 0 && this.unit(file)) || [];
      });
      const scope = this.log.scope(this.host.modules.scopeOf(module));
      open = { scope, units, exports: exportsOf(units), extensions: undefined, wildcards: undefined };
      this.#modules.set(module.id, open);
    }
    return open;
  }

  #keyOf(receiver: Value | Module | string, name: string): number {
    const keys = this.#memberKeys.get(receiver) ?? this.#memberKeys.set(receiver, new Map()).get(receiver)!;
    return keys.get(name) ?? keys.set(name, addKey(this.#members)).get(name)!;
  }

  #open(file: number, path: string, facts: Facts, language: Language, prelude: Unit | undefined): FileUnit {
    const rules = this.host.modules.supports.get(language)?.rules ?? {};
    const answers = this.log.scope(answerScope(language.family, path));
    return new FileUnit(
      this,
      file,
      path,
      language.family,
      facts,
      rules,
      this.#questionsOf(language.family),
      answers,
      prelude,
    );
  }

  /** A family's resolver, with each question recorded. */
  readonly #questionsOf = memoize((family: string): Questions | undefined => {
    const { modules } = this.host;
    const resolver = modules.resolverOf(family);
    const scopeOf = memoize((subject: string | Module) => answerScope(family, subject));
    const asker = (method: string) => (subject: string | Module, name?: string) => {
      this.log.note(this.log.scope(scopeOf(subject)));
      return modules.ask(family, scopeOf(subject), subject, method, name);
    };
    return resolver && Object.fromEntries(Object.keys(resolver).map((method) => [method, asker(method)]));
  });

  #preludeOf(language: Language): Unit | undefined {
    return getOrCompute(this.#preludes, language.prelude ?? "", () => {
      const facts = language.prelude ? this.host.prelude(languageOfPath(language.prelude)!) : undefined;
      return facts && this.#open(-1, "", facts, language, undefined);
    });
  }
}

function exportsOf(units: readonly Unit[]): Map<string, Export[]> {
  const byName = new Map<string, Export[]>();
  for (const unit of units) {
    for (const fact of unit.facts.exports) {
      if (fact.owner < 0) append(byName, fact.name, { unit, fact });
    }
  }
  return byName;
}

/** Whether the same value is likely to be asked for its members again. */
function isShared(value: Value): boolean {
  // A file may pass on a name from its submodule of that name, and remembering would take this for a cycle.
  if (value.is === Is.Module) return value.module.files.length > 1 || !value.importer.resolver?.submodule;
  if (value.is === Is.Record) return value.substitutions.length === 0;
  return value.is === Is.Union || (value.is === Is.Instance && value.args.length === 0);
}
