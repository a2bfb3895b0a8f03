/** Union-find over numbers. Each set's root is its smallest member. */
export class DisjointSets {
  readonly #parents = new Map<number, number>();

  find(member: number): number {
    let root = member;
    for (let parent; (parent = this.#parents.get(root)) !== undefined;) root = parent;
    for (let at = member; at !== root;) {
      const parent = this.#parents.get(at) ?? root;
      this.#parents.set(at, root);
      at = parent;
    }
    return root;
  }

  /** Returns false if they were in the same set already. */
  union(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    if (first !== second) this.#parents.set(Math.max(first, second), Math.min(first, second));
    return first !== second;
  }

  nonRoots(): number[] {
    return [...this.#parents.keys()];
  }
}
