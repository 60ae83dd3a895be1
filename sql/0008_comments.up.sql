CREATE TABLE comments (
  comment_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  activity_id bigint NOT NULL REFERENCES activities ON DELETE CASCADE,
  author_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  created_at timestamptz NOT NULL,
  text text NOT NULL,
  -- A hash of the request_id that posted it.
  request_key bytea
);
CREATE INDEX comments_in_order ON comments (activity_id, comment_id);
CREATE UNIQUE INDEX comments_by_author ON comments (author_id, request_key);
