// A run of mouth shapes, made steady enough to read.
#include "score/mouthing.h"

static const struct {
    double jaw;
    double weight; // how much it would be missed
} mouths[FL_MOUTH_COUNT] = {
    [FL_MOUTH_A] = {0, 0},    [FL_MOUTH_B] = {0.16, 1}, [FL_MOUTH_C] = {0.5, 3},
    [FL_MOUTH_D] = {0.8, 5},  [FL_MOUTH_E] = {0.42, 3}, [FL_MOUTH_F] = {0.22, 4},
    [FL_MOUTH_G] = {0.08, 4}, [FL_MOUTH_H] = {0.4, 1},  [FL_MOUTH_X] = {0, 0.5},
};

double fl_jaw_for(fl_mouth mouth, bool stressed) {
    return mouths[mouth].jaw * (stressed ? 1.25 : 0.85);
}

bool fl_mouth_until(fl_mouthing *mouthing, double end, fl_mouth mouth, double jaw) {
    const double start = mouthing->count ? mouthing->shapes[mouthing->count - 1].end : 0;
    // A closure counts even if its sound was all trimmed away as silence.
    if (end <= start && mouth != FL_MOUTH_A)
        return true;
    fl_mouth_span *shape =
        FL_APPEND(mouthing->scratch, mouthing->shapes, mouthing->count, mouthing->err);
    if (shape)
        *shape = (fl_mouth_span){start, fmax(end, start), mouth, jaw};
    return shape != NULL;
}

bool fl_mouth_accent(fl_mouthing *mouthing, double t) {
    fl_lips *lips = &mouthing->lips;
    double *accent = FL_APPEND(mouthing->arena, lips->accents, lips->accent_count, mouthing->err);
    if (accent)
        *accent = t;
    return accent != NULL;
}

static double length_of(const fl_mouth_span *shape) {
    return shape->end - shape->start;
}

// Drops what takes no time, and joins neighbours that are alike.
static void compact(fl_mouthing *mouthing) {
    int kept = 0;
    for (int i = 0; i < mouthing->count; i++) {
        const fl_mouth_span shape = mouthing->shapes[i];
        if (length_of(&shape) <= 0 && shape.mouth != FL_MOUTH_A)
            continue;
        if (kept && mouthing->shapes[kept - 1].mouth == shape.mouth) {
            fl_mouth_span *last = &mouthing->shapes[kept - 1];
            last->end = fmax(last->end, shape.end);
            last->jaw = fmax(last->jaw, shape.jaw);
        } else {
            mouthing->shapes[kept++] = shape;
        }
    }
    mouthing->count = kept;
}

// Lips part as the sound does but may meet well before it, so the time comes first from what the
// shape before can spare.
static void widen_closure(fl_mouthing *mouthing, int index) {
    fl_mouth_span *shapes = mouthing->shapes, *closure = &shapes[index];
    const double lack = FL_LEAST_CLOSURE - length_of(closure);
    if (lack <= 0)
        return;
    const double spare = index ? length_of(closure - 1) - FL_LEAST_HOLD : 0;
    const double early = index + 1 == mouthing->count ? lack : fmin(fmax(spare, lack / 2), lack);
    closure->start = fmax(closure->start - early, 0);
    closure->end = fmax(closure->end, closure->start + FL_LEAST_CLOSURE);
    for (int i = index - 1; i >= 0 && shapes[i].end > closure->start; i--) {
        if (shapes[i].mouth != FL_MOUTH_A)
            shapes[i].end = fmax(closure->start, shapes[i].start);
    }
    for (int i = index + 1; i < mouthing->count && shapes[i].start < closure->end; i++) {
        if (shapes[i].mouth != FL_MOUTH_A)
            shapes[i].start = fmin(closure->end, shapes[i].end);
    }
}

// Of the shapes that are too brief, the one least missed; or -1.
static int faintest(const fl_mouthing *mouthing) {
    int found = -1;
    double least = INFINITY;
    for (int i = 0; i < mouthing->count; i++) {
        const fl_mouth_span *shape = &mouthing->shapes[i];
        const double worth = length_of(shape) * mouths[shape->mouth].weight * (1 + shape->jaw);
        if (shape->mouth != FL_MOUTH_A && length_of(shape) < FL_LEAST_HOLD - 1e-9 &&
            worth < least) {
            least = worth;
            found = i;
        }
    }
    return found;
}

// Seconds that a neighbour can give up, and still be seen.
static double spare_of(const fl_mouth_span *shape) {
    return shape && shape->mouth != FL_MOUTH_A ? fmax(length_of(shape) - FL_LEAST_HOLD, 0) : 0;
}

// A telling shape is lengthened if its neighbours can spare the time.
static bool lengthen(fl_mouth_span *before, fl_mouth_span *shape, fl_mouth_span *after) {
    const double lack = FL_LEAST_HOLD - length_of(shape);
    if (mouths[shape->mouth].weight <= 1 || spare_of(before) + spare_of(after) < lack)
        return false;
    const double early = fmin(spare_of(before), lack);
    if (before)
        before->end = shape->start -= early;
    if (after)
        after->start = shape->end += lack - early;
    return true;
}

// A closure is not drawn out if the other neighbour can take the time.
static void give_away(fl_mouth_span *before, fl_mouth_span *shape, fl_mouth_span *after) {
    double meet = (shape->start + shape->end) / 2;
    if (!before || (after && before->mouth == FL_MOUTH_A))
        meet = shape->start;
    else if (!after || after->mouth == FL_MOUTH_A)
        meet = shape->end;
    else if (fmin(length_of(before), length_of(after)) < FL_LEAST_HOLD)
        meet = length_of(before) < length_of(after) ? shape->end : shape->start;
    if (before)
        before->end = meet;
    if (after)
        after->start = meet;
    shape->start = shape->end = meet;
}

void fl_mouth_steady(fl_mouthing *mouthing) {
    compact(mouthing);
    for (int i = 0; i < mouthing->count; i++)
        if (mouthing->shapes[i].mouth == FL_MOUTH_A)
            widen_closure(mouthing, i);
    compact(mouthing);
    for (int i; mouthing->count > 1 && (i = faintest(mouthing)) >= 0; compact(mouthing)) {
        fl_mouth_span *shape = &mouthing->shapes[i];
        fl_mouth_span *before = i ? shape - 1 : NULL,
                      *after = i + 1 < mouthing->count ? shape + 1 : NULL;
        if (!lengthen(before, shape, after))
            give_away(before, shape, after);
    }
}

bool fl_mouth_finish(fl_mouthing *mouthing) {
    fl_lips *lips = &mouthing->lips;
    lips->cues = FL_NEW(mouthing->arena, fl_lip_cue, mouthing->count + 1, mouthing->err);
    if (!lips->cues)
        return false;
    compact(mouthing);
    fl_mouth_span last = {.mouth = FL_MOUTH_A};
    for (int i = 0; i < mouthing->count; i++) {
        last = mouthing->shapes[i];
        lips->cues[lips->cue_count++] = (fl_lip_cue){last.start, last.mouth, last.jaw};
    }
    if (last.mouth != FL_MOUTH_X)
        lips->cues[lips->cue_count++] = (fl_lip_cue){last.end, FL_MOUTH_X, 0};
    return true;
}
