DROP TABLE activity_types, city_search_keys, cities;
