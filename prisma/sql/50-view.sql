CREATE OR REPLACE VIEW views.article_total AS
SELECT article_id, count FROM views.article_count;
