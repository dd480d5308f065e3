import * as z from "zod/mini";
import { append } from "../../model/collections.js";
import { isWritten, REF_KINDS } from "../../model/facts.js";
import { definitionSchema, listingFields } from "./listing.js";
import { mentionsLine, mentionsSchema } from "./mentions.js";
import { andMore, counted, cutLine, headline, joinLines, runsOf } from "./wording.js";

export const REF_MODES = ["text", "import", "call", "property"] as const;
export type RefMode = (typeof REF_MODES)[number];

const matchSchema = z.object({
  path: z.string(),
  line: z.int(),
  column: z.int(),
  kind: z.enum([...REF_KINDS.filter((_, kind) => isWritten(kind)), "text"]),
  confidence: z.enum(["resolved", "possible", "text"]),
  /** The enclosing symbol, with its owners. */
  within: z.nullable(z.string()),
  preview: z.string(),
  test: z.boolean(),
  /** The `path:line` of the definition that it is listed under. */
  definition: z.optional(z.string()),
  /** With `direction: out`, what is used. Only the name is known where its receiver is not. */
  target: z.optional(z.object({ name: z.string(), path: z.optional(z.string()), line: z.optional(z.int()) })),
});

const usedDefinition = z.extend(definitionSchema, {
  /** Resolved references, and the files that they are in. */
  uses: z.int(),
  files: z.int(),
  possible: z.int(),
  overrides: z.array(z.string()),
  overriddenBy: z.array(z.string()),
  /** The places of its prototypes or, for a prototype, of its definitions. */
  declaredAt: z.optional(z.array(z.string())),
  definedAt: z.optional(z.array(z.string())),
});

export const refsSchema = z.object({
  query: z.string(),
  mode: z.enum([...REF_MODES, "bound"]),
  direction: z.enum(["in", "out"]),
  scope: z.string(),
  layer: z.literal("workspace_overlay"),
  source: z.enum(["index", "text_fallback"]),
  provenance: z.object({ engine: z.string(), pattern: z.string(), approximate: z.boolean(), filesSearched: z.int() }),
  definitions: z.array(usedDefinition),
  matches: z.array(matchSchema),
  /** Where the name stands with no reference to explain it. The first few end `matches`, with confidence `text`. */
  mentions: z.optional(mentionsSchema),
  /** Why code that the index cannot see may call it. Given only if no source of the repo does. */
  outside: z.optional(z.string()),
  /** How many matches the text shows with their preview; it gives the line numbers of the rest. */
  previews: z.int(),
  /** Whether uses in tests are previewed even where there are others. */
  unfolded: z.boolean(),
  ...listingFields,
});
export type Refs = z.output<typeof refsSchema>;
export type Match = z.output<typeof matchSchema>;
type UsedDefinition = z.output<typeof usedDefinition>;

/** A test file with more lines than this shows their count and span. */
const LINES_LISTED = 8;
const PREVIEWS_A_FILE = 10;
const RELATIVES_NAMED = 4;
const DEFINITIONS_IN_FULL = 6;

export function formatRefs(data: Refs): string {
  const { definitions, matches, total, direction } = data;
  const previewed = new Set(worthPreviews(data).slice(0, data.previews));
  const list = (some: Match[]) => (direction === "out" ? targetLines(some) : fileLines(some, previewed, data.unfolded));
  const byDefinition = new Map<string | undefined, Match[]>();
  for (const match of matches) if (match.confidence === "resolved") append(byDefinition, match.definition, match);
  const possible = matches.filter((match) => match.confidence === "possible");
  const unused = definitions.slice(DEFINITIONS_IN_FULL).filter((definition) => definition.uses === 0);
  const places = unused.slice(0, DEFINITIONS_IN_FULL).map(placeOf);
  const sections = definitions
    .filter((definition, index) => index < DEFINITIONS_IN_FULL || definition.uses > 0)
    .flatMap((definition) => {
      const own = byDefinition.get(placeOf(definition)) ?? [];
      byDefinition.delete(placeOf(definition));
      return [...heading(definition, data), ...list(own)];
    });
  return joinLines(
    data.source === "text_fallback" && [textHeading(data), ...list(matches)],
    sections,
    unused.length > 0 && `no resolved use of ${andMore(places, unused.length)}`,
    possible.length > 0 && [
      direction === "in" ? "possible (receiver unknown, or indirect):" : "not bound (built in, or receiver unknown):",
      ...list(possible),
    ],
    data.mentions && mentionsLine(data.mentions, undefined, data.unfolded),
    data.outside && `it ${data.outside}, so it may have users that the index cannot see`,
    data.notes,
    cutLine(matches.length, total, "matches", "path"),
  );
}

/**
 * The matches whose text is worth its tokens, the first of each file before the second of any. Imports say nothing new,
 * and tests little, unless they are all that was asked for or found.
 */
export function worthPreviews({ matches: all, mode, unfolded, direction, source }: Refs): Match[] {
  if (direction === "out") return [];
  const matches = source === "index" ? all.filter((match) => match.confidence !== "text") : all;
  const uses = matches.filter((match) => mode === "import" || (match.kind !== "import" && match.kind !== "export"));
  const showsTests = unfolded || uses.length <= LINES_LISTED || uses.every((match) => match.test);
  const files = runsOf(showsTests ? uses : uses.filter((match) => !match.test), (match) => match.path);
  const turns = files.flatMap(([, inFile]) =>
    inFile.slice(0, unfolded ? undefined : PREVIEWS_A_FILE).map((match, turn) => ({ match, turn })),
  );
  return turns.sort((a, b) => a.turn - b.turn).map(({ match }) => match);
}

function placeOf({ path, startLine }: UsedDefinition): string {
  return `${path}:${startLine}`;
}

function heading(definition: UsedDefinition, { direction, mode, scope, mentions, outside, notes }: Refs): string[] {
  const { uses, files, possible, overrides, overriddenBy, declaredAt = [], definedAt = [] } = definition;
  const noun = mode === "call" || mode === "import" ? mode : "use";
  const isDoubtful = possible > 0 || mentions || outside || notes.length > 0;
  const count =
    direction === "out"
      ? `makes ${counted(uses, noun)}`
      : uses
        ? `${counted(uses, noun)} in ${counted(files, "file")}`
        : `no ${isDoubtful ? "resolved " : ""}${noun}s`;
  const where = scope === "." ? "" : ` under ${scope}`;
  const relatives = (label: string, all: string[]) =>
    all.length ? [`${label} ${andMore(all.slice(0, RELATIVES_NAMED), all.length, ", ")}`] : [];
  return [
    `${headline(definition)}  ${placeOf(definition)}  ${count}${where}${possible ? `, ${possible} possible` : ""}`,
    ...relatives("declared at", declaredAt),
    ...relatives("defined at", definedAt),
    ...relatives("overrides", overrides),
    ...relatives("overridden by", overriddenBy),
  ];
}

function textHeading({ total, mode, provenance }: Refs): string {
  return `${counted(total, mode === "text" ? "line" : `${mode} line`)} by text, ${counted(provenance.filesSearched, "file")} searched`;
}

function fileLines(matches: Match[], previewed: Set<Match>, unfolded: boolean): string[] {
  return runsOf(matches, (match) => match.path).flatMap(([path, all]) => {
    const lines = runsOf(all, (match) => match.line).map(([, [first]]) => first);
    const shownLines = new Set(all.filter((match) => previewed.has(match)).map((match) => match.line));
    const rest = lines.filter((match) => !shownLines.has(match.line));
    const folded = !unfolded && all[0].test && rest.length > LINES_LISTED;
    const numbers = folded ? [spanOf(all)] : rest.map(lineNumber);
    const also = shownLines.size > 0 && rest.some((match) => lineNumber(match) === `${match.line}`) ? ["also"] : [];
    return [
      [path, ...also, ...numbers].join(" "),
      ...lines.filter((match) => shownLines.has(match.line)).map(previewLine),
    ];
  });
}

function lineNumber({ kind, line }: Match): string {
  return kind === "import" || kind === "export" || kind === "write" ? `${kind}:${line}` : `${line}`;
}

function spanOf(matches: Match[]): string {
  const uses = matches.filter((match) => match.kind !== "import");
  const shown = uses.length ? uses : matches;
  const noun = shown.every((match) => match.kind === "call") ? "call" : shown[0].kind === "text" ? "line" : "use";
  return `${counted(shown.length, noun)}, ${shown[0].line}-${shown.at(-1)!.line}`;
}

function previewLine({ line, within, kind, preview }: Match): string {
  const tag = kind === "write" ? ` (${kind})` : "";
  return ` ${line}${within ? ` ${within}` : ""}${tag}: ${preview}`;
}

function targetLines(matches: Match[]): string[] {
  return runsOf(matches, (match) => match.target!.path).map(([path, inFile]) => {
    const targets = runsOf(inFile, ({ target }) => `${target!.name}${target!.line ? `:${target!.line}` : ""}`);
    const listed = targets.map(([name, uses]) => `${name} at ${[...new Set(uses.map((use) => use.line))].join(",")}`);
    return `${path ?? ""} ${listed.join("; ")}`;
  });
}
