// The decoders behind media/image.h, and what every user of libav shares.
#ifndef FL_MEDIA_CODECS_H
#define FL_MEDIA_CODECS_H

#include "core/file.h"
#include "core/image.h"

typedef enum fl_image_kind { FL_IMAGE_PNG, FL_IMAGE_JPEG, FL_IMAGE_WEBP } fl_image_kind;

// Each fills `image`, which has the size that the file's header gives and room for its pixels.
// Errors do not name the file.
bool fl_png_decode(fl_bytes file, fl_image *image, fl_error *err);
bool fl_photo_decode(fl_bytes file, fl_image_kind kind, fl_image *image, fl_error *err);

// Stops libav and its encoders from printing, for the whole process. Failures come back as codes.
void fl_libav_silence(void);

#endif
