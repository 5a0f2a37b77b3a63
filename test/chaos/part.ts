import { setTimeout as sleep } from "node:timers/promises";
import { spawnHotboard } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";

const STOP_WITHIN_MS = 20_000;

/**
 * One `hotboard serve` process under a supervisor that only restarts it, with its own links to the stores.
 * Whatever it does that no fault explains goes into `findings`.
 */
export async function startPart(name, parts, env, findings, onMove = (_url) => {}) {
  const links = { postgres: await startProxy(env.DATABASE_URL), redis: await startProxy(env.REDIS_URL) };
  const ownEnv = {
    ...env,
    DATABASE_URL: `${links.postgres.url}?application_name=${name}`,
    REDIS_URL: links.redis.url,
    NODE_OPTIONS: `--import ${new URL("clock.ts", import.meta.url)}`,
  };
  let current;
  let stopping = false;

  const part = {
    name,
    links,
    ready: false,
    /** Where it listens, while it is ready. */
    url: undefined,
    kill() {
      moveTo(false, undefined);
      current.child.kill("SIGKILL");
    },
    async [Symbol.asyncDispose]() {
      stopping = true;
      const wasReady = part.ready;
      const impatient = setTimeout(() => current.child.kill("SIGKILL"), STOP_WITHIN_MS);
      const { code } = await current.stop();
      clearTimeout(impatient);
      if (wasReady && code !== 0) findings.add(`${name} did not stop cleanly at SIGTERM`);
      await supervising;
      await Promise.all(Object.values(links).map((link) => link[Symbol.asyncDispose]()));
    },
  };

  function moveTo(ready, url) {
    Object.assign(part, { ready, url });
    onMove(url);
  }

  async function supervise() {
    while (!stopping) {
      current = spawnHotboard(["serve", ...parts], ownEnv);
      // A start fails while a store is down, and the supervisor tries again.
      await current.ready().then(
        (url) => current.child.killed || moveTo(true, url),
        () => {},
      );
      const { stderr } = await current.ended;
      if (part.ready && !stopping) findings.add(`${name} ended by itself: ${stderr.slice(-1500)}`);
      for (const line of stderr.split("\n").filter((text) => text.includes('"a request failed"'))) {
        findings.add(`${name} logged an internal error: ${JSON.parse(line).err.message}`);
      }
      moveTo(false, undefined);
      await sleep(100);
    }
  }
  const supervising = supervise();
  return part;
}
