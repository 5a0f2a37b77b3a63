import { chmod, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePorts, scratchFolder, startListening, systemProgram } from "../scale/servers.ts";
import { startProxy } from "../support/proxy.ts";

/** PgBouncer in transaction mode, in front of the database at `databaseUrl`. `settings` are further lines of its file. */
export async function startPgBouncer(databaseUrl, settings = []) {
  const stack = new AsyncDisposableStack();
  const { path } = stack.use(await scratchFolder());
  // Under root it runs as another user, who cannot reach the server's socket.
  const server = new URL(stack.use(await startProxy(databaseUrl)).url);
  const [port] = await freePorts(1);
  const lines = [
    "[databases]",
    `* = host=127.0.0.1 port=${server.port} user=${server.username}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    // Otherwise a quiet client keeps getting the same session.
    "server_round_robin = 1",
    ...(process.getuid() === 0 ? ["user = nobody"] : []),
    ...settings,
  ];
  await chmod(path, 0o755);
  await writeFile(join(path, "pgbouncer.ini"), lines.join("\n"));
  stack.use(await startListening(await systemProgram("pgbouncer"), [join(path, "pgbouncer.ini")], port));
  return { url: Object.assign(server, { port }).href, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}
