#include "frame/sound.h"

const char *const fl_bus_names[] = {"voice", "effects", "ambience", "music", "mix"};

const fl_effect_kind fl_effects[] = {
    [FL_EFFECT_STEP] = {"step", 0.25},     [FL_EFFECT_PAW] = {"paw", 0.15},
    [FL_EFFECT_THUMP] = {"thump", 0.5},    [FL_EFFECT_WHIMPER] = {"whimper", 0.9},
    [FL_EFFECT_JINGLE] = {"jingle", 0.8},  [FL_EFFECT_SIGH] = {"sigh", 1.4},
    [FL_EFFECT_CLICK] = {"click", 0.05},   [FL_EFFECT_CREAK] = {"creak", 0.9},
    [FL_EFFECT_WIND] = {"wind", INFINITY}, [FL_EFFECT_CRICKETS] = {"crickets", INFINITY},
    [FL_EFFECT_ROOM] = {"room", INFINITY}, [FL_EFFECT_CHIRP] = {"chirp", 0.3},
};
