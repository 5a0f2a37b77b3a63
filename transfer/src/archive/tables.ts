import { SCHEMAS, type Transaction } from "@hotboard/prisma";

export interface Table {
  /** With its schema. */
  name: string;
  /** Quoted as SQL needs. */
  columns: string[];
  primaryKey: string[];
  /** The tables that its foreign keys lead to. */
  parents: string[];
}

/** Domains that are rebuilt from the rest. Neither their tables nor their events travel. */
export const DERIVED_DOMAINS = ["ranking", "search"];

/** The domains whose `rebuild` makes up for what is left out. */
export const REBUILT_DOMAINS: string[] = ["comment", "like", ...DERIVED_DOMAINS];

/** Derived, or about one installation rather than the community. Every other table travels, those added later too. */
const LEFT_OUT = [
  "article.page_range",
  "comment.commenter",
  "comment.reconciliation",
  "core.change_feed",
  "core.change_horizon",
  "core.failed_event",
  "core.idempotency_key",
  "core.site",
  "likes.article_hour",
  "likes.reconcile_cursor",
  "views.applied_batch",
  "views.ledger_horizon",
];

/** The tables that a copy of the site holds, each after those that it refers to. */
export async function listTables(tx: Transaction): Promise<Table[]> {
  const tables = await tx.query<Table>(
    `WITH own AS (
       SELECT c.oid, nspname || '.' || relname AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
       WHERE relkind = 'r' AND nspname = ANY($1)
     )
     SELECT name,
       ARRAY(SELECT quote_ident(attname) FROM pg_attribute
             WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attname) AS columns,
       ARRAY(SELECT quote_ident(attname) FROM pg_constraint, unnest(conkey) WITH ORDINALITY key (attnum, n)
             JOIN pg_attribute a ON a.attrelid = own.oid AND a.attnum = key.attnum
             WHERE conrelid = own.oid AND contype = 'p' ORDER BY n) AS "primaryKey",
       ARRAY(SELECT parent.name FROM pg_constraint JOIN own parent ON parent.oid = confrelid
             WHERE conrelid = own.oid AND confrelid <> own.oid) AS parents
     FROM own WHERE name <> ALL($2) ORDER BY name`,
    [SCHEMAS.filter((schema) => !DERIVED_DOMAINS.includes(schema)), LEFT_OUT],
  );
  const depthOf = ({ parents }: Table): number =>
    Math.max(0, ...tables.filter(({ name }) => parents.includes(name)).map((parent) => depthOf(parent) + 1));
  return tables.toSorted((a, b) => depthOf(a) - depthOf(b));
}
