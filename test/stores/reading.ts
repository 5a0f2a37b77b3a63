export const READ = `query ($id: ID!) {
  me { user { name } }
  boards { slug }
  article(id: $id) { title likeCount viewCount comments { nodes { body } } }
  articlePage(board: "general") { totalCount }
  hotArticles(period: ALL_TIME) { points }
  search(query: "harbour") { nodes { article { title } } }
}`;

/** What `READ` gives the author after `fill`, once the workers have caught up. */
export const FILLED = {
  me: { user: { name: "author" } },
  boards: [{ slug: "general" }],
  article: { title: "The harbour", likeCount: 1, viewCount: 1, comments: { nodes: [{ body: "A comment." }] } },
  articlePage: { totalCount: 1 },
  hotArticles: [{ points: 51 }],
  search: { nodes: [{ article: { title: "The harbour" } }] },
};

export async function fill(author, reader) {
  const id = await author.post({ title: "The harbour" });
  await Promise.all([reader.comment(id), reader.like(id), reader.view(id)]);
  return id;
}

export const readiness = async (client) => (await client.fetch("/readyz")).status;
