import { once } from "node:events";
import { expect, it, vi } from "vitest";
import { startSite, useSite } from "../support/site.ts";
import { socketClient, subscribe } from "../support/socket.ts";
import { openSocket } from "./raw-socket.ts";

const site = useSite();

const BOARDS = "{ boards { slug } }";
const WATCH = `subscription { article(id: "1") { id } }`;
const POST = `mutation { createArticle(input: { board: "general", title: "t", body: "" }) { title } }`;
const EDIT = "mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }";

async function watching(client, query = WATCH) {
  const live = subscribe(client, query);
  await expect.poll(() => live.results).toHaveLength(1);
  return live;
}

it("answers queries and mutations as HTTP does, refusals included", async () => {
  const member = await site.member();
  const tooCostly = `{ ${"articles(first: 100) { nodes { author { ".repeat(4)} id ${"} } }".repeat(4)} }`;
  using socket = await openSocket(member);
  for (const query of [BOARDS, POST, `{ article(id: "x") { id } }`]) {
    socket.start(query, query);
    await expect.poll(() => socket.payloads(query)).toEqual([await member.send(query)]);
  }
  socket.start("costly", tooCostly);
  await expect.poll(() => socket.payloads("costly", "error")).toEqual([(await member.send(tooCostly)).errors]);
});

it("closes a socket whose session ends on another gateway, and no other", async () => {
  const member = await site.member({ password: "first password" });
  const gateway = await site.addGateway();
  const elsewhere = Object.assign(member.at(gateway), await site.hotboard.domains.account.openSession(member.id));
  await using kept = await watching(member.at(gateway));
  await using ended = await watching(elsewhere, "subscription { me { id } }");

  await member.run(`mutation { changePassword(current: "first password", next: "second password") }`);
  await expect.poll(() => ended.closed).toMatchObject({ code: 4403 });
  expect(kept.closed).toBeUndefined();
  await member.run("mutation { signOut }");
  await expect.poll(() => kept.closed).toMatchObject({ code: 4403 });

  await using again = subscribe(member, WATCH);
  await expect.poll(() => again.closed).toMatchObject({ code: 4403 });
});

it("closes a socket when its token expires", async () => {
  const member = await site.member();
  const { hotboard } = await site.addGateway({ HOTBOARD_SESSION_LIFETIME: "3s" });
  await using live = await watching(Object.assign(member, await hotboard.domains.account.openSession(member.id)));
  await expect.poll(() => live.closed).toMatchObject({ code: 4403 });
});

it("applies a ban and a change of role to a socket that is open", async () => {
  const [admin, member] = [await site.member({ role: "ADMIN" }), await site.member({ role: "MODERATOR" })];
  await admin.run(`mutation { createBoard(slug: "staff", name: "Staff") { id } }`);
  const id = await admin.post({ board: "staff" });
  await admin.run(`mutation { updateBoard(slug: "staff", postingRole: MODERATOR) { id } }`);
  using socket = await openSocket(member.at(await site.addGateway()));
  const canPost = () => socket.payloads("watch").map(({ data }) => data.article.board.viewerCanPost);
  socket.start("watch", "subscription ($id: ID!) { article(id: $id) { board { viewerCanPost } } }", { id });
  await expect.poll(canPost).toEqual([true]);

  await admin.run("mutation ($id: ID!) { setRole(userId: $id, role: MEMBER) { id } }", { id: member.id });
  await expect.poll(canPost).toEqual([true, false]);
  await admin.run(`mutation ($id: ID!) { banUser(userId: $id, reason: "Spam") { id } }`, { id: member.id });
  socket.start("post", POST);
  await expect.poll(() => socket.payloads("post")).toMatchObject([{ errors: [{ extensions: { code: "FORBIDDEN" } }] }]);
});

it("takes a token from the upgrade's header or from `headers`, and a proxy's credentials for none", async () => {
  const member = await site.member();
  const authorization = `Bearer ${member.token}`;
  async function viewerOf(header, payload) {
    using socket = await openSocket(site.guest(), { init: false, headers: header && { authorization: header } });
    socket.send({ type: "connection_init", payload });
    await Promise.race([once(socket.socket, "message"), socket.closed]);
    socket.start("me", "{ me { id } }");
    return await Promise.race([
      socket.closed,
      once(socket.socket, "message").then(() => socket.payloads("me")[0].data.me?.id),
    ]);
  }
  expect(await viewerOf(authorization)).toBe(member.id);
  expect(await viewerOf(undefined, { headers: { Authorization: authorization } })).toBe(member.id);
  expect(await viewerOf("Basic dXNlcjpwYXNz", { authorization })).toBe(member.id);
  expect(await viewerOf("Basic dXNlcjpwYXNz")).toBeUndefined();
  expect(await viewerOf("Bearer ended")).toBe(4403);
});

it("serves 300 guests on one address, each with a socket and four subscriptions", async () => {
  const guest = site.guest().at(await site.addGateway({ HOTBOARD_RATE_LIMITS: "on" }));
  using held = new DisposableStack();
  const sockets = await Promise.all(Array.from({ length: 300 }, async () => held.use(await openSocket(guest))));
  const ids = ["1", "2", "3", "4"];
  for (const socket of sockets) for (const id of ids) socket.start(id, `subscription { article(id: "${id}") { id } }`);
  await expect.poll(() => sockets.flatMap((socket) => ids.flatMap((id) => socket.payloads(id)))).toHaveLength(1200);
});

it("accepts the origins that CORS does", async () => {
  const guest = site.guest().at(await site.addGateway({ HOTBOARD_CORS_ORIGINS: "https://app.example" }));
  for (const origin of [guest.url, "https://app.example", "https://studio.apollographql.com"]) {
    using _ = await openSocket(guest, { origin });
  }
  await expect(openSocket(guest, { origin: "https://other.example" })).rejects.toThrow("403");
});

it.each([
  [4406, { protocol: [], init: false }, () => {}],
  [4400, {}, (socket) => socket.socket.send("not JSON")],
  [4400, {}, (socket) => socket.send({ type: "connection_ack" })],
  [4401, { init: false }, (socket) => socket.start("a", BOARDS)],
  [4403, { init: false }, (socket) => socket.send({ type: "connection_init", payload: { authorization: 1 } })],
  [4409, {}, (socket) => [1, 2].map(() => socket.start("가".repeat(200), WATCH))],
  [4429, {}, (socket) => socket.send({ type: "connection_init" })],
  [1009, {}, (socket) => socket.start("a", " ".repeat(2 ** 20))],
])("closes with %i when the protocol is broken", async (code, options, misbehave) => {
  using socket = await openSocket(site.guest(), options);
  misbehave(socket);
  expect(await socket.closed).toBe(code);
});

it("caps what one client holds open, gives it back, and rate-limits mutations", async () => {
  const gateway = await site.addGateway({ HOTBOARD_RATE_LIMITS: "on" });
  const guest = site.guest().at(gateway);
  using held = new DisposableStack();
  const sockets = [];
  while (sockets.length < 2048) {
    sockets.push(
      ...(await Promise.all(
        Array.from({ length: 128 }, async () => held.use(await openSocket(guest, { init: sockets.length < 128 }))),
      )),
    );
  }
  await expect(openSocket(guest)).rejects.toThrow("429");
  held.use(await openSocket(site.guest().at(gateway)));
  sockets.pop().socket.close();
  await vi.waitFor(async () => held.use(await openSocket(guest)), 20_000);

  const [socket] = sockets;
  for (let id = 1; id <= 51; id++) socket.start(String(id), WATCH);
  await expect.poll(() => socket.payloads("51", "error")).toMatchObject([[{ extensions: { code: "LIMIT_EXCEEDED" } }]]);
  await expect.poll(() => socket.payloads("50")).toHaveLength(1);
  socket.send({ type: "complete", id: "50" });
  socket.start("52", WATCH);
  await expect.poll(() => socket.payloads("52")).toHaveLength(1);

  const writer = held.use(await openSocket((await site.member()).at(gateway)));
  for (let id = 1; id <= 50; id++) writer.start(String(id), POST);
  await expect.poll(() => writer.payloads("50", "error")).toMatchObject([[{ extensions: { code: "RATE_LIMITED" } }]]);
});

it("counts operations that are refused, and new sockets, against the address's requests", async () => {
  const guest = site.guest().at(await site.addGateway({ HOTBOARD_RATE_LIMITS: "on" }));
  using socket = await openSocket(guest);
  // The clock stands still, so the limit's window cannot end midway.
  using _ = vi.spyOn(process, "hrtime").mockReturnValue(process.hrtime());
  const codes = [];
  socket.socket.on("message", (data) => codes.push(JSON.parse(data).payload[0].extensions.code));
  for (let id = 0; id < 3000; id++) {
    socket.start(String(id), "{");
    await once(socket.socket, "message");
  }
  // The socket cost 1 of 3,000 points.
  expect(codes.indexOf("RATE_LIMITED")).toBe(2999);
  await expect(openSocket(guest)).rejects.toThrow("429");
});

it("lets a socket that stops reading skip to the newest state and resume its stream, delaying nobody", async () => {
  const author = await site.member();
  const id = await author.post({ body: "가".repeat(100_000) });
  const { commentCursor: after } = await author.run("query ($id: ID!) { commentCursor(articleId: $id) }", { id });
  const bodies = Array.from({ length: 10 }, (_, i) => `body${i}: body`).join(" ");
  const query = `subscription ($id: ID!) { article(id: $id) { version ${bodies} } }`;
  await using quick = subscribe(site.guest(), query, { id });
  using slow = await openSocket(site.guest());
  slow.socket.pause();
  slow.start("state", query, { id });
  const changes =
    "subscription ($id: ID!, $after: String) { commentChanged(articleId: $id, after: $after) { commentId } }";
  slow.start("stream", changes, { id, after });

  const comments = [];
  for (let version = 1; version < 10; version++) {
    await author.run(EDIT, { id, input: { title: `Edit ${version}`, expectedVersion: version } });
    comments.push(await author.comment(id));
    await expect.poll(() => quick.data?.article.version).toBe(version + 1);
  }
  slow.socket.resume();
  await expect.poll(() => slow.payloads("state").at(-1)?.data.article.version).toBe(10);
  expect(slow.payloads("state").length).toBeLessThan(8);
  await expect.poll(() => slow.payloads("stream").map(({ data }) => data.commentChanged.commentId)).toEqual(comments);
});

it("closes a socket that answers no ping, and keeps one that does", async () => {
  await using own = await startSite({ workers: false });
  using dead = await openSocket(own.guest(), { autoPong: false });
  using alive = await openSocket(own.guest());
  const realNow = performance.now.bind(performance);
  const startedAt = realNow();
  using _ = vi.spyOn(performance, "now").mockImplementation(() => realNow() + 10 * (realNow() - startedAt));
  expect(await dead.closed).toBe(1013);
  alive.start("a", BOARDS);
  await expect.poll(() => alive.payloads("a")).toHaveLength(1);
});

it("closes on shutdown with a code that brings clients back, to another gateway", async () => {
  const [first, second] = [await site.addGateway(), await site.addGateway()];
  const urls = [first, second].map(({ url }) => `${url.replace("http", "ws")}/graphql`);
  const [codes, results] = [[], []];
  const socket = socketClient(site.guest(), {
    url: () => urls.shift(),
    retryAttempts: 1,
    retryWait: async () => {},
    on: { closed: ({ code }) => codes.push(code) },
  });
  socket.subscribe({ query: WATCH }, { next: (result) => results.push(result), error() {}, complete() {} });
  await expect.poll(() => results).toHaveLength(1);
  await first.hotboard[Symbol.asyncDispose]();
  await expect.poll(() => results).toHaveLength(2);
  expect(codes).toEqual([1001]);
  await socket.dispose();
});
