// How a format that has tracks is encoded and contained.
#ifndef FL_MEDIA_RECIPE_H
#define FL_MEDIA_RECIPE_H

#include "media/side_tracks.h"
#include "media/writer.h"

typedef struct fl_recipe {
    const char *container, *encoder;
    const char *odd_encoder; // for an odd width, if the usual one refuses that
    // Sets the pixel format and whatever is the encoder's own. False if it lacks an option.
    bool (*configure)(AVCodecContext *encoder, const fl_sink *sink);
    fl_side_codecs sides;
} fl_recipe;

// By a name's extension; NULL for any other format.
const fl_recipe *fl_recipe_for(const char *path);

#endif
