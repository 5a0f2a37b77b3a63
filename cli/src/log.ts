import type { Log, Settings } from "@hotboard/core";
import { pino, stdSerializers } from "pino";
import pretty from "pino-pretty";

/** Readable at a terminal and JSON elsewhere, on standard error: standard output is for a command's result. */
export function createLog({ logLevel }: Pick<Settings, "logLevel">): Log {
  const destination = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: "pid,hostname" })
    : process.stderr;
  return pino({ level: logLevel, serializers: { err: describeError } }, destination);
}

/** Drivers attach rows, command arguments and whole clients to their errors, and those can hold secrets. */
function describeError(error: Error): object {
  const { type, message, stack, code } = stdSerializers.err(error);
  return { type, message, code, stack };
}
