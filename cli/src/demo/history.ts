import { anyOf, type Community, type Post, upTo } from "./community.ts";

const MINUTE_MS = 60_000;
const EVERYDAY_POSTS = 160;

/** An article, or with `articleId` a comment, as `hotboard import jsonl` reads it. */
export interface Row {
  id: string;
  articleId?: string;
  parentId?: string;
  title?: string;
  body: string;
  author: string;
  createdAt: string;
  likes: number;
  views?: number;
}

/** A community's past, by board: its written posts in the last hours, and everyday ones back through six weeks. */
export function makeHistory(community: Community): Map<string, Row[]> {
  const everyday = new Map(
    Array.from({ length: EVERYDAY_POSTS }, community.improvise).map((post) => [post.title, post]),
  );
  const dated = [
    ...community.posts.map((post, i) => ({ post, minutesAgo: 20 + i * 25 + upTo(25), likes: 16 - i })),
    ...[...everyday.values()].map((post, i) => ({
      post: { ...post, comments: community.reactions.filter(() => Math.random() < 0.2) },
      minutesAgo: 90 + 5 * i ** 2 + upTo(60),
      likes: upTo(4 + i / 4),
    })),
  ];
  const rows = new Map(community.boards.map(({ slug }) => [slug, [] as Row[]]));
  for (const [i, { post, minutesAgo, likes }] of dated.entries()) {
    rows.get(post.board)?.push(...rowsOf(post, `post-${i}`, minutesAgo, likes, community.handles));
  }
  return rows;
}

function rowsOf(post: Post, id: string, minutesAgo: number, likes: number, handles: string[]): Row[] {
  const { title, body, comments = [] } = post;
  const ago = (minutes: number): string => new Date(Date.now() - minutes * MINUTE_MS).toISOString();
  const author = anyOf(handles);
  const others = handles.filter((handle) => handle !== author);
  const ancestors: Row[] = [];

  const replies = comments.map((line, i) => {
    const depth = line.search(/[^>]/);
    return (ancestors[depth] = {
      id: `${id}-${i}`,
      articleId: id,
      parentId: ancestors[depth - 1]?.id,
      body: line.slice(depth).trim(),
      // A thread is a conversation between its starter and the article's author.
      author: depth % 2 === 1 ? author : (ancestors[depth - 2]?.author ?? anyOf(others)),
      createdAt: ago(minutesAgo - 2 * (i + 1)),
      likes: upTo(4),
    });
  });
  return [{ id, title, body, author, createdAt: ago(minutesAgo), likes, views: 8 + likes * 14 + upTo(30) }, ...replies];
}
