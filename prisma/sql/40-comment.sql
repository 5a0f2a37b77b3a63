-- Comments that anyone may read: neither they nor their article is deleted or removed.
CREATE OR REPLACE VIEW comment.live_comment AS
SELECT c.id, c.article_id, a.board_id, c.parent_id, c.author_id, c.body, c.created_at, c.format
FROM comment.comment c JOIN article.live_article a ON a.id = c.article_id
WHERE c.body IS NOT NULL AND c.removed_at IS NULL;

-- Removed comments, and those on removed articles, too.
CREATE OR REPLACE VIEW comment.any_comment AS
SELECT id, article_id, parent_id, author_id, body, created_at, removed_at, format
FROM comment.comment WHERE body IS NOT NULL;

CREATE OR REPLACE VIEW comment.article_total AS
SELECT article_id, comment_count, commenter_count FROM comment.thread;

-- Distinct authors of an article's live comments, other than its own, with the time of their first.
CREATE OR REPLACE VIEW comment.article_commenter AS
SELECT article_id, author_id, first_at FROM comment.commenter;

INSERT INTO comment.reconciliation (article_id) VALUES (0) ON CONFLICT DO NOTHING;
