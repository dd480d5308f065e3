import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import {
  createEdictCliProjectionProvider,
  createProjectionProviderRegistry,
  createStructuredBuffer,
  EdictProjectionError,
} from "../src/index.js";
import { rangeOf } from "./support/buffer.js";
import { makeFolder } from "./support/repo.js";

const COMPILER = fileURLToPath(new URL("./support/edict.mjs", import.meta.url));

const processRunner = {
  run: ({ cwd, stdin, timeoutMs, maxBufferBytes }) =>
    spawnSync(process.execPath, [COMPILER], {
      cwd,
      input: stdin,
      timeout: timeoutMs,
      maxBuffer: maxBufferBytes,
      encoding: "utf8",
    }),
};
const compiler = (options = {}) =>
  createEdictCliProjectionProvider({ processRunner, cwd: ".", timeoutMs: 30_000, ...options });

test("the request goes by stdin, and each slot comes back in its own state", () => {
  const [target, compilerContext] = [{ coordinate: "echo@1" }, { budgets: [] }];
  const emit = ["core", "targetIr", "receipt", "syntax"] as const;
  const projection = compiler({ target: {}, compilerContext }).project({
    name: "a.edict",
    content: "omit_syntax",
    emit,
    target,
  });
  const settings = {
    schema: "edict.compiler.settings/v1",
    type: "compilerSettings",
    operation: "project",
    emit,
    target,
    compilerContext,
  };
  expect(projection).toMatchObject({
    language: "edict",
    syntax: { state: "failed", error: { kind: "missing_projection_record" } },
    core: { state: "available", value: { review: { settings } } },
    targetIr: { state: "available", value: { domain: "echo" } },
    echoReceipt: { state: "available", value: { outcomeKind: "ok" } },
    status: { status: "ok" },
  });
});

test("a buffer shows the compiler's spans and errors at an editor's columns, with no parser started", () => {
  const text = 'Type "😀日本" name\r\n"é" wrong';
  const basis = { kind: "editor_head", headId: "h" } as const;
  const buffer = createStructuredBuffer("A.Edict", text, { edictProjector: compiler(), basis });
  const bundle = buffer.projectionBundle({ viewport: rangeOf(text, 'Type "😀日本" name') });
  expect(bundle).toMatchObject({
    format: "edict",
    parseStatus: { status: "partial" },
    outline: { reason: "UNSUPPORTED_LANGUAGE" },
  });
  expect(bundle.syntax.spans).toEqual(
    Object.entries({ type: "Type", string: '"😀日本"', variable: "name" }).map(([className, word]) => ({
      className,
      text: word,
      range: rangeOf(text, word),
    })),
  );
  expect(bundle.diagnostics.diagnostics).toMatchObject([
    { code: "compiler_diagnostic", range: rangeOf(text, "wrong") },
  ]);
  expect(buffer.edictProjection()).toMatchObject({
    basis,
    core: { state: "blocked", reason: [{ kind: "Wrong" }] },
    targetIr: { state: "failed", error: { kind: "no_target" } },
    echoReceipt: { state: "not_requested" },
  });
});

test.each([
  ["crash", "status 2", {}],
  ["warn", "a warning", {}],
  ["garbage", "line 1 is not JSON", {}],
  ["misname", "not about a.edict", {}],
  ["short", "no valid digest", {}],
  ["silent", "no status", {}],
  ['split "😀"', "not whole characters", {}],
  ["hang", "ETIMEDOUT", { timeoutMs: 200 }],
  ["fine", "ENOBUFS", { maxBufferBytes: 10 }],
])("a compiler that answers %s badly is an error", (content, message, options) => {
  const project = () => compiler(options).project({ name: "a.edict", content, emit: ["syntax", "core"] });
  expect(project).toThrow(
    expect.objectContaining({ constructor: EdictProjectionError, message: expect.stringContaining(message) }),
  );
});

test("a buffer reports a compiler that is not installed", () => {
  const cwd = makeFolder();
  const edictProjector = createEdictCliProjectionProvider({ cwd, command: path.join(cwd, "edict") });
  expect(createStructuredBuffer("a.edict", "a", { edictProjector }).syntaxSpans()).toMatchObject({
    reason: "PROJECTION_PROVIDER_UNAVAILABLE",
    reasonDetail: expect.stringContaining("ENOENT"),
    spans: [],
  });
});

test("a registry routes by language, else by extension, and refuses what is ambiguous", () => {
  const provider = { kind: "edict", provider: compiler() } as const;
  const registry = createProjectionProviderRegistry().register({
    language: "Edict",
    extensions: ["EDICT", ".ed"],
    provider,
  });
  expect(registry.resolve({ path: "dir\\A.Ed" })).toEqual({ language: "edict", provider });
  expect(registry.resolve({ path: "a.ts", language: "EDICT" })?.language).toBe("edict");
  expect([registry.resolve({ path: "a.edict", language: "ts" }), registry.resolve({ path: "red" })]).toEqual([
    null,
    null,
  ]);
  expect(() => registry.register({ language: "edict", extensions: [".x"], provider })).toThrow("already");
  expect(() => registry.register({ language: "other", extensions: [".x", "ed"], provider })).toThrow(".ed is already");
  expect(() => registry.register({ language: "other", extensions: [], provider })).toThrow("extension");
  expect(registry.resolve({ path: "a.x" })).toBeNull();
  expect(createStructuredBuffer("a.ed", "word", { projectionRegistry: registry }).syntaxSpans().spans).toHaveLength(1);
});
