CREATE UNIQUE INDEX IF NOT EXISTS report_open_once ON moderation.report (target_id, target_kind, reporter_id)
WHERE NOT resolved;

-- Articles and comments are removed by domains that know nothing of reports. Following the audit entry that they
-- append resolves the reports in the removal's own transaction, so the queue never waits for a worker.
CREATE OR REPLACE FUNCTION moderation.resolve_reports() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- An imported entry leaves the reports that came after it open.
  UPDATE moderation.report SET resolved = true
  WHERE target_id = NEW.target_id AND target_kind = NEW.target_kind AND NOT resolved AND id < NEW.id;
  RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER resolve_reports AFTER INSERT ON core.audit_entry
FOR EACH ROW WHEN (NEW.action = 'REMOVE') EXECUTE FUNCTION moderation.resolve_reports();
