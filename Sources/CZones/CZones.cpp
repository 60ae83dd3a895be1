#include "CZones.h"

#include <cctz/time_zone.h>

#include <string>
#include <unordered_map>

struct czone {
  cctz::time_zone rules;
};

static cctz::time_point<cctz::seconds> point(int64_t time) {
  return cctz::time_point<cctz::seconds>(cctz::seconds(time));
}

const czone *czone_named(const char *name) {
  // Every reply looks its zone up, so each thread keeps its own list, and takes none of cctz's locks.
  // The list is never freed, because a zone that was handed out may outlive its thread.
  thread_local auto &known = *new std::unordered_map<std::string, czone>;
  std::string key(name);
  auto found = known.find(key);
  if (found != known.end()) return &found->second;
  czone zone;
  if (!cctz::load_time_zone(key, &zone.rules)) return nullptr;
  return &known.emplace(key, zone).first->second;
}

int32_t czone_offset(const czone *zone, int64_t time) { return zone->rules.lookup(point(time)).offset; }

int64_t czone_next_change(const czone *zone, int64_t time) {
  cctz::time_zone::civil_transition change;
  if (!zone->rules.next_transition(point(time), &change)) return INT64_MAX;
  return zone->rules.lookup(change.to).trans.time_since_epoch().count();
}
