import { Space } from "../../languages/reading/scopes.js";
import { NAMESPACE } from "../../model/facts.js";
import { itemsOf, Op, operandA, operandB, opOf, Sought, type Term, UNKNOWN } from "../../model/terms.js";
import { isType, valueOfTarget } from "../declarations.js";
import { companionOf } from "../hierarchy.js";
import { isOutsidePath, moduleTargets, nameOf } from "../names.js";
import { arityOf, returnOf, signaturesOf } from "../signatures.js";
import {
  FOREIGN_TARGETS,
  Is,
  NO_TARGETS,
  OUTSIDE_VALUE,
  onlyValue,
  optionsOf,
  type Target,
  targetsOf,
  UNDECLARED_TARGETS,
  UNKNOWN_TARGETS,
  type Unit,
  type Value,
} from "../values.js";
import { isRoot } from "./assignability.js";
import { methodsOf } from "./class-objects.js";
import { mayExtend } from "./extension-blocks.js";
import { applyExtensions } from "./extensions.js";
import { NameInSight } from "./sight.js";
import { isAnExtension, isCompanions, isOpaque, isStatic, needsReceiver, typeOf } from "./targets.js";

/** Declarations that compete as equals. `scores` say how well each suits the receiver. */
export interface Tier {
  targets: readonly Target[];
  scores?: readonly number[];
}

export interface Found {
  /** The nearest first. */
  tiers: Tier[];
  /** What the name is if it is none of those. */
  otherwise: readonly Target[];
}

/** Searches for a `Lookup` or a `Select`. For a call, it goes on to the tiers that a nearer one does not rule out. */
export function search(unit: Unit, term: Term, isCall: boolean): Found {
  const { terms } = unit.facts;
  if (opOf(terms, term) === Op.Lookup) return new Search(unit, term, isCall).inScope();
  const receiver = unit.evaluate(operandA(terms, term));
  // Its extensions are told apart by its name.
  if (unit.rules.extensionBlocks && receiver.is === Is.Outside && opOf(terms, operandA(terms, term)) === Op.Lookup) {
    const text = nameOf(unit, operandA(terms, term)) ?? "";
    if (/^\p{Lu}/u.test(text))
      return new Search(unit, operandB(terms, term), isCall).inReceiver({ is: Is.Literal, text });
  }
  const isOutside = receiver.is === Is.Unknown && isOutsidePath(unit, operandA(terms, term));
  return new Search(unit, operandB(terms, term), isCall).inReceiver(isOutside ? OUTSIDE_VALUE : receiver);
}

/** In `Color.Red`, `Color` is the type even where a property of that type has its name. */
export function qualifierTargets(unit: Unit, lookup: Term, member: string): readonly Target[] {
  const targets = unit.targets(lookup);
  const value = unit.evaluate(lookup);
  const variable = targets[0]?.declaration;
  if (!variable || isType(variable)) return targets;
  const isOwnType = value.is === Is.Instance && value.declaration.symbol.name === variable.symbol.name;
  return isOwnType && unit.member(value, member).some(isStatic) ? targetsOf([value.declaration]) : targets;
}

class Search extends NameInSight {
  readonly tiers: Tier[] = [];
  /** Extensions of which it is not known that they apply. They come after all else. */
  readonly guesses: Tier[] = [];
  #extensions: (readonly Target[])[] | undefined;

  constructor(
    unit: Unit,
    lookup: Term,
    readonly isCall: boolean,
  ) {
    super(unit, lookup);
  }

  inScope(): Found {
    const { unit, name, tiers } = this;
    const { terms } = unit.facts;
    const { implicitReceivers } = unit.rules;
    const goesOn = this.isCall && implicitReceivers;
    let otherwise = UNDECLARED_TARGETS;
    for (let cell = this.scopes; cell !== UNKNOWN; cell = operandB(terms, cell)) {
      const scope = operandA(terms, cell);
      const receiver = this.#receiverOf(scope);
      if (!receiver) {
        const declared = this.declaredIn(scope);
        // Imported from outside, or from what cannot be found.
        if (declared.length && declared.every(isOpaque)) return this.#found(declared);
        this.#add(declared.filter((target) => this.suits(target) && !isAnExtension(target)));
      } else if (receiver.is !== Is.Nothing) {
        if (optionsOf(receiver).some(({ is }) => is === Is.Unknown)) otherwise = UNKNOWN_TARGETS;
        const all = this.#addMembers(receiver, false);
        if (unit.rules.classObjects && all.includes(UNKNOWN_TARGETS[0])) otherwise = UNKNOWN_TARGETS;
        if (implicitReceivers && (goesOn || !tiers.length)) this.#addExtensions(receiver);
      }
      if (tiers.length && !goesOn) return this.#found(otherwise);
    }
    this.#add(this.ambient().filter((target) => this.suits(target) && !isAnExtension(target)));
    const root =
      tiers.length || !(this.sought & Sought.Qualifier) ? undefined : unit.resolver?.rootModule?.(unit.path, name);
    if (root) return this.#found(moduleTargets(unit, root));
    this.#add(this.included?.elsewhere() ?? NO_TARGETS);
    if (goesOn || !tiers.length)
      this.#add(
        targetsOf(unit.prelude?.children(-1, name) ?? []).filter((each) => this.suits(each) && !isAnExtension(each)),
      );
    return this.#found(otherwise);
  }

  inReceiver(receiver: Value): Found {
    const { unit, name } = this;
    if (receiver.is === Is.Function && name === unit.rules.callMember) return this.#found(onlyValue(receiver));
    if (receiver.is === Is.Module && unit.rules.translationUnits) {
      const declared = this.exportsOf(receiver.module);
      this.#add(declared.length ? declared : this.included!.elsewhere());
      return this.#found(UNDECLARED_TARGETS);
    }
    const all = this.#addMembers(receiver, true);
    if (receiver.is !== Is.Module && receiver.is !== Is.Library && (this.isCall || !this.tiers.length))
      this.#addExtensions(receiver);
    // What is only known to be an object may have been checked for more than that.
    if (isRoot(unit, receiver)) return this.#found(UNKNOWN_TARGETS);
    if (all.every(isOpaque)) return this.#found(all);
    // An overload may be inherited from outside.
    const mayInherit =
      unit.rules.argumentLabels && this.isCall && unit.member(typeOf(receiver), "") === FOREIGN_TARGETS;
    return this.#found(mayInherit ? FOREIGN_TARGETS : UNKNOWN_TARGETS);
  }

  #found(otherwise: readonly Target[]): Found {
    return { tiers: this.guesses.length ? this.tiers.concat(this.guesses) : this.tiers, otherwise };
  }

  #add(targets: readonly Target[]): void {
    if (targets.length) this.tiers.push({ targets });
  }

  /** The value whose members a scope offers; undefined for a scope of declarations. */
  #receiverOf(scope: Term): Value | undefined {
    const op = opOf(this.unit.facts.terms, scope);
    return op === Op.Record || op === Op.List || op === Op.Import ? undefined : this.unit.evaluate(scope);
  }

  /** Returns all of that name, suitable or not. */
  #addMembers(receiver: Value, isWritten: boolean): readonly Target[] {
    const { unit, name } = this;
    if (unit.rules.classObjects) return this.#addOfObject(receiver);
    const isNamespace = receiver.is === Is.Module && unit.rules.translationUnits;
    const all = isNamespace ? this.exportsOf(receiver.module) : unit.member(typeOf(receiver), name);
    if (receiver.is === Is.Module || receiver.is === Is.Library) {
      this.#add(this.nearest(all).filter((target) => this.suits(target)));
      return all;
    }
    let members = all.filter((target) => this.suits(target) && !needsReceiver(target));
    if (!members.length && receiver.is >= Is.Instance) members = this.#accessors(receiver, all);
    if (receiver.is === Is.Static) {
      this.#add(members.filter(isStatic));
      const companion = companionOf(receiver);
      if (companion) this.#addMembers(companion, isWritten);
      // As in a reference to a method.
      if (isWritten && !this.tiers.length) this.#add(members);
    } else if ((unit.rules.extensionBlocks || !unit.rules.overloads) && !members.every(isStatic))
      this.#add(members.filter((target) => !isCompanions(target)));
    else this.#add(unit.rules.companionMember ? members.filter((target) => !isCompanions(target)) : members);
    return all;
  }

  #addOfObject(receiver: Value): readonly Target[] {
    const { unit, name, sought } = this;
    if (sought & Space.Type) {
      for (const { value } of unit.member(typeOf(receiver), NAMESPACE))
        if (value?.is === Is.Module) this.#add(this.exportsOf(value.module).filter((target) => this.suits(target)));
      return NO_TARGETS;
    }
    const all = methodsOf(unit, receiver, name);
    this.#add(all.filter((target) => this.suits(target)));
    // What is assigned may have a setter and no attribute.
    return all.every(isOpaque) ? all : FOREIGN_TARGETS;
  }

  /** Properties that this language calls as methods, or methods that it reads as properties. */
  #accessors(receiver: Value, namesakes: readonly Target[]): Target[] {
    const { unit, name, sought } = this;
    const alias = unit.rules.accessorAlias?.(name, sought);
    if (alias === undefined) return [];
    const aliased = alias === name ? namesakes : unit.member(typeOf(receiver), alias);
    if (!(sought & Space.Value))
      return [...aliased, ...namesakes].filter(({ declaration }) => declaration?.symbol.kind === "property");
    return aliased.flatMap((target) => {
      if (!target.declaration || target.declaration.unit.rules === unit.rules) return [];
      const [signature] = signaturesOf(valueOfTarget(target));
      const isAccessor = signature && arityOf(signature)[0] === (sought & Sought.Assigned ? 1 : 0);
      return isAccessor ? [{ ...target, value: returnOf(signature) }] : [];
    });
  }

  #addExtensions(receiver: Value): void {
    if (this.unit.resolver?.extenders) return void this.#addFromAnywhere(typeOf(receiver));
    if (this.scopes === UNKNOWN || !(this.sought & (Space.Value | Space.Callable))) return;
    this.#extensions ??= this.#extensionsInSight();
    for (const extensions of this.#extensions) {
      const { certain, guessed } = applyExtensions(this.unit, extensions, receiver);
      if (certain.targets.length) this.tiers.push(certain);
      if (guessed.targets.length) this.guesses.push(guessed);
    }
  }

  #addFromAnywhere(receiver: Value): void {
    const { unit } = this;
    const module = this.scopes === UNKNOWN ? undefined : unit.resolver?.extenders?.(unit.path);
    const named = module ? this.exportsOf(module) : NO_TARGETS;
    const found = named.filter(
      (each) => isAnExtension(each) && this.suits(each) && (!unit.rules.extensionBlocks || mayExtend(each, receiver)),
    );
    if (!found.length) return;
    const types = found.filter(({ declaration }) => isType(declaration!));
    this.#add(types);
    const { certain, guessed } = applyExtensions(
      unit,
      this.nearest(found.filter((each) => !types.includes(each))),
      receiver,
    );
    if (certain.targets.length) this.tiers.push(certain);
    if (guessed.targets.length) this.guesses.push(guessed);
  }

  /** By scope, the nearest first. */
  #extensionsInSight(): (readonly Target[])[] {
    const { unit, name } = this;
    const found: (readonly Target[])[] = [];
    const add = (targets: readonly Target[]) => {
      if (targets.some(isAnExtension)) found.push(targets.filter((each) => isAnExtension(each) && this.suits(each)));
    };
    for (const scope of itemsOf(unit.facts.terms, this.scopes)) {
      const receiver = this.#receiverOf(scope);
      if (!receiver) add(this.declaredIn(scope));
      else if (receiver.is !== Is.Static) add(unit.member(receiver, name));
      else {
        add(this.staticsOf(receiver));
        const companion = companionOf(receiver);
        if (companion) add(unit.member(companion, name));
      }
    }
    add(this.ambient());
    add(targetsOf(unit.prelude?.named(name) ?? []));
    return found;
  }
}
