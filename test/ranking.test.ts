import { describe, expect, it } from "vitest";
import { mapper, numbered } from "./support/map.js";
import { commit, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

const SHOP = {
  "src/server.ts": `import { totalPrice } from "./cart";
export class Server {
  listen(port: number) {
    return port;
  }
  dispatch(method: string) {
    // A HEAD request gets the headers of GET and no body.
    if (method === "HEAD") return null;
    return totalPrice([]);
  }
}
`,
  "src/cart.ts": `import { roundCents } from "./money";
export function totalPrice(prices: number[]) {
  if (prices.length > 99) throw new Error("a cart may hold at most one hundred items");
  return roundCents(prices.reduce((a, b) => a + b, 0));
}
`,
  "src/money.ts": "export function roundCents(amount: number) {\n  return Math.round(amount * 100) / 100;\n}\n",
  "src/headers.ts": "export function parseHeaders(request: string) {\n  return request.split('\\n');\n}\n",
  "src/i18n.ts": "// 计算用户权限\nexport const rights = 1;\n// Größe der Datei\nexport const size = 2;\n",
  "test/money.test.ts": `import { roundCents } from "../src/money";
it("handles bankers halves", () => roundCents(0.125));
`,
};

describe("a task", () => {
  it("leads with the source of the function to change", async () => {
    const { files, text } = await mapper(makeFolder(SHOP))({ query: "HEAD requests return a body" });
    expect(files[0]).toMatchObject({ path: "src/server.ts", why: expect.stringContaining("HEAD") });
    expect(files[0].symbols[0]).toMatchObject({ name: "dispatch", owner: "Server", startLine: 6, endLine: 10 });
    expect(text).toContain('\n8   if (method === "HEAD") return null;\n');
    expect(files.map(({ score }) => score)).toEqual(files.map(({ score }) => score).sort((a, b) => b - a));
  });

  it.each([
    ["rounding to cents is off", "src/money.ts"],
    ["Checkout fails\n\nI get `a cart may hold at most one hundred items`", "src/cart.ts"],
    ["Bug\n## Rounding to cents is off", "src/money.ts"],
    ["src/headers.ts should round cents like the total price", "src/headers.ts"],
    ["用户权限", "src/i18n.ts"],
    ["größe", "src/i18n.ts"],
    ["\uFEFFparse headers\r\nof a request\r\n", "src/headers.ts"],
  ])("finds %j in %s", async (query, path) => {
    expect((await mapper(makeFolder(SHOP))({ query })).paths[0]).toBe(path);
  });

  it("goes from a matching test to the code that it exercises, unless tests are asked for", async () => {
    const map = mapper(makeFolder(SHOP));
    expect(await map({ query: "bankers halves" })).toMatchObject({
      paths: ["src/money.ts", "test/money.test.ts"],
      tests: ["test/money.test.ts"],
    });
    expect((await map({ query: "tests for rounding cents" })).paths[0]).toBe("test/money.test.ts");
    expect((await map({ query: "Test runs round cents badly" })).paths[0]).toBe("src/money.ts");
  });

  it.each([
    [
      "py",
      'Traceback:\n  File "/srv/site-packages/app/outer.py", line 2, in one\n  File "/srv/site-packages/app/inner.py", line 5, in f\nKeyError',
    ],
    ["js", "TypeError\n    at f (C:\\work\\app\\inner.js:5:3)\n    at one (C:\\work\\app\\outer.js:2:3)"],
  ])("follows a %s traceback from another machine to the frame that failed", async (extension, query) => {
    const text =
      extension === "py"
        ? "def a():\n    return 1\n\ndef b():\n    return 2\n"
        : "function a() {\n  return 1;\n}\nfunction b() {\n  return 2;\n}\n";
    const names = ["app/inner", "app/outer", "other/inner"];
    const { files } = await mapper(makeFolder(Object.fromEntries(names.map((name) => [`${name}.${extension}`, text]))))(
      { query },
    );
    expect(files.slice(0, 2).map(({ path }) => path)).toEqual([`app/inner.${extension}`, `app/outer.${extension}`]);
    expect(files[0].symbols[0].name).toBe("b");
  });

  it("says what matches nothing", async () => {
    const map = mapper(makeFolder({ ...SHOP, "worker.hs": "main = 1" }));
    const nothing = await map({ query: "kubernetes ingress" });
    expect(nothing).toMatchObject({ files: [], total: 0, truncated: false });
    expect(nothing.text).toMatch(/^Nothing matches.*\nnot indexed: Haskell 1$/);
    expect((await map({ query: "cart ingress" })).notes).toContain("in no file: ingress");
    expect((await map({ query: "?!" })).files).toEqual([]);
  });

  it("answers with a template, and calls no word absent that one holds", async () => {
    const map = mapper(makeFolder({ ...SHOP, "views/login.tmpl": "<h1>Hello</h1>\n<p>Use a passkey</p>\n" }));
    const { paths, text, notes } = await map({ query: "passkey cart ingress" });
    expect(paths).toContain("views/login.tmpl");
    expect(text).toContain("\n2 <p>Use a passkey</p>");
    expect(notes).toEqual(["in no file: ingress"]);
  });

  it("passes over an issue form's headings and pledges", async () => {
    const pledge = "I have searched the tracker for duplicates and read the contribution guide";
    const map = mapper(makeFolder({ ...SHOP, "src/forms.ts": `export const PLEDGE = "${pledge}";\n` }));
    const { paths } = await map({ query: `Wrong amount\n### Contribution guide\n- [x] ${pledge}\nCents are lost.` });
    expect(paths).toContain("src/money.ts");
    expect(paths).not.toContain("src/forms.ts");
  });

  it("finds a file whose name runs the title's words together", async () => {
    const files = ["adobereader", "mspowerpoint", "writer"].map((name) => [`${name}.py`, "def slides():\n    pass\n"]);
    const map = mapper(makeFolder(Object.fromEntries(files)));
    expect((await map({ query: "PowerPoint slides are empty" })).paths[0]).toBe("mspowerpoint.py");
  });

  it.each(["db/migrations/0001_coupon.py", "lang/de/coupon.py"])("ranks %s below the code that runs", async (aside) => {
    const source = "def coupon_expiry():\n    return 1\n";
    const map = mapper(makeFolder({ [aside]: source, "shop/deals/coupon.py": source }));
    expect((await map({ query: "coupon expiry is wrong" })).paths).toEqual(["shop/deals/coupon.py", aside]);
  });

  it("shows the use of a name and not its import", async () => {
    const { text } = await mapper(makeFolder(SHOP))({ query: "totalPrice calls roundCents too early" });
    expect(text).toContain("return roundCents(");
    expect(text).not.toContain("import {");
  });

  it("gives no filler word as a reason", async () => {
    const map = mapper(makeFolder({ ...SHOP, "a.ts": "// Change this instead of the coupon.\nexport const a = 1;\n" }));
    expect((await map({ query: "Change the coupon instead" })).files[0]).toMatchObject({ path: "a.ts", why: "coupon" });
  });

  it("neither finds nor shows a secret", async () => {
    const key = ["AKIA", "QWERTYUIOPLKJHGF"].join("");
    const map = mapper(
      makeFolder({ "aws.ts": `export function connect() {\n  return "${key}";\n}\n`, ".env": "connect=1" }),
    );
    expect((await map({ query: "QWERTYUIOPLKJHGF" })).files).toEqual([]);
    const { text } = await map({ query: `connect with ${key}` });
    expect(text).toContain('return "[redacted]"');
    expect(text).not.toContain("QWERTY");
    expect(await map({ query: ".env" })).toMatchObject({ files: [], refused: [{ reason: "SECRET" }] });
  });

  it("sees an edit at once, keeps within `path`, and refuses an endless query", async () => {
    const root = makeFolder(SHOP);
    const map = mapper(root);
    await map({ query: "coupon" });
    writeFiles(root, { "src/deals/a.ts": "export const coupon = 1;\n", "src/b.ts": "export const coupon = 2;\n" });
    expect((await map({ query: "a coupon", path: "src/deals" })).paths).toEqual(["src/deals/a.ts"]);
    await expect(map({ query: "a ".repeat(60_000) })).rejects.toMatchObject({ code: "BAD_USAGE" });
  });

  it("ranks without a history that git cannot read, and says so", async () => {
    const root = makeRepo(SHOP);
    writeFiles(root, { ".git/refs/heads/main": `${"1".repeat(40)}\n` });
    const { paths, notes } = await mapper(root)({ query: "rounding cents" });
    expect([paths[0], ...notes]).toEqual(["src/money.ts", expect.stringMatching(/^ranked without history: /)]);
  });

  it("prefers the file that a like commit changed", async () => {
    const root = makeRepo();
    commit(
      root,
      "start",
      numbered(4, (i) => [`f${i}.ts`, "export const draw = 0;\n"]),
    );
    commit(root, "Stop the flicker on resize", { "f2.ts": "export const draw = 1;\n" });
    commit(root, "Tidy", { "f1.ts": "export const draw = 1;\n" });
    expect((await mapper(root)({ query: "draw flickers when resizing" })).paths[0]).toBe("f2.ts");
  });
});

describe("a symbol or a path", () => {
  it("leads with the definition, then its users and what it uses", async () => {
    const map = mapper(makeFolder(SHOP));
    const { files } = await map({ query: "totalPrice" });
    expect(files.slice(0, 3).map(({ path, why, symbols }) => [path, why, symbols[0].name])).toEqual([
      ["src/cart.ts", "defines it", "totalPrice"],
      ["src/server.ts", "uses it", "dispatch"],
      ["src/money.ts", "used by it", "roundCents"],
    ]);
    for (const query of ["Server.dispatch", "dispatch()", "src/server.ts:8"]) {
      expect((await map({ query })).files[0].symbols[0]).toMatchObject({ name: "dispatch", code: [{ startLine: 6 }] });
    }
  });

  it("reads as words what only looks like a field's name or a banned file's", async () => {
    const map = mapper(
      makeFolder({
        "options.ts": "export interface Options {\n  cookie: string;\n}\n",
        "cookie.ts": "export const parseCookie = (cookie: string) => cookie;\n",
        "store.ts": "export const read = (cache: any) => cache.key;\n",
      }),
    );
    expect((await map({ query: "cookie" })).paths[0]).toBe("cookie.ts");
    expect((await map({ query: "cache.key" })).paths[0]).toBe("store.ts");
  });

  it("takes a path as the focus however it is written, and a folder as `path`", async () => {
    const root = makeFolder(SHOP);
    const map = mapper(root);
    const { text, paths } = await map({ focus: ["src/cart.ts"] });
    expect(paths.slice(0, 3).sort()).toEqual(["src/cart.ts", "src/money.ts", "src/server.ts"]);
    for (const query of ["src/cart.ts", "src\\cart.ts", "cart.ts", `${root}/src/cart.ts`]) {
      expect((await map({ query })).text).toBe(text);
    }
    expect((await map({ query: "src/" })).text).toBe((await map({ path: "src" })).text);
  });

  it.each([{ query: "src/cartt.ts" }, { focus: "src/cartt.ts" }, { path: "src/cartt.ts" }])(
    "names the nearest path for %j",
    async (args) => {
      await expect(mapper(makeFolder(SHOP))(args)).rejects.toThrow(/Nearest: src\/cart\.ts/);
    },
  );
});

describe("a focus", () => {
  it("brings the files that change with it", async () => {
    const root = makeRepo();
    commit(root, "start", { ...SHOP, "client/schema.py": "A = 0\n" });
    for (const i of [1, 2, 3])
      commit(root, "edit", { "src/headers.ts": `export const a = ${i};\n`, "client/schema.py": `A = ${i}\n` });
    const { files } = await mapper(root)({ focus: "src/headers.ts" });
    expect(files[1]).toMatchObject({ path: "client/schema.py", why: "changes with it" });
  });

  it("never lets a hub push out a direct neighbour", async () => {
    const uses = (i: number) => `import { log } from "../core/hub";\nexport const n${i} = () => log(log(log(1)));\n`;
    const focus = Array.from({ length: 15 }, (_, i) => `import { n${i} } from "../far/n${i}";\nn${i}();\n`).join("");
    const files = {
      ...numbered(15, (i) => [`far/n${i}.ts`, uses(i)]),
      "core/focus.ts": focus,
      "core/hub.ts": "export const log = (value: number) => value;\n",
    };
    const { paths } = await mapper(makeFolder(files))({ focus: "core/focus.ts", detail: "names" });
    expect(paths.indexOf("core/hub.ts")).toBe(16);
  });

  it("joins with a task", async () => {
    const { paths } = await mapper(makeFolder(SHOP))({ focus: "src/cart.ts", query: "HEAD has a body" });
    expect(paths.slice(0, 2)).toEqual(["src/cart.ts", "src/server.ts"]);
  });
});
