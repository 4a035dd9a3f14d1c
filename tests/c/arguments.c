/* Nulls, and structs of other versions. */
#include "tests.h"

void nulls_are_named(mk_mesh *mesh) {
    mk_error error;
    mk_terrain_desc terrain;
    mk_mesh_info info;
    mk_submesh submesh;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    FAILS(mk_terrain_build(NULL, &terrain, &error), MK_ERROR_INVALID_ARGUMENT, "mesh is null");
    FAILS(mk_terrain_build(mesh, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "mk_terrain_desc is null");
    FAILS(mk_mesh_write(mesh, NULL, 1, &error), MK_ERROR_INVALID_ARGUMENT, "streams is null");
    FAILS(mk_scene_flatten(NULL, mesh, &error), MK_ERROR_INVALID_ARGUMENT, "scene is null");
    FAILS(mk_mesh_get_submesh(mesh, 0, NULL, sizeof submesh, &error), MK_ERROR_INVALID_ARGUMENT, "null");
    FAILS(mk_mesh_get_submesh(mesh, 1, &submesh, sizeof submesh, &error), MK_ERROR_INVALID_ARGUMENT, "no submesh 1");
    CHECK(mk_terrain_build(mesh, NULL, NULL) == MK_ERROR_INVALID_ARGUMENT);
    CHECK(mk_terrain_desc_init(NULL, sizeof terrain) == MK_ERROR_INVALID_ARGUMENT);
    CHECK(mk_mesh_get_info(NULL, &info, sizeof info) == MK_ERROR_INVALID_ARGUMENT);
    mk_mesh_destroy(NULL);
    mk_scene_destroy(NULL);

    OK(mk_mesh_write(mesh, NULL, 0, &error));
    CHECK(error.code == MK_OK && error.message[0] == 0 && error.file[0] == 0);
}

void an_older_description_gets_defaults(mk_mesh *mesh) {
    mk_error error;
    size_t size = offsetof(mk_terrain_desc, columns);
    int32_t *older = malloc(size); /* exactly so long, for valgrind to watch */
    CHECK(mk_terrain_desc_init((void *)older, size) == MK_OK);
    older[offsetof(mk_terrain_desc, rows) / sizeof *older] = 3;
    OK(mk_terrain_build(mesh, (void *)older, &error));
    CHECK(info_of(mesh).vertex_count == 4 * 26);

    CHECK(mk_terrain_desc_init((void *)older, sizeof older) == MK_ERROR_INVALID_ARGUMENT);
    older[0] = 0;
    FAILS(mk_terrain_build(mesh, (void *)older, &error), MK_ERROR_INVALID_ARGUMENT, "_init");
    free(older);
}

void a_newer_description_must_ask_for_nothing_new(mk_mesh *mesh) {
    mk_error error;
    struct {
        mk_terrain_desc known;
        uint64_t added;
    } newer;
    memset(&newer, 0xAB, sizeof newer);
    mk_terrain_desc_init((void *)&newer, sizeof newer);
    OK(mk_terrain_build(mesh, &newer.known, &error));
    newer.added = 1;
    FAILS(mk_terrain_build(mesh, &newer.known, &error), MK_ERROR_INVALID_ARGUMENT, "newer meshkiln");
}

void an_older_or_newer_info_is_filled_to_its_size(mk_mesh *mesh) {
    uint32_t words[64];
    memset(words, 0xFF, sizeof words);
    CHECK(mk_mesh_get_info(mesh, (void *)words, 12) == MK_OK);
    CHECK(words[0] == TERRAIN_VERTICES && words[1] == TERRAIN_INDICES && words[3] == UINT32_MAX);
    CHECK(mk_mesh_get_info(mesh, (void *)words, sizeof words) == MK_OK);
    CHECK(words[2] == 1 && words[63] == 0);
}

void bad_options_are_named(mk_mesh *mesh) {
    mk_error error;
    mk_options options;
    mk_space space;
    CHECK(mk_space_init(&space, sizeof space, 99) == MK_ERROR_INVALID_ARGUMENT);
    mk_space_init(&space, sizeof space, MK_SPACE_GLTF);
    mk_options_init(&options, sizeof options);
    options.space = &space;
    space.up = 6;
    FAILS(mk_mesh_set_options(mesh, &options, &error), MK_ERROR_INVALID_ARGUMENT, "up is 6");
    space.up = MK_AXIS_POSITIVE_Y;
    space.units_per_meter = 0;
    FAILS(mk_mesh_set_options(mesh, &options, &error), MK_ERROR_INVALID_ARGUMENT, "units_per_meter");
    space.units_per_meter = 1;
    options.threads = -1;
    FAILS(mk_mesh_set_options(mesh, &options, &error), MK_ERROR_INVALID_ARGUMENT, "threads is -1");
    CHECK(info_of(mesh).bounds.max.x == 25);
}
