import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import glob from "fast-glob";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { printable } from "../src/guard/text.js";
import { clipToBudget, fitToBudget } from "../src/render/fit.js";
import { estimateTokens } from "../src/render/tokens.js";

const real = (text) => countTokens(text, { disallowedSpecial: new Set() });
const sources = glob.sync("src/{model,graph}/*.ts").sort();
const code = sources.map((file) => readFileSync(file, "utf8"));
const mapLines = code.map((text, i) => {
  const names = [...text.matchAll(/(?:function|class|interface|const) (\w{4,})/g)].slice(0, 8);
  return ` ${sources[i]}${names.map((match) => ` ${match[1]}:${match.index % 400}`).join("")}`;
});

describe("estimateTokens", () => {
  test.each([
    ["hashes", Array.from({ length: 40 }, (_, i) => createHash("sha1").update(`${i}`).digest("hex")).join("\n")],
    ["base64", createHash("sha512").update("x").digest("base64").repeat(9)],
    ["CJK", "src/倉庫/在庫.ts 在庫を数える:2 사용자_이름 𠮷野家"],
    ["Cyrillic", "склад/учёт.py def посчитать_остаток(товар): Größe"],
    ["emoji", "👩‍👩‍👧‍👦 🇳🇴 ✅🧪🫠"],
    ["odd identifiers", "xqzv_Jkwp$0 __zZqX__ aBcDeFgH I'LL they're <|endoftext|>"],
    ["layout", `${" ".repeat(700)}\r\n\r\n\t\t}\n${"=".repeat(90)}\n//\n`],
  ])("is never too low for %s", (_, text) => {
    expect(estimateTokens(text)).toBeGreaterThanOrEqual(real(text));
  });

  test("is never too low for any text", () => {
    const fragment = fc.oneof(
      fc.string(),
      fc.string({ unit: "grapheme" }),
      fc.string({ unit: "binary" }),
      fc.nat(code[0].length).map((at) => code[0].slice(at, at + 12)),
    );
    const check = (parts) => estimateTokens(parts.join("")) >= real(parts.join(""));
    fc.assert(fc.property(fc.array(fragment), check), { seed: 1, numRuns: 1500 });
  });

  test("takes each number of up to three digits for the one token that it is", () => {
    const numbers = [1, 2, 3].flatMap((n) => Array.from({ length: 10 ** n }, (_, i) => `${i}`.padStart(n, "0")));
    expect(numbers.filter((number) => estimateTokens(number) !== real(number))).toEqual([]);
  });
});

describe("a budget", () => {
  test.each([
    ["code", code.join("").split("\n")],
    ["a map", Array.from({ length: 8 }, () => mapLines).flat()],
  ])("is well filled and not passed by %s", (_, lines) => {
    const text = fitToBudget(2048, lines.length, (count) => lines.slice(0, count).join("\n"), String);
    expect(real(text)).toBeLessThanOrEqual(2048);
    expect(real(text)).toBeGreaterThan(2048 * 0.85);
  });

  test("counts control characters as a reply prints them", () => {
    const text = fitToBudget(32, 100, (count) => "\x1b".repeat(count), String);
    expect(text).not.toBe("");
    expect(real(printable(text))).toBeLessThanOrEqual(32);
  });

  test("clips a long heading and keeps the line that says what was cut", () => {
    const text = clipToBudget(`${"src/倉庫/qzx".repeat(30)}\n0 of 9; more: raise budget`, 32);
    expect(text).toMatch(/^src\/倉庫.*\.\.\.\n0 of 9; more: raise budget$/);
    expect(real(text)).toBeLessThanOrEqual(32);
  });
});
