import { expect, it, vi } from "vitest";
import { domainOf, members } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const save = (kind, { id: userId }, id, liked = true) =>
  domainOf(site, "like").graph.context({}).stores.saveLike[kind]({ id, userId, liked });
const likers = async (kind, id) =>
  (await site.db.query(`SELECT user_id FROM likes.${kind}_like WHERE ${kind}_id = $1`, [id])).length;

/** Two members, and for each an article with a comment, both of which they have liked. */
async function populate() {
  return Promise.all(
    (await members(site, 2)).map(async (member) => {
      const article = await member.post();
      const comment = await member.comment(article);
      await Promise.all([save("article", member, article), save("comment", member, comment)]);
      return { member, article, comment };
    }),
  );
}

it.each([
  [
    "article",
    "its article",
    (tx, { article }) => tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [article]),
  ],
  [
    "comment",
    "its article",
    (tx, { article }) => tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [article]),
  ],
  [
    "article",
    "its sender",
    (tx, _, { member }) => tx.query("SELECT FROM account.user WHERE id = $1 FOR UPDATE", [member.id]),
  ],
  ["article", "its counter", (tx, { member }) => domainOf(site, "like").eraseUser(tx, member.id)],
  ["comment", "its counter", (tx, { member }) => domainOf(site, "like").eraseUser(tx, member.id)],
])("saves other likes while one %s like waits for a deletion that holds %s", async (kind, _, hold) => {
  const [held, free] = await populate();
  const other = await site.member();
  const { waiting } = await site.db.transaction(async (tx) => {
    await hold(tx, held, free);
    const saved = save(kind, free.member, held[kind]);
    // One shares its batch, and one comes after.
    await save(kind, other, free[kind]);
    await save(kind, other, free[kind], false);
    expect(await likers(kind, held[kind])).toBe(1);
    return { waiting: saved };
  });
  await waiting;
  expect(
    await site.db.query(`SELECT FROM likes.${kind}_like WHERE ${kind}_id = $1 AND user_id = $2`, [
      held[kind],
      free.member.id,
    ]),
  ).toHaveLength(1);
  expect(await domainOf(site, "like").check()).toEqual([]);
});

it("refuses a like that waited, once its article is gone", async () => {
  const [{ article }, free] = await populate();
  const { waiting } = await site.db.transaction(async (tx) => {
    await tx.query("DELETE FROM article.article WHERE id = $1", [article]);
    const refused = save("article", free.member, article).catch(({ extensions }) => extensions.code);
    await save("article", free.member, free.article);
    return { waiting: refused };
  });
  expect(await waiting).toBe("NOT_FOUND");
});

it("does not let a like that waited undo the unlike that overtook it", async () => {
  const [{ article }, free] = await populate();
  const { waiting } = await site.db.transaction(async (tx) => {
    await tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [article]);
    const saved = save("article", free.member, article);
    // Its pauses grow meanwhile.
    for (let i = 0; i < 30; i++) await save("article", free.member, free.article, i % 2 === 1);
    return { waiting: saved };
  });
  await Promise.all([waiting, save("article", free.member, article, false)]);
  expect(await likers("article", article)).toBe(1);
});

it("answers UNAVAILABLE when the row stays busy", async () => {
  const [{ article }, { member }] = await populate();
  await site.db.transaction(async (tx) => {
    await tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [article]);
    const realNow = performance.now.bind(performance);
    const startedAt = realNow();
    using _ = vi.spyOn(performance, "now").mockImplementation(() => realNow() + 20 * (realNow() - startedAt));
    await expect(member.like(article)).rejects.toThrow("UNAVAILABLE");
  });
});
