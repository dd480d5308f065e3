import * as z from "zod/mini";
import type { SymbolNode } from "../../graph/symbol-diff.js";
import { sum } from "../../model/collections.js";
import { SYMBOL_KINDS, SymbolFlag } from "../../model/facts.js";
import type { Snapshot } from "../../model/snapshot.js";
import { formatRefusal, refusalSchema } from "../reads/files.js";
import { isRefusal } from "./subjects.js";

/** What every graph tool's data ends with. */
export const listingFields = {
  /** How many items there are, shown or not. */
  total: z.int(),
  /** What was skipped, partly parsed or unresolved and bears on the answer. */
  notes: z.array(z.string()),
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
export function listingTool<Schema extends z.ZodMiniType<object>>(
  schema: Schema,
  format: (data: z.output<Schema>) => string,
) {
  return {
    output: z.union([schema, refusalSchema]),
    format(data: z.output<Schema> | z.output<typeof refusalSchema>): string {
      return isRefusal(data) ? formatRefusal(data) : format(data);
    },
    failed: isRefusal,
  };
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

export function describeSymbol(snapshot: Snapshot, symbol: number): Definition {
  const found = snapshot.symbol(symbol);
  return definitionOf(found.path, snapshot.qualifiedName(symbol), found);
}

export function definitionOf(
  path: string,
  qualifiedName: string,
  {
    name,
    kind,
    line,
    endLine,
    signature,
    flags,
  }: Pick<SymbolNode["symbol"], "name" | "kind" | "line" | "endLine" | "signature" | "flags">,
): Definition {
  const exported = Boolean(flags & SymbolFlag.Exported);
  return { name, qualifiedName, kind, path, startLine: line, endLine, signature, exported };
}
