ALTER TABLE users ADD suspended_at timestamptz;

CREATE TABLE blocks (
  blocker_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  blocked_id bigint NOT NULL REFERENCES users ON DELETE CASCADE CHECK (blocked_id <> blocker_id),
  created_at timestamptz NOT NULL,
  -- Whether the blocker could see the other's name at the time. Otherwise a block would tell it.
  knows_name boolean NOT NULL,
  PRIMARY KEY (blocker_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

CREATE TABLE reports (
  report_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  reporter_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  -- The person, author or organiser. The report outlives a comment that they delete.
  accused_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  subject text NOT NULL CHECK (subject IN ('activity', 'comment', 'user')),
  subject_id bigint NOT NULL,
  -- The number of the API's enum.
  reason integer NOT NULL CHECK (reason >= 0),
  details text NOT NULL,
  created_at timestamptz NOT NULL,
  settled_at timestamptz
);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_accused ON reports (accused_id);
CREATE UNIQUE INDEX open_reports ON reports (subject, subject_id, reporter_id) WHERE settled_at IS NULL;
