#include "core/tool.h"

#include "core/names.h"
#include "core/temporary.h"

#include <stdio.h>
#include <string.h>

static bool read_arguments(const fl_tool *tool, int count, char **arguments, bool *help,
                           fl_error *err) {
    const fl_names names = FL_NAMES(tool->options, tool->option_count);
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        const int index = fl_names_find(names, strcmp(word, "--output") == 0 ? "-o" : word);
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            *help = true;
        else if (index < 0 && word[0] == '-')
            return fl_fail(err, "unknown option \"%s\"%s", word, fl_names_hint(names, word).text);
        else if (index < 0 && *tool->file)
            return fl_fail(err, "expected one %s, but \"%s\" is a second", tool->noun, word);
        else if (index < 0)
            *tool->file = word;
        else if (tool->options[index].on)
            *tool->options[index].on = true;
        else if (++i < count)
            *tool->options[index].value = arguments[i];
        else
            return fl_fail(err, "%s needs a value", word);
    }
    return true;
}

int fl_tool_main(const fl_tool *tool, int count, char **arguments) {
    fl_arena arena = {0};
    fl_error err = {0};
    bool help = false;
    fl_temporary_guard();
    const bool understood = read_arguments(tool, count, arguments, &help, &err);
    if (understood && help)
        tool->help();
    else if (!understood || !tool->run(&arena, tool->request, &err))
        fprintf(stderr, "%s: %s\n", tool->name, err.message);
    fl_arena_free(&arena);
    return (int)err.status;
}
