-- A person and their guests. The ids give the order of joining, and of the queue.
CREATE TABLE activity_participants (
  activity_participant_id bigint GENERATED ALWAYS AS IDENTITY,
  activity_id bigint NOT NULL REFERENCES activities ON DELETE CASCADE,
  user_id bigint NOT NULL REFERENCES users,
  joined_at timestamptz NOT NULL,
  guests integer NOT NULL DEFAULT 0 CHECK (guests BETWEEN 0 AND 10),
  is_waiting boolean NOT NULL DEFAULT false,
  CONSTRAINT one_place_each PRIMARY KEY (user_id, activity_id)
);
CREATE UNIQUE INDEX participants_in_order ON activity_participants (activity_id, is_waiting, activity_participant_id);
-- Statistics from a time of short rosters would have one person's place looked up through the whole roster.
ALTER TABLE activity_participants ALTER activity_id SET (n_distinct = -0.01);

-- People whom the organiser removed, and who cannot come back.
CREATE TABLE activity_removals (
  activity_id bigint NOT NULL REFERENCES activities ON DELETE CASCADE,
  user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
  PRIMARY KEY (activity_id, user_id)
);
CREATE INDEX removals_by_user ON activity_removals (user_id);

-- The counts follow the rows, and nothing else may write them. With count_within_capacity, no statement can
-- leave a count wrong or an activity overfull.
CREATE FUNCTION count_roster_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (OLD.activity_id <> NEW.activity_id) THEN
    RAISE integrity_constraint_violation USING MESSAGE = 'a place cannot move to another activity';
  END IF;
  UPDATE activities SET
    participants_count = participants_count
      + CASE WHEN NOT NEW.is_waiting THEN 1 + NEW.guests ELSE 0 END
      - CASE WHEN NOT OLD.is_waiting THEN 1 + OLD.guests ELSE 0 END,
    waiting_count = waiting_count + (NEW.is_waiting IS TRUE)::integer - (OLD.is_waiting IS TRUE)::integer,
    version = version + 1
  WHERE activity_id = coalesce(NEW.activity_id, OLD.activity_id);
  RETURN NULL;
END $$;
CREATE TRIGGER roster_changed AFTER INSERT OR UPDATE OR DELETE ON activity_participants FOR EACH ROW
EXECUTE FUNCTION count_roster_change();

CREATE FUNCTION refuse_wrong_count() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE integrity_constraint_violation
  USING MESSAGE = 'the counts follow the rows of activity_participants: insert or delete those instead';
END $$;
CREATE TRIGGER counts_start_at_zero AFTER INSERT ON activities FOR EACH ROW
WHEN (NEW.participants_count <> 0 OR NEW.waiting_count <> 0) EXECUTE FUNCTION refuse_wrong_count();
CREATE TRIGGER counts_follow_rows AFTER UPDATE OF participants_count, waiting_count ON activities FOR EACH ROW
WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_wrong_count();
CREATE TRIGGER rows_leave_one_by_one BEFORE TRUNCATE ON activity_participants
EXECUTE FUNCTION refuse_wrong_count();
