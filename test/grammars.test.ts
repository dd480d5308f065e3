// A name that a grammar lacks matches nothing, with no error, so a new version of a grammar could empty an index unnoticed.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadLanguage, parseTree } from "../src/extract/extract.js";
import { syntaxOf } from "../src/extract/read.js";
import { grammarNamed } from "../src/extract/runtime.js";
import { LANGUAGES, languageNamed } from "../src/languages/registry.js";
import { getOrCompute } from "../src/model/collections.js";

/** Nodes as `name`, tokens as `"text"` and fields as `name:`. */
function namesInQuery(query: string): string[] {
  const code = query.replace(/("(?:[^"\\]|\\.)*")|;.*|\(#(?:"(?:[^"\\]|\\.)*"|[^")])*\)/g, "$1");
  return Array.from(
    code.matchAll(/"((?:[^"\\]|\\.)*)"|\(([a-zA-Z]\w*)|!(\w+)|(\w+):/g),
    ([, token, node, absent, field]) =>
      token === undefined ? (node ?? `${absent ?? field}:`) : `"${token.replace(/\\(.)/g, "$1")}"`,
  );
}

test("the names in a query are found, and not those in its comments and predicates", () => {
  expect(namesInQuery('; (no)\n((call callee: (_) @f !body ";" "\\"") @call (#eq? @f "a)"))')).toEqual([
    "call",
    "callee:",
    "body:",
    '";"',
    '"""',
  ]);
});

test("queries name only what one of their grammars has", async () => {
  const lacking = new Map<string, Set<string>>();
  for (const language of LANGUAGES) {
    await loadLanguage(language);
    const { types, named, fields } = parseTree(language, "a").vocabulary;
    const has = [...types.map((type, id) => (named[id] ? type : `"${type}"`)), ...fields.map((field) => `${field}:`)];
    const sources = syntaxOf(language).queries.map((file) => [
      file,
      namesInQuery(readFileSync(`grammars/${file}`, "utf8")),
    ]);
    for (const [source, names] of sources) {
      const left = getOrCompute(lacking, source, () => new Set(names));
      for (const name of [...has, "ERROR"]) left.delete(name);
    }
  }
  expect([...lacking].flatMap(([source, names]) => Array.from(names, (name) => `${source}: ${name}`))).toEqual([]);
});

/** A scanner that starts on what an earlier parse left in memory may take itself to be in a string, up to the file's end. */
test("a parse does not depend on the one before it, and reads its text once", async () => {
  const swift = languageNamed("swift")!;
  await loadLanguage(swift);
  const { parser } = grammarNamed("swift");
  const text = "func f(a: Int) -> Int {\n  return g(a) { $0 + 1 }\n}\n#if os(Linux)\nlet b = 1\n#endif\n".repeat(300);
  const read = () => {
    let chunks = 0;
    const tree = parser.parse((index) => {
      chunks++;
      return text.slice(index, index + 1000);
    })!;
    const shape = tree.rootNode.toString();
    tree.delete();
    return { chunks, shape };
  };
  const first = read();
  expect(first.chunks).toBeLessThan((2 * text.length) / 1000);
  for (const earlier of ['let a = ##"never closed', "struct A {\n#if X\n  var a: Int\n#endif\n}", text]) {
    parseTree(swift, earlier);
    expect(read()).toEqual(first);
  }
});
