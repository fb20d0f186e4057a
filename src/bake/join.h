// Makes one film of a whole set of shards.
#ifndef FL_BAKE_JOIN_H
#define FL_BAKE_JOIN_H

#include "bake/shard.h"
#include "media/splice.h"

typedef struct fl_shard_set {
    fl_docket docket;      // of the shard that has the most proof
    fl_splice_part *parts; // in order, `docket.total` of them
    int64_t *sounds_at;    // where each one's sound begins
} fl_shard_set;

// Reads shards given in any order. A missing, repeated or foreign one is bad input.
bool fl_gather_shards(fl_listing paths, fl_shard_set *out, fl_arena *arena, fl_error *err);
// Copies their pictures and encodes their sound. `cancel` is as in fl_film_def.
bool fl_join_shards(const fl_shard_set *set, const char *path, const volatile sig_atomic_t *cancel,
                    fl_error *err);

#endif
