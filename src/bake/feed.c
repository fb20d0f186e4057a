#include "bake/feed.h"

#include <errno.h>
#include <string.h>

enum { CHUNK = 1024 };

// Mixes up to the sample `end`, into `out` unless that is NULL.
static bool mix_until(fl_feed *feed, int64_t end, fl_sample *out, fl_error *err) {
    const fl_listener *listener = &feed->def->listener;
    fl_sample room[FL_BUS_COUNT + 1][CHUNK], *buses[FL_BUS_COUNT + 1];
    for (int bus = 0; bus <= FL_BUS_MIX; bus++)
        buses[bus] = listener->hear ? room[bus] : NULL;
    const double began = fl_thread_seconds();
    bool ok = feed->mix || (feed->mix = fl_mixdown_new(&feed->def->sound, feed->position, err));
    for (const int64_t first = feed->position; ok && feed->position < end;) {
        const int count = end - feed->position < CHUNK ? (int)(end - feed->position) : CHUNK;
        if (out)
            buses[FL_BUS_MIX] = out + (feed->position - first);
        ok = fl_mixdown_read(feed->mix, buses, count, err) && fl_film_is_wanted(feed->def, err);
        if (ok && listener->hear)
            listener->hear(listener->context, buses, feed->position, count);
        feed->position += count;
    }
    feed->seconds += fl_thread_seconds() - began;
    return ok;
}

bool fl_feed_read(void *feed, fl_sample *out, int count, fl_error *err) {
    fl_feed *it = feed;
    const fl_film_def *def = it->def;
    if (!it->mix) {
        const int64_t first = fl_sample_at(fl_frame_time(def->rate, def->first));
        it->position = def->listener.hear ? 0 : first;
        if (!mix_until(it, first, NULL, err))
            return false;
    }
    return mix_until(it, it->position + count, out, err) &&
           (!def->parcel || fwrite(out, sizeof *out, (size_t)count, def->parcel) == (size_t)count ||
            fl_fail_machine(err, "cannot write a temporary file: %s", strerror(errno)));
}

bool fl_feed_finish(fl_feed *feed, fl_error *err) {
    const fl_film_def *def = feed->def;
    return !def->listener.hear || def->sound.count == 0 ||
           mix_until(feed, fl_sample_at(def->sound.duration), NULL, err);
}

void fl_feed_close(fl_feed *feed) {
    fl_mixdown_free(feed->mix);
}
