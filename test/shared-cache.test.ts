import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startRedis } from "../bench/support/redis.mjs";
import { coldIndex, contentOf, open } from "./support/indexing.js";
import { CLI, makeFolder, runCli, writeFiles } from "./support/repo.js";

const hasRedis = !spawnSync("redis-server", ["--version"]).error;
const PASSWORD = "hunter2-p@ss";
const FILES = Object.fromEntries(
  Array.from({ length: 24 }, (_, n) => [
    `m${n}.ts`,
    `import { f${n + 1} } from "./m${n + 1}";\nexport function f${n}() { return f${n + 1}(); }\n`,
  ]),
);

afterEach(() => void vi.unstubAllEnvs());

/** A server of the test's own that accepts connections and never answers. */
async function silentServer() {
  const server = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server;
}

async function redis() {
  const { server, port, url } = await startRedis(makeFolder(), PASSWORD);
  onTestFinished(() => void server.kill("SIGKILL"));
  const env = { ...process.env, REDISCLI_AUTH: PASSWORD };
  const ask = (...args: string[]) => execFileSync("redis-cli", ["-p", port, ...args], { env, encoding: "utf8" }).trim();
  return { server, url, ask };
}

/** Indexes a fresh copy of the project through the cache, and checks that the result is what it is without one. */
async function indexThrough(url: string) {
  const expected = contentOf(await coldIndex(makeFolder(FILES)));
  vi.stubEnv("GRAFT_CACHE_URL", url);
  const workspace = open(makeFolder(FILES));
  expect(contentOf(await workspace.snapshot())).toEqual(expected);
  vi.unstubAllEnvs();
  expect(workspace.warnings.join()).not.toContain("hunter2");
  return workspace;
}

describe.skipIf(!hasRedis && !process.env.CI)("with Redis", () => {
  test("four shard processes fill it, and a fifth parses nothing", async () => {
    const { url, ask } = await redis();
    const env = { ...process.env, GRAFT_CACHE_URL: url };
    const shard = async (part: number) => {
      const args = [CLI, "index", "--shard", `${part}/4`, "--json"];
      return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: makeFolder(FILES), env })).stdout);
    };
    const shards = await Promise.all([1, 2, 3, 4].map(shard));
    for (const { files, parsed, uploaded } of shards)
      expect([parsed, uploaded, files < 24]).toEqual([files, files, true]);
    expect(shards.reduce((sum, { files }) => sum + files, 0)).toBe(24);

    ask("config", "resetstat");
    const fifth = await indexThrough(url);
    expect([fifth.lastRefresh, fifth.warnings]).toEqual([{ parsed: 0, fromCache: 24, linked: 24 }, []]);
    expect(ask("info", "commandstats")).toMatch(/cmdstat_mget:calls=[12],/);
    expect(ask("info", "commandstats")).not.toMatch(/cmdstat_[gs]et:/);
    expect(Number(ask("ttl", ask("randomkey")))).toBeGreaterThan(0);
  });

  test("a shard uploads what only the local cache held; a small edit stays local", async () => {
    const { url, ask } = await redis();
    const root = makeFolder(FILES);
    await open(root).snapshot();
    vi.stubEnv("GRAFT_CACHE_URL", url);
    const workspace = open(root);
    const whole = { index: 1, count: 1 };
    expect(await workspace.fillSharedCache(whole)).toEqual({ files: 24, parsed: 0, fromCache: 24, uploaded: 24 });
    expect(await workspace.fillSharedCache(whole)).toMatchObject({ uploaded: 0 });
    const size = ask("dbsize");
    writeFiles(root, { "m0.ts": "export const draft = 1;" });
    await workspace.snapshot();
    expect(ask("dbsize")).toBe(size);
  });

  test("garbage and swapped values cost one warning and a parse, and are mended", async () => {
    const { url, ask } = await redis();
    await indexThrough(url);
    const keys = ask("keys", "*").split("\n");
    ask("mset", ...keys.flatMap((key, i) => [key, i % 2 ? '{"value":' : ask("get", keys[(i + 1) % keys.length])]));
    const workspace = await indexThrough(url);
    expect([workspace.lastRefresh.parsed, workspace.warnings]).toEqual([24, [expect.stringContaining("damaged")]]);
    expect((await indexThrough(url)).lastRefresh.parsed).toBe(0);
  });

  test("a value with a right checksum and no facts is parsed again", async () => {
    const { url, ask } = await redis();
    await indexThrough(url);
    const forged = (key: string) => {
      const record = Buffer.from("....no facts");
      record.writeUInt32BE(crc32(record.subarray(4), crc32(key.slice(-32))));
      return [key, record.toString("base64")];
    };
    ask("mset", ...ask("keys", "*").split("\n").flatMap(forged));
    expect((await indexThrough(url)).lastRefresh.parsed).toBe(24);
  });

  test("a wrong password, a full server or a stopped one costs one warning", async () => {
    const { url, ask, server } = await redis();
    const warned = [expect.stringMatching(/cannot be used.*parsing locally/)];
    expect((await indexThrough(url.replace("hunter2", "hunter2x"))).warnings).toEqual(warned);
    ask("config", "set", "maxmemory", "1");
    expect((await indexThrough(url)).warnings).toEqual(warned);
    server.kill();
    await once(server, "exit");
    expect((await indexThrough(url)).warnings).toEqual(warned);
  });
});

test("a server that never answers costs one warning, and does not keep the process alive", async () => {
  const env = {
    ...process.env,
    GRAFT_CACHE_URL: `redis://:hunter2@127.0.0.1:${(await silentServer()).address().port}`,
  };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [CLI, "index"], {
    cwd: makeFolder(FILES),
    env,
  });
  expect(stdout).toContain("24 parsed");
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining("no answer in 3 s")]);
});

test("what is not a Redis URL is never dialled or shown", async () => {
  expect((await indexThrough("hunter2")).warnings).toEqual([expect.stringContaining("not a redis://")]);
});

test("a shard needs a cache and a sound number", () => {
  const run = (shard: string) => runCli(makeFolder(), ["index", "--shard", shard], { env: { GRAFT_CACHE_URL: "" } });
  expect(run("1/2")).toMatchObject({ status: 2, stderr: expect.stringContaining("GRAFT_CACHE_URL") });
  expect(run("0/2")).toMatchObject({ status: 2, stderr: expect.stringContaining("1/8") });
});
