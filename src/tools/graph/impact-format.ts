import { posix } from "node:path";
import * as z from "zod/mini";
import { append } from "../../graph/overrides.js";
import { mermaidText } from "../../render/graph/mermaid.js";
import { listingFields } from "./listing.js";
import { andMore, counted, joinLines, packPaths } from "./wording.js";

/** In the order of a reply. */
export const SECTIONS = ["users", "tests", "possibleUsers", "possibleTests", "loadingTests", "loaders"] as const;
type Section = (typeof SECTIONS)[number];

const affectedSchema = z.object({
  path: z.string(),
  /** How many files the chain crosses. */
  depth: z.int(),
  /** The files of the chain, from the target to the last before this one. */
  via: z.array(z.string()),
  /** For each of `via`, the symbol that carries the change on, or null where the file is only loaded. */
  symbols: z.array(z.nullable(z.string())),
  /** The symbols that it names at that step, the most used first. */
  names: z.array(z.string()),
  /** A chain of resolved uses leads here. */
  uses: z.boolean(),
  /** A chain leads here only through an override or a match by name. */
  possible: z.boolean(),
  test: z.boolean(),
  /** A test to run, not a fixture or a helper. */
  runnable: z.boolean(),
});

export const impactSchema = z.object({
  target: z.string(),
  format: z.enum(["text", "mermaid", "tests", "tests with notes"]),
  depth: z.optional(z.int()),
  changed: z.optional(z.array(z.object({ path: z.string(), status: z.string(), symbols: z.array(z.string()) }))),
  changedFiles: z.optional(z.int()),
  affected: z.array(affectedSchema),
  /** The tests to run: those of the target itself, then the runnable ones of `affected`. */
  tests: z.array(z.string()),
  counts: z.record(z.enum(SECTIONS), z.int()),
  ...listingFields,
});
export type Impact = z.output<typeof impactSchema>;
type Entry = z.output<typeof affectedSchema>;

const LABELS: Record<Section, string> = {
  users: "used by",
  tests: "tests to run",
  possibleUsers: "possibly used by",
  possibleTests: "tests that possibly use it",
  loadingTests: "tests that only load it",
  loaders: "only loaded by",
};
const SYMBOLS_NAMED = 8;
const NAMES_SHOWN = 3;
/** A longer chain shows only its ends: what changes, and what the file names. */
const STEPS_SHOWN = 3;

export function sectionOf(reach: "uses" | "possible" | "loads", runnable: boolean): Section {
  if (reach === "uses") return runnable ? "tests" : "users";
  if (reach === "possible") return runnable ? "possibleTests" : "possibleUsers";
  return runnable ? "loadingTests" : "loaders";
}

export function formatImpact(data: Impact): string {
  if (data.format === "tests") return data.tests.map(forXargs).join("\n");
  if (data.format === "tests with notes")
    return joinLines(data.tests.length ? data.tests.map(forXargs) : "no tests", data.notes);
  return data.format === "mermaid" ? diagram(data) : listing(data);
}

/** `xargs` splits at blanks and reads quotes, and a runner takes a leading dash for an option. */
function forXargs(path: string): string {
  return path.replace(/[\s'"\\]/g, "\\$&").replace(/^-/, "./-");
}

function listing(data: Impact): string {
  const { affected, counts, changed = [], changedFiles = 0 } = data;
  const ownTests = data.tests.slice(0, data.tests.length - affected.filter((entry) => entry.runnable).length);
  const sections = SECTIONS.flatMap((section) => {
    const entries = affected.filter(
      (entry) => sectionOf(entry.uses ? "uses" : entry.possible ? "possible" : "loads", entry.runnable) === section,
    );
    const count =
      entries.length > 0 && entries.length < counts[section]
        ? `${entries.length} of ${counts[section]}`
        : counts[section];
    return counts[section] ? [`${LABELS[section]} (${count})${entries.length ? ":" : ""}`, ...chainLines(entries)] : [];
  });
  return joinLines(
    heading(data),
    changed.map(
      ({ path, status, symbols }) => ` ${path} ${andMore(symbols.slice(0, SYMBOLS_NAMED), symbols.length) || status}`,
    ),
    changed.length < changedFiles && ` +${changedFiles - changed.length} more changed`,
    ownTests.length > 0 && `its own tests: ${andMore(ownTests.slice(0, SYMBOLS_NAMED), ownTests.length)}`,
    sections,
    data.notes,
    cut(data),
  );
}

function heading({ target, total, depth }: Impact): string {
  return `${target}: ${counted(total, "file")} affected${depth ? ` within depth ${depth}` : ""}`;
}

function cut({ affected, total }: Impact): string | false {
  return affected.length < total && `${affected.length} of ${total} files; more: raise budget, or tests for every test`;
}

/** One line for each chain, as `target > next: files`. */
function chainLines(entries: Entry[]): string[] {
  const byChain = new Map<string, string[]>();
  for (const { path, via, symbols, names } of entries) {
    const direct = via.length === 1 && andMore(names.slice(0, NAMES_SHOWN), names.length, ",");
    const steps = via.map((file, i) => symbols[i] ?? posix.basename(file));
    if (steps.length > STEPS_SHOWN) steps.splice(1, steps.length - 2, "...");
    append(byChain, direct || steps.join(" > "), path);
  }
  return [...byChain].map(([chain, paths]) => ` ${chain}: ${packPaths(paths).join(" ")}`);
}

function diagram(data: Impact): string {
  const ids = new Map<string, string>();
  const idOf = (path: string) => ids.get(path) ?? ids.set(path, `n${ids.size}`).get(path)!;
  const arrows = new Map<string, string>();
  for (const { path, via, symbols, uses } of data.affected) {
    via.forEach((from, i) => {
      const ends = [idOf(from), idOf(via[i + 1] ?? path)];
      const label = symbols[i] === null ? "" : `|"${mermaidText(symbols[i])}"|`;
      if (!arrows.has(`${ends}`)) arrows.set(`${ends}`, `  ${ends[0]} ${uses ? "-->" : "-.->"}${label} ${ends[1]}`);
    });
  }
  const targets = new Set(data.affected.map((entry) => entry.via[0]));
  const tests = new Set(data.affected.filter((entry) => entry.test).map((entry) => entry.path));
  const boxes = [...ids].map(([path, id]) => {
    const label = `"${mermaidText(path)}"`;
    return `  ${id}${tests.has(path) ? `([${label}])` : `[${label}]`}${targets.has(path) ? ":::target" : ""}`;
  });
  const remarks = [heading(data), ...data.notes, cut(data) || ""].filter(Boolean).map(mermaidText);
  return joinLines(
    "flowchart LR",
    boxes,
    [...arrows.values()],
    "  classDef target stroke-width:3px",
    `  about>"${remarks.join("<br>")}"]`,
  );
}
