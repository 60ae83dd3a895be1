DROP TABLE events;
ALTER TABLE mail DROP COLUMN priority;
ALTER TABLE users DROP COLUMN deleted_at;
