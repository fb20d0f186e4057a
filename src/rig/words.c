#include "rig/words.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

// `whole` words must stand alone. `parts` count anywhere in a word, as in "upperleg" or "lfoot",
// and `foreign` ones anywhere in the name, for scripts that do not space their words.
static const struct meaning {
    fl_name_word word;
    const char *whole, *parts, *foreign;
} meanings[] = {
    {FL_WORD_HIPS, "hip hips waist cog cadera hanche bassin becken huefte", "pelvis",
     "hüfte Hüfte 腰 盆 胯"},
    {FL_WORD_TRUNK, "body chest belly trunk", "spine torso abdomen", "身 胴 胸"},
    {FL_WORD_NECK, "neck", "", "首 脖 颈"},
    {FL_WORD_HEAD, "head skull kopf cabeza tete", "", "tête Tête 頭 头"},
    {FL_WORD_LEG,
     "leg legs shin calf knee femur tibia shank hock bein pierna jambe tui "
     "lleg rleg wade knie muslo pantorrilla rodilla cuisse mollet genou",
     "thigh upleg upperleg lowerleg foreleg hindleg leftleg rightleg frontleg backleg schenkel",
     "腿 脛 膝 もも すね ひざ"},
    {FL_WORD_FOOT, "feet paw boot shoe ankle heel fuss pie pied jiao tobillo cheville",
     "foot hoof forepaw hindpaw", "足 脚 Fuß fuß"},
    {FL_WORD_TOE, "toe toes ball", "", "趾"},
    {FL_WORD_ARM, "arm elbow bracer bicep humerus brazo bras",
     "forearm upperarm lowerarm leftarm rightarm", "腕 臂"},
    {FL_WORD_SHOULDER, "", "shoulder", "肩"},
    {FL_WORD_HAND, "hand fist wrist palm mano", "lefthand righthand", "手"},
    {FL_WORD_LEFT, "l lf lleg lfoot links izq gauche", "left", "左"},
    {FL_WORD_RIGHT, "r rt rleg rfoot rechts der droit droite", "right", "右"},
    {FL_WORD_CONTROL, "ik ctrl ctl con pole aim", "target control", ""},
    {FL_WORD_THING,
     "tail hair cape cloak skirt dress scarf rope chain wing sword spear staff gun weapon "
     "tread wheel antenna vine stem",
     "", ""},
};

// Whether a word of the space-separated `list` equals `text`, or with `within` occurs in it.
static bool listed(const char *list, const char *text, bool within) {
    const size_t size = strlen(text);
    while (*list) {
        const size_t length = strcspn(list, " ");
        for (size_t at = 0; at + length <= size && (within || length == size); at++)
            if (strncmp(text + at, list, length) == 0)
                return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

static bool is_letter(char c) {
    return (unsigned char)c < 128 && isalpha((unsigned char)c);
}

// Whether a new word begins at `c`, as in "leftLeg" and "IKTarget".
static bool breaks(const char *c) {
    return isupper((unsigned char)c[0]) &&
           (islower((unsigned char)c[-1]) || islower((unsigned char)c[1]));
}

unsigned fl_words_in(const char *name) {
    const int count = (int)(sizeof meanings / sizeof *meanings);
    unsigned words = 0;
    for (int i = 0; i < count; i++)
        words |= listed(meanings[i].foreign, name, true) ? meanings[i].word : 0;
    for (const char *c = name; *c;) {
        char word[32] = "";
        size_t length = 0;
        for (; is_letter(*c) && length + 1 < sizeof word && (length == 0 || !breaks(c)); c++)
            word[length++] = (char)tolower((unsigned char)*c);
        c += length == 0;
        for (int i = 0; length && i < count; i++)
            if (listed(meanings[i].whole, word, false) || listed(meanings[i].parts, word, true))
                words |= meanings[i].word;
    }
    return words;
}
