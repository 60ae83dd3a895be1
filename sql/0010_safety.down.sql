DROP TABLE reports, blocks;
ALTER TABLE users DROP suspended_at;
