-- Where its series' pattern puts an occurrence: on the city's wall clock, counted like series.anchor, and as the
-- instant which that stood for. No one has moved an occurrence whose closes_at is its slot_start.
-- The release with schema 10 leaves both null, and a later server fills them in.
ALTER TABLE activities ADD slot_time bigint, ADD slot_start timestamptz;

-- The anchor as it was when the slots were last set, which shows whether that release has moved the series since.
-- Null while only that release has written the series, by the zone rules that are frozen into it.
ALTER TABLE series ADD slots_anchor bigint;

-- The releases of tzdata that series have been aligned to. A server with an older one than the latest moves nothing.
CREATE TABLE tzdata_versions (version text COLLATE "C" PRIMARY KEY);
