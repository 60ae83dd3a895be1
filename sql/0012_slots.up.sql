-- Where its series' pattern puts an occurrence: on the city's wall clock, counted like series.anchor, and as the
-- instant which that stood for. No one has moved an occurrence whose closes_at is its slot_start.
-- The release with schema 10 leaves both null, and a later server fills them in.
ALTER TABLE activities ADD slot_time bigint, ADD slot_start timestamptz;

-- False while the anchor is by the zone rules that are frozen into the release with schema 10.
ALTER TABLE series ADD follows_tzdata boolean NOT NULL DEFAULT false;

-- The releases of tzdata that series have been aligned to. A server with an older one than the latest moves nothing.
CREATE TABLE tzdata_versions (version text COLLATE "C" PRIMARY KEY);
