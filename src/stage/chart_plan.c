// What the end card shows, and where.
#include "stage/chart.h"

#include <string.h>

enum { MOST_TIERS = 5, WIDEST_LABEL = 430, NAMES_WIDTH = 140, FOOTER = 130 };

// In ems of DejaVu Sans, erring wide. Text is shrunk to what it is allowed, so any font is safe.
static double advance_of(unsigned char c) {
    if (c >= 0x80)
        return c < 0xc0 ? 0 : 0.7 + 0.3 * (c >= 0xe3);
    if (strchr(" .,:;'iljI", c))
        return 0.32;
    if (strchr("tfr-!()", c))
        return 0.41;
    if (strchr("mwMW", c))
        return 0.96;
    return c >= 'A' && c <= 'Z' ? 0.73 : 0.635;
}

// Cuts a long label short, at a space if there is one.
static void set_label(fl_bar *bar, const char *text, const char *suffix, fl_arena *arena,
                      fl_error *err) {
    int length = 0, space = 0;
    for (double width = 0; text[length]; length++) {
        width += FL_CHART_LABEL * advance_of((unsigned char)text[length]);
        if (width > WIDEST_LABEL)
            break;
        space = text[length] == ' ' ? length : space;
    }
    const bool cut = text[length] != '\0';
    bar->label = fl_arena_printf(arena, err, "%.*s%s%s", cut && space ? space : length, text,
                                 cut ? " \u2026" : "", suffix);
    for (const char *c = bar->label; c && *c; c++)
        bar->width += FL_CHART_LABEL * advance_of((unsigned char)*c);
}

static fl_chart_lane *add_lane(fl_chart *chart, const char *name, fl_arena *arena, fl_error *err) {
    fl_chart_lane *lane = name ? FL_APPEND(arena, chart->lanes, chart->lane_count, err) : NULL;
    if (lane)
        lane->name = name;
    return lane;
}

static bool add_lines(fl_chart *chart, const fl_scene *scene, fl_arena *arena, fl_error *err) {
    fl_chart_lane *lane = NULL;
    for (int i = 0; i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        if (beat->verb != FL_VERB_SAY || beat->start >= chart->duration)
            continue;
        lane = lane ? lane : add_lane(chart, "voice", arena, err);
        if (!lane || !FL_APPEND(arena, lane->bars, lane->count, err))
            return false;
        lane->spoken = true;
        int at = lane->count - 1;
        for (; at > 0 && lane->bars[at - 1].from > beat->start; at--)
            lane->bars[at] = lane->bars[at - 1];
        lane->bars[at] = (fl_bar){NULL,      beat->start, beat->start,       beat->end,
                                  beat->end, INFINITY,    .hue = beat->actor};
        set_label(&lane->bars[at], beat->say.text, "", arena, err);
    }
    return true;
}

// Clips are numbered as they first appear, so that neighbours seldom share a colour.
static int hue_of(const fl_actor *actor, const fl_clip *clip, int *hues, int *count) {
    int *hue = &hues[clip - actor->library->clips];
    if (*hue == 0)
        *hue = ++*count;
    return *hue - 1;
}

static fl_bar bar_of(const fl_actor *actor, int index) {
    const fl_entry *entry = &actor->plays[index].entry;
    const fl_entry *next = index + 1 < actor->play_count ? &actor->plays[index + 1].entry : NULL;
    fl_bar bar = {.from = entry->t, .to = INFINITY, .gone = INFINITY, .holds = INFINITY};
    if (next && next->track == entry->track) {
        bar.to = next->t;
        bar.gone = next->t + next->mix;
    }
    bar.full = fmin(entry->t + entry->mix, bar.gone);
    if (!entry->loop && entry->speed > 0)
        bar.holds = fmax(entry->t + entry->clip->duration / entry->speed, bar.full);
    return bar;
}

static bool add_tracks(fl_chart *chart, const fl_actor *actor, fl_arena *arena, fl_error *err) {
    int *hues = FL_NEW(arena, int, actor->library->count, err), hue_count = 0, track = -1;
    fl_chart_lane *lane = NULL;
    for (int i = 0; hues && i < actor->play_count; i++) {
        const fl_entry *entry = &actor->plays[i].entry;
        if (!entry->clip || entry->t >= chart->duration)
            continue;
        if (entry->track != track)
            lane =
                add_lane(chart, fl_arena_printf(arena, err, "track %d", entry->track), arena, err);
        track = entry->track;
        fl_bar *bar = lane ? FL_APPEND(arena, lane->bars, lane->count, err) : NULL;
        if (!bar)
            return false;
        *bar = bar_of(actor, i);
        bar->hue = hue_of(actor, entry->clip, hues, &hue_count);
        set_label(bar, entry->clip->name, entry->loop ? " \u21bb" : "", arena, err);
    }
    return hues != NULL;
}

// The axis is as long as it can be with every label still on the card.
static void set_pace(fl_chart *chart) {
    chart->left = FL_CHART_MARGIN + NAMES_WIDTH;
    chart->pace = (chart->size.x - FL_CHART_MARGIN - chart->left) / chart->duration;
    for (int l = 0; l < chart->lane_count; l++)
        for (int i = 0; i < chart->lanes[l].count; i++) {
            const fl_bar *bar = &chart->lanes[l].bars[i];
            const double room = chart->size.x - FL_CHART_MARGIN / 2.0 - chart->left - bar->width;
            chart->pace = fmin(chart->pace, room / fl_clamp(bar->full, 1e-9, chart->duration));
        }
}

// A raised label is a flag, flying right from its pole and over every flag whose pole it passes.
// So they are placed from the right. Returns the highest tier.
static int raise_labels(const fl_chart *chart, fl_chart_lane *lane) {
    int highest = 0;
    for (int i = lane->count - 1; i >= 0; i--) {
        fl_bar *bar = &lane->bars[i];
        const double end = fl_bar_pole(chart, bar) + bar->width + 2 * FL_CHART_INSET;
        bar->tier = lane->spoken || end > fl_chart_x(chart, fmin(bar->to, bar->holds));
        for (int k = i + 1; bar->tier && k < lane->count; k++) {
            if (fl_chart_x(chart, lane->bars[k].from) >= end)
                break;
            if (fl_bar_pole(chart, &lane->bars[k]) < end)
                bar->tier = fl_maxi(bar->tier, lane->bars[k].tier + 1);
        }
        bar->tier = bar->tier > MOST_TIERS ? -1 : bar->tier;
        highest = fl_maxi(highest, bar->tier);
    }
    return highest;
}

// Stacks the lanes about the middle of the card. False if they do not fit.
static bool arrange(fl_chart *chart, double heading) {
    set_pace(chart);
    double y = heading;
    for (int l = 0; l < chart->lane_count; l++) {
        fl_chart_lane *lane = &chart->lanes[l];
        lane->top = y + 14 + FL_CHART_TIER * raise_labels(chart, lane);
        lane->bottom = lane->top + (lane->spoken ? 20 : 76);
        y = lane->bottom + 34;
    }
    chart->top = round((chart->size.y - y - FOOTER) / 2);
    chart->plot = chart->top + heading;
    chart->bottom = chart->top + y;
    for (int l = 0; l < chart->lane_count; l++) {
        chart->lanes[l].top += chart->top;
        chart->lanes[l].bottom += chart->top;
    }
    return chart->top >= 60;
}

// An end card charts what came before it. One that comes before any entry has begun, or before
// the last has, charts the whole film.
static double charted_time(const fl_scene *scene, const fl_title *title) {
    const fl_actor *actor = &scene->actors[title->timeline];
    const double whole = fl_scene_duration(scene);
    double latest = 0;
    for (int i = 0; i < actor->play_count; i++)
        if (actor->plays[i].entry.t < whole)
            latest = fmax(latest, actor->plays[i].entry.t);
    return title->from > latest ? title->from : whole;
}

bool fl_plan_chart(fl_chart *chart, const fl_scene *scene, const fl_title *title, fl_arena *arena,
                   fl_error *err) {
    const double aspect = (double)scene->width / scene->height;
    const double height = fmax(1080, 1300 / aspect);
    *chart = (fl_chart){.size = {height * aspect, height}, .duration = charted_time(scene, title)};
    if (!add_lines(chart, scene, arena, err) ||
        !add_tracks(chart, &scene->actors[title->timeline], arena, err))
        return false;
    while (!arrange(chart, title->text ? 180 : 90))
        chart->size = fl_scale(chart->size, 1.1);
    return err->status == FL_OK;
}
