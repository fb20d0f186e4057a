// Premultiplied pixels to BT.709 limited-range planes with straight alpha, for the formats that
// keep it. The frame has the image's size and is writable.
#ifndef FL_MEDIA_PLANES_H
#define FL_MEDIA_PLANES_H

#include "core/image.h"

#include <libavutil/frame.h>

void fl_planes_fill_420(AVFrame *yuva420p, const fl_image *image);
// Ten bits a sample. The frame may lack its alpha plane.
void fl_planes_fill_444(AVFrame *yuva444p10, const fl_image *image);

#endif
