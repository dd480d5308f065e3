import { posix } from "node:path";
import { isExported, isLocal, type SymbolChange, type SymbolNode } from "../graph/symbol-diff.js";
import { type LimitedExport, OVERRIDABLE } from "../languages/reading/contracts.js";
import { isIndexed, languageOfPath } from "../languages/registry.js";
import { EVERY_NAME, type Facts, SymbolFlag, WHOLE_MODULE } from "../model/facts.js";
import { aliasChange, type Mismatch, mismatchOf, overloadsMismatch } from "./compatibility.js";
import type { Declarations } from "./declarations.js";
import { declarationsOf, type FileChange } from "./file-change.js";

/** A change that code written before it may not survive. */
export interface Break extends Mismatch {
  /** With its owners, as callers knew it. */
  symbol: string;
  /** Without them. */
  name: string;
  kind: string;
  /** The file that callers knew it in. */
  path: string;
  member: boolean;
  /** It was its file's default export, which importers name as they like. */
  isDefault?: boolean;
  changeType: "removed_export" | "signature_changed";
  previousSignature?: string;
  newSignature?: string;
  /** Where a re-signed symbol now is. */
  now?: { path: string; name: string; line: number };
  /** Code outside the repo may rest on it. Any other is a break only while the repo holds a use of it. */
  isPublic: boolean;
  /** It lives on elsewhere under its name, so only a caller that still looks for it here is broken. */
  relocated?: boolean;
  /** The name of a new member that whatever implements this type must define. */
  requires?: string;
  /** The members that it required before. */
  required?: string[];
  /** How the type that an alias stands for changed. It breaks only the signatures that hold it. */
  alias?: ReturnType<typeof aliasChange>;
  /** Where an export now names it as a type only. */
  typeAt?: NonNullable<LimitedExport["typeAt"]> & { path: string };
}

/** The two versions of one file, or of two between which a symbol moved. */
interface Sides {
  oldPath: string;
  path: string;
  old: Declarations;
  fresh: Declarations;
}

const CALLABLE = new Set(["function", "method", "constructor"]);
/** A symbol may go from one kind of a group to another unnoticed. */
const ALIKE = [
  CALLABLE,
  new Set(["constant", "variable", "field", "property", "variant"]),
  new Set(["type", "interface"]),
];

/** The names that a file lost, and the declarations that it changed in a way that old callers may not fit. */
export async function breaksIn(file: FileChange, all: readonly FileChange[]): Promise<Break[]> {
  if (!isIndexed((file.after ?? file.before)?.language)) return [];
  const stillExported = new Set(file.after ? exportedNames(file.path, file.after.facts) : []);
  const breaks: Break[] = [];
  for (const change of file.changes.filter(touchesDeclaration)) {
    const { movedFrom, movedTo } = file.moves.get(change) ?? {};
    const from = (movedFrom && all.find((other) => other.oldPath === movedFrom)) || file;
    if (!change.before || (movedTo && sharePackage(file, movedTo))) continue;
    const old = await declarationsOf(from.before!);
    const sides = {
      oldPath: from.oldPath!,
      path: file.path,
      old,
      fresh: file.after ? await declarationsOf(file.after) : old,
    };
    const found = movedTo
      ? [{ ...removal(change.before, sides, `moved to ${movedTo}`), relocated: true }]
      : breaksOf(change, sides, file.after?.symbols ?? []);
    // It may now be imported here, and passed on.
    const isKept = (broken: Break) =>
      !broken.now && !broken.member && change.after?.symbol.name !== broken.name && stillExported.has(broken.name);
    breaks.push(...found.filter((broken) => !isKept(broken)));
  }
  return [...breaks, ...(await lostExports(file, stillExported, breaks))];
}

function touchesDeclaration({ before, after, renamed, signature, body, members }: SymbolChange): boolean {
  const node = before ?? after!;
  if (isLocal(node)) return false;
  const holdsParameters = body && !CALLABLE.has(node.symbol.kind);
  return !before || !after || renamed || signature || holdsParameters || members.some(touchesDeclaration);
}

/** `siblings` are the symbols that now stand where it stood. */
function breaksOf(change: SymbolChange, sides: Sides, siblings: readonly SymbolNode[]): Break[] {
  const { before, after } = change;
  if (!before || !touchesDeclaration(change)) return [];
  const isDefault = after && before.symbol.flags & after.symbol.flags & SymbolFlag.Default;
  const overloads = siblings.filter((node) => node.name === before.name && node.symbol.kind === before.symbol.kind);
  if (!after) {
    const isImplied =
      before.symbol.kind === "constructor" &&
      !overloads.length &&
      !sides.old.contractsOf(before)[0]?.parameters?.length;
    const isServed = overloads.length > 0 && !contractMismatch(before, overloads, sides);
    return isImplied || isServed ? [] : [removal(before, sides, "removed")];
  }
  if (change.renamed && !isDefault) return [removal(before, sides, `renamed to ${after.name}`)];
  if (isPublic(before, sides.old) && !isPublic(after, sides.fresh))
    return [removal(before, sides, "no longer exported")];
  if (before.symbol.flags & ~after.symbol.flags & SymbolFlag.Default)
    return [removal(before, sides, "no longer the default export")];

  // The members of a type that became an alias are another's now.
  const members = after.symbol.kind === "type" && !after.children.length ? [] : change.members;
  const inner = members.flatMap((member) =>
    member.before
      ? [...breaksOf(member, sides, after.children), ...newRequirement(member, before, sides)]
      : [...newConstructor(member.after!, before, sides), ...newRequirement(member, before, sides)],
  );
  const mismatch = declarationMismatch(change, [after, ...overloads.filter((node) => node !== after)], sides);
  if (!mismatch) inner.push(...changedAlias(before, after, sides));
  // A field that is also a constructor's parameter is told of once.
  if (!mismatch || inner.some(({ name }) => mismatch.reason.startsWith(`${name} `))) return inner;
  const broken = { ...resigned(before, after, sides), ...mismatch };
  if (mismatch.argument && !sides.old.rules?.promisesNames) broken.isPublic = false;
  if (mismatch.closed && !wasOpen(before, sides.old)) broken.isPublic = false;
  // So is a type that is closed along with its members.
  return [broken, ...inner.filter(({ closed }) => !closed || !mismatch.closed)];
}

/** Whether another package could extend the type, or override the member. */
function wasOpen(node: SymbolNode, old: Declarations): boolean {
  if (OVERRIDABLE.test(node.symbol.kind)) {
    const isFixed = node.symbol.flags & SymbolFlag.Static || old.contractsOf(node)[0]?.closed;
    return !isFixed && node.parent !== undefined && wasOpen(node.parent, old);
  }
  const constructors = node.children.filter(({ symbol }) => symbol.kind === "constructor");
  return !old.contractsOf(node)[0]?.closed && (!constructors.length || constructors.some(isExported));
}

function changedAlias(before: SymbolNode, after: SymbolNode, sides: Sides): Break[] {
  const [was, is] = [sides.old.contractsOf(before)[0]?.aliased, sides.fresh.contractsOf(after)[0]?.aliased];
  const alias = was && is && aliasChange(was, is, sides.old.rules!);
  if (!alias) return [];
  const reason = `stands for ${alias === "other" ? "another" : `a ${alias}`} type`;
  return [{ ...resigned(before, after, sides), isPublic: true, reason, alias }];
}

function declarationMismatch(change: SymbolChange, overloads: SymbolNode[], sides: Sides): Mismatch | undefined {
  const [old, fresh] = [change.before!.symbol, change.after!.symbol];
  if ((old.flags ^ fresh.flags) & SymbolFlag.Static) return { reason: "static changed" };
  if (old.kind !== fresh.kind && !ALIKE.some((kinds) => kinds.has(old.kind) && kinds.has(fresh.kind)))
    return { reason: `was a ${old.kind}, is a ${fresh.kind}` };
  if (sides.old.rules) return contractMismatch(change.before!, overloads, sides);
  return old.signatureHash === fresh.signatureHash ? undefined : { reason: "its declaration changed" };
}

function contractMismatch(before: SymbolNode, overloads: SymbolNode[], { old, fresh }: Sides): Mismatch | undefined {
  if (!old.rules) return { reason: "removed" };
  return overloadsMismatch({
    old: old.contractsOf(before),
    fresh: overloads.flatMap((node) => fresh.contractsOf(node)),
    rules: old.rules,
    isMember: OVERRIDABLE.test(before.symbol.kind),
  });
}

/** A class with no constructor and no base took no arguments. */
function newConstructor(node: SymbolNode, type: SymbolNode, sides: Sides): Break[] {
  const isConstructor = ({ symbol }: SymbolNode) => symbol.kind === "constructor";
  if (!isConstructor(node) || !sides.old.rules || type.children.some(isConstructor)) return [];
  const { bases = [], parameters = [] } = sides.old.contractsOf(type)[0] ?? {};
  const offered = node.parent!.children.filter(isConstructor).flatMap((each) => sides.fresh.contractsOf(each));
  offered.push(...sides.fresh.contractsOf(node.parent!).filter((contract) => contract.parameters));
  const mismatches = offered.map((other) =>
    mismatchOf({ parameters }, { parameters: other.parameters }, sides.old.rules!),
  );
  if (bases.length || !mismatches.length || !mismatches.every(Boolean)) return [];
  return [
    {
      ...resigned(node, node, sides),
      isPublic: isPublic(type, sides.old),
      previousSignature: undefined,
      ...mismatches[0]!,
    },
  ];
}

/** It breaks only the implementations that lack it, so it counts where the repo has one. */
function newRequirement({ before, after: node }: SymbolChange, type: SymbolNode, sides: Sides): Break[] {
  if (!node || !sides.fresh.contractsOf(node)[0]?.isRequired) return [];
  if (before && sides.old.contractsOf(before)[0]?.isRequired) return [];
  const requires = node.symbol.name;
  const reason = `implementations now need ${requires}`;
  const required = type.children
    .filter((member) => sides.old.contractsOf(member)[0]?.isRequired)
    .map(({ symbol }) => symbol.name)
    .filter((name) => node.parent!.children.some(({ symbol }) => symbol.name === name));
  return [{ ...resigned(type, node.parent!, sides), isPublic: false, reason, certain: true, requires, required }];
}

function identityOf(node: SymbolNode, { oldPath, old }: Pick<Sides, "oldPath" | "old">) {
  const { name, symbol, parent } = node;
  return {
    symbol: name,
    name: symbol.name,
    kind: symbol.kind,
    path: oldPath,
    member: Boolean(parent || symbol.owner),
    isDefault: Boolean(symbol.flags & SymbolFlag.Default),
    previousSignature: symbol.signature,
    isPublic: isPublic(node, old),
  };
}

function removal(node: SymbolNode, sides: Pick<Sides, "oldPath" | "old">, reason: string): Break {
  return { ...identityOf(node, sides), changeType: "removed_export", reason, certain: true };
}

function resigned(before: SymbolNode, { name, symbol }: SymbolNode, sides: Sides): Omit<Break, "reason"> {
  const now = { path: sides.path, name, line: symbol.line };
  return { ...identityOf(before, sides), changeType: "signature_changed", newSignature: symbol.signature, now };
}

export function isPublic(node: SymbolNode, declarations: Declarations): boolean {
  if (!isExported(node) || node.symbol.flags & SymbolFlag.Test || declarations.contractsOf(node)[0]?.internal)
    return false;
  const { parent } = node;
  if (parent?.symbol.kind !== "impl") return !parent || isPublic(parent, declarations);
  // A block that adds members to a type is as public as that type.
  const type = declarations.typeNamed(parent.symbol.name);
  return !type || (type.flags & SymbolFlag.Exported) !== 0;
}

/** What a file offered under a name, or a path, that is no longer its own. */
async function lostExports(file: FileChange, stillExported: Set<string>, known: Break[]): Promise<Break[]> {
  const { before, oldPath } = file;
  if (!before || !oldPath) return [];
  const told = new Set(known.flatMap((broken) => (broken.now ? [] : broken.symbol)));
  const isMoved = file.status === "renamed" && !sharePackage(file, file.path);
  const defined = new Map(before.symbols.map((node) => [node.name, node]));
  const gone = new Set(
    file.changes.flatMap(({ before, after }) => (before && before.name !== after?.name ? before.name : [])),
  );
  const names = new Set([...exportedNames(oldPath, before.facts), ...(isMoved ? defined.keys() : [])]);
  const lost = [...names].filter(
    (name) =>
      (isMoved || !stillExported.has(name)) &&
      !told.has(name) &&
      !gone.has(name) &&
      name !== EVERY_NAME &&
      name !== WHOLE_MODULE,
  );
  if (!lost.length) return [];

  const old = await declarationsOf(before);
  const reason = isMoved ? `its file is now ${file.path}` : "no longer exported";
  // A wildcard may now bring the same name.
  const relocated = isMoved || stillExported.has(EVERY_NAME);
  const defaultIsTold = before.symbols.some(({ name, symbol }) => symbol.flags & SymbolFlag.Default && told.has(name));
  return lost.flatMap((name): Break[] => {
    const node = defined.get(name);
    if (node) return [{ ...removal(node, { oldPath, old }, reason), relocated }];
    if (name === "default" && defaultIsTold) return [];
    const isPublic = old.rules?.reexports?.(name, oldPath, before.text) ?? true;
    const identity = { symbol: name, name, kind: "export", path: oldPath, member: false, isPublic };
    return [{ ...identity, changeType: "removed_export", reason, certain: true, relocated }];
  });
}

function exportedNames(path: string, facts: Facts): string[] {
  // A file that is included as text offers its symbols and nothing else.
  if (languageOfPath(path)?.prototypes) return [];
  return [...new Set(facts.exports.filter((entry) => entry.owner < 0).map((entry) => entry.name))];
}

/** Where a package is a folder, callers do not know which file holds what. */
function sharePackage({ before, oldPath = "" }: FileChange, path: string): boolean {
  return Boolean(before?.facts.packageName) && posix.dirname(oldPath) === posix.dirname(path);
}
