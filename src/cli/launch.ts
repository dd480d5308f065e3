#!/usr/bin/env node
// Starts the bundled CLI from V8's code cache, which takes a fraction of the time that compiling it does.
// The build defines the bundle's name, which changes with its content; see scripts/bundle-cli.mjs.
declare const GRAFT_CLI_BUNDLE: string;

// An `import` of a built-in would load everything that it can export.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");
const { createRequire } = process.getBuiltinModule("node:module");
const load = createRequire(import.meta.filename);

/** Modules import these at their top, and a warm query never uses them. */
const RARELY_USED = /^node:(child_process|crypto|os|timers\/promises|worker_threads)$/;

const bundle = `${import.meta.dirname}/${GRAFT_CLI_BUNDLE}`;
// A cache holds the functions that ran before it was made, so each command has its own.
const command = /^[a-z]+$/.test(process.argv[2] ?? "") ? process.argv[2] : "other";
// One from a run that parsed files serves every run, so it takes over from one that only answered.
const cacheOf = (parsed: boolean) =>
  `${bundle}.${process.version}-${process.arch}-${command}${parsed ? "-parsed" : ""}.cache`;
const found = [cacheOf(true), cacheOf(false)].find((file) => fs.existsSync(file));
const cachedData = found === undefined ? undefined : quietly(() => fs.readFileSync(found));
const script = new Script(fs.readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
let parsedFiles = false;
const flagsSet: string[] = [];

process.on("exit", saveCache);
script.runInThisContext()(requireLazily, bundle);

function requireLazily(name: string): unknown {
  if (name.endsWith(".json")) return lazyTable(name);
  parsedFiles ||= name === "web-tree-sitter";
  if (name === "node:v8") return { setFlagsFromString: setFlag };
  if (!RARELY_USED.test(name)) return load(name);
  return new Proxy({}, { get: (_, key) => load(name)[key], ownKeys: () => Reflect.ownKeys(load(name)) });
}

/** V8 rejects a cache made under other flags, so they are noted, to be turned back. */
function setFlag(flag: string): void {
  flagsSet.push(flag);
  load("node:v8").setFlagsFromString(flag);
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
  const cacheFile = cacheOf(parsedFiles || found === cacheOf(true));
  if (cacheFile === found && !script.cachedDataRejected) return;
  if (exitCode !== 0 || process.argv.some((arg) => arg === "--help" || arg === "-h")) return;
  if (!flagsSet.every((flag) => /^--(no-)?wasm-[a-z-]+$/.test(flag))) return;
  for (const flag of flagsSet.splice(0).reverse()) setFlag(flag.replace("--no-", "--"));
  const temporary = `${cacheFile}.${process.pid}`;
  quietly(() => {
    // V8 trusts a cache's bytes, so it must be there whole or not at all.
    const descriptor = fs.openSync(temporary, "wx");
    fs.writeFileSync(descriptor, script.createCachedData());
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
    fs.renameSync(temporary, cacheFile);
  });
  quietly(() => fs.rmSync(temporary, { force: true }));
}

/** An install that is read-only just starts more slowly. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export {};
