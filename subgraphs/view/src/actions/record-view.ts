import { createHmac } from "node:crypto";
import { type ArticleId, notFound } from "@hotboard/core";
import { isbot } from "isbot";
import type { Context } from "../context.ts";
import type { ViewReceiptModel } from "../models.ts";

export async function recordView(context: Context, id: ArticleId): Promise<ViewReceiptModel> {
  const { stores, scope, userAgent } = context;
  if (!(await stores.liveArticles.get(id, scope))) throw notFound("articleId", "article");
  const counted = !isbot(userAgent) && (await stores.views.record({ articleId: id, reader: readerOf(context, id) }));
  return { counted, article: { id } };
}

/** Keyed, and different for each article, so that Redis shows neither an address nor what one person has read. */
function readerOf({ stores, viewer, address }: Context, id: ArticleId): string {
  const who = viewer ? `user ${viewer.id}` : `guest ${address}`;
  return createHmac("sha256", stores.secret).update(`view ${id} ${who}`).digest("base64url").slice(0, 22);
}
