// English puts a phrase's main stress on its last content word, unless something outranks it.
#include "score/stress.h"

#include "core/vec.h"
#include "speech/spelling.h"

#include <string.h>

enum { LONGEST_PHRASE = 7, LONGEST_WORD = 40 };

typedef enum rank { MARK, WEAK, GRAMMAR, TRAILING, CONTENT, EMPHATIC, SHOUTED } rank;

static const struct {
    rank rank;
    const char *words; // each between spaces
} classes[] = {
    {WEAK, " a an the and but or nor if as than of to at by for from in into on onto with i me my "
           "you your he him his she her it its we us our they them their i'm i'll i've i'd you're "
           "you'll you've you'd he's he'll he'd she's she'll she'd it's it'll we're we'll we've "
           "we'd they're they'll they've they'd that's there's let's mr mrs ms dr "},
    {GRAMMAR, " am is are was were be been being do does did have has had will would shall should "
              "can could may might must this that these those some any so because about while "
              "until there then just one thing something someone oh "},
    {TRAILING, " now today tonight yet again please though anyway sir madam what who where when "
               "why how which what's who's where's "},
    {EMPHATIC, " not never no nothing nobody none nowhere neither cannot always "},
};

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool is_shouted(const char *text) {
    int capitals = 0;
    for (; *text; text++) {
        if (*text >= 'a' && *text <= 'z')
            return false;
        capitals += is_letter(*text);
    }
    return capitals > 1;
}

static rank rank_of(const fl_word *word, bool capitals_count) {
    if (!fl_spell_plainly(word->text, NULL))
        return fl_has_other_script(word->text) ? CONTENT : MARK;
    if (capitals_count && is_shouted(word->text))
        return SHOUTED;
    if (strlen(word->text) > LONGEST_WORD)
        return CONTENT;
    char plain[LONGEST_WORD + 1], key[LONGEST_WORD + 3] = " ", *end = key + 1;
    fl_spell_plainly(word->text, plain);
    for (const char *c = plain; *c; c++)
        if (is_letter(*c) || (*c == '\'' && c > plain && is_letter(c[-1]) && is_letter(c[1])))
            *end++ = (char)(*c | 0x20);
    *end = ' ';
    for (int i = 0; i < FL_COUNT(classes); i++)
        if (strstr(classes[i].words, key))
            return classes[i].rank;
    return CONTENT;
}

bool fl_word_ends_phrase(const fl_word *word) {
    static const char *const titles[] = {"Mr.", "Mrs.", "Ms.", "Dr.", "St."};
    static const char *const marks[] = {"\u2013", "\u2014", "\u2026", "\u3001",
                                        "\u3002", "\uff01", "\uff0c", "\uff1f"};
    for (int i = 0; i < FL_COUNT(titles); i++)
        if (strcmp(word->text, titles[i]) == 0)
            return false;
    const char *tail = word->text + strlen(word->text);
    while (tail > word->text && !is_letter(tail[-1]) && (tail[-1] < '0' || tail[-1] > '9'))
        tail--;
    for (int i = 0; i < FL_COUNT(marks); i++)
        if (strstr(tail, marks[i]))
            return true;
    return strpbrk(tail, ",.;:?!-") != NULL;
}

static void stress_best(fl_word *words, int count, bool capitals_count) {
    fl_word *best = NULL;
    rank highest = WEAK;
    for (fl_word *word = words; word < words + count; word++) {
        const rank now = rank_of(word, capitals_count);
        word->stressed = now == SHOUTED;
        if (now >= highest) {
            highest = now;
            best = word;
        }
    }
    if (best)
        best->stressed = true;
}

bool fl_stress_is_marked(const fl_speech *speech) {
    for (int i = 0; i < speech->word_count; i++)
        if (speech->words[i].marked)
            return true;
    return false;
}

void fl_stress_infer(fl_speech *speech) {
    int shouted = 0;
    for (int i = 0; i < speech->word_count; i++)
        shouted += is_shouted(speech->words[i].text);
    // In a line of capitals, they single out nothing.
    const bool capitals_count = 2 * shouted <= speech->word_count;
    for (int first = 0, end = 1; end <= speech->word_count; end++) {
        if (end < speech->word_count && !fl_word_ends_phrase(&speech->words[end - 1]))
            continue;
        for (int parts = (end - first - 1) / LONGEST_PHRASE + 1; first < end; parts--) {
            int count = fl_maxi((end - first) / parts, 1);
            // Small words lean on the next one, so a long phrase is not parted after them.
            while (first + count < end &&
                   rank_of(&speech->words[first + count - 1], false) < TRAILING)
                count++;
            stress_best(speech->words + first, count, capitals_count);
            first += count;
        }
    }
}
