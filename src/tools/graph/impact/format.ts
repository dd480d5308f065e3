import { posix } from "node:path";
import * as z from "zod/mini";
import { groupBy } from "../../../model/collections.js";
import { mermaidText } from "../../../render/graph/mermaid.js";
import { listingFields } from "../listing.js";
import { andMore, counted, joinLines, packPaths } from "../wording.js";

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
  /** Every test to run, the likeliest to fail first. */
  tests: z.array(z.string()),
  /** The first of them, with the reasons. */
  first: z.array(z.object({ path: z.string(), why: z.string() })),
  /** How many of `tests` the text names. */
  testsShown: z.int(),
  /** How many of `total` are tests that no import or reference leads to, such as those that a set-up file ties in. */
  indirectTests: z.int(),
  counts: z.record(z.enum(SECTIONS), z.int()),
  ...listingFields,
});
export type Impact = z.output<typeof impactSchema>;
export type Entry = z.output<typeof affectedSchema>;

const LABELS = { users: "used by", possibleUsers: "possibly used by", loaders: "only loaded by" };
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
  if (data.format === "tests with notes") return joinLines(testLines(data, "all"), data.notes);
  return data.format === "mermaid" ? diagram(data) : listing(data);
}

/** `xargs` splits at blanks and reads quotes, and a runner takes a leading dash for an option. */
function forXargs(path: string): string {
  return path.replace(/[\s'"\\]/g, "\\$&").replace(/^-/, "./-");
}

function listing(data: Impact): string {
  const { affected, counts, changed = [], changedFiles = 0 } = data;
  const section = (name: keyof typeof LABELS) => {
    const entries = affected.filter(
      (entry) => sectionOf(entry.uses ? "uses" : entry.possible ? "possible" : "loads", entry.runnable) === name,
    );
    const count =
      entries.length > 0 && entries.length < counts[name] ? `${entries.length} of ${counts[name]}` : counts[name];
    return counts[name] ? [`${LABELS[name]} (${count})${entries.length ? ":" : ""}`, ...chainLines(entries)] : [];
  };
  return joinLines(
    heading(data),
    changed.map(
      ({ path, status, symbols }) => ` ${path} ${andMore(symbols.slice(0, SYMBOLS_NAMED), symbols.length) || status}`,
    ),
    changed.length < changedFiles && ` +${changedFiles - changed.length} more changed`,
    section("users"),
    data.tests.length > 0 ? testLines(data, "tests and all") : false,
    section("possibleUsers"),
    section("loaders"),
    data.notes,
    cut(data),
  );
}

function heading({ target, total, indirectTests, depth }: Impact): string {
  const more = indirectTests ? `, and ${counted(indirectTests, "more test")} may be` : "";
  return `${target}: ${counted(total - indirectTests, "file")} affected${depth ? ` within depth ${depth}` : ""}${more}`;
}

function testLines({ tests, first, testsShown }: Impact, forAll: string): string[] {
  if (tests.length === 0) return ["no test is affected"];
  const rest = tests.length - testsShown;
  const explained = first.slice(0, testsShown).map(({ path, why }) => ` ${path}: ${why}`);
  const named = tests.slice(explained.length, testsShown);
  return [
    `tests to run (${tests.length})${tests.length > 1 ? ", the likeliest to fail first" : ""}:`,
    ...explained,
    ...(named.length > 0 ? [` ${named.join(" ")}`] : []),
    ...(rest > 0 ? [` +${rest} more; ${forAll} lists them`] : []),
  ];
}

function cut({ affected, total, counts }: Impact): string | false {
  const others = affected.filter(({ runnable }) => !runnable).length;
  return (
    others < counts.users + counts.possibleUsers + counts.loaders &&
    `${affected.length} of ${total} files; more: raise budget`
  );
}

/** The symbols that lead from the target to a file, as `target > next`. */
export function chainText({ via, symbols, names }: Entry): string {
  // A template, a component or an unnamed export goes by its file.
  const label = (symbol: string | null, file: string) =>
    symbol && symbol !== "default" ? symbol : posix.basename(file);
  if (via.length === 1 && names.length > 0)
    return andMore(
      names.slice(0, NAMES_SHOWN).map((name) => label(name, via[0])),
      names.length,
      ",",
    );
  const steps = via.map((file, i) => label(symbols[i], file));
  if (steps.length > STEPS_SHOWN) steps.splice(1, steps.length - 2, "...");
  return steps.join(" > ");
}

function chainLines(entries: Entry[]): string[] {
  return [...groupBy(entries, chainText)].map(
    ([chain, files]) => ` ${chain}: ${packPaths(files.map(({ path }) => path)).join(" ")}`,
  );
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
