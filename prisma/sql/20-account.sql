CREATE OR REPLACE VIEW account.member AS
SELECT id, name, name_key, role FROM account.user;

-- The unique index follows the database's collation, which may not keep a prefix's matches together.
CREATE INDEX IF NOT EXISTS user_name_prefix ON account.user (name_key text_pattern_ops);
