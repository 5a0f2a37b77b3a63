-- Every row is soon deleted, so vacuum by count and not by share. Truncating would lock writers out.
ALTER TABLE core.outbox SET (
  autovacuum_vacuum_scale_factor = 0,
  autovacuum_vacuum_threshold = 2000,
  autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on,
  vacuum_truncate = off
);

-- Deletes a consumer's next rows and returns each distinct event once, with its copies and their highest id.
-- Request ids are only for the log, so a batch keeps the first megabyte of them.
-- The table swings between empty and millions of rows faster than its statistics, so the plan is not left to them.
CREATE OR REPLACE FUNCTION core.claim_events(claimant text, after_id bigint, size int)
RETURNS TABLE (type text, article_id bigint, comment_id bigint, audit_id bigint, copies int, last_id bigint, request_ids text)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET work_mem = '32MB'
AS $$
BEGIN
  RETURN QUERY
  WITH claimed AS (
    DELETE FROM core.outbox WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM core.outbox WHERE consumer = claimant AND id > after_id ORDER BY id LIMIT size
      FOR UPDATE SKIP LOCKED
    ))
    RETURNING outbox.id, outbox.type, outbox.article_id, outbox.comment_id, outbox.audit_id, outbox.request_ids
  )
  SELECT c.type, c.article_id, c.comment_id, c.audit_id, count(*)::int, max(c.id), string_agg(c.request_ids, ' ') FILTER (WHERE c.id_bytes <= 1000000)
  FROM (SELECT *, sum(octet_length(claimed.request_ids)) OVER (ROWS UNBOUNDED PRECEDING) AS id_bytes FROM claimed) c
  GROUP BY 1, 2, 3, 4 ORDER BY 6;
END
$$;
