import { ApolloGateway } from "@apollo/gateway";
import { ApolloServer } from "@apollo/server";
import { now, ReadScope } from "@hotboard/core";
import { compose } from "@hotboard/gateway";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { addWatchedGateway } from "./rig.ts";

const site = useSite({ workers: false });

/** For each type, its scalars, and the fields that lead to another type. */
const GRAPH = {
  Query: [
    ["__typename"],
    {
      "article(id: $id)": "Article",
      'article(id: "404")': "Article",
      "articles(first: $size)": "ArticleConnection",
      boards: "Board",
      me: "Viewer",
    },
  ],
  ArticleConnection: [["__typename"], { nodes: "Article" }],
  Article: [
    ["id", "__typename", "title", "likeCount", "viewerHasLiked", "viewerCanEdit"],
    { author: "User", board: "Board", older: "Article", "comments(first: $size)": "CommentConnection" },
  ],
  CommentConnection: [["__typename"], { nodes: "Comment" }],
  Comment: [["id", "body", "likeCount", "viewerHasLiked", "viewerCanEdit"], { author: "User", article: "Article" }],
  Board: [["slug", "viewerCanPost"], {}],
  User: [["id", "name", "name", "ban { reason }"], {}],
  Viewer: [["id", "hasPassword"], { user: "User", "likedArticles(first: $size)": "ArticleConnection" }],
};

const condition = fc.oneof(
  { weight: 6, arbitrary: fc.constant("") },
  fc.constantFrom("@skip(if: $a)", "@include(if: $a)", "@include(if: $b)", "@skip(if: true)"),
);

function selectionsOf(type, depth) {
  const [scalars, links] = GRAPH[type];
  const linked = Object.entries(depth > 0 ? links : {}).map(([text, to]) =>
    fc.record({ text: fc.constant(text), children: selectionsOf(to, depth - 1) }),
  );
  const scalar = fc.record({ text: fc.constantFrom(...scalars) });
  const field =
    linked.length === 0
      ? scalar
      : fc.oneof(scalar, { weight: scalars.length > 1 ? 1 : 8, arbitrary: fc.oneof(...linked) });
  const form = fc.constantFrom("plain", "plain", "plain", "aliased", "inline", "named");
  return fc.array(fc.record({ type: fc.constant(type), field, form, condition }), { minLength: 1, maxLength: 4 });
}

function print(selections) {
  const fragments = [];
  const printAll = (items) => `{ ${items.map(printOne).join(" ")} }`;
  function printOne({ type, field: { text, children }, form, condition }) {
    const [, head, rest] = /^([^{]*)(.*)$/.exec(text);
    const alias = form === "aliased" || text.includes('"') ? `as${head.replaceAll(/\W/g, "")}: ` : "";
    const below = children ? printAll(children) : rest;
    if (form === "inline") return `... on ${type} ${condition} { ${alias}${head} ${below} }`;
    if (form !== "named") return `${alias}${head} ${condition} ${below}`;
    return `...F${fragments.push(`fragment F${fragments.length + 1} on ${type} { ${alias}${head} ${below} }`)} ${condition}`;
  }
  const body = `${printAll(selections)} ${fragments.join(" ")}`;
  const used = ["$id: ID!", "$size: Int! = 2", "$a: Boolean!", "$b: Boolean = true"].filter((definition) =>
    body.includes(`${definition.split(":")[0]})`),
  );
  return `query ${used.length > 0 ? `(${used})` : ""} ${body}`;
}

/** Apollo as it comes, on the same subgraphs. */
async function startPlainApollo({ subgraphs }) {
  const gateway = new ApolloGateway({
    supergraphSdl: compose(subgraphs).sdl,
    buildService: ({ name }) => ({
      process: ({ request, context }) => subgraphs.find((subgraph) => subgraph.name === name).execute(request, context),
    }),
  });
  const server = new ApolloServer({ gateway, stopOnTerminationSignals: false });
  await server.start();
  site.stack.defer(() => server.stop());
  return server;
}

/** How many fetches fail, and so how many errors say the same, depends on the plan. */
function comparable({ data, errors = [] }) {
  return JSON.parse(
    JSON.stringify({ data, errors: [...new Set(errors.map(({ extensions }) => extensions.code))].sort() }),
  );
}

it("answers generated operations exactly as plain Apollo does, for every viewer", async () => {
  const gateway = await addWatchedGateway(site);
  const plain = await startPlainApollo(gateway);
  const [author, fan, moderator] = [await site.member(), await site.member(), await site.member({ role: "MODERATOR" })];
  const ids = [await author.post({ title: '한글 "quoted" \\ 😀' }), await fan.post(), await author.post()];
  await author.comment(ids[0]);
  const commentId = await fan.comment(ids[0]);
  await fan.like(ids[0]);
  await author.like(ids[1]);
  await author.run("mutation ($id: ID!) { setCommentLike(id: $id, liked: true) { id } }", { id: commentId });
  await moderator.run('mutation ($id: ID!) { banUser(userId: $id, reason: "Spam.") { id } }', { id: fan.id });
  await gateway.hotboard.changes.sync();
  const { authenticate } = gateway.hotboard.domains.account;

  const variables = fc.record(
    { id: fc.constantFrom(...ids, ids[0], "bad"), a: fc.boolean(), b: fc.boolean(), size: fc.constantFrom(1, 3, 3, 0) },
    { requiredKeys: ["id", "a"] },
  );
  const outcomes = { complete: 0, partial: 0 };
  await fc.assert(
    fc.asyncProperty(selectionsOf("Query", 4).map(print), variables, async (query, variables) => {
      for (const client of [author, gateway.guest, fan, moderator, gateway.guest]) {
        const viewer = client.token ? await authenticate(client.token) : null;
        const contextValue = { viewer, address: "", userAgent: "", requestId: "", scope: new ReadScope(now()) };
        const { body } = await plain.executeOperation({ query, variables }, { contextValue });
        const result = await client.at(gateway).send(query, variables);
        expect(comparable(result)).toEqual(comparable(body.singleResult));
        outcomes[result.errors ? "partial" : "complete"]++;
      }
    }),
    { seed: 20_270_104, numRuns: 80, endOnFailure: true },
  );
  expect(outcomes.complete).toBeGreaterThan(200);
  expect(outcomes.partial).toBeGreaterThan(15);
  expect(gateway.counts().responseCache.hits).toBeGreaterThan(50);
});
