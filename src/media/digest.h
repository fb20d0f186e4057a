// Bytes as text: fingerprints, and base 64.
#ifndef FL_MEDIA_DIGEST_H
#define FL_MEDIA_DIGEST_H

#include "core/error.h"

#include <stdio.h>

// SHA-256 as 64 lower-case hex digits and a NUL; the empty string if memory runs out.
void fl_sha256_hex(const void *data, size_t size, char out[65]);
// The same for a file of any size.
bool fl_sha256_file(const char *path, char out[65], fl_error *err);
void fl_put_base64(FILE *file, const void *data, size_t size);

#endif
