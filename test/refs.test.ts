import { describe, expect, test } from "vitest";
import { openRepo, realTokens } from "./support/graph.js";

const SHOP = {
  "src/price.ts":
    "export function total(cents: number) {\n  return round(cents);\n}\nfunction round(n: number) {\n  return n;\n}\n",
  "src/index.ts": 'export { total as grandTotal } from "./price";\n',
  "src/cart.ts": 'import { grandTotal } from "./index";\nexport function pay() {\n  return grandTotal(1);\n}\n',
  "src/stock.ts": "export function total() {}\nexport const counted = total();\n",
  "src/store.ts": [
    "export interface Store {\n  save(key: string): void;\n}",
    "export class Disk implements Store {\n  constructor() {}\n  save(key: string) {}\n}",
    "export function direct(disk: Disk) {\n  disk.save('a');\n}",
    "export function abstract(store: Store) {\n  store.save('b');\n}",
    "export function unknown(thing) {\n  thing.save('c');\n  return new Disk();\n}\n",
  ].join("\n"),
  "tool.py": "def run(thing):\n    thing.save()\n",
  "README.md": "Call total() to pay. TODO: say more\n",
};
const places = (reply, confidence = "resolved") =>
  reply.matches.filter((match) => match.confidence === confidence).map(({ path, line }) => `${path}:${line}`);

describe("code_refs", () => {
  test("follows aliases, and gives each use's kind, caller and line", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "total", definedIn: "src/price.ts" });
    expect(new Set(places(reply))).toEqual(new Set(["src/cart.ts:1", "src/cart.ts:3", "src/index.ts:1"]));
    expect(reply.matches).toContainEqual(
      expect.objectContaining({ line: 3, column: 10, kind: "call", within: "pay", preview: "return grandTotal(1);" }),
    );
    expect(reply.text).toContain(" 3 pay: return grandTotal(1);");
    expect(reply.text).toContain("same name, unrelated: src/stock.ts:1");
  });

  test("keeps same-named definitions apart", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "total", mode: "call" });
    expect(Object.fromEntries(reply.matches.map((match) => [match.path, match.definition]))).toEqual({
      "src/cart.ts": "src/price.ts:1",
      "src/stock.ts": "src/stock.ts:1",
    });
  });

  test("takes an alias for the definition behind it", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "grandTotal" });
    expect(reply.definitions).toMatchObject([{ name: "total", path: "src/price.ts" }]);
  });

  test("lists calls through an interface or an unknown receiver apart, in the same language only", async () => {
    const { call } = openRepo(SHOP);
    const reply = await call("code_refs", { query: "Disk.save" });
    expect(places(reply)).toEqual(["src/store.ts:9"]);
    expect(places(reply, "possible")).toEqual(["src/store.ts:12", "src/store.ts:15"]);
    expect(reply.text).toContain("overrides Store.save src/store.ts:2");
    const base = await call("code_refs", { query: "save", definedIn: "src/store.ts:2" });
    expect(places(base)).toEqual(["src/store.ts:12"]);
    expect(base.text).toContain("overridden by Disk.save src/store.ts:6");
  });

  test("finds where a constructor runs", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "Disk.constructor" });
    expect(reply.matches).toMatchObject([{ line: 16, kind: "new" }]);
  });

  test("filters by mode and path, and reads the mode from the query", async () => {
    const { call } = openRepo(SHOP);
    const total = { query: "total", definedIn: "src/price.ts" };
    expect(places(await call("code_refs", { ...total, mode: "import", path: "src/cart.ts" }))).toEqual([
      "src/cart.ts:1",
    ]);
    expect(await call("code_refs", { ...total, query: "total(" })).toMatchObject({ mode: "call", total: 1 });
    expect(await call("code_refs", { query: ".save" })).toMatchObject({ mode: "property", total: 3 });
  });

  test("direction out gives what a symbol uses", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "unknown", direction: "out" });
    expect(reply.matches.map((match) => [match.target.name, match.confidence])).toEqual([
      ["Disk", "resolved"],
      ["save", "possible"],
    ]);
  });

  test("falls back to text in every file, and says so", async () => {
    const reply = await openRepo(SHOP).call("code_refs", { query: "TODO" });
    expect(reply).toMatchObject({
      source: "text_fallback",
      matches: [{ path: "README.md", column: 22, confidence: "text" }],
    });
    expect(reply.text).toContain("no definition is named TODO");
  });

  test("finds imports and calls of outside names by text", async () => {
    const { call } = openRepo({ "a.ts": 'import {\n  useId,\n} from "react";\nuseId();\n// useId, useIdle()\n' });
    expect(places(await call("code_refs", { query: "useId", mode: "import" }), "text")).toEqual(["a.ts:2"]);
    expect(places(await call("code_refs", { query: "useId", mode: "call" }), "text")).toEqual(["a.ts:4"]);
  });

  test("takes a query literally, and across either line ending", async () => {
    const { call } = openRepo({ "a.txt": `${"a".repeat(50_000)}!\n(a+)+$\r\nnext\r\n` });
    const reply = await call("code_refs", { query: "(a+)+$\nnext", mode: "text" });
    expect(reply.matches).toMatchObject([{ line: 2, preview: "(a+)+$" }]);
  });

  test("answers a right guess at a secret as it does a wrong one", async () => {
    const key = `AKIA${"Q7W2E9R4T1Y6U3I8"}`;
    const { call } = openRepo({ ".env": "WORD=swordfish\n", "a.ts": `export const id = "${key}";\n` });
    const guess = async (query) => (await call("code_refs", { query, mode: "text" })).text;
    expect(await guess("swordfish")).toBe(await guess("goldfish"));
    expect(await guess(key.slice(0, 12))).toBe(await guess("goldfish"));
    expect(await call("code_refs", { query: "swordfish", path: ".env" })).toMatchObject({ reason: "SECRET" });
  });

  test("searches the text as a read shows it, whatever the secret holds", async () => {
    const { call } = openRepo({ "a.ts": `export const id = "AKIA${"Q7W2E9R4T1Y6U3I8"}";\n` });
    for (const query of ['id = "[redacted]"', '= "[red', 'ted]";', "dact"]) {
      expect((await call("code_refs", { query, mode: "text" })).matches).toMatchObject([{ path: "a.ts", line: 1 }]);
    }
  });

  test("names what may hide a use", async () => {
    const { call } = openRepo({
      "lib/gear.ts": "export function spin() {}\n",
      "app.ts": 'import { spin } from "@/nowhere/gear";\nimport { spin as turn } from "./gear";\nturn();\n',
      "broken.ts": "function ( { spin ]]\n",
      "elsewhere.ts": "function ( { other ]]\n",
    });
    const { text } = await call("code_refs", { query: "spin", definedIn: "lib/gear.ts" });
    expect(text).toContain("partly parsed: broken.ts");
    expect(text).not.toContain("elsewhere.ts");
    expect(text).toContain("possible");
  });

  test("names the nearest for an unknown place or name", async () => {
    const { call } = openRepo(SHOP);
    await expect(call("code_refs", { query: "total", definedIn: "src/prise.ts" })).rejects.toThrow(
      /Nearest: src\/price.ts/,
    );
    await expect(call("code_refs", { query: "pay", definedIn: "src/price.ts" })).rejects.toThrow(
      /defined at src\/cart.ts:2/,
    );
    expect((await call("code_refs", { query: "roudn" })).text).toContain("nearest names: round");
  });
});

test("every listing keeps to its budget, and says when it is cut", async () => {
  const folder = "src/倉庫/qzxv_0f3a9c7e1b/深い場所";
  const user = (i) =>
    `import { hub } from "./hub";\nimport "./u${(i + 1) % 40}";\nexport function idle${i}() {\n  hub("🧪 ${i}");\n}\n`;
  const { call } = openRepo({
    [`${folder}/hub.ts`]: `export function hub(aVeryLongParameterName: string) {\n${"  console.log(1);\n".repeat(200)}}\n`,
    ...Object.fromEntries(
      Array.from({ length: 40 }, (_, i) => [`${folder}/u${i}.ts`, `${user(i)}import "./gone${i}";\n`]),
    ),
  });
  const calls = [
    ["code_refs", { query: "hub" }],
    ["code_refs", { query: "hub", mode: "text" }],
    ["graft_impact", { symbol: "hub" }],
    ["graft_search", { query: "idle" }],
    ["code_show", { symbol: "hub" }],
    ["graft_context", { path: `${folder}/hub.ts` }],
    ["graft_unused", {}],
    ["graft_stats", {}],
    ["graft_cycles", {}],
    ["graft_summary", {}],
  ];
  for (const [tool, args] of calls) {
    for (const budget of [32, 50, 120, 400]) {
      const { text } = await call(tool, { ...args, budget });
      expect(realTokens(text), `${tool} at ${budget}`).toBeLessThanOrEqual(budget);
      if (budget <= 50) expect(text, tool).toMatch(/\d+ of \d+ \w+; more: /);
    }
    expect((await call(tool, { ...args, all: true })).text, tool).not.toContain("; more: ");
  }
});
