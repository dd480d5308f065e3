import path from "node:path";
import { expect, test } from "vitest";
import { fromRecord } from "../src/extract/fact-record.js";
import { ParsePool } from "../src/extract/pool.js";
import { makeFolder } from "./support/repo.js";

const LARGE = 600_000;
const REAL = { maxWorkers: 1, stuckMs: 60_000 };

/** The pool goes by `size`, so a small text can stand for a file that only a worker takes. */
const job = (text: string, size = text.length) => ({
  language: "typescript",
  source: new TextEncoder().encode(text),
  size,
  maxBytes: LARGE,
});

async function parse(options, jobs, signal?: AbortSignal) {
  const pool = new ParsePool({ ...REAL, ...options });
  const outcomes = [];
  try {
    await pool.parse(jobs, signal, async (i, outcome) => {
      outcomes[i] = outcome;
    });
  } finally {
    pool.release();
  }
  return outcomes;
}

function workerScript(source: string): string {
  return path.join(makeFolder({ "worker.mjs": source }), "worker.mjs");
}

test("a worker and the main thread give the same record", async () => {
  const text = "export class A { run() { return new A(); } }";
  const [here] = await parse({}, [job(text)]);
  const [handedOver] = await parse({}, [job(text, LARGE)]);
  const [there] = await parse({}, [job(text, 100 * LARGE)]);
  expect([handedOver.record, there.record]).toEqual([here.record, here.record]);
  expect(fromRecord(here.record)?.symbols.map(({ name }) => name)).toEqual(["A", "run"]);
  expect([handedOver.facts, there.facts]).toEqual([fromRecord(here.record), undefined]);
});

test("a large file of code is read where it is parsed, so that it cannot hold up the event loop", async () => {
  const [{ facts, record }] = await parse({}, [job("export const a = 1;".padEnd(50_000, "f(a);"), LARGE)]);
  expect([facts, fromRecord(record)?.symbols[0].name]).toEqual([undefined, "a"]);
});

test("a tree that a worker hands over is read without its secrets", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const [{ facts, record }] = await parse({}, [job(`export const key = "${token}";`, LARGE)]);
  expect(facts.symbols[0].signature).toBe('key = "[redacted]"');
  expect(Buffer.from(record).includes(token)).toBe(false);
});

test("a worker that dies, aborts or hangs costs only the file in hand", async () => {
  const script = workerScript(`
    import { parentPort } from "node:worker_threads";
    parentPort.postMessage("ready");
    parentPort.on("message", (jobs) => {
      for (const { source } of jobs) {
        const key = new TextDecoder().decode(source);
        if (key === "exit") process.exit(1);
        if (key === "throw") throw new Error("boom");
        while (key === "hang");
        parentPort.postMessage(key === "abort" ? { problem: "unreachable", transient: "aborted" } : { key });
      }
    });`);
  const texts = ["one", "exit", "two", "throw", "abort", "three", "hang", "four"];
  const outcomes = await parse(
    { script, stuckMs: 1500 },
    texts.map((text, i) => job(text, LARGE + i)),
  );
  expect(outcomes.map(({ key, problem }) => problem ?? key)).toEqual([
    "one",
    "the parser stopped",
    "two",
    "the parser failed: boom",
    "the parser failed: unreachable",
    "three",
    "took more than 1.5 s to parse",
    "four",
  ]);
});

test("where no worker can start, the main thread does it all", async () => {
  const script = workerScript('throw new Error("no threads here");');
  const outcomes = await parse({ script }, [job("const a = 1;", LARGE), job("const b = 1;", LARGE)]);
  expect(outcomes.map(({ record }) => fromRecord(record)?.symbols[0].name)).toEqual(["a", "b"]);
});

test("work that is called off is not done", async () => {
  await expect(parse({}, [job("a;")], AbortSignal.abort(new Error("closed")))).rejects.toThrow("closed");
  const controller = new AbortController();
  const endless = parse({ script: workerScript("for (;;);") }, [job("a;", LARGE)], controller.signal);
  controller.abort(new Error("closed"));
  await expect(endless).rejects.toThrow("closed");
});
