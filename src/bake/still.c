#include "bake/still.h"

#include "media/image.h"
#include "paint/painter.h"

bool fl_still_bake(const fl_picture *picture, int width, int height, const char *path,
                   fl_error *err) {
    fl_painter *painter = fl_painter_new(width, height, NULL, err);
    fl_image image;
    const bool ok = painter && fl_painter_paint(painter, picture, &image, err) &&
                    fl_image_write_png(&image, path, err);
    fl_painter_free(painter);
    return ok;
}
