import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { FRAMEWORKS } from "../src/frameworks/registry.js";
import { LANGUAGES } from "../src/languages/registry.js";
import { makeRepo, runCli } from "./support/repo.js";

/** A folder imports only from those before it; see docs/architecture.md. */
const LAYERS =
  `model guard languages frameworks extract link graph rank render governor buffer store history workspace tools
  host mcp library index.ts daemon setup hooks cli`.split(/\s+/);

test("by Graft's own index, its layers import only downward and no files load each other", () => {
  const root = makeRepo();
  cpSync("src", path.join(root, "src"), { recursive: true });
  // The build indexes this much several times as fast as the source does under the test runner.
  const ask = (...args) => JSON.parse(runCli(root, args).stdout);
  const { edges } = ask("graph", "--format", "json");
  const layerOf = (file) => LAYERS.indexOf(file.split("/")[1]);

  expect(edges.length).toBeGreaterThan(1000);
  expect(edges.filter(({ source }) => layerOf(source) < 0)).toEqual([]);
  const upward = edges.filter(({ source, target }) => layerOf(source) < layerOf(target));
  expect(upward.map(({ source, target }) => `${source} -> ${target}`)).toEqual([]);
  expect(ask("cycles", "--all", "--json").cycles).toEqual([]);
});

/** Formats of settings, and those that Graft prints. */
const OWN_FORMATS = /^(json|yaml|toml|markdown|html|jvm-config)$/;
const FOREIGN = LANGUAGES.filter(({ name }) => !OWN_FORMATS.test(name));
const NAMES = new Set([
  ...FOREIGN.flatMap(({ name, family, extensions }) => [name, family, ...extensions]),
  ...FRAMEWORKS.map(({ name }) => name),
]);
// A family's name that is also a plain word.
NAMES.delete("template");

/** The strings that are a language's or a framework's name or extension, and the extensions that a pattern tests a path for. */
function languagesNamedIn(source) {
  // Comments and error messages may give examples.
  const code = source.replace(/^\s*(\/\/|\/?\*).*|'must be .*?'/gm, "");
  const strings = Array.from(code.matchAll(/"([\w.+-]+)"/g), ([, text]) => text);
  const endings = [...code.matchAll(/\\\.\(?(?:\?:)?([\w|?]+)\)?[$|)](?!\?)/g)].flatMap(([, list]) => list.split("|"));
  return [...strings, ...endings.map((ending) => `.${ending.replace(/.\?/g, "")}`)].filter((name) => NAMES.has(name));
}

test("no language or framework is named outside languages/ and frameworks/", () => {
  const sample = String.raw`family === "rust" || /\.(txt|pyi?)$/.test(path) || path.endsWith(".go")`;
  expect(languagesNamedIn(sample)).toEqual(["rust", ".go", ".py"]);
  // The guard lies below the languages, and decides by a file's name alone.
  const files = readdirSync("src", { recursive: true }).filter((file) =>
    /^(?!languages|frameworks|guard).*\.ts$/.test(file),
  );
  const named = files.flatMap((file) =>
    languagesNamedIn(readFileSync(path.join("src", file), "utf8")).map((name) => `${file}: ${name}`),
  );
  expect(named).toEqual([]);
});
