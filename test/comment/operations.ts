export const CREATE = "mutation ($input: CreateCommentInput!) { createComment(input: $input) { id } }";
export const UPDATE =
  "mutation ($id: ID!, $body: String!) { updateComment(id: $id, body: $body) { bodyHtml editedAt } }";
export const DELETE = "mutation ($id: ID!) { deleteComment(id: $id) }";
export const SET_REMOVED = `mutation ($id: ID!, $removed: Boolean! = true, $reason: String! = "Spam") {
  setCommentRemoved(id: $id, removed: $removed, reason: $reason)
}`;
export const SET_ARTICLE_REMOVED = `mutation ($id: ID!, $removed: Boolean! = true, $reason: String! = "Spam") {
  setArticleRemoved(id: $id, removed: $removed, reason: $reason)
}`;
export const TREE = `query ($id: ID!, $first: Int! = 30, $after: String, $before: String, $around: ID) {
  article(id: $id) {
    commentCursor
    commentCount
    comments(first: $first, after: $after, before: $before, around: $around) {
      nodes { id depth deleted body sortKey author { id } }
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
    }
  }
}`;

/** The first page, a line for each comment: its body, or ✗ for a tombstone, indented by its depth. */
export async function outline(client, id) {
  const { article } = await client.run(TREE, { id });
  return article.comments.nodes.map(({ depth, body }) => " ".repeat(depth) + (body ?? "✗"));
}

export function runSchedule(site, name) {
  const schedules = site.hotboard.domains.all.flatMap((domain) => domain.schedules ?? []);
  return schedules.find((schedule) => schedule.name === name).run();
}
