import * as z from "zod/mini";
import { isUnder, kindOf } from "../../graph/lookup.js";
import { searchNames } from "../../graph/name-search.js";
import { nearestNames } from "../../graph/nearest.js";
import { GraftError } from "../../model/errors.js";
import { SYMBOL_KINDS, type SymbolKind } from "../../model/facts.js";
import { fitToBudget } from "../../render/fit.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { aliasedAs } from "./aliases.js";
import { caveatsFor } from "./caveats.js";
import { definitionSchema, describeSymbol, lazyPrefix, listingFields, listingTool, nameArgument } from "./listing.js";
import { isRefusal, subjectAt } from "./subjects.js";
import { counted, cutLine, headline, joinLines, runsOf } from "./wording.js";

const searchSchema = z.object({
  query: z.string(),
  kind: z.nullable(z.string()),
  matches: z.array(definitionSchema),
  source: z.literal("live"),
  layer: z.literal("workspace_overlay"),
  ...listingFields,
});
type Search = z.output<typeof searchSchema>;

/** What people also mean by a kind. */
const WIDER_KINDS = new Map<SymbolKind, SymbolKind>([
  ["variable", "constant"],
  ["method", "constructor"],
  ["field", "property"],
  ["property", "field"],
]);

export default defineTool({
  description: "Find definitions by name: a substring, glob or Class.member, in any case. Gives signatures and lines.",
  version: "2.0.0",
  input: z.object({
    query: nameArgument,
    kind: about("function, class, method, type...", z.optional(z.string())),
    path: about("Look only here", z.optional(z.string())),
    ...listArguments,
  }),
  ...listingTool(searchSchema, formatSearch),
  async run(args, context) {
    const { workspace } = context;
    const query = args.query.trim();
    if (query === "") throw new GraftError("BAD_USAGE", "The query is blank; * lists every definition.");
    const kinds = args.kind === undefined ? undefined : kindsNamed(args.kind);
    const snapshot = await context.snapshot();
    const scope = subjectAt(workspace, snapshot, args.path ?? "");
    if (isRefusal(scope)) return scope;

    const wanted = (symbol: number) =>
      (kinds ? kinds.includes(kindOf(snapshot, symbol)) : kindOf(snapshot, symbol) !== "impl") &&
      isUnder(snapshot.path(snapshot.fileOfSymbol(symbol)), scope.path);
    const named = searchNames(snapshot, query);
    const aliased = named.length ? [] : aliasedAs(workspace, snapshot, query);
    const found = [...named, ...aliased].filter(wanted);
    const notes = caveatsFor(workspace, snapshot, { names: [query.split(/[\s*?[\]{}]/).find(Boolean) ?? ""] });
    if (aliased.length) notes.unshift(`${query} is an alias`);
    else if (found.length === 0) {
      const nearest = named.length ? [] : nearestNames(snapshot, query);
      if (nearest.length) notes.unshift(`nearest names: ${nearest.join(", ")}`);
      if (named.length) notes.unshift(`${named.length} of another kind or path`);
    }
    const first = lazyPrefix(found, (symbol) => describeSymbol(snapshot, symbol));
    const build = (count: number): Search => ({
      query: args.query,
      kind: args.kind ?? null,
      matches: first(count),
      source: "live",
      layer: "workspace_overlay",
      total: found.length,
      notes,
    });
    return fitToBudget(await budgetOf(args, context), found.length, build, formatSearch);
  },
});

function kindsNamed(name: string): SymbolKind[] {
  const kind = SYMBOL_KINDS.find((known) => known === name.toLowerCase());
  if (!kind) throw new GraftError("BAD_USAGE", `kind must be one of ${SYMBOL_KINDS.join(", ")}.`);
  return [kind, WIDER_KINDS.get(kind) ?? kind];
}

function formatSearch({ matches, total, notes }: Search): string {
  const lines = runsOf(matches, (match) => match.path).flatMap(([path, run]) =>
    run.map((match, index) => `${index ? " " : path}:${match.startLine} ${headline(match)}`),
  );
  return joinLines(
    counted(total, "match", "matches"),
    lines,
    notes,
    cutLine(matches.length, total, "matches", "kind or path"),
  );
}
