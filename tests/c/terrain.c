/* A terrain's fields and queries, through the C ABI. */
#include <math.h>

#include "tests.h"

static int is_near(mk_vec3 found, double x, double y, double z) {
    return fabs(found.x - x) + fabs(found.y - y) + fabs(found.z - z) < 1e-5;
}

static int is_miss(mk_hit hit) { return is_near(hit.point, 0, 0, 0) && is_near(hit.normal, 0, 0, 0); }

/* Two by two cells of 4 m, on the plane y = 0.75 x. Its normal is (-0.6, 0.8, 0). */
static mk_terrain_desc ramp(void) {
    static const float shares[] = {0, 0.5f, 1, 0, 0.5f, 1, 0, 0.5f, 1};
    mk_terrain_desc desc;
    mk_terrain_desc_init(&desc, sizeof desc);
    desc.rows = desc.columns = 2;
    desc.cell_size = 4;
    desc.height = 6;
    desc.height_map = shares;
    desc.height_map_count = 9;
    desc.height_map_width = 3;
    return desc;
}

void a_terrains_arrays_cross_the_boundary(mk_mesh *mesh) {
    static const float curve[] = {1, 0};
    static const mk_terrain_layer layers[] = {{{1, 2, 3, 4}, 0, 1, 0, 90, 0}, {{9, 8, 7, 6}, 0.75f, 1, 0, 90, 0}};
    mk_error error;
    mk_terrain_desc desc = ramp();
    desc.curve = curve;
    desc.curve_count = 2;
    desc.layers = layers;
    desc.layer_count = 2;

    float heights[9];
    FAILS(mk_terrain_get_heights(mesh, &desc, heights, 8, &error), MK_ERROR_BUFFER_TOO_SMALL, "9 heights");
    FAILS(mk_terrain_get_heights(mesh, &desc, NULL, 9, &error), MK_ERROR_INVALID_ARGUMENT, "heights is null");
    OK(mk_terrain_get_heights(mesh, &desc, heights, 9, &error));
    CHECK(heights[0] == 6 && heights[4] == 3 && heights[8] == 0 && info_of(mesh).vertex_count == TERRAIN_VERTICES);

    uint8_t colors[9][4];
    mk_stream stream = {MK_COLOR, MK_UNORM8X4, colors, sizeof colors, 0};
    OK(mk_terrain_build(mesh, &desc, &error));
    OK(mk_mesh_write(mesh, &stream, 1, &error));
    CHECK(memcmp(colors[0], layers[1].color, 4) == 0 && memcmp(colors[8], layers[0].color, 4) == 0);
}

void a_terrains_bad_fields_are_named(mk_mesh *mesh) {
    mk_error error;
#define REFUSES(field, value, words)                                                    \
    {                                                                                   \
        mk_terrain_desc desc = ramp();                                                  \
        desc.field = value;                                                             \
        FAILS(mk_terrain_build(mesh, &desc, &error), MK_ERROR_INVALID_ARGUMENT, words); \
    }
    REFUSES(noise, MK_NOISE_CELLULAR + 1, "noise")
    REFUSES(fractal, MK_FRACTAL_BILLOW + 1, "fractal")
    REFUSES(lacunarity, 0, "lacunarity")
    REFUSES(gain, NAN, "gain")
    REFUSES(warp, -1, "warp")
    REFUSES(warp_scale, 0, "warp_scale")
    REFUSES(island_size, INFINITY, "island_size")
    REFUSES(island_falloff, 2, "island_falloff")
    REFUSES(lod, -1, "lod")
    REFUSES(neighbor_lods[3], 17, "neighbor_lods")
    REFUSES(max_error, -1, "max_error")
    REFUSES(height_map, NULL, "height_map is null")
    REFUSES(height_map_width, 4, "whole rows")
    REFUSES(curve_count, 2, "curve is null")
    REFUSES(layer_count, 1, "layers is null")
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
}

void a_terrain_answers_points_and_rays(mk_mesh *mesh) {
    static const mk_vec3 points[] = {{2, -50, 7}, {-1, 0, 1}, {NAN, 0, 1}};
    static const mk_ray rays[] = {{{-9, 3, 5}, {2, 0, 0}}, {{8, -1, 8}, {0, 1, 0}}, {{1, 9, 1}, {0, 1, 0}}};
    static const mk_transform moved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-5, 1, 0}};
    mk_error error;
    mk_hit hits[3];
    mk_terrain_desc desc = ramp();
    for (desc.flat_shading = 0; desc.flat_shading < 2; desc.flat_shading++) {
        OK(mk_terrain_build(mesh, &desc, &error));
        OK(mk_terrain_sample(mesh, NULL, points, hits, 3, &error));
        CHECK(is_near(hits[0].point, 2, 1.5, 7) && is_near(hits[0].normal, -0.6, 0.8, 0));
        CHECK(is_miss(hits[1]) && is_miss(hits[2]));
        OK(mk_terrain_raycast(mesh, NULL, rays, hits, 3, &error));
        CHECK(is_near(hits[0].point, 4, 3, 5) && is_near(hits[1].point, 8, 6, 8) && is_miss(hits[2]));
        OK(mk_terrain_sample(mesh, &moved, points, hits, 3, &error));
        CHECK(is_near(hits[1].point, -1, 4, 1));
        OK(mk_terrain_raycast(mesh, &moved, rays, hits, 1, &error));
        CHECK(is_near(hits[0].point, -5 + 2 / 0.75, 3, 5));
    }
}

void a_bad_query_is_named_and_writes_nothing(mk_mesh *mesh) {
    static const mk_transform squashed = {{1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    const mk_ray ray = {{1, 9, 1}, {0, -1, 0}};
    const int32_t invalid = MK_ERROR_INVALID_ARGUMENT;
    mk_error error;
    mk_hit hit = {{1, 2, 3}, {4, 5, 6}};
    mk_mesh *empty = mk_mesh_create();
    OK(mk_terrain_sample(mesh, NULL, NULL, NULL, 0, &error));
    FAILS(mk_terrain_sample(NULL, NULL, &ray.origin, &hit, 1, &error), invalid, "mesh is null");
    FAILS(mk_terrain_sample(empty, NULL, &ray.origin, &hit, 1, &error), invalid, "holds no terrain");
    FAILS(mk_terrain_sample(mesh, NULL, NULL, &hit, 1, &error), invalid, "points is null");
    FAILS(mk_terrain_sample(mesh, NULL, &hit.normal, &hit, 1, &error), invalid, "overlaps points");
    FAILS(mk_terrain_raycast(mesh, NULL, NULL, &hit, 1, &error), invalid, "rays is null");
    FAILS(mk_terrain_raycast(mesh, NULL, &ray, NULL, 1, &error), invalid, "hits is null");
    FAILS(mk_terrain_raycast(mesh, NULL, &ray, &hit, (size_t)-1, &error), invalid, "negative");
    FAILS(mk_terrain_raycast(mesh, &squashed, &ray, &hit, 1, &error), invalid, "local_to_world");
    CHECK(is_near(hit.point, 1, 2, 3) && is_near(hit.normal, 4, 5, 6));
    mk_mesh_destroy(empty);
}

void a_pipe_rests_on_a_terrain(mk_mesh *mesh) {
    mk_error error;
    mk_terrain_desc terrain = ramp();
    OK(mk_terrain_build(mesh, &terrain, &error));

    /* It runs along the ramp at x = 4, where the ground is 3 m high and lifts it by 1.25 radii. */
    mk_pipe_desc desc;
    mk_pipe_desc_init(&desc, sizeof desc);
    desc.start = (mk_vec3){4, 4, 0};
    desc.end = (mk_vec3){4, 4, 8};
    desc.start_direction = desc.end_direction = (mk_vec3){0, 0, 1};
    desc.height_smoothing_steps = 0;
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.terrain = mesh;
    mk_mesh *pipe = mk_mesh_create();
    OK(mk_pipe_build(pipe, &desc, 1, &site, &error));
    CHECK(fabs(info_of(pipe).bounds.min.y - (3 + 1.25 * 0.1 - 0.1)) < 1e-3);

    static const mk_transform sunk = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}};
    site.terrain_to_world = &sunk;
    OK(mk_pipe_build(pipe, &desc, 1, &site, &error));
    CHECK(fabs(info_of(pipe).bounds.min.y - (2 + 1.25 * 0.1 - 0.1)) < 1e-3);

    FAILS(mk_pipe_build(mesh, &desc, 1, &site, &error), MK_ERROR_INVALID_ARGUMENT, "the mesh being built");
    site.terrain = pipe;
    FAILS(mk_pipe_build(mesh, &desc, 1, &site, &error), MK_ERROR_INVALID_ARGUMENT, "holds no terrain");
    CHECK(info_of(mesh).vertex_count == 9);
    mk_mesh_destroy(pipe);
}
