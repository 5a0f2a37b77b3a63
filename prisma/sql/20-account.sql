CREATE OR REPLACE VIEW account.member AS
SELECT id, name, name_key, role FROM account.user;

-- The unique index follows the database's collation, which may not keep a prefix's matches together.
CREATE INDEX IF NOT EXISTS user_name_prefix ON account.user (name_key text_pattern_ops);

-- See `lockWriters`. Whoever revokes takes the user's advisory lock, whose queue is fair: writers who share a row lock
-- could keep a ban waiting for ever. Standings are read by a later statement, whose snapshot is newer than the locks.
CREATE OR REPLACE FUNCTION account.lock_writers(user_ids bigint[], session_ids text[], lock_wait_ms int)
RETURNS TABLE (role text, held boolean, banned boolean, signed_out boolean)
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS $$
DECLARE
  locked bigint[];
BEGIN
  PERFORM set_config('lock_timeout', lock_wait_ms::text, true);
  locked := ARRAY(
    SELECT (SELECT id FROM account.user WHERE id = wanted AND pg_try_advisory_xact_lock_shared(id) FOR KEY SHARE SKIP LOCKED)
    FROM unnest(user_ids) wanted
  );
  RETURN QUERY
  SELECT u.role, w.locked_id IS NOT NULL,
    u.ban_reason IS NOT NULL AND (u.banned_until IS NULL OR u.banned_until > now()),
    CASE WHEN w.session_id IS NULL THEN false
      WHEN starts_with(w.session_id, 'jwt:') THEN (SELECT 1 FROM account.revoked_token WHERE id = w.session_id) IS NOT NULL
      ELSE (SELECT 1 FROM account.session WHERE id = w.session_id) IS NULL
    END
  FROM unnest(user_ids, session_ids, locked) WITH ORDINALITY w (user_id, session_id, locked_id, n)
  LEFT JOIN LATERAL (SELECT * FROM account.user WHERE id = w.user_id LIMIT 1) u ON true
  ORDER BY w.n;
END $$;
