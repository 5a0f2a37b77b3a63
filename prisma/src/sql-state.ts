/** PostgreSQL's five-character code for a failure, whether pg or Prisma reported it. */
export function sqlState(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "severity" in error && "code" in error ? String(error.code) : sqlState(error.cause);
}
