// A score's sounds, and an actor's voice and foley.
#include "core/random.h"
#include "load/score.h"

#include <string.h>

double fl_as_gain(fl_json at) {
    return fl_as_within(at, 0, -120, 60);
}

static bool measure_file(fl_loader *loader, const char *path, fl_source *source, fl_error *err) {
    source->file = path;
    if (!fl_loader_audio_length(loader, path, &source->length, err))
        return false;
    source->length /= source->pitch;
    return true;
}

static void read_file(fl_json at, fl_source *source) {
    const char *path = fl_as_path(at), *where = fl_json_where(at);
    if (path && fl_loader_ok(at.loader) && !measure_file(at.loader, path, source, at.loader->err))
        fl_error_prefix(at.loader->err, "%s", where);
}

static void read_effect(fl_json at, fl_source *source) {
    source->effect = (fl_effect)fl_as_name(at, FL_TABLE(fl_effects), "effect", 0);
    source->length = fl_effects[source->effect].length;
}

// An object's "file" or "effect", with its "pitch".
static fl_source read_source(const fl_json *object) {
    const fl_json file = fl_get(object, "file"), effect = fl_get(object, "effect");
    fl_source source = {.pitch = fl_as_within(fl_get(object, "pitch"), 1, 0.25, 4)};
    if (fl_given(file) == fl_given(effect))
        fl_json_error(*object, "expected either \"file\" or \"effect\"");
    else
        (fl_given(file) ? read_file : read_effect)(fl_given(file) ? file : effect, &source);
    return source;
}

static fl_sound read_sound(const fl_score_reader *reader, const fl_json *item) {
    FL_ALLOW(item, "t", "file", "effect", "gain", "pitch", "balance", "loop", "to", "offset",
             "fade-in", "fade-out", "bus", "duck");
    const fl_source source = read_source(item);
    const bool endless = isinf(source.length);
    fl_sound sound = {
        .source = source,
        .bus = (fl_bus)fl_as_name(fl_get(item, "bus"), FL_NAMES(fl_bus_names, FL_BUS_COUNT), "bus",
                                  endless ? FL_BUS_AMBIENCE : FL_BUS_EFFECTS),
        .t = fl_as_time(reader, fl_get(item, "t"), 0),
        .to = fl_as_time(reader, fl_get(item, "to"), INFINITY),
        .offset = fl_as_within(fl_get(item, "offset"), 0, 0, FL_MAX_SECONDS),
        .loop = fl_flag(item, "loop", false) || endless,
        .gain = fl_as_gain(fl_get(item, "gain")),
        .balance = fl_as_within(fl_get(item, "balance"), 0, -1, 1),
        .fade_in = fl_as_within(fl_get(item, "fade-in"), 0, 0, FL_MAX_SECONDS),
        .fade_out = fl_as_within(fl_get(item, "fade-out"), 0, 0, FL_MAX_SECONDS),
    };
    const bool music = sound.bus == FL_BUS_MUSIC;
    sound.duck = fl_as_within(fl_get(item, "duck"), music ? 9 : 0, 0, 120);
    sound.cut_fade = music && !fl_given(fl_get(item, "fade-out")) ? 2.5 : 0;
    if (sound.duck > 0 && sound.bus == FL_BUS_VOICE)
        fl_json_error(fl_get(item, "duck"), "a sound on the voice bus is what others duck under");
    if (sound.to <= sound.t)
        fl_json_error(*item, "\"to\" (%g s) is not after \"t\" (%g s)", sound.to, sound.t);
    if (sound.offset >= source.length)
        fl_json_error(fl_get(item, "offset"), "the sound lasts only %g s", source.length);
    return sound;
}

bool fl_read_sounds(fl_score_reader *reader, const fl_json *list) {
    fl_scene *scene = reader->scene;
    fl_random streams[FL_EFFECT_COUNT];
    for (int i = 0; i < FL_EFFECT_COUNT; i++)
        streams[i] = fl_random_keyed((fl_random){scene->seed}, fl_effects[i].name);
    scene->sounds = FL_LOAD(&reader->loader, fl_sound, fl_length_of(*list));
    FL_EACH (item, list) {
        fl_sound *sound = &scene->sounds[scene->sound_count++];
        *sound = read_sound(reader, &item);
        sound->seed = sound->source.file ? 0 : fl_random_bits(&streams[sound->source.effect]);
    }
    return fl_json_ok(list);
}

fl_voice fl_read_voice(const fl_json *field) {
    fl_voice voice = {FL_SPEAKER_SLT, 1, 1, .mute = json_is_null(field->value)};
    const bool detailed = json_is_object(field->value) && FL_ALLOW(field, "name", "pitch", "rate");
    voice.speaker = (fl_speaker)fl_as_name(detailed ? fl_get(field, "name") : *field,
                                           FL_TABLE(fl_speaker_names), "voice", FL_SPEAKER_SLT);
    if (detailed) {
        voice.pitch = fl_as_within(fl_get(field, "pitch"), 1, 0.5, 2);
        voice.rate = fl_as_within(fl_get(field, "rate"), 1, 0.5, 2);
    }
    return voice;
}

// Text with an extension is a file's name, and any other an effect's.
static fl_sound read_foley_sound(const fl_json *field) {
    fl_sound sound = {.source.pitch = 1, .bus = FL_BUS_EFFECTS, .to = INFINITY};
    if (json_is_string(field->value)) {
        (strchr(fl_as_string(*field, ""), '.') ? read_file : read_effect)(*field, &sound.source);
    } else if (FL_ALLOW(field, "file", "effect", "gain", "pitch")) {
        sound.source = read_source(field);
        sound.gain = fl_as_gain(fl_get(field, "gain"));
    }
    if (isinf(sound.source.length))
        fl_json_error(*field, "\"%s\" never ends, so it belongs in \"sounds\"",
                      fl_effects[sound.source.effect].name);
    return sound;
}

static bool add_foley(fl_loader *loader, fl_actor *actor, const char *event, fl_sound sound) {
    fl_foley *foley = FL_ADD(loader, actor->foley, actor->foley_count);
    if (foley)
        *foley = (fl_foley){event, sound};
    return foley != NULL;
}

// The editor's own folder, then the places where an export's audio is commonly put; or NULL.
static const char *find_event_audio(fl_loader *loader, const fl_rig *rig, const char *name) {
    const char *folders[] = {rig->audio && *rig->audio ? rig->audio : ".", ".", "audio",
                             "../audio"};
    for (int i = 0; i < FL_COUNT(folders); i++) {
        const char *joined =
            fl_arena_printf(&loader->scratch, loader->err, "%s/%s", folders[i], name);
        const char *path =
            joined ? fl_path_beside(loader->arena, rig->path, joined, loader->err) : NULL;
        if (path && fl_is_file(path))
            return path;
    }
    return NULL;
}

static void add_event_audio(fl_score_reader *reader, fl_actor *actor, const fl_event *event) {
    fl_loader *loader = &reader->loader;
    const fl_rig *rig = actor->figure.outfit.rig;
    const char *path = find_event_audio(loader, rig, event->audio);
    fl_sound sound = {.source.pitch = 1, .bus = FL_BUS_EFFECTS, .to = INFINITY};
    fl_error problem = {0};
    if (path && measure_file(loader, path, &sound.source, &problem)) {
        add_foley(loader, actor, event->name, sound);
        return;
    }
    bool warned = !reader->def->sound;
    for (const fl_actor *other = reader->scene->actors; other < actor; other++)
        warned = warned || other->figure.outfit.rig == rig;
    if (!warned)
        fl_warn(loader->log, "%s: the event \"%s\" is silent: %s%s", rig->path, event->name,
                path ? problem.message : "there is no file ", path ? "" : event->audio);
}

bool fl_read_foley(fl_score_reader *reader, const fl_json *map, fl_actor *actor) {
    fl_loader *loader = &reader->loader;
    const fl_rig *rig = actor->figure.outfit.rig;
    const char **events = FL_NEW(&loader->scratch, const char *, rig->event_count + 1, loader->err);
    if (!events)
        return false;
    for (int i = 0; i <= rig->event_count; i++)
        events[i] = i < rig->event_count ? rig->events[i].name : "touch-down";
    FL_EACH_FIELD (field, map) {
        const int event =
            fl_is_remark(field.key)
                ? -1
                : fl_key_as_name(field, FL_NAMES(events, rig->event_count + 1), "event");
        if (event >= 0 && fl_given(field))
            add_foley(loader, actor, events[event], read_foley_sound(&field));
    }
    for (int i = 0; i < rig->event_count && fl_loader_ok(loader); i++)
        if (rig->events[i].audio && *rig->events[i].audio && !fl_get(map, events[i]).value)
            add_event_audio(reader, actor, &rig->events[i]);
    return fl_loader_ok(loader);
}
