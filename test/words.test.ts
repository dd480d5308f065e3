import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { COUNT_BITS, countWords, LINE_BREAK, MAX_COUNT, scanWords } from "../src/model/words.js";

const words = (text: string) => Array.from(scanWords(text));

describe("scanWords", () => {
  it.each([
    ["parseURL", "parse_urls"],
    ["HTTPServer", "http_server"],
    ["getURLsNow", "GET_URL_NOW"],
    ["base64Encode", "base_64_encode"],
    ["parse parsers parsing parsed", "parse parse parse parse"],
    ["validation validator entries mapped classes", "validate validate entry map class"],
    ["ПриветМир Größe", "привет_мир größe"],
  ])("reads %s as %s", (left, right) => {
    expect(words(left)).toEqual(words(right));
    expect(words(left).length).toBeGreaterThan(2);
  });

  it("gives up on encoded data, and goes on after it", () => {
    const data = "aGk7Qm9vX3".repeat(500);
    const found = words(`"${data}+${data}/${data}";\nnext`);
    expect(found.length).toBeLessThan(40);
    expect(found.slice(-2)).toEqual(words("\nnext"));
  });

  it("keeps the words after a digest", () => {
    expect(words(`blobs/${"a1".repeat(64)}/zebra-installer`).slice(-2)).toEqual(words("zebra installer"));
  });

  it("gives an identifier's parts and the whole", () => {
    expect(words("mergePath").slice(0, 2)).toEqual(words("merge path"));
    expect(words("mergePath")[2]).not.toBe(words("pathMerge")[2]);
  });

  it("tells a word in capitals from the plain word, which it also is", () => {
    expect(words("HEAD")).toEqual([...words("head"), words("'HEAD'")[1]]);
    expect(words("Head headers")).not.toContain(words("HEAD")[1]);
  });

  it("keeps unlike words apart", () => {
    expect(new Set(words("status state string strong 400 4000 user use head headers")).size).toBe(10);
  });

  it("finds a phrase inside text that has no spaces", () => {
    expect(words("计算用户权限的函数")).toEqual(expect.arrayContaining(words("用户权限")));
    expect(words("用户权限")).toHaveLength(3);
  });

  it("reads CRLF and a BOM as plain text, and skips encoded data", () => {
    expect(words(`\uFEFFone\r\n${"a".repeat(500)} two`)).toEqual([...words("one"), LINE_BREAK, ...words("two")]);
  });
});

it("countWords counts what scanWords finds", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("a1", "aB", "\n", "_", "word ".repeat(40)));
  const check = fc.property(fc.array(piece), (pieces) => {
    const counts = new Map<number, number>();
    for (const word of words(pieces.join(""))) counts.set(word, Math.min(MAX_COUNT, (counts.get(word) ?? 0) + 1));
    counts.delete(LINE_BREAK);
    const entries = Array.from(countWords(pieces.join("")), (entry) => [entry >>> COUNT_BITS, entry & MAX_COUNT]);
    expect(entries).toEqual([...counts].sort((a, b) => a[0] - b[0]));
  });
  fc.assert(check, { seed: 1, numRuns: 200 });
});
