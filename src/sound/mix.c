// The limiter works a block ahead. Its gain is a straight line across each block, and at both ends
// is low enough for that block's peak, so nothing passes the ceiling and nothing is delayed.
#include "sound/mix.h"

#include "core/arena.h"
#include "core/vec.h"
#include "sound/duck.h"
#include "sound/player.h"

#include <stdlib.h>
#include <string.h>

// Samples; and the blocks in which the gain recovers from nothing, which is all its memory.
enum { BLOCK = 256, RELEASE = 48 };

typedef struct block {
    fl_sample buses[FL_BUS_COUNT + 1][BLOCK];
    double most_gain; // that keeps it under the ceiling, and at most 1
} block;

typedef struct playing {
    fl_player *player;
    const fl_sound *sound;
    int64_t end;
} playing;

struct fl_mixdown {
    fl_soundtrack track;
    fl_ducking ducking;
    int next_sound;
    fl_arena arena;
    playing *players; // in the order of their sounds, so that sums round alike
    int player_count, player_room;
    int64_t next_block; // its first sample
    block blocks[2];
    block *ready, *ahead;
    double gain; // at the start of `ahead`
    int taken;   // of `ready`
};

static bool start_sounds(fl_mixdown *mix, fl_error *err) {
    for (; mix->next_sound < mix->track.count; mix->next_sound++) {
        const fl_sound *sound = &mix->track.sounds[mix->next_sound];
        const fl_extent extent = fl_sound_extent(sound, mix->track.duration);
        if (extent.first >= mix->next_block + BLOCK)
            break;
        if (extent.end <= mix->next_block)
            continue;
        if (mix->player_count == mix->player_room &&
            !FL_APPEND(&mix->arena, mix->players, mix->player_room, err))
            return false;
        fl_player *player = fl_player_new(sound, mix->track.duration, err);
        if (!player)
            return false;
        mix->players[mix->player_count++] = (playing){player, sound, extent.end};
    }
    return true;
}

static void stop_sounds(fl_mixdown *mix) {
    int kept = 0;
    for (int i = 0; i < mix->player_count; i++) {
        if (mix->players[i].end > mix->next_block)
            mix->players[kept++] = mix->players[i];
        else
            fl_player_free(mix->players[i].player);
    }
    mix->player_count = kept;
}

static void sum_buses(block *it) {
    fl_sample *sum = it->buses[FL_BUS_MIX];
    for (int bus = 0; bus < FL_BUS_COUNT; bus++)
        for (int i = 0; i < BLOCK; i++) {
            sum[i].left += it->buses[bus][i].left;
            sum[i].right += it->buses[bus][i].right;
        }
    const double ceiling = fl_amplitude(FL_MIX_CEILING);
    double peak = ceiling;
    for (int i = 0; i < BLOCK; i++)
        peak = fl_sample_peak(sum[i]) > peak ? fl_sample_peak(sum[i]) : peak;
    it->most_gain = ceiling / peak;
}

static bool play(const fl_mixdown *mix, const playing *it, block *out, fl_error *err) {
    fl_sample *bus = out->buses[it->sound->bus];
    if (it->sound->duck == 0)
        return fl_player_add(it->player, mix->next_block, bus, BLOCK, err);
    fl_sample own[BLOCK] = {{0}};
    double gains[2];
    for (int64_t end = 0; end < 2; end++)
        gains[end] = fl_amplitude(
            -it->sound->duck *
            fl_ducking_at(&mix->ducking, fl_sample_time(mix->next_block + end * BLOCK)));
    const bool ok = fl_player_add(it->player, mix->next_block, own, BLOCK, err);
    for (int i = 0; i < BLOCK; i++) {
        const float gain = (float)fl_lerp(gains[0], gains[1], (double)i / BLOCK);
        bus[i].left += gain * own[i].left;
        bus[i].right += gain * own[i].right;
    }
    return ok;
}

static bool mix_block(fl_mixdown *mix, block *out, fl_error *err) {
    memset(out, 0, sizeof *out);
    bool ok = start_sounds(mix, err);
    for (int i = 0; ok && i < mix->player_count; i++)
        ok = play(mix, &mix->players[i], out, err);
    mix->next_block += BLOCK;
    stop_sounds(mix);
    sum_buses(out);
    return ok;
}

static void apply_gain(block *it, double from, double to) {
    for (int i = 0; (from < 1 || to < 1) && i < BLOCK; i++) {
        const float gain = (float)fl_lerp(from, to, (double)i / BLOCK);
        for (int bus = 0; bus <= FL_BUS_MIX; bus++) {
            it->buses[bus][i].left *= gain;
            it->buses[bus][i].right *= gain;
        }
    }
}

static bool advance(fl_mixdown *mix, fl_error *err) {
    block *spare = mix->ready;
    mix->ready = mix->ahead;
    mix->ahead = spare;
    if (!mix_block(mix, mix->ahead, err))
        return false;
    const double gain =
        fmin(fmin(mix->ready->most_gain, mix->ahead->most_gain), mix->gain + 1.0 / RELEASE);
    apply_gain(mix->ready, mix->gain, gain);
    mix->gain = gain;
    mix->taken = 0;
    return true;
}

fl_mixdown *fl_mixdown_new(const fl_soundtrack *track, int64_t first, fl_error *err) {
    enum { RUN_UP = RELEASE + 2 };
    fl_mixdown *mix = calloc(1, sizeof *mix);
    if (!mix) {
        fl_fail_memory(err);
        return NULL;
    }
    mix->track = *track;
    mix->next_block = (first / BLOCK - RUN_UP) * BLOCK;
    mix->ready = &mix->blocks[0];
    mix->ahead = &mix->blocks[1];
    mix->gain = mix->ahead->most_gain = 1;
    bool ok = fl_ducking_plan(&mix->ducking, track, &mix->arena, err);
    for (int i = 0; ok && i < RUN_UP + 2; i++)
        ok = advance(mix, err);
    if (!ok) {
        fl_mixdown_free(mix);
        return NULL;
    }
    mix->taken = (int)(first % BLOCK);
    return mix;
}

void fl_mixdown_free(fl_mixdown *mix) {
    if (!mix)
        return;
    for (int i = 0; i < mix->player_count; i++)
        fl_player_free(mix->players[i].player);
    fl_arena_free(&mix->arena);
    free(mix);
}

bool fl_mixdown_read(fl_mixdown *mix, fl_sample *const out[FL_BUS_COUNT + 1], int count,
                     fl_error *err) {
    for (int done = 0; done < count;) {
        if (mix->taken == BLOCK && !advance(mix, err))
            return false;
        const int size = fl_mini(count - done, BLOCK - mix->taken);
        for (int bus = 0; bus <= FL_BUS_MIX; bus++)
            if (out[bus])
                memcpy(out[bus] + done, mix->ready->buses[bus] + mix->taken,
                       (size_t)size * sizeof(fl_sample));
        mix->taken += size;
        done += size;
    }
    return true;
}
