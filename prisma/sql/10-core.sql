CREATE SEQUENCE IF NOT EXISTS core.id_sequence MINVALUE 0 MAXVALUE 1048575 CYCLE;

-- Milliseconds since 1970 above 20 bits of sequence.
CREATE OR REPLACE FUNCTION core.next_id() RETURNS bigint LANGUAGE sql VOLATILE
RETURN ((date_part('epoch', clock_timestamp()) * 1000)::bigint << 20) | nextval('core.id_sequence');

-- RFC 3339 text costs Node less than a Date, and survives a trip through Redis.
CREATE OR REPLACE FUNCTION core.iso(moment timestamptz) RETURNS text LANGUAGE sql STABLE
RETURN to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"');
