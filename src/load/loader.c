#include "load/loader.h"

#include "core/limits.h"
#include "core/names.h"
#include "load/stock.h"
#include "media/audio.h"
#include "media/digest.h"
#include "media/image.h"

#include <iconv.h>
#include <string.h>

void fl_loader_close(fl_loader *loader) {
    for (int i = 0; i < loader->document_count; i++)
        json_decref(loader->documents[i]);
    loader->document_count = loader->parsed_count = loader->image_count = loader->audio_count = 0;
    fl_arena_free(&loader->scratch);
}

bool fl_loader_keep(fl_loader *loader, json_t *document) {
    if (!document ||
        !FL_APPEND(&loader->scratch, loader->documents, loader->document_count, loader->err)) {
        json_decref(document);
        return fl_fail_memory(loader->err);
    }
    loader->documents[loader->document_count - 1] = document;
    return true;
}

static fl_input *list_input(fl_loader *loader, const char *path) {
    const int known = fl_names_find(FL_NAMES(loader->inputs, loader->input_count), path);
    if (known >= 0)
        return &loader->inputs[known];
    const char *copy = fl_arena_text(loader->arena, path, loader->err);
    fl_input *input = copy ? FL_ADD(loader, loader->inputs, loader->input_count) : NULL;
    if (input)
        input->path = copy;
    if (input && loader->stock && strncmp(path, loader->stock, strlen(loader->stock)) == 0)
        input->alias = fl_arena_printf(loader->arena, loader->err, FL_STOCK "%s",
                                       path + strlen(loader->stock));
    return input;
}

bool fl_loader_mention(fl_loader *loader, const char *path) {
    return list_input(loader, path) != NULL;
}

static bool from_utf16(fl_loader *loader, const char *path, const char *encoding, fl_bytes *text) {
    size_t left = text->size, room = 2 * text->size;
    char *in = text->data, *start = fl_arena_calloc(&loader->scratch, room + 1, 1, loader->err);
    if (!start)
        return false;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return fl_fail_machine(loader->err, "%s: this system cannot convert UTF-16", path);
    char *out = start;
    const bool whole = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *text = (fl_bytes){start, (size_t)(out - start)};
    return whole || fl_fail(loader->err, "%s: begins as UTF-16 but is not", path);
}

static bool begins(fl_bytes bytes, const char *mark) {
    return strncmp(bytes.data, mark, strlen(mark)) == 0;
}

// Without a byte order mark, it shows by the zero in each of the first characters.
static const char *utf16_kind(fl_bytes bytes) {
    const char *at = bytes.data;
    if (begins(bytes, "\xff\xfe") || begins(bytes, "\xfe\xff"))
        return "UTF-16";
    if (bytes.size < 8 || bytes.size % 2)
        return NULL;
    for (int i = 0; i < 8; i++)
        if (!at[i] != (i % 2 == (at[0] != 0)))
            return NULL;
    return at[0] ? "UTF-16LE" : "UTF-16BE";
}

bool fl_loader_text(fl_loader *loader, const char *path, fl_bytes *out) {
    if (!fl_file_read(&loader->scratch, path, out, loader->err))
        return false;
    fl_input *input = list_input(loader, path);
    if (!input)
        return false;
    fl_sha256_hex(out->data, out->size, input->sha256);
    if (utf16_kind(*out))
        return from_utf16(loader, path, utf16_kind(*out), out);
    if (begins(*out, "\xef\xbb\xbf"))
        *out = (fl_bytes){out->data + 3, out->size - 3};
    return true;
}

bool fl_text_read(fl_arena *arena, const char *path, fl_bytes *out, fl_error *err) {
    fl_loader loader = {.arena = arena, .err = err};
    const bool ok = fl_loader_text(&loader, path, out) &&
                    (out->data = fl_arena_copy(arena, out->data, out->size + 1, 1, err));
    fl_loader_close(&loader);
    return ok;
}

bool fl_loader_image(fl_loader *loader, const char *path, fl_image *out) {
    int width, height;
    if (!fl_loader_mention(loader, path) || !fl_image_size(path, &width, &height, loader->err))
        return false;
    if (width * height > FL_MAX_IMAGE_PIXELS)
        return fl_fail(loader->err, "%s: %dx%d is over the limit of %d pixels in an image", path,
                       width, height, FL_MAX_IMAGE_PIXELS);
    if (width * height > FL_MAX_SCENE_PIXELS - loader->pixel_count)
        return fl_fail(loader->err, "%s: with this, the images are over the limit of %d pixels",
                       path, FL_MAX_SCENE_PIXELS);
    loader->pixel_count += width * height;
    return fl_image_read(loader->arena, path, out, loader->err);
}

bool fl_loader_audio_length(fl_loader *loader, const char *path, double *seconds, fl_error *err) {
    const int known = fl_names_find(FL_NAMES(loader->audios, loader->audio_count), path);
    if (known >= 0) {
        *seconds = loader->audios[known].seconds;
        return true;
    }
    if (!fl_loader_mention(loader, path) || !fl_audio_length(path, seconds, err) ||
        !FL_APPEND(&loader->scratch, loader->audios, loader->audio_count, loader->err))
        return false;
    loader->audios[loader->audio_count - 1] = (fl_timed_audio){path, *seconds};
    return true;
}
