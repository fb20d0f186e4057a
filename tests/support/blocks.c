#include "support/blocks.h"

#include "support/pictures.h"

const char *write_block_score(const char *fields) {
    fl_image *page = flat_image(22, 22, 0);
    for (int i = 0; i < 20 * 20; i++)
        page->pixels[(1 + i / 20) * 22 + 1 + i % 20] = 0xffffffff;
    write_page("block.png", page);
    write_scratch("block.atlas", "block.png\nsize: 22,22\npma: true\nsquare\nbounds: 0,0,22,22\n");
    write_skeleton(
        "block.json", "4.2.00",
        "'bones': [{'name': 'root'}, {'name': 'head', 'parent': 'root', 'y': 20}],"
        "'slots': [{'name': 'body', 'bone': 'root', 'attachment': 'square'},"
        "          {'name': 'head', 'bone': 'head', 'attachment': 'square'}],"
        "'skins': [{'name': 'default', 'attachments': {"
        "  'body': {'square': {'y': 10, 'width': 22, 'height': 22}},"
        "  'head': {'square': {'y': 10, 'width': 22, 'height': 22}}}}],"
        "'events': {'tap': {}, 'bell': {'audio': 'bell.wav'}},"
        "'animations': {"
        "  'nod': {'bones': {'head': {'translate': [{}, {'time': 1, 'x': 10}]}}},"
        "  'tap': {'bones': {'head': {'rotate': [{'time': 1}]}},"
        "          'events': [{'time': 0.25, 'name': 'tap'}]},"
        "  'ring': {'bones': {'head': {'rotate': [{'time': 1}]}},"
        "           'events': [{'time': 0.25, 'name': 'bell', 'volume': 0.5, 'balance': -1}]}}");
    return write_json("score.json", format("{'footlight': 1, %s}", fields));
}

const fl_scene *load_blocks(const char *fields) {
    return load_scene((fl_load_def){.path = write_block_score(fields)});
}

const char *render_blocks(const char *name, const char *fields) {
    const char *path = scratch(name);
    succeeded(footlight("render", write_block_score(fields), "-o", path));
    return path;
}
