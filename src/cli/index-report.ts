import * as z from "zod/mini";
import { isUnder } from "../graph/lookup.js";
import type indexTool from "../tools/indexing/build-index.js";
import { about, type Tool } from "../tools/tool.js";

type Report = z.output<typeof indexTool.output>;

/** `index` as scripts written for flyingrobots/graft call it: `--path` repeats, and the data has its field names too. */
export function withScriptFields(index: Tool): Tool {
  return {
    ...index,
    input: z.extend(index.input, {
      path: about(
        "Report on these files or folders only; the whole project is indexed",
        z.optional(z.array(z.string())),
      ),
    }),
    async run({ path, ...args }, context) {
      const places = [...new Set((path as string[] | undefined)?.map((each) => context.workspace.locate(each)))];
      const outermost = places.filter((place) => !places.some((other) => other !== place && isUnder(place, other)));
      const reports: Report[] = [];
      for (const place of path ? outermost : [undefined])
        reports.push((await index.run({ ...args, path: place }, context)) as Report);
      const [report, ...others] = reports;
      for (const other of others) {
        report.files += other.files;
        report.symbols! += other.symbols!;
        report.problems!.push(...other.problems!);
        report.totalProblems! += other.totalProblems!;
      }
      return {
        ok: true,
        cwd: context.workspace.root,
        filesIndexed: report.files,
        nodesEmitted: report.symbols ?? 0,
        ...report,
      };
    },
  };
}
