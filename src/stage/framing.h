// Wide, medium and close shots of actors, at any aspect ratio.
#ifndef FL_STAGE_FRAMING_H
#define FL_STAGE_FRAMING_H

#include "frame/picture.h"
#include "stage/performer.h"

// The camera for a key that frames actors, as they are at that very time. `rake` is as in fl_frame.
fl_camera fl_frame_actors(const fl_performer *company, const fl_camera_key *key, double t,
                          double rake);
// Slides a camera to keep it within the set's bounds, as far as it fits them.
fl_camera fl_keep_within(const fl_scene *scene, fl_camera camera);

#endif
