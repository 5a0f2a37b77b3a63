import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { importPosts } from "@hotboard/transfer";

let boards = 0;

/** Writes files into a new folder, and returns the folder. */
export async function writeFiles(site, files) {
  const folder = await mkdtemp(join(site.dir, "input-"));
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return folder;
}

/** Imports a file's content, or a folder's files, into a board of its own unless one is named. */
export async function importContent(site, format, content, { name = `posts.${format}`, ...options } = {}) {
  const isFolder = format === "stackexchange";
  const folder = await writeFiles(site, isFolder ? content : { [name]: content });
  const { board = `board-${++boards}` } = options;
  const report = await importPosts(site.hotboard, {
    format,
    path: isFolder ? folder : join(folder, name),
    ...options,
    board,
  });
  return { board, report, text: String(report), articles: () => articlesOf(site, board) };
}

/** A board's articles through the API, oldest first. */
export async function articlesOf(
  site,
  board,
  fields = "id title body createdAt author { id name } likeCount viewCount commentCount",
) {
  const all = [];
  for (let after = null; ;) {
    const { articles } = await site.guest().run(
      `query ($board: String, $after: String) { articles(board: $board, first: 50, after: $after) {
        nodes { ${fields} } pageInfo { hasNextPage endCursor }
      } }`,
      { board, after },
    );
    all.push(...(articles?.nodes ?? []));
    if (!articles?.pageInfo.hasNextPage) return all.toReversed();
    after = articles.pageInfo.endCursor;
  }
}

export async function commentsOf(site, id, after = null) {
  const { article } = await site.guest().run(
    `query ($id: ID!, $after: String) { article(id: $id) { comments(first: 100, after: $after) {
      nodes { id depth body deleted likeCount createdAt author { id name } } pageInfo { hasNextPage endCursor }
    } } }`,
    { id, after },
  );
  const { nodes, pageInfo } = article.comments;
  return pageInfo.hasNextPage ? [...nodes, ...(await commentsOf(site, id, pageInfo.endCursor))] : nodes;
}

/** A thread in reading order, with a dash for each level. */
export async function outlineOf(site, id) {
  return (await commentsOf(site, id)).map(({ depth, body }) => "-".repeat(depth) + (body ?? "(gone)"));
}

export async function findImported(site, variables) {
  const { importedArticle } = await site
    .guest()
    .run(
      "query ($board: String, $sourceId: String, $url: String) { importedArticle(board: $board, sourceId: $sourceId, url: $url) { id title body bodyHtml } }",
      variables,
    );
  return importedArticle;
}

/** Where a path redirects to for good, if anywhere. */
export async function redirectOf(site, path) {
  const response = await site.guest().fetch(path, { redirect: "manual" });
  await response.arrayBuffer();
  return response.status === 301 ? response.headers.get("location") : null;
}

/** How many rows the tables that an import writes have. */
export async function rowCounts(site) {
  const tables = ["article.board", "article.article", "article.source", "comment.comment", "account.user"];
  return site.db.query(`SELECT ${tables.map((table) => `(SELECT count(*) FROM ${table}) AS "${table}"`)}`);
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
