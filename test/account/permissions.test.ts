import { isDeepStrictEqual } from "node:util";
import { getNamedType } from "graphql";
import { describe, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { BAN } from "./operations.ts";
import { ACTIONS, ACTORS, CONTENTS, SIGHTS } from "./rules.ts";
import { fields, selectionOf } from "./served-schema.ts";
import { createWorld } from "./world.ts";

const site = useSite();

const contents = Object.entries(CONTENTS).flatMap(([type, names]) => names.split(" ").map((name) => `${type}.${name}`));
const BANNED = { banned: "author", bannedAdmin: "admin" };

/** Bans the world's author or admin if the actor is one of the banned. */
async function enter(world, actor) {
  const client = world[BANNED[actor] ?? actor];
  if (BANNED[actor]) await (await site.member({ role: "ADMIN" })).run(BAN, { id: client.id });
  return client;
}

const traces = () =>
  site.db.query("SELECT count(*) AS changed, (SELECT count(*) FROM core.audit_entry) AS audited FROM core.change_feed");

it("has exactly one rule for every mutation and every private field", () => {
  const needed = fields.filter(({ shared, parent }) => !shared || parent === "Mutation").map(({ path }) => path);
  expect([...Object.keys(ACTIONS), ...Object.keys(SIGHTS), ...contents].toSorted()).toEqual(needed.toSorted());
});

it("hands out no private object through a shared field", () => {
  const leaks = fields.filter(({ shared, type }) => shared && getNamedType(type).name in CONTENTS);
  expect(leaks.map(({ path }) => path)).toEqual([]);
});

describe("lets in only those allowed:", () => {
  it.each(Object.entries(ACTIONS))("%s", async (path, [{ allowed }, argumentsFor]) => {
    const { parent, name, type } = fields.find((field) => field.path === path);
    const selection = selectionOf(type, 4, (field) => contents.includes(field.path));
    const outcomes = {};
    let world;
    for (const actor of ACTORS) {
      world ??= await createWorld(site);
      const args = await argumentsFor?.(world, world[BANNED[actor] ?? actor]);
      const client = await enter(world, actor);
      // Workers leave traces too.
      await site.drained();
      const before = await traces();
      const { data, errors } = await client.send(
        `${parent.toLowerCase()} { ${name}${args ? `(${args})` : ""} ${selection} }`,
      );
      outcomes[actor] = errors?.[0].extensions.code ?? (data[name] === null ? "null" : "allowed");
      if (errors && !isDeepStrictEqual([data?.[name] ?? null, await traces()], [null, before]))
        outcomes[actor] = "refused, but with an effect";
      if (BANNED[actor] || (!errors && parent === "Mutation")) world = undefined;
    }
    const expected = (actor) =>
      allowed.includes(actor) ? "allowed" : actor === "guest" ? "UNAUTHENTICATED" : "FORBIDDEN";
    expect(outcomes).toEqual(Object.fromEntries(ACTORS.map((actor) => [actor, expected(actor)])));
  });
});

describe("shows only those allowed:", () => {
  it.each(Object.entries(SIGHTS))("%s", async (_, [{ allowed }, prepare, sees]) => {
    const world = await createWorld(site);
    const query = await prepare(world);
    const seers = [];
    // One world and one query for all, so that an answer cached for one would reach the next.
    for (const actor of [...ACTORS, "guest"]) {
      const client = await enter(world, actor);
      const data = query.startsWith("subscription") ? await firstPush(client, query) : await client.run(query);
      if (sees(data, client)) seers.push(actor);
    }
    expect(seers).toEqual(allowed);
  });
});

async function firstPush(client, query) {
  await using live = subscribe(client, query);
  await expect.poll(() => live.data ?? live.failure).toBeDefined();
  return live.data;
}

it.each(["setArticleRemoved", "setArticlePinned", "setArticleLocked", "moveArticle", "setCommentRemoved"])(
  "keeps a moderator from %s on an admin's post",
  async (name) => {
    const world = await createWorld(site);
    world.articleId = await world.admin.post({ board: world.board });
    world.commentId = await world.admin.comment(world.articleId);
    const { type } = fields.find(({ path }) => path === `Mutation.${name}`);
    const mutation = `mutation { ${name}(${ACTIONS[`Mutation.${name}`][1](world)}) ${selectionOf(type, 1)} }`;
    expect(await world.moderator.failure(mutation)).toMatchObject({ code: "FORBIDDEN" });
    await world.admin.run(mutation);
  },
);
