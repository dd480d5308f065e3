import type { Language, LanguageSupport } from "../languages/language.js";
import { languageOfPath } from "../languages/registry.js";
import { ImportFlag, REF_STRIDE, RefField, RefKind } from "../model/facts.js";
import { hashBareName, hashName } from "../model/hash.js";
import { Binding } from "../model/snapshot.js";
import { Op, TERM_STRIDE, type Term } from "../model/terms.js";
import { calledTargets } from "./calls.js";
import { isCallable, pick, Use } from "./declarations.js";
import { nameOf } from "./names.js";
import { isAmbiguous, sameParameters, withoutOverridden } from "./overloads.js";
import { Program, UNRESOLVED } from "./program.js";
import type { Linker, LinkHost, RefSink } from "./types.js";
import {
  type Declaration,
  FOREIGN_TARGETS,
  type Target,
  targetOf,
  UNDECLARED_TARGETS,
  UNKNOWN_TARGETS,
  type Unit,
} from "./values.js";

/** A name with more definitions than this is no evidence for any one of them. */
const MAX_CANDIDATES = 4;
const MAX_IMPLEMENTERS = 24;

export async function createLinker(host: LinkHost): Promise<Linker> {
  const languages = [...new Set(host.paths.map((path) => languageOfPath(path)!))];
  const supports = await Promise.all(
    languages.map(async (language): Promise<[Language, LanguageSupport]> => [language, await language.load()]),
  );
  const program = new Program(host, new Map(supports));
  return {
    resolveImports: (file) => {
      const stated = host.repo.header(host.paths[file])?.imports ?? [];
      return program
        .imports(file)
        .map((resolution, index) => (stated[index].flags & ImportFlag.Implied ? UNRESOLVED : resolution));
    },
    bindReferences: (file, sink) => {
      const unit = program.unit(file);
      if (unit) bindReferences(program, unit, sink);
    },
  };
}

function bindReferences(program: Program, unit: Unit, sink: RefSink): void {
  const { refs, terms } = unit.facts;
  const bound: Declaration[] = [];
  for (let row = 0; row < refs.length; row += REF_STRIDE) {
    const kind: RefKind = refs[row + RefField.Kind];
    const within = refs[row + RefField.Within];
    const line = refs[row + RefField.Line];
    const column = refs[row + RefField.Column];
    const written = refs[row + RefField.Term];
    const isCall = terms[written * TERM_STRIDE] === Op.Call;
    const term = isCall ? terms[written * TERM_STRIDE + 1] : written;
    const op = terms[term * TERM_STRIDE];
    let targets = isCall ? calledTargets(unit, written) : targetsFor(unit, term, kind, within);
    const choosesOverload = isCall || (unit.rules.overloads && (kind === RefKind.Call || kind === RefKind.New));
    let binding =
      choosesOverload && isAmbiguous(targets) && (isCall || isFunction(targets[0]))
        ? Binding.Candidate
        : Binding.Resolved;
    const mayBeTraits = unit.rules.openTypes && targets[0] === FOREIGN_TARGETS[0] && op === Op.Member;
    if (op === Op.Named || mayBeTraits) {
      targets = mayBeTraits ? traitMembers(program, unit, term) : namesakes(program, unit, term);
      binding = Binding.Candidate;
    }

    bound.length = 0;
    let isOpen = false;
    for (const target of targets) {
      const { declaration } = target;
      isOpen ||= target === UNKNOWN_TARGETS[0] || target === UNDECLARED_TARGETS[0];
      if (!declaration || declaration.unit.file < 0 || bound.includes(declaration)) continue;
      // An assignment that declares a field is no use of it.
      if (
        kind === RefKind.Write &&
        declaration.unit === unit &&
        declaration.symbol.line === line &&
        declaration.symbol.column === column
      )
        continue;
      bound.push(declaration);
      sink(
        target.isIndirect ? Binding.Candidate : binding,
        declaration.unit.file,
        declaration.index,
        kind,
        line,
        column,
        within,
      );
    }
    const name = isOpen && !bound.length ? nameOf(unit, term) : undefined;
    // A name handed to a macro may end up as a member's.
    const isBare = op === Op.Global && !(unit.rules.macrosDeclare && kind === RefKind.Read);
    if (name !== undefined)
      sink(Binding.Unbound, -1, isBare ? hashBareName(name) : hashName(name), kind, line, column, within);
  }
}

function targetsFor(unit: Unit, term: Term, kind: RefKind, within: number): readonly Target[] {
  const targets = unit.targets(term);
  if (kind === RefKind.Override && unit.rules.overloads && within >= 0) {
    const own = targetOf(unit.declaration(within));
    if (isFunction(own)) return targets.filter((base) => sameParameters(own, base));
    // A field only hides one of its name, but an associated type or constant fills in the trait's.
    return targets.filter((base) => isTraitMember(base) && !isFunction(base));
  }
  // In other languages, what shares a name in one scope is one merged declaration.
  if (!unit.rules.separateCallables || kind === RefKind.Import || kind === RefKind.Export || kind === RefKind.Override)
    return targets;
  if (kind === RefKind.Type || kind === RefKind.Implements || kind === RefKind.Extends) return pick(targets, Use.Type);
  return kind === RefKind.Call || kind === RefKind.New
    ? withoutOverridden(pick(targets, Use.Call))
    : pick(targets, Use.Value);
}

/** Every declaration of a name, if they are few. */
function namesakes(program: Program, unit: Unit, term: Term): readonly Target[] {
  const targets = declarationsNamed(program, unit, term, MAX_CANDIDATES * 2);
  return targets.length && targets.length <= MAX_CANDIDATES ? targets : UNKNOWN_TARGETS;
}

/** What a member of an outside type may be. A trait's methods are declared again wherever it is implemented. */
function traitMembers(program: Program, unit: Unit, term: Term): readonly Target[] {
  return declarationsNamed(program, unit, term, MAX_IMPLEMENTERS).filter(isTraitMember);
}

/** The declarations of a term's name in the same family of languages; none where more than `limit` files have one. */
function declarationsNamed(program: Program, unit: Unit, term: Term, limit: number): Target[] {
  const { host } = program;
  const name = nameOf(unit, term)!;
  const definers = host.definers(name);
  const { family } = languageOfPath(unit.path)!;
  const targets: Target[] = [];
  for (const file of definers.length > limit ? [] : definers) {
    const definer = languageOfPath(host.paths[file])?.family === family ? program.unit(file) : undefined;
    for (const declaration of definer?.named(name) ?? []) targets.push(targetOf(declaration));
  }
  return targets;
}

function isFunction({ declaration }: Target): boolean {
  return declaration !== undefined && isCallable(declaration);
}

function isTraitMember({ declaration }: Target): boolean {
  return declaration?.unit.facts.symbols[declaration.symbol.parent]?.kind === "trait";
}
