import * as z from "zod/mini";
import { findDefinitions, isMember, isTestFile, namesIn, type Place, symbolAtLine } from "../../graph/lookup.js";
import { nearestNames } from "../../graph/nearest.js";
import { GraftError } from "../../model/errors.js";
import type { Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { about, budgetOf, defineTool, listArguments, type ToolContext } from "../tool.js";
import { aliasedAs } from "./aliases.js";
import { caveatsFor } from "./caveats.js";
import { lazyPrefix, listingTool, nameArgument } from "./listing.js";
import { boundReferences, type Found } from "./refs-bound.js";
import { formatRefs, type Match, type Refs, refsSchema, worthPreviews } from "./refs-format.js";
import { definitionsOf, isRefusal, placeAt, subjectAt } from "./subjects.js";
import { REF_MODES, type RefMode, searchText } from "./text-search.js";
import { andMore } from "./wording.js";

export default defineTool({
  description:
    "Every use of a symbol (name or Class.member), bound by scope, import and type, with line and caller; doubtful ones apart. Use instead of grep.",
  version: "2.0.0",
  input: z.object({
    query: nameArgument,
    definedIn: about("path or path:line of the definition meant", z.optional(z.string())),
    path: about("Look only here", z.optional(z.string())),
    mode: about("One kind of use; text is a literal search", z.optional(z.enum(REF_MODES))),
    direction: about("out: what it uses", z.optional(z.enum(["in", "out"]))),
    ...listArguments,
  }),
  ...listingTool(refsSchema, formatRefs),
  async run(args, context) {
    const { workspace } = context;
    const { direction = "in" } = args;
    if (args.mode === "text" && (direction === "out" || args.definedIn !== undefined)) {
      throw new GraftError(
        "BAD_USAGE",
        "mode text knows no definitions, so it takes neither definedIn nor direction out.",
      );
    }
    const snapshot = await context.snapshot();
    const scope = subjectAt(workspace, snapshot, args.path ?? "");
    if (isRefusal(scope)) return scope;
    const place = args.definedIn === undefined ? undefined : placeAt(workspace, snapshot, args.definedIn);
    if (place && isRefusal(place)) return place;

    const { name, mode } = readQuery(args.query, args.mode);
    const { symbols, notes } = definitionsFor(context, snapshot, name, mode, place, direction);
    const found = symbols.length
      ? boundReferences(workspace, snapshot, symbols, { mode, direction, scope: scope.path })
      : await textReferences(context, snapshot, name, mode, scope.path);
    const budget = await budgetOf(args, context);
    const unfolded = args.path !== undefined || budget === Number.POSITIVE_INFINITY;
    const build = (count: number, previews: number): Refs => ({
      query: args.query,
      mode: mode ?? (symbols.length ? "bound" : "text"),
      direction,
      scope: scope.path || ".",
      layer: "workspace_overlay",
      ...found.take(count),
      previews,
      unfolded,
      total: found.total,
      notes: [...notes, ...found.notes],
    });
    if (budget === Number.POSITIVE_INFINITY) return withText(build(found.total, found.total));

    // A complete list of lines matters more than the text of each, so previews get the room that is left.
    const listed = fitToBudget(budget, found.total, (count) => build(count, 0), formatRefs);
    if (listed.matches.length < found.total) return withText(listed);
    const wanted = worthPreviews(listed).length;
    return withText(fitToBudget(budget, wanted, (previews) => ({ ...listed, previews }), formatRefs));
  },
});

/** Reads the previews now, since the data may outlive the files as they are. */
function withText(refs: Refs): Refs {
  return { ...refs, matches: refs.matches.map((match) => ({ ...match })) };
}

/** `.name` asks for a property and `name(` for calls. */
function readQuery(query: string, mode: RefMode | undefined): { name: string; mode?: RefMode } {
  const parts =
    mode === "text" ? null : /^(\.)?([\p{ID_Continue}$#][\p{ID_Continue}$#.:]*)(\(\)?)?$/u.exec(query.trim());
  if (!parts) return { name: query, mode };
  return { name: parts[2], mode: mode ?? (parts[3] ? "call" : parts[1] ? "property" : undefined) };
}

function definitionsFor(
  { workspace }: ToolContext,
  snapshot: Snapshot,
  name: string,
  mode: RefMode | undefined,
  place: Place | undefined,
  direction: "in" | "out",
): { symbols: number[]; notes: string[] } {
  if (mode === "text") return { symbols: [], notes: [] };
  if (place || direction === "out") return { symbols: definitionsOf(workspace, snapshot, name, place), notes: [] };
  const named = findDefinitions(snapshot, name);
  if (mode === "property") return { symbols: named.filter((symbol) => isMember(snapshot, symbol)), notes: [] };
  if (named.length > 0) return { symbols: named, notes: [] };
  const aliased = aliasedAs(workspace, snapshot, name);
  return {
    symbols: aliased,
    notes: aliased.length ? [`${name} is an alias; these are the uses under every name`] : [],
  };
}

async function textReferences(
  context: ToolContext,
  snapshot: Snapshot,
  query: string,
  asked: RefMode | undefined,
  scope: string,
): Promise<Found> {
  const { matches, filesSearched, unread } = await searchText(context, snapshot, query, asked ?? "text", scope);
  const inTest = (path: string) => isTestFile(snapshot, snapshot.fileAt(path));
  matches.sort((a, b) => Number(inTest(a.path)) - Number(inTest(b.path)));
  const notes = unread.length
    ? [`too large or unreadable, not searched: ${andMore(unread.slice(0, 3), unread.length)}`]
    : [];
  if (asked !== "text") {
    const namesakes = findDefinitions(snapshot, namesIn(query).at(-1)!).slice(0, 3);
    const nearest = matches.length
      ? namesakes.map((symbol) => snapshot.qualifiedName(symbol))
      : nearestNames(snapshot, query);
    const missing = `no ${asked === "property" ? "member" : "definition"} is named ${query}, so this searched the text`;
    notes.unshift(missing + (nearest.length ? `; nearest names: ${nearest.join(", ")}` : ""));
    notes.push(...caveatsFor(context.workspace, snapshot, { names: [query] }));
  }
  const within = (path: string, line: number) => {
    const file = snapshot.fileAt(path);
    const symbol = file < 0 ? -1 : symbolAtLine(snapshot, file, line);
    return symbol < 0 ? null : snapshot.qualifiedName(symbol);
  };
  const first = lazyPrefix(matches, (match): Match => {
    const { path, line } = match;
    return { ...match, kind: "text", confidence: "text", within: within(path, line), test: inTest(path) };
  });
  const provenance = { engine: "literal", pattern: query, approximate: true, filesSearched };
  return {
    total: matches.length,
    notes,
    take: (count) => ({ source: "text_fallback", provenance, definitions: [], matches: first(count) }),
  };
}
