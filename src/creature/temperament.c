#include "creature/plan.h"

const char *const fl_channel_names[] = {"speed", "follow", "heading", "lean", "head",
                                        "bob",   "squash", "dangle",  "foot"};

const char *const fl_humour_names[] = {"calm", "angry", "afraid"};

// In the order of the channels. Speed never overshoots, whatever the temperament.
const fl_temperament fl_temperaments[] = {
    {"natural",
     {{2, 1, 0},
      {2.6, 0.55, 1.8},
      {2.8, 0.6, 2.2},
      {2.4, 0.4, 0},
      {2.4, 0.6, -1.8},
      {3.8, 0.45, 0},
      {5, 0.35, 0},
      {1.9, 0.35, 0},
      {8, 0.5, 0}},
     {1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {"robotic",
     {{2, 1, 0},
      {2.6, 1, 1},
      {2.8, 1, 1},
      {2.4, 1, 1},
      {2.4, 1, 1},
      {3.8, 1, 1},
      {5, 1, 1},
      {1.9, 1, 1},
      {8, 1, 1}},
     {1, 1, 1, 0.15, 1, 0.4, 0.15, 0.15, 1}},
    {"cartoon",
     {{2, 1, 0},
      {2.6, 0.42, 2.5},
      {2.8, 0.45, 3},
      {2.4, 0.3, 0},
      {2.4, 0.5, -3},
      {3.8, 0.32, 0},
      {5, 0.28, 0},
      {1.9, 0.25, 0},
      {8, 0.4, 0}},
     {1, 1, 1, 2.2, 1, 2, 2.3, 1.5, 1.2}},
};
