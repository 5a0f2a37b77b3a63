CREATE UNIQUE INDEX IF NOT EXISTS report_open_once ON moderation.report (target_id, target_kind, reporter_id)
WHERE NOT resolved;
