// Timed text.
#ifndef FL_MEDIA_SUBTITLE_H
#define FL_MEDIA_SUBTITLE_H

// In a list, they are in time order and do not overlap.
typedef struct fl_subtitle {
    double from, to;  // seconds of the whole film
    const char *text; // plain UTF-8, with a newline between rows
} fl_subtitle;

#endif
