import type { MiddlewareHandler } from 'hono';

/** Requests that may be changing a file, such as a verdict being stored. The studio does not close under one. */
export class Writes {
  readonly #inFlight = new Set<Promise<void>>();

  readonly track: MiddlewareHandler = async (c, next) => {
    if (c.req.method === 'GET') return next();
    const handled = next();
    this.#inFlight.add(handled);
    await handled.finally(() => this.#inFlight.delete(handled));
  };

  async ended(): Promise<void> {
    await Promise.allSettled(this.#inFlight);
  }
}
