import path from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { postEdit } from "../src/hooks/post-edit.js";
import { postRead, preRead } from "../src/hooks/read.js";
import { sessionStart } from "../src/hooks/session-start.js";
import { commit, makeFolder, makeRepo, runCli, writeFiles } from "./support/repo.js";
import { manyFunctions, openSession } from "./support/session.js";

const FILES = {
  "small.ts": "export const a = 1;\n",
  "big.ts": manyFunctions(40),
  "guide.md": "# Title\n".repeat(400),
  "rows.csv": "a,b\n".repeat(400),
  ".env": "A=1",
  "yarn.lock": "x",
  "logo.PNG": "x",
  "paper.pdf": "x",
  "private/plan.png": "x",
  ".graftignore": "private/\n",
};
const eventOn = (cwd: string, file: string, input = {}, rest = {}) => ({
  session_id: "s",
  cwd,
  tool_input: { file_path: path.join(cwd, file), ...input },
  ...rest,
});

afterEach(() => vi.unstubAllEnvs());

describe("pre-read", () => {
  it.each([
    ["small.ts", {}],
    ["big.ts", { offset: 10, limit: 20 }],
    ["big.ts", { offset: 0 }],
    ["guide.md", {}],
    ["rows.csv", {}],
    ["logo.PNG", {}],
    ["paper.pdf", { pages: "1" }],
    ["yarn.lock", { limit: 5 }],
    ["missing.ts", {}],
    ["../outside.ts", {}],
  ])("lets %s %j pass", async (file, input) => {
    expect(await preRead(eventOn(makeFolder(FILES), file, input))).toBeUndefined();
  });

  it.each([
    [".env", { limit: 1 }, "SECRET"],
    ["private/plan.png", {}, "GRAFTIGNORE"],
    ["yarn.lock", {}, "LOCKFILE"],
    ["big.ts", {}, "f39:196-200"],
  ])("denies %s %j", async (file, input, said) => {
    const answer = await preRead(eventOn(makeFolder(FILES), file, input));
    expect(answer).toEqual({ kind: "deny", text: expect.stringContaining(said) });
  });

  it("keeps to the project's bans after the agent has changed folder", async () => {
    const root = makeFolder(FILES);
    vi.stubEnv("CLAUDE_PROJECT_DIR", root);
    for (const cwd of [makeFolder(), path.join(root, "private")]) {
      expect((await preRead({ ...eventOn(root, "private/plan.png"), cwd }))?.kind).toBe("deny");
    }
  });

  it("speaks Claude Code's protocol, and lets a read through on its own failure", () => {
    const root = makeRepo(FILES);
    const run = (name: string, input: string) => runCli(root, ["hook", name], { input });
    const [small, big] = ["small.ts", "big.ts"].map((file) => JSON.stringify(eventOn(root, file)));
    expect(run("pre-read", small)).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(run("pre-read", big)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^\[graft\] .*offset and limit/),
    });
    expect(JSON.parse(run("post-read", big).stdout)).toEqual({
      hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: expect.stringMatching(/saved \d+ bytes/) },
    });
    expect(run("pre-read", "{")).toMatchObject({ status: 0, stdout: "" });
    writeFiles(root, { ".graft/config.json": "{{" });
    expect(run("pre-read", big)).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("config.json"),
    });
    expect(run("pre-read", JSON.stringify(eventOn(root, ".env"))).status).toBe(2);
  });
});

it("post-read is silent on a small or ranged read", async () => {
  const root = makeFolder(FILES);
  expect(await postRead(eventOn(root, "small.ts"))).toBeUndefined();
  expect(await postRead(eventOn(root, "big.ts", { limit: 9 }))).toBeUndefined();
});

describe("post-edit", () => {
  const LIB = `export function add(a: number) {\n  return a;\n}\nexport class Cart {\n  total() {\n    return 0;\n  }\n}\n`;
  const edit = async (old_string: string, new_string: string, withOriginal = false) => {
    const root = makeRepo();
    commit(root, "first", {
      "lib.ts": LIB,
      "app.ts": 'import { add, Cart } from "./lib";\n\nadd(1);\nnew Cart().total();\n',
      "other.ts": "function add() {}\nadd();\n",
    });
    writeFiles(root, { "lib.ts": LIB.replace(old_string, new_string) });
    const event = withOriginal
      ? eventOn(root, "lib.ts", {}, { tool_response: { type: "update", originalFile: LIB } })
      : eventOn(root, "lib.ts", { old_string, new_string });
    return (await postEdit(event))?.text.split("\n").slice(1);
  };

  it.each([true, false])("names the callers of a changed signature (original given: %s)", async (withOriginal) => {
    expect(await edit("(a: number)", "(a: number, b: number)", withOriginal)).toEqual([
      expect.stringMatching(/add\(a: number, b: number\), was add\(a: number\)$/),
      " app.ts:3",
    ]);
  });

  it("names the users of what was renamed, removed or hidden", async () => {
    expect(await edit("function add", "function plus")).toEqual(["add: renamed to plus", " app.ts:1,3"]);
    expect(await edit("  total() {\n    return 0;\n  }\n", "")).toEqual(["Cart.total: removed", " app.ts:4"]);
    expect(await edit("export function add", "function add")).toEqual(["add: no longer exported", " app.ts:1,3"]);
  });

  it.each([
    ["return a;", "return a + 1;"],
    ["(a: number)", "(a: number, b = 2)"],
  ])("is silent when %s becomes %s", async (from, to) => {
    expect(await edit(from, to)).toBeUndefined();
  });

  it.each([
    ["f(a: Map<K, V>)", "f(a: Map<K, V>, b?: string, ...c: X[])", true],
    ["f(a: () => void): T", "f(a: () => void = noop): T", true],
    ["def f(a, b=1)", "def f(a: int, b: int = 2, *, c=',', **rest) -> int", true],
    ["def f(a)", "def f(a, *, b)", false],
    ["def f(a, b=1)", "def f(a, b)", false],
    ["def f(a)", "async def f(a)", false],
    ["f(a)", "f(a, b: () => void)", false],
    ["f(a)", "f(a, { b = 1, ...c })", false],
    ["f(a, b)", "f(b, a)", false],
    ["f(a, b)", "f(a)", false],
    ["f(a: string)", "f(a: number)", false],
    ["f(): string", "f(): number", false],
    ["fn f(a: i32)", "fn f(a: i32, b: impl Iterator<Item = u8>)", false],
    ["f(a)", `f(a, b = "${"x".repeat(300)}", c: Cut)`, false],
    ["f(a: string)", "f(renamed: string)", true],
  ])("calls of %s fit %s: %s", async (was, now, fits) => {
    const [file, source] = was.startsWith("def")
      ? ["lib.py", (head) => `${head}:\n    pass\nf(1)\n`]
      : was.startsWith("fn")
        ? ["lib.rs", (head) => `${head} {}\nfn main() { f(1); }\n`]
        : ["lib.ts", (head) => `function ${head} {}\nf(1);\n`];
    const root = makeFolder({ [file]: source(now) });
    const answer = await postEdit(eventOn(root, file, {}, { tool_response: { originalFile: source(was) } }));
    expect(answer === undefined).toBe(fits);
  });
});

it("session-start gives a map, and after a compaction re-reads return content", async () => {
  const root = makeRepo(FILES);
  const { call } = openSession(root, "mcp");
  const read = async () => (await call("safe_read", { path: "small.ts" })).data.projection;
  await read();
  expect((await sessionStart({ cwd: root, source: "startup" }))?.text).toContain("big.ts");
  expect(await sessionStart({ cwd: root, source: "resume" })).toBeUndefined();
  expect(await read()).toBe("cache_hit");
  await sessionStart({ cwd: root, source: "compact" });
  expect([await read(), await read()]).toEqual(["content", "cache_hit"]);
});
