-- The ids of the uploaded images that a text names, by a relative or an absolute address.
CREATE OR REPLACE FUNCTION image.ids_in(body text) RETURNS SETOF text LANGUAGE sql IMMUTABLE ROWS 1 AS $$
  SELECT DISTINCT found[1] FROM regexp_matches(body, '/images/([0-9a-f]{32})', 'g') found
  WHERE strpos(body, '/images/') > 0
$$;

-- Plain text shows no image, and links to one only by an absolute address.
CREATE OR REPLACE FUNCTION image.linking_text(body text, format text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE format WHEN 'TEXT' THEN regexp_replace(body, '(?<![\w\]])/images/[0-9a-f]{32}', '', 'g') ELSE body END
$$;

-- Articles and comments alike, removed ones too. An article's comment_id is 0.
CREATE OR REPLACE VIEW image.post AS
SELECT id AS article_id, 0::bigint AS comment_id, author_id, image.linking_text(body, format) AS body,
  removed_at IS NULL AS live
FROM article.any_article
UNION ALL
SELECT c.article_id, c.id, c.author_id, image.linking_text(c.body, c.format), c.removed_at IS NULL AND a.removed_at IS NULL
FROM comment.any_comment c JOIN article.any_article a ON a.id = c.article_id;

-- The posts that hold an image now. OFFSET 0 keeps the plan to one lookup for each recorded use.
CREATE OR REPLACE VIEW image.holder AS
SELECT u.image_id, u.article_id, post.live
FROM image.image_use u, LATERAL (
  SELECT live FROM image.post p
  WHERE p.article_id = u.article_id AND p.comment_id = u.comment_id AND strpos(p.body, u.image_id) > 0 OFFSET 0
) post;

-- Images are compressed already, and a piece of an uncompressed value is read without what comes before it.
ALTER TABLE image.image ALTER COLUMN bytes SET STORAGE EXTERNAL;
