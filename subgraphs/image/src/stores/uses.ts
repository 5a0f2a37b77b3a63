/** Only its owner's posts keep an image alive: someone else who embeds it cannot undo a deletion or a removal. */
import type { DomainEvent, UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { GRACE } from "./images.ts";

const postsOf = (events: DomainEvent[]): [string[], string[]] => [
  events.map(({ articleId }) => articleId),
  events.map((event) => ("commentId" in event && event.commentId) || "0"),
];

/** Records that these posts hold the images that they name. */
export async function linkPosts(db: Queryable, events: DomainEvent[]): Promise<void> {
  if (events.length === 0) return;
  await db.query(
    `INSERT INTO image.image_use (image_id, article_id, comment_id)
     SELECT image_id, article_id, comment_id FROM unnest($1::bigint[], $2::bigint[]) event (article, comment),
       LATERAL (SELECT * FROM image.post WHERE article_id = article AND comment_id = comment OFFSET 0) post,
       image.ids_in(body) image_id,
       LATERAL (SELECT FROM image.image WHERE id = image_id AND owner_id = author_id FOR KEY SHARE) owned
     ORDER BY 1, 2, 3 ON CONFLICT DO NOTHING`,
    postsOf(events),
  );
}

/** These posts may have let go of images. An article stands for its comments too, which go when it does. */
export async function scheduleSweep(db: Queryable, events: DomainEvent[]): Promise<void> {
  if (events.length === 0) return;
  await db.query(
    `UPDATE image.image SET sweep_at = now() + ${GRACE} WHERE id = ANY(ARRAY(
       SELECT image_id FROM unnest($1::bigint[], $2::bigint[]) event (article, comment)
       JOIN image.image_use ON article_id = article AND comment IN (0, comment_id)
     ))`,
    postsOf(events),
  );
}

const usesBy = (authors: string): string => `
  SELECT image_id, article_id, comment_id FROM image.post, image.ids_in(body) image_id, image.image i
  WHERE author_id ${authors} AND i.id = image_id AND i.owner_id = author_id`;

const EVERY_USE = usesBy("IN (SELECT owner_id FROM image.image)");

const recording = (uses: string): string =>
  `INSERT INTO image.image_use (image_id, article_id, comment_id) ${uses} FOR KEY SHARE OF i ON CONFLICT DO NOTHING`;

export async function linkPostsBy(db: Queryable, author: UserId): Promise<void> {
  await db.query(recording(usesBy("= $1 AND EXISTS (SELECT FROM image.image WHERE owner_id = $1)")), [author]);
}

export async function relinkAll(db: Queryable): Promise<void> {
  await db.query(recording(EVERY_USE));
}

export async function countUnlinkedUses(db: Queryable): Promise<number> {
  const [missing] = await db.query<{ count: number }>(
    `SELECT count(*)::int FROM (${EVERY_USE} EXCEPT SELECT image_id, article_id, comment_id FROM image.image_use) missing`,
  );
  return missing!.count;
}
