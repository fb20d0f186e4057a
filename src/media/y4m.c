// YUV4MPEG2: the painter's planes as they are.
#include "media/writer.h"

#include <stdlib.h>
#include <string.h>

// A frame is packed here first, since one large write costs far less than one for each row.
typedef struct y4m {
    uint8_t *packed;
} y4m;

static size_t plane_side(int pixels, int plane) {
    return (size_t)(plane ? (pixels + 1) / 2 : pixels);
}

static bool open_y4m(fl_sink *sink, fl_error *err) {
    const fl_video_def *def = &sink->def;
    y4m *state = sink->state;
    state->packed = malloc(6 * plane_side(def->width, 1) * plane_side(def->height, 1));
    if (!state->packed)
        return fl_fail_memory(err);
    fprintf(sink->output.file, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
            def->width, def->height, def->rate.num, def->rate.den);
    return fl_sink_check(sink, err);
}

static bool write_y4m(fl_sink *sink, int index, const fl_video_frame *frame, fl_error *err) {
    (void)index;
    const y4m *state = sink->state;
    const fl_yuv *yuv = &frame->yuv;
    size_t size = 0;
    for (int plane = 0; plane < 3; plane++) {
        const size_t width = plane_side(yuv->width, plane), stride = (size_t)yuv->strides[plane];
        for (size_t y = 0; y < plane_side(yuv->height, plane); y++, size += width)
            memcpy(state->packed + size, yuv->planes[plane] + y * stride, width);
    }
    fputs("FRAME\n", sink->output.file);
    return fwrite(state->packed, 1, size, sink->output.file) == size || fl_sink_check(sink, err);
}

static void close_y4m(fl_sink *sink) {
    const y4m *state = sink->state;
    free(state->packed);
}

const fl_writer fl_y4m_writer = {.name = "Y4M",
                                 .takes_yuv = true,
                                 .light = true,
                                 .state_size = sizeof(y4m),
                                 .open = open_y4m,
                                 .write = write_y4m,
                                 .close = close_y4m};
