// The proof folder.
#include "proof/json.h"
#include "proof/levels.h"
#include "proof/reports.h"
#include "proof/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct proof_file {
    const char *name;
    json_t *(*make)(const fl_report *report);
    bool (*is_due)(const fl_report *report); // NULL if it always is
} proof_files[] = {
    {"invariants.json", fl_invariants_json, NULL},
    {"geometry.json", fl_geometry_json, NULL},
    {"levels.json", fl_levels_json, fl_report_has_levels},
    {"trace.json", fl_trace_json, fl_report_has_trace},
};

_Static_assert(FL_COUNT(proof_files) == FL_COUNT((fl_proof_texts){0}.files), "one text a file");

bool fl_print_proof(const fl_report *report, fl_proof_texts *out, fl_arena *arena, fl_error *err) {
    *out = (fl_proof_texts){0};
    bool ok = true;
    for (int i = 0; ok && i < FL_COUNT(proof_files); i++) {
        if (proof_files[i].is_due && !proof_files[i].is_due(report))
            continue;
        fl_bytes text = {0};
        FILE *file = open_memstream(&text.data, &text.size);
        ok = file && fl_json_print(proof_files[i].make(report), file, err);
        ok = ((file && fclose(file) == 0) || fl_fail_memory(err)) && ok;
        out->files[i] = (fl_bytes){ok ? fl_arena_text(arena, text.data, err) : NULL, text.size};
        ok = out->files[i].data != NULL;
        free(text.data);
    }
    return ok;
}

bool fl_proof_spares(const char *folder, const fl_input *inputs, int count, fl_error *err) {
    for (int i = 0; i < FL_COUNT(proof_files); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, proof_files[i].name);
        for (int k = 0; k < count; k++)
            if (!fl_output_spares(path, inputs[k].path, err))
                return false;
    }
    return true;
}

bool fl_draft_proof(fl_proof_draft *draft, const fl_proof_texts *texts, const char *folder,
                    fl_error *err) {
    bool ok = fl_make_folder(folder, err);
    for (int i = 0; ok && i < FL_COUNT(proof_files); i++) {
        char *path = draft->paths[i];
        fl_output *output = &draft->outputs[i];
        const fl_bytes text = texts->files[i];
        snprintf(path, sizeof draft->paths[i], "%s/%s", folder, proof_files[i].name);
        if (text.size)
            ok = fl_output_open(output, path, err) &&
                 ((fwrite(text.data, text.size, 1, output->file) == 1 &&
                   fflush(output->file) == 0) ||
                  fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno)));
    }
    return ok;
}

bool fl_settle_proof(fl_proof_draft *draft, bool keep, fl_error *err) {
    for (int i = 0; i < FL_COUNT(proof_files); i++) {
        const char *path = draft->paths[i];
        if (keep && draft->outputs[i].file)
            keep = fl_output_commit(&draft->outputs[i], err);
        else if (keep && *path && unlink(path) != 0 && errno != ENOENT)
            keep = fl_fail_machine(err, "cannot remove %s: %s", path, strerror(errno));
        fl_output_discard(&draft->outputs[i]);
    }
    return keep;
}

// All are written before any takes its name, so that a full disk leaves the earlier proof whole.
static bool save_proof(const fl_proof_texts *texts, const char *folder, fl_error *err) {
    fl_proof_draft draft = {0};
    return fl_settle_proof(&draft, fl_draft_proof(&draft, texts, folder, err), err);
}

bool fl_write_proof(const fl_report *report, const char *folder, fl_error *err) {
    fl_arena arena = {0};
    fl_proof_texts texts;
    const bool ok = fl_print_proof(report, &texts, &arena, err) && save_proof(&texts, folder, err);
    fl_arena_free(&arena);
    return ok;
}
