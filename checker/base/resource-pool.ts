/** Up to `size` costly resources, created on demand and lent out in the order that they were asked for. */
export class ResourcePool<Resource> {
  readonly #idle: Promise<Resource>[] = [];
  readonly #waiting: ((loan: { resource: Promise<Resource> }) => void)[] = [];
  #created = 0;

  constructor(
    private readonly size: number,
    private readonly create: () => Promise<Resource>,
  ) {}

  async use<Value>(work: (resource: Resource) => Promise<Value>): Promise<Value> {
    const { resource } = await this.#borrow();
    try {
      return await work(await resource);
    } finally {
      const next = this.#waiting.shift();
      if (next) next({ resource });
      else this.#idle.push(resource);
    }
  }

  #borrow(): Promise<{ resource: Promise<Resource> }> {
    const resource = this.#idle.pop() ?? (this.#created++ < this.size ? this.create() : undefined);
    return resource ? Promise.resolve({ resource }) : new Promise((resolve) => this.#waiting.push(resolve));
  }
}
