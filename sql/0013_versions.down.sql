CREATE OR REPLACE FUNCTION rename_creator() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE activities SET creator_name = NEW.display_name WHERE activity_id = ANY(ARRAY(
    SELECT activity_id FROM activities WHERE creator_id = NEW.user_id ORDER BY activity_id FOR NO KEY UPDATE));
  RETURN NULL;
END $$;
SELECT spread_name(subject_id, position) FROM jobs WHERE kind = 'spread_name';
DELETE FROM jobs WHERE kind = 'spread_name';
DROP FUNCTION spread_name;
ALTER TABLE jobs DROP COLUMN position;
DROP FUNCTION raise_version CASCADE;
ALTER TABLE activities DROP COLUMN revised_at;
