// In a short run, V8's optimiser would take as much CPU time as the work does, and the process would wait for it to
// exit. Only the CLI steers it: flags are the whole process's, and a server or a library's host runs for long.
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";

/** Up to so many files are parsed before optimised WebAssembly would be ready. */
const AN_EDIT = 4;

const NODE = Number.parseInt(process.versions.node, 10);

/** How hot code must be to get optimised, by Node's version. */
const THRESHOLD = {
  20: { flag: "interrupt-budget", usual: 67_584, late: 400_000 },
  22: { flag: "invocation-count-for-turbofan", usual: 3000, late: 10_000 },
  24: { flag: "invocation-count-for-turbofan", usual: 10_000, late: 40_000 },
}[NODE];

const HAS_MIDDLE_TIER = NODE >= 24 && Boolean(Reflect.get(process.config.variables, "v8_enable_maglev"));

/** The flags that bring V8's defaults back. */
const undoing = new Set<string>();

let shortRun = false;

/** Lets this thread steer the optimiser once it knows how much there is to parse. */
export function expectShortRun(): void {
  shortRun = true;
}

export function isShortRun(): boolean {
  return shortRun;
}

/** For a thread that waits while another steers. The first use of `node:v8` makes the launcher restore its cached code. */
export function expectFlagsToChange(): void {
  if (shortRun) cachedDataVersionTag();
}

/** For a query of an index that is there. */
export function holdOptimiserBack(): void {
  limitOptimiser();
  // The middle tier's code is nearly as fast, and ready much sooner.
  if (HAS_MIDDLE_TIER) turnOff("turbofan");
}

function limitOptimiser(): void {
  turnOff("turbo-loop-peeling");
  // Not --max-inlined-bytecode-size: lowering that under a compile in progress aborts the process.
  set("max-inlined-bytecode-size-cumulative", 100, 920);
  if (THRESHOLD) set(THRESHOLD.flag, THRESHOLD.late, THRESHOLD.usual);
}

export function tuneCompilerFor(files: number): void {
  if (!shortRun || undoing.has("--wasm-loop-peeling")) return;
  limitOptimiser();
  turnOff("wasm-loop-unrolling", "wasm-loop-peeling");
  if (files <= AN_EDIT) {
    holdOptimiserBack();
    turnOff("wasm-tier-up", "wasm-dynamic-tiering");
  } else if (undoing.has("--turbofan")) setFlagsFromString("--turbofan");
}

function turnOff(...flags: string[]): void {
  for (const flag of flags) change(`--no-${flag}`, `--${flag}`);
}

function set(flag: string, value: number, usual: number): void {
  change(`--${flag}=${value}`, `--${flag}=${usual}`);
}

/** The launcher saves its code cache on exit, and V8 accepts that only under the flags that it was made with. */
function change(flag: string, undo: string): void {
  if (undoing.size === 0) process.prependListener("exit", () => [...undoing].reverse().map(setFlagsFromString));
  undoing.add(undo);
  setFlagsFromString(flag);
}
