CREATE OR REPLACE VIEW article.live_board AS
SELECT id, slug, name FROM article.board;

CREATE OR REPLACE VIEW article.live_article AS
SELECT id, board_id, author_id, title, body, version, locked, created_at, format
FROM article.article WHERE removed_at IS NULL;

-- Removed articles too: for moderators, and for telling a removed article from a deleted one.
CREATE OR REPLACE VIEW article.any_article AS
SELECT id, board_id, author_id, title, body, created_at, removed_at, format FROM article.article;

-- Articles and comments alike.
CREATE OR REPLACE VIEW article.renumbered_post AS
SELECT id, post_id FROM article.former_id;
