/** Which numbers have been joined, directly or through others. Each set is named by its least. */
export class Components {
  readonly #parents = new Map<number, number>();

  leaderOf(member: number): number {
    let leader = member;
    for (let parent; (parent = this.#parents.get(leader)) !== undefined;) leader = parent;
    for (let at = member; at !== leader;) {
      const parent = this.#parents.get(at) ?? leader;
      this.#parents.set(at, leader);
      at = parent;
    }
    return leader;
  }

  /** False if they were joined already. */
  join(a: number, b: number): boolean {
    const [first, second] = [this.leaderOf(a), this.leaderOf(b)];
    if (first !== second) this.#parents.set(Math.max(first, second), Math.min(first, second));
    return first !== second;
  }

  /** Those that do not name their set. */
  followers(): number[] {
    return [...this.#parents.keys()];
  }
}
