-- A restore or a failover takes the change counter back, and a process that has seen further would pass over numbers
-- that are issued again. So each change names the history that it was written in, and the first change of a new
-- history skips past every number ever issued. Readers meet a gap, which makes them drop all that they have cached.

-- Another after a restart, on a promoted standby, and once the tables have been restored from a dump.
CREATE OR REPLACE FUNCTION core.history() RETURNS text LANGUAGE sql STABLE AS $$
  SELECT 'history:' || extract(epoch FROM pg_postmaster_start_time()) || ':' || pg_relation_filenode('core.change')
$$;

CREATE OR REPLACE FUNCTION core.is_of_this_history(change_n bigint) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (SELECT FROM core.change WHERE n = change_n AND core.history() = ANY(tags))
$$;

CREATE OR REPLACE FUNCTION core.name_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.tags := NEW.tags || core.history();
  RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER name_history BEFORE INSERT ON core.change
FOR EACH ROW EXECUTE FUNCTION core.name_history();

-- Changes commit one at a time, so they never keep up with a clock of 100,000 ticks a second.
CREATE OR REPLACE FUNCTION core.skip_lost_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT core.is_of_this_history(OLD.n) THEN
    NEW.n := greatest(NEW.n + 1, (extract(epoch FROM clock_timestamp()) * 100000)::bigint);
  END IF;
  RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER skip_lost_changes BEFORE UPDATE ON core.change_counter
FOR EACH ROW EXECUTE FUNCTION core.skip_lost_changes();
