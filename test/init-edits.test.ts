import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { setMarkedBlock } from "../src/setup/blocks.js";
import { readJson, removeJson, setJson } from "../src/setup/json-edit.js";
import { readToml, setTomlTable } from "../src/setup/toml-edit.js";

const ENTRY = { command: "graft", args: ["serve"] };
const PATH: [string, string] = ["servers", "graft"];
const lineEnd = fc.constantFrom("\n", "\r\n");

describe("JSON", () => {
  const gap = fc.constantFrom("", " ", "\n", "\n\t", " // a, }\n", " /* b, ] */ ", "\n\n// c\n  ");
  const objectOf = (members: fc.Arbitrary<string[]>) =>
    fc.tuple(members, fc.infiniteStream(gap), fc.boolean()).map(([texts, gaps, trailingComma]) => {
      const next = () => gaps.next().value;
      return `{${texts.map((text) => next() + text + next()).join(",")}${trailingComma ? "," : ""}${next()}}`;
    });
  const documentOf = (servers: fc.Arbitrary<string[]>) =>
    objectOf(servers)
      .chain((inner) =>
        objectOf(fc.shuffledSubarray([`"servers": ${inner}`, '"n": 1.50', '"é": []'], { minLength: 1 })),
      )
      .chain((text) => lineEnd.map((end) => text.replaceAll("\n", end)));
  const others = ['"a": {"env": {"K": "//"}}', '"b": null'];
  const comments = (text: string) => text.match(/\/\/ [ac]|\/\* b/g) ?? [];

  test("adding an entry keeps all else, and removing it gives back the same bytes", () => {
    fc.assert(
      fc.property(documentOf(fc.subarray(others, { minLength: 1 })), (text) => {
        const added = setJson(text, PATH, ENTRY);
        const before = parse(text);
        expect(readJson(added)).toEqual({ ...before, servers: { ...before.servers, graft: ENTRY } });
        expect(setJson(added, PATH, ENTRY)).toBe(added);
        if (text.includes("\r")) expect(added).not.toMatch(/[^\r]\n/);
        expect(removeJson(added, PATH)).toBe(text);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("removing an entry from any place keeps every comment and every other value", () => {
    fc.assert(
      fc.property(documentOf(fc.shuffledSubarray([...others, '"graft": {}'], { minLength: 2 })), (text) => {
        const expected = parse(text);
        delete expected.servers?.graft;
        expect(readJson(removeJson(text, PATH))).toEqual(expected);
        expect(comments(removeJson(text, PATH))).toEqual(comments(text));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("new lines follow the file's indentation", () => {
    expect(setJson('{\n\t"a": 1 // one\n}\n', PATH, ENTRY)).toBe(
      '{\n\t"a": 1, // one\n\t"servers": {\n\t\t"graft": {\n\t\t\t"command": "graft",\n\t\t\t"args": ["serve"]\n\t\t}\n\t}\n}\n',
    );
  });

  test.each(["", "// only a comment", '{"servers": { // none yet\n}}', '{"servers": 1, "servers": {}}'])(
    "an entry can be added to %j",
    (text) => expect(readJson(setJson(text, PATH, ENTRY))).toEqual({ servers: { graft: ENTRY } }),
  );

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', "line 3, column 3: invalid JSON (comma expected)"],
    ["[]", "line 1, column 1: the file must hold a JSON object"],
    ['{"servers": []}', "line 1, column 13: servers must be an object"],
  ])("%j is refused with its place", (text, message) => expect(() => setJson(text, PATH, ENTRY)).toThrow(message));
});

describe("TOML", () => {
  test("adding a table keeps all else, and removing it gives back the same bytes", () => {
    const parts = [
      "# note",
      "big = 9007199254740993 # n",
      'text = """\n[servers.graft]\n"""',
      "",
      "[servers.b]\nx = [\n[1],\n]",
    ];
    fc.assert(
      fc.property(fc.subarray(parts), lineEnd, fc.boolean(), (lines, end, endsLine) => {
        const text = (lines.join("\n") + (endsLine ? "\n" : "")).replaceAll("\n", end);
        const added = setTomlTable(text, PATH, ENTRY);
        expect(added.startsWith(text)).toBe(true);
        expect(readToml(added).servers.graft).toEqual(ENTRY);
        expect(setTomlTable(added, PATH, undefined)).toBe(text);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test("an old table changes in place", () => {
    const text =
      '[servers."graft"] # mine\ncommand = "npx" # old\nargs = [\n  "-y",\n]\nurl = "x"\n\n[servers.graft.env]\nK = "v"\n';
    expect(setTomlTable(text, PATH, { ...ENTRY, env: { K: "v" }, wait: 1 })).toBe(
      '[servers."graft"] # mine\nwait = 1\ncommand = "graft" # old\nargs = [ "serve" ]\n\n[servers.graft.env]\nK = "v"\n',
    );
    expect(setTomlTable(`${text}\n# next\n[other]\n`, PATH, undefined)).toBe("\n# next\n[other]\n");
  });

  test("an inline entry becomes a table, and an inline group is refused", () => {
    const edited = setTomlTable('[servers]\ngraft = { command = "old" }\nb = { x = 1 }\n', PATH, ENTRY);
    expect(readToml(edited)).toEqual({ servers: { graft: ENTRY, b: { x: 1 } } });
    expect(() => setTomlTable("servers = { b = {}, c = {} }\n", PATH, ENTRY)).toThrow("cannot be edited safely");
    expect(() => setTomlTable("a = 1\nb = \n", PATH, ENTRY)).toThrow("line 2");
  });
});

test("a marked block is replaced where it stands, and leaves no trace", () => {
  const lines = fc.array(fc.constantFrom("", "text", "see <a> here"), { maxLength: 4 });
  fc.assert(
    fc.property(lines, lineEnd, (texts, end) => {
      const text = texts.join(end);
      const added = setMarkedBlock(text, ["<a>", "</a>"], "one\n$&");
      expect(added).toContain("$&");
      expect(setMarkedBlock(setMarkedBlock(added, ["<a>", "</a>"], "two"), ["<a>", "</a>"], undefined)).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(() => setMarkedBlock("x\n<a>\nthe user's text\n", ["<a>", "</a>"], "y")).toThrow("line 2");
});
