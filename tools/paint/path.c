#include "path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CURVE_STEPS = 20, OVAL_STEPS = 96 };
#define GREATEST_NUMBER 1e6

typedef struct pen {
    fl_arena *arena;
    fl_error *err;
    const char *text; // what is left to read
    art_path path;
    bool open; // between "(" and ")"
} pen;

typedef struct knot {
    fl_vec2 at;
    bool corner;
    bool open; // of the stretch that leaves it
} knot;

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " ,");
}

bool art_number_read(const char **text, double *out, fl_error *err) {
    const char *start = skip_blanks(*text);
    char *end;
    *out = strtod(start, &end);
    if (!*start)
        return fl_fail(err, "expected another number");
    if (end == start || !(fabs(*out) <= GREATEST_NUMBER))
        return fl_fail(err, "expected a number within a million of zero, not \"%.*s\"",
                       (int)strcspn(start, " "), start);
    *text = end;
    return true;
}

bool art_numbers_read(const char *text, double *out, int count, fl_error *err) {
    for (int i = 0; i < count; i++)
        if (!art_number_read(&text, &out[i], err))
            return false;
    text = skip_blanks(text);
    return !*text || fl_fail(err, "expected %d number%s, but \"%.20s\" follows", count,
                             count == 1 ? "" : "s", text);
}

static bool read_point(pen *p, fl_vec2 origin, fl_vec2 *out) {
    if (!art_number_read(&p->text, &out->x, p->err) || !art_number_read(&p->text, &out->y, p->err))
        return false;
    *out = fl_add(*out, origin);
    return true;
}

// Passes blanks and brackets, and says whether anything follows them.
static bool more(pen *p) {
    for (; *p->text && strchr(" ,()", *p->text); p->text++)
        if (*p->text == '(' || *p->text == ')')
            p->open = *p->text == '(';
    return *p->text;
}

static fl_vec2 last_point(const pen *p) {
    return p->path.count ? p->path.points[p->path.count - 1].at : (fl_vec2){0, 0};
}

static bool line_to(pen *p, fl_vec2 to) {
    art_point *point = FL_APPEND(p->arena, p->path.points, p->path.count, p->err);
    if (point)
        *point = (art_point){to, p->open};
    return point != NULL;
}

static bool curve_to(pen *p, fl_vec2 b, fl_vec2 c, fl_vec2 d) {
    const fl_vec2 control[] = {last_point(p), b, c, d};
    fl_vec2 tangent;
    for (int i = 1; i <= CURVE_STEPS; i++)
        if (!line_to(p, fl_cubic_at(control, (double)i / CURVE_STEPS, &tangent)))
            return false;
    return true;
}

static fl_vec2 unit(fl_vec2 v) {
    return fl_scale(v, 1 / fmax(fl_length(v), 1e-12));
}

// The handle at `at` on the way to `to`. Its length goes by that stretch alone, so that unevenly
// spaced points do not make loops.
static fl_vec2 handle(fl_vec2 from, fl_vec2 at, fl_vec2 to) {
    const fl_vec2 tangent = unit(fl_add(unit(fl_sub(at, from)), unit(fl_sub(to, at))));
    return fl_add(at, fl_scale(tangent, 0.36 * fl_distance(at, to)));
}

static bool spline_stretch(pen *p, const knot *knots, int count, int index) {
    const knot a = knots[index], b = knots[(index + 1) % count];
    p->open = a.open;
    if (a.corner && b.corner)
        return line_to(p, b.at);
    const fl_vec2 leave = handle(knots[(index + count - 1) % count].at, a.at, b.at);
    const fl_vec2 arrive = handle(knots[(index + 2) % count].at, b.at, a.at);
    return curve_to(p, a.corner ? fl_mix(a.at, arrive, 0.5) : leave,
                    b.corner ? fl_mix(b.at, leave, 0.5) : arrive, b.at);
}

static bool read_spline(pen *p, bool closed) {
    knot *knots = NULL;
    int count = 0;
    while (more(p)) {
        knot *next = FL_APPEND(p->arena, knots, count, p->err);
        if (!next || !read_point(p, (fl_vec2){0, 0}, &next->at))
            return false;
        next->corner = *p->text == '!';
        p->text += next->corner;
        next->open = p->open && *skip_blanks(p->text) != ')';
    }
    if (count < (closed ? 3 : 2))
        return fl_fail(p->err, "expected at least %d points", closed ? 3 : 2);
    if (!closed)
        knots[0].corner = knots[count - 1].corner = true;
    bool ok = line_to(p, knots[0].at);
    for (int i = 0; ok && i < count - !closed; i++)
        ok = spline_stretch(p, knots, count, i);
    return ok;
}

// `control` is the last control point of the command before, which S and T mirror.
static bool read_svg_curve(pen *p, int command, fl_vec2 origin, fl_vec2 *control) {
    const fl_vec2 from = last_point(p);
    fl_vec2 first = fl_mix(*control, from, 2), to;
    if ((command == 'C' || command == 'Q') && !read_point(p, origin, &first))
        return false;
    if (command == 'C' || command == 'S')
        return read_point(p, origin, control) && read_point(p, origin, &to) &&
               curve_to(p, first, *control, to);
    *control = first;
    return read_point(p, origin, &to) &&
           curve_to(p, fl_mix(from, first, 2.0 / 3), fl_mix(to, first, 2.0 / 3), to);
}

static bool read_svg_line(pen *p, int command, fl_vec2 origin) {
    fl_vec2 to = last_point(p);
    if (command == 'M' || command == 'L')
        return read_point(p, origin, &to) && line_to(p, to);
    double value;
    if (!art_number_read(&p->text, &value, p->err))
        return false;
    return line_to(p, command == 'H' ? (fl_vec2){origin.x + value, to.y}
                                     : (fl_vec2){to.x, origin.y + value});
}

// 3 for the cubic commands, 2 for the quadratic, else 1.
static int degree(int command) {
    if (command == 'C' || command == 'S')
        return 3;
    return command == 'Q' || command == 'T' ? 2 : 1;
}

static bool read_svg(pen *p) {
    int command = 0;
    bool relative = false;
    fl_vec2 control = {0, 0};
    while (more(p)) {
        const int before = command;
        if (isalpha((unsigned char)*p->text)) {
            relative = islower((unsigned char)*p->text);
            command = toupper((unsigned char)*p->text++);
        } else if (command == 'M') {
            command = 'L';
        }
        if (!strchr("MLHVCSQTZ", command))
            return fl_fail(p->err, "path command %c is not one of M L H V C S Q T Z", command);
        if (before == 'Z' || (command == 'M' && before))
            return fl_fail(p->err, "a path is one curve: draw another shape, or `cut` a hole");
        if (degree(command) != degree(before))
            control = last_point(p);
        const fl_vec2 origin = relative ? last_point(p) : (fl_vec2){0, 0};
        bool ok;
        if (command == 'Z')
            ok = p->path.count && line_to(p, p->path.points[0].at);
        else if (degree(command) > 1)
            ok = read_svg_curve(p, command, origin, &control);
        else
            ok = read_svg_line(p, command, origin);
        if (!ok)
            return false;
    }
    return true;
}

static bool read_oval(pen *p, const char *numbers) {
    double n[4];
    bool ok = art_numbers_read(numbers, n, 4, p->err);
    for (int i = 0; ok && i <= OVAL_STEPS; i++) {
        const fl_vec2 u = fl_polar(1, 2 * FL_PI * i / OVAL_STEPS);
        ok = line_to(p, (fl_vec2){n[0] + n[2] * u.x, n[1] + n[3] * u.y});
    }
    return ok;
}

static bool read_box(pen *p, const char *numbers) {
    double n[4];
    return art_numbers_read(numbers, n, 4, p->err) && line_to(p, (fl_vec2){n[0], n[1]}) &&
           line_to(p, (fl_vec2){n[2], n[1]}) && line_to(p, (fl_vec2){n[2], n[3]}) &&
           line_to(p, (fl_vec2){n[0], n[3]}) && line_to(p, (fl_vec2){n[0], n[1]});
}

static bool read_any(pen *p, bool closed) {
    more(p);
    if (strncmp(p->text, "oval ", 5) == 0)
        return read_oval(p, p->text + 5);
    if (strncmp(p->text, "box ", 4) == 0)
        return read_box(p, p->text + 4);
    if (*p->text == 'M' || *p->text == 'm')
        return read_svg(p) && (!closed || (p->path.count && line_to(p, p->path.points[0].at)));
    return read_spline(p, closed);
}

bool art_path_read(fl_arena *arena, const char *text, bool closed, art_path *out, fl_error *err) {
    pen p = {.arena = arena, .err = err, .text = text};
    if (!read_any(&p, closed))
        return false;
    *out = p.path;
    return art_path_length(p.path) > 0 || fl_fail(err, "the path has no length");
}

bool art_span_read(fl_arena *arena, const char *text, art_path *out, fl_error *err) {
    pen p = {.arena = arena, .err = err};
    double n[4];
    if (!art_numbers_read(text, n, 4, err) || !line_to(&p, (fl_vec2){n[0], n[1]}) ||
        !line_to(&p, (fl_vec2){n[2], n[3]}))
        return false;
    *out = p.path;
    return art_path_length(p.path) > 0 || fl_fail(err, "expected two different points");
}

double art_path_length(art_path path) {
    double length = 0;
    for (int i = 1; i < path.count; i++)
        length += fl_distance(path.points[i - 1].at, path.points[i].at);
    return length;
}

fl_box art_path_box(art_path path, const fl_affine *place) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < path.count; i++)
        box = fl_box_add(box, fl_to_world(place, path.points[i].at));
    return box;
}

fl_vec2 art_path_at(art_path path, double share) {
    double left = share * art_path_length(path);
    for (int i = 1; i < path.count; i++) {
        const fl_vec2 a = path.points[i - 1].at, b = path.points[i].at;
        const double length = fl_distance(a, b);
        if (left < length)
            return fl_mix(a, b, left / length);
        left -= length;
    }
    return path.points[path.count - 1].at;
}
