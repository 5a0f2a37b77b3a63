CREATE OR REPLACE VIEW likes.article_total AS
SELECT article_id, count FROM likes.article_count;

-- Complete for this hour and the 24 before it.
CREATE OR REPLACE VIEW likes.article_hourly AS
SELECT article_id, hour, count FROM likes.article_hour WHERE count > 0;
