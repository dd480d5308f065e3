import * as z from "zod/mini";
import { about, defineTool, listArguments } from "../tool.js";
import { diffReport, diffReportSchema, formatDiffReport } from "./diff-report.js";

export default defineTool({
  description: "Symbols that commits changed since a ref, marked as in graft_diff. Uncommitted work is left out.",
  version: "2.0.0",
  input: z.object({
    base: about("A ref", z.string()),
    head: about("A ref; default HEAD", z.optional(z.string())),
    path: about("A file or folder", z.optional(z.string())),
    ...listArguments,
  }),
  output: diffReportSchema,
  run: (args, context) => diffReport({ ...args, head: args.head ?? "HEAD" }, context),
  format: formatDiffReport,
});
