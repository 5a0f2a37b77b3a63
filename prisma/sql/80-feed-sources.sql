-- The tables that cached values are read from, and the tags that a change to each leaves in the feed.
-- The comment on each tag in `packages/core/src/tags.ts`, or in its domain, says what it stands for.

-- A hash, so that a deleted account's name is in no table.
CALL core.feed_changes('account.user', $${ "user": "id", "name": "encode(sha256(convert_to(name_key, 'UTF8')), 'hex')" }$$);
CALL core.feed_changes('account.identity', '{ "identity": "id" }');
-- What has run out has stopped working already, and is swept in bulk.
CALL core.feed_changes('account.session', '{ "session": "CASE WHEN expires_at > now() THEN id END" }');
CALL core.feed_changes('account.revoked_token', '{ "session": "CASE WHEN expires_at > now() THEN id END" }');

CALL core.feed_changes('article.board', $${ "boards": "'all'" }$$);
CALL core.feed_changes('article.source', $${ "sources": "'all'" }$$);
CALL core.feed_changes('article.old_address', $${ "sources": "'all'" }$$);
CALL core.feed_changes('article.former_id', '{ "article": "id", "comment": "id" }');
CALL core.feed_changes('article.page_range', '{ "listing": "board_id" }');
CALL core.feed_changes('article.article', json_build_object(
  'article', 'id',
  -- An edit leaves lists as they are.
  'listing', $$CASE WHEN removed_at IS NULL AND (id, board_id, pinned, is_new) NOT IN (
    SELECT id, board_id, pinned, NOT is_new FROM changed WHERE removed_at IS NULL
  ) THEN board_id END$$,
  'articles', $$'all'$$,
  'articles-by', 'author_id',
  'relisted', $$CASE WHEN is_new AND removed_at IS NULL
    AND (id, board_id) NOT IN (SELECT id, board_id FROM changed WHERE NOT is_new AND removed_at IS NULL)
    AND coalesce((
      SELECT n.id FROM article.live_article n WHERE (n.board_id, n.id) > (changed.board_id, changed.id)
        AND n.board_id <= changed.board_id ORDER BY n.board_id, n.id LIMIT 1
    ), id) NOT IN (SELECT id FROM changed)
  THEN 'all' END$$
));

CALL core.feed_changes('comment.comment', '{ "comment": "id", "comments": "article_id", "comments-by": "author_id" }');
CALL core.feed_changes('comment.thread', '{ "comments": "article_id" }');

CALL core.feed_changes('likes.article_count', '{ "article-likes": "article_id" }');
CALL core.feed_changes('likes.comment_count', '{ "comment-likes": "comment_id" }');
CALL core.feed_changes('likes.article_like', '{ "likes-by": "user_id" }');
CALL core.feed_changes('likes.comment_like', '{ "likes-by": "user_id" }');

CALL core.feed_changes('notification.inbox', '{ "inbox": "user_id" }');
CALL core.feed_changes('notification.notification', '{ "inbox": "recipient_id" }');

CALL core.feed_changes('image.image', '{ "image": "id" }');
CALL core.feed_changes('image.image_use', '{ "image": "image_id" }');
