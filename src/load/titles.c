// A score's titles, and how its captions are shown.
#include "load/score.h"

#include <string.h>
#include <strings.h>

// A family as it is written, or a file's path, which the painter knows by its slash.
static const char *read_font(fl_json at) {
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    const char *name = fl_as_text(at, NULL);
    bool is_file = name && strpbrk(name, "/\\");
    for (int i = 0; name && i < FL_COUNT(extensions); i++)
        is_file = is_file || strcasecmp(fl_path_extension(name), extensions[i]) == 0;
    const char *path =
        is_file ? fl_path_beside(at.loader->arena, at.file, name, at.loader->err) : NULL;
    if (!path)
        return name;
    if (fl_is_file(path))
        fl_loader_mention(at.loader, path);
    return strchr(path, '/') ? path
                             : fl_arena_printf(at.loader->arena, at.loader->err, "./%s", path);
}

static void check_content(const fl_json *item, const fl_title *title) {
    const bool has_image = fl_given(fl_get(item, "image"));
    if (!title->text && !has_image && title->timeline < 0 && title->background.a == 0)
        fl_json_error(*item, "expected \"text\", \"image\" or \"timeline\"");
    if (has_image && (title->text || title->timeline >= 0))
        fl_json_error(*item, "an \"image\" needs a title to itself");
    if (title->to <= title->from)
        fl_json_error(*item, "\"to\" (%g s) is not after \"from\" (%g s)", title->to, title->from);
}

static void read_title(fl_score_reader *reader, const fl_json *item, fl_title *title) {
    static const fl_color night = {0.075, 0.082, 0.125, 1}, clear = {0, 0, 0, 0};
    FL_ALLOW(item, "from", "to", "text", "image", "timeline", "at", "height", "font", "color",
             "background", "fade");
    const fl_json image = fl_get(item, "image");
    const int actor =
        fl_as_name(fl_get(item, "timeline"), fl_actor_names(reader->scene), "actor", -1);
    *title = (fl_title){
        .from = fl_as_time(reader, fl_get(item, "from"), 0),
        .to = fl_as_time(reader, fl_get(item, "to"), INFINITY),
        .fade = fl_as_within(fl_get(item, "fade"), 0, 0, FL_MAX_SECONDS),
        .text = fl_as_text(fl_get(item, "text"), NULL),
        .font = read_font(fl_get(item, "font")),
        .timeline = actor,
        .at = fl_as_pair(fl_get(item, "at"), (fl_vec2){0.5, 0.5}),
        .height = fl_as_within(fl_get(item, "height"), fl_given(image) ? 0.3 : 0.07, 0.001, 4),
        .color = fl_as_color(fl_get(item, "color"), (fl_color){1, 1, 1, 1}),
        .background = fl_as_color(fl_get(item, "background"), actor < 0 ? clear : night),
    };
    if (actor >= 0 && !fl_given(fl_get(item, "color"))) {
        const fl_color paper = title->background;
        const bool light = 0.2126 * paper.r + 0.7152 * paper.g + 0.0722 * paper.b > 0.55;
        title->color = light ? (fl_color){0.13, 0.12, 0.16, 1} : (fl_color){0.96, 0.93, 0.87, 1};
    }
    check_content(item, title);
    fl_read_image(reader, image, FL_FILTER_MIPMAP, &title->image);
}

bool fl_read_titles(fl_score_reader *reader, const fl_json *list) {
    fl_scene *scene = reader->scene;
    scene->titles = FL_LOAD(&reader->loader, fl_title, fl_length_of(*list));
    FL_EACH (item, list) {
        read_title(reader, &item, &scene->titles[scene->title_count++]);
    }
    return fl_json_ok(list);
}

bool fl_read_caption_style(const fl_json *object, fl_captions *captions) {
    FL_ALLOW(object, "burn", "font");
    captions->burn = fl_flag(object, "burn", false);
    captions->font = read_font(fl_get(object, "font"));
    return fl_json_ok(object);
}
