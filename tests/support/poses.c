#include "support/poses.h"

// Owns every document that has been handed out.
static json_t *documents;

__attribute__((destructor)) static void release_documents(void) {
    json_decref(documents);
}

static json_t *keep(json_t *document) {
    if (!documents)
        documents = json_array();
    require(json_array_append_new(documents, document) == 0, "out of memory");
    return document;
}

static json_t *parse(const char *text, size_t length) {
    json_error_t error;
    json_t *document = json_loadb(text, length, 0, &error);
    require(document, "%s in: %.200s", error.text, text);
    return document;
}

const char *quoted(const char *text) {
    fl_error err = {0};
    char *copy = fl_arena_text(test_arena(), text, &err);
    assert_done(copy, err);
    for (char *c = copy; (c = strchr(c, '\'')); c++)
        *c = '"';
    return copy;
}

const char *write_json(const char *name, const char *text) {
    return write_scratch(name, quoted(text));
}

const json_t *parse_json(const char *text) {
    return keep(parse(text, strlen(text)));
}

const json_t *read_json(const char *path) {
    return parse_json(read_file(path).data);
}

const json_t *json_at(const json_t *root, const char *path) {
    for (const char *step = path; *step;) {
        const size_t length = strcspn(step, ".");
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_getn(root, step, length);
        require(root, "no %.*s", (int)(step + length - path), path);
        step += length + (step[length] == '.');
    }
    return root;
}

double number_at(const json_t *root, const char *path) {
    const json_t *value = json_at(root, path);
    require(json_is_number(value), "%s is not a number", path);
    return json_number_value(value);
}

const char *text_at(const json_t *root, const char *path) {
    const char *text = json_string_value(json_at(root, path));
    require(text, "%s is not a string", path);
    return text;
}

const json_t *parse_poses(run_result run) {
    succeeded(run);
    json_t *poses = keep(json_array());
    for (const char *line = run.out.data, *end; (end = strchr(line, '\n')); line = end + 1)
        json_array_append_new(poses, parse(line, (size_t)(end - line)));
    return poses;
}

int pose_count(const json_t *poses) {
    return (int)json_array_size(poses);
}

const json_t *posed_actor(const json_t *poses, int frame, const char *who) {
    json_t *actors = json_object_get(json_array_get(poses, (size_t)frame), "actors");
    const json_t *actor =
        who ? json_object_get(actors, who) : json_object_iter_value(json_object_iter(actors));
    require(actor, "no actor %s in frame %d", who ? who : "at all", frame);
    return actor;
}

fl_affine posed_bone(const json_t *actor, const char *bone) {
    const json_t *w = json_object_get(json_at(actor, "bones"), bone);
    require(w, "no bone %s", bone);
    return (fl_affine){
        {{number_at(w, "0"), number_at(w, "2")}, {number_at(w, "1"), number_at(w, "3")}},
        {number_at(w, "4"), number_at(w, "5")}};
}

const json_t *posed_slot(const json_t *actor, const char *slot) {
    const json_t *slots = json_at(actor, "slots");
    for (size_t i = 0; i < json_array_size(slots); i++)
        if (strcmp(text_at(json_array_get(slots, i), "name"), slot) == 0)
            return json_array_get(slots, i);
    return NULL;
}
