// Bounds on input, checked at load. All are far above real use; docs/limits.md lists them.
#ifndef FL_CORE_LIMITS_H
#define FL_CORE_LIMITS_H

enum {
    FL_MAX_FILE_BYTES = 256 << 20,
    FL_MAX_JSON_BYTES = 64 << 20,
    FL_MAX_JSON_VALUES = 5000000,
    FL_MAX_SCENE_VALUES = 2 * FL_MAX_JSON_VALUES,
    FL_MAX_NESTING = 100,
    FL_MAX_ARENA_MIB = 2048, // a backstop for counts that multiply
    FL_MAX_IMAGE_SIDE = 16384,
    FL_MAX_IMAGE_PIXELS = 8192 * 8192,
    FL_MAX_SCENE_PIXELS = 3 * FL_MAX_IMAGE_PIXELS,
    FL_MAX_FRAME_SIDE = 8192,
    FL_MAX_FPS = 1000,
    FL_MAX_SECONDS = 6 * 3600,
    FL_MAX_FRAMES = 2000000,
    FL_MAX_LEGGED_SECONDS = 24 * FL_MAX_SECONDS, // summed over the actors that have legs
    FL_MAX_BONES = 8192,
    FL_MAX_SLOTS = 8192,
    FL_MAX_CONSTRAINTS = 4096,
    FL_MAX_SKINS = 4096,
    FL_MAX_ATTACHMENTS = 32768,
    FL_MAX_REGIONS = 32768,
    FL_MAX_SPRITES = 1 << 17, // images of a skeleton, counting each of a sequence
    FL_MAX_CLIPS = 8192,
    FL_MAX_EVENTS = 4096,
    FL_MAX_VERTICES = 65535, // of one attachment
    FL_MAX_SEQUENCE = 4096,
    FL_MAX_TRACK = 255,
    FL_MAX_BEATS = 20000,
    FL_MAX_PLAYS = 20000, // of one actor
    FL_MAX_FADES = 100,   // under way at once on one track
    FL_MAX_CAST = 1000,
    FL_MAX_SETS = 1000,
    FL_MAX_CUTS = 5000,
    FL_MAX_MARKS = 4096,
    FL_MAX_LAYERS = 4096,
    FL_MAX_SOUNDS = 10000,
    FL_MAX_TITLES = 10000,
    FL_MAX_TITLE_BYTES = 10000,
    FL_MAX_INVARIANTS = 4096,
    FL_MAX_KEYS = 100000,     // of the camera or a path; and points of ground
    FL_MAX_ACTOR_FILES = 256, // its libraries of clips, or its takes
    FL_MAX_TAKE_LINE = 8 << 20,
    FL_MAX_DISSOLVE = 60, // seconds
    FL_MAX_LEGS = 32,
    FL_MAX_SOLE_POINTS = 8,
};

// The greatest magnitude of any number in a file.
#define FL_MAX_NUMBER 1e9

#endif
