export type Cell = string | number;

export function formatNumber(value: number): string {
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/** A Markdown table, ready for docs/performance.md. */
export function printTable(title: string, rows: Record<string, Cell>[]): void {
  if (rows.length === 0) return;
  const headers = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const format = (cell: Cell = ""): string =>
    typeof cell === "string" ? cell : Number.isNaN(cell) ? "" : formatNumber(cell);
  const lines = [headers, ...rows.map((row) => headers.map((header) => format(row[header])))];
  const widths = headers.map((_, column) => Math.max(3, ...lines.map((line) => line[column]!.length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const body = lines.map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`);
  console.log(`\n${title}\n\n${body.join("\n")}\n`);
}

/** A ratio beside its target, which it must reach. */
export function verdict(ratio: number, target: number): string {
  return `${formatNumber(ratio)}× (${ratio >= target ? "meets" : "MISSES"} ${target}×)`;
}

/** NaN if there are no samples. */
export function percentile(samples: number[], share: number): number {
  return Float64Array.from(samples).sort()[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? NaN;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Prints how long a step of the set-up took, and returns its seconds. */
export async function timed(label: string, work: () => Promise<unknown>): Promise<number> {
  const seconds = (await millisecondsOf(work)) / 1000;
  console.log(`  ${label}: ${formatNumber(seconds)} s`);
  return seconds;
}
