import fc from "fast-check";
import { expect, it } from "vitest";
import { callGraftTool } from "../src/index.js";
import { tokensOf } from "../src/render/fit.js";
import { formatMap } from "../src/render/map.js";
import { realTokens } from "./support/graph.js";
import { mapper, numbered } from "./support/map.js";
import { makeFolder } from "./support/repo.js";

const steps = (count: number) => Array.from({ length: count }, (_, i) => `    this.count += ${i};\n`).join("");
const plugin = (i: number) => `import { Engine } from "../../engine";
import { id } from "../../id";
export class Plugin${i} {
  count = id(0);
  attach(engine: Engine, retries = ${i}) {
${steps(6)}    return engine.start(id(retries));
  }
  ${i % 30 ? "detach" : "détacher日本語"}() {}
}
`;
const APP = {
  "package.json": '{"name": "rocket", "main": "src/index.ts"}',
  "src/index.ts": 'export { Engine } from "./engine";\n',
  "src/engine.ts": `export class Engine {
  count = 0;
  start(fuel: number) {
${steps(150)}    if (fuel < 0) throw new Error("the tank has a leak");
${steps(150)}  }
}
`,
  "src/id.ts": "export const id = (value: number) => value;\n",
  ...numbered(90, (i) => [`src/${["audio", "video", "network"][i % 3]}/p${i}/plugin.ts`, plugin(i)]),
  ...numbered(20, (i) => [`test/p${i}.test.ts`, 'import { help } from "./help";\nhelp();\n']),
  "test/help.ts": `export function help() {\n${steps(400)}}\n`,
};

it("opens with the entry point and the core, and names every main folder", async () => {
  const { text, paths, folders, files } = await mapper(makeFolder(APP))({ budget: 300 });
  expect(text).toMatch(
    /^rocket: 114 files, TypeScript; entry src\/index\.ts\nlayers: .* > engine\.ts\nsrc\/ 93 files.*\n engine\.ts class Engine:1 /,
  );
  expect(folders.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["src/audio", "src/video", "src/network", "test"]),
  );
  expect(paths.filter((path) => path.startsWith("test/"))).toEqual([]);
  expect(text).toMatch(new RegExp(`\\n${files.length} of 114 files; more: `));
});

it("is of use at 50 tokens and fills 2,048", async () => {
  const map = mapper(makeFolder(APP));
  expect((await map({ budget: 50 })).text).toContain("engine.ts class Engine:1");
  expect((await map({ budget: 50, query: "leaking tank" })).text).toContain("src/engine.ts");
  for (const args of [{}, { query: "attach retries", detail: "signatures" }, { focus: "src/engine.ts" }]) {
    const { text, files } = await map(args);
    expect(realTokens(text)).toBeGreaterThan(2048 * 0.8);
    expect(files.length).toBeGreaterThanOrEqual(10);
  }
});

it("never passes its budget in real tokens, and its data is what its text shows", async () => {
  const map = mapper(makeFolder({ ...APP, [`src/${"very-long-name-".repeat(12)}.ts`]: "export const verbose = 1;\n" }));
  const question = fc.constantFrom(
    {},
    { path: "src/audio" },
    { query: "attach" },
    { query: "verbose" },
    { query: "détacher the tank" },
    { focus: "src/id.ts" },
  );
  const detail = fc.constantFrom(undefined, "names", "signatures", "code");
  const budget = fc.oneof(fc.integer({ min: 32, max: 90 }), fc.integer({ min: 32, max: 3000 }));
  const check = fc.asyncProperty(question, detail, budget, async (question, detail, budget) => {
    const data = await map({ ...question, detail, budget });
    const { text, tokens, files, total, truncated } = data;
    const clipped = tokensOf(formatMap(data)) > budget;
    expect(realTokens(text)).toBeLessThanOrEqual(tokens);
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(text.includes(`${files.length} of ${total} files`)).toBe(truncated);
    for (const { name, startLine } of clipped ? [] : files.flatMap(({ symbols }) => symbols))
      expect(text).toContain(`${name}:${startLine}`);
  });
  await fc.assert(check, { seed: 7, numRuns: 60 });
});

it("shows a long definition around its matching line, with the gaps marked", async () => {
  const { text } = await mapper(makeFolder(APP))({ query: "leaking tank", budget: 300 });
  expect(text).toContain("\n Engine.start:3-305 (fuel: number)\n");
  expect(text).toMatch(/\n153 .*\n154 +if \(fuel < 0\).*\n155 .*\n\.\.\./s);
});

it("shows source before a second path, however small the budget", async () => {
  const { text } = await mapper(makeFolder(APP))({ query: "the engine starts with a leaking tank", budget: 60 });
  expect(text).toContain("the tank has a leak");
});

it("keeps the files in order where the best has no source to show", async () => {
  const files = { ...APP, "src/blank.ts": "", "src/void.ts": "" };
  const map = await mapper(makeFolder(files))({ query: "src/blank.ts and src/void.ts need a count" });
  expect(map.paths.slice(0, 2).sort()).toEqual(["src/blank.ts", "src/void.ts"]);
  expect(map.text).toMatch(/^\d+ /m);
});

it("pulls in a window that lies deep in its definition", () => {
  const code = [
    { startLine: 1, text: "function Page() {" },
    { startLine: 40, text: `${" ".repeat(20)}<Row>\n${" ".repeat(22)}<Cell />` },
  ];
  const symbols = [{ name: "Page", kind: "function" as const, exported: true, startLine: 1, endLine: 41, code }];
  const files = [{ path: "a.tsx", lang: "tsx", score: 1, symbols }];
  const map = { directory: ".", summary: "", files, folders: [], tests: [], notes: [], total: 1 };
  expect(formatMap({ ...map, layout: "list" })).toContain("...\n40     <Row>\n41       <Cell />");
});

it("keeps a definition's decorators, and folds its docstring unless that is what matched", async () => {
  const docstring = ["Ships an order.", "", "Some prose.", "More prose.", "Customs forms are printed too.", ""];
  const source = `@app.post("/ship")\ndef ship(order):\n    """${docstring.join("\n    ")}"""\n    return courier(order)\n`;
  const map = mapper(makeFolder({ "shop.py": source }));
  const { text } = await map({ query: "wrong courier" });
  expect(text).toMatch(/\n1 @app\.post\("\/ship"\)\n2 def ship.*\n\.\.\.\n9 +return courier/);
  expect((await map({ query: "customs forms" })).text).toContain("Customs forms are printed");
});

it("stops early where the answer is clear, and gives the other files as bare paths", async () => {
  const query = "roundCents() drops half a cent of the count";
  const files = { ...APP, "src/money.ts": "export function roundCents(value: number) {\n  return value | 0;\n}\n" };
  const { text, tokens } = await mapper(makeFolder(files))({ query });
  expect(text).toMatch(/^src\/money\.ts .*\n roundCents:1-3\n1 /);
  expect(text).toMatch(/^src\/\S+\.ts$/m);
  expect(tokens).toBeLessThan(400);
});

it("gives names, signatures or code as asked", async () => {
  const map = mapper(makeFolder({ "a.py": "class Tank:\r\n    def fill(self, litres):\r\n        return litres\r\n" }));
  const text = async (detail: string) => (await map({ query: "fill litres", detail })).text;
  expect(await text("names")).toMatch(/^a\.py \(.*\) class Tank:1 \.fill:2$/);
  expect(await text("signatures")).toMatch(/\n Tank\.fill:2 \(self, litres\)$/m);
  expect(await text("code")).toMatch(/\n Tank\.fill:2-3\n2 def fill\(self, litres\):\n3 {5}return litres$/m);
});

it("lists a folder or a file with the fields that earlier clients read", async () => {
  const map = mapper(makeFolder(APP));
  const symbol = { name: "Plugin0", kind: "class", exported: true, signature: "Plugin0", startLine: 3, endLine: 15 };
  const files = [{ path: "src/audio/p0/plugin.ts", lang: "typescript", symbols: expect.arrayContaining([symbol]) }];
  expect(await map({ path: "src/audio/p0" })).toMatchObject({ directory: "src/audio/p0", files, truncated: false });
  expect(await map({ path: "src/audio/p0/plugin.ts" })).toMatchObject({ files });
  expect(await map({ path: "." })).toMatchObject({ directory: ".", truncated: true, truncatedReason: "OUTPUT_LIMIT" });
  expect((await map({ all: true })).files).toHaveLength(114);

  await callGraftTool(map.graft, "set_budget", { bytes: 1 });
  await map();
  expect(await map()).toMatchObject({ files: [], truncatedReason: "BUDGET_EXHAUSTED" });
});

it("opens a monorepo with its largest package", async () => {
  const files = {
    "package.json": '{"name": "all", "workspaces": ["packages/*"]}',
    ...numbered(2, (i) => [`packages/p${i}/package.json`, `{"name": "p${i}", "main": "index.ts"}`]),
    ...numbered(2, (i) => [`packages/p${i}/index.ts`, "export const start = 1;\n"]),
    "packages/p1/more.ts": "export const more = 1;\n",
  };
  expect((await mapper(makeFolder(files))()).summary).toContain("; entry packages/p1/index.ts");
});

it("says so where there is no source", async () => {
  expect((await mapper(makeFolder({ "README.md": "hello" }))()).text).toMatch(/no file in an indexed language/);
});
