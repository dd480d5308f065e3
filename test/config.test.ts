import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG } from "../src/model/config.js";
import { parseConfig } from "../src/workspace/config.js";

test.each(["", "{}", "// nothing yet\n", '{"read": {}}'])("%j gives the defaults", (text) => {
  expect(parseConfig(text)).toEqual(DEFAULT_CONFIG);
});

test("a mark, CRLF, comments and trailing commas are fine, and other keys keep their defaults", () => {
  const text =
    '\uFEFF{\r\n // more room\r\n "budget": 4096,\r\n "read": { "maxLines": 300, }, /* */ "tests": ["qa/"],\r\n}';
  expect(parseConfig(text)).toEqual({
    ...DEFAULT_CONFIG,
    budget: 4096,
    read: { maxLines: 300, maxBytes: 12_288 },
    tests: ["qa/"],
  });
});

test.each([
  ['{"budget": 31}', '"budget" must be a whole number from 32'],
  ['{"budget": "2048"}', '"budget" must be a whole number'],
  ['{"read": {"maxLines": 1.5}}', '"read.maxLines" must be a whole number'],
  ['{"read": null}', '"read" must be an object'],
  ['{"maxFileBytes": 1e12}', '"maxFileBytes" must be a whole number'],
  ['{"tests": "qa/"}', '"tests" must be a list'],
  ['{"tests": ["qa/", 1]}', '"tests[1]" must be a pattern'],
  ['{"read": {"maxlines": 9}}', 'unknown key "read.maxlines". The keys here are maxLines, maxBytes.'],
  ['{"budget": 1, "tests": 1}', /"budget".*"tests"/],
  ['{"runCapture": true}', 'unknown key "runCapture"'],
  ['{"cache": "redis://cache.example.test"}', 'unknown key "cache"'],
  ['{"allow": [".env"]}', 'unknown key "allow"'],
  ['{"__proto__": {"budget": 64}}', 'unknown key "__proto__"'],
  ['{"budget": 64, "budget": 128}', '"budget" is given twice'],
  ["[]", "it must be an object"],
  ['{\n"budget": 64\n"tests": []}', "comma expected on line 3"],
])("%j is refused", (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
  expect(() => parseConfig(text)).toThrow(expect.objectContaining({ code: "BAD_CONFIG" }));
});

test("this repo's config and the manual's example are valid", () => {
  const read = (file: string) => readFileSync(new URL(`../${file}`, import.meta.url), "utf8");
  expect(parseConfig(read(".graft/config.json")).tests).toContain("/bench/");
  expect(parseConfig(/```jsonc\n([^`]+)/.exec(read("docs/configuration.md"))![1]).budget).toBe(4096);
});
