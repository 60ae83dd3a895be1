DO $$
BEGIN
  IF EXISTS (TABLE events) OR EXISTS (SELECT FROM users WHERE deleted_at IS NOT NULL) THEN
    RAISE 'notices are still to be written, or an account to be erased. Let this release serve until that is done';
  END IF;
END $$;
DROP TABLE events;
ALTER TABLE mail DROP COLUMN priority;
ALTER TABLE users DROP COLUMN deleted_at;
