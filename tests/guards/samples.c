/* Handles that hold something, each with a progress callback. */
#include "samples.h"

static mk_error error;

mk_mesh *empty_mesh(void) {
    mk_mesh *mesh = own(MESH, mk_mesh_create());
    OK(mk_mesh_set_options(mesh, options(), &error));
    return mesh;
}

mk_mesh *terrain_mesh(int sort) {
    mk_mesh *mesh = empty_mesh();
    OK(mk_terrain_build(mesh, terrain(sort), &error));
    return mesh;
}

mk_mesh *sheet_mesh(void) {
    mk_mesh *mesh = empty_mesh();
    mk_surface_desc *desc = surface(MK_SURFACE_HEIGHT, false);
    desc->cells_x = desc->cells_z = SHEET;
    OK(mk_surface_build(mesh, desc, &error));
    return mesh;
}

mk_mesh *pipe_mesh(void) {
    mk_mesh *mesh = empty_mesh();
    OK(mk_pipe_build(mesh, pipes(), PIPES, NULL, &error));
    return mesh;
}

mk_mesh *voxel_mesh(void) {
    mk_mesh *mesh = empty_mesh();
    OK(mk_voxel_build(mesh, voxel_grid(), voxel_desc(false), &error));
    return mesh;
}

mk_mesh_info sheet_info(void) { return info_of(sheet_mesh()); }

mk_stream *streams(bool are_filled) {
    mk_mesh *sheet = sheet_mesh();
    size_t vertices = (size_t)info_of(sheet).vertex_count, indices = (size_t)info_of(sheet).index_count;
    const mk_stream all[] = {
        {MK_POSITION, MK_FLOAT32X3, room(vertices * 12), vertices * 12, 12},
        {MK_COLOR, MK_UNORM8X4, room(vertices * 4), vertices * 4, 0},
        {MK_INDEX, MK_UINT32, room(indices * 4), indices * 4, 0},
    };
    if (are_filled) OK(mk_mesh_write(sheet, all, COUNT(all), &error));
    for (size_t i = 0; i < COUNT(all); i++) block_at(all[i].data)->is_room = !are_filled;
    return LEND(all);
}

mk_scene *empty_scene(void) {
    mk_scene *scene = own(SCENE, mk_scene_create());
    mk_options *its_own = options();
    its_own->progress_user = scene;
    OK(mk_scene_set_options(scene, its_own, &error));
    return scene;
}

mk_scene *ldraw_scene(int sort) {
    mk_scene *scene = empty_scene();
    OK(mk_ldraw_load_bytes(scene, library(), "model.mpd", BYTES("model.mpd"), ldraw_desc(sort), &error));
    return scene;
}

mk_scene *vox_scene(void) {
    mk_scene *scene = empty_scene();
    OK(mk_vox_load_bytes(scene, "scene.vox", BYTES("scene.vox"), vox_desc(), &error));
    return scene;
}

mk_scene *small_scene(void) {
    mk_scene *scene = empty_scene();
    buffer file = vox_file(1, 1, 1);
    OK(mk_vox_load_bytes(scene, "small.vox", file.bytes, file.length, vox_desc(), &error));
    free(file.bytes);
    return scene;
}

static int32_t find_nothing(void *user, const char *path, const uint8_t **bytes, size_t *length) {
    (void)user, (void)path, (void)bytes, (void)length;
    return 0;
}

static mk_ldraw_library *library_of(mk_read_fn read) {
    mk_ldraw_library *opened;
    OK(mk_ldraw_library_open_reader("samples", read, NULL, &opened, &error));
    return own(LIBRARY, opened);
}

mk_ldraw_library *empty_library(void) { return library_of(find_nothing); }

mk_ldraw_library *library(void) { return library_of(read_part); }

mk_builder *empty_builder(void) {
    mk_builder *made;
    OK(mk_builder_create(NULL, ldraw_desc(PLAIN), &made, &error));
    OK(mk_builder_set_options(made, options(), &error));
    return own(BUILDER, made);
}

static mk_builder *opened(uint32_t *first) {
    static uint32_t items[4096];
    size_t count;
    mk_builder *made = empty_builder();
    OK(mk_builder_open_bytes(made, "bricks.mpd", BYTES("bricks.mpd"), &error));
    OK(mk_builder_get_items(made, items, COUNT(items), &count, &error));
    *first = items[0];
    return made;
}

mk_builder *builder(void) {
    uint32_t first;
    mk_builder *made = opened(&first);
    OK(mk_builder_set_color(made, first, 1, &error));
    OK(mk_builder_remove(made, first, &error));
    OK(mk_builder_undo(made, NULL, &error));
    return made;
}

uint32_t item(void) {
    uint32_t first;
    opened(&first);
    return first;
}

mk_builder *builder_in_group(void) {
    mk_builder *made = builder();
    OK(mk_builder_begin_undo_group(made, &error));
    return made;
}

mk_voxel_world *world(void) {
    mk_voxel_world *made = own(WORLD, mk_voxel_world_create());
    OK(mk_voxel_world_set_budget(made, SIZED(1u << 18, 1u << 26), &error));
    OK(mk_voxel_world_write(made, &(mk_int3){0, 0, 0}, voxel_grid(), &error));
    for (int32_t i = 1; i < SIZED(0, 400); i++) OK(mk_voxel_world_set(made, i * 40, 0, 0, 1, &error));
    return made;
}
