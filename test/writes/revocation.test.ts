import { isLeafType } from "graphql";
import { afterAll, expect, it } from "vitest";
import { BAN, outcome, SET_ROLE, SIGN_OUT } from "../account/operations.ts";
import { startProvider } from "../account/provider.ts";
import { ACTIONS } from "../account/rules.ts";
import { schema } from "../account/served-schema.ts";
import { createWorld } from "../account/world.ts";
import { Client } from "../support/client.ts";
import { useSite } from "../support/site.ts";
import { lockArticle } from "./locking.ts";

const provider = await startProvider();
afterAll(() => provider[Symbol.asyncDispose]());
const site = useSite({ env: provider.env });

const mutations = Object.entries(ACTIONS)
  .filter(([field, [{ allowed }]]) => field.startsWith("Mutation.") && !allowed.includes("guest"))
  .map(([field, [{ allowed }, argsOf]]) => ({ name: field.slice("Mutation.".length), allowed, argsOf }));

/** The code with which a mutation fails when it follows `first` in one request. */
async function codeAfter(first, { name, argsOf }, role) {
  const world = await createWorld(site);
  const actor = world[role];
  const args = await argsOf?.(world, actor);
  const { type } = schema.getMutationType().getFields()[name];
  const field = `${name}${args ? `(${args})` : ""} ${isLeafType(type) ? "" : "{ __typename }"}`;
  const { data, errors } = await actor.send(`mutation { first: ${first(actor)} ${field} }`);
  expect(data.first).not.toBeNull();
  return errors?.[0].extensions.code;
}

it.each(mutations)("refuses $name after a sign-out in the same request", async (mutation) => {
  const role = mutation.allowed.includes("author") ? "author" : "admin";
  expect(await codeAfter(() => "signOut", mutation, role)).toBe("UNAUTHENTICATED");
});

it.each(mutations.filter(({ allowed }) => !allowed.includes("author")))(
  "refuses $name after a demotion in the same request",
  async (mutation) => {
    const demote = ({ id }) => `setRole(userId: "${id}", role: MEMBER) { id }`;
    expect(await codeAfter(demote, mutation, "admin")).toBe("FORBIDDEN");
  },
);

const comments = (articleIds) =>
  `mutation { ${articleIds.map((id, i) => `c${i}: createComment(input: { articleId: "${id}", body: "x" }) { id }`)} }`;
const countBy = async ({ id }) =>
  (await site.db.query("SELECT FROM comment.comment WHERE author_id = $1", [id])).length;

it.each([
  ["a ban", "FORBIDDEN", (admin, { id }) => admin.run(BAN, { id })],
  ["a sign-out", "UNAUTHENTICATED", (_, member) => member.run(SIGN_OUT)],
  ["a deletion", "UNAUTHENTICATED", (_, member) => member.run("mutation { deleteAccount(mode: KEEP_POSTS) }")],
])("refuses the rest of an outside member's request once %s has answered", async (subject, code, revoke) => {
  const { admin, author, articleId } = await createWorld(site);
  const locked = await author.post();
  const member = new Client(site.url, { token: await provider.signIn(subject) });
  member.id = (await member.run("{ me { id } }")).me.id;
  let request;
  {
    await using _lock = await lockArticle(site, locked);
    request = member.send(comments([articleId, locked, ...Array(27).fill(articleId)]));
    await expect.poll(() => countBy(member)).toBe(1);
    await revoke(admin, member);
  }
  expect((await request).errors.map(({ extensions }) => extensions.code)).toEqual(Array(28).fill(code));
});

it("bans a member who never stops writing, and stores nothing of theirs afterwards", async () => {
  const { admin, other, articleId } = await createWorld(site);
  const there = other.at(await site.addGateway());
  const writers = [other, there, other, there].map(async (client) => {
    while ((await outcome(client, comments(Array(10).fill(articleId)))) === "OK");
  });
  await expect.poll(() => countBy(other)).toBeGreaterThan(5);
  await admin.run(BAN, { id: other.id });
  const written = await countBy(other);
  await Promise.all(writers);
  expect(await countBy(other)).toBe(written);
});

it("lets only one of two admins demote the other", async () => {
  const [ann, bob] = [await site.member({ role: "ADMIN" }), await site.member({ role: "ADMIN" })];
  const demote = (actor, { id }) => outcome(actor, SET_ROLE, { id, role: "MEMBER" });
  expect((await Promise.all([demote(ann, bob), demote(bob, ann)])).toSorted()).toEqual(["FORBIDDEN", "OK"]);
});
