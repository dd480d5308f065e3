import * as z from "zod/mini";
import { GraftError } from "../../model/errors.js";
import type { Shard } from "../../workspace/workspace.js";
import { about, defineTool, type ToolContext } from "../tool.js";

const PROBLEMS_SHOWN = 10;

const output = z.object({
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

export default defineTool({
  description: "Build the index now and name the files it could not read. Optional: any query builds what it needs.",
  version: "1.0.0",
  input: z.object({
    path: about("Report on this file or folder only; the whole project is indexed", z.optional(z.string())),
    shard: about("Only fill the shared cache with this part of the files, as in 3/8", z.optional(z.string())),
  }),
  output,

  async run({ path, shard }, context) {
    if (shard === undefined) return buildIndex(context, path);
    if (path !== undefined) throw new GraftError("BAD_USAGE", "A shard is a part of the whole project: give no path.");
    return { shard, ...(await context.workspace.fillSharedCache(parseShard(shard), { signal: context.signal })) };
  },

  format({ files, parsed, fromCache, symbols, linked, problems = [], totalProblems = 0, shard, uploaded }) {
    const work = `${parsed} parsed, ${fromCache} from the cache`;
    if (shard) return `shard ${shard}: ${files} files; ${work}, ${uploaded} uploaded`;
    const lines = problems.map(({ path, kind, detail }) => `${kind} ${path}: ${detail}`);
    if (totalProblems > problems.length) {
      lines.push(`${problems.length} of ${totalProblems} problems; more: index --path DIR`);
    }
    const done = parsed || fromCache || linked ? `${work}, ${linked} linked` : "up to date";
    return [`${files} files, ${symbols} symbols; ${done}`, ...lines].join("\n");
  },
});

async function buildIndex(context: ToolContext, path = ""): Promise<z.output<typeof output>> {
  const { workspace } = context;
  const place = workspace.locate(path);
  const snapshot = await context.snapshot();
  const isInside = (file: string) => place === "" || file === place || file.startsWith(`${place}/`);
  const { columns, meta } = snapshot;
  const files = [...columns.path.all().keys()].filter((file) => isInside(snapshot.path(file)));
  if (place && files.length === 0)
    throw new GraftError("NOT_FOUND", `${place} holds no source file that Graft indexes.`);

  const problems = meta.problems.filter((problem) => isInside(problem.path));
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
