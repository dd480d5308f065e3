import { setFlagsFromString } from "node:v8";
import type { Progress } from "../workspace/workspace.js";

/** Up to so many files are parsed before optimised code would be ready, and the process would wait for it to exit. */
const AN_EDIT = 4;
/** From so many on, the reader and the linker get hot. */
const AN_INDEX = 32;

/**
 * In a short run, V8's optimiser would take as much CPU time as indexing does. Only the CLI holds it back: flags are the
 * whole process's, and a server or a library's host runs for long.
 */
export function tuneCompilerFor({ parsed, total }: Progress): void {
  if (parsed > 0) return;
  if (total <= AN_EDIT) {
    setFlagsFromString("--no-wasm-tier-up");
    setFlagsFromString("--no-wasm-dynamic-tiering");
  } else if (total >= AN_INDEX) {
    setFlagsFromString("--max-inlined-bytecode-size=40");
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
    // V8 renamed its threshold, and complains of a flag that it does not know.
    const isNode20 = Number.parseInt(process.versions.node, 10) === 20;
    setFlagsFromString(isNode20 ? "--interrupt-budget=400000" : "--invocation-count-for-turbofan=10000");
  }
}
