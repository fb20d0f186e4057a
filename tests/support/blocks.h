// The least actor that can be seen and heard, for tests of sound, text and pixels.
#ifndef FL_TESTS_BLOCKS_H
#define FL_TESTS_BLOCKS_H

#include "support/rigs.h"

// The start of a cast entry. The slots `body` and `head` are white squares 20 wide, the body
// standing on the ground and the head on it. `nod` slides the head 10 to the right in 1 s; `tap`
// lasts 1 s and fires the event `tap` at 0.25 s; `ring` does so with `bell`, whose audio is
// bell.wav at volume 0.5, wholly to the left.
#define BLOCK "'skeleton': 'block.json', 'atlas': 'block.atlas'"

// Writes the actor's files and a score with these fields, and returns the score's path.
const char *write_block_score(const char *fields);
const fl_scene *load_blocks(const char *fields);
// Renders it, which must succeed, to a scratch file whose path is returned.
const char *render_blocks(const char *name, const char *fields);

#endif
