#include "bake/still.h"

#include "media/image.h"
#include "paint/painter.h"

#include <stdlib.h>

bool fl_still_bake(const fl_picture *picture, int width, int height, const char *path,
                   fl_error *err) {
    fl_painter *painter = fl_painter_new(width, height, NULL, err);
    fl_image image;
    const bool ok = painter && fl_painter_paint(painter, picture, &image, err) &&
                    fl_image_write_png(&image, path, err);
    fl_painter_free(painter);
    return ok;
}

bool fl_still_encode(const fl_picture *picture, int width, int height, fl_bytes *out,
                     fl_arena *arena, fl_error *err) {
    fl_bytes png = {0};
    FILE *stream = open_memstream(&png.data, &png.size);
    if (!stream)
        return fl_fail_memory(err);
    fl_painter *painter = fl_painter_new(width, height, NULL, err);
    fl_image image;
    bool ok = painter && fl_painter_paint(painter, picture, &image, err) &&
              fl_image_put_png(&image, stream, "a picture", err);
    fl_painter_free(painter);
    ok = (fclose(stream) == 0 || fl_fail_memory(err)) && ok;
    *out = (fl_bytes){ok ? fl_arena_copy(arena, png.data, png.size + 1, 1, err) : NULL,
                      ok ? png.size : 0};
    free(png.data);
    return out->data != NULL;
}
