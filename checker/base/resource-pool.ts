/** Up to `size` costly things, made as they are needed and lent out in the order they were asked for. */
export class ResourcePool<Lane> {
  readonly #idle: Promise<Lane>[] = [];
  readonly #waiting: ((loan: { lane: Promise<Lane> }) => void)[] = [];
  #made = 0;

  constructor(
    private readonly size: number,
    private readonly make: () => Promise<Lane>,
  ) {}

  async use<Value>(work: (lane: Lane) => Promise<Value>): Promise<Value> {
    const { lane } = await this.#borrow();
    try {
      return await work(await lane);
    } finally {
      const next = this.#waiting.shift();
      if (next) next({ lane });
      else this.#idle.push(lane);
    }
  }

  #borrow(): Promise<{ lane: Promise<Lane> }> {
    const lane = this.#idle.pop() ?? (this.#made++ < this.size ? this.make() : undefined);
    return lane ? Promise.resolve({ lane }) : new Promise((resolve) => this.#waiting.push(resolve));
  }
}
