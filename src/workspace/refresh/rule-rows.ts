// Frameworks' links as ordinary references and edges.
import { linksOf } from "../../frameworks/links/match.js";
import { callersOf } from "../../frameworks/routing/match.js";
import { isByRule, RefKind } from "../../model/facts.js";
import type { Findings, Link, Site } from "../../model/findings.js";
import { Binding, EdgeFlag, type Snapshot } from "../../model/snapshot.js";
import type { TextColumn } from "../../model/text-column.js";
import type { NumberColumn } from "../../store/column-file.js";
import type { IndexColumns } from "../../store/columns.js";
import { GroupBuilder } from "../../store/group-builder.js";
import type { Part } from "../../store/patch.js";
import { GROUPS, startsOf } from "../../store/tables.js";
import { originWithout } from "./draft.js";

/** A row of the `ref` or `edge` table, in the order of its columns there. */
type Row = number[];
const [REF_LINE, REF_COLUMN] = [3, 4];
const [EDGE_TARGET, EDGE_USES, EDGE_FLAGS] = [0, 1, 2];

/** Past this many, a search for the paths costs more than reading all findings. */
const MOST_SOUGHT = 200;

/** The tasks' findings in order. It may leave out those that hold none of `strings`, as a key or a value. */
type FindingsHolding = (strings?: readonly string[]) => Findings[];

/**
 * The link rows of the files whose rows by rule are not yet what the findings call for; undefined if there are none. Only
 * the files that were `relinked`, and those that findings which came or went bear on, can be among them.
 */
export function ruleRows(
  snapshot: Snapshot,
  holding: FindingsHolding,
  cameOrWent: readonly Findings[],
  relinked: readonly number[],
): Part | undefined {
  const columns = snapshot.columns as IndexColumns;
  const paths = new Set(relinked.map((file) => snapshot.path(file)));
  // A route bears on every request, and one end of a channel on the others.
  const movesRoutes = cameOrWent.some(({ routes }) => routes.length);
  const movesSignals = cameOrWent.some(({ signals }) => signals);
  for (const { links } of cameOrWent) for (const { from } of links) paths.add(from.path);
  for (const { requests } of movesRoutes ? [...cameOrWent, ...holding()] : cameOrWent)
    for (const { from } of requests) paths.add(from.path);
  for (const { signals = [] } of movesSignals ? [...cameOrWent, ...holding(["signals"])] : [])
    for (const { at } of signals) paths.add(at.path);

  const inDoubt = findingsFrom(paths, holding);
  const wanted = new Map([...paths].map((path): [number, [RefKind, Link][]] => [snapshot.fileAt(path), []]));
  wanted.delete(-1);
  const want = (kind: RefKind, link: Link) => wanted.get(snapshot.fileAt(link.from.path))?.push([kind, link]);
  for (const link of linksOf(inDoubt)) want(RefKind.Named, link);
  for (const [{ handler, declared }, callers] of callersOf(inDoubt)) {
    for (const { request, isPossible } of callers) {
      want(RefKind.Request, { from: request.from, to: handler ?? declared, isPossible });
    }
  }
  // The linker's rows have none by rule.
  for (const file of relinked) if (!wanted.get(file)!.length) wanted.delete(file);

  const built = new GroupBuilder("link");
  const redone: number[] = [];
  for (const file of Int32Array.from(wanted.keys()).sort()) {
    const made = rowsFor(snapshot, file, wanted.get(file)!);
    const isRule = {
      ref: (row: number) => isByRule(columns.refKind[row]),
      edge: (row: number) => isRuleEdge(columns, row),
    };
    const holds = (table: "ref" | "edge") => rowsOf(columns, table, file, isRule[table]).join() === made[table].join();
    if (holds("ref") && holds("edge")) continue;
    const all = (table: "ref" | "edge") =>
      rowsOf(columns, table, file, (row) => !isRule[table](row)).concat(made[table]);
    const next = { ref: all("ref").sort(byPlace), edge: all("edge").sort(byTarget) };
    redone.push(file);
    for (const [table, { rows }] of Object.entries(built.tables)) {
      const given = table === "ref" || table === "edge" ? next[table] : rowsOf(columns, table, file);
      Object.values<unknown[]>(rows).forEach((column, i) => {
        for (const row of given) column.push(row[i]);
      });
    }
    built.endOwner();
  }
  const everyFile = Int32Array.from(columns.fileFlags.keys());
  return redone.length ? { origin: originWithout(everyFile, redone), columns: built.finish() } : undefined;
}

/** The links and requests that start in these files, with the routes and the ends of channels that they may reach. */
function findingsFrom(paths: ReadonlySet<string>, holding: FindingsHolding): Findings[] {
  const isOwn = ({ from }: { from: Site }) => paths.has(from.path);
  const isMany = paths.size > MOST_SOUGHT;
  const own = isMany ? [] : holding([...paths]);
  const others = [
    ...(own.some(({ requests }) => requests.some(isOwn)) ? ["pattern"] : []),
    ...(own.some(({ signals }) => signals?.some(({ at }) => paths.has(at.path))) ? ["signals"] : []),
  ];
  const all = isMany ? holding() : others.length ? holding([...paths, ...others]) : own;
  return all.map((each) => ({ ...each, links: each.links.filter(isOwn), requests: each.requests.filter(isOwn) }));
}

function rowsOf(columns: IndexColumns, table: string, file: number, takes = (_row: number) => true): Row[] {
  const all = columns as unknown as Record<string, NumberColumn | TextColumn>;
  const starts = all[startsOf(table) ?? ""] as Uint32Array | undefined;
  const [from, to] = starts ? [starts[file], starts[file + 1]] : [file, file + 1];
  const own = Object.keys(GROUPS.link[table as "ref"]).map((name) => all[name]);
  const rows: Row[] = [];
  for (let row = from; row < to; row++) if (takes(row)) rows.push(own.map((column) => column.at(row) as number));
  return rows;
}

const isRuleEdge = ({ edgeFlags }: Snapshot["columns"], row: number) => Boolean(edgeFlags[row] & EdgeFlag.ByRule);
const byPlace = (a: Row, b: Row) => a[REF_LINE] - b[REF_LINE] || a[REF_COLUMN] - b[REF_COLUMN];
const byTarget = (a: Row, b: Row) => a[EDGE_TARGET] - b[EDGE_TARGET];

/** The rows that links add to the linker's. An edge that it found stays as it is, so that taking them away restores its own. */
function rowsFor(snapshot: Snapshot, file: number, links: [RefKind, Link][]): Record<"ref" | "edge", Row[]> {
  const { refStart, refLine, refKind, refBinding, refTarget, edgeStart, edgeTarget } = snapshot.columns;
  const lines = new Set(links.map(([, { from }]) => from.line));
  const bound = new Set<string>();
  for (let row = refStart[file]; row < refStart[file + 1]; row++) {
    if (lines.has(refLine[row]) && refBinding[row] === Binding.Resolved && !isByRule(refKind[row]))
      bound.add(`${refTarget[row]} ${refLine[row]}`);
  }
  const linked = new Set([file]);
  for (let row = edgeStart[file]; row < edgeStart[file + 1]; row++) {
    if (!isRuleEdge(snapshot.columns, row)) linked.add(edgeTarget[row]);
  }
  const ref: Row[] = [];
  const edges = new Map<number, Row>();
  for (const [kind, { from, to, isPossible }] of links) {
    const target = snapshot.fileAt(to.path);
    const symbol = to.symbol === undefined ? -1 : snapshot.columns.symbolStart[target] + to.symbol;
    if (target < 0 || bound.has(`${symbol} ${from.line}`)) continue;
    if (symbol >= 0) {
      bound.add(`${symbol} ${from.line}`);
      const binding = isPossible ? Binding.Candidate : Binding.Resolved;
      ref.push([symbol, binding, kind, from.line, from.column, positionAround(snapshot, file, from.line) + 1]);
    }
    if (linked.has(target)) continue;
    if (!edges.has(target)) edges.set(target, [target, 0, EdgeFlag.ByRule | EdgeFlag.Possible | EdgeFlag.Request]);
    const row = edges.get(target)!;
    row[EDGE_USES]++;
    if (!isPossible) row[EDGE_FLAGS] &= ~EdgeFlag.Possible;
    if (kind !== RefKind.Request) row[EDGE_FLAGS] &= ~EdgeFlag.Request;
  }
  return { ref: ref.sort(byPlace), edge: [...edges.values()].sort(byTarget) };
}

/** The position in its file of the innermost symbol around a line, or -1. */
function positionAround({ columns }: Snapshot, file: number, line: number): number {
  const { symbolStart, symbolFirstLine, symbolEndLine } = columns;
  for (let symbol = symbolStart[file + 1] - 1; symbol >= symbolStart[file]; symbol--) {
    if (symbolFirstLine[symbol] <= line && line <= symbolEndLine[symbol]) return symbol - symbolStart[file];
  }
  return -1;
}
