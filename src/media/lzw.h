// GIF's LZW compression.
#ifndef FL_MEDIA_LZW_H
#define FL_MEDIA_LZW_H

#include <stdint.h>
#include <stdio.h>

// Writes an image's whole data section for at least one index of `bits` bits, 2 to 8. Failure
// shows in ferror.
void fl_lzw_write(FILE *file, const uint8_t *indices, size_t count, int bits);

#endif
