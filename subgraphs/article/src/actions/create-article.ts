import {
  type ArticleId,
  forbidden,
  hasRole,
  limits,
  notFound,
  requireLine,
  requireText,
  type Viewer,
} from "@hotboard/core";
import { appendEvent, type GroupWrite, lockUnlessBusy, nextIds, type Transaction, writeOnce } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { BodyFormat, CreateArticleInput } from "../generated/resolvers.ts";
import { ARTICLE_COLUMNS, type ArticleRow, selectArticles } from "../stores/articles.ts";
import { lockBoards, type LockedBoard } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

interface Draft {
  author: Viewer;
  content: { board: string; title: string; body: string; format: BodyFormat };
  idempotencyKey: string | null;
}

export function createArticle(context: Context, input: CreateArticleInput): Promise<ArticleRow> {
  const author = requireMember(context);
  const title = requireLine("title", input.title, limits.title);
  const body = requireText("body", input.body, limits.body);
  const key = input.idempotencyKey;
  const idempotencyKey = key == null ? null : requireText("idempotencyKey", key, limits.idempotencyKey);
  const content = { board: input.board, title, body, format: input.format ?? "MARKDOWN" };
  return context.stores.insertArticle({ author, content, idempotencyKey });
}

export const insertArticles: GroupWrite<Draft, { boards: LockedBoard[]; busy: Set<string> }, ArticleRow> = {
  writerOf: ({ author }) => author,
  async lock(tx, drafts, skipAll) {
    const slugs = new Set(drafts.map(({ content }) => content.board));
    const busy = skipAll ? await lockUnlessBusy(tx, "article.board", "slug", slugs) : new Set<string>();
    return { boards: await lockBoards(tx, { slugs: [...slugs.difference(busy)] }), busy };
  },
  isBusy: ({ content }, { busy }) => busy.has(content.board),
  async write(tx, drafts, { boards }) {
    const ids = await nextIds<ArticleId>(tx, drafts.length);
    const attempts = drafts.map((draft, i) => {
      const board = boards.find(({ slug }) => slug === draft.content.board);
      return { ...draft, id: ids[i]!, authorId: draft.author.id, board, refusal: refusalOf(draft.author, board) };
    });
    return writeOnce<ArticleRow, (typeof attempts)[number]>(tx, attempts, {
      noun: "article",
      insert: (accepted) =>
        writeArticles(
          tx,
          accepted.map(({ id, board, authorId, content }) => ({ id, boardId: board!.id, authorId, ...content })),
        ),
      select: (earlier) => selectArticles(tx, earlier),
    });
  },
};

function refusalOf(author: Viewer, board: LockedBoard | undefined): Error | null {
  if (!board) return notFound("board", "board");
  if (hasRole(author, board.postingRole)) return null;
  return forbidden(`Only ${board.postingRole.toLowerCase()}s may post on this board.`, { reason: "ROLE_REQUIRED" });
}

type NewArticle = Pick<ArticleRow, "id" | "boardId" | "authorId" | "title"> & { body: string; format: BodyFormat };

async function writeArticles(tx: Transaction, articles: NewArticle[]): Promise<ArticleRow[]> {
  const rows = await tx.query<ArticleRow>(
    `INSERT INTO article.article (id, board_id, author_id, title, body, format, created_at)
     SELECT id, "boardId", "authorId", title, body, format, to_timestamp((id >> 20) / 1000.0)
     FROM json_to_recordset($1) AS a (id bigint, "boardId" bigint, "authorId" bigint, title text, body text, format text)
     RETURNING ${ARTICLE_COLUMNS}`,
    [JSON.stringify(articles)],
  );
  for (const [boardId, added] of Map.groupBy(rows, (row) => row.boardId)) {
    await countInRanges(
      tx,
      boardId,
      added.map(({ id }) => id),
      1,
    );
  }
  for (const { id } of rows) appendEvent(tx, { type: "article.created", articleId: id });
  return rows;
}
