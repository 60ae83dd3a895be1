-- Wrong passwords, as leaky buckets. Unlogged, so that a flood of them costs no disk writes: a crash or a
-- failover empties them.
CREATE UNLOGGED TABLE guesses (
  -- A hash of the mail address that was tried.
  account bytea NOT NULL,
  -- A hash of that and the client's address. Empty for the count from all clients together.
  source bytea NOT NULL,
  empty_at timestamptz NOT NULL,
  PRIMARY KEY (account, source)
);
CREATE INDEX guesses_by_time ON guesses (empty_at);
