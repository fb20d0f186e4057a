// Finding a rig's pictures, and binding its attachments to them.
#ifndef FL_LOAD_ART_H
#define FL_LOAD_ART_H

#include "load/atlas.h"
#include "rig/state.h"

// How to read the alpha of atlas pages.
typedef enum fl_alpha { FL_ALPHA_AUTO, FL_ALPHA_STRAIGHT, FL_ALPHA_PREMULTIPLIED } fl_alpha;
extern const char *const fl_alpha_names[FL_ALPHA_PREMULTIPLIED + 1];

// The atlas beside a skeleton, or one made up of the loose images in its `images` folder. When
// there is neither, or no telling which, returns NULL: as an error only if `needed`.
fl_atlas *fl_find_art(fl_loader *loader, const fl_rig *rig, bool needed);
// Gives an atlas whose path is a folder a region for the image of this name, if there is one.
bool fl_add_loose_image(fl_loader *loader, fl_atlas *atlas, const char *name);
// Gives each sprite its region and corners. `atlas` may be NULL.
void fl_bind_art(fl_rig *rig, const fl_atlas *atlas);
// Reads the pages that an outfit can show, and maps its sprites onto them.
bool fl_load_pages(fl_loader *loader, const fl_outfit *outfit, fl_alpha alpha);
// Warns once, listing each attachment whose region is missing.
void fl_warn_of_missing_art(fl_loader *loader, const fl_rig *rig, const fl_atlas *atlas);

#endif
