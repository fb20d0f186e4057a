#include "proof/soles.h"

void fl_sole_read(fl_sole_reading *reading, const fl_frame *frame, const fl_actor_frame *actor,
                  int leg, double shift) {
    const fl_leg *role = &actor->figure->roles.legs[leg];
    const fl_sole_reading before = *reading;
    // The slowest of the points that stayed down; if the foot rolled right over between two
    // frames, so that none did, the slowest that was down in either.
    double stayed = INFINITY, either = INFINITY;
    *reading = (fl_sole_reading){.height = INFINITY};
    for (int i = 0; i < role->sole_count; i++) {
        const fl_vec2 at = fl_sole_at(actor->pose->world, &role->sole[i]);
        const double height = fl_height_above(frame, &actor->feet[leg], at);
        reading->points[i] = (fl_vec2){at.x + shift, at.y};
        reading->down[i] = height < FL_CONTACT_HEIGHT * actor->figure->height;
        reading->height = fmin(reading->height, height);
        reading->contact = reading->contact || reading->down[i];
        const double move = fabs(reading->points[i].x - before.points[i].x);
        if (reading->down[i] && before.down[i])
            stayed = fmin(stayed, move);
        if (reading->down[i] || before.down[i])
            either = fmin(either, move);
    }
    reading->lands = reading->contact && !before.contact;
    if (reading->contact && before.contact)
        reading->slip = isfinite(stayed) ? stayed : either;
}

bool fl_sole_record(const fl_sole_reading *reading, int points, int frame, fl_foot_record *record,
                    fl_arena *arena, fl_error *err) {
    record->heights[frame] = (float)reading->height;
    record->slips[frame] = reading->contact ? (float)reading->slip : NAN;
    if (reading->lands) {
        if (!FL_APPEND(arena, record->contacts, record->contact_count, err))
            return false;
        record->contacts[record->contact_count - 1] = (fl_contact){
            .first = frame, .heel = reading->points[0].x, .toe = reading->points[points - 1].x};
    }
    if (reading->contact) {
        record->contacts[record->contact_count - 1].last = frame;
        record->contacts[record->contact_count - 1].slip += reading->slip;
    }
    return true;
}
