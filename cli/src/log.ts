import type { Log, Settings } from "@hotboard/core";
import { type DestinationStream, pino, stdSerializers } from "pino";
import { prettyFactory } from "pino-pretty";

/** Readable at a terminal and JSON elsewhere, on standard error: standard output is for a command's result. */
export function createLog({ logLevel }: Pick<Settings, "logLevel">): Log {
  // A full disk or a closed pipe costs the lines that fail. Unheard, the error would end the process.
  if (!process.stderr.listeners("error").includes(dropLine)) process.stderr.on("error", dropLine);
  const destination = process.stderr.isTTY ? forTerminal() : process.stderr;
  return pino({ level: logLevel, serializers: { err: describeError } }, destination);
}

function forTerminal(): DestinationStream {
  const format = prettyFactory({ ignore: "pid,hostname" });
  return { write: (line) => process.stderr.write(format(line)) };
}

function dropLine(): void {}

/** Drivers attach rows, command arguments and whole clients to their errors, and those can hold secrets. */
function describeError(error: Error): object {
  const { type, message, stack, code } = stdSerializers.err(error);
  return { type, message, code, stack };
}
