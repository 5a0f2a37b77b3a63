import { once } from "node:events";
import { createServer } from "node:net";
import { createLog, findRedisPrograms } from "@hotboard/cli";
import { identifyServers, RedisServer } from "@hotboard/redis";
import { startWorkers } from "@hotboard/workers";
import { Redis } from "ioredis";
import { expect, it, vi } from "vitest";
import { freePorts, scratchFolder, startListening } from "../scale/servers.ts";
import { startProxy } from "../support/proxy.ts";
import { startSite } from "../support/site.ts";

const MANAGED = "~hotboard:* &hotboard:* +@all -@dangerous";
const VIEWS = "query ($id: ID!) { article(id: $id) { viewCount } }";
const silent = createLog({ logLevel: "silent" });

/** A Redis as a provider hands it out: `url` is a user with these rules, and `admin` is the provider. */
async function startRedis({ rules = MANAGED, settings = [] } = {}) {
  const stack = new AsyncDisposableStack();
  const { path } = stack.use(await scratchFolder());
  const [[program], [port]] = await Promise.all([findRedisPrograms(), freePorts(1)]);
  const args = `--bind 127.0.0.1 --port ${port} --repl-diskless-sync-delay 0 --user site on >secret ${rules}`;
  const start = () => startListening(program, [...args.split(" "), "--dir", path, "--save", "", ...settings], port);
  let server = await start();
  stack.defer(() => server.stop("SIGKILL"));
  const admin = stack.adopt(new Redis(port, "127.0.0.1"), (client) => client.disconnect()).on("error", () => {});
  return {
    url: `redis://site:secret@127.0.0.1:${port}`,
    port,
    admin,
    async crash() {
      await server.stop("SIGKILL");
      server = await start();
    },
    async follow(primary) {
      await admin.replicaof("127.0.0.1", primary.port);
      await expect.poll(() => admin.info("replication")).toContain("master_link_status:up");
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

async function countRefills(site) {
  const count = { refills: 0 };
  const domain = { name: "test", refillRedis: async () => void count.refills++ };
  site.stack.use(await startWorkers({ ...site.hotboard, log: silent, domains: [domain] }));
  await expect.poll(() => site.hotboard.redis.client.pttl("filled")).toBe(-1);
  return count;
}

it("serves a user without INFO, and notices an old snapshot, after which no view is lost or counted twice", async () => {
  await using redis = await startRedis();
  await using site = await startSite({ env: { REDIS_URL: redis.url }, workers: false });
  const flush = site.hotboard.domains.all.find(({ name }) => name === "view").schedules[0].run;
  const count = await countRefills(site);
  const id = await (await site.member()).post();
  expect(await site.guest().view(id)).toBe(true);
  await redis.admin.save();
  await flush();
  expect(await redis.admin.acl("LOG")).toMatchObject([expect.arrayContaining(["info"])]);

  await redis.crash();
  await expect.poll(() => count.refills).toBe(2);
  expect(await site.guest().view(id)).toBe(true);
  await flush();
  await expect.poll(() => site.guest().run(VIEWS, { id })).toEqual({ article: { viewCount: 2 } });
  expect(count.refills).toBe(2);
});

it("tells every run apart without INFO: a replica, before or after its first sync, and an append-only file", async () => {
  await using primary = await startRedis({ settings: ["--appendonly", "yes", "--appendfsync", "always"] });
  await using early = await startRedis();
  await using late = await startRedis();
  async function identify({ url }) {
    using redis = new RedisServer(url, "runs", silent);
    await redis.ready();
    return (await identifyServers(redis.client))[0];
  }
  await early.follow(primary);
  const first = await identify(primary);
  await late.follow(primary);
  expect(await identify(primary)).toBe(first);
  await primary.admin.wait(2, 0);
  for (const { admin } of [early, late]) await admin.replicaof("NO", "ONE");
  await primary.crash();
  expect(new Set([first, await identify(early), await identify(late), await identify(primary)]).size).toBe(4);
});

it("leaves a primary that is demoted behind one address, with every connection", async () => {
  await using former = await startRedis();
  await using next = await startRedis();
  await next.follow(former);
  await using address = await startProxy(former.url);
  await using site = await startSite({ env: { REDIS_URL: address.url } });
  const id = await (await site.member()).post();
  const clientsOf = async ({ admin }) => (await admin.client("LIST")).match(/ user=site /g)?.length ?? 0;
  expect(await site.guest().view(id)).toBe(true);
  await expect.poll(() => site.db.query("SELECT FROM views.article_count")).toHaveLength(1);

  await next.admin.replicaof("NO", "ONE");
  address.retarget(next.url);
  await former.follow(next);
  await expect.poll(() => site.guest().view(id)).toBe(true);
  await expect.poll(() => clientsOf(former)).toBe(0);
  const hot = "{ hotArticles(period: ALL_TIME) { points } }";
  await expect.poll(() => site.guest().run(hot)).toEqual({ hotArticles: [{ points: 2 }] });
});

it("refuses a user who may not run scripts, and warns of missing channels and of eviction", async () => {
  await using redis = await startRedis({
    rules: `${MANAGED} -@scripting`,
    settings: ["--maxmemory-policy", "allkeys-lru"],
  });
  const log = { warn: vi.fn<(message: string) => void>(), info() {} };
  using server = new RedisServer(redis.url, "rules", log);
  await expect(server.ready()).rejects.toThrow(/^NOPERM .*'eval'.* Allow this user .*$/);

  await redis.admin.acl("SETUSER", "site", "+@all", "resetchannels");
  await server.ready();
  expect(log.warn.mock.calls.flat()).toEqual([
    expect.stringContaining("&hotboard:*"),
    expect.stringContaining("allkeys-lru"),
  ]);
});

it("refuses a Redis older than 7 in one line", async () => {
  // Answers as version 6 does to a script with flags.
  await using old = createServer((socket) =>
    socket.on("data", (commands) => {
      for (const [, name] of String(commands).matchAll(/\*\d+\r\n\$\d+\r\n(\w+)/g)) {
        socket.write(
          name === "eval"
            ? "-ERR Error compiling script (new function): user_script:1: unexpected symbol near '#'\r\n"
            : "+OK\r\n",
        );
      }
    }),
  );
  await once(old.listen(0, "127.0.0.1"), "listening");
  using server = new RedisServer(`redis://127.0.0.1:${old.address().port}`, "old", silent);
  await expect(server.ready()).rejects.toThrow(/^Hotboard needs Redis 7 or later, or Valkey\.$/);
});
