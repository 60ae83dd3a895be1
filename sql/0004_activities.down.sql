DROP TRIGGER city_moved ON cities;
DROP TABLE activities, series;
DROP FUNCTION move_activities_with_city, scoped_words, grid_cell;
