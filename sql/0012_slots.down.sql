DROP TABLE tzdata_versions;
ALTER TABLE series DROP COLUMN slots_anchor;
ALTER TABLE activities DROP COLUMN slot_time, DROP COLUMN slot_start;
