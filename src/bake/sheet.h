// A contact sheet: chosen frames in a grid, each labelled with its number and time.
#ifndef FL_BAKE_SHEET_H
#define FL_BAKE_SHEET_H

#include "bake/source.h"
#include "core/rate.h"

enum { FL_MAX_SHEET_FRAMES = 1000 };

typedef struct fl_sheet_def {
    const char *path;  // of the PNG
    const int *frames; // rising
    int frame_count;   // 1 to FL_MAX_SHEET_FRAMES
    fl_rate rate;
    double aspect;     // a cell's width over its height
    const char *title; // or NULL
    fl_picture_source source;
    void *context;
} fl_sheet_def;

// The sheet is opaque and about 2000 pixels wide; transparency shows as a chequerboard.
bool fl_sheet_bake(const fl_sheet_def *def, fl_error *err);

#endif
