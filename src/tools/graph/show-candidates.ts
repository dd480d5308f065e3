// The definitions that `code_show` may be asked for: in the index, in a file that is only outlined, or at a commit.
import { extensionsOf, isQualifiedAs, isUnder, kindOf, withMembers } from "../../graph/lookup.js";
import { routeName, spanOf } from "../../graph/routes.js";
import { type SymbolNode, symbolTree, withDescendants } from "../../graph/symbol-diff.js";
import { GraftError, type Refusal } from "../../model/errors.js";
import { SymbolFlag } from "../../model/facts.js";
import type { Route } from "../../model/findings.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { ToolContext } from "../tool.js";
import { type Definition, definitionOf, describeSymbol } from "./listing.js";
import { describeHandler, routesMeant } from "./route-subjects.js";
import { lineReader } from "./source-text.js";
import {
  definitionsOf,
  isRefusal,
  likeliest,
  namesakeNote,
  placeAt,
  splitPlace,
  withoutPrototypes,
} from "./subjects.js";

export interface Candidates {
  matches: (Definition & { firstLine: number; lines(): string[] })[];
  notes: string[];
  commit?: string;
  /** The methods of the first match, if it is a type. */
  methods?: { name: string; line: number }[];
}

export async function inWorkTree(
  context: ToolContext,
  snapshot: Snapshot,
  args: { symbol: string; path?: string },
): Promise<Candidates | Refusal> {
  const { workspace } = context;
  const place = args.path === undefined ? undefined : placeAt(workspace, snapshot, args.path);
  if (place && isRefusal(place)) return place;
  if (place && snapshot.columns.otherPath.all().includes(place.path))
    return inOutlinedFile(context, args.symbol, place);
  const routes = routesMeant(snapshot, args.symbol).filter((route) => isUnder(spanOf(route).path, place?.path ?? ""));
  if (routes.length) return handlersOf(context, snapshot, routes, place?.line);
  const named = definitionsOf(workspace, snapshot, args.symbol, place);
  const symbols = withoutPrototypes(snapshot, likeliest(snapshot, named));
  const path = snapshot.path(snapshot.fileOfSymbol(symbols[0]));
  const kept = workspace.textAt(snapshot, path);
  const file = typeof kept === "string" ? workspace.read(path) : kept;
  if (isRefusal(file)) return file;
  const matches = symbols.map((symbol) => {
    const definition = describeSymbol(snapshot, symbol);
    const firstLine = snapshot.columns.symbolFirstLine[symbol];
    return { ...definition, firstLine, lines: () => linesOf(file.text, firstLine, definition.endLine) };
  });
  return {
    matches,
    methods: methodsOf(snapshot, symbols[0]),
    notes: namesakeNote(
      snapshot,
      withoutPrototypes(snapshot, named).filter((symbol) => !symbols.includes(symbol)),
    ),
  };
}

function handlersOf({ workspace }: ToolContext, snapshot: Snapshot, routes: Route[], line?: number): Candidates {
  const lineAt = lineReader(workspace, snapshot);
  const handlers = routes.map((route) => describeHandler(snapshot, route));
  const distinct = new Map(handlers.map((each) => [`${each.path}:${each.startLine}`, each]));
  const matches = Array.from(distinct.values(), (handler) => {
    const { path, firstLine, endLine } = handler;
    const lines = () =>
      Array.from({ length: endLine - firstLine + 1 }, (_, i) => lineAt(path, firstLine + i).trimEnd());
    return { ...handler, lines };
  });
  const notes = routes.map(
    (route) => `${routeName(route)} is declared at ${route.declared.path}:${route.declared.line}`,
  );
  return { matches: aroundLine(matches, line, routeName(routes[0])), notes };
}

function methodsOf(snapshot: Snapshot, type: number) {
  const { symbolName, symbolLine, symbolFlags } = snapshot.columns;
  return [type, ...extensionsOf(snapshot, type)]
    .flatMap((part) => withMembers(snapshot, part))
    .filter((symbol) => symbol !== type && !(symbolFlags[symbol] & SymbolFlag.Local))
    .filter((symbol) => ["method", "constructor"].includes(kindOf(snapshot, symbol)))
    .map((symbol) => ({ name: symbolName.at(symbol), line: symbolLine[symbol] }));
}

/** Markdown and data files have outlines but no place in the index. */
async function inOutlinedFile({ workspace }: ToolContext, name: string, place: { path: string; line?: number }) {
  const file = workspace.read(place.path);
  if (isRefusal(file)) return file;
  const [facts] = await workspace.factsOf([file], "symbols");
  const nodes = withDescendants(symbolTree(facts?.symbols ?? [])).filter(
    (node) => node.symbol.name === name || isQualifiedAs(node.name, name),
  );
  const matches = nodes.map(({ name, symbol }) =>
    candidate(file.path, name, symbol, linesOf(file.text, symbol.firstLine, symbol.endLine)),
  );
  return {
    matches: aroundLine(matches, place.line, `${name} in ${file.path}${facts ? "" : ", which Graft cannot parse"}`),
    notes: [],
  };
}

export async function atRef(
  { workspace }: ToolContext,
  args: { symbol: string; path?: string },
  ref: string,
): Promise<Candidates | Refusal> {
  const { findSymbolsAtRef } = await import("../../history/at-ref.js");
  const { path, line } = splitPlace(args.path ?? "");
  const found = await findSymbolsAtRef(workspace, ref, args.symbol, workspace.locate(path));
  if (found.refusal) return found.refusal;
  const notes = found.skipped.length ? [`not parsed: ${found.skipped.slice(0, 3).join(", ")}`] : [];
  const all = found.matches.map((match) =>
    candidate(match.path, match.qualifiedName, match.symbol, match.text.split("\n")),
  );
  const subject = [`${args.symbol}${path && ` in ${path}`} at ${ref}`, ...notes].join("; ");
  return { matches: aroundLine(all, line, subject), notes, commit: found.commit };
}

function candidate(path: string, qualifiedName: string, symbol: SymbolNode["symbol"], lines: string[]) {
  return { ...definitionOf(path, qualifiedName, symbol), firstLine: symbol.firstLine, lines: () => lines };
}

function aroundLine(matches: Candidates["matches"], line: number | undefined, subject: string): Candidates["matches"] {
  const around =
    line === undefined
      ? matches
      : matches.filter((match) => match.firstLine <= line && line <= match.endLine).slice(-1);
  if (around.length === 0) throw new GraftError("NOT_FOUND", `No definition of ${subject}.`);
  return around;
}

function linesOf(text: string, first: number, last: number): string[] {
  return text.split(/\r?\n/, last).slice(first - 1);
}
