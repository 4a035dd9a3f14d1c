/* The optimiser, through the C ABI. */
#include <math.h>

#include "tests.h"

/* A wall of two bricks, a door that is turned a quarter, and a speck inside a sealed tent. */
static const char HOUSE[] = "0 FILE house.ldr\n"
                            "1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n"
                            "1 1 0 -24 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n"
                            "1 47 200 0 0 0 0 1 0 1 0 -1 0 0 Door.ldr\n"
                            "3 4 0 0 100 300 0 100 0 300 100\n3 4 0 0 100 300 0 100 0 0 400\n"
                            "3 4 0 0 100 0 300 100 0 0 400\n3 4 300 0 100 0 300 100 0 0 400\n"
                            "3 4 60 60 160 70 60 160 60 70 160\n"
                            "0 FILE Door.ldr\n"
                            "1 16 0 0 0 1 0 0 0 1 0 0 0 1 brick-1x2.dat\n";

static const char *const DOOR[] = {"door"};

static mk_optimize_desc defaults(void) {
    mk_optimize_desc desc;
    CHECK(mk_optimize_desc_init(&desc, sizeof desc) == MK_OK);
    return desc;
}

static mk_optimize_desc everything(void) {
    mk_optimize_desc desc = defaults();
    desc.separate = DOOR;
    desc.separate_count = 1;
    desc.lod_count = 5;
    desc.collider_boxes = 4;
    return desc;
}

static int32_t load(mk_scene *scene, const mk_optimize_desc *optimize, mk_error *error) {
    mk_ldraw_desc desc;
    mk_ldraw_desc_init(&desc, sizeof desc);
    desc.scale = 1;
    desc.optimize = optimize;
    return mk_ldraw_load_bytes(scene, NULL, "house.mpd", (const uint8_t *)HOUSE, strlen(HOUSE), &desc, error);
}

static mk_scene_info scene_info(const mk_scene *scene) {
    mk_scene_info info;
    CHECK(mk_scene_get_info(scene, &info, sizeof info) == MK_OK);
    return info;
}

static mk_scene_info loaded(mk_scene *scene, const mk_optimize_desc *optimize) {
    mk_error error;
    OK(load(scene, optimize, &error));
    return scene_info(scene);
}

static mk_node node_at(const mk_scene *scene, uint32_t index) {
    mk_error error;
    mk_node node;
    OK(mk_scene_get_node(scene, index, &node, sizeof node, &error));
    return node;
}

void each_field_of_the_optimiser_crosses_the_boundary(mk_mesh *mesh) {
    mk_error error;
    mk_scene *scene = mk_scene_create();
    const mk_scene_info plain = loaded(scene, NULL);
    CHECK(plain.source_triangle_count == plain.triangle_count && plain.draw_call_count == 4);
    CHECK(plain.collider_count == 0 && node_at(scene, 1).lod == MK_NONE && node_at(scene, 1).lod_error == 0);

    mk_optimize_desc desc = defaults();
    const mk_scene_info merged = loaded(scene, &desc);
    CHECK(merged.source_triangle_count == plain.triangle_count && merged.part_count == 3);
    CHECK(merged.node_count == 1 && merged.draw_call_count == 2);
    OK(mk_scene_get_mesh(scene, 0, mesh, NULL, &error));
    CHECK(info_of(mesh).index_count == 3 * merged.triangle_count);

    desc.merge_faces = 0;
    const uint64_t seen = loaded(scene, &desc).triangle_count;
    desc.remove = MK_REMOVE_COVERED;
    const uint64_t uncovered = loaded(scene, &desc).triangle_count;
    desc.remove = MK_REMOVE_NOTHING;
    const uint64_t all = loaded(scene, &desc).triangle_count;
    CHECK(merged.triangle_count < seen && seen < uncovered && uncovered < all && all == plain.triangle_count);

    desc.split_size = 100;
    CHECK(loaded(scene, &desc).mesh_count > 1 && scene_info(scene).triangle_count == all);
    desc = defaults();
    desc.lod = 3;
    CHECK(loaded(scene, &desc).triangle_count < merged.triangle_count && node_at(scene, 0).lod_error > 0);
    mk_scene_destroy(scene);
}

void levels_and_colliders_are_in_the_scenes_space(mk_mesh *mesh) {
    mk_error error;
    mk_scene *scene = mk_scene_create();
    const mk_optimize_desc desc = everything();
    const mk_scene_info info = loaded(scene, &desc);
    uint32_t levels = 0, last = 0;
    (void)mesh;
    for (uint32_t i = 0; i < info.node_count; i++) {
        const mk_node node = node_at(scene, i);
        if (node.lod == MK_NONE) continue;
        CHECK(node.lod == (int32_t)(levels++ % 5) && node.is_hidden == (node.lod > 0));
        CHECK(node.lod == 0 ? node.lod_error == 0 : node.lod_error >= node_at(scene, last).lod_error);
        last = i;
    }
    CHECK(levels == 10 && info.collider_count >= 2 && info.collider_count <= 8);

    /* The door's box lies in its own frame, in which it is 40 units along X. */
    mk_collider door, converted;
    OK(mk_scene_get_collider(scene, info.collider_count - 1, &door, sizeof door, &error));
    CHECK(strcmp(node_at(scene, door.node).name, "Door.ldr") == 0 && node_at(scene, door.node).position.x == 200);
    CHECK(door.bounds.min.x > -25 && door.bounds.max.x < 25 && door.bounds.min.z > -15 && door.bounds.max.z < 15);
    FAILS(mk_scene_get_collider(scene, info.collider_count, &door, sizeof door, &error), MK_ERROR_INVALID_ARGUMENT,
          "no collider");
    FAILS(mk_scene_get_collider(scene, 0, NULL, sizeof door, &error), MK_ERROR_INVALID_ARGUMENT, "mk_collider is null");

    const float in_metres = node_at(scene, last).lod_error;
    mk_options options;
    mk_space unreal;
    mk_options_init(&options, sizeof options);
    mk_space_init(&unreal, sizeof unreal, MK_SPACE_UNREAL);
    options.space = &unreal;
    OK(mk_scene_set_options(scene, &options, &error));
    OK(mk_scene_get_collider(scene, info.collider_count - 1, &converted, sizeof converted, &error));
    CHECK(fabs(converted.bounds.min.z - 100 * door.bounds.min.y) < 0.01);
    CHECK(fabs(converted.bounds.max.y - 100 * door.bounds.max.x) < 0.01);
    CHECK(in_metres > 0 && node_at(scene, last).lod_error == in_metres);
    mk_scene_destroy(scene);
}

void the_optimisers_bad_fields_are_named(mk_mesh *mesh) {
    static const char *const names[] = {"dor", NULL, "\xFF"};
    mk_error error;
    mk_scene *scene = mk_scene_create();
    const mk_scene_info before = loaded(scene, NULL);
    mk_optimize_desc desc;
    (void)mesh;
#define REFUSES(change, words) \
    desc = defaults();         \
    change;                    \
    FAILS(load(scene, &desc, &error), MK_ERROR_INVALID_ARGUMENT, words)
    REFUSES(desc.size = 0, "size of mk_optimize_desc");
    REFUSES(desc.reserved = 1, "reserved is 1");
    REFUSES(desc.remove = 3, "remove is 3");
    REFUSES(desc.split_size = NAN, "split_size is NaN");
    REFUSES(desc.lod = -1, "lod is -1");
    REFUSES(desc.lod_count = 0, "lod_count is 0");
    REFUSES((desc.lod = 1, desc.lod_count = 5), "lod_count is 5");
    REFUSES(desc.collider_boxes = 1025, "collider_boxes is 1025");
    REFUSES(desc.separate_count = 1, "separate is null");
    REFUSES((desc.separate = names, desc.separate_count = 1), "dor");
    REFUSES((desc.separate = names + 1, desc.separate_count = 1), "a name in separate is null");
    REFUSES((desc.separate = names + 2, desc.separate_count = 1), "UTF-8");
    const mk_scene_info after = scene_info(scene);
    CHECK(memcmp(&before, &after, sizeof before) == 0);
    mk_scene_destroy(scene);
}

typedef struct {
    int calls, cancel_at;
    float share;
} watcher;

static int32_t watch(void *user, float share) {
    watcher *seen = user;
    CHECK(share >= seen->share && share <= 1);
    seen->share = share;
    return seen->calls++ == seen->cancel_at;
}

void optimising_stops_at_each_progress_call(mk_mesh *mesh) {
    /* One tetrahedron, since the load is run again for each call. */
    static const uint8_t model[] = "0 BFC CERTIFY\n3 4 0 0 0 0 6 0 6 0 0\n3 4 0 0 0 6 0 0 0 0 6\n"
                                   "3 4 0 0 0 0 0 6 0 6 0\n3 4 6 0 0 0 6 0 0 0 6\n";
    mk_error error;
    mk_options options;
    mk_ldraw_desc desc;
    mk_optimize_desc optimize = everything();
    mk_scene *scene = mk_scene_create();
    const mk_scene_info before = loaded(scene, NULL);
    watcher seen = {0, 0, 0};
    (void)mesh;
    mk_options_init(&options, sizeof options);
    options.progress = watch;
    options.progress_user = &seen;
    OK(mk_scene_set_options(scene, &options, &error));
    mk_ldraw_desc_init(&desc, sizeof desc);
    optimize.separate_count = 0;
    desc.optimize = &optimize;
    while (mk_ldraw_load_bytes(scene, NULL, "tip.ldr", model, sizeof model - 1, &desc, &error) != MK_OK) {
        const mk_scene_info after = scene_info(scene);
        CHECK(error.code == MK_ERROR_CANCELED && seen.calls == seen.cancel_at + 1);
        CHECK(memcmp(&before, &after, sizeof before) == 0);
        seen = (watcher){0, seen.cancel_at + 1, 0};
    }
    CHECK(seen.calls == seen.cancel_at && seen.calls > 5 && seen.share > 0.5f);
    CHECK(scene_info(scene).source_triangle_count == 4);
    mk_scene_destroy(scene);
}
