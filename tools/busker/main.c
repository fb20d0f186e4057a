// A whole Puppetry plug-in, in plain C: a mime's turn of 20 seconds.
//
//     build/footlight record -o take.jsonl -- build/footlight-busker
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
enum { T, SWAY, SINK, LEAN, RIGHT, LEFT = RIGHT + 4, TURN = LEFT + 4, NOD, TILT, JAW, COLUMNS };

// clang-format off
static const double keys[][COLUMNS] = {
//   t      sway   sink lean     right: y, z, angle, curl     left: y, z, angle, curl  turn  nod tilt jaw
    {0,        0,     0,   0,   -.35, -.07,   5, EASY,     .35, -.07,   5, EASY,    -20,   6,   0,  0},
    {0.9,      0,     0,   0,   -.35, -.07,   5, EASY,     .35, -.07,   5, EASY,    -20,   6,   0,  0},
    // He sees us, and waves.
    {1.3,   -.02,  -.01,  -1,   -.37, -.06,  10, EASY,     .62,  .10,  60, EASY,      0,  -4,   0,  4},
    {1.8,   -.06,     0,  -3,   -.38, -.05,  20, EASY,     .66,  .98, 185, OPEN,      0,   0,   8,  8},
    {2.1,   -.06,     0,  -3,   -.38, -.05,  20, EASY,     .84,  .92, 140, OPEN,      0,   0,  10,  8},
    {2.4,   -.06,     0,  -2,   -.38, -.05,  20, EASY,     .60,  .99, 200, OPEN,      0,   0,   7,  8},
    {2.7,   -.06,     0,  -3,   -.38, -.05,  20, EASY,     .84,  .92, 140, OPEN,      0,   0,  10,  8},
    {3.0,   -.05,     0,  -2,   -.38, -.05,  20, EASY,     .62,  .99, 198, OPEN,      0,   0,   7,  4},
    // His hand meets a wall.
    {3.35,  -.02,     0,   0,   -.37, -.05,  12, EASY,     .74,  .86, 170, OPEN,      0,   0,   3,  0},
    {3.5,      0,  -.01,   0,   -.37, -.05,  12, EASY,     .66,  .80, 180, OPEN,      0,   0,   2,  0},
    {3.9,   -.06,  -.01,   3,   -.44, -.03,  30, EASY,     .66,  .80, 180, OPEN,     26,   0,   4, 16},
    {4.5,   -.07,  -.01,   3,   -.46, -.02,  30, EASY,     .66,  .80, 180, OPEN,     26,   2,   6, 16},
    {4.9,   -.03,  -.01,   1,   -.78,  .36,  95, EASY,     .66,  .80, 180, OPEN,    -10,   4,   0,  0},
    {5.25,     0,  -.01,   0,   -.70,  .85, 168, EASY,     .66,  .80, 180, OPEN,    -24,   0,   0,  0},
    {5.4,      0,  -.02,   0,   -.66,  .80, 180, OPEN,     .66,  .80, 180, OPEN,    -24,   0,   0,  0},
    {6.1,    .11,  -.06,  -3,   -.66,  .80, 180, OPEN,     .66,  .80, 180, OPEN,     22,   8,  -8,  0},
    {6.9,   -.11,  -.06,   3,   -.66,  .80, 180, OPEN,     .66,  .80, 180, OPEN,    -22,   8,   8,  0},
    {7.3,   -.04,  -.02,   1,   -.66,  .80, 180, OPEN,     .66,  .80, 180, OPEN,     10, -16,   0,  0},
    {7.55,     0,  -.01,   1,   -.66,  .80, 180, OPEN,     .66, 1.08, 160, OPEN,     16, -22,   0,  0},
    {7.7,      0,     0,   1,   -.66,  .80, 180, OPEN,     .54, 1.18, 180, OPEN,     12, -22,   0,  0},
    {8.0,      0,     0,   0,   -.66, 1.08, 160, OPEN,     .54, 1.18, 180, OPEN,    -16, -22,   0,  0},
    {8.15,     0,     0,   0,   -.54, 1.18, 180, OPEN,     .54, 1.18, 180, OPEN,    -12, -22,   0,  0},
    {8.8,      0,  -.10,   0,   -.54, 1.18, 180, OPEN,     .54, 1.18, 180, OPEN,      0,   8,   5,  0},
    // But here is a rope.
    {9.3,      0,  -.08,   0,   -.54, 1.18, 180, OPEN,     .54, 1.18, 180, OPEN,     28,   6,   0,  8},
    {9.9,    .04,  -.03,  -2,   -.72,  .20,  60, EASY,     .92,  .76, 115, EASY,     28,   4,   0,  4},
    {10.5,   .12,  -.05,  -7,    .18,  .30, -75, EASY,    1.08,  .40,  85, OPEN,     28,   8,  -3,  0},
    {10.75,  .12,  -.05,  -7,    .30,  .34, -85, FIST,    1.06,  .38,  90, FIST,     28,   8,  -3,  0},
    {11.5,  -.12,  -.08,   9,   -.26,  .26, -85, FIST,     .50,  .30,  90, FIST,     24,   8,   4,  4},
    {12.0,   .08,  -.05,  -5,    .20,  .32, -80, EASY,    1.00,  .40,  85, OPEN,     28,   6,  -3,  0},
    {12.2,   .10,  -.05,  -5,    .27,  .34, -85, FIST,    1.03,  .38,  90, FIST,     28,   8,  -3,  0},
    {12.9,  -.14,  -.10,  11,   -.30,  .24, -85, FIST,     .46,  .28,  90, FIST,     24,   8,   4,  4},
    {13.3,  -.13,  -.09,  10,   -.30,  .24, -85, FIST,     .46,  .28,  90, FIST,      0,   0,   6,  8},
    // It pulls back, and then it snaps.
    {13.6,   .16,  -.05, -13,    .44,  .36, -85, FIST,    1.20,  .40,  90, FIST,      8,  -8,  16, 16},
    {14.1,   .14,  -.06, -10,    .40,  .35, -85, FIST,    1.16,  .39,  90, FIST,     28,   6,   0, 16},
    {15.0,  -.16,  -.13,  15,   -.30,  .20, -85, FIST,     .46,  .24,  90, FIST,     20,  12,   4,  4},
    {15.3,  -.17,  -.14,  16,   -.32,  .20, -85, FIST,     .44,  .24,  90, FIST,     20,  12,   4,  4},
    {15.7,  -.18,  -.04,  12,  -1.10,  .40,  95, OPEN,     .40, 1.10, 150, OPEN,      0, -14,   8, 16},
    {16.3,   .02,  -.02,  -2,   -.80,  .42, 115, OPEN,     .80,  .44, 115, OPEN,      0,   0, -10,  0},
    {16.9,     0,     0,   0,   -.78,  .50, 120, OPEN,     .78,  .50, 120, OPEN,      0,  -4, -12,  4},
    // A bow.
    {17.4,     0,     0,   2,   -.50,  .10,  10, EASY,     .86, 1.00, 130, OPEN,      0, -10,   2,  4},
    {18.2,  -.04,  -.12,  -7,   -.02,  .36, -88, EASY,     .98,  .24,  80, OPEN,      6,  32,  -8,  0},
    {18.7,  -.04,  -.13,  -7,   -.02,  .36, -88, EASY,    1.00,  .26,  85, OPEN,      6,  32,  -8,  0},
    {19.5,     0,     0,   0,   -.78,  .16,  60, OPEN,     .78,  .16,  60, OPEN,      0,  -4,   6,  8},
    {20,       0,     0,   0,   -.80,  .18,  64, OPEN,     .80,  .18,  64, OPEN,      0,  -4,   7,  8},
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
        SAY("'mWrist%s':{'p':[r%.3f,r%.3f,r%.3f],'r':[r%.3f,i0,i0],'d':true},",
            side > 0 ? "Left" : "Right", 0.3 * fmax(-sin(at(t, hand + 2) / 57), 0), at(t, hand),
            at(t, hand + 1), side * turn(at(t, hand + 2) - 90));
    }
    SAY("'mPelvis':{'p':[i0,r%.3f,r%.3f],'r':[r%.3f,i0,i0]}},", at(t, SWAY), at(t, SINK),
        turn(at(t, LEAN) / 2));
    SAY("'joint_state':{'mTorso':{'r':[r%.3f,i0,i0]},", turn(at(t, LEAN) / 2));
    // Fingers by id: the first two joints of each.
    for (int joint = 0; joint < 12; joint++)
        if (joint % 3 < 2)
            SAY("'%d':{'r':[r%.2f,i0,i0]},'%d':{'r':[r%.2f,i0,i0]},", 62 + joint,
                turn(-at(t, LEFT + 3)), 81 + joint, turn(at(t, RIGHT + 3)));
    const double lead = t + 0.1; // the head moves first
    SAY("'mHead':{'r':[r%.3f,r%.3f,r%.3f]},", turn(at(t, TILT)), turn(at(lead, NOD)),
        turn(at(lead, TURN)));
    const double lids = turn(3 * fmax(at(lead, NOD) - 16, 0)); // they close as he bows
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
