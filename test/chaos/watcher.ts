import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../support/client.ts";
import { subscribe } from "../support/socket.ts";

const COUNTS = "subscription ($id: ID!) { article(id: $id) { likeCount commentCount } }";
const COMMENTS = `subscription ($id: ID!, $after: String) {
  commentChanged(articleId: $id, after: $after) { cursor commentId }
}`;

/** A reader who keeps one article open on a gateway, and reconnects with the last cursor when the socket closes. */
export async function startWatcher(gateway, id) {
  const seen = { name: gateway.name, id, counts: undefined, commentIds: [] };
  let { after } = await new Client(gateway.url).run("query ($id: ID!) { after: commentCursor(articleId: $id) }", {
    id,
  });
  let stopping = false;

  async function follow(query, variables, take) {
    for (; !stopping; await sleep(100)) {
      if (!gateway.url) continue;
      await using live = subscribe(new Client(gateway.url), query, variables());
      while (!stopping && !live.closed && !live.failure) {
        await sleep(50);
        for (const { data } of live.results.splice(0)) take(data);
      }
    }
  }

  const following = Promise.all([
    follow(
      COUNTS,
      () => ({ id }),
      ({ article }) => (seen.counts = article),
    ),
    follow(
      COMMENTS,
      () => ({ id, after }),
      ({ commentChanged }) => {
        after = commentChanged.cursor;
        seen.commentIds.push(commentChanged.commentId);
      },
    ),
  ]);
  return Object.assign(seen, {
    async [Symbol.asyncDispose]() {
      stopping = true;
      await following;
    },
  });
}
