// The system's time zones, through cctz, which has only a C++ interface.
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct czone czone;

// Null if there is no such zone. A zone is read once, and stays until the process ends.
const czone *czone_named(const char *name);

// The seconds by which the zone's clocks are ahead of UTC, at a time in seconds since 1970.
int32_t czone_offset(const czone *zone, int64_t time);

// The first time after `time` at which the zone's rules change anything, or INT64_MAX if they never do.
int64_t czone_next_change(const czone *zone, int64_t time);

#ifdef __cplusplus
}
#endif
