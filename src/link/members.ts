import type { Module } from "../languages/language.js";
import { AMBIENT_PREFIX, CONSTRUCTOR, EVERY_NAME, SymbolFlag, WHOLE_MODULE } from "../model/facts.js";
import { itemsOf, Op, operandA, operandB, opOf } from "../model/terms.js";
import { instanceOf, isNominal, mergedWith, valueOfTargets } from "./declarations.js";
import { overrides, withInherited } from "./hiding.js";
import { basesOf, boundOf, extensionsOf, substitutionsIn } from "./hierarchy.js";
import {
  type Declaration,
  type Deferred,
  type Export,
  FOREIGN_TARGETS,
  gather,
  type Instance,
  Is,
  inRole,
  NO_TARGETS,
  onlyValue,
  optionsOf,
  type Substitutions,
  substitute,
  type Target,
  targetOf,
  targetsOf,
  UNKNOWN_TARGETS,
  type Unit,
  type Value,
} from "./values.js";

/** One search for a name, through bases, spreads and re-exports. */
interface Search {
  name: string;
  isStatic: boolean;
  /** Reached through a wildcard, which passes over unlisted exports. */
  throughWildcard: boolean;
  /** What has been searched, so that cycles end. */
  seen: unknown[];
  /** The search met something whose members are not known, or something from outside. */
  metUnknown: boolean;
  metOutside: boolean;
}

const MAX_SEARCHED = 2000;

/** What `receiver.name` leads to. Where the receiver may be of several types, that is a member of each. */
export function memberOf(receiver: Value, name: string): readonly Target[] {
  if (receiver.is === Is.Union) return gather(receiver.options, (option) => memberOfOption(option, name));
  const search = startSearch(name, false);
  const found = find(receiver, receiver, search);
  if (found.length) return found;
  const fallback = undeclaredMember(receiver, name);
  if (fallback.length) return fallback;
  return search.metOutside && !search.metUnknown ? FOREIGN_TARGETS : UNKNOWN_TARGETS;
}

/** Unions are made anew at each narrowing, but their options stay, and a unit remembers the members of those. */
export function memberOfOption(option: Value, name: string): readonly Target[] {
  if (option.is === Is.Record) return option.unit.member(option, name);
  return option.is === Is.Instance ? option.declaration.unit.member(option, name) : memberOf(option, name);
}

/** Only what `receiver` is known to have. */
export function declaredMember(receiver: Value, name: string, throughWildcard = false): readonly Target[] {
  return find(receiver, receiver, startSearch(name, throughWildcard));
}

/** The value of a member that the language's rules name, if the receiver declares it. */
export function ruleMember(receiver: Value, name: string | undefined): Value | undefined {
  const found = name === undefined ? NO_TARGETS : declaredMember(receiver, name);
  return found.length ? valueOfTargets(found) : undefined;
}

/** What a module is apart from its members, as `module.exports = f` makes it a function. */
export function wholeOf(importer: Unit, module: Module): readonly Target[] {
  return exported(importer.moduleExports(module, WHOLE_MODULE), false);
}

function startSearch(name: string, throughWildcard: boolean): Search {
  return { name, isStatic: false, throughWildcard, seen: [], metUnknown: false, metOutside: false };
}

function find(value: Value, self: Value, search: Search): readonly Target[] {
  switch (value.is) {
    case Is.Instance:
      return findInInstance(value, self, search);
    case Is.Static:
      search.isStatic = true;
      return find(value.of, self === value ? value.of : self, search);
    case Is.Module:
      return findInModule(value.importer, value.module, search);
    case Is.Record:
      return findInRecord(value, search);
    case Is.Tuple:
      return find(value.members, self, search);
    case Is.Union:
      return gather(value.options, (option) => find(option, self === value ? option : self, search));
    case Is.Variable:
      return visit(search, value) ? find(boundOf(value), self, search) : NO_TARGETS;
    case Is.Library: {
      const declared = value.prelude.children(-1, search.name);
      return declared ? targetsOf(declared) : search.throughWildcard ? NO_TARGETS : onlyValue(value);
    }
    case Is.Outside:
    case Is.Literal:
      search.metOutside = true;
      return NO_TARGETS;
    default:
      search.metUnknown = true;
      return NO_TARGETS;
  }
}

function visit(search: Search, place: unknown): boolean {
  if (search.seen.length > MAX_SEARCHED || search.seen.includes(place)) return false;
  search.seen.push(place);
  return true;
}

function findInInstance(instance: Instance, self: Value, search: Search): readonly Target[] {
  const { declaration } = instance;
  if (!visit(search, declaration)) return NO_TARGETS;
  const receiver = instance.role === "super" && self === instance ? inRole(instance, "self") : self;
  const own = instance.role === "super" ? NO_TARGETS : ownMembers(instance, receiver, search);
  // An overload may be inherited while others of its name, or a field, are declared here. No constructor is.
  const { overloads, nominal, separateCallables } = declaration.unit.rules;
  const hidesByKind = nominal && separateCallables && !overloads;
  if (own.length && (!(overloads || hidesByKind) || search.name === CONSTRUCTOR)) return own;
  if (overloads && search.name === CONSTRUCTOR && instance.role !== "super") return NO_TARGETS;
  if (declaration.unit.file < 0) search.metOutside = true;

  let inherited = NO_TARGETS;
  const bases = basesOf(instance);
  for (let i = 0; i < bases.length; i++) {
    const found = find(bases[i], receiver, search);
    if (overloads) inherited = [...inherited, ...found];
    else if (hidesByKind) inherited = withInherited(inherited, found);
    else if (found.length && (!inherited.length || overrides(found[0], inherited[0]))) inherited = found;
  }
  if (!own.length) return inherited;
  if (nominal) return hidesByKind ? withInherited(own, inherited) : [...own, ...inherited];
  const isMethod = (target: Target) => target.declaration?.symbol.kind === "method";
  return [...own, ...(own.every(isMethod) ? inherited : inherited.filter(isMethod))];
}

function ownMembers(instance: Instance, self: Value, search: Search): readonly Target[] {
  const { name } = search;
  let found: Target[] = [];
  const parts = mergedWith(instance.declaration);
  for (let i = 0; i < parts.length; i++) {
    const declaration = parts[i];
    const { unit, index, symbol } = declaration;
    if (symbol.kind === "function") continue;
    const members = unit.children(index, name);
    if (members) found.push(...targetsOf(members, substitutionsIn(declaration, instance, self)));
    const generated = unit.rules.nominal ? unit.exports(index, name) : undefined;
    for (const { term } of generated ?? [])
      found.push(...seenThrough(unit.targets(term), substitutionsIn(declaration, instance, self)));
    if (symbol.kind === "module" && !found.length)
      found = [
        ...findInExports(namespaceExports(declaration, name), namespaceExports(declaration, EVERY_NAME), search),
      ];
  }
  const extensions = extensionsOf(instance, self, name);
  for (let i = 0; i < extensions.length; i++) {
    const { declaration, substitutions } = extensions[i];
    const { unit, index, symbol } = declaration;
    found.push(...targetsOf(symbol.kind === "impl" ? unit.children(index, name)! : [declaration], substitutions));
  }
  // The result is remembered, and an array that was pushed to has room for 17.
  if (found.length < 2) return found.slice();
  const sameSide = found.filter(
    ({ declaration }) => Boolean(declaration && declaration.symbol.flags & SymbolFlag.Static) === search.isStatic,
  );
  return sameSide.length && !instance.declaration.unit.rules.separateCallables ? sameSide : found;
}

function findInRecord({ unit, term, substitutions }: Deferred<Is.Record>, search: Search): readonly Target[] {
  const { terms } = unit.facts;
  const entry = unit.entries(term).get(search.name);
  if (entry !== undefined) {
    // In `{ parse }`, a use of the property is likely a use of the function, but the property can be set to another.
    const passesOn = opOf(terms, entry) === Op.Local ? unit.targets(operandA(terms, entry))[0]?.declaration : undefined;
    if (passesOn?.symbol.name === search.name) {
      return [
        {
          declaration: passesOn,
          value: substitute(unit.evaluate(entry), substitutions),
          substitutions,
          isIndirect: true,
        },
      ];
    }
    return seenThrough(unit.targets(entry), substitutions);
  }
  if (search.seen.push(term) > 16) return NO_TARGETS;
  const spreads = itemsOf(terms, operandB(terms, term));
  for (let i = 0; i < spreads.length; i++) {
    const value = substitute(unit.evaluate(spreads[i]), substitutions);
    const found = find(value, value, search);
    if (found.length) return found;
  }
  return NO_TARGETS;
}

function seenThrough(targets: readonly Target[], substitutions: Substitutions): readonly Target[] {
  if (!substitutions.length) return targets;
  return targets.map((target) => ({
    declaration: target.declaration,
    value: target.value && substitute(target.value, substitutions),
    substitutions: target.substitutions.concat(substitutions),
    isIndirect: target.isIndirect,
  }));
}

function findInModule(importer: Unit, module: Module, search: Search): readonly Target[] {
  if (!visit(search, module.id)) return NO_TARGETS;
  const { name, throughWildcard } = search;
  const found = findInExports(
    importer.moduleExports(module, module.prefix ? module.prefix + name : name),
    importer.wildcardExports(module, name),
    search,
  );
  if (found.length && found !== UNKNOWN_TARGETS) return found;
  const submodule = throughWildcard ? undefined : importer.resolver?.submodule?.(module, name);
  if (submodule) return onlyValue({ is: Is.Module, module: submodule, importer });
  if (found.length) return found;
  // An exported macro is named through its package, whichever file defines it.
  const namesMacros =
    importer.rules.macrosDeclare && !throughWildcard && !module.isPackage && module.files.length === 1;
  for (const ambient of (namesMacros && importer.resolver?.ambient?.(module.files[0])) || []) {
    const macros = findInModule(importer, ambient, startSearch(AMBIENT_PREFIX + name, true));
    if (macros.length) return macros;
  }
  const whole = wholeOf(importer, module);
  return whole.length ? membersOfTargets(whole, name, (value) => find(value, value, search)) : NO_TARGETS;
}

function findInExports(named: readonly Export[], wildcards: readonly Export[], search: Search): readonly Target[] {
  const { throughWildcard } = search;
  const direct = exported(named, throughWildcard);
  if (direct.length) return direct;
  for (let i = 0; i < wildcards.length; i++) {
    const { unit, fact } = wildcards[i];
    const source = unit.evaluate(fact.term);
    search.throughWildcard = true;
    const found = find(source, source, search);
    search.throughWildcard = throughWildcard;
    if (found.length) return found;
  }
  return NO_TARGETS;
}

function namespaceExports({ unit, index }: Declaration, name: string): Export[] {
  return unit.exports(index, name)?.map((fact) => ({ unit, fact })) ?? [];
}

function exported(all: readonly Export[], throughWildcard: boolean): readonly Target[] {
  const exports = throughWildcard && all.length ? all.filter(({ fact }) => !fact.unlisted) : all;
  if (exports.length < 2) return exports.length ? exports[0].unit.targets(exports[0].fact.term) : NO_TARGETS;
  return gather(exports, ({ unit, fact }) => unit.targets(fact.term));
}

/** Members of what `targets` denote: those attached to the variable or function itself, else those of its value. */
export function membersOfTargets(
  targets: readonly Target[],
  name: string,
  ofValue: (value: Value) => readonly Target[],
): readonly Target[] {
  const holder = targets[0]?.declaration;
  if (holder?.unit.extensions(holder.symbol.name, name).length && !isNominal(holder)) {
    const attached = extensionsOf(instanceOf(holder, []), undefined, name);
    if (attached.length) return attached.map(({ declaration }) => targetOf(declaration));
  }
  return ofValue(valueOfTargets(targets));
}

/** What the language's rules give for a name that the receiver does not declare. */
function undeclaredMember(receiver: Value, name: string, forwards = 0): readonly Target[] {
  if (receiver.is === Is.Module && name === receiver.importer.rules.defaultExport) {
    return onlyValue(receiver, wholeOf(receiver.importer, receiver.module)[0]?.declaration);
  }
  const unit =
    receiver.is === Is.Instance ? receiver.declaration.unit : receiver.is === Is.Record ? receiver.unit : undefined;
  if (
    receiver.is === Is.Static &&
    receiver.of.is === Is.Instance &&
    name === receiver.of.declaration.unit.rules.defaultExport
  ) {
    return receiver.of.declaration.unit.file < 0 ? onlyValue(receiver) : NO_TARGETS;
  }
  const any = unit?.rules.anyMember ? declaredMember(receiver, unit.rules.anyMember).at(0) : undefined;
  if (any) {
    const declared = valueOfTargets([any]);
    const isAccessor = any.declaration?.symbol.kind === "method" && declared.is === Is.Function;
    const value = isAccessor ? substitute(declared.unit.result(declared.term), declared.substitutions) : declared;
    return value.is === Is.Unknown || value.is === Is.Variable || value.is === Is.Nothing
      ? UNKNOWN_TARGETS
      : onlyValue(value);
  }
  const forward = forwards < 4 ? ruleMember(receiver, unit?.rules.forwardMember) : undefined;
  if (!forward) return NO_TARGETS;
  return optionsOf(forward.is === Is.Static ? forward.of : forward).flatMap((inner) => {
    const found = declaredMember(inner, name);
    return found.length
      ? found
      : inner.is === Is.Unknown || inner.is === Is.Variable
        ? UNKNOWN_TARGETS
        : undeclaredMember(inner, name, forwards + 1);
  });
}
