-- The change feed. Triggers write a tag for everything that a statement changes, so no action can forget to, and a row
-- that is changed in psql is seen too. A tag is KIND:KEY, a KIND alone for all of that kind, or * for everything.

DROP FUNCTION IF EXISTS core.name_history, core.skip_lost_changes, core.is_of_this_history, core.history CASCADE;

INSERT INTO core.change_horizon (xid) VALUES (0) ON CONFLICT DO NOTHING;

ALTER TABLE core.change_feed SET (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = off);

CREATE OR REPLACE PROCEDURE core.record_change(VARIADIC changed text[]) LANGUAGE sql AS $$
  INSERT INTO core.change_feed (xid, tags) VALUES (pg_current_xact_id()::text::bigint, changed)
$$;

-- `keys` maps each kind of tag to an expression that gives its key, or null for no tag. It is evaluated on the rows of
-- `changed`, which holds a row from before the statement (NOT is_new), from after it (is_new), or both.
CREATE OR REPLACE PROCEDURE core.feed_changes(source regclass, keys json) LANGUAGE plpgsql AS $procedure$
DECLARE
  tag_list text := (SELECT string_agg(format('%L || (%s)', key || ':', value), ', ') FROM json_each_text(keys));
  kinds text[] := ARRAY(SELECT json_object_keys(keys));
  name text := (SELECT format('%s.%I', relnamespace::regnamespace, 'feed_' || relname) FROM pg_class WHERE oid = source);
  -- A larger statement leaves its kinds alone.
  most_rows constant int := 2500;
  old_rows constant text := format('(SELECT false AS is_new, * FROM old_rows LIMIT %s)', most_rows);
  new_rows constant text := format('(SELECT true AS is_new, * FROM new_rows LIMIT %s)', most_rows);
  gather constant text := format(
    'WITH changed AS (%%s)
     SELECT CASE WHEN (SELECT count(*) FROM changed) >= %s THEN %L::text[]
       ELSE ARRAY(SELECT DISTINCT tag FROM changed, unnest(ARRAY[%s]) tag WHERE tag IS NOT NULL) END INTO tags',
    most_rows, kinds, tag_list);
BEGIN
  -- As the tables' owner, so that a role which may only edit one table needs no right to the feed.
  EXECUTE format($function$
    CREATE OR REPLACE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $body$
    DECLARE tags text[];
    BEGIN
      CASE TG_OP WHEN 'INSERT' THEN %s; WHEN 'UPDATE' THEN %s; WHEN 'DELETE' THEN %s; ELSE tags := %L; END CASE;
      IF tags <> '{}' THEN
        INSERT INTO core.change_feed (xid, tags) VALUES (pg_current_xact_id()::text::bigint, tags);
      END IF;
      RETURN NULL;
    END $body$ $function$,
    name, format(gather, new_rows), format(gather, old_rows || ' UNION ALL ' || new_rows), format(gather, old_rows), kinds);
  EXECUTE format($triggers$
    CREATE OR REPLACE TRIGGER feed_insert AFTER INSERT ON %1$s REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION %2$s();
    CREATE OR REPLACE TRIGGER feed_update AFTER UPDATE ON %1$s
      REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION %2$s();
    CREATE OR REPLACE TRIGGER feed_delete AFTER DELETE ON %1$s REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION %2$s();
    CREATE OR REPLACE TRIGGER feed_truncate AFTER TRUNCATE ON %1$s EXECUTE FUNCTION %2$s()
  $triggers$, source, name);
END $procedure$;

-- What a reader has not seen: the transactions above `after`, and those below it that were still open (`pending`).
-- `history` differs after a restart, on a promoted standby, and once the tables have been restored from a dump, which
-- may also bring rows from beyond this server's transactions. The table's size swings faster than its statistics.
CREATE OR REPLACE FUNCTION core.read_changes(after bigint, pending bigint[], most_rows int) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  snapshot pg_snapshot := pg_current_snapshot();
  xmax_now bigint := pg_snapshot_xmax(snapshot)::text::bigint;
  pruned bigint := coalesce((SELECT xid FROM core.change_horizon WHERE xid < xmax_now), 0);
  -- The newest row and not the snapshot's end: after a crash, an id that never reached the disk is issued again.
  newest bigint := greatest(pruned, (SELECT max(xid) FROM core.change_feed WHERE xid < xmax_now));
  changed json;
BEGIN
  IF after IS NULL OR pruned > after OR pruned >= ANY(pending) THEN
    changed := '[["*"]]';
  ELSIF newest > after OR pending <> '{}' THEN
    SELECT CASE WHEN count(*) < most_rows THEN json_agg(tags) ELSE '[["*"]]' END INTO changed FROM (
      SELECT tags FROM core.change_feed WHERE xid > after AND xid <= newest
      UNION ALL SELECT tags FROM core.change_feed WHERE xid = ANY(pending) LIMIT most_rows
    ) unseen;
  END IF;
  RETURN json_build_object(
    'history', extract(epoch FROM pg_postmaster_start_time()) || ':' || coalesce((
      -- A restore makes the triggers anew, after it has loaded all the rows. Until then, no two reads agree.
      SELECT oid::text FROM pg_trigger WHERE tgrelid = 'account.user'::regclass AND tgname = 'feed_update'
    ), clock_timestamp()::text) || ':' || pg_relation_filenode('core.change_feed'),
    'after', newest,
    'pending', ARRAY(SELECT open::text::bigint FROM pg_snapshot_xip(snapshot) open WHERE open::text::bigint < newest),
    'tags', changed);
END $$;
