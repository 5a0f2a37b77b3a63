CREATE OR REPLACE VIEW account.member AS
SELECT id, name, name_key, role FROM account.user;
