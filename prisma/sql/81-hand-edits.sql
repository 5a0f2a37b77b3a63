-- Text that is edited in psql has no action to announce it, so this leaves the event. Only Hotboard's processes know
-- an event's consumers: a worker takes it from here and hands it on (workers/src/hand-edits.ts).
CREATE OR REPLACE FUNCTION core.announce_hand_edit() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF TG_TABLE_NAME = 'article' THEN
    INSERT INTO core.outbox (consumer, type, article_id) VALUES ('hand-edits', 'article.edited', NEW.id);
  ELSE
    INSERT INTO core.outbox (consumer, type, article_id, comment_id)
    VALUES ('hand-edits', 'comment.edited', NEW.article_id, NEW.id);
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER announce_hand_edit AFTER UPDATE OF title, body, format ON article.article
FOR EACH ROW WHEN (current_setting('hotboard.own_write', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION core.announce_hand_edit();

CREATE OR REPLACE TRIGGER announce_hand_edit AFTER UPDATE OF body, format ON comment.comment
FOR EACH ROW WHEN (current_setting('hotboard.own_write', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION core.announce_hand_edit();
