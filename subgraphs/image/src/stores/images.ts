import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, tagKind, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import { LRUCache } from "lru-cache";

/** How long an image is kept after its last post. The daily quota counts rows, so this must be a day or more. */
export const GRACE = "interval '24 hours'";

export const DRAFT_LIFETIME = "interval '30 days'";

/** For the image `i`: it is recent and no post has held it yet, so a draft may. */
export const IS_DRAFT = `(created_at > now() - ${DRAFT_LIFETIME}
  AND (SELECT 1 FROM image.image_use WHERE image_id = i.id LIMIT 1) IS NULL)`;

export interface VisibleImage {
  id: string;
  format: string;
  /** In bytes. */
  length: number;
  ownerId: UserId;
  /** Where a live post shows it. Null for a preview: a new upload that no post has held yet. */
  articleId: ArticleId | null;
}

const imageTag = tagKind("image");

/** The images that may be served. A preview may have been posted since, so any change could be that post's end. */
export function visibleImageCache(db: Queryable, caches: Caches): Cache<string, VisibleImage> {
  return caches({
    name: "visible-image",
    maxMegabytes: 4,
    tags: (id, image) =>
      image?.articleId
        ? [tags.article(image.articleId), tags.comments(image.articleId), imageTag(id)]
        : [tags.anything],
    load: async (ids) =>
      byId(
        await db.query<VisibleImage>(
          `SELECT id, format, length(bytes), owner_id AS "ownerId", article_id AS "articleId" FROM image.image i
           LEFT JOIN LATERAL (SELECT article_id FROM image.holder WHERE image_id = i.id AND live LIMIT 1) shown ON true
           WHERE id = ANY($1) AND (article_id IS NOT NULL OR ${IS_DRAFT})`,
          [ids],
        ),
      ),
  });
}

export const PIECE_BYTES = 256 * 1024;

/** By id and offset, with a space between. Bytes never change, so they need no tags. Readers share a load. */
export function imagePieces(db: Queryable): LRUCache<string, Buffer> {
  return new LRUCache({
    maxSize: 24 * 2 ** 20,
    sizeCalculation: (bytes) => bytes.length + 200,
    ignoreFetchAbort: true,
    async fetchMethod(key) {
      const [piece] = await db.query<{ bytes: Buffer }>(
        `SELECT substring(bytes FROM $2::int + 1 FOR ${PIECE_BYTES}) AS bytes FROM image.image WHERE id = $1`,
        key.split(" "),
      );
      return piece?.bytes;
    },
  });
}
