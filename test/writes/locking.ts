import pg from "pg";

/** Runs a statement in a transaction that stays open, as in psql, until it is disposed. */
export async function holdLock(site, statement, values) {
  const client = new pg.Client(site.env.DATABASE_URL);
  await client.connect();
  await client.query("BEGIN");
  const { rowCount } = await client.query(statement, values);
  if (!rowCount) throw new Error(`Nothing was locked by: ${statement}`);
  return { [Symbol.asyncDispose]: () => client.end() };
}

export const lockArticle = (site, id) => holdLock(site, "SELECT FROM article.article WHERE id = $1 FOR UPDATE", [id]);
