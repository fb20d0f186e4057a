// Decodes films through libav, to check what was written. Results live in the test arena.
#ifndef FL_TESTS_VIDEO_H
#define FL_TESTS_VIDEO_H

#include "core/image.h"
#include "core/rate.h"
#include "support/testing.h"

typedef struct film_frame {
    fl_image image;        // straight alpha; YUV is read as BT.709, limited range
    double time, duration; // seconds
} film_frame;

typedef struct decoded_film {
    const char *codec, *pixel_format; // libav's names, such as "h264" and "yuv420p"
    int width, height;
    fl_rate rate;
    bool bt709; // matrix, primaries, transfer and limited range are all tagged
    int stream_count;
    double duration; // seconds, as the container gives it
    film_frame *frames;
    int frame_count;
} decoded_film;

// Keeps every frame, so it suits small films. Fails the test if the file cannot be decoded.
decoded_film decode_film(const char *path);

#endif
