import { execFile } from "node:child_process";
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPrograms, installPrograms } from "@hotboard/cli";
import { bodyOf, type GraphqlRequest, headersOf } from "./request.ts";

export const CONNECTIONS = 64;

export interface LoadResult {
  requests: number;
  /** Correct responses only. */
  perSecond: number;
  errors: number;
  p50: number;
  p95: number;
  p99: number;
}

export interface Load {
  url: string;
  /** Sent in order, and from the start again if they run out. */
  requests: GraphqlRequest[];
  /** Text that every correct response holds. */
  marker: string;
  seconds: number;
  /** By default, 64 connections that each send as soon as they are answered. */
  crowd?: { users: number; thinkMs: number };
}

/** Drives a server from another process. */
export async function runWrk({ url, requests, marker, seconds, crowd }: Load): Promise<LoadResult> {
  if ((await findPrograms("wrk")).length === 0) await installPrograms(["wrk"]);
  await using folder = await mkdtempDisposable(join(tmpdir(), "hotboard-load-"));
  const file = join(folder.path, "requests");
  await writeFile(file, requests.map((request) => `${toHttp(url, request)}\0`).join(""));
  const script = join(import.meta.dirname, "wrk.lua");
  const options = ["-t1", `-c${crowd?.users ?? CONNECTIONS}`, `-d${seconds}s`, "--timeout", "20s", "-s", script];
  const { stdout } = await promisify(execFile)("wrk", [
    ...options,
    url,
    "--",
    file,
    marker,
    String(crowd?.thinkMs ?? 0),
    String(crowd?.users ?? CONNECTIONS),
  ]);
  const { seconds: lasted, ...result } = JSON.parse(stdout.trim().split("\n").at(-1)!);
  return { ...result, perSecond: Math.max(0, result.requests - result.errors) / lasted };
}

function toHttp(url: string, request: GraphqlRequest): string {
  const body = bodyOf(request);
  const headers = { host: new URL(url).host, ...headersOf(request), "content-length": Buffer.byteLength(body) };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return `POST /graphql HTTP/1.1\r\n${lines.join("")}\r\n${body}`;
}
