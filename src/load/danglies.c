// The bones of a rig that swing.
#include "load/creature.h"

static void read_rig_dangly(const fl_json *item, const fl_rig *rig, fl_rig_dangly *dangly) {
    FL_ALLOW(item, "bones", "give", "f", "z", "r");
    const fl_json bones = fl_need(item, "bones");
    dangly->def = (fl_dangle_def){1, fl_read_temper(item, FL_DANGLE_TEMPER),
                                  fl_as_within(fl_get(item, "give"), 1, 0, 4)};
    FL_EACH_OR_ONE (name, &bones) {
        const int bone = fl_as_name(name, fl_bone_names(rig), "bone", -1),
                  used = dangly->def.count - 1;
        if (bone < 0)
            return;
        if (used == FL_MAX_DANGLE_POINTS - 1)
            fl_json_error(name, "a dangly may have %d bones", used);
        else if (used && rig->bones[bone].parent != dangly->bones[used - 1])
            fl_json_error(name, "expected a child of \"%s\"",
                          rig->bones[dangly->bones[used - 1]].name);
        else
            dangly->bones[dangly->def.count++ - 1] = bone;
    }
    if (dangly->def.count < 2 || rig->bones[dangly->bones[dangly->def.count - 2]].length == 0)
        fl_json_error(bones, "expected a run of bones, the last of which has a length");
}

bool fl_read_rig_danglies(const fl_casting *casting, fl_actor *actor) {
    const char *keys[] = {"temperament", "heading"};
    for (int i = 0; i < FL_COUNT(keys); i++)
        if (fl_given(fl_casting_get(casting, keys[i])))
            return fl_json_fail(fl_casting_get(casting, keys[i]),
                                "this is for a creature, which has a \"body\"");
    const fl_json list = fl_casting_get(casting, "danglies");
    FL_EACH (item, &list) {
        if (FL_ADD(item.loader, actor->danglies, actor->dangly_count))
            read_rig_dangly(&item, actor->figure.outfit.rig, &actor->danglies[item.index]);
    }
    return fl_json_ok(&list);
}
