// What meets an interface by its shape, without naming it, and lacks a new member.
import { posix } from "node:path";
import { kindOf, symbolsNamed, withMembers } from "../../graph/lookup.js";
import type { OutsideUse } from "../../graph/outside.js";
import { overridersOf } from "../../graph/overrides.js";
import { usesOf } from "../../graph/references.js";
import type { Break } from "../../history/breaking.js";
import type { RecordLiteral } from "../../languages/reading/contracts.js";
import { RefKind } from "../../model/facts.js";
import { Hint } from "../../model/hints.js";
import type { Snapshot } from "../../model/snapshot.js";
import { wordPattern } from "../../model/spelling.js";
import { type Caller, callerAt, declarationOf, type SourceAt, targetsIn } from "./callers.js";

const MAX_SPREAD_DEPTH = 5;

/** The types that have all of an interface's old methods and not the new one. */
export function unfitByMethods(snapshot: Snapshot, outside: OutsideUse, origin: number, broken: Break): Caller[] {
  const { symbolName, symbolOwner, symbolLine } = snapshot.columns;
  const { requires = "", required = [] } = broken;
  const folderOf = (symbol: number) => posix.dirname(snapshot.path(snapshot.fileOfSymbol(symbol)));
  const ownersOf = (method: number) =>
    snapshot.parentOf(method) >= 0
      ? [snapshot.parentOf(method)]
      : symbolsNamed(snapshot, symbolOwner.at(method)).filter(
          (type) => snapshot.parentOf(type) < 0 && !symbolOwner.at(type) && folderOf(type) === folderOf(method),
        );
  const has = (name: string) => {
    const owners = new Set(symbolsNamed(snapshot, name).flatMap(ownersOf));
    return (type: number) => outside.ancestorsOf(type).some((each) => owners.has(each));
  };
  const [hasNew, ...hasOld] = [requires, ...required].map(has);
  const methods = withMembers(snapshot, origin).filter((member) => required.includes(symbolName.at(member)));
  const types = new Set(methods.flatMap((method) => overridersOf(snapshot, method)).flatMap(ownersOf));
  const asksForIt = placesOf(snapshot, origin);
  return [...types]
    .filter((type) => hasOld.every((test) => test(type)) && !hasNew(type))
    .map((type) => {
      // It may have the methods by chance, unless some code has both it and the interface in hand.
      const isSure =
        [...placesOf(snapshot, type)].some((place) => asksForIt.has(place)) &&
        !outside.ancestorsOf(type).some((each) => outside.hasHint(each, Hint.OutsideBase));
      const path = snapshot.path(snapshot.fileOfSymbol(type));
      return { path, line: symbolLine[type], confidence: isSure ? "resolved" : "possible" };
    });
}

/** The declarations and top-level lines that name a type, or use something whose signature does. */
function placesOf(snapshot: Snapshot, type: number): Set<string> {
  const { symbolName, symbolSignature, symbolOwner, refLine } = snapshot.columns;
  const name = wordPattern(symbolName.at(type));
  const usesIn = (symbol: number) =>
    usesOf(snapshot, symbol)
      .filter(({ confidence }) => confidence === "resolved")
      .map((use) => ({ ...use, within: snapshot.symbolAround(use.ref, use.file) }))
      .filter(({ within }) => within < 0 || symbolOwner.at(within) !== symbolName.at(type));
  const direct = usesIn(type);
  const carriers = direct
    .map(({ within }) => within)
    .filter((each) => each >= 0 && name.test(symbolSignature.at(each)));
  const uses = [...direct, ...[...new Set(carriers)].flatMap(usesIn)];
  return new Set(uses.map(({ ref, file, within }) => (within < 0 ? `${file}:${refLine[ref]}` : `${within}`)));
}

/** The literals that give all of a type's old required fields and not the new one. */
export async function unfitLiterals(
  snapshot: Snapshot,
  sourceAt: SourceAt,
  origin: number,
  { name, requires = "", required = [] }: Break,
): Promise<Caller[]> {
  const { refKind, refLine, refColumn } = snapshot.columns;
  const home = await sourceAt(snapshot.fileOfSymbol(origin));
  const rules = home?.declarations.rules;
  if (!rules?.literalAt) return [];
  const stale = new Map<number, Caller & { type: string }>();
  const fields = withMembers(snapshot, origin).filter((each) => each !== origin && kindOf(snapshot, each) !== "type");
  for (const { ref, file, confidence } of fields.flatMap((field) => usesOf(snapshot, field))) {
    if (confidence !== "resolved" || refKind[ref] !== RefKind.Write) continue;
    const literal = await literalAt(snapshot, sourceAt, file, { line: refLine[ref], column: refColumn[ref] });
    if (!literal || literal.names.includes(requires) || !required.every((each) => literal.names.includes(each)))
      continue;
    const caller = callerAt(snapshot, ref, literal.isWhole ? "resolved" : "possible");
    stale.set(ref, { ...caller, line: literal.line, type: literal.type });
  }
  if (!stale.size) return [];

  // Where the repo derives a looser type from it, a literal that does not name its type may be of that one.
  let isLoosened = false;
  for (const { ref, file } of usesOf(snapshot, origin)) {
    if (refKind[ref] !== RefKind.Type) continue;
    const lines = (await sourceAt(file))?.lines ?? [];
    const lead = `${lines[refLine[ref] - 2] ?? ""} ${lines[refLine[ref] - 1]?.slice(0, refColumn[ref] - 1)}`;
    isLoosened ||= rules.loosens?.test(lead) ?? false;
  }
  return [...stale.values()].map(({ type, ...caller }) =>
    isLoosened && type !== name ? { ...caller, confidence: "possible" } : caller,
  );
}

/** A literal with the keys of the constants that it spreads. It is whole if nothing else is spread into it. */
async function literalAt(
  snapshot: Snapshot,
  sourceAt: SourceAt,
  file: number,
  { line, column }: { line: number; column: number },
  depth = 0,
): Promise<(RecordLiteral & { isWhole: boolean }) | undefined> {
  const { refLine, refColumn } = snapshot.columns;
  const literal = (await sourceAt(file))?.declarations.literalAt(line, column);
  if (!literal || depth > MAX_SPREAD_DEPTH) return undefined;
  const found = { ...literal, isWhole: true };
  for (const at of literal.spreads) {
    const [symbol] = targetsIn(snapshot, file, (ref) => refLine[ref] === at?.line && refColumn[ref] === at.column);
    const constant = symbol === undefined ? undefined : await declarationOf(snapshot, sourceAt, symbol);
    const inner =
      constant && (await literalAt(snapshot, sourceAt, snapshot.fileOfSymbol(symbol), constant.node.symbol, depth + 1));
    found.names = found.names.concat(inner?.names ?? []);
    found.isWhole &&= inner?.isWhole ?? false;
  }
  return found;
}
