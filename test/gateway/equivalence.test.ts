import * as fc from "fast-check";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { comparable, startPlainApollo } from "./plain-apollo.ts";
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
  Mutation: [
    ["__typename"],
    {
      "setArticleLike(id: $id, liked: $a)": "Article",
      "updateArticle(id: $id, input: { expectedVersion: 1 })": "Article",
      'updateProfile(bio: "A bio.")': "User",
    },
  ],
  ArticleConnection: [["__typename"], { nodes: "Article" }],
  Article: [
    ["id", "__typename", "title", "likeCount", "commentCount", "viewerHasLiked", "viewerCanEdit"],
    {
      author: "User",
      board: "Board",
      older: "Article",
      newer: "Article",
      "comments(first: $size)": "CommentConnection",
      'comments(after: "no cursor")': "CommentConnection",
    },
  ],
  CommentConnection: [["__typename"], { nodes: "Comment" }],
  Comment: [["id", "body", "likeCount", "viewerHasLiked", "viewerCanEdit"], { author: "User", article: "Article" }],
  Board: [["slug", "articleCount", "viewerCanPost", "removedArticleCount"], {}],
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
  const kind = selections[0].type.toLowerCase();
  const fragments = [];
  const printAll = (items) => `{ ${items.map(printOne).join(" ")} }`;
  function printOne({ type, field: { text, children }, form, condition }) {
    const [, head, rest] = /^(\w+(?:\(.*\))?)(.*)$/.exec(text);
    const alias = form === "aliased" || text.includes('"') ? `as${head.replaceAll(/\W/g, "")}: ` : "";
    const below = children ? printAll(children) : rest;
    if (form === "inline") return `... on ${type} ${condition} { ${alias}${head} ${below} }`;
    if (form !== "named") return `${alias}${head} ${condition} ${below}`;
    return `...F${fragments.push(`fragment F${fragments.length + 1} on ${type} { ${alias}${head} ${below} }`)} ${condition}`;
  }
  const body = `${printAll(selections)} ${fragments.join(" ")}`;
  const used = ["$id: ID!", "$size: Int! = 2", "$a: Boolean!", "$b: Boolean = true"].filter((definition) =>
    new RegExp(`\\${definition.split(":")[0]}[,)]`).test(body),
  );
  return `${kind} ${used.length > 0 ? `(${used})` : ""} ${body}`;
}

it("answers generated operations exactly as plain Apollo does, for every viewer, between writes", async () => {
  const gateway = await addWatchedGateway(site);
  // As if this user had been deleted between two fetches: no error, and a null where none is allowed.
  const vanished = await site.member();
  gateway.intercept = async ({ name, variables }, execute) => {
    const result = await execute();
    if (name !== "account" || !result.data?._entities) return result;
    const { representations } = variables;
    return {
      ...result,
      data: {
        _entities: result.data._entities.map((user, i) => (representations[i].id === vanished.id ? null : user)),
      },
    };
  };
  const plain = site.stack.use(await startPlainApollo(gateway));
  const [author, fan, moderator] = [await site.member(), await site.member(), await site.member({ role: "MODERATOR" })];
  const ids = [
    await author.post({ title: '한글 "quoted" \\ 😀' }),
    await vanished.post(),
    await fan.post(),
    await author.post(),
  ];
  await author.comment(ids[0]);
  const commentId = await fan.comment(ids[0]);
  await fan.like(ids[0]);
  await moderator.run('mutation ($id: ID!) { banUser(userId: $id, reason: "Spam.") { id } }', { id: fan.id });

  // Through the other gateway, so that only the change feed tells of them.
  const writes = [
    (flag) => author.like(ids[0], flag),
    (flag) => author.send(`mutation { setCommentLike(id: "${commentId}", liked: ${flag}) { id } }`),
    (flag) => moderator.run(`mutation { setArticleRemoved(id: "${ids[2]}", removed: ${flag}, reason: "Why.") }`),
    (flag) => moderator.run(`mutation { setCommentRemoved(id: "${commentId}", removed: ${flag}, reason: "Why.") }`),
    (flag) => author.run(`mutation { updateProfile(name: "Author ${flag}") { id } }`),
    () => moderator.comment(ids[0]),
    () => moderator.post(),
  ];
  const write = fc.tuple(fc.constantFrom(...writes), fc.boolean());
  const variables = fc.record(
    { id: fc.constantFrom(...ids, ids[0], "bad"), a: fc.boolean(), b: fc.boolean(), size: fc.constantFrom(1, 3, 5) },
    { requiredKeys: ["id", "a"] },
  );
  // Apollo sends neighbouring mutations in one fetch, before it completes the first one's result, so each has one.
  const mutations = selectionsOf("Mutation", 3).map((selections) => selections.slice(0, 1));
  const operation = fc.oneof({ weight: 4, arbitrary: selectionsOf("Query", 4) }, mutations).map(print);

  const outcomes = { complete: 0, errors: 0, valueCompletion: 0 };
  await fc.assert(
    fc.asyncProperty(operation, variables, write, async (query, variables, [change, flag]) => {
      for (const [i, client] of [author, gateway.guest, fan, moderator, gateway.guest, author].entries()) {
        if (i === 4) await change(flag);
        const result = await client.at(gateway).send(query, variables);
        expect(comparable(result)).toEqual(comparable(await plain.run(client, query, variables)));
        outcomes[result.errors ? "errors" : result.extensions ? "valueCompletion" : "complete"]++;
      }
    }),
    { seed: 20_270_104, numRuns: 100, endOnFailure: true },
  );
  expect(outcomes.complete).toBeGreaterThan(200);
  expect(outcomes.errors).toBeGreaterThan(15);
  expect(outcomes.valueCompletion).toBeGreaterThan(5);
  expect(gateway.counts().fragments.hits).toBeGreaterThan(200);
});
