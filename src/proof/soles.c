#include "proof/soles.h"

static double signed_length(fl_vec3 v) {
    return copysign(fl_length(fl_xy(v)), v.x);
}

// When a foot rolls right over between two frames, no point stays down. It has not slipped if the
// point that was down has not moved, or lies one sole's length from the point that is down now.
static double slip_in_rolling(const fl_sole_reading *before, const fl_sole_reading *now,
                              int count) {
    double least = INFINITY;
    for (int was = 0; was < count; was++)
        for (int is = 0; before->down[was] && is < count; is++) {
            const fl_vec3 sole = fl_sub3(now->points[is], now->points[was]);
            const fl_vec3 covered = fl_sub3(now->points[is], before->points[was]);
            if (now->down[is] || is == was)
                least = fmin(least, hypot(is == was ? covered.x
                                                    : signed_length(covered) - signed_length(sole),
                                          covered.z - sole.z));
        }
    return least;
}

void fl_sole_read(fl_sole_reading *reading, const fl_frame *frame, const fl_actor_frame *actor,
                  int leg, double shift) {
    const fl_leg *role = &actor->figure->roles.legs[leg];
    const fl_sole_reading before = *reading;
    double slowest = INFINITY; // of the points that are down
    bool stays = false;
    *reading = (fl_sole_reading){.height = INFINITY};
    for (int i = 0; i < role->sole_count; i++) {
        const fl_vec3 at = fl_sole_point_at(actor, &role->sole[i]);
        const double height = fl_height_above(frame, &actor->feet[leg], fl_xy(at));
        reading->points[i] = (fl_vec3){at.x + shift, at.y, at.z};
        reading->down[i] = height < FL_CONTACT_HEIGHT * actor->figure->height;
        reading->height = fmin(reading->height, height);
        reading->contact = reading->contact || reading->down[i];
        stays = stays || (reading->down[i] && before.down[i]);
        if (reading->down[i])
            slowest = fmin(slowest, fl_level_distance(reading->points[i], before.points[i]));
    }
    reading->lands = reading->contact && !before.contact;
    if (reading->contact && before.contact)
        reading->slip =
            stays ? slowest : fmin(slowest, slip_in_rolling(&before, reading, role->sole_count));
}

bool fl_sole_record(const fl_sole_reading *reading, int points, int frame, fl_foot_record *record,
                    fl_arena *arena, fl_error *err) {
    record->heights[frame] = (float)reading->height;
    record->slips[frame] = reading->contact ? (float)reading->slip : NAN;
    if (reading->lands) {
        if (!FL_APPEND(arena, record->contacts, record->contact_count, err))
            return false;
        record->contacts[record->contact_count - 1] = (fl_contact){
            .first = frame, .heel = reading->points[0], .toe = reading->points[points - 1]};
    }
    if (reading->contact) {
        record->contacts[record->contact_count - 1].last = frame;
        record->contacts[record->contact_count - 1].slip += reading->slip;
    }
    return true;
}
