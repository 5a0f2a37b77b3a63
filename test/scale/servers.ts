import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPrograms, installPrograms, pathFolders } from "@hotboard/cli";
import { expect } from "vitest";
import { spawnCommand } from "../support/process.ts";

export const scratchFolder = () => mkdtempDisposable(join(tmpdir(), "hotboard-scale-"));

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => server[Symbol.asyncDispose]()));
  return ports;
}

/** The path of a system program, which is installed if it is missing. */
export async function systemProgram(command, name = command) {
  const find = async () => (await findPrograms(command, [...pathFolders(), "/usr/sbin"]))[0];
  if (!(await find())) await installPrograms([name]);
  return find();
}

/** Starts a server, and waits until its port on loopback accepts a connection. */
export async function startListening(command, args, port, options = {}) {
  const server = spawnCommand(command, args, options);
  await expect
    .poll(async () => {
      if (server.child.exitCode !== null) return server.output;
      const socket = connect(port, "127.0.0.1");
      return once(socket, "connect")
        .then(() => true)
        .finally(() => socket.destroy());
    })
    .toBe(true);
  return { ...server, port };
}

/** A self-signed certificate for localhost, which is its own authority. */
export function makeCertificate(folder) {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost";
  const names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync("openssl", [...request.split(" "), ...names, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { cert, key };
}
