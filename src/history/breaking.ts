import { posix } from "node:path";
import { isExported, isLocal, type SymbolChange, type SymbolNode, withDescendants } from "../graph/symbol-diff.js";
import { languageOfPath } from "../languages/registry.js";
import { EVERY_NAME, type Facts, SymbolFlag, WHOLE_MODULE } from "../model/facts.js";
import { wordPattern } from "./brackets.js";
import { firstRequired, hasBases, incompatibility } from "./compatibility.js";
import type { FileChange } from "./file-change.js";

/** A change to something exported that code written before it may not survive. */
export interface Break {
  /** With its owners, as callers knew it. */
  symbol: string;
  /** Without them. */
  name: string;
  kind: string;
  /** The file that callers knew it in. */
  path: string;
  member: boolean;
  changeType: "removed_export" | "signature_changed";
  reason: string;
  previousSignature?: string;
  newSignature?: string;
  /** Where a re-signed symbol now is. */
  now?: { path: string; name: string; line: number };
  /** It lives on elsewhere, so only a caller that still looks for it here is broken. */
  relocated?: boolean;
}

/** The exports that a file lost, and those that it re-signed in a way that old callers may not fit. */
export function breaksIn(file: FileChange, all: readonly FileChange[]): Break[] {
  const { before, after, oldPath } = file;
  const language = languageOfPath(file.path);
  if (language?.depth === "outline") return [];
  const stillExported = new Set(after ? exportedNames(after.facts) : []);

  const breaksOf = (change: SymbolChange, from: FileChange): Break[] => {
    const old = change.before;
    if (!old) {
      const added = change.after;
      const overloads =
        added?.symbol.kind === "constructor" &&
        withDescendants(from.before?.symbols ?? []).some(({ name }) => name === added.name);
      return added && after && !overloads ? newDemands(added, after.text, file.path) : [];
    }
    if (!from.before || !isPublic(old, from.before.text, file.path)) return [];
    const known = { ...identityOf(old), path: from.oldPath as string, previousSignature: old.symbol.signature };
    const removal = (reason: string, relocated?: boolean): Break[] =>
      !old.parent && stillExported.has(old.name) ? [] : [{ ...known, changeType: "removed_export", reason, relocated }];
    const { movedTo } = file.moves.get(change) ?? {};
    if (movedTo) return sharePackage(file, movedTo) ? [] : removal(`moved to ${movedTo}`, true);
    const takesNothing = old.symbol.kind === "constructor" && /\((self)?\)/.test(old.symbol.signature);
    if (!change.after || !after) return takesNothing ? [] : removal("removed");
    const isDefault = old.symbol.flags & change.after.symbol.flags & SymbolFlag.Default;
    if (change.renamed && !isDefault) return removal(`renamed to ${change.after.name}`);
    if (!isPublic(change.after, after.text, file.path))
      return [{ ...known, changeType: "removed_export", reason: "no longer exported" }];

    const { name, symbol } = change.after;
    const inner = change.members.flatMap((member) => breaksOf(member, from));
    const sides = [
      { node: old, text: from.before.text, language: language?.name },
      { node: change.after, text: after.text, language: language?.name },
    ] as const;
    const reason = change.signature && incompatibility(...sides);
    if (!reason) return inner;
    const now = { path: file.path, name, line: symbol.line };
    return [{ ...known, changeType: "signature_changed", reason, newSignature: symbol.signature, now }, ...inner];
  };

  const breaks = file.changes.flatMap((change) => {
    const { movedFrom } = file.moves.get(change) ?? {};
    return breaksOf(change, movedFrom ? (all.find((other) => other.oldPath === movedFrom) ?? file) : file);
  });
  if (!before || !oldPath) return breaks;

  const defined = new Set(before.symbols.map((node) => node.name));
  for (const name of exportedNames(before.facts)) {
    const covered = stillExported.has(name) || defined.has(name) || (name === "default" && breaks.length > 0);
    if (covered || name === EVERY_NAME || name === WHOLE_MODULE || !passesOn(name, oldPath, before.text)) continue;
    const lost = { symbol: name, name, kind: "export", path: oldPath, member: false };
    // A wildcard may now bring the same name.
    breaks.push({
      ...lost,
      changeType: "removed_export",
      reason: "no longer exported",
      relocated: stillExported.has(EVERY_NAME),
    });
  }
  if (file.status === "renamed" && !sharePackage(file, file.path)) {
    for (const node of before.symbols.filter(
      (node) => isPublic(node, before.text, file.path) && !breaks.some((b) => b.symbol === node.name),
    )) {
      const reason = `its file is now ${file.path}`;
      breaks.push({ ...identityOf(node), path: oldPath, changeType: "removed_export", reason, relocated: true });
    }
  }
  return breaks;
}

/** A class with no constructor and no base took no arguments. */
function newDemands(node: SymbolNode, text: string, path: string): Break[] {
  const { name, parent, symbol } = node;
  const needed =
    symbol.kind === "constructor" &&
    parent &&
    !hasBases(parent) &&
    firstRequired({ node, text, language: languageOfPath(path)?.name });
  if (!needed) return [];
  const now = { path, name, line: symbol.line };
  const change = {
    changeType: "signature_changed",
    reason: `needs ${needed}`,
    newSignature: symbol.signature,
  } as const;
  return [{ ...identityOf(node), path, ...change, now }];
}

function identityOf({ name, symbol, parent }: SymbolNode) {
  return { symbol: name, name: symbol.name, kind: symbol.kind, member: Boolean(parent || symbol.owner) };
}

/** Rust's `pub(crate)` and C#'s internal types are exports that nothing outside the repo can use, and the compiler checks the rest. */
function isPublic(node: SymbolNode, text: string, path: string): boolean {
  if (!isExported(node) || isLocal(node) || node.symbol.flags & SymbolFlag.Test) return false;
  const lineOf = ({ symbol }: SymbolNode) => text.split("\n", symbol.line).at(-1) ?? "";
  if (languageOfPath(path)?.name === "csharp") {
    let outermost = node;
    while (outermost.parent && outermost.parent.symbol.kind !== "module") outermost = outermost.parent;
    // Another part of a partial type may be the one that says `public`.
    return /\b(public|partial)\b/.test(lineOf(outermost));
  }
  return !/^\s*pub\((crate|super|self|in )/.test(lineOf(node));
}

function exportedNames(facts: Facts): string[] {
  return [...new Set(facts.exports.filter((entry) => entry.owner < 0).map((entry) => entry.name))];
}

/** In Python and Rust every import is also an export, but only a package's own file, or `pub use`, means it so. */
function passesOn(name: string, path: string, text: string): boolean {
  const language = languageOfPath(path)?.name;
  if (language === "rust") return (text.match(/^pub use [^;]*/gm) ?? []).some((use) => wordPattern(name).test(use));
  return language !== "python" || posix.basename(path).startsWith("__init__.");
}

/** Where a package is a folder, as in Go, callers do not know which file holds what. */
function sharePackage({ before, oldPath = "" }: FileChange, path: string): boolean {
  return Boolean(before?.facts.packageName) && posix.dirname(oldPath) === posix.dirname(path);
}
