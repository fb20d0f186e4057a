#include "cli/clip_names.h"

#include <string.h>
#include <strings.h>

const char *fl_safe_name(fl_run *run, const char *clip, fl_listing *taken) {
    int length = (int)strnlen(clip, 180);
    while (((unsigned char)clip[length] & 0xc0) == 0x80) // within a character
        length--;
    char *plain =
        fl_arena_printf(&run->arena, &run->err, "%.*s%s", length, clip, *clip ? "" : "clip");
    for (char *c = plain; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f || strchr("/\\:*?\"<>|#", *c) ||
            (c == plain && strchr(".-", *c)))
            *c = c == plain ? '_' : '-';
    const char *name = plain;
    for (int i = 0, n = 1; name && i < taken->count; i++)
        if (strcasecmp(name, taken->names[i]) == 0) {
            name = fl_arena_printf(&run->arena, &run->err, "%s-%d", plain, ++n);
            i = -1;
        }
    return fl_listing_add(&run->arena, taken, name, &run->err) ? name : NULL;
}

const char *fl_fill_pattern(fl_run *run, const char *pattern, const char *name) {
    const char *path = "";
    for (const char *hole; path && (hole = strstr(pattern, "{clip}"));
         pattern = hole + strlen("{clip}"))
        path = fl_arena_printf(&run->arena, &run->err, "%s%.*s%s", path, (int)(hole - pattern),
                               pattern, name);
    return path ? fl_arena_printf(&run->arena, &run->err, "%s%s", path, pattern) : NULL;
}
