import * as z from "zod/mini";
import { filesUnder } from "../../graph/lookup.js";
import { readCommitLog } from "../../history/commit-log.js";
import type { Snapshot } from "../../model/snapshot.js";
import { clipToBudget, tokensOf } from "../../render/fit.js";
import { formatMap, MAP_DETAILS, type RepoMap } from "../../render/map.js";
import { about, budgetOf, defineTool, listArguments } from "../tool.js";
import { type MapData, mapSchema } from "./map-schema.js";
import { type Request, understand } from "./question.js";

const MAX_QUERY_LENGTH = 100_000;

export default defineTool({
  description:
    "Start here. With a task in plain words, an issue, a traceback, a symbol or a path: the files to change, best first, with source. With no query: the repo's layout and core symbols.",
  version: "2.0.0",
  mayBePath: "query",
  input: z.object({
    query: z.optional(z.string().check(z.maxLength(MAX_QUERY_LENGTH))),
    focus: about(
      "Paths being changed; ranks what changes with them",
      z.optional(z.union([z.string(), z.array(z.string())])),
    ),
    path: about("Only this folder", z.optional(z.string())),
    detail: z.optional(z.enum(MAP_DETAILS)),
    ...listArguments,
  }),
  output: mapSchema,
  async run(args, context) {
    // Git reads the log while the index is built. The map asks for it again, and meets any failure then.
    let log: Promise<unknown> | undefined;
    const snapshot = await context.snapshot(() => {
      log ??= readCommitLog(context.workspace).catch(() => {});
    });
    await log;
    const request = understand(context.workspace, snapshot, args);
    const budget = await budgetOf(args, context);
    if (context.session.budget?.remaining === 0)
      return finish(exhausted(snapshot, request), budget, "BUDGET_EXHAUSTED");
    const { question } = request;
    const map = question
      ? await (await import("./ranked-map.js")).rankedMap(
          context,
          snapshot,
          { ...request, question },
          args.detail,
          budget,
        )
      : await (await import("./overview-map.js")).overviewMap(context, snapshot, request.scope, args.detail, budget);
    return finish(map, budget, "OUTPUT_LIMIT");
  },
  format: formatMap,
  failed: ({ refused, files }) => refused !== undefined && files.length === 0,
});

function finish(map: RepoMap, budget: number, cause: MapData["truncatedReason"]): MapData {
  const truncated = map.files.length < map.total;
  const text = formatMap(map);
  const whole = tokensOf(text);
  const tokens = whole <= budget ? whole : tokensOf(clipToBudget(text, budget));
  return { ...map, truncated, ...(truncated && { truncatedReason: cause }), tokens };
}

function exhausted(snapshot: Snapshot, { scope }: Request): RepoMap {
  const summary = "BUDGET_EXHAUSTED: the session's budget is spent; set_budget gives more.";
  const total = filesUnder(snapshot, scope).length;
  return { layout: "tree", directory: scope || ".", summary, files: [], folders: [], tests: [], notes: [], total };
}
