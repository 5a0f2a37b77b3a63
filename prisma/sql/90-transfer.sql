-- Gives each row of the statement `posts` (n, created_ms) the lowest free id of its millisecond, in order of n.
-- A millisecond that is full runs over into the next. The caller's temporary view `taken_id` lists the ids in use.
CREATE OR REPLACE FUNCTION transfer.assign_ids(posts text) RETURNS TABLE (n bigint, id bigint) LANGUAGE plpgsql AS $$
DECLARE
  created_ms bigint;
  candidate bigint := 0;
  -- The lowest id in use from `candidate` on, or null: a stretch with none costs no lookups.
  taken bigint := -1;
BEGIN
  FOR n, created_ms IN EXECUTE posts || ' ORDER BY created_ms, n' LOOP
    candidate := greatest(candidate + 1, greatest(created_ms, 1) << 20);
    WHILE taken <= candidate LOOP
      IF taken = candidate THEN
        candidate := 1 + (SELECT t.id FROM pg_temp.taken_id t WHERE t.id <= (candidate | 1048575) ORDER BY 1 DESC LIMIT 1);
      END IF;
      taken := (SELECT t.id FROM pg_temp.taken_id t WHERE t.id >= candidate ORDER BY 1 LIMIT 1);
    END LOOP;
    id := candidate;
    RETURN NEXT;
  END LOOP;
END $$;
