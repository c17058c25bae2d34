export class Signal<Event = void> {
  private readonly listeners: ((event: Event) => void)[] = [];

  listen(listener: (event: Event) => void) {
    this.listeners.push(listener);
  }

  emit(event: Event) {
    for (const listener of this.listeners) listener(event);
  }
}

/**
 * Runs a job one at a time. Requests that come while it runs become one more run, so a drag never
 * builds a queue and its last position is always answered.
 */
export class Latest {
  private wanted = false;
  private running?: Promise<void>;

  constructor(private readonly job: () => Promise<void>) {}

  get busy() {
    return this.running !== undefined;
  }

  /** Resolves when no run is left. */
  request(): Promise<void> {
    this.wanted = true;
    return (this.running ??= this.drain());
  }

  private async drain() {
    await Promise.resolve();
    try {
      while (this.wanted) {
        this.wanted = false;
        await this.job();
      }
    } finally {
      this.running = undefined;
    }
  }
}
