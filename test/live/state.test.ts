import { ApolloClient, gql, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { expect, it, vi } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { socketClient, subscribe } from "../support/socket.ts";
import { openSocket } from "./raw-socket.ts";

const site = useSite();

const LIKES = "subscription ($id: ID!) { article(id: $id) { likeCount } }";
const TITLE = "subscription ($id: ID!) { article(id: $id) { title } }";
const EDIT = "mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }";

const many = (length, make) => Promise.all(Array.from({ length }, make));

it("brings one client's like to another's hotArticles in Apollo Client, filled in from every subgraph", async () => {
  const [author, fan] = [await site.member({ name: "글쓴이" }), await site.member()];
  const [older, newer] = [await author.post({ title: "Older" }), await author.post({ title: "Newer" })];
  await fan.comment(older);
  await fan.view(older);
  await fan.like(newer);

  const socket = socketClient(site.guest().at(await site.addGateway()));
  const apollo = new ApolloClient({ link: new GraphQLWsLink(socket), cache: new InMemoryCache() });
  const query = gql`
    subscription Hot {
      hotArticles(period: ALL_TIME, first: 1) {
        points
        article {
          id
          title
          author {
            name
          }
          likeCount
          commentCount
          viewCount
        }
      }
    }
  `;
  let top;
  const subscription = apollo.subscribe({ query }).subscribe(({ data }) => ([top] = data.hotArticles));
  await expect.poll(() => top?.article.title).toBe("Newer");

  await fan.like(older);
  const article = { title: "Older", author: { name: "글쓴이" }, likeCount: 1, commentCount: 1, viewCount: 1 };
  await expect.poll(() => top).toMatchObject({ points: 51, article });
  subscription.unsubscribe();
  await socket.dispose();
});

it("turns 1,000 likes into a few pushes, and sends nothing when the result is unchanged", async () => {
  const author = await site.member();
  const id = await author.post({ title: "Quiet" });
  const fans = [];
  while (fans.length < 1000) fans.push(...(await many(10, () => site.member())));
  await using likes = subscribe(site.guest(), LIKES, { id });
  await using title = subscribe(site.guest(), TITLE, { id });
  await expect.poll(() => [likes.results.length, title.results.length]).toEqual([1, 1]);

  const startedAt = performance.now();
  await many(50, async () => {
    while (fans.length > 0) await fans.pop().like(id);
  });
  await expect.poll(() => likes.data.article.likeCount).toBe(1000);
  // A slow machine only loosens this.
  expect(likes.results.length).toBeLessThanOrEqual(2 + (performance.now() - startedAt) / 100);

  await author.run(EDIT, { id, input: { title: "Loud", expectedVersion: 1 } });
  await expect.poll(() => title.results.map(({ data }) => data.article.title)).toEqual(["Quiet", "Loud"]);
});

it("reads a change once for all the sockets that ask the same", async () => {
  const fan = await site.member();
  const id = await fan.post();
  const gateway = await site.addGateway();
  const sockets = await many(100, () => openSocket(site.guest().at(gateway)));
  const seen = () => new Set(sockets.map((socket) => socket.payloads("a").at(-1)?.data.article.likeCount));
  for (const [i, socket] of sockets.entries()) socket.start("a", LIKES.replace(" ", ` Name${i} `), { id });
  await expect.poll(seen).toEqual(new Set([0]));

  using subgraphCalls = vi.spyOn(gateway.hotboard.domains.all.find(({ name }) => name === "like").graph, "context");
  await fan.like(id);
  await expect.poll(seen).toEqual(new Set([1]));
  expect(subgraphCalls.mock.calls.length).toSatisfy((calls) => calls >= 1 && calls < 10);
  for (const { socket } of sockets) socket.close();
});

it("keeps each viewer's private fields to that viewer", async () => {
  const [author, fan] = await many(2, () => site.member());
  const id = await author.post();
  const query = "subscription ($id: ID!) { article(id: $id) { likeCount viewerHasLiked viewerCanEdit } }";
  await using lives = new AsyncDisposableStack();
  const watchers = [author, fan, site.guest()].map((client) => lives.use(subscribe(client, query, { id })));
  await fan.like(id);
  await expect
    .poll(() => watchers.map(({ data }) => data?.article))
    .toEqual([
      { likeCount: 1, viewerHasLiked: false, viewerCanEdit: true },
      { likeCount: 1, viewerHasLiked: true, viewerCanEdit: false },
      { likeCount: 1, viewerHasLiked: false, viewerCanEdit: false },
    ]);
});

it("answers aliases, fragments and variables as the same query would", async () => {
  const author = await site.member();
  const id = await author.post();
  const selection = (root) => `($id: ID!, $body: Boolean! = true, $n: Int!) { ...Root }
    fragment Root on ${root} { post: article(id: $id) { __typename ...Text } post: article(id: $id) { id } }
    fragment Text on Article { body @include(if: $body) comments(first: $n) { nodes { id } } }`;
  await using live = subscribe(author, `subscription ${selection("Subscription")}`, { id, n: 2 });
  await expect.poll(() => live.results).toEqual([await author.send(`query ${selection("Query")}`, { id, n: 2 })]);
});

it("pushes a change that is not its topic's, and null once the article is gone", async () => {
  const author = await site.member();
  const id = await author.post();
  const query = "subscription ($id: ID!) { article(id: $id) { author { name } } }";
  await using live = subscribe(site.guest().at(await site.addGateway()), query, { id });
  await expect.poll(() => live.data).toEqual({ article: { author: { name: author.name } } });
  await author.run(`mutation { updateProfile(name: "renamed") { id } }`);
  await expect.poll(() => live.data).toEqual({ article: { author: { name: "renamed" } } });
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  await expect.poll(() => live.results.at(-1)).toEqual({ data: { article: null } });
});

it("never starts a new subscriber on old text, and catches up, on a gateway that hears no wake-up", async () => {
  const author = await site.member();
  const id = await author.post({ title: "Before" });
  const redis = site.stack.use(await startProxy(site.env.REDIS_URL));
  const reader = site.guest().at(await site.addGateway({ REDIS_URL: redis.url }));
  await using first = subscribe(reader, TITLE, { id });
  await using likes = subscribe(reader, LIKES, { id });
  await expect.poll(() => [first.results.length, likes.results.length]).toEqual([1, 1]);

  redis.cut();
  await author.run(EDIT, { id, input: { title: "After", expectedVersion: 1 } });
  await using second = subscribe(reader, TITLE, { id });
  await expect.poll(() => second.results).toEqual([{ data: { article: { title: "After" } } }]);
  await author.like(id);
  await expect.poll(() => [first.data.article.title, likes.data.article.likeCount]).toEqual(["After", 1]);
});

it("pushes a member's notifications to that member alone", async () => {
  const [author, other] = await many(2, () => site.member());
  const id = await author.post();
  const query = "subscription { me { id unreadNotificationCount } }";
  await using mine = subscribe(author, query);
  await using theirs = subscribe(other, query);
  await using guests = subscribe(site.guest(), query);
  await expect.poll(() => mine.data).toEqual({ me: { id: author.id, unreadNotificationCount: 0 } });
  await other.comment(id);
  await expect
    .poll(() => [mine.data, theirs.data, guests.data])
    .toEqual([
      { me: { id: author.id, unreadNotificationCount: 1 } },
      { me: { id: other.id, unreadNotificationCount: 0 } },
      { me: null },
    ]);
});

it.each([
  [`subscription { article(id: "x") { id } }`, { code: "BAD_USER_INPUT", field: "id" }],
  ["subscription ($id: ID!) { article(id: $id) { id } }", { code: "BAD_USER_INPUT" }],
  ["subscription { hotArticles(first: 101) { rank } }", { message: expect.stringContaining("101") }],
  [`subscription { article(id: "1") { nope } }`, { message: expect.stringContaining("nope") }],
  [`subscription { article(id: "1") { id } } #${"x".repeat(20_000)}`, { code: "LIMIT_EXCEEDED" }],
])("ends bad subscription %# with an error that names the cause", async (query, failure) => {
  await using live = subscribe(site.guest(), query);
  await expect.poll(() => live.failure).toMatchObject(failure);
});
