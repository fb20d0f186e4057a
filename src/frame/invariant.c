#include "frame/invariant.h"

#include <fnmatch.h>
#include <string.h>

const char *const fl_check_names[] = {"bone-length", "foot-skate", "floor",     "reach",
                                      "stretch",     "joint-jump", "loop-seam", "above",
                                      "overlap",     "onset",      "level"};

bool fl_globs_match(fl_listing globs, const char *name) {
    for (int i = 0; i < globs.count; i++)
        if (strcmp(globs.names[i], name) == 0 || fnmatch(globs.names[i], name, 0) == 0)
            return true;
    return false;
}
