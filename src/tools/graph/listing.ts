import * as z from "zod/mini";
import { SYMBOL_KINDS, SymbolFlag } from "../../model/facts.js";
import type { Snapshot } from "../../model/snapshot.js";
import { clipToBudget, fitsBudget, fitToBudget } from "../../render/fit.js";
import { formatRefusal, refusalSchema } from "../reads/files.js";
import { isRefusal } from "./subjects.js";

/** What every graph tool's data ends with. */
export const listingFields = {
  /** How many items there are, shown or not. */
  total: z.int(),
  /** What was skipped, partly parsed or unresolved and bears on the answer. */
  notes: z.array(z.string()),
  /** Set to the budget where not even the heading fits it, so that the text is shortened. */
  clipTo: z.optional(z.int()),
};

export const definitionSchema = z.object({
  name: z.string(),
  /** With its owners, as in `Context.json`. */
  qualifiedName: z.string(),
  kind: z.enum(SYMBOL_KINDS),
  path: z.string(),
  startLine: z.int(),
  endLine: z.int(),
  signature: z.string(),
  exported: z.boolean(),
});
export type Definition = z.output<typeof definitionSchema>;

export const nameArgument = z.string().check(z.minLength(1), z.maxLength(1000));

/** The `output`, `format` and `failed` of a tool that gives a listing or a refusal. */
export function listingTool<Schema extends z.ZodMiniType<{ clipTo?: number }>>(
  schema: Schema,
  format: (data: z.output<Schema>) => string,
) {
  return {
    output: z.union([schema, refusalSchema]),
    format(data: z.output<Schema> | z.output<typeof refusalSchema>): string {
      if (isRefusal(data)) return formatRefusal(data);
      return data.clipTo ? clipToBudget(format(data), data.clipTo) : format(data);
    },
    failed: isRefusal,
  };
}

/** As `fitToBudget`, and it holds even where the reply with no items is too long. */
export function fitListing<Data extends { clipTo?: number }>(
  budget: number,
  total: number,
  build: (count: number) => Data,
  format: (data: Data) => string,
): Data {
  const data = fitToBudget(budget, total, build, format);
  return budget === Number.POSITIVE_INFINITY || fitsBudget(format(data), budget) ? data : { ...data, clipTo: budget };
}

/** Whether the caller chose the size of the reply, so that it should hold all that fits, not only what is usual. */
export function isAsked(args: { budget?: number }, budget: number): boolean {
  return args.budget !== undefined || budget === Number.POSITIVE_INFINITY;
}

/** Gives the first so many items, described, and describes each just once however often a fit asks. */
export function lazyPrefix<Item, Described>(items: readonly Item[], describe: (item: Item) => Described) {
  const described: Described[] = [];
  return (count: number): Described[] => {
    while (described.length < Math.min(count, items.length)) described.push(describe(items[described.length]));
    return described.slice(0, count);
  };
}

/** Deals `count` places out to lists of these sizes in turns, so that no list crowds out another. */
export function dealOut(count: number, sizes: readonly number[], turns: readonly number[] = []): number[] {
  const dealt = sizes.map(() => 0);
  for (let left = Math.min(count, sum(sizes)); left > 0; ) {
    sizes.forEach((size, list) => {
      const taken = Math.min(turns[list] ?? 1, size - dealt[list], left);
      dealt[list] += taken;
      left -= taken;
    });
  }
  return dealt;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function describeSymbol(snapshot: Snapshot, symbol: number): Definition {
  const { name, kind, path, line, endLine, signature, flags } = snapshot.symbol(symbol);
  const exported = Boolean(flags & SymbolFlag.Exported);
  return {
    name,
    qualifiedName: snapshot.qualifiedName(symbol),
    kind,
    path,
    startLine: line,
    endLine,
    signature,
    exported,
  };
}
