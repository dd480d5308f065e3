import { readFileSync } from "node:fs";
import path from "node:path";
import { compile, importsOf } from "./accuracy/compiler.mjs";
import { sampleDefinitions } from "./accuracy/definitions.mjs";
import { findUses } from "./accuracy/uses.mjs";
import { openGraft } from "./support/graft.mjs";
import { readOptions } from "./support/options.mjs";
import { markdownTable, progress } from "./support/report.mjs";
import { chooseRepos, copyRepo, git, listFiles } from "./support/repos.mjs";

const USAGE = `usage: node bench/accuracy.mjs REPO [options]
Holds Graft's resolved references and imports to what the TypeScript compiler binds, on a copy with nothing installed.
  --sample N  top-level definitions, and as many members, drawn from outside the tests (default 300)
  --seed N    another draw (default 1)
  --verbose   print each missed and each wrong line`;

const options = readOptions(USAGE, {
  sample: { type: "count", default: 300 },
  seed: { type: "count", default: 1 },
  verbose: { type: "boolean" },
});
if (options.positionals.length !== 1) options.fail("Give one repo.");
const [repo] = chooseRepos(options.positionals);
const root = copyRepo(repo.folder);
const files = listFiles(root, /\.(?:[cm]?ts|tsx)$/);
if (files.length === 0) options.fail(`${repo.folder} holds no TypeScript.`);

progress(`Compiling ${files.length} files`);
const project = compile(root, files);
const definitions = sampleDefinitions(project, options.sample, options.seed);
const truth = findUses(project, definitions);

progress("Asking Graft");
const graft = await openGraft(root);
const inScope = new Set(files);
const scores = {};
for (const definition of definitions) await scoreDefinition(definition, truth.get(definition));
for (const file of files) await scoreImports(file);
await graft.close();

const commit = git(root, "rev-parse", "--short", "HEAD").trim();
const drawn = (group) => definitions.filter((definition) => definition.group === group).length;
console.log(`### ${repo.name} at ${commit}: ${files.length} files, seed ${options.seed}\n`);
console.log(`${drawn("top-level")} top-level definitions and ${drawn("members")} members.\n`);
const share = (part, rest) => (part + rest > 0 ? (part / (part + rest)).toFixed(3) : undefined);
const rows = Object.entries(scores).map(([figure, { right, wrong, missed, possible }]) => {
  return [figure, share(right, wrong), share(right, missed), right, wrong, missed, possible];
});
console.log(markdownTable(["", "precision", "recall", "right", "wrong", "missed", "listed as possible"], rows.sort()));

async function scoreDefinition({ name, file, line, group }, { uses, neutral }) {
  const definedIn = `${file}:${line}`;
  const { matches = [] } = await ask("code_refs", { query: name, definedIn });
  const placesOf = (confidence) =>
    matches.filter((m) => m.confidence === confidence && inScope.has(m.path)).map((m) => `${m.path}:${m.line}`);
  const lines = {
    found: placesOf("resolved"),
    possible: placesOf("possible"),
    wanted: [...uses],
    neutral: [...neutral],
  };

  const fileOf = (place) => place.slice(0, place.lastIndexOf(":"));
  const otherFiles = ([key, places]) => [key, places.map(fileOf).filter((other) => other !== file)];
  score(`${group}, per using file`, Object.fromEntries(Object.entries(lines).map(otherFiles)));
  score(`${group}, per line`, lines);
  const faults = score("all, per line", lines);
  if (!options.verbose || faults.length === 0) return;
  console.log(`${name} ${definedIn} (${group})`);
  for (const [fault, place] of faults) {
    const text = readFileSync(path.join(root, fileOf(place)), "utf8").split("\n")[place.split(":").at(-1) - 1];
    console.log(`  ${fault} ${place}  ${text?.trim().slice(0, 160)}`);
  }
}

async function scoreImports(file) {
  const { dependencies = [] } = await ask("graft_context", { path: file });
  const { targets, isUnknowable } = importsOf(project, file);
  const found = dependencies.map((dependency) => dependency.path).filter((target) => inScope.has(target));
  const wanted = targets.filter((target) => inScope.has(target) && target !== file);
  const faults = score("imports", { found, wanted, neutral: [file, ...found.filter(isUnknowable)], possible: [] });
  if (options.verbose) for (const [fault, target] of faults) console.log(`${fault} import ${file} -> ${target}`);
}

/** A definition or file that Graft does not know scores as all missed. Any other failure ends the run. */
async function ask(tool, args) {
  try {
    return await graft.call(tool, { ...args, all: true });
  } catch (error) {
    if (error.code !== "NOT_FOUND") throw error;
    if (options.verbose) console.log(`unknown to Graft: ${Object.values(args).join(" ")}`);
    return {};
  }
}

/** Adds to a figure, and gives the faults as `[kind, item]`. */
function score(figure, lists) {
  const [found, wanted, neutral, possible] = ["found", "wanted", "neutral", "possible"].map(
    (key) => new Set(lists[key]),
  );
  const missed = [...wanted].filter((item) => !found.has(item));
  const wrong = [...found].filter((item) => !wanted.has(item) && !neutral.has(item));
  scores[figure] ??= { right: 0, wrong: 0, missed: 0, possible: 0 };
  scores[figure].right += wanted.size - missed.length;
  scores[figure].wrong += wrong.length;
  scores[figure].missed += missed.length;
  scores[figure].possible += missed.filter((item) => possible.has(item)).length;
  return [
    ...missed.map((item) => [possible.has(item) ? "possible" : "missed", item]),
    ...wrong.map((item) => ["wrong", item]),
  ];
}
