// Prints where an actor's head is each second, then checks the score and renders it.
//   cc head.c $(pkg-config --cflags --libs footlight) -o head
#include <footlight/footlight.h>

#include <stdio.h>

static footlight_status follow_head(footlight_film *film, const char *actor) {
    footlight_status status = FOOTLIGHT_OK;
    for (int second = 0; status == FOOTLIGHT_OK; second++) {
        const int frame = (int)(second * footlight_fps(film));
        double head[6];
        if (frame >= footlight_frame_count(film))
            break;
        status = footlight_seek(film, frame);
        if (status == FOOTLIGHT_OK)
            status = footlight_bone(film, actor, "head", head);
        if (status == FOOTLIGHT_OK)
            printf("%d s: %.1f, %.1f\n", second, head[4], head[5]);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: head SCORE ACTOR OUT\n", stderr);
        return FOOTLIGHT_BAD_INPUT;
    }
    footlight_film *film;
    footlight_status status = footlight_open(argv[1], NULL, &film);
    if (status == FOOTLIGHT_OK)
        status = follow_head(film, argv[2]);
    if (status == FOOTLIGHT_OK)
        status = footlight_check(film, NULL);
    if (status == FOOTLIGHT_OK)
        status = footlight_render(film, argv[3]);
    if (status != FOOTLIGHT_OK)
        fprintf(stderr, "%s\n", footlight_message(film));
    footlight_close(film);
    return (int)status;
}
