// An actor's feet over time, as inline SVG for the HTML report.
#ifndef FL_PROOF_CHARTS_H
#define FL_PROOF_CHARTS_H

#include "proof/record.h"

// The footfall chart, then plots of slip and of height, each with its limit.
void fl_put_charts(FILE *file, const fl_trial *trial, int actor);

#endif
