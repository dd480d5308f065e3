import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { DirectedGraph } from "graphology";
import { parse as parseGexf } from "graphology-gexf";
import { describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, launchChromium } from "../scripts/chromium.mjs";
import { openRepo } from "./support/graph.js";
import { makeFolder } from "./support/repo.js";

const ODD = "</script><img src=x onerror=alert(1)>\"] $& 'q'\n&lt;.ts";
const ODD_SYMBOL = "</script><b>bold";
const FILES = {
  "core/engine.ts": 'import "./wheel";\nexport function ignite() {}\n',
  "core/wheel.ts": 'import "./engine";\n',
  "app/car.ts": 'import { ignite } from "../core/engine";\nexport const drive = () => ignite();\n',
  "app/car.test.ts": 'import { drive } from "./car";\ndrive();\n',
  [ODD]: `import "../core/wheel";\nexport class Odd {\n  "${ODD_SYMBOL}"() {}\n}\n`,
};
const PATHS = Object.keys(FILES).sort();

describe("graft_graph", () => {
  test("JSON and GEXF read back as the same graph, names intact", async () => {
    const { call } = openRepo(FILES);
    const graphs = [
      DirectedGraph.from(JSON.parse((await call("graft_graph", { format: "json" })).text)),
      parseGexf(DirectedGraph, (await call("graft_graph", { format: "gexf" })).text),
    ];
    for (const graph of graphs) {
      expect(graph.nodes().sort()).toEqual(PATHS);
      expect(graph.getEdgeAttributes("app/car.ts", "core/engine.ts")).toMatchObject({ uses: 1, cycle: false });
      expect(graph.getEdgeAttribute("core/wheel.ts", "core/engine.ts", "cycle")).toBe(true);
    }
  });

  test("a name cannot leave its quotes in Mermaid or DOT", async () => {
    const { call } = openRepo(FILES);
    const mermaid = (await call("graft_graph", { format: "mermaid" })).text.split("\n");
    expect(mermaid.filter((line) => /^ {2}n\d\["[^"<>&\]]+"\]$/.test(line))).toHaveLength(PATHS.length);
    const dot = (await call("graft_graph", { format: "dot" })).text.split("\n").slice(3, -1);
    const statement = /^ {2}"([^"\\]|\\.)*"( -> "([^"\\]|\\.)*")?( \[[\w=, ]+\])?;$/;
    expect(dot.filter((line) => !statement.test(line))).toEqual([]);
    expect(dot).toContain('  "app/car.ts" -> "core/engine.ts";');
  });

  test("focuses on a file's neighbours, and folds into folders", async () => {
    const { call } = openRepo(FILES);
    const keys = async (args) =>
      JSON.parse((await call("graft_graph", { format: "json", ...args })).content).nodes.map((node) => node.key);
    expect(await keys({ focus: "app/car.ts" })).toEqual(["app/car.test.ts", "app/car.ts", "core/engine.ts"]);
    expect(await keys({ nodes: 3 })).toEqual([ODD, "app/*", "core/*"]);
  });

  test("gives the same page every time", async () => {
    const { call } = openRepo(FILES);
    expect((await call("graft_graph")).text).toBe((await call("graft_graph")).text);
  });
});

test.skipIf(!chromiumPath && !process.env.CI)("the page searches and clicks in Chromium, with no network", async () => {
  const file = path.join(makeFolder(), "graph.html");
  writeFileSync(file, (await openRepo(FILES).call("graft_graph", { format: "html" })).text);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, colorScheme: "dark" });
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()));
  await page.goto(pathToFileURL(file).href);
  const panel = page.locator("#panel");
  const picture = () => page.locator("#stage").screenshot();

  // Choosing a result brings its file to the middle of the picture, where a click then finds it.
  await page.fill("#search", "ignite");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  expect(await panel.locator("h2").count()).toBe(0);
  const unlit = await picture();
  await page.locator("#stage").click();
  expect(await panel.locator("h2").textContent()).toBe("core/engine.ts");
  expect(await page.textContent("#impact")).toBe("Impact: 4 files, with 1 test");
  expect(await panel.textContent()).toMatch(/On an import cycle.*Symbols \(1\)ignite/);
  expect((await picture()).equals(unlit)).toBe(false);

  await page.fill("#search", "onerror");
  await panel.locator("button").first().click();
  expect(await panel.locator("h2").textContent()).toBe(ODD);
  expect(await panel.textContent()).toContain(ODD_SYMBOL);
  expect(await page.locator("img, b").count()).toBe(0);

  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  await page.click("#theme");
  expect(await page.getAttribute("html", "data-theme")).toBe("light");
  expect(events).toEqual([pathToFileURL(file).href]);
});
