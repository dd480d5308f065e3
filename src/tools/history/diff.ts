import * as z from "zod/mini";
import { about, defineTool, listArguments } from "../tool.js";
import { diffReport, diffReportSchema, formatDiffReport } from "./diff-report.js";

export default defineTool({
  description:
    "Symbols changed in the work tree (untracked files too) or between two commits: + added, - removed, ~ body, ! signature, > renamed or moved. Far shorter than git diff.",
  version: "2.0.0",
  input: z.object({
    base: about("A ref; default HEAD", z.optional(z.string())),
    head: about("A ref; default the work tree", z.optional(z.string())),
    path: about("A file or folder", z.optional(z.string())),
    ...listArguments,
  }),
  output: diffReportSchema,
  run: diffReport,
  format: formatDiffReport,
});
