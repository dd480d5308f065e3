import { readFileSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FRAMEWORKS } from "../src/frameworks/registry.js";
import { LANGUAGES, languageOfPath } from "../src/languages/registry.js";
import { splitFixture } from "./support/bindings.js";
import { expectSameAsCold, open, pathsIn } from "./support/indexing.js";
import { RANDOM_LINKS } from "./support/random-links.js";
import { RANDOM_SOURCE } from "./support/random-source.js";
import { makeFolder, writeFiles } from "./support/repo.js";

const SOURCES = { ...RANDOM_SOURCE, ...RANDOM_LINKS };

// For a longer search: SEED=7 RUNS=200 npx vitest run test/equivalence.test.ts --testTimeout 0
const search = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 2), unbiased: true };

const LINE_EDITS = [
  () => [],
  (line: string) => ["", line],
  (line: string) => [line, line],
  (line: string) => [line.replace(/\w+(?=\W*$)/, "other")],
  (line: string) => [line.replace(/\w+(?=\()/, "other")],
];

test("every language that links files has random source", () => {
  const covered = Object.values(SOURCES).flatMap(({ paths }) => paths.map(languageOfPath));
  expect(
    LANGUAGES.filter((each) => each.depth !== "outline" && !covered.includes(each)).map(({ name }) => name),
  ).toEqual([]);
});

test.each(Object.entries(SOURCES))("after any edits to %s, the index equals a cold one", async (_, language) => {
  const file = fc.constantFrom(...language.paths);
  const position = fc.nat(5);
  const lineIn = (path: string) => (typeof language.line === "function" ? language.line(path) : language.line);
  const edit = fc.oneof(
    {
      weight: 5,
      arbitrary: file.chain((path) => fc.record({ file: fc.constant(path), position, insert: lineIn(path) })),
    },
    { weight: 4, arbitrary: fc.record({ file, position }) },
    { weight: 4, arbitrary: fc.record({ file, position, swap: fc.constantFrom("mn", "MN", "fg", "AB") }) },
    fc.record({ file, renameTo: file }),
    fc.record({ file, remove: fc.constant(true) }),
    fc.record({ manifest: language.manifest[1] }),
  );
  const start = fc.tuple(...language.paths.map((path) => fc.array(lineIn(path), { minLength: 2, maxLength: 6 })));
  const steps = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 10 });

  const property = fc.asyncProperty(start, language.manifest[1], steps, async (start, manifest, steps) => {
    const root = makeFolder({ [language.manifest[0]]: manifest });
    const apply = editor(root, language, start);
    const server = open(root, { watch: true });
    expect(await pathsIn(server)).toEqual(expect.arrayContaining(language.paths.filter(languageOfPath)));
    for (const [step, edits] of steps.entries()) {
      edits.forEach(apply);
      await expectSameAsCold(await (step % 3 ? server : open(root)).snapshot(), root);
    }
  });
  await fc.assert(property, search);
});

const WITH_TASKS = FRAMEWORKS.filter(({ watches }) => watches);

// These have what random source lacks: definitions of many lines, which move, and calls from file to file.
test.each(WITH_TASKS)("after edits to the fixture of $title, the index equals a cold one", async ({ name }) => {
  const repos = readFileSync(`test/frameworks/${name}.txt`, "utf8").replaceAll("\r\n", "\n").split("//- ---\n");
  const edit = fc.tuple(fc.nat(999), fc.nat(999), fc.constantFrom(...LINE_EDITS));
  const edits = fc.array(edit, { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...repos), edits, async (repo, edits) => {
    const files = splitFixture(repo.split(/^\/\/- \$ /m)[0]);
    const root = makeFolder(files);
    const workspace = open(root);
    const paths = await pathsIn(workspace);
    for (const [file, line, change] of edits) {
      const path = paths[file % paths.length];
      const lines = files[path].split("\n");
      files[path] = lines.toSpliced(line % lines.length, 1, ...change(lines[line % lines.length])).join("\n");
      writeFiles(root, { [path]: files[path] });
      await expectSameAsCold(await workspace.snapshot(), root);
    }
  });
  await fc.assert(property, { ...search, numRuns: search.numRuns / 2, endOnFailure: true });
});

/** Writes the first version of each file, and gives the function that makes an edit. */
function editor(root: string, language, start: string[][]) {
  const lines = new Map<string, string[]>();
  const write = (file: string, text: string[]) => {
    lines.set(file, text);
    writeFiles(root, { [file]: [language.head?.(file) ?? "", ...text, ""].join("\n") });
  };
  for (const [i, file] of language.paths.entries()) write(file, start[i]);

  return ({ file, position, insert, swap, renameTo, manifest }) => {
    const text = lines.get(file);
    if (manifest) writeFiles(root, { [language.manifest[0]]: manifest });
    else if (insert !== undefined) write(file, (text ?? []).toSpliced(position, 0, insert));
    else if (swap)
      write(
        file,
        (text ?? []).map((line, i, all) => (i === position % all.length ? swapped(line, swap) : line)),
      );
    else if (position !== undefined) write(file, (text ?? []).toSpliced(position, 1));
    else if (text) {
      lines.delete(file);
      if (!renameTo) return rmSync(path.join(root, file));
      lines.set(renameTo, text);
      renameSync(path.join(root, file), path.join(root, renameTo));
    }
  };
}

/** Renames within a line, so that a member can come or go while its type stays. */
function swapped(line: string, [one, other]: string): string {
  return line.replace(new RegExp(`\\b[${one}${other}]\\b`, "g"), (name) => (name === one ? other : one));
}
