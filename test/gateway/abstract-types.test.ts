import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createSubgraph } from "@hotboard/subgraph-kit";
import { beforeAll, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { comparable, startPlainApollo } from "./plain-apollo.ts";
import { addWatchedGateway } from "./rig.ts";

const site = useSite({ workers: false });

const SCHEMA = `
  type Article @key(fields: "id", resolvable: false) { id: ID! @shared }
  interface Titled { heading: String! }
  type Poll implements Titled { id: ID! @shared, heading: String! @shared, about: Article @shared, myVote: String }
  type Quiz implements Titled { heading: String! @shared, answers: Int! @shared }
  union Item = Poll | Quiz | Article
  type Query { items: [Item!]! @shared, titled: [Titled]! @shared }
`;

let gateway, plain, member;
beforeAll(async () => {
  member = await site.member();
  const article = { __typename: "Article", id: await member.post({ title: "In a union" }) };
  const poll = { __typename: "Poll", id: "1", heading: "A poll", about: article };
  const quiz = { __typename: "Quiz", heading: "A quiz", answers: 3 };
  const schemaFile = pathToFileURL(join(site.dir, "polls.graphql"));
  await writeFile(schemaFile, SCHEMA);
  const resolvers = {
    Query: { items: () => [poll, article, quiz], titled: () => [quiz, null, poll] },
    Poll: { myVote: (_poll, _args, { viewer }) => viewer?.id },
  };
  const polls = createSubgraph("polls", { schemaFile, resolvers, context: (request) => request }, site.hotboard);
  gateway = await addWatchedGateway(site, {}, [], [polls]);
  plain = site.stack.use(await startPlainApollo(gateway, gateway.subgraphs));
});

it("keeps the fields of a union's members", async () => {
  expect(await gateway.guest.run("{ items { ... on Poll { id } ... on Article { title } } }")).toEqual({
    items: [{ id: "1" }, { title: "In a union" }, {}],
  });
});

it.for([
  "{ items { __typename ... on Titled { heading } ... on Article { title likeCount viewerCanEdit } } }",
  "{ titled { heading ... on Poll { about { title } } ... on Quiz { kind: __typename answers } } }",
  "{ items { ... on Poll { myVote } } }",
  "{ items { ...Item } } fragment Item on Item { ... on Quiz { heading } ... on Poll { heading id } }",
  '{ items { ... on Article { title comments(after: "no cursor") { nodes { id } } } ... on Quiz { answers } } }',
  "{ items { ... on Article { id: title likeCount } } }",
])("answers as Apollo does: %s", async (query) => {
  for (const client of [member.at(gateway), gateway.guest, member.at(gateway)]) {
    expect(comparable(await client.send(query))).toEqual(comparable(await plain.run(client, query)));
  }
});
