#pragma once

#define ZLIB_CONST
#include <zlib.h>

// zlib's initialisers are macros, which Swift cannot call. Adding 16 to the window's bits selects gzip.

static inline int czlib_start_gzip(z_stream *stream, int level, int window_bits, int memory_level) {
  return deflateInit2(stream, level, Z_DEFLATED, window_bits + 16, memory_level, Z_DEFAULT_STRATEGY);
}

static inline int czlib_start_gunzip(z_stream *stream) { return inflateInit2(stream, MAX_WBITS + 16); }
