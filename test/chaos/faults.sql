CREATE SCHEMA chaos;

-- Every event is remembered, so that any can come again, late and in any order.
CREATE TABLE chaos.past_event (LIKE core.outbox);

CREATE FUNCTION chaos.remember() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO chaos.past_event SELECT * FROM added;
  RETURN NULL;
END
$$;

CREATE TRIGGER remember AFTER INSERT ON core.outbox REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION chaos.remember();

CREATE PROCEDURE chaos.replay_events() LANGUAGE sql AS $$
  INSERT INTO core.outbox (consumer, type, article_id, comment_id, audit_id)
  SELECT consumer, type, article_id, comment_id, audit_id FROM chaos.past_event ORDER BY random() LIMIT 2000
$$;

-- An article whose score cannot be saved makes each of its ranking events fail.
CREATE TABLE chaos.poisoned (article_id bigint);

CREATE FUNCTION chaos.refuse_poisoned() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.article_id IN (SELECT article_id FROM chaos.poisoned) THEN
    RAISE 'This article is poisoned.';
  END IF;
  RETURN NEW;
END
$$;

CREATE TRIGGER refuse_poisoned BEFORE INSERT OR UPDATE ON ranking.score
FOR EACH ROW EXECUTE FUNCTION chaos.refuse_poisoned();
