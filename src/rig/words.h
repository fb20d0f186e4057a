// What a bone's name says about it.
#ifndef FL_RIG_WORDS_H
#define FL_RIG_WORDS_H

typedef enum fl_name_word {
    FL_WORD_HIPS = 1 << 0,
    FL_WORD_TRUNK = 1 << 1,
    FL_WORD_NECK = 1 << 2,
    FL_WORD_HEAD = 1 << 3,
    FL_WORD_LEG = 1 << 4,
    FL_WORD_FOOT = 1 << 5,
    FL_WORD_TOE = 1 << 6,
    FL_WORD_ARM = 1 << 7,
    FL_WORD_SHOULDER = 1 << 8,
    FL_WORD_HAND = 1 << 9,
    FL_WORD_LEFT = 1 << 10,
    FL_WORD_RIGHT = 1 << 11,
    FL_WORD_CONTROL = 1 << 12, // a handle for the animator, not a part of the body
    FL_WORD_THING = 1 << 13,   // something that is no limb, whatever its shape
} fl_name_word;

// The meanings of all the words in a name such as "front-foot", "LeftThigh2" or "leg_L".
unsigned fl_words_in(const char *name);

#endif
