ALTER TABLE users
  ADD notice_mail_off boolean NOT NULL DEFAULT false,
  -- Set once the address is verified. Every notice mail repeats it, so it cannot be kept as a hash.
  ADD unsubscribe_token text COLLATE "C",
  ADD email_verified boolean NOT NULL DEFAULT false,
  -- Its owner can ask for it again, so it cannot be kept as a hash either.
  ADD feed_token text COLLATE "C",
  ADD CONSTRAINT mail_can_be_stopped CHECK (email_verified = (unsubscribe_token IS NOT NULL));
CREATE UNIQUE INDEX users_by_unsubscribe_token ON users (unsubscribe_token) WHERE unsubscribe_token IS NOT NULL;
CREATE UNIQUE INDEX users_by_feed_token ON users (feed_token) WHERE feed_token IS NOT NULL;

CREATE TABLE notices (
  notice_id bigint GENERATED ALWAYS AS IDENTITY,
  user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  activity_id bigint NOT NULL REFERENCES activities ON DELETE CASCADE,
  created_at timestamptz NOT NULL,
  -- When its transaction began. A person's notices of one kind and batch share a mail.
  batch timestamptz NOT NULL DEFAULT now(),
  -- The number of the API's enum.
  kind integer NOT NULL CHECK (kind > 0),
  is_read boolean NOT NULL DEFAULT false,
  comment_id bigint REFERENCES comments ON DELETE CASCADE,
  PRIMARY KEY (user_id, notice_id)
);
CREATE INDEX notices_by_activity ON notices (activity_id, kind);
CREATE INDEX notices_by_comment ON notices (comment_id) WHERE comment_id IS NOT NULL;
CREATE INDEX notices_by_age ON notices (created_at);

-- The outbox. A row says whom to write to and why; the text is made when it is sent.
CREATE TABLE mail (
  mail_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  created_at timestamptz NOT NULL,
  -- The next attempt. One that is under way has moved this beyond its own end.
  send_at timestamptz NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  -- Its Message-ID, the same on every attempt.
  message_key uuid NOT NULL DEFAULT gen_random_uuid(),
  kind text NOT NULL,
  -- When it was sent, or dropped.
  finished_at timestamptz,
  -- Set where it goes to a new or former address of the account.
  address text,
  -- These two pick the notices that it tells of.
  notice_kind integer,
  batch timestamptz,
  CONSTRAINT one_mail_for_a_batch UNIQUE (user_id, notice_kind, batch)
);
CREATE INDEX mail_waiting ON mail ((batch IS NULL), send_at) WHERE finished_at IS NULL;
CREATE INDEX mail_finished ON mail (finished_at) WHERE finished_at IS NOT NULL;

-- The secrets in mailed links. Deleting a mail withdraws its link.
CREATE TABLE link_tokens (
  token_hash bytea PRIMARY KEY,
  mail_id bigint NOT NULL REFERENCES mail ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);
CREATE INDEX link_tokens_by_mail ON link_tokens (mail_id);
CREATE INDEX link_tokens_by_expiry ON link_tokens (expires_at);
