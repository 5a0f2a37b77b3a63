CREATE OR REPLACE VIEW likes.article_total AS
SELECT article_id, count FROM likes.article_count;
