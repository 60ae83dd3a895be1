DELETE FROM activity_types;
DELETE FROM cities;
