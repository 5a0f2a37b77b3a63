import { once } from "node:events";
import { connect } from "node:net";
import { budgetLimits } from "@hotboard/gateway";
import { expect, it } from "vitest";
import { openSocket } from "../live/raw-socket.ts";
import { openTransaction } from "../support/database.ts";
import { useSite } from "../support/site.ts";
import { addWatchedGateway, holdFetches, post, refusal, times } from "./rig.ts";

const site = useSite({ workers: false });
const BOARDS = "{ boards { slug } }";
// A small operation is seldom timed until its address has spent something.
const BULK = `comments(first: 100) { nodes { ${times(budgetLimits.smallCost / 100, (i) => `a${i}: id`)} } }`;
const LARGE = `{ user(name: "someone") { ${BULK} } }`;
const limited = () => addWatchedGateway(site, { HOTBOARD_RATE_LIMITS: "on" });

/** Makes every fetch from one subgraph keep the event loop busy, after it has waited for something. */
function makeCostly(gateway, subgraph, ms) {
  gateway.intercept = async ({ name }, execute) => {
    const result = await execute();
    if (name === subgraph) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return result;
  };
}

/** Sends a request whose answer is never read. */
async function sendUnread({ url, headers }, query) {
  const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  const forwarded = `X-Forwarded-For: ${headers["x-forwarded-for"]}`;
  socket.write(`GET /graphql?query=${encodeURIComponent(query)} HTTP/1.1\r\nHost: localhost\r\n${forwarded}\r\n\r\n`);
  await once(socket, "readable");
  return Object.assign(socket, {
    status: Number(String(socket.read(12)).slice(9)),
    [Symbol.dispose]: () => socket.destroy(),
  });
}

it("refuses an address that has used up its time, and no other", async () => {
  const gateway = await limited();
  const [heavy, other] = [site.guest().at(gateway), site.guest().at(gateway)];
  makeCostly(gateway, "account", 2 * budgetLimits.burstMs);
  await heavy.run(LARGE);
  const response = await post(heavy, { query: BOARDS });
  expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(1);
  expect(await refusal(response)).toEqual([429, "RATE_LIMITED"]);
  expect(await other.run(BOARDS)).toEqual({ boards: [{ slug: "general" }] });
  await expect
    .poll(async () => (await post(heavy, { query: BOARDS })).status, { interval: 200, timeout: 50_000 })
    .toBe(200);
});

it("times an address's small operations too, once it has spent something", async () => {
  const gateway = await limited();
  const guest = site.guest().at(gateway);
  makeCostly(gateway, "account", 0.7 * budgetLimits.burstMs);
  await guest.run(LARGE);
  makeCostly(gateway, "account", 2 * budgetLimits.burstMs);
  await guest.run('{ user(name: "another") { id } }');
  expect(await refusal(await post(guest, { query: BOARDS }))).toEqual([429, "RATE_LIMITED"]);
});

it("finds out an address whose operations only seem small", async () => {
  const gateway = await limited();
  const guest = site.guest().at(gateway);
  makeCostly(gateway, "account", 100);
  let status = 200;
  for (let i = 0; i < 400 && status === 200; i++)
    ({ status } = await post(guest, { query: `{ user(name: "nobody${i}") { id } }` }));
  expect(status).toBe(429);
});

it("charges nothing for waiting, even while another address keeps the process busy", async () => {
  const gateway = await limited();
  const [patient, heavy] = [site.guest().at(gateway), site.guest().at(gateway)];
  using hold = holdFetches(gateway);
  const waiting = patient.run(BOARDS);
  await expect.poll(() => hold.held).toBe(1);
  makeCostly(gateway, "account", 1.5 * budgetLimits.burstMs);
  await heavy.run(LARGE);
  hold.release();
  await waiting;
  expect((await post(patient, { query: BOARDS })).status).toBe(200);
});

it("charges nothing for a statement that waits for a lock", async () => {
  const guest = site.guest().at(await limited());
  await using psql = await openTransaction(site.env.DATABASE_URL);
  await psql.query("LOCK article.article");
  const stalled = guest.run('{ article(id: "7") { id } }');
  await psql.query("SELECT pg_sleep($1)", [(2 * budgetLimits.burstMs) / 1000]);
  await psql.query("COMMIT");
  expect([await stalled, await guest.run(BOARDS)]).toEqual([{ article: null }, { boards: [{ slug: "general" }] }]);
});

it("says that a write was made when its address runs out of time before the result is read", async () => {
  const gateway = await limited();
  const member = Object.assign((await site.member()).at(gateway), { headers: site.guest().headers });
  const id = await member.post();
  makeCostly(gateway, "like", 2 * budgetLimits.burstMs);
  expect(await member.send(`mutation { setArticleLike(id: "${id}", liked: true) { title ${BULK} } }`)).toEqual({
    data: { setArticleLike: null },
    errors: [
      { message: expect.stringContaining("was done"), path: ["setArticleLike"], extensions: { code: "UNAVAILABLE" } },
    ],
  });
  expect(await site.guest().run(`{ article(id: "${id}") { likeCount } }`)).toEqual({ article: { likeCount: 1 } });
});

it("charges a subscriber for the runs that keep its result live", async () => {
  const gateway = await limited();
  const author = await site.member();
  const id = await author.post();
  const watcher = site.guest().at(gateway);
  using socket = await openSocket(watcher);
  socket.start("a", `subscription { article(id: "${id}") { likeCount ${BULK} } }`);
  await expect.poll(() => socket.payloads("a")).toHaveLength(1);
  makeCostly(gateway, "like", 2 * budgetLimits.burstMs);
  await author.like(id);
  await expect.poll(async () => (await post(watcher, { query: BOARDS })).status).toBe(429);
  gateway.reset();
  await expect
    .poll(() => socket.payloads("a").at(-1), { timeout: 50_000 })
    .toEqual({ data: { article: { likeCount: 1, comments: { nodes: [] } } } });
});

it("ends a socket that floods it with pings", async () => {
  using socket = await openSocket(site.guest().at(await limited()));
  const ping = Buffer.from([0x89, 0x80, 0, 0, 0, 0]);
  const flood = Buffer.concat(times(10_000, () => ping));
  const { _socket: stream } = socket.socket;
  // Pongs are thrown away unparsed, so that only the server's side costs time.
  stream.removeAllListeners("data").resume();
  for (let sent = 0; sent < 2000 && !stream.destroyed; sent++)
    await new Promise((resolve) => stream.write(flood, resolve));
  expect(await socket.closed).toBe(1006);
});

it("counts a long list's real length before it resolves the items", async () => {
  const gateway = await site.addGateway();
  await site.db.query(
    "INSERT INTO article.board (id, slug, name, position) SELECT n, 'b' || n, n, n FROM generate_series(1, 2000) n",
  );
  await using _ = { [Symbol.asyncDispose]: () => site.db.query("DELETE FROM article.board WHERE id <= 2000") };
  const guest = site.guest().at(gateway);
  expect((await guest.run("{ boards { id slug name articleCount } }")).boards).toHaveLength(2001);
  expect(await guest.failure(`{ boards { ${times(99, (i) => `a${i}: name`)} } }`)).toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
});

it("holds a bounded number of unread bytes for one address, and gives them back", async () => {
  const gateway = await limited();
  const id = await (await site.member()).post({ body: "가".repeat(100_000) });
  const query = `{ article(id: "${id}") { ${times(70, (i) => `a${i}: body`)} } }`;
  const [hoarder, other] = [site.guest().at(gateway), site.guest().at(gateway)];
  using first = await sendUnread(hoarder, query);
  using second = await sendUnread(hoarder, query);
  expect([first.status, second.status]).toEqual([200, 429]);
  expect((await post(hoarder, { query: BOARDS })).status).toBe(200);
  expect((await other.run(query)).article.a69).toHaveLength(100_000);
  first.destroy();
  await expect.poll(async () => (await hoarder.send(query)).errors).toBeUndefined();
});

it("drops the oldest of an address's half-sent socket messages once they hold too much", async () => {
  const gateway = await limited();
  const guest = site.guest().at(gateway);
  using held = new DisposableStack();
  const idle = held.use(await openSocket(guest));
  idle.start("a", 'subscription { article(id: "1") { id } }');
  await expect.poll(() => idle.payloads("a")).toHaveLength(1);
  const sockets = [];
  const count = budgetLimits.addressBytes / 2 ** 20 + 8;
  for (let i = 0; i < count; i++) {
    sockets.push(held.use(await openSocket(guest)));
    sockets[i].socket.send(" ".repeat(1_000_000), { fin: false });
  }
  expect(await sockets[0].closed).toBe(1006);
  expect([idle.socket.readyState, sockets.at(-1).socket.readyState]).toEqual([1, 1]);
});
