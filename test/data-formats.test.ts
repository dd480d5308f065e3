import { describe, expect, test } from "vitest";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { languageOfPath } from "../src/languages/registry.js";

async function factsOf(path: string, text: string) {
  const language = languageOfPath(path)!;
  await loadLanguage(language);
  return extractFacts(language, text);
}

async function outline(path: string, text: string): Promise<string[]> {
  const { symbols, errorLines } = await factsOf(path, text);
  expect(errorLines).toEqual([]);
  const nameOf = (index: number): string =>
    symbols[index].parent < 0 ? symbols[index].name : `${nameOf(symbols[index].parent)}/${symbols[index].name}`;
  return symbols.map(({ line, endLine }, index) => `${nameOf(index)} ${line}-${endLine}`);
}

const CASES: [string, string, string[]][] = [
  [
    "a.md",
    "---\ntitle: x\n---\n# [One](u) #\ntext\n\nTwo\n---\n```\n# code\n```\n> # quoted\n\n#### Deep\nx\n\nThree\n=====\n## Last",
    ["One 4-15", "One/Two 7-15", "One/Two/Deep 14-15", "Three 17-19", "Three/Last 19-19"],
  ],
  [
    "a.jsonc",
    '// c\n{\n"a": [1, 2,],\n"b": {\n"c,]": null, // d\n},\n"l": [{"name": "x"}, 3],\n}',
    ["a 3-3", "b 4-6", "b/c,] 5-5", "l 7-7", "l/[0]=x 7-7", "l/[0]=x/name 7-7", "l/[1] 7-7"],
  ],
  ["a.yml", "a: &x\n  b: |\n    c: 1\n'q': 1", ["a 1-3", "a/b 2-3", "q 4-4"]],
  [
    "many.yaml",
    "kind: Pod\n---\nkind: Job\nspec: 1",
    ["[0]=Pod 1-1", "[0]=Pod/kind 1-1", "[1]=Job 2-4", "[1]=Job/kind 3-3", "[1]=Job/spec 4-4"],
  ],
  [
    "a.toml",
    'top = 1\n[a.b]\nk = """\n[no]\n"""\n\n# next\n[[bin]]\nname = "x"',
    ["top 1-1", "a.b 2-5", "a.b/k 3-5", "bin[]=x 8-9", "bin[]=x/name 9-9"],
  ],
  [
    "a.graphql",
    '"""doc"""\ntype A {\n  f(a: Int): B\n}\nenum E { X }\nquery Q { f }',
    ["A 2-4", "A/f 3-3", "E 5-5", "E/X 5-5", "Q 6-6"],
  ],
];

describe("outlines of data formats", () => {
  test.each(CASES)("%s, with either line ending", async (path, text, expected) => {
    expect(await outline(path, text)).toEqual(expected);
    expect(await outline(path, text.replaceAll("\n", "\r\n"))).toEqual(expected);
  });

  test("a long list is counted, not listed", async () => {
    const rows = await outline("a.json", `[\n${Array(500).fill('{"a": 1}').join(",\n")}\n]`);
    expect(rows).toHaveLength(101);
    expect(rows.at(-1)).toBe("(450 more items) 52-501");
  });

  test("YAML of more lines than its grammar can count keeps its outer keys and their ranges", async () => {
    const paths = Array.from({ length: 900 }, (_, n) => `  /p${n}:\n${"    - a: 1\n".repeat(39)}`).join("");
    const rows = await outline("a.yaml", `paths:\n${paths}last:\n  x: 1`);
    expect(rows.slice(0, 2)).toEqual(["paths 1-36001", "paths//p0 2-41"]);
    expect(rows.at(-1)).toBe("last/x 36003-36003");
  });

  test("Markdown quoted hundreds of levels deep is read", async () => {
    expect(await outline("a.md", `${"> ".repeat(400)}x\n\n# After`)).toEqual(["After 3-3"]);
  });

  test("deep nesting stops at four levels", async () => {
    expect(await outline("a.json", `${'{"a":'.repeat(50)}1${"}".repeat(50)}`)).toHaveLength(4);
    const deep = Array.from({ length: 400 }, (_, depth) => `${" ".repeat(depth)}a:\n`).join("");
    expect(await outline("a.yaml", deep)).toHaveLength(4);
  });

  test.each([
    ["a.json", '{"pin": "plainvalue"}'],
    ["a.yaml", "pin: plainvalue"],
    ["a.toml", 'pin = "plainvalue"'],
  ])("the symbols of %s hold no value", async (path, text) => {
    expect((await factsOf(path, text)).symbols.map(({ signature }) => signature)).toEqual(["pin"]);
  });

  test.each([
    ["a.md", "# A\n\none, and more"],
    ["a.md", "```\none()\n```"],
    ["a.yaml", 'a: "one"'],
    ["a.yaml", "a: |\n  one"],
    ["a.toml", 'a = "one"'],
  ])("a change of text in %s is more than layout: %j", async (path, text) => {
    expect((await factsOf(path, text.replace("one", "two"))).syntaxHash).not.toBe(
      (await factsOf(path, text)).syntaxHash,
    );
  });

  test("a broken file keeps its whole keys and says where it broke", async () => {
    const { symbols, errorLines } = await factsOf("a.json", '{\n"a": 1,\n"b": {"c": 2},\n"d": ');
    expect(symbols.map(({ name }) => name)).toEqual(["a", "b", "c", "d"]);
    expect(errorLines).not.toEqual([]);
  });
});
