#include "cli/facts.h"

#include "proof/roles.h"

static json_t *names_json(fl_names names) {
    json_t *list = json_array();
    for (int i = 0; i < names.count; i++)
        list = fl_json_then(list, fl_json_text(fl_names_at(names, i)));
    return list;
}

static json_t *clips_json(const fl_library *library) {
    json_t *list = json_array();
    for (int i = 0; i < library->count; i++)
        list = fl_json_then(list, json_pack("{ss so}", "name", library->clips[i].name, "duration",
                                            fl_json_seconds(library->clips[i].duration)));
    return list;
}

static json_t *constraints_json(const fl_rig *rig) {
    json_t *list = json_array();
    for (int i = 0; i < rig->constraint_count; i++)
        list = fl_json_then(list, json_pack("{ss ss}", "name", rig->constraints[i].name, "type",
                                            fl_constraint_kind_names[rig->constraints[i].kind]));
    return list;
}

static json_t *missing_json(const fl_actor *actor) {
    const fl_rig *rig = actor->figure.outfit.rig;
    json_t *list = json_array();
    for (int i = 0; actor->atlas && i < rig->attachment_count; i++) {
        const fl_attachment *attachment = &rig->attachments[i];
        for (int s = 0; s < attachment->sprite_count; s++)
            if (!attachment->sprites[s].region)
                list = fl_json_then(list,
                                    json_pack("{ss ss ss}", "region", attachment->sprites[s].name,
                                              "skin", rig->skins[attachment->skin].name, "slot",
                                              rig->slots[rig->keys[attachment->key].slot].name));
    }
    return list;
}

static json_t *with_figure(json_t *object, const fl_figure *figure) {
    object = fl_json_with(object, "H", fl_json_length(figure->height, figure->height));
    object = fl_json_with(fl_json_with(object, "roles", fl_roles_json(figure)), "guessed",
                          json_boolean(figure->roles.guessed));
    return fl_json_with(object, "doubt", fl_json_text(figure->roles.doubt));
}

// The sets of feet that step together, in their order.
static json_t *rota_json(const fl_creature *creature) {
    fl_walker walker = {.leg_count = creature->leg_count};
    fl_place_legs(creature, walker.places);
    const fl_rota rota = fl_rota_make(&walker);
    json_t *beats = json_array();
    for (int beat = 0; beat < rota.beat_count; beat++) {
        json_t *feet = json_array();
        for (int i = 0; i < creature->leg_count; i++)
            if (rota.beats[beat] >> i & 1)
                feet = fl_json_then(
                    feet, fl_json_text(creature->rig.bones[fl_foot_bone(&creature->legs[i])].name));
        beats = fl_json_then(beats, feet);
    }
    return beats;
}

static json_t *creature_json(const fl_scene *scene) {
    const fl_actor *actor = scene->actors;
    const fl_figure *figure = &actor->figure;
    const fl_creature *creature = actor->creature;
    const fl_temperament *own = &creature->temperament;
    const fl_gait_def gait =
        fl_gait_resolve(actor->gait, &(fl_walker){.leg_length = figure->leg_length});
    json_t *channels = json_pack("{ss}", "preset", own->name);
    for (int c = 0; c < FL_CHANNEL_COUNT; c++) {
        json_t *channel = json_pack("{sf sf sf}", "f", own->tempers[c].f, "z", own->tempers[c].z,
                                    "r", own->tempers[c].r);
        channels = fl_json_with(channels, fl_channel_names[c],
                                c < FL_CHANNEL_LEAN
                                    ? channel
                                    : fl_json_with(channel, "amount", json_real(own->amounts[c])));
    }
    return with_figure(
        json_pack("{si ss so so so so so so so so}", "footlight", 1, "kind", "creature", "input",
                  fl_json_text(scene->path), "leg-length",
                  fl_json_length(figure->leg_length, figure->height), "top-speed",
                  fl_json_length(gait.top_speed, figure->height), "rota", rota_json(creature),
                  "temperament", channels, "joints", names_json(fl_bone_names(&creature->rig)),
                  "slots", names_json(fl_slot_names(&creature->rig)), "events",
                  names_json(FL_NAMES(creature->rig.events, creature->rig.event_count))),
        figure);
}

static json_t *rig_json(const fl_scene *scene) {
    const fl_actor *actor = scene->actors;
    const fl_figure *figure = &actor->figure;
    const fl_rig *rig = figure->outfit.rig;
    json_t *object = json_pack(
        "{si ss so so so s[oo] so so so so so so so so}", "footlight", 1, "kind", "rig", "input",
        fl_json_text(scene->path), "skeleton", fl_json_text(rig->path), "version",
        fl_json_text(rig->version), "size", fl_json_length(figure->extent.x, figure->height),
        fl_json_length(figure->extent.y, figure->height), "atlas",
        fl_json_text(actor->atlas ? actor->atlas->path : NULL), "clips", clips_json(actor->library),
        "skins", names_json(fl_skin_names(rig)), "bones", names_json(fl_bone_names(rig)), "slots",
        names_json(fl_slot_names(rig)), "events",
        names_json(FL_NAMES(rig->events, rig->event_count)), "constraints", constraints_json(rig),
        "missing", missing_json(actor));
    return with_figure(object, figure);
}

static json_t *timeline_json(const fl_actor *actor) {
    json_t *list = json_array();
    for (int i = 0; i < actor->play_count; i++) {
        const fl_entry *entry = &actor->plays[i].entry;
        const double length = entry->clip ? entry->clip->duration / entry->speed : entry->mix;
        double end = entry->loop ? INFINITY : entry->t + length;
        if (i + 1 < actor->play_count && actor->plays[i + 1].entry.track == entry->track)
            end = fmin(end, actor->plays[i + 1].entry.t);
        list = fl_json_then(list, json_pack("{si so so ss? sb}", "track", entry->track, "start",
                                            fl_json_seconds(entry->t), "end", fl_json_seconds(end),
                                            "clip", entry->clip ? entry->clip->name : NULL, "loop",
                                            entry->loop));
    }
    return list;
}

static json_t *timed_json(const char *key, const char *text, double start, double end) {
    return json_pack("{so so so}", key, fl_json_text(text), "start", fl_json_seconds(start), "end",
                     fl_json_seconds(end));
}

static json_t *with_lips(json_t *object, const fl_beat *beat) {
    const fl_lips *lips = &beat->say.lips;
    json_t *cues = json_array(), *accents = json_array();
    for (int i = 0; i < lips->cue_count; i++) {
        const fl_lip_cue *cue = &lips->cues[i];
        const double start = beat->start + cue->t, end = i + 1 < lips->cue_count
                                                             ? beat->start + cue[1].t
                                                             : fmax(start, beat->end);
        cues = fl_json_then(
            cues, fl_json_with(timed_json("value", fl_mouth_names[cue->mouth], start, end), "jaw",
                               json_real(round(cue->jaw * 1000) / 1000)));
    }
    for (int i = 0; i < lips->accent_count; i++)
        accents = fl_json_then(accents, fl_json_seconds(beat->start + lips->accents[i]));
    return fl_json_with(fl_json_with(object, "cues", cues), "accents", accents);
}

static json_t *with_speech(json_t *object, const fl_beat *beat) {
    const fl_speech *speech = &beat->say.speech;
    json_t *words = json_array(), *phonemes = json_array();
    for (const fl_word *word = speech->words; word != speech->words + speech->word_count; word++)
        words = fl_json_then(words,
                             fl_json_with(timed_json("text", word->text, beat->start + word->start,
                                                     beat->start + word->end),
                                          "stressed", json_boolean(word->stressed)));
    for (int i = 0; i < speech->phoneme_count; i++) {
        const fl_phoneme *phoneme = &speech->phonemes[i];
        phonemes =
            fl_json_then(phonemes, timed_json("name", phoneme->name, beat->start + phoneme->start,
                                              beat->start + phoneme->end));
    }
    object = fl_json_with(object, "text", fl_json_text(beat->say.text));
    return fl_json_with(fl_json_with(object, "words", words), "phonemes", phonemes);
}

static json_t *beats_json(const fl_scene *scene) {
    json_t *list = json_array();
    for (int i = 0; i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        json_t *object = timed_json("id", *beat->id ? beat->id : NULL, beat->start, beat->end);
        object = fl_json_with(
            object, "who",
            fl_json_text(beat->actor < 0 ? NULL : scene->actors[beat->actor].figure.name));
        object = fl_json_with(object, "do", fl_json_text(beat->verb_name));
        if (beat->verb == FL_VERB_SAY)
            object = with_lips(with_speech(object, beat), beat);
        else if (beat->verb == FL_VERB_PLAY && beat->play.entry.clip)
            object = fl_json_with(object, "clip", fl_json_text(beat->play.entry.clip->name));
        list = fl_json_then(list, object);
    }
    return list;
}

static json_t *sounds_json(const fl_scene *scene) {
    json_t *list = json_array();
    for (int i = 0; i < scene->sound_count; i++) {
        const fl_sound *sound = &scene->sounds[i];
        const char *file = sound->source.file;
        json_t *object = timed_json(
            file ? "file" : "effect", file ? file : fl_effects[sound->source.effect].name, sound->t,
            fmax(fmin(fl_sound_end(sound), fl_scene_duration(scene)), sound->t));
        list =
            fl_json_then(list, fl_json_with(object, "bus", json_string(fl_bus_names[sound->bus])));
    }
    return list;
}

static json_t *titles_json(const fl_scene *scene) {
    json_t *list = json_array();
    for (int i = 0; i < scene->title_count; i++) {
        const fl_title *title = &scene->titles[i];
        list =
            fl_json_then(list, timed_json("text", title->text, title->from,
                                          isinf(title->to) ? fl_scene_duration(scene) : title->to));
    }
    return list;
}

static json_t *captions_json(const fl_captions *captions) {
    json_t *list = json_array();
    for (int i = 0; i < captions->count; i++)
        list = fl_json_then(list, timed_json("text", captions->list[i].text, captions->list[i].from,
                                             captions->list[i].to));
    return list;
}

static json_t *score_json(const fl_scene *scene) {
    json_t *cast = json_object();
    for (int i = 0; i < scene->actor_count; i++) {
        const fl_actor *actor = &scene->actors[i];
        json_t *entry =
            json_pack("{so ss so so}", "skeleton", fl_json_text(actor->figure.outfit.rig->path),
                      "feet", fl_feet_names[actor->feet], "timeline", timeline_json(actor),
                      "missing", missing_json(actor));
        cast = fl_json_with(cast, actor->figure.name, with_figure(entry, &actor->figure));
    }
    return json_pack("{si ss so s[ii] so si so so so so so so}", "footlight", 1, "kind", "score",
                     "input", fl_json_text(scene->path), "size", scene->width, scene->height, "fps",
                     fl_json_seconds(fl_rate_fps(scene->rate)), "frames", scene->frame_count,
                     "duration", fl_json_seconds(fl_scene_duration(scene)), "cast", cast, "beats",
                     beats_json(scene), "sounds", sounds_json(scene), "titles", titles_json(scene),
                     "captions", captions_json(&scene->captions));
}

json_t *fl_facts_json(const fl_scene *scene) {
    if (!scene->bare)
        return score_json(scene);
    return scene->actors->creature ? creature_json(scene) : rig_json(scene);
}
