import { setImmediate as nextTurn } from "node:timers/promises";

const TURN_MS = 15;

/** Lets long work give way to the event loop: `if (pace.due) await pace.rest()`. */
export class Pace {
  #turnEnds = Date.now() + TURN_MS;

  constructor(readonly signal?: AbortSignal) {}

  get due(): boolean {
    return Date.now() >= this.#turnEnds;
  }

  /** Throws the signal's reason once the work is called off. */
  async rest(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.#turnEnds = Date.now() + TURN_MS;
  }
}
