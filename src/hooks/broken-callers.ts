import { danglingUses } from "../graph/dangling.js";
import { isUse } from "../graph/pagerank.js";
import { type Use, usesOf } from "../graph/references.js";
import { diffSymbols, isExported, type SymbolChange, type SymbolNode, symbolTree } from "../graph/symbol-diff.js";
import { incompatibility } from "../history/compatibility.js";
import { languageOfPath } from "../languages/registry.js";
import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { fitToBudget } from "../render/fit.js";
import { caveatsFor } from "../tools/graph/caveats.js";
import { snapshotWithin } from "../tools/reads/ready-index.js";
import type { FileText, Workspace } from "../workspace/workspace.js";
import { INDEX_WAIT_MS } from "./context.js";

interface Break {
  before: SymbolNode;
  /** Absent if its callers can no longer reach it at all. */
  after?: SymbolNode;
  headline: string;
}

type BreaksCalls = (before: SymbolNode, after: SymbolNode) => boolean;

const REPORT_TOKENS = 600;
const MAX_LINES_NAMED = 8;
const CALLABLE_KINDS = new Set(["function", "method", "constructor", "macro"]);

/** Empty if the edit broke no signature that anything uses. */
export async function reportBrokenCallers(file: FileText, before: string, workspace: Workspace): Promise<string> {
  const [old, fresh] = await workspace.factsOf([{ path: file.path, text: before }, file]);
  // Half-typed code loses symbols that the next edit brings back.
  if (!old || !fresh || (fresh.errorLines.length > 0 && old.errorLines.length === 0)) return "";
  const language = languageOfPath(file.path)?.name;
  const breaksCalls: BreaksCalls = (was, now) =>
    was.symbol.kind === "macro" ||
    Boolean(incompatibility({ node: was, text: before, language }, { node: now, text: file.text, language }));
  const changes = diffSymbols(symbolTree(old.symbols), symbolTree(fresh.symbols));
  const breaks = changes.flatMap((change) => breaksIn(change, breaksCalls));
  if (breaks.length === 0) return "";

  const snapshot = await snapshotWithin(workspace, INDEX_WAIT_MS);
  if (!snapshot) {
    return report(
      file.path,
      breaks.map(({ headline }) => headline),
      ["The index is not ready; for callers use code_refs."],
    );
  }
  // A line that this edit wrote is meant for the new signature.
  const oldLines = new Set(before.split("\n").map((line) => line.trim()));
  const lines = file.text.split("\n");
  const isOld = (use: Use) =>
    snapshot.path(use.file) !== file.path || oldLines.has(lines[snapshot.columns.refLine[use.ref] - 1]?.trim());
  const entries = breaks.flatMap((broken) => {
    const callers = listCallers(snapshot, callersOf(snapshot, file.path, broken).filter(isOld));
    return callers.length ? [broken.headline, ...callers] : [];
  });
  const names = breaks.map((broken) => broken.before.symbol.name);
  return entries.length ? report(file.path, entries, caveatsFor(workspace, snapshot, { names })) : "";
}

function breaksIn({ before, after, renamed, signature, members }: SymbolChange, breaksCalls: BreaksCalls): Break[] {
  if (!before || before.symbol.flags & SymbolFlag.Local) return [];
  if (!after) return [{ before, headline: `${before.name} was removed` }];
  if (renamed) return [{ before, headline: `${before.name} is now named ${after.name}` }];
  if (isExported(before) && !isExported(after) && !before.parent) {
    return [{ before, headline: `${before.name} is no longer exported` }];
  }
  const [was, now] = [before.symbol.signature, after.symbol.signature];
  const isBroken = signature && CALLABLE_KINDS.has(before.symbol.kind) && breaksCalls(before, after);
  const own = isBroken ? [{ before, after, headline: was === now ? `${now} changed` : `${now}, was ${was}` }] : [];
  return [...own, ...members.flatMap((member) => breaksIn(member, breaksCalls))];
}

function callersOf(snapshot: Snapshot, path: string, { before, after }: Break): Use[] {
  if (!after) {
    const member = Boolean(before.parent || before.symbol.owner);
    const confidence = member ? "possible" : "resolved";
    const refs = danglingUses(snapshot, { path, name: before.symbol.name, member });
    return refs.map((ref) => ({ ref, file: snapshot.fileOfRef(ref), confidence }));
  }
  const home = snapshot.fileAt(path);
  const symbols = home < 0 ? [] : snapshot.symbolsOf(home);
  const symbol = symbols.find(({ name, line }) => name === after.symbol.name && line === after.symbol.line);
  return symbol ? usesOf(snapshot, symbol.id).filter(({ ref }) => isUse(snapshot.columns.refKind[ref])) : [];
}

/** A line for each file, the certain callers first. */
function listCallers(snapshot: Snapshot, uses: Use[]): string[] {
  const linesByPlace = new Map<string, Set<number>>();
  for (const { ref, file, confidence } of uses.toSorted((a, b) => b.confidence.localeCompare(a.confidence))) {
    const place = `${confidence === "possible" ? "possibly " : ""}${snapshot.path(file)}`;
    linesByPlace.set(place, (linesByPlace.get(place) ?? new Set<number>()).add(snapshot.columns.refLine[ref]));
  }
  return [...linesByPlace].map(([place, lines]) => {
    const more = lines.size > MAX_LINES_NAMED ? ` +${lines.size - MAX_LINES_NAMED}` : "";
    return ` ${place}:${[...lines].slice(0, MAX_LINES_NAMED).join(",")}${more}`;
  });
}

function report(path: string, entries: string[], notes: string[]): string {
  const build = (count: number) => {
    const cut = count < entries.length ? [`${count} of ${entries.length} lines; more: code_refs`] : [];
    return [`This edit of ${path} may break these callers:`, ...entries.slice(0, count), ...cut, ...notes].join("\n");
  };
  return fitToBudget(REPORT_TOKENS, entries.length, build, (text) => text);
}
