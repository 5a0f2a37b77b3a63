import { randomUUID } from "node:crypto";
import { anyOf, type Community } from "./community.ts";
import { type Visitor, visitor } from "./visitor.ts";

/** How many steps the crowd spends on one article before another catches its eye. */
const STEPS_PER_WAVE = 20;
const WAVES_PER_POST = 30;
/** Guests come back, each with the id that their browser has kept. */
const READER_IDS = Array.from({ length: 5000 }, () => randomUUID());

export interface Circle {
  community: Community;
  members: Visitor[];
}

interface Article {
  id: string;
  board: { slug: string };
}

interface FrontPage {
  hotArticles: { article: Article }[];
  articles: { nodes: Article[] };
}

/** Returns a function that makes the simulated readers do one more thing. */
export function createCrowd(url: string, circles: Circle[]): () => Promise<void> {
  const everyone = circles.flatMap(({ members }) => members);
  let steps = 0;
  let ranked: Article[] = [];
  let rising: Article | undefined;

  async function startWave(): Promise<void> {
    const { hotArticles, articles } = await visitor(url)<FrontPage>(
      `{
        hotArticles(first: 12) { article { id board { slug } } }
        articles(first: 3) { nodes { id board { slug } } }
      }`,
    );
    ranked = hotArticles.map(({ article }) => article);
    // One that has somewhere to climb.
    rising = anyOf([...ranked.slice(3), ...articles.nodes]);
    const circle = circles.find(({ community }) => community.boards.some(({ slug }) => slug === rising?.board.slug));
    if (rising && circle && Math.random() < 0.3) await comment(circle, rising);
  }

  return async () => {
    const step = steps++;
    if (step % STEPS_PER_WAVE === 0) await startWave();
    if (steps % (STEPS_PER_WAVE * WAVES_PER_POST) === 0) await post(anyOf(circles));
    if (!rising) return;

    const other = anyOf([rising, ...ranked]);
    await Promise.all([view(url, rising), view(url, other)]);
    if (step % 2 === 0) await setLike(anyOf(everyone), rising, true);
    // There are only so many members, so without changes of heart every article would end up with all of their likes.
    else await setLike(anyOf(everyone), other, false);
  };
}

function view(url: string, { id }: Article): Promise<unknown> {
  const mutation =
    "mutation ($id: ID!, $readerId: String) { recordView(articleId: $id, readerId: $readerId) { counted } }";
  return visitor(url)(mutation, { id, readerId: anyOf(READER_IDS) });
}

function setLike(member: Visitor, { id }: Article, liked: boolean): Promise<unknown> {
  return member("mutation ($id: ID!, $liked: Boolean!) { setArticleLike(id: $id, liked: $liked) { id } }", {
    id,
    liked,
  });
}

function comment({ community, members }: Circle, { id }: Article): Promise<unknown> {
  return anyOf(members)("mutation ($input: CreateCommentInput!) { createComment(input: $input) { id } }", {
    input: { articleId: id, body: anyOf(community.reactions) },
  });
}

async function post({ community, members }: Circle): Promise<void> {
  await anyOf(members)("mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }", {
    input: community.improvise(),
  });
}
