DROP TRIGGER city_moved ON cities;
DROP TRIGGER city_renamed ON cities;
DROP TRIGGER user_renamed ON users;
DROP TABLE activities, series;
DROP FUNCTION move_activities_with_city, rename_city, rename_creator, copy_into_activity, scoped_words, grid_cell;
