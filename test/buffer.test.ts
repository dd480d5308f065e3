import { spawnSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { createProjectionBundle, createStructuredBuffer, ensureParserReady } from "../src/index.js";
import { applyEdits, pointOf, rangeOf, textAt } from "./support/buffer.js";
import { CLI } from "./support/repo.js";

beforeAll(() => ensureParserReady());

const SAMPLE = `import { a } from "a";
import b from "b";
/** Greets
 * 世界 😀 */
export class Greeter<T> {
  greet(name: string, times = 2) {
    if (times > 1) {
      return \`😀 \${name.trim()} 日本\`;
    } else {
      return this.count + a(b);
    }
  }
}
`;
const open = (text: string, file = "unsaved.ts") => createStructuredBuffer(file, text);

function runScript(body: string) {
  const library = JSON.stringify(pathToFileURL(path.join(CLI, "../index.js")));
  const script = `const load = () => import(${library});\n${body}`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script], {
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("a bundle has the outline, folds and status of a text that is on no disk", () => {
  const basis = { kind: "editor_head", headId: "h", tick: 3 } as const;
  const bundle = createProjectionBundle("/nowhere/A.TS", SAMPLE, { basis });
  expect(bundle).toMatchObject({ format: "ts", basis, partial: false, parseStatus: { status: "full" } });
  expect(bundle.outline.jumpTable.map((entry) => entry.symbol)).toEqual(["Greeter", "Greeter.greet"]);
  expect(bundle.folds.regions.map(({ kind, range }) => `${kind} ${range.start.row}-${range.end.row}`)).toEqual([
    "imports 0-1",
    "comment 2-3",
    "class_declaration 4-12",
    "method_definition 5-11",
    "if_statement 6-8",
    "statement_block 8-10",
  ]);
});

test.each([
  [
    "ts",
    SAMPLE,
    'keyword:import string:"a" type:Greeter function:greet type:string number:2 function:trim property:count operator:+ punctuation:< variable:times',
  ],
  [
    "py",
    'class A:\n    def f(self, n: int):  # c\n        return g(f"x{n.y}", 1.5, None)\n',
    "type:A function:f type:int keyword:def function:g string:x property:y number:1.5 keyword:None",
  ],
  [
    "go",
    'package p\nfunc F(t T) { t.Run(t.n, "s", 1) }\n',
    'keyword:func function:F type:T function:Run property:n string:"s" number:1',
  ],
  [
    "rs",
    "// c\nfn f(a: u8) -> P { m::g(a.b, 'c', 2); println!(\"s\") }\n",
    "function:f type:u8 type:P function:g property:b string:'c' number:2 function:println! operator:->",
  ],
  [
    "java",
    "class A { int f(B b) { return b.g(b.n, 0x1F); } }",
    "type:A type:int function:f type:B function:g property:n number:0x1F",
  ],
  ["kt", "fun f(n: Int) { n.g(n.x) }", "function:f type:Int function:g property:x"],
  ["php", "<?php function f($n) { $n->g($n->x); }", "function:f variable:$n function:g property:x"],
])("classifies .%s", (extension, text, expected) => {
  const { spans } = open(text, `a.${extension}`).syntaxSpans();
  expect(spans.map((span) => `${span.className}:${span.text}`)).toEqual(expect.arrayContaining(expected.split(" ")));
  expect(
    spans
      .map((span) => span.text)
      .join("")
      .replace(/\s/g, ""),
  ).toBe(text.replace(/\s/g, ""));
});

test("a viewport gives just the spans that overlap it, at the right columns, in whole or broken text", () => {
  const offset = fc.nat(SAMPLE.length);
  const check = (cut: number, from: number, to: number, saved: (text: string) => string) => {
    const text = saved(SAMPLE.slice(0, cut) + SAMPLE.slice(cut + 3));
    const buffer = open(text);
    const all = buffer.syntaxSpans().spans;
    for (const span of all) expect(textAt(text, span.range)).toBe(span.text);
    const [start, end] = [Math.min(from, to), Math.max(from, to)].map((at) => pointOf(text, at));
    const isBefore = (a, b) => a.row < b.row || (a.row === b.row && a.column < b.column);
    const overlapping = all.filter(({ range }) => isBefore(start, range.end) && isBefore(range.start, end));
    expect(buffer.syntaxSpans({ viewport: { start, end } }).spans).toEqual(overlapping);
  };
  const saved = fc.constantFrom(String, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  fc.assert(fc.property(offset, offset, offset, saved, check), { seed: 1, numRuns: 150 });
});

test("a viewport's spans read as many nodes in a long file as in a short one", async () => {
  const { parseTree } = await import("../src/extract/extract.js");
  const { syntaxSpans } = await import("../src/buffer/spans.js");
  const { languageNamed } = await import("../src/languages/registry.js");
  const reads = (rows: number) => {
    const tree = parseTree(languageNamed("typescript")!, `class A {\n${"  m() { return 1; }\n".repeat(rows)}}`);
    let count = 0;
    Object.assign(tree, { end: new Proxy(tree.end, { get: (ends, node) => ++count && ends[node] }) });
    syntaxSpans(tree, [tree.lineStarts[rows / 2], tree.lineStarts[rows / 2 + 5]]);
    return count;
  };
  expect(reads(5000)).toBe(reads(20));
});

test("broken text keeps its outline and names its errors", () => {
  const bundle = createProjectionBundle("a.ts", "function ok() {}\nf('😀', (1;\nlet = = 2;\n");
  expect(bundle).toMatchObject({ partial: true, parseStatus: { status: "partial" } });
  expect(bundle.outline.outline[0].name).toBe("ok");
  expect(bundle.diagnostics.diagnostics.map((each) => each.code)).toContain("parse_error");
  const end = { row: 0, column: 13 };
  expect(open("g('😀', [(1 +2]);").diagnostics().diagnostics).toMatchObject([
    { code: "missing_node", message: 'Missing ")"', range: { start: { ...end, column: 14 } } },
  ]);
});

test("nodes, and selections that grow and shrink", () => {
  const buffer = open(SAMPLE);
  const { start } = rangeOf(SAMPLE, "trim");
  const { node, parents } = buffer.nodeAt(start);
  expect(node).toMatchObject({ type: "property_identifier", named: true, text: "trim" });
  expect(parents.flatMap((parent) => parent.name ?? [])).toEqual(["greet", "Greeter"]);
  const steps = [buffer.selectionExpand(start)];
  while (steps.at(-1)!.range) steps.push(buffer.selectionExpand(steps.at(-1)!.range!));
  expect(steps.slice(0, 3).map((step) => step.node!.text)).toEqual(["trim", "name.trim", "name.trim()"]);
  expect([steps.at(-2)!.node!.text, steps.at(-1)!.reason]).toEqual([SAMPLE, "NO_SELECTION_STEP"]);
  expect(buffer.selectionShrink(steps[2].range!).node!.text).toBe("name.trim");
  expect(buffer.selectionShrink(steps[0].range!).reason).toBe("NO_SELECTION_STEP");
  expect(buffer.nodeAt({ row: 999, column: 0 }).node!.type).toBe("program");
  expect(() => buffer.nodeAt({ row: -1, column: 0 })).toThrow("counted from 0");
});

test("injections, and folds without brackets", () => {
  const text = "const q = gql`{ a }`;\nconst v = <a><b css={css`x`} /></a>;\nother`y`;";
  const found = open(text, "a.tsx").injections().injections;
  expect(found.map(({ language, range }) => [language, textAt(text, range)])).toEqual([
    ["graphql", "{ a }"],
    ["jsx", "<a><b css={css`x`} /></a>"],
    ["css", "x"],
  ]);
  const { regions } = open(
    "def f():\n    if a:\n        b\n        c\n    else:\n        d\n\nx = 1\n",
    "a.py",
  ).foldRegions();
  expect(regions.map(({ range }) => `${range.start.row}-${range.end.row}`)).toEqual(["0-5", "1-3", "4-5"]);
});

test("data, prose and components have spans too, but none for what is not code", () => {
  const spans = (file: string, text: string) =>
    open(text, file)
      .syntaxSpans()
      .spans.map((span) => `${span.className}:${span.text}`)
      .join(" ");
  expect(spans("a.yaml", "a: [1, b]")).toBe(
    "property:a punctuation:: punctuation:[ number:1 punctuation:, string:b punctuation:]",
  );
  expect(spans("a.md", "# A\n\nOne, two.")).toBe("keyword:# A");
  expect(spans("a.svelte", "<script>let n</script>\n<p>{n}</p>")).toBe("keyword:let variable:n variable:n");
  const text = "# A\n```TS\nlet a;\n```";
  const { syntax, folds } = createProjectionBundle("a.md", text);
  expect(syntax.injections).toEqual([
    { language: "ts", range: rangeOf(text, "let a;\n"), reason: "fenced_code_block" },
  ]);
  expect(folds.regions.map(({ range }) => textAt(text, range))).toEqual([text, text.slice(4)]);
});

const BASE = "// note\nfunction f(a) {\n  return a + ' ';\n}\nf(1);\n";
test.each([
  ["no_changes", BASE],
  ["whitespace_only", BASE.replace("a + ", "a+")],
  ["comments_only", BASE.replace("note", "other")],
  ["changed_structure", BASE.replace("' '", "''")],
  ["changed_signature", BASE.replace("(a)", "(a, b)")],
  ["renamed_symbol", BASE.replaceAll("f(", "g(")],
  ["added_symbol", `${BASE}class B {}\n`],
  ["removed_symbol", "f(1);\n"],
  ["changed_regions_only", BASE.replace("1", "2")],
  ["mixed_edit", `${BASE.replace("(a)", "()")}class B {}\n`],
])("sums an edit up as %s", (kind, next) => {
  expect(open(BASE).semanticSummary(open(next)).kind).toBe(kind);
});

test("changed regions turn one text into the other, and split no character", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "\n", "\r\n", "😀", "😁", "🈀"), { maxLength: 14 })
    .map((parts) => parts.join(""));
  const check = (before: string, after: string) => {
    const { changedRegions } = open(before, "a.unknown").diff(open(after, "a.unknown"));
    const edits = changedRegions.map(({ oldRange, newText }) => ({ range: oldRange, after: newText }));
    expect(applyEdits(before, edits)).toBe(after);
    for (const { oldText, newText, newRange } of changedRegions) {
      expect(textAt(after, newRange)).toBe(newText);
      expect(`${oldText} ${newText}`).not.toMatch(/\p{Surrogate}|\r(?!\n)/u);
    }
  };
  fc.assert(fc.property(text, text, check), { seed: 1, numRuns: 400 });
  expect(open(BASE).diff(open(BASE.replace("(a)", "(b)"))).outlineDiff.changed).toMatchObject([
    { oldSignature: "f(a)" },
  ]);
});

test("a range follows its symbol through a move and a rename, and is lost with it", () => {
  const [f, g] = ["function f() {\n  return work(1);\n}\n", "function g(a) {\n  a++;\n  return work(1);\n}\n"];
  const before = `${f}${g}start();\n`;
  const map = (part: string, after: string) => open(before).mapRangeTo(open(after), rangeOf(before, part));
  expect(map("work(1)", g + f)).toMatchObject({
    strategy: "named_path",
    confidence: "high",
    newRange: { start: { row: 5 } },
  });
  const renamed = g + f.replace("f()", "first()");
  expect(textAt(renamed, map(f.trim(), renamed).newRange!)).toBe("function first() {\n  return work(1);\n}");
  expect(map("start", `// 😀\n${before}`)).toMatchObject({
    strategy: "text_diff",
    newRange: { start: { row: 8, column: 0 } },
  });
  expect(map("a++", f)).toMatchObject({ status: "lost", newRange: null, reason: "ANCHOR_NOT_FOUND" });
  expect(map("work(1)", g).status).toBe("lost");
});

test("what cannot be read says why, and a disposed buffer throws", async () => {
  expect(createProjectionBundle("a.unknown", "x")).toMatchObject({
    format: null,
    parseStatus: { status: "unsupported", reason: "UNSUPPORTED_LANGUAGE" },
    syntax: { spans: [] },
  });
  expect(createStructuredBuffer("Untitled-1", "let a;", { language: "TypeScriptReact" }).outline().format).toBe("tsx");
  expect(open(`x = ${"[".repeat(3000)}${"]".repeat(3000)}`).outline().reason).toBe("TOO_LARGE");
  const huge = open(" ".repeat(9 << 20));
  expect(open(BASE).diff(huge)).toMatchObject({ reason: "TOO_LARGE", outlineDiff: { removed: [] } });
  await expect(ensureParserReady(["klingon"])).rejects.toThrow("typescript");

  const buffer = open(BASE);
  buffer.dispose();
  buffer.dispose();
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(buffer)).filter(
    (name) => !/^(constructor|dispose)$/.test(name),
  );
  for (const method of methods) expect(() => buffer[method]({})).toThrow("disposed");
  expect(() => open(BASE).diff(buffer)).toThrow("disposed");
});

test("importing the library loads no parser and no graphology, and a grammar loads on its first use", () => {
  const seen = runScript(`
    import { createRequire } from "node:module";
    let modules = 0;
    for (const name of ["Module", "instantiate"]) {
      const count = (run) => (...args) => (modules++, run(...args));
      WebAssembly[name] = new Proxy(WebAssembly[name], name === "Module" ? { construct: count(Reflect.construct) } : { apply: count(Reflect.apply) });
    }
    const { Session } = await import("node:inspector");
    const scripts = [];
    const session = new Session();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => scripts.push(params.url));
    const graft = await load();
    session.post("Debugger.enable");
    session.disconnect();
    const heavy = scripts.filter((url) => /graphology|web-tree-sitter/.test(url));
    const buffer = graft.createStructuredBuffer("a.py", "def f(): pass");
    const early = [buffer.outline().reason, modules];
    await graft.ensureParserReady();
    const ready = modules;
    const name = buffer.outline().outline[0].name;
    const used = modules - ready;
    await graft.ensureParserReady(["go", "python"]);
    console.log(JSON.stringify({ sawLibrary: scripts.some((url) => url.endsWith("dist/index.js")), heavy, early, ready, name, used, named: modules - ready }));`);
  expect(seen).toEqual({
    sawLibrary: true,
    heavy: [],
    early: ["PARSER_RUNTIME_NOT_READY", 0],
    ready: 1,
    name: "f",
    used: 1,
    named: 2,
  });
});

test("10,000 buffers made and disposed leave memory flat", () => {
  const { growth, wasmGrowth } = runScript(`
    let memory;
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct: (...args) => (memory = Reflect.construct(...args)) });
    const graft = await load();
    await graft.ensureParserReady();
    const cycle = (count) => {
      for (let n = 0; n < count; n++) {
        const buffer = graft.createStructuredBuffer("a.ts", "f(() => {}); let v" + n);
        if (n % 50) buffer.diagnostics();
        else buffer.projectionBundle(), buffer.symbolOccurrences({ symbol: "v" + n });
        buffer.dispose();
      }
      gc();
      gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return [heapUsed + arrayBuffers, new Uint32Array(memory.buffer).findLastIndex(Boolean) * 4];
    };
    // Past this much text, the parser has made its one large table.
    graft.createStructuredBuffer("a.ts", "// ".padEnd(500_000)).diagnostics();
    const [before, after] = [cycle(500), cycle(10_000)];
    console.log(JSON.stringify({ growth: after[0] - before[0], wasmGrowth: after[1] - before[1] }));`);
  expect(wasmGrowth).toBeLessThan(64 << 10);
  expect(growth).toBeLessThan(2 << 20);
});
