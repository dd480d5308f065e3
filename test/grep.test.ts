import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matcherOf } from "../src/tools/search/matcher.js";
import { openRepo, realTokens } from "./support/graph.js";
import { runCli, writeFiles } from "./support/repo.js";

const ORCHARD = {
  "src/tree.ts": [
    "export const MAX_PEARS = 12;",
    "export class Tree {",
    "  pick(pears: number) {",
    "    if (pears > MAX_PEARS) {",
    "      throw new Error('too many pears');",
    "    }",
    "  }",
    "}",
  ].join("\n"),
  "src/(shop)/stall.ts": 'import { MAX_PEARS } from "../tree";\nconsole.log(MAX_PEARS);\n',
  "views/stall.html": "<p>{{ max_pears }}</p>\r\n<p>Birnen für alle</p>\r\n",
  "README.md": "Up to MAX_PEARS.\n",
  "yarn.lock": "MAX_PEARS\n",
};

const places = ({ matches }) => matches.map(({ path, line }) => `${path}:${line}`);

describe("graft_grep", () => {
  test("groups hits under their definitions, the defining file first", async () => {
    const { call } = openRepo(ORCHARD);
    const reply = await call("graft_grep", { pattern: "MAX_PEARS", ignoreCase: true });
    expect(reply.text.split("\n")).toEqual([
      "6 lines in 4 files",
      "src/tree.ts",
      "1: export const MAX_PEARS = 12;",
      "4 Tree.pick: if (pears > MAX_PEARS) {",
      "src/(shop)/stall.ts",
      '1: import { MAX_PEARS } from "../tree";',
      "2: console.log(MAX_PEARS);",
      "views/stall.html",
      "1: <p>{{ max_pears }}</p>",
      "README.md",
      "1: Up to MAX_PEARS.",
    ]);
    expect(reply.matches[1]).toMatchObject({ line: 4, column: 17, within: "Tree.pick" });
  });

  test("takes paths, globs, context and matches across lines", async () => {
    const { call } = openRepo(ORCHARD);
    const grep = (args) => call("graft_grep", args);
    expect((await grep({ files: true, glob: ["*.{ts,html}", "!(shop)"] })).files).toEqual([
      "src/tree.ts",
      "views/stall.html",
    ]);
    expect((await grep({ files: true, glob: "src/(shop)/*" })).files).toEqual(["src/(shop)/stall.ts"]);
    expect((await grep({ pattern: "PEARS", files: true, path: ["views", "README.md"] })).files).toEqual(["README.md"]);
    expect(places(await grep({ pattern: "\\{\\s+throw", multiline: true }))).toEqual([
      "src/tree.ts:4",
      "src/tree.ts:5",
    ]);
    expect(places(await grep({ pattern: "\\bf\\wr \\w+</p>$" }))).toEqual(["views/stall.html:2"]);
    expect((await grep({ pattern: "Error('", fixed: true, context: 1 })).text).toContain(
      "Tree.pick 3-7\n4-     if (pears > MAX_PEARS) {\n5:       throw new Error('too many pears');\n6-     }",
    );
  });

  test("names a copy once, and keeps a long line whole", async () => {
    const css = `.pear {}\n.pear:hover { content: "${"a ".repeat(60)}" }\n`;
    const { text, matches } = await openRepo({ "a.css": css, "b.css": css }).call("graft_grep", { pattern: "pear" });
    expect(text).toContain(`2: ${css.split("\n")[1]}\nb.css: the same lines as a.css`);
    expect(matches).toHaveLength(4);
  });

  test("names the definitions of hits, and not those of the lines around them", async () => {
    const { call } = openRepo({
      "a.py": "class A:\n  x = 1\n  y = 2\n\n  z = 3\ndef f():\n  pass\n  pass\n  pass\nf(2)\n",
    });
    expect((await call("graft_grep", { pattern: "2", context: 1 })).text.split("\n").slice(2)).toEqual([
      "A.y",
      "2-   x = 1",
      "3:   y = 2",
      "--",
      "9-   pass",
      "10: f(2)",
    ]);
  });

  test("says what a search that found nothing left out, and what is wrong with a pattern", async () => {
    const { call } = openRepo(ORCHARD);
    expect((await call("graft_grep", { pattern: "plum" })).text).toMatch(/^no match\n4 files searched.*lock/);
    expect((await call("code_refs", { query: "plum|pear.*", mode: "text" })).text).toContain(
      "graft_grep takes a pattern",
    );
    await expect(call("graft_grep", { pattern: "pick(" })).rejects.toThrow(/a \( has no \).*fixed/);
    await expect(call("graft_grep", { pattern: "a\\nb" })).rejects.toThrow(/multiline/);
    await expect(call("graft_grep", {})).rejects.toThrow(/Give a pattern/);
  });

  test("refuses a pattern that backtracks without end", async () => {
    const { call } = openRepo({ "a.txt": `${"a".repeat(60)}!\n` });
    await expect(call("graft_grep", { pattern: "^(a+)+$" })).rejects.toThrow(/backtracks too much, in a.txt/);
  });

  test("neither shows nor confirms a secret, also one written after the first search", async () => {
    const secret = "Zq7xW2mK9vLp4RtY8nBc";
    const { root, call } = openRepo({ "a.py": "x = 1\n", "b.yml": "x: 1\n", "c.sh": "x=1\n" });
    expect((await call("graft_grep", { pattern: "." })).total).toBe(3);
    writeFiles(root, {
      "a.py": `API_SECRET = "${secret}"\n`,
      "b.yml": `password: ${secret}\n`,
      "c.sh": `DB_PASSWORD=${secret}\n`,
    });
    const all = await call("graft_grep", { pattern: "." });
    expect(all.total).toBe(3);
    expect(all.text).not.toContain(secret);
    expect((await call("graft_grep", { pattern: '[ "=]Z.7' })).total).toBe(0);
  });

  test("keeps to the budget, spreads it over files and counts the rest", async () => {
    const files = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.txt`, "a ripe pear\n".repeat(50)]));
    const { text } = await openRepo(files).call("graft_grep", { pattern: "pear", budget: 300 });
    expect(realTokens(text)).toBeLessThanOrEqual(300);
    expect(text).toMatch(
      /^2000 lines in 40 files\n0.txt \(\+44\)\n[\s\S]*\n1.txt [\s\S]*also in .* files\n\d+ of 2000 lines/,
    );
  });

  test("takes ripgrep's letters on the command line", () => {
    const { root } = openRepo(ORCHARD);
    expect(runCli(root, ["grep", "-nil", "max_pears", "-g*.html", "-g", "*.md"]).stdout).toBe(
      "2 files\nviews/stall.html\nREADME.md\n",
    );
  });
});

describe("patterns", () => {
  const lines = (pattern: string, text: string, options = {}) =>
    matcherOf(pattern, options)
      .find(text, Number.POSITIVE_INFINITY)
      .map((at) => text.slice(0, at).split("\n").length);

  test.each([
    [String.raw`^\w+$`, "größe\na-b\n名前", [1, 3]],
    [String.raw`\bber\b`, "über\nber", [2]],
    ["^.$", "😀\nab", [1]],
    [String.raw`[[:upper:]]\d{2,}`, "A1\nB22", [2]],
    ["[a-z&&[^aeiou]]{3}", "str\nsea", [1]],
    [String.raw`[^\W\d]`, "12\né", [2]],
    [String.raw`(?i)ÉTÉ|\p{Greek}`, "été\nλ\nx", [1, 2]],
    [String.raw`(?x) a \- b # why`, "a-b\na - b", [1]],
    [String.raw`(?P<n>\x41)\"[]]`, 'A"]', [1]],
    [String.raw`a\s*b`, "a\nb\na b", [3]],
    ["^$", "a\n\nb\n", [2]],
  ])("%s reads as in ripgrep", (pattern, text, expected) => {
    expect(lines(pattern, text)).toEqual(expected);
  });

  test("the strings that pick files and lines are in every match", () => {
    const { pattern } = fc.letrec((tie) => ({
      pattern: fc.array(tie("piece"), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join("")),
      piece: fc
        .tuple(tie("atom"), fc.constantFrom("", "", "", "?", "*", "+", "{2}", "{0,1}"))
        .map((parts) => parts.join("")),
      atom: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("a", "b", "c", ".", "[ab]", "(?:\\b)", "(?:(?!a))"),
        fc.tuple(tie("pattern"), tie("pattern")).map(([a, b]) => `(${a}|${b})`),
      ),
    }));
    const check = (source, text: string) => {
      const matches = new RegExp(source).test(text);
      expect(lines(source, text)).toEqual(matches ? [1] : []);
      if (matches)
        expect(matcherOf(source, {}).literals.some((parts) => parts.every((part) => text.includes(part)))).toBe(true);
    };
    const text = fc.string({ unit: fc.constantFrom("a", "b", "c", " "), minLength: 1, maxLength: 6 });
    fc.assert(fc.property(pattern, text, check), { seed: 3, numRuns: 500 });
  });
});

describe("numbered source", () => {
  test("code_show takes several names, and tells of one that is missing", async () => {
    const { call } = openRepo(ORCHARD);
    const reply = await call("code_show", { symbol: ["MAX_PEARS", "Tree.pick", "Tree.pluck"] });
    expect(reply.symbols.map(({ name }) => name)).toEqual(["MAX_PEARS", "pick"]);
    expect(reply.text).toMatch(
      /^src\/tree.ts:1-1\n1\texport const.*\nsrc\/tree.ts:3-7\n3\t {2}pick[\s\S]*\nNo definition of Tree.pluck/,
    );
    await expect(call("code_show", { symbol: ["plum", "fig"] })).rejects.toThrow(/plum[\s\S]*fig/);
  });

  test("read_range numbers the text and leaves the data plain", async () => {
    const reply = await openRepo(ORCHARD).call("read_range", { path: "src/tree.ts", start: 7, end: 8 });
    expect([reply.text, reply.content]).toEqual(["src/tree.ts:7-8\n7\t  }\n8\t}", "  }\n}"]);
  });
});
