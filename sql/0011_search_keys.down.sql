-- The added names and words stay: the earlier schema holds them just as well.
DELETE FROM city_search_keys WHERE search_key LIKE '%~';
ALTER TABLE city_search_keys DROP is_expanded;
DROP TRIGGER name_written ON users;
DROP TRIGGER text_written ON activities;
DROP TABLE refold_queue, refold_scan;
DROP FUNCTION queue_refolding, text_may_need_refolding, may_need_refolding;
