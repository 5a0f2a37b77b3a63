/** One line that names why a command failed. */
export function describeFailure(error: unknown): string {
  // Cleaning up after a failure can fail too; the first one is the cause.
  if (error instanceof SuppressedError) return describeFailure(error.suppressed);
  if (!(error instanceof Error)) return String(error);
  const { code, syscall, address, port } = error as NodeJS.ErrnoException & { address?: string; port?: number };
  if (syscall === "listen" && port !== undefined) {
    if (code === "EADDRINUSE") return `Port ${port} on ${address} is taken. Set PORT to a free one.`;
    if (code === "EACCES") return `This user may not listen on port ${port}. Set PORT to one above 1023.`;
    if (code === "EADDRNOTAVAIL") return `${address} is not an address of this machine. Check HOST.`;
  }
  return error.message;
}

/** Names the server that failed. */
export function explain(problem: string, url: string): (cause: Error) => never {
  return (cause) => {
    const reason = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new Error(`${problem} ${serverOf(url)}: ${reason.message}`, { cause });
  };
}

/** A URL's host or socket, without its password. */
export function serverOf(url: string): string {
  const parsed = URL.parse(url);
  return parsed ? (parsed.searchParams.get("host") ?? parsed.host) : url.startsWith("/") ? url : "its URL";
}
