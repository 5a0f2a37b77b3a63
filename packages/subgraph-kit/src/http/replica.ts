import { Pool } from "undici";

const CONNECT_TIMEOUT_MS = 1000;
const PROBE_TIMEOUT_MS = 1000;
const PROBE_EVERY_MS = 250;

/** One process that serves a subgraph. Once it fails a probe it is passed over, so nobody waits for it twice. */
export class Replica implements AsyncDisposable {
  up = true;
  /** Each subgraph has connections of its own, so a saturated one holds up no other. */
  readonly pool: Pool;
  readonly #probes: Pool;
  #probing = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(origin: string) {
    this.pool = new Pool(origin, { connect: { timeout: CONNECT_TIMEOUT_MS } });
    this.#probes = new Pool(origin, { connections: 1, connect: { timeout: CONNECT_TIMEOUT_MS } });
  }

  /** A fetch has failed. That may be the fetch's own fault, so the probe decides. */
  suspect(): void {
    if (this.#probing) return;
    this.#probing = true;
    void this.#probe();
  }

  async #probe(): Promise<void> {
    try {
      const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
      const { statusCode, body } = await this.#probes.request({ method: "GET", path: "/healthz", signal });
      await body.dump();
      this.up = statusCode === 200;
    } catch {
      this.up = false;
    }
    if (this.up) this.#probing = false;
    else if (!this.#probes.destroyed) this.#timer = setTimeout(() => this.#probe(), PROBE_EVERY_MS).unref();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.all([this.pool.destroy(), this.#probes.destroy()]);
  }
}
