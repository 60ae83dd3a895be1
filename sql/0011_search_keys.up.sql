-- The server derives more from text than the first release did: see SearchText. That release may go on writing to
-- this schema, so what it writes is noted here, and SearchKeyRewriter brings it up to date in the background.

-- False where both releases are sure to fold a text alike: ASCII, the accented letters of Western Europe, Cyrillic
-- and common punctuation, without apostrophes, ligatures or what Ukrainians type for an apostrophe.
CREATE FUNCTION may_need_refolding(typed text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN typed COLLATE "C" ~ '[^\t\n\r -&(-_a-~«»–—À-ÅÇ-ÏÑ-Ýß-åç-ïñ-ýЀ-џҐґ]' OR typed COLLATE "C" ~ '["*][яюєїЯЮЄЇ]';

-- Rows to look at. It has no foreign or unique key to wait on, so no writer ever waits for the rewriter.
CREATE TABLE refold_queue (
  entry_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- The table, and the id of a row that may be gone by now.
  source text NOT NULL,
  row_key bigint NOT NULL
);

CREATE FUNCTION queue_refolding() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'users' THEN
    INSERT INTO refold_queue (source, row_key) VALUES ('users', NEW.user_id);
  ELSE
    INSERT INTO refold_queue (source, row_key) VALUES ('activities', NEW.activity_id);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER name_written AFTER INSERT OR UPDATE OF name, surname ON users FOR EACH ROW
WHEN (may_need_refolding(NEW.display_name)) EXECUTE FUNCTION queue_refolding();
-- The trigger names none of the text columns, since PostgreSQL would then refuse to change their types.
CREATE FUNCTION text_may_need_refolding(activity activities) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN may_need_refolding(activity.title || ' ' || activity.description || ' ' || activity.venue);
END $$;
-- Whoever writes the text writes its words too. A join does not, so it never runs the test.
CREATE TRIGGER text_written AFTER INSERT OR UPDATE OF words ON activities FOR EACH ROW
WHEN (text_may_need_refolding(NEW)) EXECUTE FUNCTION queue_refolding();

-- The rows from before the triggers are looked through later, newest first, so that this migration reads none.
CREATE TABLE refold_scan (
  source text PRIMARY KEY,
  -- The ids from 1 up to this have not been looked at.
  ids_left bigint NOT NULL
);
INSERT INTO refold_scan
SELECT 'activities', coalesce(max(activity_id), 0) FROM activities
UNION ALL SELECT 'users', coalesce(max(user_id), 0) FROM users;

-- Whether the keys that derive from this one have been added.
ALTER TABLE city_search_keys ADD is_expanded boolean NOT NULL DEFAULT false;
CREATE INDEX city_search_keys_to_expand ON city_search_keys (city_id) WHERE NOT is_expanded;

-- Other customary spellings and former names of the shipped cities.
INSERT INTO city_search_keys (search_key, city_id)
SELECT unnest(spellings::text[]), city_id FROM (VALUES
  (1, 'kyiv', '{kyyiv,kiyiv,kijow,kiew,kyjiw}'),
  (2, 'lviv', '{lvov,lwow,lwiw,lemberg}'),
  (3, 'kharkiv', '{kharkov,charkiw,harkiv}'),
  (5, 'dnipro', '{dnipropetrovsk,dnepropetrovsk,dnepr,дніпропетровськ}'),
  (6, 'donetsk', '{donezk}'),
  (7, 'zaporizhzhia', '{zaporizhzhya,zaporizhia,zaporizhya,zaporozhye,zaporozhe}'),
  (8, 'mykolaiv', '{mykolayiv,nikolaev,nikolayev}'),
  (9, 'luhansk', '{lugansk}'),
  (10, 'vinnytsia', '{vinnytsya,vinnitsa,vinnitsya}'),
  (13, 'chernihiv', '{chernigov,chernigiv}'),
  (14, 'cherkasy', '{cherkassy}'),
  (15, 'khmelnytskyi', '{khmelnytskyy,khmelnitsky,khmelnitskiy}'),
  (16, 'chernivtsi', '{chernovtsy,czernowitz,cernauti}'),
  (17, 'zhytomyr', '{zhitomir}'),
  (19, 'rivne', '{rovno}'),
  (20, 'ivano frankivsk', '{ivano frankovsk}'),
  (21, 'ternopil', '{ternopol,tarnopol}'),
  (22, 'kropyvnytskyi', '{kropyvnytskyy,kropivnitsky,kirovohrad,kirovograd,кіровоград}'),
  (24, 'uzhhorod', '{uzhgorod,uzhorod,ungvar}'),
  (26, 'sevastopol', '{sebastopol}'),
  (31, 'lyon', '{lyons}'),
  (34, 'munich', '{muenchen}'),
  (35, 'cologne', '{koeln}'),
  (43, 'brussels', '{brussel}'),
  (44, 'zurich', '{zuerich}'),
  (49, 'krakow', '{cracow,krakau}'),
  (50, 'wroclaw', '{breslau}'),
  (53, 'sofia', '{sofiya}'),
  (56, 'athens', '{athina,athinai}'),
  (57, 'chisinau', '{kishinev}'),
  (61, 'helsinki', '{helsingfors}'),
  (64, 'copenhagen', '{koebenhavn}'),
  (67, 'tbilisi', '{tiflis}'),
  (68, 'baku', '{baki}'),
  (69, 'almaty', '{alma ata}'),
  (70, 'tashkent', '{toshkent}'),
  (71, 'tel aviv', '{tel aviv yafo}'),
  (72, 'dubai', '{dubayy}'),
  (73, 'riyadh', '{ar riyad}'),
  (74, 'tehran', '{teheran}'),
  (75, 'baghdad', '{bagdad}'),
  (76, 'cairo', '{al qahirah}'),
  (81, 'addis ababa', '{addis abeba}'),
  (88, 'mumbai', '{bombay}'),
  (90, 'kolkata', '{calcutta}'),
  (91, 'dhaka', '{dacca}'),
  (92, 'kathmandu', '{katmandu}'),
  (93, 'bangkok', '{krung thep}'),
  (94, 'ho chi minh city', '{thanh pho ho chi minh,sai gon}'),
  (95, 'hanoi', '{ha noi}'),
  (98, 'jakarta', '{djakarta}'),
  (100, 'hong kong', '{hongkong}'),
  (101, 'taipei', '{taibei}'),
  (103, 'beijing', '{peking}'),
  (106, 'tokyo', '{tokio}'),
  (124, 'santiago', '{santiago de chile}')
) AS customary (city_id, search_key, spellings)
-- An operator may have deleted the city, or used its id for another.
JOIN city_search_keys USING (city_id, search_key)
ON CONFLICT DO NOTHING;

-- The shipped cities are found by their later words at once, without waiting for the rewriter.
INSERT INTO city_search_keys (search_key, city_id, is_expanded)
SELECT array_to_string(words[first:], ' ') || '~', city_id, true
FROM city_search_keys, string_to_array(search_key, ' ') AS words, generate_series(2, cardinality(words)) AS first
WHERE city_id <= 127
ON CONFLICT DO NOTHING;
