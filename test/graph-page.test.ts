import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS } from "../scripts/browsers.mjs";
import { openRepo } from "./support/graph.js";
import { makeFolder } from "./support/repo.js";

const ODD = "</script><img src=x onerror=alert(1)>\"] $& 'q' #%&lt;.ts";
const ODD_SYMBOL = "</script><b>bold";
const SOON = { timeout: 20_000 };
const FILES = {
  "package.json": '{ "dependencies": { "express": "5" } }',
  "core/engine.ts": 'import "./wheel";\nexport function ignite() {\n  return 1;\n}\n',
  "core/wheel.ts": 'import "./engine";\n',
  "core/SelectQuery.ts": 'import { Query } from "./Query";\nexport class SelectQuery extends Query {}\n',
  "core/Query.ts": "export class Query {}\n",
  "store/store.ts": "export interface Store {\n  save(): void;\n}\n",
  "store/disk.ts": 'import type { Store } from "./store";\nexport class Disk implements Store {\n  save() {}\n}\n',
  "store/keep.ts": 'import type { Store } from "./store";\nexport const keep = (store: Store) => store.save();\n',
  "app/car.ts": 'import { ignite } from "../core/engine";\nexport const drive = () => ignite();\n',
  "app/car.test.ts": 'import { drive } from "./car";\ndrive();\n',
  "app/server.ts": `import express from "express";\nimport { drive } from "./car";\nexpress().post("/cars/:id/drive", drive);\n`,
  "web/button.ts": 'export const press = () => fetch("/cars/7/drive", { method: "POST" });\n',
  [ODD]: `import "../core/wheel";\nexport class Odd {\n  "${ODD_SYMBOL}"() {}\n}\n`,
};

describe.each(Object.entries(BROWSERS))("the page in %s", (name, { isInstalled, launch }) => {
  const it = test.skipIf(!isInstalled && !process.env.CI);
  const inChromium = it.skipIf(name !== "Chromium" || (!isInstalled && !process.env.CI));
  let browser: Browser;
  beforeAll(async () => {
    if (isInstalled || process.env.CI) browser = await launch();
  });
  afterAll(() => browser?.close());

  /** Opens it from `file://`. The test fails on any error, dialog or other request. */
  async function openPage(args = {}, { files = FILES, viewport = { width: 720, height: 400 } } = {}) {
    const { call } = openRepo(files);
    const file = path.join(makeFolder(), "graph.html");
    writeFileSync(file, (await call("graft_graph", { format: "html", ...args })).text);
    const page = await browser.newPage();
    await page.setViewport(viewport);
    const events = [];
    page.on("request", (request) => /^(file|data):/.test(request.url()) || events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("dialog", (dialog) => events.push(dialog.message()));
    onTestFinished(async () => {
      await page.close();
      expect(events).toEqual([]);
    });
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector("#panel *");
    const text = (selector = "#panel") => page.evaluate((css) => document.querySelector(css)?.textContent, selector);
    const find = async (query: string) => {
      await page.keyboard.press("/");
      await page.keyboard.type(query);
      await page.keyboard.press("Enter");
    };
    return { page, call, text, find };
  }

  it.each([
    ["folded", { nodes: 4 }],
    ["focused", { focus: "core/Query.ts" }],
  ])("gives the tool's impact for every file of a %s graph", async (_, args) => {
    const { page, call, text } = await openPage(args);
    for (const file of Object.keys(FILES).slice(1)) {
      await page.evaluate((file) => location.assign(`#${new URLSearchParams({ file })}`), file);
      await expect.poll(() => text("h2"), SOON).toBe(file);
      const { affected } = await call("graft_impact", { path: file, all: true });
      const tests = affected.filter((each) => each.test).length;
      expect(await text("#impact"), file).toMatch(new RegExp(`^Impact: ${affected.length} files?, ${tests} of them`));
    }
    expect(await text("#size")).toMatch(args.focus ? "excerpt around core/Query.ts: 2 of 12" : "12 files, drawn as");
  });

  it("is worked by keyboard alone, and keeps its view in the address", async () => {
    const { page, text, find } = await openPage({ nodes: 4 });
    const focused = () => page.evaluate("document.activeElement.textContent");
    await find("Query");
    expect([await focused(), await text("#picked strong")]).toEqual(["core/Query.ts", "Query"]);
    await find("./core/engine.ts");
    expect(await text()).toMatch(/4 lines.*Impact: 6 files, 1 of them test code.*engine.ts → wheel.ts → engine.ts/);

    await page.keyboard.press("/");
    await page.keyboard.type("car");
    for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    expect(await focused()).toBe("app/car.test.ts");
    await find("core/engine.ts");
    await page.focus("#tests");
    await page.keyboard.press(" ");
    expect([await text("#impact"), await text("#size")]).toEqual([
      "Impact: 5 files, tests left out",
      "11 files, drawn as 4 nodes",
    ]);
    expect(await text()).not.toContain("car.test.ts");

    await page.reload();
    await expect.poll(() => text("#impact"), SOON).toBe("Impact: 5 files, tests left out");
    await page.evaluate("history.back()");
    await expect.poll(() => text("#impact"), SOON).toBe("Impact: 6 files, 1 of them test code");
    expect(await page.$eval("#tests", (box) => box.checked)).toBe(true);
    await page.keyboard.press("Escape");
    expect(await text("h2")).toBeUndefined();
  });

  it("shows routes, and takes every name as text", async () => {
    const { page, text, find } = await openPage();
    expect(await text()).toContain("Routes (1)requestsPOST /cars/{id}/drive1");
    await find("POST /cars/7/drive");
    expect([await text("h2"), await text("#picked")]).toEqual([
      "app/car.ts",
      "POST /cars/{id}/drivedrive, line 2Requested by (1)web/button.ts:1",
    ]);
    await find("onerror");
    await page.reload();
    await expect.poll(() => text("h2"), SOON).toBe(ODD);
    expect(await text()).toContain(ODD_SYMBOL);
    expect(await text("img, b")).toBeUndefined();
  });

  inChromium("draws one file as a node that a phone can pick and clear", async () => {
    const viewport = { width: 360, height: 700 };
    const { page, text } = await openPage({}, { files: { "only.ts": "export const one = 1;\n" }, viewport });
    const stage = await page.$("#stage");
    await stage.click({ offset: { x: 20, y: 20 } });
    expect(await text("h2")).toBeUndefined();
    await expect.poll(() => stage.click().then(() => text("h2")), SOON).toBe("only.ts");
    expect(await text()).toContain("only.ts1 line,");
    await page.click("#clear");
    expect(await text("h2")).toBeUndefined();
    const [toolbar, picture] = [await (await page.$("nav")).boundingBox(), await stage.boundingBox()];
    expect(toolbar.y + toolbar.height).toBeLessThanOrEqual(picture.y);
  });

  inChromium("opens a folder in the picture, and changes its theme", async () => {
    const { page, text, find } = await openPage({ nodes: 4 });
    await find("store/keep.ts");
    await page.click("#panel ul:last-child button");
    const picture = async () => (await page.$("#stage")).screenshot({ encoding: "base64" });
    const folded = await picture();
    await page.click("#open");
    expect([await text("#open"), (await picture()) === folded]).toEqual(["Fold in the picture", false]);
    await page.click("#theme");
    expect(await page.evaluate("document.documentElement.dataset.theme")).toBe("dark");
  });
});
