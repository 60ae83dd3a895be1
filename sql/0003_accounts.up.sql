CREATE TABLE users (
  user_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  email text NOT NULL,
  -- The address, folded by the server.
  email_key text COLLATE "C" NOT NULL UNIQUE,
  password_hash text NOT NULL,
  -- Rises when all sessions end, so that a sign-in which is under way cannot open another.
  session_epoch integer NOT NULL DEFAULT 0,
  name text NOT NULL DEFAULT '',
  surname text NOT NULL DEFAULT '',
  -- What other people see.
  display_name text NOT NULL DEFAULT '',
  city_id integer REFERENCES cities,
  language text NOT NULL,
  created_at timestamptz NOT NULL
);

CREATE TABLE sessions (
  token_hash bytea PRIMARY KEY,
  user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
