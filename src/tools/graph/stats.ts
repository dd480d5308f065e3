import * as z from "zod/mini";
import { rowsHolding } from "../../graph/rows.js";
import { sum } from "../../model/collections.js";
import { isWritten } from "../../model/facts.js";
import { Binding, FileFlag, ImportTarget, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { budgetOf, defineTool, listArguments } from "../tool.js";
import { dealOut, listingFields, listingTool } from "./listing.js";
import { describeLanguages, languageCount, languagesOf } from "./repo-size.js";
import { counted, cutLine, joinLines } from "./wording.js";

const statsSchema = z.object({
  files: z.int(),
  tests: z.int(),
  generated: z.int(),
  /** Files that no language indexes. */
  otherFiles: z.int(),
  languages: z.array(languageCount),
  definitions: z.int(),
  edges: z.int(),
  references: z.object({ resolved: z.int(), unbound: z.int() }),
  imports: z.object({ resolved: z.int(), external: z.int(), unresolved: z.int() }),
  /** When the index last changed. */
  builtAt: z.string(),
  cacheAgeSeconds: z.int(),
  problems: z.array(z.object({ path: z.string(), kind: z.string(), detail: z.string() })),
  unresolved: z.array(z.object({ path: z.string(), line: z.int(), specifier: z.string() })),
  ...listingFields,
});
type Stats = z.output<typeof statsSchema>;

export default defineTool({
  description: "What the index holds, and each file skipped or partly parsed and each unresolved import.",
  version: "1.0.0",
  input: z.object(listArguments),
  ...listingTool(statsSchema, formatStats),
  async run(args, context) {
    const snapshot = await context.snapshot();
    const { importTarget, importStart, importLine, importSpecifier } = snapshot.columns;
    const { problems } = snapshot.meta;
    const unresolved = rowsHolding(importTarget, ImportTarget.Unresolved).map((row) => ({
      path: snapshot.path(ownerOfRow(importStart, row)),
      line: importLine[row],
      specifier: importSpecifier.at(row),
    }));
    const counts = countsOf(snapshot, unresolved.length);
    const sizes = [problems.length, unresolved.length];
    const build = (count: number): Stats => {
      const dealt = dealOut(count, sizes);
      return {
        ...counts,
        problems: problems.slice(0, dealt[0]),
        unresolved: unresolved.slice(0, dealt[1]),
        total: sum(sizes),
        notes: [],
      };
    };
    return fitToBudget(await budgetOf(args, context), sum(sizes), build, formatStats);
  },
});

function countsOf(snapshot: Snapshot, unresolved: number) {
  const { fileFlags, otherPath, edgeTarget, refBinding, refKind, importTarget } = snapshot.columns;
  const references = { resolved: 0, unbound: 0 };
  for (let ref = 0; ref < refKind.length; ref++) {
    if (!isWritten(refKind[ref])) continue;
    if (refBinding[ref] === Binding.Resolved) references.resolved++;
    else references.unbound++;
  }
  const external = rowsHolding(importTarget, ImportTarget.External).length;
  return {
    files: snapshot.fileCount,
    tests: fileFlags.filter((flags) => flags & FileFlag.Test).length,
    generated: fileFlags.filter((flags) => flags & FileFlag.Generated).length,
    otherFiles: otherPath.length,
    languages: languagesOf(snapshot),
    definitions: snapshot.symbolCount,
    edges: edgeTarget.length,
    references,
    imports: { resolved: importTarget.length - external - unresolved, external, unresolved },
    builtAt: new Date(snapshot.meta.builtAt).toISOString(),
    cacheAgeSeconds: Math.max(0, Math.round((Date.now() - snapshot.meta.builtAt) / 1000)),
  };
}

function formatStats(stats: Stats): string {
  const { references, imports, problems, unresolved } = stats;
  return joinLines(
    `Files: ${stats.files} (${counted(stats.tests, "test")}, ${stats.generated} generated); ${stats.otherFiles} more not indexed`,
    describeLanguages(stats.languages),
    `Definitions: ${stats.definitions}`,
    `Edges: ${stats.edges}`,
    `References: ${references.resolved} resolved, ${references.unbound} unbound (built in, or receiver unknown)`,
    `Imports: ${imports.resolved} resolved, ${imports.external} external, ${imports.unresolved} unresolved`,
    `Cache age: ${age(stats.cacheAgeSeconds)}, and up to date`,
    problems.map(({ kind, path, detail }) => `${kind} ${path}: ${detail}`),
    unresolved.map(({ path, line, specifier }) => `unresolved ${path}:${line} ${specifier}`),
    cutLine(problems.length + unresolved.length, stats.total, "problems"),
  );
}

function age(seconds: number): string {
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
