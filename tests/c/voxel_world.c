/* Voxel worlds and merged boxes. */
#include <math.h>

#include "tests.h"

static const mk_int3 origin = {0, 0, 0};

static uint32_t value_at(const mk_voxel_world *world, int32_t x, int32_t y, int32_t z) {
    mk_error error;
    uint32_t value;
    OK(mk_voxel_world_get(world, x, y, z, &value, &error));
    return value;
}

void a_world_is_edited_meshed_and_saved(mk_mesh *mesh) {
    mk_error error;
    mk_voxel_world *world = mk_voxel_world_create(), *copy = mk_voxel_world_create();
    mk_voxel_box floor = {{-4, 0, 0}, {8, 2, 3}}, boxes[2];
    OK(mk_voxel_world_fill_box(world, &floor, 1, &error));
    OK(mk_voxel_world_set(world, 1, 2, 1, 65535, &error));
    CHECK(value_at(world, 1, 2, 1) == 65535 && value_at(world, INT32_MIN, 0, 0) == 0);

    mk_voxel_world_info info;
    mk_int3 chunks[2];
    size_t count;
    CHECK(mk_voxel_world_get_info(world, &info, sizeof info) == MK_OK);
    CHECK(info.changed_count == 2 && info.bytes > 0 && info.budget == 1 << 30);
    FAILS(mk_voxel_world_take_changed(world, chunks, 2, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "count is null");
    OK(mk_voxel_world_take_changed(world, chunks, 1, &count, &error));
    CHECK(count == 1 && chunks[0].x == -1);
    OK(mk_voxel_world_take_changed(world, chunks, 2, &count, &error));
    CHECK(count == 1 && chunks[0].x == 0);
    FAILS(mk_voxel_world_get_chunks(world, NULL, 0, &count, &error), MK_ERROR_BUFFER_TOO_SMALL, "there are 2 chunks");
    OK(mk_voxel_world_get_chunks(world, chunks, count, &count, &error));

    mk_voxel_desc desc;
    mk_voxel_desc_init(&desc, sizeof desc);
    desc.greedy = 1;
    OK(mk_voxel_world_build_chunk(world, &chunks[0], &desc, mesh, &error));
    CHECK(info_of(mesh).vertex_count == 5 * 4 && info_of(mesh).bounds.min.x == 27.5f);

    uint32_t water = 65535;
    mk_voxel_hit hit;
    mk_ray ray = {{1, 9, 1}, {0, -2, 0}};
    OK(mk_voxel_world_raycast(world, &ray, INFINITY, &water, 1, &hit, sizeof hit, &error));
    CHECK(hit.value == 1 && hit.cell.y == 1 && hit.normal.y == 1 && hit.distance == 7.5f);
    OK(mk_voxel_world_raycast(world, &ray, 6, NULL, 0, &hit, sizeof hit, &error));
    CHECK(hit.value == 0 && hit.cell.x == 0);
    OK(mk_voxel_world_get_chunk_boxes(world, &origin, &water, 1, boxes, 2, &count, &error));
    CHECK(count == 1 && boxes[0].size.x == 4 && boxes[0].size.y == 2 && boxes[0].size.z == 3);

    kept_file saved;
    FAILS(mk_voxel_world_save(world, keep, NULL, &error), MK_ERROR_CANCELED, "write callback returned 5");
    OK(mk_voxel_world_save(world, keep, &saved, &error));
    OK(mk_voxel_world_load_bytes(copy, saved.bytes, saved.length, &error));
    FAILS(mk_voxel_world_load_bytes(copy, saved.bytes, saved.length - 1, &error), MK_ERROR_PARSE, "cut short");
    OK(mk_voxel_world_get_bounds(copy, boxes, &error));
    CHECK(boxes[0].min.x == -4 && boxes[0].size.y == 3 && value_at(copy, 1, 2, 1) == 65535);
    OK(mk_voxel_world_clear(copy, &error));
    OK(mk_voxel_world_get_bounds(copy, boxes, &error));
    CHECK(boxes[0].size.x == 0);
    mk_voxel_world_destroy(copy);
    mk_voxel_world_destroy(world);
}

void a_world_takes_terrain_and_arrays(mk_mesh *mesh) {
    static const mk_voxel_stratum strata[] = {{1, 2}, {0, 4}};
    mk_error error;
    mk_voxel_world *world = mk_voxel_world_create();
    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    terrain.height = 40;
    terrain.columns = 39;
    float heights[26][40];
    OK(mk_terrain_get_heights(mesh, &terrain, heights[0], 26 * 40, &error));
    OK(mk_voxel_world_fill_heights(world, &origin, 40, 26, heights[0], 26 * 40, strata, 2, &error));
    for (int z = 0; z < 26; z++)
        for (int x = 0; x < 40; x++) {
            int top = (int)heights[z][x];
            CHECK(value_at(world, x, top, z) == 2 && value_at(world, x, top + 1, z) == 0);
            CHECK(value_at(world, x, top - 1, z) == (top > 0 ? 4 : 0));
        }

    mk_voxel_grid pyramid;
    mk_voxel_grid_init(&pyramid, sizeof pyramid);
    mk_voxel_box region = {{-2, 1, 3}, {5, 3, 5}}, boxes[27];
    uint16_t cells[75];
    OK(mk_voxel_world_write(world, &region.min, &pyramid, &error));
    OK(mk_voxel_world_read(world, &region, cells, 75, &error));
    for (int i = 0; i < 75; i++) CHECK(cells[i] == ((const uint8_t *)pyramid.cells)[i]);

    size_t count;
    int volume = 0;
    OK(mk_voxel_get_boxes(&pyramid, NULL, 0, boxes, 27, &count, &error));
    for (size_t i = 0; i < count; i++) volume += boxes[i].size.x * boxes[i].size.y * boxes[i].size.z;
    CHECK(volume == 27 && count < 12);
    mk_voxel_world_destroy(world);
}

#define INVALID(call, words) FAILS(call, MK_ERROR_INVALID_ARGUMENT, words)

void a_worlds_bad_arguments_are_named(mk_mesh *mesh) {
    mk_error error;
    mk_voxel_world *world = mk_voxel_world_create();
    mk_voxel_box box = {{0, 0, 0}, {1, -1, 1}}, huge = {{1, 1, 1}, {999999, 999999, 999999}};
    mk_vec3 center = {0, 0, 0};
    mk_voxel_stratum stratum = {1, 70000};
    mk_ray ray = {{0, 0, 0}, {0, 1, 0}};
    mk_voxel_world_info info;
    mk_voxel_desc desc;
    mk_voxel_grid grid;
    mk_voxel_hit hit;
    size_t count;
    float height = 1;
    mk_voxel_desc_init(&desc, sizeof desc);
    mk_voxel_grid_init(&grid, sizeof grid);
    OK(mk_voxel_world_set(world, 0, 0, 0, 1, &error));

    mk_voxel_world_destroy(NULL);
    INVALID(mk_voxel_world_clear(NULL, &error), "world is null");
    INVALID(mk_voxel_world_set_budget(world, 1, &error), "bytes in use");
    CHECK(mk_voxel_world_get_info(world, &info, sizeof &info) == MK_ERROR_INVALID_ARGUMENT);
    INVALID(mk_voxel_world_get_bounds(world, NULL, &error), "bounds is null");
    INVALID(mk_voxel_world_get(world, 0, 0, 0, NULL, &error), "value is null");
    INVALID(mk_voxel_world_set(world, 0, 0, 0, 65536, &error), "value is 65536");
    INVALID(mk_voxel_world_set(world, MK_VOXEL_REACH, 0, 0, 1, &error), "along X");
    INVALID(mk_voxel_world_fill_box(world, NULL, 1, &error), "region is null");
    INVALID(mk_voxel_world_fill_box(world, &box, 1, &error), "size.y is -1");
    FAILS(mk_voxel_world_fill_box(world, &huge, 1, &error), MK_ERROR_TOO_LARGE, "Raise the budget");
    INVALID(mk_voxel_world_fill_sphere(world, NULL, 1, 1, &error), "center is null");
    INVALID(mk_voxel_world_fill_sphere(world, &center, NAN, 1, &error), "radius is NaN");
    INVALID(mk_voxel_world_fill_heights(world, &origin, -1, 1, &height, 1, &stratum, 1, &error), "columns is -1");
    INVALID(mk_voxel_world_fill_heights(world, &origin, 1, 1, NULL, 1, &stratum, 1, &error), "heights is null");
    INVALID(mk_voxel_world_fill_heights(world, &origin, 1, 1, &height, 1, &stratum, 1, &error), "value is 70000");
    stratum.depth = -1;
    INVALID(mk_voxel_world_fill_heights(world, &origin, 1, 1, &height, 1, &stratum, 1, &error), "depth is -1");
    INVALID(mk_voxel_world_write(world, NULL, &grid, &error), "origin is null");
    INVALID(mk_voxel_world_write(world, &origin, NULL, &error), "mk_voxel_grid is null");
    INVALID(mk_voxel_world_read(world, &huge, NULL, 0, &error), "length is 0");
    INVALID(mk_voxel_world_save(world, NULL, NULL, &error), "write is null");
    INVALID(mk_voxel_world_save_file(world, NULL, &error), "path is null");
    INVALID(mk_voxel_world_load_file(world, "", &error), "path is empty");
    INVALID(mk_voxel_world_load_bytes(world, NULL, 9, &error), "bytes is null");
    INVALID(mk_voxel_world_take_changed(world, NULL, 1, &count, &error), "chunks is null");
    INVALID(mk_voxel_world_get_chunks(world, NULL, 9, &count, &error), "chunks is null");
    INVALID(mk_voxel_world_build_chunk(world, NULL, &desc, mesh, &error), "chunk is null");
    INVALID(mk_voxel_world_build_chunk(world, &origin, &desc, NULL, &error), "mesh is null");
    desc.lod = 6;
    INVALID(mk_voxel_world_build_chunk(world, &origin, &desc, mesh, &error), "lod is 6");
    INVALID(mk_voxel_world_get_chunk_boxes(world, &origin, NULL, 1, &box, 1, &count, &error), "passable is null");
    FAILS(mk_voxel_get_boxes(&grid, NULL, 0, &box, 1, &count, &error), MK_ERROR_BUFFER_TOO_SMALL, "capacity is 1");
    INVALID(mk_voxel_world_raycast(world, NULL, 1, NULL, 0, &hit, sizeof hit, &error), "ray is null");
    INVALID(mk_voxel_world_raycast(world, &ray, 1, NULL, 0, NULL, sizeof hit, &error), "hit is null");

    CHECK(box.size.y == -1 && value_at(world, 0, 0, 0) == 1 && value_at(world, 1, 1, 1) == 0);
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
    mk_voxel_world_destroy(world);
}
