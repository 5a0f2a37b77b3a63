INSERT INTO ranking.state (revision, formula) VALUES (gen_random_uuid(), '') ON CONFLICT DO NOTHING;
