-- Indexes have a migration to themselves. Building one holds up only writes, but beside an ALTER TABLE it would
-- hold up reads as well.
CREATE INDEX mail_by_priority ON mail ((batch IS NULL), priority, send_at) WHERE finished_at IS NULL;
CREATE INDEX activities_by_creator_and_time ON activities (creator_id, closes_at);
