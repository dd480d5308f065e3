/** A shorthand such as `{ a }` writes a variable and a member in one word, so an offset may hold one of each. */
export type Role = "variable" | "member" | "keyword";

export interface Place {
  offset: number;
  role: Role;
  declares: boolean;
  /** Nothing in the buffer says what it means. */
  isOpen: boolean;
}

/** The places of one name, and which of them, with the bindings and symbols behind them, are one thing. */
export class Places {
  readonly #places = new Map<string, Place>();
  readonly #leaders = new Map<unknown, unknown>();

  find(offset: number, role: Role): Place | undefined {
    return this.#places.get(`${role} ${offset}`);
  }

  /** The variable at an offset, or else the member. */
  either(offset: number): Place | undefined {
    return this.find(offset, "variable") ?? this.find(offset, "member");
  }

  add(offset: number, role: Role): Place {
    const place = this.find(offset, role) ?? { offset, role, declares: false, isOpen: true };
    this.#places.set(`${role} ${offset}`, place);
    return place;
  }

  /** Settles what a place means. */
  bind(place: Place, meaning: unknown): void {
    place.isOpen = false;
    this.join(place, meaning);
  }

  join(one: unknown, other: unknown): void {
    const [follower, leader] = [this.leaderOf(one), this.leaderOf(other)];
    if (follower !== leader) this.#leaders.set(follower, leader);
  }

  /** The same for all that are one thing. */
  leaderOf(member: unknown): unknown {
    let leader = member;
    while (this.#leaders.has(leader)) leader = this.#leaders.get(leader);
    if (leader !== member) this.#leaders.set(member, leader);
    return leader;
  }

  inOrder(): Place[] {
    return [...this.#places.values()].sort((a, b) => a.offset - b.offset);
  }
}
