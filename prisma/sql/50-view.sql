CREATE OR REPLACE VIEW views.article_total AS
SELECT article_id, count, count - unranked AS ranked FROM views.article_count;

-- Ranked views. Complete for this hour and the 24 before it.
CREATE OR REPLACE VIEW views.article_hourly AS
SELECT article_id, hour, count FROM views.article_hour;

-- A batch's id is SHARD:MILLISECONDS:RANDOM.
CREATE OR REPLACE FUNCTION views.shard_of(batch text) RETURNS int LANGUAGE sql IMMUTABLE
RETURN split_part(batch, ':', 1)::int;

CREATE OR REPLACE FUNCTION views.opening_of(batch text) RETURNS timestamptz LANGUAGE sql IMMUTABLE
RETURN to_timestamp(split_part(batch, ':', 2)::float8 / 1000);
