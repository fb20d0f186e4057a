// Spine's text atlas, in both of its key styles.
#ifndef FL_LOAD_ATLAS_H
#define FL_LOAD_ATLAS_H

#include "load/loader.h"
#include "rig/atlas.h"

// Reads the text alone; no page is opened.
fl_atlas *fl_read_atlas(fl_loader *loader, const char *path);

#endif
