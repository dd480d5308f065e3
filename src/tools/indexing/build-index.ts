import * as z from "zod/mini";
import { filesUnder, isUnder } from "../../graph/lookup.js";
import { GraftError } from "../../model/errors.js";
import type { Shard } from "../../workspace/workspace.js";
import { about, defineTool, type ToolContext } from "../tool.js";

const PROBLEMS_SHOWN = 10;

const work = z.object({
  files: z.int(),
  parsed: z.int(),
  fromCache: z.int(),
  /** Of an index. */
  symbols: z.optional(z.int()),
  linked: z.optional(z.int()),
  problems: z.optional(z.array(z.object({ path: z.string(), kind: z.string(), detail: z.string() }))),
  totalProblems: z.optional(z.int()),
  /** Of a shard. */
  shard: z.optional(z.string()),
  uploaded: z.optional(z.int()),
});

/** With the fields that scripts written for flyingrobots/graft read. */
const output = z.extend(work, { ok: z.literal(true), cwd: z.string(), filesIndexed: z.int(), nodesEmitted: z.int() });

export default defineTool({
  description: "Build the index now and name the files it could not read. Optional: any query builds what it needs.",
  version: "1.0.0",
  input: z.object({
    path: about(
      "Report on these files or folders only; the whole project is indexed",
      z.optional(z.union([z.string(), z.array(z.string())])),
    ),
    shard: about("Only fill the shared cache with this part of the files, as in 3/8", z.optional(z.string())),
  }),
  output,

  async run({ path, shard }, context) {
    const { workspace, signal } = context;
    if (shard !== undefined && path !== undefined)
      throw new GraftError("BAD_USAGE", "A shard is a part of the whole project: give no path.");
    const done: z.output<typeof work> =
      shard === undefined
        ? await buildIndex(context, [path ?? ""].flat())
        : { shard, ...(await workspace.fillSharedCache(parseShard(shard), { signal })) };
    return {
      ok: true as const,
      cwd: workspace.root,
      filesIndexed: done.files,
      nodesEmitted: done.symbols ?? 0,
      ...done,
    };
  },

  format({ files, parsed, fromCache, symbols, linked, problems = [], totalProblems = 0, shard, uploaded }) {
    const effort = `${parsed} parsed, ${fromCache} from the cache`;
    if (shard) return `shard ${shard}: ${files} files; ${effort}, ${uploaded} uploaded`;
    const lines = problems.map(({ path, kind, detail }) => `${kind} ${path}: ${detail}`);
    if (totalProblems > problems.length) {
      lines.push(`${problems.length} of ${totalProblems} problems; more: index --path DIR`);
    }
    const done = parsed || fromCache || linked ? `${effort}, ${linked} linked` : "up to date";
    return [`${files} files, ${symbols} symbols; ${done}`, ...lines].join("\n");
  },
});

async function buildIndex(context: ToolContext, paths: string[]): Promise<z.output<typeof work>> {
  const { workspace } = context;
  const places = paths.map((path) => workspace.locate(path));
  const snapshot = await context.snapshot();
  const { columns, meta } = snapshot;
  const found = places.flatMap((place) => {
    const inside = filesUnder(snapshot, place);
    if (inside.length > 0 || !place) return inside;
    throw new GraftError("NOT_FOUND", `${place} holds no source file that Graft indexes.`);
  });
  const files = [...new Set(found)];

  const problems = meta.problems.filter(({ path }) => places.some((place) => isUnder(path, place)));
  return {
    files: files.length,
    symbols: files.reduce((sum, file) => sum + columns.symbolStart[file + 1] - columns.symbolStart[file], 0),
    ...workspace.lastRefresh,
    problems: problems.slice(0, PROBLEMS_SHOWN),
    totalProblems: problems.length,
  };
}

function parseShard(text: string): Shard {
  const [index, count] = (text.match(/^\s*(\d{1,6})\s*\/\s*(\d{1,6})\s*$/) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new GraftError("BAD_USAGE", `shard must be a part and a count, from 1/8 to 8/8, not ${JSON.stringify(text)}.`);
}
