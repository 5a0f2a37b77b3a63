import { CREATE_CODE, PASSWORD } from "./operations.ts";

let worlds = 0;

/** A fresh board with an author's article and comment on it, and someone of every standing. */
export async function createWorld(site) {
  const n = ++worlds;
  const [author, other, moderator, admin] = await Promise.all(
    ["MEMBER", "MEMBER", "MODERATOR", "ADMIN"].map((role) => site.member({ role })),
  );
  const board = `board-${n}`;
  await admin.run(`mutation { createBoard(slug: "${board}", name: "A board") { id } }`);
  const articleId = await author.post({ board });
  const commentId = await author.comment(articleId);
  return {
    n,
    board,
    articleId,
    commentId,
    guest: site.guest(),
    author,
    other,
    moderator,
    admin,
    async report() {
      const reporter = await site.member();
      return (await reporter.run(`mutation { report(kind: ARTICLE, targetId: "${articleId}", reason: "spam") }`))
        .report;
    },
    /** Gives an article's author a notification. */
    async notify(id = articleId) {
      await (await site.member()).comment(id);
      await site.drained();
    },
    /** Leaves the client's session open, which no path of the product does. */
    async givePassword({ id }) {
      const donor = await site.member({ password: PASSWORD });
      await site.db.query(
        "UPDATE account.user SET password_hash = (SELECT password_hash FROM account.user WHERE id = $2) WHERE id = $1",
        [id, donor.id],
      );
    },
    async claimCode() {
      const issuer = await site.member({ role: "ADMIN" });
      return (await issuer.run(CREATE_CODE, { id: (await site.member()).id })).createClaimCode;
    },
  };
}
