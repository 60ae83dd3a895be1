DROP TABLE tzdata_versions;
ALTER TABLE series DROP COLUMN follows_tzdata;
ALTER TABLE activities DROP COLUMN slot_time, DROP COLUMN slot_start;
