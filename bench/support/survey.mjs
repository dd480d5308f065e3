import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { languageOf, SOURCE_FILE } from "./languages.mjs";
import { formatBytes } from "./report.mjs";
import { isTestFile, listFiles } from "./repos.mjs";
import { percentile } from "./stats.mjs";

/** Places that some indexer skips by default, where a symbol would be an unfair question. */
const ASIDE = /(?:^|\/)(?:\.|(?:vendor|build|dist|out|target|examples?|docs?|bench\w*|scripts)\/)|\.d\.ts$/;

/**
 * A repo's source files and size, and a `probe`: a symbol to ask about, its file, a task that names it, and as `typed`
 * the function with a declared result that the most files call.
 */
export function surveyRepo(root) {
  const files = listFiles(root, SOURCE_FILE);
  const definedIn = new Map();
  const filesNaming = new Map();
  const filesCalling = new Map();
  const typedIn = new Map();
  let bytes = 0;
  let lines = 0;
  for (const file of files) {
    const text = readFileSync(path.join(root, file), "utf8");
    bytes += Buffer.byteLength(text);
    lines += text.split("\n").length - 1;
    const count = (files, pattern) => {
      for (const word of new Set(text.match(pattern))) files.set(word, (files.get(word) ?? 0) + 1);
    };
    count(filesNaming, /\w{8,}/g);
    count(filesCalling, /\b(?:\w+\.)?\w{8,}(?=\()/g);
    const note = (found, name) => found.set(name, found.has(name) && found.get(name) !== file ? undefined : file);
    for (const [, name] of text.matchAll(languageOf(file).definition)) note(definedIn, name);
    for (const { groups } of text.matchAll(languageOf(file).typedFunction)) note(typedIn, groups.name);
  }

  const isFair = ([name, file]) => file && /^\w{8,}$/.test(name) && !isTestFile(file) && !ASIDE.test(file);
  const fairAmong = (found) => [...found].filter(isFair).filter(([name]) => /[a-z][A-Z_]/.test(name));
  const candidates = fairAmong(definedIn);
  if (candidates.length === 0) throw new Error("The repo has no top-level function or class to ask about.");
  // Well used, but not the repo's one hub.
  const uses = percentile(
    candidates.map(([name]) => filesNaming.get(name)),
    0.9,
  );
  const [symbol, file] = candidates.find(([name]) => filesNaming.get(name) === uses);
  // Calls, bare or through its module or package, since most files may mean something else by the name.
  const callers = ([name, file]) =>
    ["", `${path.parse(file).name}.`, `${path.basename(path.dirname(file))}.`]
      .map((qualifier) => filesCalling.get(qualifier + name) ?? 0)
      .reduce((most, count) => Math.max(most, count));
  const [mostCalled] = fairAmong(typedIn).sort((a, b) => callers(b) - callers(a));
  const typed = mostCalled && { symbol: mostCalled[0], file: mostCalled[1] };
  const probe = { symbol, file, typed, task: `fix the error that ${symbol} gives when its input is empty` };
  const size = `${files.length} source files, ${formatBytes(bytes)}, ${lines.toLocaleString("en")} lines`;
  return { files, bytes, lines, size, probe };
}

/** Appends the function numbered `serial` to a file, and gives its name. */
export function addFunction(root, file, serial) {
  const name = `benchAdded${serial}Function`;
  appendFileSync(path.join(root, file), `\n${languageOf(file).newFunction(name)}\n`);
  return name;
}

/** Gives a function the result type numbered `serial`, and gives that type's name. */
export function changeResultType(root, { symbol, file }, serial) {
  const type = `BenchResult${serial}`;
  const change = (whole, ...found) => (found.at(-1).name === symbol ? found.at(-1).head + type : whole);
  const text = readFileSync(path.join(root, file), "utf8");
  writeFileSync(path.join(root, file), text.replace(languageOf(file).typedFunction, change));
  return type;
}

/** The `path:line` of an added function. A reply that only echoes its name, or finds a lookalike, does not hold it. */
export function placeOfAdded(root, file, name) {
  const lines = readFileSync(path.join(root, file), "utf8").split("\n");
  return `${file}:${lines.findLastIndex((line) => line.includes(name)) + 1}`;
}

/** Throws unless the answer holds every expected text: a quick failure must not count as a quick answer. */
export function expectAnswer(what, answer, ...expected) {
  const missing = expected.find((text) => !answer.includes(text));
  if (missing) throw new Error(`${what} gave no real answer: "${missing}" is not in\n${answer.slice(0, 2000)}`);
}
