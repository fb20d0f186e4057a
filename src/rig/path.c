// Path constraints. Curves are measured by the same coarse polylines as in Spine's editor, since
// exact lengths would put bones several units from where the animator saw them.
#include "rig/angles.h"
#include "rig/constraints.h"
#include "rig/skinning.h"

struct track {
    const fl_attachment *path;
    const fl_vec2 *points; // in threes: incoming handle, knot, outgoing handle
    const double *ends;    // the distance to the end of each curve
    int curves;
    double length;
    int measured;      // the curve that `pieces` is for, or -1; neighbouring bones mostly share one
    double pieces[10]; // the distance along it to the end of each
};

struct sample {
    fl_vec2 at;
    fl_vec2 way;
};

struct cubic {
    fl_vec2 p[4];
};

// Less than 1 for a path that was left unfinished in the editor.
static int curves_of(const fl_attachment *path) {
    return path->vertices.count / 3 - !path->closed;
}

static struct cubic curve_of(const struct track *track, int i) {
    const int next = (3 * i + 3) % track->path->vertices.count;
    return (struct cubic){{track->points[3 * i + 1], track->points[3 * i + 2], track->points[next],
                           track->points[next + 1]}};
}

// Writes the running length of a polyline of `pieces` and returns the total.
static inline double measure(const struct cubic *c, int pieces, double *ends) {
    fl_vec2 last = c->p[0], tangent;
    double total = 0;
#pragma GCC unroll 10
    for (int i = 0; i < pieces; i++) {
        const fl_vec2 next = fl_cubic_at(c->p, (i + 1.0) / pieces, &tangent);
        ends[i] = total += fl_distance(last, next);
        last = next;
    }
    return total;
}

// Finds the piece that `distance` falls in, and returns the share of it that lies before.
static double locate(const double *ends, int count, double distance, int *piece) {
    int i = 0;
    while (i < count - 1 && ends[i] < distance)
        i++;
    const double start = i ? ends[i - 1] : 0;
    *piece = i;
    return ends[i] > start ? (distance - start) / (ends[i] - start) : 0;
}

static struct track lay_track(fl_pose *pose, int slot, const fl_attachment *path) {
    for (int i = 0; i < path->vertices.influence_count; i++) {
        const int bone = path->vertices.influences[i].bone;
        fl_pose_world(pose, bone < 0 ? pose->rig->slots[slot].bone : bone);
    }
    fl_skin_vertices(pose, slot, pose->path_points);
    struct track track = {path, pose->path_points, path->lengths, curves_of(path), 0, -1, {0}};
    if (path->constant_speed) {
        double pieces[4];
        for (int i = 0; i < track.curves; i++) {
            const struct cubic c = curve_of(&track, i);
            pose->path_lengths[i] = track.length += measure(&c, 4, pieces);
        }
        track.ends = pose->path_lengths;
    }
    track.length = track.ends[track.curves - 1];
    return track;
}

static struct sample extend(fl_vec2 knot, fl_vec2 way, double distance) {
    return (struct sample){fl_add(knot, fl_scale(fl_direction(fl_degrees_of(way)), distance)), way};
}

static struct sample sample_at(struct track *track, double distance) {
    const fl_vec2 *first = track->points, *last = track->points + 3 * track->curves;
    if (track->path->closed && track->length > 0)
        distance -= track->length * floor(distance / track->length);
    if (!track->path->closed && distance < 0)
        return extend(first[1], fl_sub(first[2], first[1]), distance);
    if (!track->path->closed && distance > track->length)
        return extend(last[1], fl_sub(last[1], last[0]), distance - track->length);
    int index;
    double t = locate(track->ends, track->curves, distance, &index);
    const struct cubic c = curve_of(track, index);
    if (track->path->constant_speed) {
        if (track->measured != index)
            measure(&c, 10, track->pieces);
        track->measured = index;
        const double within = locate(track->pieces, 10, t * track->pieces[9], &index);
        t = (index + within) / 10;
    }
    fl_vec2 tangent;
    const fl_vec2 at = fl_cubic_at(c.p, t, &tangent);
    return (struct sample){at, t < 0.001 ? fl_sub(c.p[1], c.p[0]) : tangent};
}

static double world_length(const fl_pose *pose, int bone) {
    const double length = pose->rig->bones[bone].length;
    return length < 0.00001 ? 0 : length * fl_length(pose->world[bone].m.x);
}

// What proportional spacing multiplies each bone's length by.
static double proportion(const fl_pose *pose, const fl_constraint *constraint, double spacing,
                         double track_length) {
    const int gaps = constraint->bones.count - (constraint->path.heading == FL_HEAD_TANGENT);
    double sum = 0;
    for (int i = 0; i < gaps; i++)
        sum += world_length(pose, constraint->bones.at[i]);
    return sum > 0 ? spacing * track_length / sum : track_length / (gaps + 1);
}

static double gap_after(const fl_pose *pose, const fl_path_follow *follow, int bone, double spacing,
                        double track_length, double share) {
    const fl_dialect dialect = pose->rig->dialect;
    const double length = pose->rig->bones[bone].length;
    const bool tiny = length < 0.00001;
    if (tiny && dialect == FL_SPINE_38 &&
        (follow->spacing != FL_SPACING_PERCENT || follow->heading == FL_HEAD_CHAIN_SCALE))
        return 0;
    if (follow->spacing == FL_SPACING_PERCENT)
        return spacing * track_length;
    if (follow->spacing == FL_SPACING_PROPORTIONAL)
        return share * (tiny ? spacing : world_length(pose, bone));
    if (tiny)
        return spacing;
    double local = follow->spacing == FL_SPACING_FIXED ? spacing : length + spacing;
    if (follow->spacing == FL_SPACING_LENGTH && dialect >= FL_SPINE_43)
        local = fmax(local, 0);
    return local * world_length(pose, bone) / length;
}

static double start_of(const fl_pose *pose, const fl_path_follow *follow, const struct track *track,
                       double position) {
    if (!follow->fixed_position)
        return position * track->length;
    const double drawn = track->path->lengths[track->curves - 1];
    return pose->rig->dialect == FL_SPINE_38 && drawn > 0 ? position * track->length / drawn
                                                          : position;
}

static bool acts(fl_dialect dialect, const double *values) {
    if (dialect == FL_SPINE_38)
        return values[FL_ROTATION] > 0 || values[FL_X] > 0;
    return values[FL_ROTATION] != 0 || values[FL_X] != 0 || values[FL_Y] != 0;
}

void fl_path_apply(fl_pose *pose, const fl_constraint *path, const double *values) {
    const fl_path_follow *follow = &path->path;
    const fl_attachment *attachment = fl_slot_shows(pose, follow->slot);
    if (!attachment || attachment->kind != FL_ATTACH_PATH || curves_of(attachment) < 1 ||
        !acts(pose->rig->dialect, values))
        return;
    struct track track = lay_track(pose, follow->slot, attachment);
    const double mix = values[FL_ROTATION], spacing = values[FL_PATH_SPACING];
    const double share = proportion(pose, path, spacing, track.length);
    const double offset =
        (fl_det(fl_pose_world(pose, path->target)->m) > 0 ? 1 : -1) * follow->rotation;
    double distance = start_of(pose, follow, &track, values[FL_PATH_POSITION]);
    struct sample here = sample_at(&track, distance);
    for (int i = 0; i < path->bones.count; i++) {
        const int bone = path->bones.at[i];
        fl_affine *w = &pose->world[bone];
        const double length = world_length(pose, bone);
        const double gap = gap_after(pose, follow, bone, spacing, track.length, share);
        struct sample next = sample_at(&track, distance += gap);
        const fl_vec2 chord = fl_sub(next.at, here.at);
        w->p = (fl_vec2){fl_lerp(w->p.x, here.at.x, values[FL_X]),
                         fl_lerp(w->p.y, here.at.y, values[FL_Y])};
        if (follow->heading == FL_HEAD_CHAIN_SCALE && length != 0)
            w->m.x = fl_scale(w->m.x, fl_lerp(1, fl_length(chord) / length, mix));
        fl_vec2 way = here.way;
        if (follow->heading != FL_HEAD_TANGENT)
            way = gap == 0 ? next.way : chord;
        const bool chains = follow->heading == FL_HEAD_CHAIN && follow->rotation == 0;
        const double sizes = fl_length(way) * fl_length(w->m.x);
        if (mix == 1 && offset == 0 && sizes > 1e-12) { // the usual case, which needs no angles
            const fl_vec2 turn =
                fl_scale((fl_vec2){fl_dot(w->m.x, way), fl_cross(w->m.x, way)}, 1 / sizes);
            next.at = chains ? fl_add(here.at, fl_scale(way, length / fl_length(way))) : next.at;
            w->m = fl_multiply((fl_mat2){turn, fl_perp(turn)}, w->m);
        } else if (mix > 0) {
            const double heading = fl_degrees_of(way);
            if (chains)
                next.at =
                    fl_mix(next.at, fl_add(here.at, fl_scale(fl_direction(heading), length)), mix);
            w->m = fl_turned(w->m, mix * fl_wrap(heading - fl_degrees_of(w->m.x) + offset));
        }
        fl_pose_recover(pose, bone);
        here = next;
    }
}
