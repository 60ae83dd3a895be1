-- When the version last rose. Null until it first does.
ALTER TABLE activities ADD revised_at timestamptz;

-- Any change to a row raises its version by one, unless it is only to columns that no reply shows.
-- A statement that changes the version itself thus asks for a rise, and gets no more than that.
CREATE FUNCTION raise_version() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  shown activities;
BEGIN
  IF NEW.version = OLD.version THEN
    shown = NEW;
    shown.words = OLD.words;
    shown.slot_time = OLD.slot_time;
    shown.slot_start = OLD.slot_start;
    IF shown IS NOT DISTINCT FROM OLD THEN
      RETURN NEW;
    END IF;
  END IF;
  NEW.version = OLD.version + 1;
  NEW.revised_at = now();
  RETURN NEW;
END $$;
CREATE TRIGGER activity_revised BEFORE UPDATE ON activities FOR EACH ROW EXECUTE FUNCTION raise_version();

-- Where a job that works in steps goes on.
ALTER TABLE jobs ADD position bigint NOT NULL DEFAULT 0;

-- Brings a person's name up to date in the activities that they organise or have joined, from the id `below` down.
-- A transaction that sets movejoin.name_batch has only that many done at once, and leaves the rest to a job.
CREATE FUNCTION spread_name(person bigint, below bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  batch integer = nullif(current_setting('movejoin.name_batch', true), '');
  new_name text = (SELECT display_name FROM users WHERE user_id = person);
  ids bigint[] = ARRAY(
    SELECT activity_id FROM activity_participants WHERE user_id = person AND activity_id < below
    UNION SELECT * FROM (SELECT activity_id FROM activities WHERE creator_id = person OFFSET 0) own
      WHERE activity_id < below
    ORDER BY 1 DESC LIMIT batch);
BEGIN
  -- An activity that they have only joined keeps its organiser's name, but its version rises too.
  UPDATE activities SET
    creator_name = CASE WHEN creator_id = person THEN new_name ELSE creator_name END, version = version + 1
  WHERE activity_id = ANY(ARRAY(
    SELECT activity_id FROM activities WHERE activity_id = ANY(ids) ORDER BY activity_id FOR NO KEY UPDATE));
  IF cardinality(ids) = batch THEN
    -- A job that is further on is overtaken, so that many renames leave one job.
    DELETE FROM jobs WHERE job_id = ANY(ARRAY(
      SELECT job_id FROM jobs
      WHERE run_at <= now() AND kind = 'spread_name' AND subject_id = person AND position <= ids[batch]
      FOR UPDATE SKIP LOCKED));
    INSERT INTO jobs (kind, subject_id, position, run_at) VALUES ('spread_name', person, ids[batch], now());
  END IF;
END $$;

CREATE OR REPLACE FUNCTION rename_creator() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM spread_name(NEW.user_id, 9223372036854775807);
  RETURN NULL;
END $$;
