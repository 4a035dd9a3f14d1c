/* The brick builder. Each test counts in LDraw units: a stud is 20 wide, and a brick 24 high. */
#include <math.h>

#include "tests.h"

static const char BRICK[] = "brick-2x4.dat";

static mk_transform at(float x, float y, float z) {
    mk_transform pose = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}};
    return pose;
}

static int is_near(mk_vec3 point, float x, float y, float z) {
    return fabsf(point.x - x) + fabsf(point.y - y) + fabsf(point.z - z) < 1e-3f;
}

/* A builder with one red brick, whose top is at the origin. */
static mk_builder *one_brick(float scale, uint32_t *item) {
    mk_error error;
    mk_ldraw_desc desc;
    mk_builder *builder = NULL;
    mk_transform pose = at(0, 0, 0);
    mk_ldraw_desc_init(&desc, sizeof desc);
    desc.scale = scale;
    OK(mk_builder_create(NULL, &desc, &builder, &error));
    OK(mk_builder_add(builder, BRICK, 4, &pose, MK_LAST_STEP, item, &error));
    return builder;
}

static mk_builder_info state_of(const mk_builder *builder) {
    mk_builder_info info;
    CHECK(mk_builder_get_info(builder, &info, sizeof info) == MK_OK);
    return info;
}

static mk_builder_item item_of(const mk_builder *builder, uint32_t id) {
    mk_builder_item item;
    CHECK(mk_builder_get_item(builder, id, &item, sizeof item, NULL) == MK_OK);
    return item;
}

enum { TEXT_SIZE = 1000 };

static int32_t keep_text(void *text, const uint8_t *bytes, size_t length) {
    if (text == NULL || length >= TEXT_SIZE) return 5;
    memcpy(text, bytes, length);
    ((char *)text)[length] = 0;
    return 0;
}

static int saves(const mk_builder *builder, uint32_t format, const char *words) {
    char text[TEXT_SIZE];
    CHECK(mk_builder_save(builder, format, keep_text, text, NULL) == MK_OK);
    return strstr(text, words) != NULL;
}

void a_builder_edits_undoes_and_tells_what_changed(mk_mesh *mesh) {
    mk_error error;
    uint32_t low, high, done, items[2];
    size_t count;
    mk_builder *builder = one_brick(1, &low);
    const mk_transform turned = {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {20, 24, 0}}, apart = at(200, 0, 0);
    const uint64_t first = state_of(builder).revision;
    (void)mesh;

    OK(mk_builder_begin_undo_group(builder, &error));
    OK(mk_builder_add(builder, BRICK, 2, &apart, 2, &high, &error));
    OK(mk_builder_set_pose(builder, high, &turned, &error));
    OK(mk_builder_set_color(builder, high, 1, &error));
    OK(mk_builder_remove_step(builder, 1, &error));
    OK(mk_builder_add_comment(builder, "the top", MK_LAST_STEP, &error));
    OK(mk_builder_end_undo_group(builder, &error));
    CHECK(saves(builder, MK_LDRAW_LDR, "0 STEP\r\n1 1 20 -24 0 0 0 1 0 1 0 -1 0 0 brick-2x4.dat\r\n0 // the top\r\n"));
    mk_builder_item item = item_of(builder, high);
    CHECK(item.id == high && item.color == 1 && item.step == 1 && !item.is_submodel && strcmp(item.name, BRICK) == 0);
    CHECK(is_near(item.pose.x_axis, 0, 0, -1) && is_near(item.pose.z_axis, 1, 0, 0) && is_near(item.pose.origin, 20, 24, 0));

    /* A list that does not fit is kept. */
    FAILS(mk_builder_take_changed(builder, items, 1, &count, &error), MK_ERROR_BUFFER_TOO_SMALL, "there are 2 items");
    FAILS(mk_builder_take_changed(builder, NULL, 2, &count, &error), MK_ERROR_INVALID_ARGUMENT, "items is null");
    FAILS(mk_builder_take_changed(builder, items, 2, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "count is null");
    OK(mk_builder_take_changed(builder, items, 2, &count, &error));
    CHECK(count == 2 && items[0] == low && items[1] == high && state_of(builder).changed_count == 0);

    OK(mk_builder_undo(builder, &done, &error));
    OK(mk_builder_take_changed(builder, items, 2, &count, &error));
    mk_builder_info info = state_of(builder);
    CHECK(done == 1 && count == 1 && items[0] == high && item_of(builder, high).id == MK_NO_ITEM);
    CHECK(info.revision == first && info.item_count == 1 && info.step_count == 1 && info.can_undo && info.can_redo);
    OK(mk_builder_redo(builder, NULL, &error));
    OK(mk_builder_redo(builder, &done, &error));
    CHECK(done == 0 && state_of(builder).revision != first);

    OK(mk_builder_insert_step(builder, 0, &error));
    OK(mk_builder_set_step(builder, low, MK_LAST_STEP, &error));
    OK(mk_builder_get_items(builder, items, 2, &count, &error));
    CHECK(item_of(builder, low).step == 2 && count == 2 && items[0] == high && items[1] == low);
    OK(mk_builder_remove(builder, low, &error));
    OK(mk_builder_clear_history(builder, &error));
    CHECK(state_of(builder).item_count == 1 && !state_of(builder).can_undo);
    mk_builder_destroy(builder);
}

void a_builders_submodels_are_saved_opened_and_drawn(mk_mesh *mesh) {
    mk_error error;
    uint32_t items[2], pair;
    size_t count;
    const char *names[3], *name;
    char text[TEXT_SIZE];
    mk_scene *scene = mk_scene_create();
    mk_builder *builder = one_brick(1, &items[0]);
    const mk_transform above = at(0, 24, 0), apart = at(200, 0, 0);
    OK(mk_builder_add(builder, BRICK, 1, &above, 0, &items[1], &error));
    OK(mk_builder_group(builder, items, 2, "pair.ldr", &pair, &error));
    OK(mk_builder_add(builder, "pair.ldr", 16, &apart, 0, NULL, &error));
    OK(mk_builder_add_submodel(builder, "spare.ldr", &error));
    CHECK(item_of(builder, pair).is_submodel && saves(builder, MK_LDRAW_LDR, "1 1 200 -24 0 "));

    OK(mk_builder_save(builder, MK_LDRAW_MPD, keep_text, text, &error));
    strcat(text, "1 4 oops\n");
    OK(mk_builder_open_bytes(builder, "pairs.mpd", (const uint8_t *)text, strlen(text), &error));
    OK(mk_builder_get_submodels(builder, names, 3, &count, &error));
    CHECK(count == 3 && strcmp(names[1], "pair.ldr") == 0 && strcmp(names[2], "spare.ldr") == 0);
    OK(mk_builder_enter(builder, names[1], &error));
    OK(mk_builder_get_current(builder, &name, &error));
    CHECK(strcmp(name, "pair.ldr") == 0);
    OK(mk_builder_load_part(builder, name, 16, scene, &error));
    OK(mk_scene_flatten(scene, mesh, &error));
    CHECK(is_near(info_of(mesh).bounds.min, -40, -24, -20) && is_near(info_of(mesh).bounds.max, 40, 28, 20));

    const char *path = "meshkiln-pairs.ldr";
#ifdef __EMSCRIPTEN__
    FAILS(mk_builder_save_file(builder, path, &error), MK_ERROR_IO, "WebGL");
#else
    OK(mk_builder_save_file(builder, path, &error));
    int32_t opened = mk_builder_open_file(builder, path, &error);
    CHECK(remove(path) == 0);
    OK(opened);
    CHECK(state_of(builder).item_count == 4);
#endif
    OK(mk_builder_load_model(builder, scene, &error));
    mk_builder_destroy(builder);
    OK(mk_scene_flatten(scene, mesh, &error));
    CHECK(is_near(info_of(mesh).bounds.max, 240, 28, 20));
    mk_scene_destroy(scene);
}

void a_builder_picks_and_snaps_in_its_space(mk_mesh *mesh) {
    mk_error error;
    mk_space space;
    mk_options options;
    mk_builder_hit hit;
    mk_builder_fit fit;
    mk_builder_connection joined;
    uint32_t low, high, other;
    size_t count;
    /* A centimetre an LDraw unit, with Z up and the brick's length along Y. */
    mk_builder *builder = one_brick(0.01f, &low);
    const mk_ray down = {{0, 20, 100}, {0, 0, -2}};
    const mk_transform held = at(1, 22, 26), sunk = at(0, 20, 12);
    (void)mesh;
    mk_space_init(&space, sizeof space, MK_SPACE_UNREAL);
    mk_options_init(&options, sizeof options);
    options.space = &space;
    OK(mk_builder_set_options(builder, &options, &error));

    OK(mk_builder_pick(builder, &down, MK_NO_ITEM, &hit, sizeof hit, &error));
    CHECK(hit.item == low && is_near(hit.point, 0, 20, 0) && is_near(hit.normal, 0, 0, 1) && fabsf(hit.distance - 1) < 1e-5f);
    OK(mk_builder_pick(builder, &down, low, &hit, sizeof hit, &error));
    CHECK(hit.item == MK_NO_ITEM);
    OK(mk_builder_snap_to_ray(builder, BRICK, &down, &held, MK_NO_ITEM, &fit, sizeof fit, &error));
    CHECK(fit.found && fit.studs > 0 && fabsf(fit.pose.origin.z - 24) < 1e-3f);
    OK(mk_builder_snap(builder, BRICK, &held, 0.01f, MK_NO_ITEM, &fit, sizeof fit, &error));
    CHECK(!fit.found && is_near(fit.pose.origin, 1, 22, 26));
    OK(mk_builder_snap(builder, BRICK, &held, 0.05f, MK_NO_ITEM, &fit, sizeof fit, &error));
    CHECK(fit.found && fit.studs == 6 && is_near(fit.pose.origin, 0, 20, 24));

    OK(mk_builder_add(builder, BRICK, 1, &fit.pose, 0, &high, &error));
    CHECK(saves(builder, MK_LDRAW_LDR, "1 1 20 -24 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat"));
    OK(mk_builder_get_connections(builder, high, &joined, 1, &count, &error));
    CHECK(count == 1 && joined.item == low && joined.studs == 6);
    OK(mk_builder_find_collision(builder, BRICK, &sunk, high, &other, &error));
    CHECK(other == low);
    OK(mk_builder_find_collision(builder, BRICK, &fit.pose, high, &other, &error));
    CHECK(other == MK_NO_ITEM);
    FAILS(mk_builder_set_pose(builder, high, &sunk, &error), MK_ERROR_COLLISION, BRICK);
    OK(mk_builder_set_strict(builder, 0, &error));
    OK(mk_builder_set_pose(builder, high, &sunk, &error));
    CHECK(!state_of(builder).is_strict);
    mk_builder_destroy(builder);
}

void a_builders_bad_arguments_are_named(mk_mesh *mesh) {
    mk_error error;
    mk_ldraw_desc desc;
    mk_builder_hit hit;
    mk_builder_fit fit;
    uint32_t item;
    const char *text;
    mk_builder *builder = one_brick(1, &item), *same = builder;
    const mk_transform apart = at(200, 0, 0), lost = at(NAN, 0, 0);
    const mk_ray still = {{0, 9, 0}, {0, 0, 0}};
    const uint64_t revision = state_of(builder).revision;
    (void)mesh;
    mk_ldraw_desc_init(&desc, sizeof desc);
#define REFUSED(call, words) FAILS(call, MK_ERROR_INVALID_ARGUMENT, words)
    REFUSED(mk_builder_create(NULL, &desc, NULL, &error), "builder is null");
    desc.scale = 0;
    REFUSED(mk_builder_create(NULL, &desc, &same, &error), "scale is 0");
    REFUSED(mk_builder_remove(NULL, item, &error), "builder is null");
    REFUSED(mk_builder_remove(builder, MK_NO_ITEM, &error), "item is 0");
    REFUSED(mk_builder_set_color(builder, 0xFFFFFFFF, 1, &error), "item is -1");
    REFUSED(mk_builder_add(builder, NULL, 4, &apart, 0, NULL, &error), "name is null");
    REFUSED(mk_builder_add(builder, "\xff.dat", 4, &apart, 0, NULL, &error), "name is not UTF-8");
    REFUSED(mk_builder_add(builder, "a\n0 STEP", 4, &apart, 0, NULL, &error), "name");
    REFUSED(mk_builder_add(builder, BRICK, 4, NULL, 0, NULL, &error), "pose is null");
    REFUSED(mk_builder_add(builder, BRICK, 4, &apart, MK_LAST_STEP - 1, NULL, &error), "step is");
    REFUSED(mk_builder_set_pose(builder, item, &lost, &error), "position is");
    REFUSED(mk_builder_group(builder, NULL, 1, "a.ldr", NULL, &error), "items is null");
    REFUSED(mk_builder_enter(builder, "a.ldr", &error), "no submodel");
    REFUSED(mk_builder_get_warning(builder, 0, &text, &error), "no warning 0");
    REFUSED(mk_builder_save(builder, 2, keep_text, NULL, &error), "format is 2");
    REFUSED(mk_builder_save(builder, MK_LDRAW_MPD, NULL, NULL, &error), "write is null");
    REFUSED(mk_builder_load_model(builder, NULL, &error), "scene is null");
    REFUSED(mk_builder_pick(builder, NULL, MK_NO_ITEM, &hit, sizeof hit, &error), "ray is null");
    REFUSED(mk_builder_pick(builder, &still, MK_NO_ITEM, &hit, sizeof hit, &error), "direction");
    REFUSED(mk_builder_snap(builder, BRICK, &apart, -1, MK_NO_ITEM, &fit, sizeof fit, &error), "reach is -1");
    REFUSED(mk_builder_snap(builder, BRICK, &apart, 1, MK_NO_ITEM, &fit, sizeof &fit, &error), "sizeof(mk_builder_fit)");
    FAILS(mk_builder_add(builder, "3001.dat", 4, &apart, 0, NULL, &error), MK_ERROR_IO, "3001.dat");
    FAILS(mk_builder_open_file(builder, "no-such-model.ldr", &error), MK_ERROR_IO, "no-such-model.ldr");
    FAILS(mk_builder_save(builder, MK_LDRAW_MPD, keep_text, NULL, &error), MK_ERROR_CANCELED, "returned 5");
    CHECK(same == builder && state_of(builder).revision == revision && item_of(builder, item).color == 4);
    mk_builder_destroy(builder);
    mk_builder_destroy(NULL);
}

static int32_t undo_then_destroy(void *user, float share) {
    mk_builder **builder = user;
    (void)share;
    if (*builder == NULL) return 0;
    CHECK(mk_builder_undo(*builder, NULL, NULL) == MK_ERROR_BUSY);
    mk_builder_destroy(*builder);
    *builder = NULL;
    return 0;
}

void a_callback_may_destroy_its_builder(mk_mesh *mesh) {
    static const uint8_t model[] = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-1x1.dat";
    mk_error error;
    mk_options options;
    mk_builder *builder = one_brick(1, NULL);
    (void)mesh;
    mk_options_init(&options, sizeof options);
    options.progress = undo_then_destroy;
    options.progress_user = &builder;
    OK(mk_builder_set_options(builder, &options, &error));
    OK(mk_builder_open_bytes(builder, "one.ldr", model, sizeof model - 1, &error));
    CHECK(builder == NULL);
}

void a_hierarchy_becomes_lines_and_has_its_origins(mk_mesh *mesh) {
    mk_error error;
    uint32_t low, items[3];
    mk_builder *builder = one_brick(1, &low);
    /* Two units of these poses are an LDraw unit. The brick in the group is mirrored, and takes the group's colour. */
    mk_builder_node nodes[] = {
        {BRICK, MK_NONE, 0, 4, 0, low, 0, at(0, 0, 0)},
        {"roof.ldr", MK_NONE, 1, 1, 2, MK_NO_ITEM, 0, at(0, 48, 0)},
        {BRICK, 1, 0, 16, 0, MK_NO_ITEM, 0, at(0, 96, 0)},
    };
    (void)mesh;
    nodes[2].pose.x_axis.x = -1;
    OK(mk_builder_arrange(builder, nodes, 3, 2, items, &error));
    CHECK(items[0] == low && item_of(builder, items[1]).is_submodel && items[2] == MK_NO_ITEM);
    CHECK(saves(builder, MK_LDRAW_MPD, "1 1 0 -24 0 1 0 0 0 1 0 0 0 1 roof.ldr"));
    CHECK(saves(builder, MK_LDRAW_LDR, "1 1 0 -48 0 -1 0 0 0 1 0 0 0 1 brick-2x4.dat"));

    const uint64_t revision = state_of(builder).revision;
    FAILS(mk_builder_arrange(builder, nodes, 3, 2, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "items is null");
    FAILS(mk_builder_arrange(builder, nodes, 3, 0, items, &error), MK_ERROR_INVALID_ARGUMENT, "unit is 0");
    nodes[2].parent = 0;
    FAILS(mk_builder_arrange(builder, nodes, 3, 2, items, &error), MK_ERROR_INVALID_ARGUMENT, "parent");
    nodes[2].reserved = 1;
    FAILS(mk_builder_arrange(builder, nodes, 3, 2, items, &error), MK_ERROR_INVALID_ARGUMENT, "reserved is 1");
    CHECK(state_of(builder).revision == revision);

    mk_scene *scene = mk_scene_create();
    mk_node_origin roof, brick;
    OK(mk_builder_load_model(builder, scene, &error));
    OK(mk_scene_get_origin(scene, 2, &roof, sizeof roof, &error));
    OK(mk_scene_get_origin(scene, 3, &brick, sizeof brick, &error));
    CHECK(roof.step == 2 && roof.unit == 1 && is_near(roof.rest.x_axis, 1, 0, 0));
    CHECK(brick.color == 1 && brick.rest.x_axis.x * brick.rest.y_axis.y * brick.rest.z_axis.z == -1);
    FAILS(mk_scene_get_origin(scene, 4, &brick, sizeof brick, &error), MK_ERROR_INVALID_ARGUMENT, "no node 4");
    mk_scene_destroy(scene);
    mk_builder_destroy(builder);
}

void a_thumbnail_shows_the_scene(mk_mesh *mesh) {
    mk_error error;
    mk_builder *builder = one_brick(1, NULL);
    mk_scene *scene = mk_scene_create();
    uint8_t pixels[16][16][4] = {{{7}}};
    const uint8_t *corner = pixels[0][0], *middle = pixels[8][8];
    (void)mesh;
    OK(mk_builder_load_model(builder, scene, &error));
    FAILS(mk_scene_draw_thumbnail(scene, 16, pixels[0][0], sizeof pixels - 1, &error), MK_ERROR_BUFFER_TOO_SMALL, "needs 1024");
    FAILS(mk_scene_draw_thumbnail(scene, 129, pixels[0][0], sizeof pixels, &error), MK_ERROR_INVALID_ARGUMENT, "129");
    CHECK(corner[0] == 7);
    OK(mk_scene_draw_thumbnail(scene, 16, pixels[0][0], sizeof pixels, &error));
    CHECK(corner[2] > corner[0] && corner[0] > 200 && middle[3] == 255 && middle[0] > 2 * middle[1] && middle[0] > 2 * middle[2]);
    mk_scene_destroy(scene);
    mk_builder_destroy(builder);
}
