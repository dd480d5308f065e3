#!/usr/bin/env node
// Starts the bundled CLI from V8's code cache, which takes a fraction of the time that compiling it does.
import type { Script as CompiledScript } from "node:vm";
import { CodeCache } from "./code-cache.js";

// The build defines the bundle's name, which changes with its content, and where each chunk starts; see scripts/bundle-cli.mjs.
declare const GRAFT_CLI_BUNDLE: string;
declare const GRAFT_CLI_CHUNKS: number[];

// An `import` of a built-in would load everything that it can export.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");
const { createRequire } = process.getBuiltinModule("node:module");
const load = createRequire(import.meta.filename);

/** Modules import these at their top, and a warm query never uses them. */
const RARELY_USED = /^node:(child_process|crypto|os|timers\/promises|v8|worker_threads)$/;

const bundle = `${import.meta.dirname}/${GRAFT_CLI_BUNDLE}`;
const [, , word = "", argument = "-"] = process.argv;
// A cache holds the functions that ran before it was made, so each command has its own.
const cache = new CodeCache(
  `${bundle}.${process.version}-${process.arch}-${/^[a-z]+$/.test(word) ? word : "other"}.cache`,
);
// It is read whole, since an upgrade may replace it under a server.
const source = fs.readFileSync(bundle);
const scripts = new Map<number, CompiledScript>();
const exportsOf = new Map<number, unknown>();
let isCacheShort = false;
/** What tells one kind of run from another: whether it has an argument, and the rare modules that it uses. */
const traits = new Set(argument.startsWith("-") ? [] : ["argument"]);
let flagsAtStart: number | undefined;

process.on("exit", saveCache);
loadChunk(0);

function loadChunk(chunk: number): unknown {
  if (!exportsOf.has(chunk)) {
    exportsOf.set(chunk, undefined);
    scriptOf(chunk).runInThisContext()(requireLazily, bundle, loadChunk, (names: object) =>
      exportsOf.set(chunk, names),
    );
  }
  return exportsOf.get(chunk);
}

function scriptOf(chunk: number): CompiledScript {
  if (!scripts.has(chunk)) {
    const cachedData = cache.codeOf(chunk);
    const text = source.toString("latin1", GRAFT_CLI_CHUNKS[chunk], GRAFT_CLI_CHUNKS[chunk + 1]);
    const script = new Script(text, { filename: `${bundle}#${chunk}`, cachedData });
    isCacheShort ||= !cachedData || script.cachedDataRejected === true;
    scripts.set(chunk, script);
  }
  return scripts.get(chunk)!;
}

function requireLazily(name: string): unknown {
  if (name.endsWith(".json")) return lazyTable(name);
  if (!RARELY_USED.test(name)) return load(name);
  const get = (_: object, key: string | symbol) => {
    traits.add(name);
    if (name === "node:v8" && flagsAtStart === undefined) {
      flagsAtStart = load(name).cachedDataVersionTag();
      // V8 takes no cached code once a flag has changed.
      for (const chunk of Object.keys(cache.head.chunks)) scriptOf(Number(chunk));
    }
    return load(name)[key];
  };
  return new Proxy({}, { get, ownKeys: () => Reflect.ownKeys(load(name)) });
}

/** Most replies are too short to need the token table, so it is read on first use, and is a plain object from then on. */
function lazyTable(name: string): object {
  const fill = (_: object, key: string | symbol, table: Record<string | symbol, unknown>) => {
    // The bundle asks every import this.
    if (key === "__esModule") return undefined;
    Object.setPrototypeOf(table, Object.prototype);
    return Object.assign(table, JSON.parse(fs.readFileSync(`${import.meta.dirname}/${name}`, "latin1")))[key];
  };
  return Object.create(new Proxy({}, { get: fill }));
}

/** Only from a typical run: one that failed or showed the help holds too little code. */
function saveCache(exitCode: number): void {
  const kind = [...traits].sort().join();
  if (!isCacheShort && cache.head.kinds.includes(kind)) return;
  if (exitCode !== 0 || process.argv.some((arg) => arg === "--help" || arg === "-h")) return;
  // V8 would reject a cache made under other flags than those of a fresh start.
  if (flagsAtStart !== undefined && flagsAtStart !== load("node:v8").cachedDataVersionTag()) return;
  cache.save(kind, new Map(Array.from(scripts, ([chunk, script]) => [chunk, script.createCachedData()])));
}
