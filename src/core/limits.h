// Bounds on input, checked at load. All are far above real use; docs/commands.md lists them.
#ifndef FL_CORE_LIMITS_H
#define FL_CORE_LIMITS_H

enum {
    FL_MAX_FILE_BYTES = 256 << 20,
    FL_MAX_IMAGE_SIDE = 16384,
    FL_MAX_FRAME_SIDE = 8192,
    FL_MAX_FPS = 1000,
    FL_MAX_SECONDS = 6 * 3600,
    FL_MAX_BONES = 8192,
    FL_MAX_SLOTS = 8192,
    FL_MAX_CONSTRAINTS = 4096,
    FL_MAX_VERTICES = 65535, // of one attachment
    FL_MAX_SEQUENCE = 4096,
    FL_MAX_TRACK = 255,
    FL_MAX_BEATS = 20000,
    FL_MAX_DISSOLVE = 60, // seconds
    FL_MAX_LEGS = 32,
    FL_MAX_SOLE_POINTS = 8,
};

// The greatest magnitude of any number in a file.
#define FL_MAX_NUMBER 1e9

#endif
