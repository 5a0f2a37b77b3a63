import { compareIds } from "@hotboard/core";

const serialOf = (title) => Number(title.split(" ")[1]);

/**
 * Call before a read is sent. The result lists what the answer shows that is older than a write which had been
 * acknowledged by then. A field that is null for an outage shows nothing.
 */
export function beginRead(articles) {
  const startedAt = performance.now();
  const newest = articles.map(({ id }) => id).reduce((a, b) => (compareIds(a, b) > 0 ? a : b));
  const before = new Map(
    articles.map((article) => [
      article.id,
      { article, serial: serialOf(article.title), comments: article.comments.size, likers: new Set(article.likers) },
    ]),
  );

  function* staleIn({ id, title, likeCount, commentCount }) {
    if (!before.has(id)) return;
    const { article, serial, comments, likers } = before.get(id);
    if (serialOf(title) < serial) yield `article ${id} showed an old title`;
    if (commentCount != null && commentCount < comments) yield `article ${id} showed too few comments`;
    // A like that was under way during the read may or may not be in it.
    const overlapping = article.likeEndedAt.keys().filter((member) => article.likeEndedAt.get(member) >= startedAt);
    const unsure = article.unsettled.union(new Set(overlapping));
    const [least, most] = [likers.difference(unsure).size, likers.union(unsure).size];
    if (likeCount != null && (likeCount < least || likeCount > most)) yield `article ${id} showed an old like count`;
  }

  return ({ done, hotArticles }) => {
    const shown = [...(done?.nodes ?? [done]), ...(hotArticles ?? []).map(({ article }) => article)].filter(Boolean);
    const lacksNewest = done?.nodes && compareIds(done.nodes[0].id, newest) < 0;
    return [
      ...(lacksNewest ? ["a list lacked the newest article"] : []),
      ...shown.flatMap((each) => [...staleIn(each)]),
    ];
  };
}
