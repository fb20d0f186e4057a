// A whole Puppetry plug-in, in plain C: a mime's turn of 23 seconds.
//
//     footlight record -o take.jsonl -- footlight-busker
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RATE = 15 };
enum { OPEN = 0, EASY = 25, FIST = 85 }; // degrees of curl at a knuckle

// Places are y (to the avatar's left) and z (up) from the pelvis, in half arm spans. Angles are
// degrees. A hand points down at 0, outward at 90 and up at 180.
enum { T, SWAY, BOW, LEAN, RIGHT, LEFT = RIGHT + 4, TURN = LEFT + 4, NOD, TILT, JAW, COLUMNS };

// clang-format off
static const double keys[][COLUMNS] = {
//   t      sway  bow lean     right: y, z, angle, curl     left: y, z, angle, curl  turn  nod tilt jaw
    {0,        0,   0,   0,   -.35, -.07,    5, EASY,     .35, -.07,    5, EASY,    -20,   6,   0,  0},
    {0.7,      0,   0,   0,   -.35, -.07,    5, EASY,     .35, -.07,    5, EASY,    -20,   6,   0,  0},
    // He sees us, and waves.
    {1.1,   -.02,   0,  -1,   -.37, -.06,   10, EASY,     .62,  .10,   60, EASY,      0,  -4,   0,  4},
    {1.6,   -.05,   0,  -3,   -.38, -.05,   20, EASY,     .66,  .94,  185, OPEN,      0,   0,   8,  8},
    {1.9,   -.05,   0,  -3,   -.38, -.05,   20, EASY,     .84,  .88,  140, OPEN,      0,   0,  10,  8},
    {2.2,   -.05,   0,  -2,   -.38, -.05,   20, EASY,     .60,  .95,  200, OPEN,      0,   0,   7,  8},
    {2.5,   -.05,   0,  -3,   -.38, -.05,   20, EASY,     .84,  .88,  140, OPEN,      0,   0,  10,  8},
    // His hand meets a wall, and stays on it.
    {2.8,   -.02,   0,   0,   -.37, -.05,   12, EASY,     .62,  .88,  195, EASY,      0,   0,   3,  0},
    {2.95,     0,   0,   0,   -.37, -.05,   12, EASY,     .56,  .78,  180, OPEN,      0,   0,   2,  0},
    {3.3,   -.08,   0,   5,   -.46, -.03,   30, EASY,     .56,  .78,  180, OPEN,     28,   2,   6, 16},
    {3.8,   -.09,   0,   5,   -.48, -.02,   30, EASY,     .56,  .78,  180, OPEN,     28,   4,   8, 16},
    {4.2,   -.03,   0,   1,   -.74,  .26,   95, EASY,     .56,  .78,  180, OPEN,    -10,   8,   0,  0},
    {4.5,      0,   0,   0,   -.66,  .72,  165, EASY,     .56,  .78,  180, OPEN,    -26,   6,   0,  0},
    {4.65,     0,   0,   0,   -.62,  .68,  180, OPEN,     .56,  .78,  180, OPEN,    -26,   6,  -3,  0},
    // He feels along it, hand after hand.
    {5.0,   -.07,   0,   2,   -.62,  .68,  180, OPEN,     .56,  .78,  180, OPEN,     22,   4,  -7,  0},
    {5.25,  -.11,   0,   3,   -.62,  .68,  180, OPEN,     .50,  .80,  200, EASY,     20,   6,  -8,  0},
    {5.45,  -.13,   0,   4,   -.62,  .68,  180, OPEN,     .34,  .70,  180, OPEN,     16,   8,  -8,  0},
    {5.7,   -.13,   0,   3,   -.62,  .68,  180, OPEN,     .34,  .70,  180, OPEN,    -24,   4,   4,  0},
    {5.95,  -.15,   0,   5,   -.80,  .86,  160, EASY,     .34,  .70,  180, OPEN,    -28,  -4,   6,  0},
    {6.15,  -.15,   0,   6,   -.86,  .84,  180, OPEN,     .34,  .70,  180, OPEN,    -28,  -6,   8,  0},
    // He knocks, and listens.
    {6.5,   -.13,   0,   3,   -.86,  .84,  180, OPEN,     .50,  .80,  165, FIST,     22,   2,  -4,  0},
    {6.68,  -.13,   0,   3,   -.86,  .84,  180, OPEN,     .38,  .74,  205, FIST,     24,   4,  -6,  0},
    {6.86,  -.13,   0,   3,   -.86,  .84,  180, OPEN,     .52,  .81,  160, FIST,     24,   4,  -6,  0},
    {7.04,  -.13,   0,   3,   -.86,  .84,  180, OPEN,     .38,  .74,  205, FIST,     24,   4,  -8,  0},
    {7.5,   -.11,   0,   0,   -.86,  .84,  180, OPEN,     .48,  .74,  180, FIST,      0,   0, -14,  0},
    // It gives a little, so he sets himself and shoves it off the stage.
    {7.9,   -.02,   0,   0,   -.70,  .74,  180, OPEN,     .52,  .30,  180, FIST,    -28,   0,   0,  0},
    {8.4,    .08,   0,  -2,   -.60,  .68,  180, OPEN,    -.18,  .50,  190, OPEN,    -28,   6,   0,  4},
    {8.9,   -.02,   0,  12,   -.84,  .64,  180, OPEN,    -.50,  .46,  190, OPEN,    -28,  10,   4,  4},
    {9.4,   -.08,   0,  19,  -1.02,  .62,  180, OPEN,    -.68,  .42,  190, OPEN,    -28,  12,   6,  4},
    {9.8,   -.15,   0,  22,  -1.27,  .60,  180, OPEN,    -.82,  .42,  190, OPEN,    -28,   0,  -6,  4},
    {10.2,  -.13,   0,  17,  -1.20,  .62,  170, OPEN,    -.70,  .44,  200, OPEN,    -28,  -4, -10,  8},
    // That is that: he dusts his hands.
    {10.55, -.04,   0,   5,   -.72,  .22,   40, EASY,    -.10,  .34,  260, OPEN,    -10,  -4,   0,  4},
    {10.85,    0,   0,   0,   -.04,  .50, -115, OPEN,     .04,  .34,  280, OPEN,      0,  -4,   4,  0},
    {11.05,    0,   0,   0,   -.02,  .34,  -80, OPEN,     .02,  .50,  245, OPEN,      0,  -6,   6,  0},
    {11.25,    0,   0,   0,   -.04,  .50, -115, OPEN,     .04,  .34,  280, OPEN,      0,  -6,   4,  0},
    {11.45,    0,   0,   0,   -.02,  .34,  -80, OPEN,     .02,  .50,  245, OPEN,      0,  -6,   6,  0},
    // But here is a rope.
    {11.85,    0,   0,   0,   -.10,  .28,  -85, EASY,     .42,  .10,  360, EASY,     28,   8,  -4, 16},
    {12.4,   .11,   0, -13,    .54,  .38,  -85, OPEN,    1.12,  .42,  445, OPEN,     28,  10,  -3,  0},
    {12.65,  .11,   0, -13,    .60,  .40,  -90, FIST,    1.08,  .40,  450, FIST,     28,  10,  -3,  0},
    {13.3,  -.10,   0,  20,    .16,  .38,  -90, FIST,     .62,  .40,  450, FIST,     28,  10,  -6,  4},
    {13.8,  -.12,   0,  25,    .04,  .34,  -90, FIST,     .52,  .38,  450, FIST,     26,  14, -10,  4},
    {14.1,  -.12,   0,  24,    .04,  .34,  -90, FIST,     .52,  .38,  450, FIST,     26,  14, -10,  4},
    // It pulls back. He heaves, and it snaps.
    {14.5,   .14,   0, -20,    .88,  .42,  -90, FIST,    1.36,  .42,  450, FIST,      8,  -8,  22, 16},
    {14.9,   .12,   0, -16,    .82,  .41,  -90, FIST,    1.30,  .41,  450, FIST,     28,   6,   6, 16},
    {15.6,  -.11,   0,  24,    .12,  .38,  -90, FIST,     .57,  .40,  450, FIST,     28,  12,  -8,  4},
    {15.8,  -.12,   0,  27,    .08,  .36,  -90, FIST,     .52,  .39,  450, FIST,     24,  16,  -4,  4},
    {16.0,  -.11,   0,  25,    .10,  .37,  -90, FIST,     .55,  .40,  450, FIST,     24,  18,  -8,  4},
    {16.3,  -.14,   0,  30,    .02,  .34,  -90, FIST,     .47,  .38,  450, FIST,     20,  20,  -4,  4},
    {16.75, -.16,   0,  20,  -1.05,  .10,   70, OPEN,     .36, 1.04,  510, OPEN,      0, -14,   0, 16},
    {17.4,   .02,   0,  -2,   -.80,  .42,  115, OPEN,     .80,  .44,  475, OPEN,     22,   6,  -6,  0},
    {18.0,     0,   0,   0,   -.74,  .52,  115, OPEN,     .74,  .52,  475, OPEN,      0,  -4, -12,  0},
    {18.5,     0,   0,   0,   -.74,  .48,  110, OPEN,     .74,  .48,  470, OPEN,      0,  -4,  -8,  0},
    // A bow.
    {19.2,     0,  -4,   0,   -.84, 1.08,  140, OPEN,     .84, 1.08,  500, OPEN,      0, -10,   2,  4},
    {19.45,    0,  -4,   0,   -.86, 1.10,  140, OPEN,     .86, 1.10,  500, OPEN,      0, -10,   0,  4},
    {19.9,     0,  20,   0,  -1.02,  .62,   90, OPEN,    1.02,  .62,  450, OPEN,      0,   8,   0,  0},
    {20.4,     0,  40,   0,   -.76, -.06,   40, OPEN,     .76, -.06,  400, OPEN,      0,  26,   0,  0},
    {21.0,     0,  42,   0,   -.72, -.10,   38, OPEN,     .72, -.10,  398, OPEN,      0,  26,   0,  0},
    {21.8,     0,   0,   0,   -.78,  .16,   60, OPEN,     .78,  .16,  420, OPEN,      0,  -4,   6,  8},
    {23,       0,   0,   0,   -.80,  .18,   64, OPEN,     .80,  .18,  424, OPEN,      0,  -4,   7,  8},
};
// clang-format on
enum { KEYS = sizeof keys / sizeof *keys };

static double rise(int key, int column) {
    return (keys[key + 1][column] - keys[key][column]) / (keys[key + 1][T] - keys[key][T]);
}

// It flows through a key that it is only passing, and stops at any other.
static double slope(int key, int column) {
    const double a = key > 0 ? rise(key - 1, column) : 0,
                 b = key < KEYS - 1 ? rise(key, column) : 0;
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

static double at(double t, int column) {
    int k = 0;
    while (k < KEYS - 2 && keys[k + 1][T] < t)
        k++;
    const double span = keys[k + 1][T] - keys[k][T], u = fmin((t - keys[k][T]) / span, 1);
    return keys[k][column] +
           span * u *
               (rise(k, column) * u * (3 - 2 * u) +
                (1 - u) * ((1 - u) * slope(k, column) - u * slope(k + 1, column)));
}

// A small rotation's quaternion has about this for each axis; about one axis, exactly.
static double turn(double degrees) {
    return sin(degrees * acos(-1) / 360);
}

static char body[4096];
#define SAY(...) snprintf(body + strlen(body), sizeof body - strlen(body), __VA_ARGS__)

static void send_frame(void) {
    printf("%zu:%s", strlen(body), body);
    if (fflush(stdout) != 0)
        exit(0);
    body[0] = '\0';
}

static void pose(double t) {
    SAY("{'pump':'puppetry','data':{'command':'set','data':{'inverse_kinematics':{");
    for (int side = 1; side >= -1; side -= 2) {
        const int hand = side > 0 ? LEFT : RIGHT;
        // A hand that crosses the body passes before it, and both go forward with a bow.
        const double ahead = fmin(fmax(0.3 - side * (at(t, hand) - at(t, SWAY)), 0), 0.25) +
                             0.6 * sin(at(t, BOW) / 57);
        SAY("'mWrist%s':{'p':[r%.3f,r%.3f,r%.3f],'r':[r%.3f,i0,i0],'d':true},",
            side > 0 ? "Left" : "Right", ahead, at(t, hand), at(t, hand + 1),
            side * turn(remainder(at(t, hand + 2) - 90, 360)));
    }
    SAY("'mPelvis':{'p':[i0,r%.3f,i0],'r':[r%.3f,i0,i0]}},", at(t, SWAY), turn(at(t, LEAN) / 2));
    SAY("'joint_state':{'mTorso':{'r':[r%.3f,r%.3f,i0]},", turn(at(t, LEAN) / 2), turn(at(t, BOW)));
    // Fingers by id: the first two joints of each.
    for (int joint = 0; joint < 12; joint++)
        if (joint % 3 < 2)
            SAY("'%d':{'r':[r%.2f,i0,i0]},'%d':{'r':[r%.2f,i0,i0]},", 62 + joint,
                turn(-at(t, LEFT + 3)), 81 + joint, turn(at(t, RIGHT + 3)));
    const double lead = t + 0.1; // the head moves first
    SAY("'mHead':{'r':[r%.3f,r%.3f,r%.3f]},", turn(at(t, TILT)), turn(at(lead, NOD)),
        turn(at(lead, TURN)));
    SAY("'mEyeLeft':{'r':[i0,r%.2f,r%.2f]},", turn(at(lead + 0.1, NOD) / 2),
        turn(at(lead + 0.1, TURN)));
    const double lids = turn(fmin(fmax(2 * at(lead, BOW), 0), 45)); // they close as he bows
    SAY("'mFaceEyeLidUpperLeft':{'r':[i0,r%.2f,i0]},'mFaceEyeLidUpperRight':{'r':[i0,r%.2f,i0]},",
        lids, lids);
    SAY("'mFaceJaw':{'r':[i0,r%.3f,i0]}}}}}", turn(at(t, JAW)));
    send_frame();
}

// Reads a frame from the host. It is not parsed, since we only ever look for a word in it.
static const char *receive(void) {
    static char frame[1 << 16];
    char length[16];
    if (scanf(" %15[0-9]:", length) != 1)
        exit(0);
    const size_t size = strtoul(length, NULL, 10);
    if (size >= sizeof frame || fread(frame, 1, size, stdin) != size)
        exit(1);
    frame[size] = '\0';
    return frame;
}

static void copy_field(const char *frame, const char *key, char name[64]) {
    const char *found = strstr(frame, key);
    if (!found || sscanf(found + strlen(key), "%63[^']", name) != 1)
        exit(1);
}

int main(void) {
    char command[64], reply[64];
    setvbuf(stdin, NULL, _IONBF, 0); // so that poll() sees all that is unread
    const char *greeting = receive();
    copy_field(greeting, "'command':'", command);
    copy_field(greeting, "'pump':'", reply);
    SAY("{'pump':'%s','data':{'op':'listen','reqid':i-1,'source':'puppetry.controller','listener':'"
        "%s','reply':'%s'}}",
        command, reply, reply);
    send_frame();

    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (int i = 0; i <= keys[KEYS - 1][T] * RATE; i++) {
        while (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0)
            if (strstr(receive(), "'command':'stop'"))
                return 0;
        pose((double)i / RATE);
        due.tv_nsec += 1000000000 / RATE;
        due.tv_sec += due.tv_nsec / 1000000000;
        due.tv_nsec %= 1000000000;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
    return 0;
}
