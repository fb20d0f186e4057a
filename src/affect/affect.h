// Moods: seven values, each on its own slow spring, and the tuning that they compile into.
#ifndef FL_AFFECT_AFFECT_H
#define FL_AFFECT_AFFECT_H

#include "motor/tuning.h"

// Each from -1 to 1. The last four are Laban's efforts.
enum {
    FL_VALENCE,   // misery to joy
    FL_AROUSAL,   // torpor to alarm
    FL_DOMINANCE, // cowed to commanding
    FL_TIME,      // sustained to sudden
    FL_WEIGHT,    // light to strong
    FL_FLOW,      // bound to free
    FL_SPACE,     // indirect to direct
    FL_MOOD_VALUES,
};

typedef struct fl_mood {
    double values[FL_MOOD_VALUES];
} fl_mood;

typedef struct fl_named_mood {
    const char *name;
    fl_mood mood;
} fl_named_mood;

enum { FL_NAMED_MOODS = 8 };
extern const fl_named_mood fl_named_moods[FL_NAMED_MOODS];
extern const char *const fl_mood_value_names[FL_MOOD_VALUES];

fl_tuning fl_compile_mood(const fl_mood *mood);

typedef struct fl_emote {
    double t;
    fl_mood mood;
    double over; // seconds in which it arrives; NAN for the usual spring
} fl_emote;

typedef struct fl_mood_key {
    double t;
    fl_mood mood;
} fl_mood_key;

// A mood through time, as its springs carry it. Zeroed, it is neutral throughout.
typedef struct fl_mood_track {
    fl_mood_key *keys;
    int count;
} fl_mood_track;

// `emotes` are in time order.
bool fl_track_moods(fl_mood_track *track, fl_mood first, const fl_emote *emotes, int count,
                    fl_arena *arena, fl_error *err);
fl_mood fl_mood_at(const fl_mood_track *track, double t);

#endif
