// The readers of clips: keys and curves, then the timelines made of them.
#ifndef FL_LOAD_TIMELINES_H
#define FL_LOAD_TIMELINES_H

#include "load/spine.h"

typedef struct fl_clip_format {
    fl_dialect dialect;
    bool absolute;   // bone keys give local values, not changes to the setup pose
    bool is_library; // one of our own files rather than an export
} fl_clip_format;

bool fl_read_clips(const fl_json *clips, fl_clip_format format, fl_rig *rig, fl_library *library);
// The index of an event, which is added if it is new; or -1.
int fl_event_named(fl_loader *loader, fl_rig *rig, const char *name);

// Whether a field is a remark that stands among names, rather than a thing called "note".
static inline bool fl_is_aside(fl_json field) {
    return json_is_string(field.value) && fl_is_remark(field.key);
}

// One clip being read.
typedef struct fl_clip_reader {
    fl_loader *loader;
    fl_clip_format format;
    fl_rig *rig;
    fl_clip *clip;
} fl_clip_reader;

// One channel of a timeline, while its values are being filled in.
typedef struct fl_draft {
    fl_key *keys;
    int count;
} fl_draft;

// A stepped key for each item of `list`, with its time; none on failure. Extends the clip.
fl_draft fl_draft_keys(const fl_clip_reader *reader, const fl_json *list);
// Once the values are in, reads the spans between them: the `channel`th of each key's curves.
// A curve's values v become offset + scale * v, as the keys' own must already have.
void fl_draft_spans(const fl_clip_reader *reader, const fl_json *list, int channel, double offset,
                    double scale, fl_draft draft);
// The same for keys whose values are their indices, and whose curves each run from 0 to 1.
void fl_draft_progress(const fl_clip_reader *reader, const fl_json *list, fl_draft draft);

static inline fl_curve fl_draft_curve(fl_draft draft) {
    return (fl_curve){draft.keys, draft.count};
}

// Timelines of numbers and held values.
void fl_read_bone_lines(const fl_clip_reader *reader, const fl_json *clip);
void fl_read_color_line(const fl_clip_reader *reader, const fl_json *list, int slot);
void fl_read_constraint_lines(const fl_clip_reader *reader, const fl_json *clip);

#endif
