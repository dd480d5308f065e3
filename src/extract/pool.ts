import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { languageNamed } from "../languages/registry.js";
import { groupBy } from "../model/collections.js";
import { messageOf } from "../model/errors.js";
import { Pace } from "../model/pace.js";
import { finishJob, type ParseJob, type ParseOutcome, runJob } from "./parse-job.js";
import { noteVocabulary } from "./sent-tree.js";
import { startThread } from "./threads.js";

/** About as much source as the main thread parses while a worker starts and warms up. */
const BYTES_PER_WORKER = 512 * 1024;
/** A worker holds work, so that it does not run dry while the main thread is inside a file; less towards the end. */
const BYTES_IN_HAND = { least: 96 * 1024, most: 512 * 1024 };
/**
 * The main thread reads what the workers parse, so that V8 warms the readers up only once. Past this much source times
 * the number of workers, it would hold them up.
 */
const BYTES_READ_HERE = 24 * 1024 * 1024;
/** With this much source handed over and still unread, the workers read for themselves. */
const BYTES_UNREAD = 3 * 1024 * 1024;
/** Only a worker can be ended in mid-read, so it reads a large file itself, unless that has as few nodes as data does. */
const NODES_OF_DATA = 10_000;
/** With less than this left for each worker, a parser on the main thread would not repay its warm-up. */
const BYTES_WORTH_A_PARSER = 1024 * 1024;
/** What a file costs beyond its bytes. */
const FILE_OVERHEAD = 512;
/** A file that keeps the main thread for longer goes to a worker, which gives it the full time limit. */
const MAIN_THREAD_MS = 1500;
const IDLE_MS = 1000;

export interface PoolOptions {
  /** What a worker runs, if not Graft. */
  script?: string;
  maxWorkers: number;
  /** A worker that is silent on one file for this long is ended. */
  stuckMs: number;
}

interface Task {
  job: ParseJob;
  /** The work that it is taken to be, in bytes of source. */
  cost: number;
  isReadHere: boolean;
  signal?: AbortSignal;
  resolve(outcome: ParseOutcome): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  ready: boolean;
  tasks: Task[];
  bytes: number;
  hasWorked: boolean;
  timer?: NodeJS.Timeout;
}

let shared: ParsePool | undefined;

/** The process's one pool. */
export function parsePool(): ParsePool {
  shared ??= new ParsePool({
    maxWorkers: Math.min(Math.max(availableParallelism() - 1, 1), 7),
    stuckMs: 60_000,
  });
  return shared;
}

/**
 * Workers take the largest files. Between turns of the event loop, the main thread reads the trees that they hand over,
 * and with time to spare parses the smallest files. So the threads finish together, a server stays responsive, and a
 * small edit in one repo does not wait behind another's cold index.
 */
export class ParsePool {
  readonly #threads = new Set<Thread>();
  /** See `inOrder`. Those before `#taken` are gone. */
  #queue: Task[] = [];
  #taken = 0;
  #bytesQueued = 0;
  /** What workers have handed over, to be read here. */
  readonly #unread: { task: Task; outcome: ParseOutcome }[] = [];
  #bytesUnread = 0;
  readonly #pace = new Pace();
  #workingHere = false;
  #hasParserHere = false;
  #abortedHere = false;
  #maxWorkers: number;

  constructor(private readonly options: PoolOptions) {
    this.#maxWorkers = options.maxWorkers;
  }

  /** Hands over each outcome as it comes and keeps none. */
  async parse(
    jobs: readonly ParseJob[],
    signal: AbortSignal | undefined,
    receive: (job: number, outcome: ParseOutcome) => Promise<void>,
  ): Promise<void> {
    signal?.throwIfAborted();
    const callOff = () => this.#dropAborted();
    signal?.addEventListener("abort", callOff);
    await new Promise<void>((done, reject) => {
      let left = jobs.length;
      const count = () => --left === 0 && done();
      if (left === 0) done();
      const bytes = jobs.reduce((sum, job) => sum + job.size, 0);
      const isReadHere = bytes * this.#workersFor(bytes) <= BYTES_READ_HERE;
      this.#enqueue(
        jobs.map((job, i) => ({
          job,
          isReadHere,
          cost: job.size + FILE_OVERHEAD,
          signal,
          resolve: (outcome) => receive(i, outcome).then(count, reject),
          reject,
        })),
      );
    }).finally(() => signal?.removeEventListener("abort", callOff));
  }

  /** Starts the workers that this much source pays for. */
  prepare(bytes: number): void {
    while (this.#threads.size < this.#workersFor(bytes)) this.#start();
  }

  /** Ends idle workers now, to give their memory back. */
  release(): void {
    if (this.#taken < this.#queue.length) return;
    for (const thread of this.#threads) if (thread.tasks.length === 0) this.#end(thread);
  }

  #workersFor(bytes: number): number {
    return Math.min(Math.floor(bytes / BYTES_PER_WORKER), this.#maxWorkers);
  }

  /** A worker on a file that nobody wants would keep the process from exiting. */
  #dropAborted(): void {
    const wasted = [...this.#threads].filter(({ tasks }) => tasks[0]?.signal?.aborted);
    for (const thread of wasted) this.#end(thread);
    this.#enqueue(wasted.flatMap(({ tasks }) => tasks));
  }

  #enqueue(tasks: Task[]): void {
    const waiting = this.#queue.slice(this.#taken).concat(tasks);
    for (const { signal, reject } of waiting) if (signal?.aborted) reject(signal.reason);
    this.#queue = inOrder(waiting.filter(({ signal }) => !signal?.aborted));
    this.#taken = 0;
    this.#bytesQueued = this.#queue.reduce((bytes, task) => bytes + task.cost, 0);
    this.prepare(this.#bytesQueued);
    for (const thread of this.#threads) this.#feed(thread);
    void this.#workHere();
  }

  #take(end: "smallest" | "largest"): Task | undefined {
    if (this.#taken < this.#queue.length) {
      const task = end === "largest" ? this.#queue.pop()! : this.#queue[this.#taken++];
      this.#bytesQueued -= task.cost;
      return task;
    }
    this.#queue = [];
    this.#taken = 0;
    return undefined;
  }

  async #workHere(): Promise<void> {
    if (this.#workingHere) return;
    this.#workingHere = true;
    for (;;) {
      const unread = this.#unread.shift();
      const task = unread?.task ?? (this.#shouldParseHere() ? this.#take("smallest") : undefined);
      if (!task) break;
      if (unread) this.#bytesUnread -= task.cost;
      if (task.signal?.aborted) task.reject(task.signal.reason);
      else if (unread) await finishJob(task.job, unread.outcome).then(task.resolve, task.reject);
      else await this.#tryHere(task).catch(task.reject);
      if (this.#pace.due) await this.#pace.rest();
    }
    this.#workingHere = false;
  }

  #shouldParseHere(): boolean {
    const workers = this.#threads.size;
    if (workers === 0) return true;
    // A large file would hold up the event loop, and only a worker can be ended in mid-parse.
    if (!(this.#queue[this.#taken]?.cost < BYTES_PER_WORKER)) return false;
    return this.#hasParserHere || this.#bytesQueued > workers * BYTES_WORTH_A_PARSER;
  }

  async #tryHere(task: Task): Promise<void> {
    this.#hasParserHere = true;
    if (this.#maxWorkers === 0) return task.resolve(await runJob(task.job));
    const outcome = this.#abortedHere ? undefined : await runJob(task.job, MAIN_THREAD_MS);
    this.#abortedHere ||= outcome?.transient === "aborted";
    if (outcome && outcome.transient !== "slow" && outcome.transient !== "aborted") task.resolve(outcome);
    else this.#enqueue([{ ...task, cost: task.cost + BYTES_PER_WORKER, isReadHere: false }]);
  }

  #start(): void {
    let worker: Worker;
    try {
      // Its garbage dies young, and needs little room.
      worker = startThread("parse", undefined, { maxYoungGenerationSizeMb: 6 }, this.options.script);
    } catch {
      this.#maxWorkers = 0;
      return;
    }
    const thread: Thread = { worker, ready: false, tasks: [], bytes: 0, hasWorked: false };
    this.#threads.add(thread);
    worker.on("message", (message: ParseOutcome | "ready") => {
      if (!this.#threads.has(thread)) return;
      if (message === "ready") thread.ready = true;
      else if (message.transient === "aborted") return this.#replace(thread, `the parser failed: ${message.problem}`);
      else {
        const task = thread.tasks.shift()!;
        thread.bytes -= task.cost;
        if (message.sentTree) {
          noteVocabulary(languageNamed(task.job.language)!, message.sentTree);
          this.#unread.push({ task, outcome: message });
          this.#bytesUnread += task.cost;
        } else task.resolve(message);
      }
      this.#feed(thread);
      void this.#workHere();
    });
    // An error can overtake the messages sent before it, and would blame the wrong file. The exit comes after them.
    let problem = "the parser stopped";
    worker.on("error", (error) => {
      problem = `the parser failed: ${messageOf(error)}`;
    });
    worker.on("exit", () => this.#replace(thread, problem));
    this.#feed(thread);
  }

  #feed(thread: Thread): void {
    const jobs: ParseJob[] = [];
    const share = this.#bytesQueued / (4 * this.#threads.size);
    const inHand = Math.min(Math.max(share, BYTES_IN_HAND.least), BYTES_IN_HAND.most);
    // A second task hides the wait for the next one, however large the first is.
    while (thread.bytes < inHand || thread.tasks.length < 2) {
      // It starts on small files, since a call that is under way does not gain from V8's optimiser.
      const task = this.#take(thread.hasWorked ? "largest" : "smallest");
      if (!task) break;
      thread.tasks.push(task);
      thread.bytes += task.cost;
      jobs.push({ ...task.job, handOverNodes: this.#nodesReadHere(task) });
    }
    if (jobs.length) thread.worker.postMessage(jobs);
    thread.hasWorked ||= jobs.length > 0;

    clearTimeout(thread.timer);
    const { stuckMs } = this.options;
    if (thread.tasks.length) {
      thread.worker.ref();
      thread.timer = setTimeout(() => this.#replace(thread, `took more than ${stuckMs / 1000} s to parse`), stuckMs);
    } else {
      thread.worker.unref();
      thread.timer = setTimeout(() => this.#end(thread), IDLE_MS);
    }
    thread.timer.unref();
  }

  #nodesReadHere({ isReadHere, cost }: Task): number {
    if (!isReadHere || this.#bytesUnread >= BYTES_UNREAD) return 0;
    return cost < BYTES_PER_WORKER ? Number.POSITIVE_INFINITY : NODES_OF_DATA;
  }

  /** The file in hand takes the blame, and the rest go back in the queue. */
  #replace(thread: Thread, problem: string): void {
    if (!this.#threads.has(thread)) return;
    this.#end(thread);
    if (!thread.ready) this.#maxWorkers = 0;
    const culprit = thread.ready ? thread.tasks.shift() : undefined;
    culprit?.resolve({ key: "", size: culprit.job.size, problem, transient: "aborted" });
    this.#enqueue(thread.tasks);
  }

  #end(thread: Thread): void {
    this.#threads.delete(thread);
    clearTimeout(thread.timer);
    void thread.worker.terminate();
  }
}

/** The main language first, and each by ascending cost. Threads meet in one language, so only its grammar loads on all. */
function inOrder(tasks: Task[]): Task[] {
  const total = (group: Task[]) => group.reduce((bytes, task) => bytes + task.cost, 0);
  return [...groupBy(tasks, ({ job }) => job.language).values()]
    .sort((a, b) => total(b) - total(a))
    .flatMap((group) => group.sort((a, b) => a.cost - b.cost));
}
