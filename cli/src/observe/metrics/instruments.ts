import { Counter, Gauge, Histogram, Registry } from "@prometheus-io/client";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** A value, then one text for each label. */
export type Sample = [value: number, ...labels: string[]];

/** One process's metrics, all named `hotboard_…`. */
export class Instruments {
  readonly registry = new Registry();

  counter(name: string, help: string, labelNames: string[]): Counter<string> {
    return new Counter(this.#describe(name, help, labelNames));
  }

  durations(name: string, help: string, labelNames: string[]): Histogram<string> {
    return new Histogram({ ...this.#describe(name, help, labelNames), buckets: SECONDS });
  }

  /** A number that a part keeps anyway, read at each scrape. It is a counter if its name ends in `_total`. */
  reading(name: string, help: string, labelNames: string[], read: () => Sample[] | Promise<Sample[]>): void {
    const config = { ...this.#describe(name, help, labelNames), collect };
    const metric = name.endsWith("_total") ? new Counter(config) : new Gauge(config);

    async function collect(): Promise<void> {
      const samples = await read();
      metric.reset();
      for (const [value, ...labels] of samples) metric.labels(...labels).inc(value);
    }
  }

  #describe(name: string, help: string, labelNames: string[]) {
    return { name: `hotboard_${name}`, help, labelNames, registers: [this.registry] };
  }
}
