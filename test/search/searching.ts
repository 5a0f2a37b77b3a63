import { drain } from "@hotboard/workers";

export const SEARCH = `query ($query: String!, $board: String, $author: String, $scope: SearchScope! = TITLE_AND_BODY,
    $order: SearchOrder! = RELEVANCE, $first: Int! = 30, $after: String) {
  search(query: $query, board: $board, author: $author, scope: $scope, order: $order, first: $first, after: $after) {
    approximate
    nodes { article { id } comment { id } title { text match } snippet { text match } }
    edges { cursor }
    pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
  }
}`;

export const idsOf = ({ nodes }) => nodes.map(({ article, comment }) => (comment ?? article).id);

/** Highlighted parts in [brackets]. */
export const shown = (parts) => parts.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

let requests = 0;
let boards = 0;

/** Tools for a site whose workers are not running, so that a test decides when the index learns of a change. */
export function searchTools(site) {
  const domain = () => site.hotboard.domains.all.find(({ name }) => name === "search");

  /** A selection of its own takes each request past the gateway's cache. */
  async function search(query, args = {}) {
    const operation = SEARCH.replace("pageInfo {", `request${++requests}: approximate pageInfo {`);
    return (await site.guest().run(operation, { query, ...args })).search;
  }

  async function index() {
    for (const consumer of domain().consumers) await drain(site.db, consumer);
  }

  async function allPages(query, args = {}, betweenPages = async () => {}) {
    const ids = [];
    for (let after, more = true; more; await betweenPages()) {
      const page = await search(query, { ...args, after });
      ids.push(...idsOf(page));
      ({ endCursor: after, hasNextPage: more } = page.pageInfo);
    }
    return ids;
  }

  /** A board of its own, so that a test sees only its own posts. */
  async function newBoard() {
    const slug = `board-${++boards}`;
    const admin = await site.member({ role: "ADMIN" });
    await admin.run("mutation ($slug: String!) { createBoard(slug: $slug, name: $slug) { id } }", { slug });
    return {
      slug,
      admin,
      post: (body, title = "-", author = admin) => author.post({ board: slug, title, body }),
      search: (query, args = {}) => search(query, { board: slug, ...args }),

      /** The ids of the posts that hold the whole query. */
      async exact(query, args = {}) {
        const page = await search(query, { board: slug, ...args });
        return page.approximate ? [] : idsOf(page);
      },

      /** Many posts, oldest first, as an import leaves them. Returns their ids. */
      async load(bodies) {
        const rows = await site.db.query(
          `WITH added AS (
             INSERT INTO article.article (id, board_id, title, body, created_at)
             SELECT core.next_id(), (SELECT id FROM article.board WHERE slug = $1), '-', body, now()
             FROM unnest($2::text[]) body RETURNING id
           ), announced AS (
             INSERT INTO core.outbox (consumer, type, article_id)
             SELECT 'search-bulk-articles', 'article.imported', id FROM added
           )
           SELECT id FROM added ORDER BY id`,
          [slug, bodies],
        );
        return rows.map(({ id }) => id);
      },
    };
  }

  async function runSchedule(name) {
    await domain()
      .schedules.find((schedule) => schedule.name === name)
      .run();
  }

  return { domain, search, index, allPages, newBoard, runSchedule };
}

export async function edit(author, id, input) {
  const { article } = await author.run("query ($id: ID!) { article(id: $id) { version } }", { id });
  await author.run(
    "mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }",
    {
      id,
      input: { ...input, expectedVersion: article.version },
    },
  );
}

export const deleteArticle = (author, id) => author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });

export const setRemoved = (moderator, id, removed) =>
  moderator.run(
    `mutation ($id: ID!, $removed: Boolean!) { setArticleRemoved(id: $id, removed: $removed, reason: "Spam") }`,
    {
      id,
      removed,
    },
  );
