-- A block stays whole in its row, and a long list uncompressed, so that one list can be cut out cheaply.
ALTER TABLE search.block SET (toast_tuple_target = 8160), ALTER lists SET STORAGE EXTERNAL;

-- The row stays small, since every search lists the segments and every edit rewrites one's row.
ALTER TABLE search.segment
  ALTER ids SET STORAGE EXTERNAL, ALTER lengths SET STORAGE EXTERNAL,
  ALTER fingerprints SET STORAGE EXTERNAL, ALTER dead SET STORAGE EXTERNAL;

-- A site starts with the PostgreSQL index, which has had every event.
INSERT INTO search.sweep (corpus, identity) VALUES ('article', 'postgres 2'), ('comment', 'postgres 2')
ON CONFLICT DO NOTHING;
