import { HotboardError, type Settings } from "@hotboard/core";
import { documentRoute, type Route } from "@hotboard/subgraph-kit";
import { decodeSegment } from "../web/pages.ts";
import { type Feed, type FeedArticle, toAtom } from "./atom.ts";

const ENTRIES = 30;
const NODES = "nodes { id title excerpt bodyHtml createdAt editedAt author { name } board { slug name } }";
const SITE_QUERY = `{ articles(first: ${ENTRIES}) { ${NODES} } }`;
const BOARD_QUERY = `query ($slug: String!) {
  board(slug: $slug) { slug name description }
  articles(board: $slug, first: ${ENTRIES}) { ${NODES} }
}`;

interface FeedData {
  board?: Feed["board"] | null;
  articles: { nodes: FeedArticle[] } | null;
}

/** A feed is a guest's query, so it holds what a guest may read, and is as fresh as the API. */
export function feedRoute(settings: Settings): Route {
  return documentRoute(settings, {
    path: /^(?:\/boards\/([^/]+))?\/feed\.xml$/,
    mediaType: "application/atom+xml",
    async write(origin, [segment], query) {
      const { data, errors } = await (segment
        ? query(BOARD_QUERY, { slug: decodeSegment(segment) })
        : query(SITE_QUERY, {}));
      // A reader would store a partial feed as the truth, and may drop one that answers 404.
      if (errors?.some(({ extensions }) => extensions?.code !== "BAD_USER_INPUT"))
        throw new HotboardError("UNAVAILABLE", "The feed cannot be read just now. Try again shortly.");
      const { board, articles } = (data ?? {}) as Partial<FeedData>;
      if (!articles || board === null) return null;
      return toAtom({ origin, siteName: settings.siteName, board, articles: articles.nodes });
    },
  });
}
