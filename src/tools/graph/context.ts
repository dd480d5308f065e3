import { posix } from "node:path";
import * as z from "zod/mini";
import { importsNaming } from "../../graph/dangling.js";
import { isTestFile, symbolsIn } from "../../graph/lookup.js";
import { dependentsOf } from "../../graph/reverse.js";
import { sum } from "../../model/collections.js";
import { GraftError } from "../../model/errors.js";
import { SymbolFlag } from "../../model/facts.js";
import { EdgeFlag, ImportTarget, type Snapshot } from "../../model/snapshot.js";
import { fitToBudget } from "../../render/fit.js";
import { budgetOf, defineTool, listArguments } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import { dealOut, definitionSchema, describeSymbol, isAsked, listingFields, listingTool } from "./listing.js";
import { findFileMentions, mentionsLine } from "./mentions.js";
import { isRefusal, subjectAt } from "./subjects.js";
import { andMore, counted, cutLine, headline, joinLines, packPaths } from "./wording.js";

const neighbour = z.object({
  path: z.string(),
  /** References along the edge, imports and re-exports aside. */
  uses: z.int(),
  test: z.boolean(),
});
const lists = {
  definitions: z.array(definitionSchema),
  /** The files that its import statements name; for a package imported whole, those that it uses. */
  dependencies: z.array(neighbour),
  /** Files that it uses without naming them: through a barrel, a type or its own package. */
  indirect: z.array(neighbour),
  dependents: z.array(neighbour),
  external: z.array(z.string()),
  /** Imports of files that are not source, such as style sheets. */
  assets: z.array(z.string()),
  unresolved: z.array(z.string()),
};
const contextSchema = z.object({
  path: z.string(),
  /** Null for a file that no language indexes. */
  language: z.nullable(z.string()),
  lines: z.int(),
  /** Global PageRank. */
  score: z.number(),
  ...lists,
  /** The full length of each list. */
  totals: z.record(z.string(), z.int()),
  ...listingFields,
});
type Context = z.output<typeof contextSchema>;
type Lists = Pick<Context, keyof typeof lists>;
type Neighbour = z.output<typeof neighbour>;

/** Tests among the dependents are counted past this many, unless the call names its budget. */
const TESTS_LISTED = 8;
/** A file with no more definitions than this has room for their signatures. */
const FEW_DEFINITIONS = 5;

export default defineTool({
  description: "One file's definitions, the files and packages it imports, and the files that depend on it.",
  version: "2.0.0",
  keywords: "dependencies dependents imports",
  input: z.object({ path: z.string().check(z.minLength(1)), ...listArguments }),
  ...listingTool(contextSchema, formatContext),
  async run(args, context) {
    const snapshot = await context.snapshot();
    const subject = subjectAt(context.workspace, snapshot, args.path);
    if (isRefusal(subject)) return subject;
    const { path, files, kind } = subject;
    if (kind === "folder")
      throw new GraftError("NOT_A_FILE", `${path || "."} is a folder; graft_map with path shows one.`);

    const [file] = files;
    const all = kind === "file" ? listsOf(snapshot, file) : listsOfOther(snapshot, path);
    const keys = Object.keys(all) as (keyof Lists)[];
    const sizes = keys.map((key) => all[key].length);
    const notes =
      kind === "file"
        ? caveatsFor(context.workspace, snapshot, { files })
        : ["not indexed: its definitions and imports are unknown"];
    const named =
      all.dependents.length === 0 && mentionsLine(findFileMentions(context.workspace, snapshot, path), "named in");
    if (named) notes.unshift(named);
    const budget = await budgetOf(args, context);
    const spareTests = isAsked(args, budget)
      ? 0
      : Math.max(0, all.dependents.filter(({ test }) => test).length - TESTS_LISTED);
    const listed = sizes.map((size, list) => size - (keys[list] === "dependents" ? spareTests : 0));
    const build = (count: number): Context => {
      const dealt = dealOut(count, listed, [3]);
      const shown = Object.fromEntries(keys.map((key, list) => [key, all[key].slice(0, dealt[list])])) as Lists;
      shown.definitions.sort((a, b) => a.startLine - b.startLine);
      return {
        path,
        language: kind === "file" ? snapshot.languageOf(file) : null,
        lines: snapshot.columns.fileLines[file] ?? 0,
        score: snapshot.columns.fileRank[file] ?? 0,
        ...shown,
        totals: Object.fromEntries(keys.map((key, list) => [key, sizes[list]])),
        total: sum(sizes),
        notes,
      };
    };
    return fitToBudget(budget, sum(listed), build, formatContext);
  },
});

/** Each list has what matters most first, since a cut takes from the end. */
function listsOf(snapshot: Snapshot, file: number): Lists {
  const { importStart, importTarget, importSpecifier, edgeStart, edgeTarget, edgeUses, edgeFlags } = snapshot.columns;
  const { symbolFlags, symbolRank } = snapshot.columns;
  const specifiers = (target: ImportTarget) => {
    const found = new Set<string>();
    for (let row = importStart[file]; row < importStart[file + 1]; row++) {
      if (importTarget[row] === target) found.add(importSpecifier.at(row));
    }
    return [...found];
  };
  const importsPackages = specifiers(ImportTarget.Package).length > 0;
  const folder = posix.dirname(snapshot.path(file));
  const dependencies: Neighbour[] = [];
  const indirect: Neighbour[] = [];
  for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
    const other = neighbourOf(snapshot, edgeTarget[edge], edgeUses[edge]);
    const isOfPackage = importsPackages && !(edgeFlags[edge] & EdgeFlag.ByRule) && posix.dirname(other.path) !== folder;
    const named = edgeFlags[edge] & EdgeFlag.Imported || isOfPackage;
    (named ? dependencies : indirect).push(other);
  }
  const dependents = dependentsOf(snapshot, file).map((from) => neighbourOf(snapshot, from.file, edgeUses[from.edge]));
  const nested = (symbol: number) => Number(snapshot.parentOf(symbol) >= 0);
  const symbols = symbolsIn(snapshot, file)
    .filter((symbol) => !(symbolFlags[symbol] & SymbolFlag.Local))
    .sort((a, b) => nested(a) - nested(b) || symbolRank[b] - symbolRank[a]);
  return {
    definitions: symbols.map((symbol) => describeSymbol(snapshot, symbol)),
    dependencies,
    indirect: indirect.sort((a, b) => b.uses - a.uses),
    dependents: dependents.sort((a, b) => Number(a.test) - Number(b.test) || b.uses - a.uses),
    external: specifiers(ImportTarget.External),
    assets: specifiers(ImportTarget.Asset),
    unresolved: specifiers(ImportTarget.Unresolved),
  };
}

function listsOfOther(snapshot: Snapshot, path: string): Lists {
  const importers = new Set(importsNaming(snapshot, path).map(({ file }) => file));
  const dependents = [...importers].map((file) => neighbourOf(snapshot, file, 0));
  return { definitions: [], dependencies: [], indirect: [], dependents, external: [], assets: [], unresolved: [] };
}

function neighbourOf(snapshot: Snapshot, file: number, uses: number): Neighbour {
  return { path: snapshot.path(file), uses, test: isTestFile(snapshot, file) };
}

function formatContext(data: Context): string {
  const { path, language, lines, totals } = data;
  const section = (label: string, key: keyof Lists, items: string[], always = false) => {
    const rest = totals[key] - data[key].length;
    return totals[key] ? `${label}: ${andMore(items, items.length + rest)}` : always && `${label}: (none)`;
  };
  const paths = (neighbours: Neighbour[]) => packPaths(neighbours.map((other) => other.path).sort());
  const shown = sum(Object.keys(lists).map((key) => data[key as keyof Lists].length));
  const spellsOut = shown === data.total && totals.definitions > 0 && totals.definitions <= FEW_DEFINITIONS;
  return joinLines(
    language ? `${path}: ${language}, ${counted(lines, "line")}` : path,
    spellsOut
      ? ["Definitions:", ...data.definitions.map((each) => ` ${each.startLine} ${headline(each)}`)]
      : section("Definitions", "definitions", definitionWords(data.definitions), language !== null),
    section("Dependencies", "dependencies", paths(data.dependencies), language !== null),
    section("Also uses", "indirect", paths(data.indirect)),
    section("External", "external", data.external),
    section("Assets", "assets", data.assets),
    section("Unresolved", "unresolved", data.unresolved),
    section(
      "Dependents",
      "dependents",
      [false, true].flatMap((test) => paths(data.dependents.filter((other) => other.test === test))),
      true,
    ),
    data.notes,
    cutLine(shown, data.total, "entries"),
  );
}

/** A member drops its owner's name where that is the last one spelt out. */
function definitionWords(definitions: Context["definitions"]): string[] {
  let spelt = "";
  return definitions.map(({ name, qualifiedName, kind, startLine }) => {
    const owner = qualifiedName.slice(0, -name.length - 1);
    if (owner && owner === spelt) return `.${name}:${startLine}`;
    spelt = owner || name;
    if (owner || kind === "variable" || kind === "constant") return `${qualifiedName}:${startLine}`;
    return kind === "function" ? `${name}():${startLine}` : `${kind} ${name}:${startLine}`;
  });
}
