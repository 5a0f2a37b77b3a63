import { hash } from "node:crypto";
import { type ArticleId, notFound, requireText } from "@hotboard/core";
import type { Context } from "../context.ts";
import type { ViewReceiptModel } from "../models.ts";
import type { View } from "../stores/pending.ts";

const READER_ID = { min: 1, max: 200 };

export async function recordView(context: Context, id: ArticleId, readerId: string | null): Promise<ViewReceiptModel> {
  const { stores, scope, viewer, userAgent } = context;
  if (readerId !== null) requireText("readerId", readerId, READER_ID);
  if (!(await stores.liveArticles.get(id, scope))) throw notFound("articleId", "article");
  const isPerson = viewer !== null || !stores.crawlers.memo(userAgent);
  return { counted: isPerson && (await stores.views.record(viewOf(context, id, readerId))), article: { id } };
}

/** Keyed, and different for each article, so that Redis shows neither an address nor what one person has read. */
function viewOf({ stores, viewer, address }: Context, articleId: ArticleId, readerId: string | null): View {
  // Cut short, a hash that starts with the key cannot be extended, and it costs a fraction of an HMAC.
  const keyed = (text: string): string => hash("sha256", `${stores.secret} view ${text}`, "base64url").slice(0, 22);
  const addressAtArticle = keyed(`${articleId} address ${address}`);
  const who = viewer ? `user ${viewer.id}` : readerId && `guest ${readerId}`;
  return {
    articleId,
    reader: who ? keyed(`${articleId} ${who}`) : addressAtArticle,
    selfNamed: !viewer && readerId !== null,
    address: keyed(`address ${address}`),
    addressAtArticle,
  };
}
