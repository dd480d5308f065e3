import { LATE_SESSION_CALLS, SESSION_CAPS } from "./limits.js";
import type { Charge } from "./tally.js";

export const TRIPWIRE_LIMITS = {
  sessionCalls: LATE_SESSION_CALLS,
  editRunPairs: 30,
  callsInTurn: 80,
  lateCalls: 300,
  largeFileBytes: SESSION_CAPS.early,
  /** A server cannot see the user speak, so a pause this long stands for a new turn. */
  turnGapMs: 60_000,
};

export const RECOMMENDATIONS = {
  SESSION_LONG: "state_save, then compact or start afresh",
  EDIT_BASH_LOOP: "stop editing and rethink the approach",
  RUNAWAY_TOOLS: "check in with the user",
  LATE_LARGE_READ: "read only the ranges you need",
};
export type Signal = keyof typeof RECOMMENDATIONS;

export interface Tripwire {
  signal: Signal;
  recommendation: string;
}

/** Watches the calls of one context for signs that the agent has lost its way. */
export class Tripwires {
  calls = 0;
  #callsAtSave = 0;
  #callsInTurn = 0;
  #editRunPairs = 0;
  #edited = false;
  #lastCallAt = 0;

  begin(tool: string, now: number): void {
    this.calls++;
    if (tool === "state_save" || now - this.#lastCallAt >= TRIPWIRE_LIMITS.turnGapMs) this.#callsInTurn = 0;
    this.#lastCallAt = now;
    this.#callsInTurn++;
    if (tool === "run_capture" && this.#edited) this.#editRunPairs++;
    if (tool === "run_capture") this.#edited = false;
  }

  end({ tool, projection }: Charge, failed: boolean, now: number): void {
    this.#lastCallAt = now;
    if (failed) return;
    if (tool === "graft_edit" || projection === "diff") this.#edited = true;
    if (tool === "state_save") this.#callsAtSave = this.calls;
    // A command that passes ends the loop.
    if (tool === "state_save" || tool === "run_capture") this.#editRunPairs = 0;
  }

  /** `wholeFileBytes` is the size of a file that this call asked for whole. */
  tripped(wholeFileBytes = 0): Tripwire[] {
    const limits = TRIPWIRE_LIMITS;
    const fired: Record<Signal, boolean> = {
      SESSION_LONG: this.calls - this.#callsAtSave > limits.sessionCalls,
      EDIT_BASH_LOOP: this.#editRunPairs > limits.editRunPairs,
      RUNAWAY_TOOLS: this.#callsInTurn > limits.callsInTurn,
      LATE_LARGE_READ: this.calls > limits.lateCalls && wholeFileBytes > limits.largeFileBytes,
    };
    return (Object.keys(fired) as Signal[])
      .filter((signal) => fired[signal])
      .map((signal) => ({ signal, recommendation: RECOMMENDATIONS[signal] }));
  }
}
