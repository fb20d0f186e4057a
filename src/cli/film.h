// What the commands that make films share.
#ifndef FL_CLI_FILM_H
#define FL_CLI_FILM_H

#include "bake/shard.h"
#include "cli/cli.h"

// OUT with .proof in place of its extension; NULL if the arguments or the format call for none.
const char *fl_run_proof_beside(fl_run *run, const char *output);
// Fails, before any work is done, if one of a film's numbered frames or its proof would replace an
// input, or if `proof` (which may be NULL) cannot be written to.
bool fl_run_check_film(fl_run *run, const fl_scene *scene, const fl_film_def *film,
                       const char *proof);
// Fills in all of a docket but its proof.
bool fl_run_docket(fl_run *run, const fl_scene *scene, const fl_film_def *film, fl_docket *out);
// To stderr, under the name of its folder of proof, which may be NULL.
void fl_print_verdict(const char *proof, const char *verdict);

// Seconds of CPU, but for the first.
typedef struct fl_run_stats {
    double began; // on the monotonic clock
    double load, proof, cues;
    fl_film_stats film;
    int frames;
} fl_run_stats;

void fl_print_stats(const fl_run_stats *stats, FILE *file);

#endif
