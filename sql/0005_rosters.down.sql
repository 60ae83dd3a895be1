DELETE FROM activity_participants;
DROP TABLE activity_removals, activity_participants;
DROP FUNCTION count_roster_change, refuse_wrong_count CASCADE;
