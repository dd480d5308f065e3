import * as z from "zod/mini";
import { BYTES_PER_TOKEN, partCap } from "../../governor/limits.js";
import { joinLines, takeLines } from "../../governor/lines.js";
import { isTestPath, languageOfPath } from "../../languages/registry.js";
import { fitsBudget, fitToBudget } from "../../render/fit.js";
import {
  buildOutline,
  OUTLINE_KINDS,
  type OutlineEntry,
  type OutlineSymbol,
  outlinedSymbols,
} from "../../render/outline.js";
import { byImportance, depthsOf } from "../../render/outline-order.js";
import { withTestBlocks } from "../../render/outline-tests.js";
import { formatOutline, OUTLINE_DETAILS, type OutlineDetail } from "../../render/outline-text.js";
import type { FileText } from "../../workspace/workspace.js";
import type { ToolContext } from "../tool.js";
import { describeFile, fileFields, withLossNote } from "./files.js";
import { readySnapshot } from "./ready-index.js";

const entrySchema: z.ZodMiniType<OutlineEntry> = z.object({
  kind: z.enum(OUTLINE_KINDS),
  name: z.string(),
  exported: z.boolean(),
  signature: z.optional(z.string()),
  startLine: z.int(),
  endLine: z.int(),
  children: z.optional(z.array(z.lazy(() => entrySchema))),
  omitted: z.optional(z.int()),
});

export const outlineViewSchema = z.object({
  ...fileFields,
  outline: z.array(entrySchema),
  jumpTable: z.array(z.object({ symbol: z.string(), kind: z.enum(OUTLINE_KINDS), start: z.int(), end: z.int() })),
  /** Symbols, shown or not. */
  total: z.int(),
  /** Top-level definitions that were cut. */
  omitted: z.optional(z.int()),
  detail: z.enum(OUTLINE_DETAILS),
  partial: z.optional(z.boolean()),
  errorLines: z.optional(z.array(z.int())),
  /** The first lines of a file that has no outline. */
  head: z.optional(z.string()),
  reason: z.enum(["OUTLINE", "SESSION_CAP", "BUDGET_CAP", "UNSUPPORTED_LANGUAGE", "PARSE_FAILED"]),
});
export type OutlineView = z.output<typeof outlineViewSchema>;

export interface OutlineLimits {
  tokens: number;
  bytes: number;
  /** Signatures, test blocks and data's inner keys are shown only while the outline stays within this. */
  extrasTokens: number;
  reason: OutlineView["reason"];
  /** Only the symbols that touch these lines. */
  start?: number;
  end?: number;
}

const HEAD_LINES = 20;
const HEAD_BYTES = 800;
/** The tokens that an outline may spend on extras: a share of the file's, within bounds. */
const EXTRAS = { share: 0.1, least: 200, most: 650 };

/** The outline that stands in for a file too large to return. */
export async function outlineInPlaceOf(
  file: FileText,
  reason: OutlineView["reason"],
  context: ToolContext,
  maxBytes = Number.POSITIVE_INFINITY,
) {
  const { budget, read } = await context.workspace.config();
  const share = (file.bytes / BYTES_PER_TOKEN) * EXTRAS.share;
  const extrasTokens = Math.min(EXTRAS.most, Math.max(EXTRAS.least, share));
  const bytes = Math.min(maxBytes, partCap(context.session.byteCap(read)));
  return outlineFile(file, { tokens: budget, bytes, extrasTokens, reason }, context);
}

/** The fullest outline of a file that keeps to the limits. */
export async function outlineFile(file: FileText, limits: OutlineLimits, context: ToolContext): Promise<OutlineView> {
  const [facts] = await context.workspace.factsOf([file], "symbols");
  const empty: OutlineView = {
    ...describeFile(file),
    outline: [],
    jumpTable: [],
    total: 0,
    detail: "names",
    reason: facts ? limits.reason : languageOfPath(file.path) ? "PARSE_FAILED" : "UNSUPPORTED_LANGUAGE",
    // To some grammars a blank file is an error.
    ...(facts?.errorLines.length &&
      /\S/.test(file.text) && { partial: true, errorLines: facts.errorLines.slice(0, 3) }),
  };
  const { start = 1, end = Number.POSITIVE_INFINITY } = limits;
  const symbols = facts && isTestPath(file.path) ? withTestBlocks(facts.symbols, file.text) : (facts?.symbols ?? []);
  if (symbols.length === 0) return withHead(empty, file.text, limits);

  const listed = outlinedSymbols(symbols).filter((i) => symbols[i].line <= end && symbols[i].endLine >= start);
  const depths = depthsOf(symbols);
  const view = (shown: readonly number[], detail: OutlineDetail = "names"): OutlineView => {
    const omitted = listed.filter((i) => depths[i] === 0).length - shown.filter((i) => depths[i] === 0).length;
    return {
      ...empty,
      ...buildOutline(symbols, new Set(shown)),
      total: listed.length,
      detail,
      ...(omitted && { omitted }),
    };
  };
  const roomy = { ...limits, tokens: Math.min(limits.tokens, limits.extrasTokens) };
  const signed = view(listed, "signatures");
  if (fits(signed, roomy)) return signed;

  const isExtra = (i: number) => depths[i] > 0 && (symbols[i].kind === "test" || symbols[i].kind === "key");
  const needed = listed.filter((i) => !isExtra(i));
  if (fits(view(needed), limits)) {
    const extras = byImportance(symbols, listed.filter(isExtra));
    // Below the first level, a few of many would only mislead, so a level is shown whole or not at all.
    const isStop = (count: number) =>
      count === 0 || depths[extras[count - 1]] === 1 || depths[extras[count]] !== depths[extras[count - 1]];
    const stops = Array.from({ length: extras.length + 1 }, (_, count) => count).filter(isStop);
    return fit(roomy, stops.length - 1, (stop) => view([...needed, ...extras.slice(0, stops[stop])]));
  }
  const order = byImportance(symbols, needed, await graphRanks(file.path, context));
  return fit(limits, order.length, (count) => view(order.slice(0, count)));
}

export function formatOutlineView(view: OutlineView): string {
  const { path, actual, total, jumpTable, head, reason } = view;
  const shown = jumpTable.length;
  // With nothing else to show, the path would only crowd a tiny budget.
  if (total > 0 && shown === 0) return `0 of ${total} symbols; more: file_outline with start, end or budget`;
  if (actual.bytes === 0) return `${path} is empty`;
  const about =
    head === undefined
      ? `outline${reason === "OUTLINE" ? "" : ` (${reason})`}; text: read_range`
      : `${actual.bytes} bytes, ${reason === "OUTLINE" ? "no definitions" : reason}; rest: read_range`;
  const lines = [`${shown > 0 || head ? `${path}: ` : ""}${actual.lines} lines, ${about}`];
  if (view.errorLines) lines.push(`partly parsed: syntax errors at ${view.errorLines.join(", ")}`);
  if (head) lines.push(head);
  const body = formatOutline(view.outline, view.detail);
  const top = view.omitted ? `, ${view.omitted} top-level left out` : "";
  const cut = shown < total ? [`${shown} of ${total} symbols${top}; more: file_outline with start, end`] : [];
  return withLossNote([...lines, ...body, ...cut].join("\n"), view);
}

function withHead(view: OutlineView, text: string, limits: OutlineLimits): OutlineView {
  const { taken } = takeLines(text.split("\n", HEAD_LINES), Math.min(HEAD_BYTES, limits.bytes >> 1));
  return fit(limits, taken.length, (count) => ({ ...view, head: joinLines(taken.slice(0, count)) }));
}

function fits(view: OutlineView, limits: OutlineLimits): boolean {
  return fitsBudget(formatOutlineView(view), limits);
}

function fit(limits: OutlineLimits, total: number, build: (count: number) => OutlineView): OutlineView {
  return fitToBudget(limits, total, build, formatOutlineView);
}

async function graphRanks(path: string, context: ToolContext) {
  const snapshot = languageOfPath(path)?.depth === "outline" ? undefined : await readySnapshot(context.workspace);
  const file = snapshot?.fileAt(path) ?? -1;
  if (!snapshot || file < 0) return undefined;
  const { symbolRank } = snapshot.columns;
  const ranks = new Map(snapshot.symbolsOf(file).map(({ id, name, line }) => [`${line} ${name}`, symbolRank[id]]));
  return ({ name, line }: OutlineSymbol) => ranks.get(`${line} ${name}`) ?? 0;
}
