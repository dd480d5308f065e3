import * as z from "zod/mini";
import { numberLines } from "../../governor/lines.js";
import { sum } from "../../model/collections.js";
import { GraftError } from "../../model/errors.js";
import { fitToBudget } from "../../render/fit.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { dealOut, definitionSchema, listingFields, listingTool, nameArgument } from "./listing.js";
import { atRef, type Candidates, inWorkTree } from "./show-candidates.js";
import { isRefusal } from "./subjects.js";
import { andMore, cutLine, headline, joinLines } from "./wording.js";

const common = {
  symbol: z.string(),
  source: z.enum(["live", "git"]),
  layer: z.enum(["workspace_overlay", "commit_worldline"]),
  commit: z.optional(z.string()),
  ...listingFields,
};
const oneSchema = z.union([
  z.object({
    ...common,
    ...definitionSchema.shape,
    /** The line that `content` starts at: that of the doc comment or decorators, if any. */
    firstLine: z.int(),
    content: z.string(),
    truncated: z.boolean(),
  }),
  z.object({ ...common, ambiguous: z.literal(true), matches: z.array(definitionSchema) }),
]);
type One = z.output<typeof oneSchema>;

/** `notes` tells of each name that could not be shown. */
const severalSchema = z.object({ symbols: z.array(oneSchema), ...listingFields });
type Several = z.output<typeof severalSchema>;

const MOST_SYMBOLS = 20;
/** Where not all fit, each definition gets this many lines before any gets more. */
const LINES_A_TURN = 10;

/** The share of the budget that naming a type's methods may take, at about five tokens each. */
const METHODS_A_TOKEN = 1 / 20;

export default defineTool({
  description: "Numbered source of definitions (name or Class.member), with doc comments. Cheaper than reading a file.",
  version: "2.1.0",
  kind: "read",
  input: z.object({
    symbol: z.union([nameArgument, z.array(nameArgument)]),
    path: about("path or path:line, if several share the name", z.optional(z.string())),
    ref: about("As of this commit", z.optional(z.string())),
    ...listArguments,
  }),
  ...listingTool(z.union([oneSchema, severalSchema]), formatShow),
  async run(args, context) {
    const { path, ref } = args;
    const names = [...new Set([args.symbol].flat())];
    if (names.length === 0 || names.length > MOST_SYMBOLS) {
      throw new GraftError("BAD_USAGE", `symbol takes from 1 to ${MOST_SYMBOLS} names, and got ${names.length}.`);
    }
    const snapshot = ref === undefined ? await context.snapshot() : undefined;
    const find = (symbol: string) =>
      snapshot ? inWorkTree(context, snapshot, { symbol, path }) : atRef(context, { symbol, path }, ref!);
    const budget = await budgetOf(args, context);
    if (names.length === 1) {
      const found = await find(names[0]);
      if (isRefusal(found)) return found;
      const { size, build } = partOf(names[0], found, budget);
      return fitToBudget(budget, size, build, formatShow);
    }

    const parts: Part[] = [];
    const notes: string[] = [];
    for (const name of names) {
      const found = await find(name).catch(missing);
      if (typeof found === "string") notes.push(found);
      else if (isRefusal(found)) return found;
      else parts.push(partOf(name, found, budget / names.length));
    }
    if (parts.length === 0) throw new GraftError("NOT_FOUND", [...new Set(notes)].join("\n"));
    const sizes = parts.map(({ size }) => size);
    const turns = parts.map(() => LINES_A_TURN);
    const build = (count: number): Several => ({
      symbols: dealOut(count, sizes, turns).map((share, part) => parts[part].build(share)),
      total: names.length,
      notes,
    });
    return fitToBudget(budget, sum(sizes), build, formatShow);
  },
});

/** One wrong name among several should not cost the others. */
function missing(error: unknown): string {
  if (error instanceof GraftError && error.code === "NOT_FOUND") return error.message;
  throw error;
}

/** The reply for one name with up to `size` lines, or candidates if the name is ambiguous. */
interface Part {
  size: number;
  build(count: number): One;
}

function partOf(symbol: string, { matches, notes, commit, methods = [] }: Candidates, budget: number): Part {
  const origin = commit
    ? ({ source: "git", layer: "commit_worldline", commit } as const)
    : ({ source: "live", layer: "workspace_overlay" } as const);
  const shared = { symbol, ...origin, notes };
  if (matches.length > 1) {
    const listed = matches.map(({ firstLine, lines, ...definition }) => definition);
    const total = listed.length;
    return { size: total, build: (count) => ({ ...shared, ambiguous: true, matches: listed.slice(0, count), total }) };
  }
  const { lines: read, ...definition } = matches[0];
  const lines = read();
  const unshown = (count: number) => {
    const rest = methods.filter(({ line }) => line < definition.firstLine || line >= definition.firstLine + count);
    const named = rest.slice(0, budget * METHODS_A_TOKEN).map(({ name, line }) => `${name}:${line}`);
    return named.length ? [`methods not shown: ${andMore(named, rest.length)}`] : [];
  };
  const build = (count: number): One => ({
    ...shared,
    ...definition,
    notes: [...unshown(count), ...notes],
    content: lines.slice(0, count).join("\n"),
    truncated: count < lines.length,
    total: lines.length,
  });
  return { size: lines.length, build };
}

function formatShow(data: One | Several): string {
  return "symbols" in data ? joinLines(data.symbols.map(formatOne), data.notes) : formatOne(data);
}

function formatOne(data: One): string {
  const at = data.commit ? ` at ${data.commit.slice(0, 8)}` : "";
  if ("ambiguous" in data) {
    return joinLines(
      `${data.total} definitions${at}; pick one with path`,
      data.matches.map((match) => `${match.path}:${match.startLine} ${headline(match)}`),
      data.notes,
      cutLine(data.matches.length, data.total, "definitions"),
    );
  }
  const { path, firstLine, endLine, content, total } = data;
  const lines = content ? content.split("\n") : [];
  const shown = lines.length;
  const rest = data.commit ? "raise budget" : `raise budget, or read_range ${firstLine + shown}-${endLine}`;
  return joinLines(
    `${path}:${firstLine}-${endLine}${at}`,
    numberLines(lines, firstLine),
    data.notes,
    data.truncated && `${shown} of ${total} lines; more: ${rest}`,
  );
}
