import { Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { TermTable } from "./term-table.js";

interface Change {
  subject: Term;
  before: Term | undefined;
  assigned: boolean;
}

/** What a condition tells: when it comes out as `outcome`, `subject` is a `type` (or, with `excludes`, is none). */
export interface Check {
  outcome: boolean;
  subject: Term;
  type: Term;
  excludes: boolean;
}

/** What checks and assignments have shown about variables and members at the point being read. */
export class Flow {
  /** The checks of the condition being read. */
  checks: Check[] = [];
  readonly #known = new Map<Term, Term>();
  readonly #changes: Change[] = [];

  constructor(private readonly terms: TermTable) {}

  /** The value of `subject` here. */
  of(subject: Term): Term {
    if (this.#known.size === 0) return subject;
    let value = subject;
    for (let next = this.#known.get(value); next !== undefined; next = this.#known.get(value)) value = next;
    return value;
  }

  /** The condition being read tests whether `subject` is a `type`. */
  check(subject: Term, type: Term, negated = false): void {
    if (subject === UNKNOWN || type === UNKNOWN) return;
    this.checks.push(
      { outcome: !negated, subject, type, excludes: false },
      { outcome: negated, subject, type, excludes: true },
    );
  }

  /** Runs `read` on a condition and returns its checks. */
  checksOf(read: () => void): Check[] {
    const outer = this.checks;
    const checks: Check[] = [];
    this.checks = checks;
    read();
    this.checks = outer;
    return checks;
  }

  /** Until the open stretch ends, the condition has this outcome. */
  assume(checks: readonly Check[], outcome: boolean): void {
    for (let i = 0; i < checks.length; i++) {
      if (checks[i].outcome === outcome) this.narrow(checks[i].subject, checks[i].type, checks[i].excludes);
    }
  }

  narrow(subject: Term, type: Term, excludes = false): void {
    const value = this.of(subject);
    this.#set(value, this.terms.make(Op.Narrow, value, type, Number(excludes)), false);
  }

  /** `subject` holds `value`; after the open stretch ends, that or what it held before. */
  assign(subject: Term, value: Term): void {
    this.#set(subject, this.terms.unique(Op.Local, value), true);
  }

  /** Opens a stretch of code that may not run. Pass the result to `close`. */
  open(): number {
    return this.#changes.length;
  }

  /** `merges` is false for a stretch that never reaches the code after it. */
  close(mark: number, merges = true): void {
    let assigned: Map<Term, Term> | undefined;
    while (this.#changes.length > mark) {
      const { subject, before, assigned: wasAssigned } = this.#changes.pop()!;
      if (merges && wasAssigned && !assigned?.has(subject)) {
        assigned ??= new Map();
        assigned.set(subject, this.#known.get(subject)!);
      }
      if (before === undefined) this.#known.delete(subject);
      else this.#known.set(subject, before);
    }
    assigned?.forEach((value, subject) => {
      this.assign(subject, this.terms.union([this.of(subject), value]));
    });
  }

  #set(subject: Term, value: Term, assigned: boolean): void {
    this.#changes.push({ subject, before: this.#known.get(subject), assigned });
    this.#known.set(subject, value);
  }
}
