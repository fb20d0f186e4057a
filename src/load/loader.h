// What all the readers of one load share.
#ifndef FL_LOAD_LOADER_H
#define FL_LOAD_LOADER_H

#include "core/file.h"
#include "core/image.h"
#include "frame/invariant.h"

#include <jansson.h>

// What has been read already, by path, since a score may name one file many times.
typedef struct fl_parsed_file {
    const char *path;
    json_t *root; // one of the loader's documents
} fl_parsed_file;

typedef struct fl_loaded_image {
    const char *path;
    fl_image image;
} fl_loaded_image;

typedef struct fl_timed_audio {
    const char *path;
    double seconds;
} fl_timed_audio;

// Starts zeroed but for the first three fields. Readers record the first failure in `err` and go
// on with harmless defaults, so they need check only before using what they read as an index.
typedef struct fl_loader {
    fl_arena *arena; // owns what is loaded, and a failed load's remains
    fl_error *err;
    fl_log *log;
    fl_arena scratch;  // file contents
    const char *stock; // the stock actors' folder and a slash, once a file has named one
    json_t **documents;
    fl_input *inputs;
    fl_parsed_file *parsed;
    fl_loaded_image *images; // of layers and titles
    fl_timed_audio *audios;
    int document_count, input_count, parsed_count, image_count, audio_count;
    // Held against the limits.
    int value_count, pixel_count;
    int sprite_count; // of the skeleton being read
} fl_loader;

static inline bool fl_loader_ok(const fl_loader *loader) {
    return loader->err->status == FL_OK;
}

// Frees the files' contents and JSON. What was loaded stays in the arena.
void fl_loader_close(fl_loader *loader);
// Takes a document's reference until the loader closes. NULL fails as out of memory.
bool fl_loader_keep(fl_loader *loader, json_t *document);
// Reads a file as UTF-8, less any byte order mark; UTF-16 is converted. Lists it among the inputs.
bool fl_loader_text(fl_loader *loader, const char *path, fl_bytes *out);
// The same for a file that is read alone. The text lives in `arena`.
bool fl_text_read(fl_arena *arena, const char *path, fl_bytes *out, fl_error *err);
// Decodes an image, within the limits, and lists it among the inputs.
bool fl_loader_image(fl_loader *loader, const char *path, fl_image *out);
// Decodes a file only the first time, and lists it among the inputs. `path` must outlive the
// loader.
bool fl_loader_audio_length(fl_loader *loader, const char *path, double *seconds, fl_error *err);
// Lists a file among the inputs, without a digest.
bool fl_loader_mention(fl_loader *loader, const char *path);

#define FL_LOAD(loader, type, count) FL_NEW((loader)->arena, type, count, (loader)->err)
#define FL_ADD(loader, items, count) FL_APPEND((loader)->arena, items, count, (loader)->err)

#endif
