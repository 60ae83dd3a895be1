#include "CZones.h"

#include <cctz/time_zone.h>

#include <ctime>
#include <string>
#include <unordered_map>
#include <vector>

// A stretch of time in which the clocks do not change. The end is not a part of it.
struct Period {
  int64_t start, end;
  int32_t offset;
};

struct czone {
  cctz::time_zone rules;
  // Every activity in a reply needs two offsets, and cctz works out a whole date for each. Nearly all of
  // those times are in the next few years, so the answers for these are kept.
  std::vector<Period> coming;
};

static cctz::time_point<cctz::seconds> point(int64_t time) {
  return cctz::time_point<cctz::seconds>(cctz::seconds(time));
}

static std::vector<Period> coming_periods(const czone &zone) {
  const int64_t now = std::time(nullptr);
  const int64_t horizon = now + 5 * 365 * 86400;
  std::vector<Period> periods;
  for (int64_t start = now; start < horizon; start = periods.back().end) {
    periods.push_back({start, czone_next_change(&zone, start), zone.rules.lookup(point(start)).offset});
  }
  return periods;
}

const czone *czone_named(const char *name) {
  // Every reply looks its zone up, so each thread keeps its own list, and takes none of cctz's locks.
  // The list is never freed, because a zone that was handed out may outlive its thread.
  thread_local auto &known = *new std::unordered_map<std::string, czone>;
  // The activities of a page are nearly always in one zone.
  thread_local const std::pair<const std::string, czone> *latest = nullptr;
  if (latest && latest->first == name) return &latest->second;
  std::string key(name);
  auto found = known.find(key);
  if (found != known.end()) {
    latest = &*found;
    return &found->second;
  }
  czone zone;
  if (!cctz::load_time_zone(key, &zone.rules)) return nullptr;
  zone.coming = coming_periods(zone);
  return &known.emplace(key, zone).first->second;
}

int32_t czone_offset(const czone *zone, int64_t time) {
  for (const Period &period : zone->coming) {
    if (period.start <= time && time < period.end) return period.offset;
  }
  return zone->rules.lookup(point(time)).offset;
}

int64_t czone_next_change(const czone *zone, int64_t time) {
  cctz::time_zone::civil_transition change;
  if (!zone->rules.next_transition(point(time), &change)) return INT64_MAX;
  return zone->rules.lookup(change.to).trans.time_since_epoch().count();
}
