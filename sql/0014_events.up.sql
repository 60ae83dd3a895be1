-- Set on an account that is closed, while a job erases what it has left. Such an account is suspended too.
ALTER TABLE users ADD deleted_at timestamptz;

-- Lower goes first.
ALTER TABLE mail ADD priority integer NOT NULL DEFAULT 0;

-- What has happened, and a listener has not finished with. A row goes once it has.
CREATE TABLE events (
  event_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  listener text NOT NULL,
  kind text NOT NULL,
  activity_id bigint NOT NULL REFERENCES activities ON DELETE CASCADE,
  -- Who did it. Null for what time or the operator brought about.
  actor_id bigint REFERENCES users ON DELETE SET NULL,
  -- Whom it happened to, where that is one person.
  user_id bigint REFERENCES users ON DELETE CASCADE,
  comment_id bigint REFERENCES comments ON DELETE CASCADE,
  happened_at timestamptz NOT NULL,
  -- The same for all events of one change. Their notices take it over.
  batch timestamptz NOT NULL,
  -- Lower goes first.
  priority integer NOT NULL,
  -- Where the listener goes on, for an event that takes several steps.
  position bigint NOT NULL DEFAULT 0,
  run_at timestamptz NOT NULL,
  failures integer NOT NULL DEFAULT 0
);
CREATE INDEX events_in_order ON events (priority, run_at, event_id);
CREATE INDEX events_by_batch ON events (batch);
CREATE INDEX events_by_activity ON events (activity_id);
CREATE INDEX events_by_actor ON events (actor_id);
CREATE INDEX events_by_user ON events (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX events_by_comment ON events (comment_id) WHERE comment_id IS NOT NULL;
