import type { Log } from "@hotboard/core";
import { Instruments, type Sample } from "../observe/metrics/instruments.ts";
import { serveMetrics } from "../observe/metrics/server.ts";
import type { Children } from "./children.ts";

/** One `/metrics` for all the children. Their series stay apart, by the label `process`, since a replacement's start from 0. */
export function serveChildrensMetrics(
  children: Children,
  host: string,
  port: number,
  log: Log,
): Promise<AsyncDisposable> {
  return serveMetrics({ host, port, log }, async () => {
    const numbers = [...children.current.keys()];
    const texts = await Promise.all(children.current.values().map((child) => child.scrape()));
    const each = (valueOf: (number: number, i: number) => number) => (): Sample[] =>
      numbers.map((number, i) => [valueOf(number, i), String(number)]);

    const own = new Instruments();
    own.reading(
      "process_up",
      "1 if the process answered this scrape.",
      ["process"],
      each((_, i) => (texts[i] ? 1 : 0)),
    );
    own.reading(
      "process_restarts_total",
      "Processes started in place of one that ended.",
      ["process"],
      each((number) => children.replacements.get(number) ?? 0),
    );
    return mergeFamilies([await own.registry.metrics(), ...texts.map((text) => text ?? "")]);
  });
}

/** The format wants a metric's samples together, under one pair of HELP and TYPE lines. */
function mergeFamilies(texts: string[]): string {
  const families = new Map<string, string[]>();
  for (const family of texts.flatMap((text) => text.split(/^(?=# HELP )/m))) {
    const [help, type, ...samples] = family.trim().split("\n");
    if (help && type) families.set(help, [...(families.get(help) ?? [help, type]), ...samples]);
  }
  return `${[...families.values()].flat().join("\n")}\n`;
}
