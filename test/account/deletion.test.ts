import { describe, expect, it } from "vitest";
import { importArticles } from "../support/counters.ts";
import { useSite } from "../support/site.ts";
import { CREATE_CODE, DELETE_ACCOUNT, ME, outcome, PASSWORD, SIGN_IN, UPDATE_PROFILE } from "./operations.ts";

const site = useSite();

const THREAD = `query ($id: ID!) {
  article(id: $id) { title body author { name } likeCount commentCount comments { nodes { deleted body author { name } } } }
}`;
const SEARCH = `query ($word: String!, $name: String!) {
  byText: search(query: $word) { nodes { article { author { name } } } }
  byName: search(query: $word, author: $name) { nodes { article { id } } }
  user(name: $name) { id }
}`;

/** The tables in which any row holds this text. */
async function tablesHolding(text) {
  const tables = await site.db.query(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const holding = [];
  for (const { name } of tables) {
    const rows = await site.db.query(`SELECT FROM ${name} t WHERE strpos(t::text, $1) > 0 LIMIT 1`, [text]);
    if (rows.length > 0) holding.push(name);
  }
  return holding;
}

describe.each([
  ["KEEP_POSTS", "walrus"],
  ["DELETE_POSTS", "narwhal"],
])("with %s", (mode, word) => {
  it("keeps other people's replies, and clears the name from caches, search and every table", async () => {
    const name = `떠나는${word.length}`;
    const [leaver, stayer] = [await site.member({ name }), await site.member()];
    await leaver.run(UPDATE_PROFILE, { bio: `${name}의 소개` });
    const answered = await leaver.post({ title: word, body: "Mine." });
    const unanswered = await leaver.post({ title: word, idempotencyKey: "a key" });
    await stayer.comment(answered, { body: "An answer." });
    const theirs = await stayer.post();
    await stayer.comment(theirs, { parentId: await leaver.comment(theirs, { body: word }), body: "A reply." });
    await leaver.like(theirs);
    await leaver.run(`mutation { report(kind: ARTICLE, targetId: "${theirs}", reason: "spam") }`);
    await site.drained();

    const reader = site.guest().at(await site.addGateway());
    const thread = async (id) => (await reader.run(THREAD, { id })).article;
    const everything = () =>
      Promise.all([...[answered, unanswered, theirs].map(thread), reader.run(SEARCH, { word, name })]);
    const before = await everything();
    expect(before.map((answer) => JSON.stringify(answer).includes(name))).toEqual([true, true, true, true]);

    await leaver.run(DELETE_ACCOUNT, { mode });

    const after = await everything();
    const keeping = mode === "KEEP_POSTS";
    const from = (body) => ({ deleted: false, body, author: { name: stayer.name } });
    expect(after).toMatchObject([
      { author: null, body: keeping ? "Mine." : "", comments: { nodes: [from("An answer.")] } },
      keeping ? { author: null, title: word } : null,
      {
        commentCount: keeping ? 2 : 1,
        comments: { nodes: [{ deleted: !keeping, body: keeping ? word : null, author: null }, from("A reply.")] },
      },
      { user: null, byName: { nodes: [] }, byText: { nodes: keeping ? [{}, {}] : [] } },
    ]);
    expect(JSON.stringify(after)).not.toContain(name);
    expect(await outcome(leaver.at(reader), ME)).toBe("UNAUTHENTICATED");

    await site.drained();
    // The change feed keeps the bare id, as a cache tag, until it is pruned.
    expect([await tablesHolding(name), await tablesHolding(leaver.id)]).toEqual([[], ["core.change_feed"]]);
    expect((await tablesHolding(word)).length > 0).toBe(keeping);
    expect(await site.differences()).toEqual([]);
    expect((await site.member({ name })).id).not.toBe(leaver.id);
  });

  it("leaves nothing in the name of a member who was writing at that moment", async () => {
    const member = await site.member();
    const id = await (await site.member()).post();
    const writes = () => [member.post(), member.comment(id), member.like(id)].map((write) => write.catch(String));
    const results = await Promise.all([...writes(), member.run(DELETE_ACCOUNT, { mode }), ...writes(), ...writes()]);
    expect(JSON.stringify(results)).not.toMatch(/INTERNAL_SERVER_ERROR|UNAVAILABLE/);
    await site.drained();
    expect(await tablesHolding(member.id)).toEqual(["core.change_feed"]);
  });

  it("lets others write while many posts go, and finishes a deletion that was cut short", async () => {
    const [leaver, stayer] = [await site.member(), await site.member()];
    const articles = await importArticles(
      site,
      "general",
      Array.from({ length: 600 }, () => ({})),
    );
    const ids = articles.map(({ id }) => id);
    await site.db.query("UPDATE article.article SET author_id = $1 WHERE id = ANY($2)", [leaver.id, ids]);
    const theirs = await stayer.post();
    for (let i = 0; i < 6; i++) await Promise.all(Array.from({ length: 100 }, () => leaver.comment(theirs)));
    const reader = site.guest().at(await site.addGateway());
    const authorOf = async (id) => (await reader.run(THREAD, { id })).article?.author ?? null;
    expect(await authorOf(ids[0])).toEqual({ name: leaver.name });

    // The deletion gets as far as this lock on the newest article, and its connection is ended there.
    await site.db.transaction(
      async (tx) => {
        await tx.query("SELECT FROM article.article WHERE id = $1 FOR SHARE", [ids.at(-1)]);
        const [{ pid }] = await tx.query("SELECT pg_backend_pid() AS pid");
        const deletion = outcome(leaver, DELETE_ACCOUNT, { mode });
        const blocked = () =>
          site.db.query("SELECT pid FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))", [pid]);
        await expect.poll(blocked).toHaveLength(1);
        expect(await authorOf(ids[0])).toBeNull();
        await Promise.all([stayer.post(), stayer.comment(theirs)]);
        const end = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))";
        await expect.poll(() => site.db.query(end, [pid])).toHaveLength(1);
        expect(await deletion).toBe("UNAVAILABLE");
      },
      { long: true },
    );
    expect(await authorOf(ids.at(-1))).toEqual({ name: leaver.name });

    await leaver.run(DELETE_ACCOUNT, { mode });
    expect((await reader.run(THREAD, { id: theirs })).article.commentCount).toBe(mode === "KEEP_POSTS" ? 601 : 1);
    await site.drained();
    expect(await tablesHolding(leaver.id)).toEqual(["core.change_feed"]);
    expect(await site.differences()).toEqual([]);
  });
});

it("asks for the password of an account that has one, and loses nothing without it", async () => {
  const member = await site.member({ password: PASSWORD });
  await (await site.member({ role: "ADMIN" })).run(CREATE_CODE, { id: member.id });
  for (const password of [null, "a guess"]) {
    expect(await member.failure(DELETE_ACCOUNT, { password })).toMatchObject({
      code: "BAD_USER_INPUT",
      field: "password",
    });
  }
  await member.run(DELETE_ACCOUNT, { password: PASSWORD });
  expect(await outcome(site.guest(), SIGN_IN, { name: member.name, password: PASSWORD })).toBe("UNAUTHENTICATED");
});
