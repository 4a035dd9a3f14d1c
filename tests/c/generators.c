/* Each generator, through the C ABI. */
#include <math.h>

#include "tests.h"

void each_generator_builds_its_sample(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_desc pipe;
    mk_surface_desc surface;
    mk_voxel_grid grid;
    mk_voxel_grid_init(&grid, sizeof grid);
    mk_voxel_desc voxels;
    CHECK(info_of(mesh).index_count == TERRAIN_INDICES);

    mk_pipe_desc_init(&pipe, sizeof pipe);
    OK(mk_pipe_build(mesh, &pipe, 1, NULL, &error));
    CHECK(info_of(mesh).index_count == 6 * 32 * 16);

    const char *names[] = {"b"};
    const float values[] = {3.2f};
    mk_surface_desc_init(&surface, sizeof surface);
    surface.parameter_count = 1;
    surface.parameter_names = names;
    surface.parameter_values = values;
    OK(mk_surface_build(mesh, &surface, &error));
    CHECK(fabs(info_of(mesh).bounds.max.y - (0.8 + 3.2) / 4) < 1e-6);

    mk_voxel_desc_init(&voxels, sizeof voxels);
    OK(mk_voxel_build(mesh, &grid, &voxels, &error));
    CHECK(info_of(mesh).index_count == 6 * 102 && (info_of(mesh).attributes & 1u << MK_COLOR) != 0);
}

void bad_input_to_each_generator_keeps_the_last_mesh(mk_mesh *mesh) {
    mk_error error;
    mk_mesh_info before = info_of(mesh);

    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    terrain.rows = terrain.columns = 70000;
    FAILS(mk_terrain_build(mesh, &terrain, &error), MK_ERROR_TOO_LARGE, "chunks");
    terrain.rows = INT32_MIN;
    FAILS(mk_terrain_build(mesh, &terrain, &error), MK_ERROR_INVALID_ARGUMENT, "rows");

    mk_pipe_desc pipe;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    pipe.radius = NAN;
    FAILS(mk_pipe_build(mesh, &pipe, 1, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "radius is NaN");

    mk_surface_desc surface;
    mk_surface_desc_init(&surface, sizeof surface);
    surface.formula = "2 + sinn(x)";
    FAILS(mk_surface_build(mesh, &surface, &error), MK_ERROR_PARSE, "column 5");
    surface.formula = NULL;
    FAILS(mk_surface_build(mesh, &surface, &error), MK_ERROR_INVALID_ARGUMENT, "formula is null");
    surface.formula = "x\xFF";
    FAILS(mk_surface_build(mesh, &surface, &error), MK_ERROR_INVALID_ARGUMENT, "UTF-8");
    surface.formula = "x";
    surface.parameter_count = 1;
    FAILS(mk_surface_build(mesh, &surface, &error), MK_ERROR_INVALID_ARGUMENT, "parameter_names is null");

    mk_voxel_grid grid;
    mk_voxel_grid_init(&grid, sizeof grid);
    mk_voxel_desc voxels;
    mk_voxel_desc_init(&voxels, sizeof voxels);
    grid.size_x = grid.size_y = grid.size_z = 1 << 23;
    CHECK(mk_voxel_build(mesh, &grid, &voxels, &error) != MK_OK && strstr(error.message, "cells") != NULL);
    grid.size_y = -1;
    FAILS(mk_voxel_build(mesh, &grid, &voxels, &error), MK_ERROR_INVALID_ARGUMENT, "size_y");

    mk_mesh_info after = info_of(mesh);
    CHECK(memcmp(&before, &after, sizeof before) == 0);
}

static mk_scene *sample_scene(mk_scene_info *info) {
    mk_error error;
    mk_ldraw_desc desc;
    mk_scene *scene = mk_scene_create();
    mk_ldraw_desc_init(&desc, sizeof desc);
    OK(mk_ldraw_load_sample(scene, &desc, &error));
    CHECK(mk_scene_get_info(scene, info, sizeof *info) == MK_OK);
    return scene;
}

void a_scenes_nodes_add_up_to_its_totals(mk_mesh *mesh) {
    mk_error error;
    mk_scene_info info;
    mk_scene *scene = sample_scene(&info);
    uint64_t indices = 0, parts = 0;
    for (uint32_t i = 0; i < info.node_count; i++) {
        mk_node node;
        OK(mk_scene_get_node(scene, i, &node, sizeof node, &error));
        CHECK(node.parent < (int32_t)i && strlen(node.name) > 0);
        parts += node.is_part;
        if (node.mesh == MK_NONE) continue;
        OK(mk_scene_get_mesh(scene, (uint32_t)node.mesh, mesh, NULL, &error));
        CHECK(node.material_count == info_of(mesh).submesh_count && node.materials[0] < info.material_count);
        indices += info_of(mesh).index_count;
    }
    CHECK(parts > info.mesh_count && parts == info.part_count && indices == 3 * info.triangle_count);
    OK(mk_scene_flatten(scene, mesh, &error));
    CHECK(info_of(mesh).index_count == indices && info_of(mesh).bounds.max.y == info.bounds.max.y);
    mk_scene_destroy(scene);
}

void a_broken_file_is_named_and_keeps_the_last_scene(mk_mesh *mesh) {
    static const uint8_t cycle[] = "0 FILE a.ldr\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 a.ldr\n";
    static const uint8_t cut_short[] = "VOX \x96\0\0\0MAIN";
    mk_error error;
    mk_scene_info before, after;
    mk_ldraw_desc ldraw;
    mk_vox_desc vox;
    mk_scene *scene = sample_scene(&before);
    (void)mesh;
    mk_ldraw_desc_init(&ldraw, sizeof ldraw);
    mk_vox_desc_init(&vox, sizeof vox);
    FAILS(mk_ldraw_load_bytes(scene, NULL, "loop.mpd", cycle, sizeof cycle - 1, &ldraw, &error), MK_ERROR_PARSE, "a.ldr");
    CHECK(strcmp(error.file, "loop.mpd") == 0 && error.line == 2);
    FAILS(mk_vox_load_bytes(scene, "cut.vox", cut_short, sizeof cut_short - 1, &vox, &error), MK_ERROR_PARSE, "cut.vox");
    FAILS(mk_vox_load_file(scene, "no-such.vox", &vox, &error), MK_ERROR_IO, "no-such.vox");
    FAILS(mk_vox_load_bytes(scene, "null.vox", NULL, 9, &vox, &error), MK_ERROR_INVALID_ARGUMENT, "null");
    mk_scene_get_info(scene, &after, sizeof after);
    CHECK(memcmp(&before, &after, sizeof before) == 0);
    mk_scene_destroy(scene);
}
