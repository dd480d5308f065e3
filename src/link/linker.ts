import { Space } from "../languages/reading/scopes.js";
import { isTestPath } from "../languages/registry.js";
import { PROTOTYPES, REF_STRIDE, RefField, RefKind, SymbolFlag } from "../model/facts.js";
import { hashBareName, hashName } from "../model/hash.js";
import { Binding } from "../model/snapshot.js";
import { Op, operandA, opOf, type Term } from "../model/terms.js";
import { callAt } from "./arguments.js";
import { calledTargets } from "./calls.js";
import { isCallable, isExtension, pick, valueOfTargets } from "./declarations.js";
import { canHide } from "./hiding.js";
import { emitHints } from "./hints.js";
import { withCounterparts } from "./includes/prototypes.js";
import { nameOf } from "./names.js";
import { unseenMembers } from "./nominal/duck-typing.js";
import { extendsOwnType, isOverridable } from "./nominal/extension-blocks.js";
import { impliedCallees } from "./nominal/resolution.js";
import { isAmbiguous, sameParameters, withoutOverridden } from "./overloads.js";
import { Program } from "./program.js";
import type { Linker, LinkHost, RefSink } from "./types.js";
import {
  type Declaration,
  FOREIGN_TARGETS,
  Is,
  type Target,
  targetOf,
  UNDECLARED_TARGETS,
  UNKNOWN_TARGETS,
  UNKNOWN_VALUE,
  type Unit,
} from "./values.js";

/** A name with more definitions than this is no evidence for any one of them. */
const MAX_CANDIDATES = 4;
const MAX_IMPLEMENTERS = 24;

export function createLinker(host: LinkHost): Linker {
  const program = new Program(host);
  return {
    bindReferences(file, sink) {
      const unit = program.unit(file);
      if (unit) bindReferences(program, unit, sink);
      return program.log.take();
    },
  };
}

function bindReferences(program: Program, unit: Unit, sink: RefSink): void {
  const { refs } = unit.facts;
  for (let row = 0; row < refs.length; row += REF_STRIDE) bindReference(program, unit, row, sink);
}

function bindReference(program: Program, unit: Unit, row: number, sink: RefSink): undefined {
  const { rules } = unit;
  const { refs, terms } = unit.facts;
  const kind: RefKind = refs[row + RefField.Kind];
  const written = refs[row + RefField.Term];
  const isCall = opOf(terms, written) === Op.Call;
  const term = isCall ? operandA(terms, written) : written;
  const op = opOf(terms, term);
  const targets = isCall ? calledTargets(unit, written) : targetsFor(unit, term, kind, refs[row + RefField.Within]);
  emitHints(unit, row, term, targets, sink);

  if (rules.openTypes && op === Op.Member && mayBeTraits(unit, term, targets))
    return emit(unit, row, term, traitMembers(program, unit, term), Binding.Candidate, sink);
  if (op === Op.Named) return emit(unit, row, term, namesakes(program, unit, term), Binding.Candidate, sink);
  if (op === Op.Lookup || op === Op.Select) {
    if (rules.duckTyped && !targets.some(isInRepo))
      emit(unit, row, term, unseenMembers(program, unit, term, targets), Binding.Candidate, sink);
    const callee = isCall && rules.callMember ? valueOfTargets(targets) : UNKNOWN_VALUE;
    emitNominal(program, unit, row, term, targets, callee.is === Is.Static ? asCreation(sink) : sink);
    if (callee.is === Is.Static || callee.is === Is.Instance)
      emitNominal(
        program,
        unit,
        row,
        term,
        impliedCallees(callAt(unit, written), callee),
        callee.is === Is.Static ? asCreation(sink) : sink,
      );
    return;
  }
  const choosesOverload = isCall || (rules.overloads && (kind === RefKind.Call || kind === RefKind.New));
  const isOpen = choosesOverload && isAmbiguous(targets) && (isCall || isFunction(targets[0]));
  emit(unit, row, term, targets, isOpen ? Binding.Candidate : Binding.Resolved, sink);
}

function isInRepo({ declaration }: Target): boolean {
  return declaration !== undefined && declaration.unit.file >= 0;
}

function asCreation(sink: RefSink): RefSink {
  return (binding, file, symbol, _kind, ...place) => sink(binding, file, symbol, RefKind.New, ...place);
}

function emitNominal(
  program: Program,
  unit: Unit,
  row: number,
  term: Term,
  targets: readonly Target[],
  sink: RefSink,
): undefined {
  if (unit.rules.translationUnits && unit.facts.refs[row + RefField.Kind] !== RefKind.Override) {
    const { all, isOpen } = withCounterparts(unit, targets);
    return emit(unit, row, term, all, isOpen ? Binding.Candidate : Binding.Resolved, sink);
  }
  const first = targets[0]?.declaration;
  if (!first || first.unit.file < 0) return emit(unit, row, term, targets, Binding.Resolved, sink);
  const isImport = unit.facts.refs[row + RefField.Kind] === RefKind.Import;
  // With no overloads, several members are those of a union's types, and each is meant.
  const competes = (unit.rules.overloads || first.symbol.parent < 0 || isExtension(first)) && !areVariants(targets);
  const isOpen = competes && targets.length > 1 && !isImport && !(first.symbol.flags & SymbolFlag.Partial);
  const binding = isOpen ? Binding.Candidate : Binding.Resolved;
  if (!targets[0].isIndirect || !isExtension(first) || first.symbol.kind === "constructor")
    return emit(unit, row, term, targets, binding, sink);
  // An extension in sight is what a receiver of unknown type has, unless some type has a member of that name.
  const { name } = first.symbol;
  const namesakes = program.declarationsNamed(unit.family, name, MAX_IMPLEMENTERS);
  const isContested =
    // With no overloads to tell them apart, it may well shadow an outside member.
    !unit.rules.overloads ||
    !namesakes.length ||
    (unit.rules.extensionBlocks && namesakes.some(extendsOwnType)) ||
    unit.prelude?.named(name) ||
    namesakes.some(({ declaration }) => declaration!.symbol.parent >= 0 && !isExtension(declaration!));
  const meant = isContested ? UNKNOWN_TARGETS : targets.map((target) => ({ ...target, isIndirect: false }));
  emit(unit, row, term, meant, binding, sink);
}

/** Gives the sink each declaration among the targets once, or else the unbound name. */
function emit(
  unit: Unit,
  row: number,
  term: Term,
  targets: readonly Target[],
  binding: Binding,
  sink: RefSink,
): undefined {
  const { refs, terms } = unit.facts;
  const kind: RefKind = refs[row + RefField.Kind];
  const line = refs[row + RefField.Line];
  const column = refs[row + RefField.Column];
  const within = refs[row + RefField.Within];
  let first: Declaration | undefined;
  let isOpen = false;
  for (let i = 0; i < targets.length; i++) {
    const { declaration, isIndirect } = targets[i];
    if (!declaration) isOpen ||= targets[i] === UNKNOWN_TARGETS[0] || targets[i] === UNDECLARED_TARGETS[0];
    if (!declaration || declaration.unit.file < 0 || (first && isRepeat(targets, i))) continue;
    // An assignment that declares a field is no use of it.
    const { unit: home, symbol } = declaration;
    if (kind === RefKind.Write && home === unit && symbol.line === line && symbol.column === column) continue;
    first ??= declaration;
    sink(isIndirect ? Binding.Candidate : binding, home.file, declaration.index, kind, line, column, within);
  }
  const name = isOpen && !first ? nameOf(unit, term) : undefined;
  if (name === undefined) return;
  // A name handed to a macro may end up as a member's.
  const isBare =
    opOf(terms, term) === Op.Global
      ? !(unit.rules.macrosDeclare && kind === RefKind.Read)
      : unit.rules.nominal &&
        targets[0] === UNDECLARED_TARGETS[0] &&
        !(unit.rules.translationUnits && kind === RefKind.Read);
  sink(Binding.Unbound, -1, (isBare ? hashBareName(name) : hashName(name)) | 0, kind, line, column, within);
}

/** One property or alias, written in one place for each of several builds. */
function areVariants(targets: readonly Target[]): boolean {
  const { unit, symbol } = targets[0].declaration!;
  return targets.every(
    (each) =>
      (isProperty(each) || each.declaration?.symbol.kind === "type") &&
      each.declaration!.unit === unit &&
      each.declaration!.symbol.parent === symbol.parent,
  );
}

function isRepeat(targets: readonly Target[], index: number): boolean {
  for (let i = 0; i < index; i++) if (targets[i].declaration === targets[index].declaration) return true;
  return false;
}

function mayBeTraits(unit: Unit, member: Term, targets: readonly Target[]): boolean {
  return targets[0] === FOREIGN_TARGETS[0] || isOutsideType(unit, operandA(unit.facts.terms, member));
}

function targetsFor(unit: Unit, term: Term, kind: RefKind, within: number): readonly Target[] {
  if (kind === RefKind.Override && unit.rules.translationUnits && unit.exports(within, PROTOTYPES)?.[0].term === term)
    return unit.counterparts(within);
  const targets = unit.targets(term);
  if (kind === RefKind.Override && unit.rules.overloads && within >= 0) {
    const own = targetOf(unit.declaration(within));
    if (unit.rules.extensionBlocks) {
      const isMatch = (base: Target) =>
        isFunction(own) ? sameParameters(own, base) : isProperty(own) && isProperty(base);
      return targets.filter((base) => isOverridable(own, base) && isMatch(base));
    }
    if (isFunction(own)) return targets.filter((base) => sameParameters(own, base));
    if (own.declaration!.symbol.kind === "property")
      return targets.filter(({ declaration }) => declaration?.symbol.kind === "property");
    // A field only hides one of its name, but an associated type or constant fills in the trait's.
    return targets.filter((base) => isTraitMember(base) && !isFunction(base));
  }
  if (kind === RefKind.Override && unit.rules.nominal && unit.rules.separateCallables && within >= 0)
    return targets.filter((base) => !base.value && canHide(targetOf(unit.declaration(within)), base));
  // In other languages, what shares a name in one scope is one merged declaration.
  if (
    !unit.rules.separateCallables ||
    unit.rules.nominal ||
    kind === RefKind.Import ||
    kind === RefKind.Export ||
    kind === RefKind.Override
  )
    return targets;
  if (kind === RefKind.Type || kind === RefKind.Implements || kind === RefKind.Extends)
    return pick(targets, Space.Type);
  return kind === RefKind.Call || kind === RefKind.New
    ? withoutOverridden(pick(targets, Space.Callable))
    : pick(targets, Space.Value);
}

/** Every declaration of a name, if they are few. */
function namesakes(program: Program, unit: Unit, term: Term): readonly Target[] {
  const all = declarationsNamed(program, unit, term, MAX_CANDIDATES * 2);
  const isTest = isTestPath(unit.path);
  const targets = all.filter(({ declaration }) => isTest || !isTestPath(declaration!.unit.path));
  return targets.length && targets.length <= MAX_CANDIDATES ? targets : UNKNOWN_TARGETS;
}

/** Whether a type's name leads outside, as it may through the imports of other modules. A constant may hold anything. */
function isOutsideType(unit: Unit, term: Term): boolean {
  if (!/^[A-Z].*[a-z]/.test(nameOf(unit, term) ?? "")) return false;
  const targets = unit.targets(term);
  return targets.length === 1 && targets[0] === FOREIGN_TARGETS[0];
}

/** What a member of an outside type may be. A trait's methods are declared again wherever it is implemented. */
function traitMembers(program: Program, unit: Unit, term: Term): readonly Target[] {
  return declarationsNamed(program, unit, term, MAX_IMPLEMENTERS).filter(isTraitMember);
}

function declarationsNamed(program: Program, unit: Unit, term: Term, limit: number): readonly Target[] {
  return program.declarationsNamed(unit.family, nameOf(unit, term)!, limit);
}

function isFunction({ declaration }: Target): boolean {
  return declaration !== undefined && isCallable(declaration);
}

function isProperty({ declaration }: Target): boolean {
  return declaration?.symbol.kind === "property" || declaration?.symbol.kind === "field";
}

function isTraitMember({ declaration }: Target): boolean {
  return declaration?.unit.facts.symbols[declaration.symbol.parent]?.kind === "trait";
}
