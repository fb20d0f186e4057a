#include "proof/levels.h"

#include "proof/json.h"

fl_level fl_level_over(fl_bus bus, double from, double to, double duration) {
    return (fl_level){bus, fl_sample_at(fl_clamp(from, 0, duration)),
                      .end = fl_sample_at(fl_clamp(to, 0, duration))};
}

void fl_level_hear(fl_level *level, fl_sample *const buses[FL_BUS_COUNT + 1], int64_t first,
                   int count) {
    const int64_t from = level->first > first ? level->first - first : 0;
    const int64_t to = level->end < first + count ? level->end - first : count;
    double energy = 0, peak = level->peak;
    for (int64_t i = from; i < to; i++) {
        const fl_sample sample = buses[level->bus][i];
        energy += fl_sample_power(sample);
        peak = fl_sample_peak(sample) > peak ? fl_sample_peak(sample) : peak;
    }
    level->energy += energy;
    level->peak = peak;
}

static double to_hundredths(double decibels) {
    return round(100 * decibels) / 100 + 0.0; // adding 0 turns -0 into 0
}

double fl_level_rms(const fl_level *level) {
    return to_hundredths(fl_decibels(level->energy / fmax((double)(level->end - level->first), 1)));
}

bool fl_report_has_levels(const fl_report *report) {
    for (int s = 0; s < report->count; s++)
        for (int t = 0; t < report->subjects[s].trial_count; t++)
            if (report->subjects[s].trials[t].levels)
                return true;
    return false;
}

static json_t *with_level(json_t *object, const fl_level *level) {
    return fl_json_with(fl_json_with(object, "rms", json_real(fl_level_rms(level))), "peak",
                        json_real(to_hundredths(fl_decibels(level->peak * level->peak))));
}

static json_t *line_json(const fl_line_level *line) {
    return with_level(json_pack("{so so so so so}", "id", fl_json_text(line->id), "who",
                                fl_json_text(line->who), "text", fl_json_text(line->text), "start",
                                fl_json_seconds(fl_sample_time(line->level.first)), "end",
                                fl_json_seconds(fl_sample_time(line->level.end))),
                      &line->level);
}

static json_t *film_json(const fl_subject *subject, const fl_trial *trial) {
    const fl_levels *levels = trial->levels;
    const fl_level *mix = &levels->buses[FL_BUS_MIX];
    json_t *buses = json_object(), *lines = json_array();
    for (int bus = 0; bus < FL_BUS_COUNT; bus++)
        buses =
            fl_json_with(buses, fl_bus_names[bus], with_level(json_object(), &levels->buses[bus]));
    for (int i = 0; i < levels->line_count; i++)
        lines = fl_json_then(lines, line_json(&levels->lines[i]));
    return json_pack("{so so so so so so}", "input", fl_json_text(subject->label), "clip",
                     fl_json_text(trial->clip), "duration",
                     fl_json_seconds(fl_sample_time(mix->end)), "mix",
                     with_level(json_object(), mix), "buses", buses, "lines", lines);
}

json_t *fl_levels_json(const fl_report *report) {
    json_t *films = json_array();
    for (int s = 0; s < report->count; s++)
        for (int t = 0; t < report->subjects[s].trial_count; t++)
            if (report->subjects[s].trials[t].levels)
                films = fl_json_then(
                    films, film_json(&report->subjects[s], &report->subjects[s].trials[t]));
    return json_pack("{si ss so}", "footlight", 1, "unit", "dBFS", "films", films);
}
