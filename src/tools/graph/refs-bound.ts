import { findDefinitions, isMember, isTestFile, isUnder, isWholeTemplate } from "../../graph/lookup.js";
import { asDefinitions, bodiesOf, overriddenBy, overridersOf, prototypesOf } from "../../graph/overrides.js";
import { isUse } from "../../graph/pagerank.js";
import {
  indexedFinder,
  isBoundTo,
  isConstructor,
  referencesFrom,
  referencesTo,
  type Use,
} from "../../graph/references.js";
import { isInvocation, REF_KINDS, RefKind } from "../../model/facts.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { caveatsFor } from "./caveats.js";
import { describeSymbol, lazyPrefix } from "./listing.js";
import type { Match, RefMode, Refs } from "./refs-format.js";
import { lineReader, previewOf } from "./source-text.js";
import { namesakeNote, placeOf } from "./subjects.js";
import { counted } from "./wording.js";

/** References, of which a reply takes as many as fit. */
export interface Found {
  total: number;
  /** Whether code outside the tests uses any of the definitions. */
  isUsed?: boolean;
  notes: string[];
  take(count: number): Pick<Refs, "source" | "provenance" | "definitions" | "matches">;
}

export interface Filter {
  mode: RefMode | undefined;
  direction: "in" | "out";
  scope: string;
}

/** A use, and which of the definitions asked about it is listed under. */
type Listed = Use & { symbol: number };

/** Past this many definitions, one index of all references is cheaper than a scan for each. */
const MANY_DEFINITIONS = 16;
/** Definitions shown without a use beside them, and relatives named for each. */
const FEW = 6;

/** The references to the symbols, or from them: resolved ones first, by definition, with tests last. */
export function boundReferences(workspace: Workspace, snapshot: Snapshot, symbols: number[], filter: Filter): Found {
  const { refKind, symbolName } = snapshot.columns;
  const { groups, resolved, possible } = sortUses(snapshot, symbols, filter);
  const uses = resolved.flat().concat(possible);

  const lineAt = lineReader(workspace, snapshot);
  const matches = lazyPrefix(uses, (use) =>
    describeUse(snapshot, lineAt, use, placeOf(snapshot, use.symbol), filter.direction),
  );
  const definitions = lazyPrefix([...symbols.keys()], (index) => ({
    ...describeSymbol(snapshot, symbols[index]),
    uses: resolved[index].length,
    files: new Set(resolved[index].map((use) => use.file)).size,
    possible: groups[index].length - resolved[index].length,
    overrides: relatives(snapshot, overriddenBy(snapshot, symbols[index])),
    overriddenBy: relatives(snapshot, overridersOf(snapshot, symbols[index])),
    ...counterparts(snapshot, symbols[index]),
  }));

  const names = [...new Set(symbols.map((symbol) => symbolName.at(symbol)))];
  const files = [...new Set(symbols.map((symbol) => snapshot.fileOfSymbol(symbol)))];
  const provenance = {
    engine: "index",
    pattern: names.join("|"),
    approximate: possible.length > 0,
    filesSearched: snapshot.fileCount,
  };
  return {
    total: uses.length,
    isUsed: resolved.some((some) => some.some(({ ref, file }) => isUse(refKind[ref]) && !isTestFile(snapshot, file))),
    notes: [
      ...(filter.direction === "in" && symbols.length <= FEW ? usesElsewhere(snapshot, symbols, uses, filter) : []),
      ...namesakes(snapshot, symbols, names),
      ...caveatsFor(workspace, snapshot, { names, files }),
    ],
    take(count) {
      const last = count === uses.length || count > uses.length - possible.length ? -1 : uses[count - 1]?.symbol;
      const shown = last === -1 ? symbols.length : Math.max(symbols.indexOf(last) + 1, Math.min(count + 1, FEW));
      return { source: "index", provenance, definitions: definitions(shown), matches: matches(count) };
    },
  };
}

export function describeUse(
  snapshot: Snapshot,
  lineAt: ReturnType<typeof lineReader>,
  { ref, file, confidence }: Use,
  definition: string,
  direction: Filter["direction"],
): Match {
  const { refLine, refColumn, refKind, refBinding, refTarget } = snapshot.columns;
  const path = snapshot.path(file);
  const [line, column] = [refLine[ref], refColumn[ref]];
  const around = snapshot.symbolAround(ref, file);
  const match: Match = {
    path,
    line,
    column,
    kind: REF_KINDS[refKind[ref]] as Match["kind"],
    confidence,
    within: around < 0 || isWholeTemplate(snapshot, around, file) ? null : snapshot.qualifiedName(around),
    // Fitting a budget looks at many matches that it then drops, so a file is read only when its text is asked for.
    get preview() {
      return previewOf(lineAt(path, line), column);
    },
    test: isTestFile(snapshot, file),
    definition,
  };
  if (direction === "in") return match;
  if (refBinding[ref] === Binding.Unbound) {
    return { ...match, target: { name: /^[\p{ID_Continue}$#]*/u.exec(lineAt(path, line).slice(column - 1))![0] } };
  }
  const target = snapshot.symbol(refTarget[ref]);
  return { ...match, target: { name: snapshot.qualifiedName(target.id), path: target.path, line: target.line } };
}

/** Each definition's references, those of them that are sure, and all the others, each once. */
function sortUses(snapshot: Snapshot, symbols: number[], filter: Filter) {
  const { refBinding } = snapshot.columns;
  const inward = filter.direction === "in";
  const groups = inward ? incoming(snapshot, symbols, filter) : outgoing(snapshot, symbols, filter);
  // Hundreds of namesakes can share thousands of possible uses, so a row becomes an object only once.
  const seen = new Uint8Array(refBinding.length);
  const list = (confidence: Use["confidence"], takes: (ref: number, symbol: number) => boolean) =>
    groups.map((refs, i) =>
      refs
        .filter((ref) => takes(ref, symbols[i]))
        .map((ref): Listed => {
          seen[ref] = 1;
          return { ref, file: snapshot.fileOfRef(ref), confidence, symbol: symbols[i] };
        }),
    );
  const resolved = list("resolved", (ref, symbol) =>
    inward ? isBoundTo(snapshot, ref, symbol) : refBinding[ref] === Binding.Resolved,
  );
  const possible = list("possible", (ref) => !seen[ref]).flat();
  const testsLast = (a: Use, b: Use) =>
    Number(isTestFile(snapshot, a.file)) - Number(isTestFile(snapshot, b.file)) || a.ref - b.ref;
  if (inward) for (const uses of [...resolved, possible]) uses.sort(testsLast);
  return { groups, resolved, possible };
}

function incoming(snapshot: Snapshot, symbols: number[], { mode, scope }: Filter): number[][] {
  const { refKind } = snapshot.columns;
  const find = symbols.length > MANY_DEFINITIONS ? indexedFinder(snapshot) : undefined;
  const wanted = (ref: number) =>
    fitsMode(refKind[ref], mode) && (scope === "" || isUnder(snapshot.path(snapshot.fileOfRef(ref)), scope));
  return symbols.map((symbol) => referencesTo(snapshot, symbol, find).filter(wanted));
}

function outgoing(snapshot: Snapshot, symbols: number[], { mode, scope }: Filter): number[][] {
  const { refKind, refBinding, refTarget } = snapshot.columns;
  const wanted = (ref: number) => {
    if (!fitsMode(refKind[ref], mode)) return false;
    if (refBinding[ref] === Binding.Unbound) return scope === "";
    if (mode === "property" && !isMember(snapshot, refTarget[ref])) return false;
    if (bodiesOf(snapshot, refTarget[ref]).length) return false;
    return isUnder(snapshot.path(snapshot.fileOfSymbol(refTarget[ref])), scope);
  };
  return symbols.map((symbol) =>
    referencesFrom(snapshot, symbol)
      .filter(wanted)
      .sort((a, b) => refTarget[a] - refTarget[b]),
  );
}

function fitsMode(kind: RefKind, mode: RefMode | undefined): boolean {
  if (mode === "call") return isInvocation(kind) || kind === RefKind.Request;
  return mode === undefined || isUse(kind) === (mode === "property");
}

function counterparts(snapshot: Snapshot, symbol: number): { declaredAt?: string[]; definedAt?: string[] } {
  const [declaredAt, definedAt] = [prototypesOf, bodiesOf].map((of) =>
    of(snapshot, symbol).map((each) => placeOf(snapshot, each)),
  );
  return declaredAt.length ? { declaredAt } : definedAt.length ? { definedAt } : {};
}

function relatives(snapshot: Snapshot, symbols: number[]): string[] {
  return symbols.map((symbol) => `${snapshot.qualifiedName(symbol)} ${placeOf(snapshot, symbol)}`);
}

/** What reaches the symbols, or has to change with them, without being a reference to them. */
function usesElsewhere(snapshot: Snapshot, symbols: number[], listed: Use[], filter: Filter): string[] {
  const known = new Set(listed.map((use) => use.ref));
  const overriders = [...new Set(symbols.flatMap((symbol) => overridersOf(snapshot, symbol)))];
  const more = new Set(incoming(snapshot, overriders, filter).flat());
  const unlisted = [...more].filter((ref) => !known.has(ref)).length;
  const name = snapshot.columns.symbolName.at(symbols[0]);
  if (unlisted) return [`${counted(unlisted, "more use")} of its overrides; query ${name} without definedIn for all`];
  if (listed.length > 0 || !isConstructor(snapshot, symbols[0])) return [];
  return [`runs wherever its class is built; see the uses of ${snapshot.qualifiedName(snapshot.parentOf(symbols[0]))}`];
}

function namesakes(snapshot: Snapshot, symbols: number[], names: string[]): string[] {
  if (symbols.length === 1 && isConstructor(snapshot, symbols[0])) return [];
  if (symbols.length > MANY_DEFINITIONS)
    return [`${symbols.length} definitions have this name; pick one with definedIn`];
  const related = new Set(
    asDefinitions(
      snapshot,
      symbols.flatMap((symbol) => [
        symbol,
        ...[prototypesOf, overriddenBy, overridersOf].flatMap((of) => of(snapshot, symbol)),
      ]),
    ),
  );
  const named = asDefinitions(
    snapshot,
    names.flatMap((name) => findDefinitions(snapshot, name)),
  );
  const others = named.filter((symbol) => !related.has(symbol));
  return namesakeNote(snapshot, others);
}
