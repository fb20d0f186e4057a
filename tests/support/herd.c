#include "support/herd.h"

const char *random_body(fl_random *random, int legs, double size, bool sprawls) {
    const double spacing = size * fl_random_range(random, 0.45, 0.55) * (legs == 4 ? 2 : 1);
    const char *list = "";
    for (int pair = 0; pair < legs / 2; pair++) {
        const double x = spacing * (pair - (legs - 2) / 4.0);
        const double link = size * fl_random_range(random, 0.52, 0.6);
        const double out = size * fl_random_range(random, 0.7, 0.85);
        const double bend = fl_sign(fl_random_range(random, -1, 1));
        const double toe = fmax(fl_random_range(random, -0.1, 0.25), 0) * size;
        const char *leg = sprawls ? format("'hip': [%g, %g, %g], 'foot': [%g, 0, %g], 'lengths': "
                                           "[%g, %g], 'bend': [0, 1, 0]",
                                           x, size / 2, size / 4, 1.2 * x, out, link, 0.7 * size)
                                  : format("'hip': [%g, %g, %g], 'toe': [%g, 0, %g], 'lengths': "
                                           "[%g, %g], 'bend': [%g, 0, 0]",
                                           x, size, size / 5, x + toe, size / 5, link, link, bend);
        list = format("%s%s{'mirror': true, %s}", list, pair ? ", " : "", leg);
    }
    return format("'body': {'legs': [%s]}", list);
}

fl_vec3 joint_in(fl_stage *stage, int frame, const char *joint) {
    const fl_frame *posed = frame_at(stage, frame);
    return fl_joint_at(posed->actors, index_of(fl_bone_names(posed->actors->pose->rig), joint));
}
