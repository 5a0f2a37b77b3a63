import { escapeXml, XML_DECLARATION } from "@hotboard/subgraph-kit";

/** A longer body is left to its page, since readers refuse a feed of many megabytes. */
const LONGEST_CONTENT = 50_000;
const NEVER = new Date(0).toISOString();

export interface FeedArticle {
  id: string;
  title: string;
  excerpt: string;
  bodyHtml: string;
  createdAt: string;
  editedAt: string | null;
  author: { name: string } | null;
  board: { slug: string; name: string };
}

export interface Feed {
  origin: string;
  siteName: string;
  /** Left out for the whole site's feed. */
  board?: { slug: string; name: string; description: string | null };
  articles: FeedArticle[];
}

const element = (name: string, text: string | null | undefined): string =>
  text ? `<${name}>${escapeXml(text)}</${name}>` : "";
const authorNamed = (name: string): string => `<author>${element("name", name)}</author>`;
const link = (rel: string, type: string, href: string): string =>
  `<link rel="${rel}" type="${type}" href="${escapeXml(href)}"/>`;
const lines = (...parts: string[]): string => parts.filter(Boolean).join("\n");
const updatedAt = ({ editedAt, createdAt }: FeedArticle): string => editedAt ?? createdAt;

export function toAtom({ origin, siteName, board, articles }: Feed): string {
  const page = board ? `${origin}/boards/${encodeURIComponent(board.slug)}` : `${origin}/`;
  const self = board ? `${page}/feed.xml` : `${page}feed.xml`;
  return lines(
    `${XML_DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom">`,
    element("id", self),
    element("title", board ? `${board.name} · ${siteName}` : siteName),
    element("subtitle", board?.description),
    link("self", "application/atom+xml", self),
    link("alternate", "text/html", page),
    element("updated", articles.map(updatedAt).toSorted().at(-1) ?? NEVER),
    // Atom wants an author for every entry, and takes this one where an article has none.
    authorNamed(siteName),
    ...articles.map((article) => entry(article, `${origin}/articles/${article.id}`)),
    "</feed>\n",
  );
}

function entry(article: FeedArticle, page: string): string {
  const { title, author, board, excerpt, bodyHtml, createdAt } = article;
  return lines(
    "<entry>",
    element("id", page),
    element("title", title),
    link("alternate", "text/html", page),
    element("published", createdAt),
    element("updated", updatedAt(article)),
    author ? authorNamed(author.name) : "",
    `<category term="${escapeXml(board.slug)}" label="${escapeXml(board.name)}"/>`,
    element("summary", excerpt),
    bodyHtml.length > LONGEST_CONTENT
      ? ""
      : `<content type="html">${escapeXml(withAbsoluteAddresses(bodyHtml, page))}</content>`,
    "</entry>",
  );
}

/**
 * Not all readers follow `xml:base`. In rendered HTML a "<" always opens a tag, an address is its tag's first
 * attribute, and the references in a path or a query pass through the URL parser unchanged.
 */
function withAbsoluteAddresses(html: string, page: string): string {
  return html.replaceAll(/(<a href="|<img src=")([^"]*)/g, (whole, opening: string, address: string) =>
    URL.canParse(address) ? whole : opening + (URL.parse(address, page)?.href ?? address),
  );
}
