/* Descriptions that use every pointer that they have, so that all behind those is spoilt too. */
#include "samples.h"

/* Declares `it`, with the defaults. */
#define NEW(type) \
    type *it = lend(&(type){0}, sizeof(type)); \
    CHECK(type##_init(it, sizeof *it) == MK_OK)

/* Room that the caller fills, and that is input from then on. */
static void *input(size_t size) {
    block *made = block_at(room(size));
    made->is_room = false;
    return memset(made->start, 0, size);
}

mk_options *options(void) {
    NEW(mk_options);
    mk_space *space = input(sizeof *space);
    CHECK(mk_space_init(space, sizeof *space, MK_SPACE_UNITY) == MK_OK);
    it->space = space, it->threads = threads, it->progress = hear_progress;
    it->max_vertices = SIZED(20000, 10000000);
    return it;
}

mk_transform *pose(float x, float y, float z) { return ONE(mk_transform, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}); }

mk_ray *rays_down(size_t count) {
    mk_ray *rays = input(count * sizeof *rays);
    for (size_t i = 0; i < count; i++) rays[i] = (mk_ray){{0.001f + (float)i, 9, 0.001f}, {0, -1, 0}};
    return rays;
}

float *floats(size_t count) {
    float *values = input(count * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = 0.5f + (float)(i * i % 7) / 16;
    return values;
}

uint32_t *counting(size_t count, uint32_t first) {
    uint32_t *values = input(count * sizeof *values);
    for (uint32_t i = 0; i < count; i++) values[i] = first + i;
    return values;
}

mk_terrain_desc *terrain(int sort) {
    NEW(mk_terrain_desc);
    it->rows = it->columns = sort == FACETS ? SIZED(4, 128) : SIDE;
    it->curve = floats(it->curve_count = 3);
    it->layers = ONE(mk_terrain_layer, {1, 2, 3, 255}, 0.2f, 0.8f, 5, 60, 0.1f), it->layer_count = 1;
    if (sort == GRID) it->octaves = 2, it->warp = 1, it->island_size = 2 * SIDE;
    if (sort == FACETS) it->max_error = 0.01f, it->flat_shading = 1, it->noise = MK_NOISE_SIMPLEX;
    if (sort == MAPPED) it->lod = 1, it->height_map_width = SIDE, it->height_map = floats(it->height_map_count = SIZED(16u, 160000u));
    return it;
}

static int32_t slope(void *width, const float *points, float *results, size_t count) {
    /* A spoilt kind may have points of two coordinates. */
    (void)width;
    for (size_t i = 0; i < count; i++) results[i] = points[2 * i] / 4;
    return called_back();
}

mk_surface_desc *surface(uint32_t which, bool has_function) {
    const char *formulas[] = {"k * sqrt(x + 0.4) + sin(z + t)", "x = cos(u) * sin(v); y = k * cos(v); z = sin(u) * sin(v)", "sin(9*x) + y*z*k", "k * x"};
    NEW(mk_surface_desc);
    it->kind = which, it->formula = has_function ? NULL : text(formulas[which]), it->function = has_function ? slope : NULL;
    it->cells_x = it->cells_y = it->cells_z = which == MK_SURFACE_IMPLICIT ? SIZED(3, 80) : SIDE;
    it->parameter_names = ONE(const char *, text("k")), it->parameter_values = floats(1), it->parameter_count = 1;
    if (which == MK_SURFACE_DISPLACEMENT) it->source = sheet_mesh();
    return it;
}

mk_pipe_desc *pipes(void) {
    mk_pipe_desc *all = input(PIPES * sizeof *all);
    const mk_vec2 profile[] = {{1, 0}, {0, 1}, {-1, -1}};
    for (mk_pipe_desc *it = all; it < all + PIPES; it++) {
        CHECK(mk_pipe_desc_init(it, sizeof *it) == MK_OK);
        it->start.z += (float)(it - all), it->end.z += (float)(it - all);
        it->segments = it == all ? SIZED(6, 3000) : SIZED(6, 60), it->sides = SIZED(3, 64), it->caps = 1;
        it->ray_spacing = it == all ? SIZED(1, 0.001f) : 1;
        if ((it - all) % 2) it->style = MK_PIPE_RIGID, it->routed = it->flanges = 1, it->support_spacing = it->flange_spacing = SIZED(3, 0.3f);
    }
    all->waypoints = ONE(mk_vec3, 2, 1, -1), all->waypoint_count = 1;
    all->radii = floats(all->radius_count = SIZED(2u, 2000u));
    all->profile = LEND(profile), all->profile_count = COUNT(profile);
    all[1].tee_radius = 0.2f;
    return all;
}

static int32_t level_ground(void *user, const mk_ray *rays, mk_hit *hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) hits[i] = (mk_hit){{rays[i].origin.x, 0, rays[i].origin.z}, {0, 1, 0}};
    return called_back();
}

mk_pipe_site *site(int ground) {
    NEW(mk_pipe_site);
    mk_obstacle *obstacles = input((it->obstacle_count = SIZED(2u, 300u)) * sizeof *obstacles);
    obstacles[0] = (mk_obstacle){MK_OBSTACLE_BOX, {2.5f, 0.5f, 2}, {0.3f, 0, 0}, {0, 0.3f, 0}, {0, 0, 0.3f}, 0};
    for (size_t i = 1; i < it->obstacle_count; i++)
        obstacles[i] = (mk_obstacle){MK_OBSTACLE_CAPSULE, {2.5f, 0, (float)i * 3}, {0.2f, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0.2f};
    it->obstacles = obstacles, it->local_to_world = pose(1, 0, 0);
    if (ground == CALLED) it->ground = level_ground;
    if (ground == ON_TERRAIN) it->terrain = terrain_mesh(GRID), it->terrain_to_world = pose(0, -3, 0);
    if (ground == ANSWERED) {
        const mk_pipe_desc *asked = pipes();
        mk_mesh *scratch = mk_mesh_create();
        CHECK(mk_pipe_get_rays(scratch, asked, PIPES, it, NULL, 0, &it->hit_count, NULL) == MK_ERROR_BUFFER_TOO_SMALL);
        mk_hit *hits = input(it->hit_count * sizeof *hits);
        for (size_t i = 0; i < it->hit_count; i++) hits[i].normal.y = 1;
        it->hits = hits;
        mk_mesh_destroy(scratch);
    }
    return it;
}

mk_voxel_grid *voxel_grid(void) {
    NEW(mk_voxel_grid);
    it->size_x = it->size_y = it->size_z = CELLS;
    uint8_t *cells = input(it->cells_bytes = SIZED(27u, 72u * 72u * 72u));
    for (size_t i = 0; i < it->cells_bytes; i++) cells[i] = (uint8_t)(i * i % 997 % SIZED(4, 400) < 3 ? 1 + i % 3 : i % 72 < 9);
    const void *neighbors[27] = {lend(cells, it->cells_bytes)};
    it->cells = cells, it->neighbors = LEND(neighbors);
    return it;
}

mk_voxel_desc *voxel_desc(bool is_greedy) {
    NEW(mk_voxel_desc);
    it->palette = input(4 * (it->palette_count = SIZED(2u, 2000u)));
    it->blocks = input((it->block_count = SIZED(1u, 2000u)) * sizeof *it->blocks);
    it->occlusion = 1, it->greedy = it->watertight = is_greedy, it->lod = !is_greedy;
    return it;
}

mk_vox_desc *vox_desc(void) {
    NEW(mk_vox_desc);
    it->animated = it->greedy = it->watertight = 1;
    return it;
}

static mk_optimize_desc *optimize_desc(int sort) {
    NEW(mk_optimize_desc);
    it->separate = ONE(const char *, text("sub0")), it->separate_count = 1;
    it->collider_boxes = 2, it->split_size = 0.05f;
    if (sort == COARSE) it->lod = 1, it->lod_count = 3;
    return it;
}

mk_ldraw_desc *ldraw_desc(int sort) {
    NEW(mk_ldraw_desc);
    it->gap = 0.5f, it->edge_lines = 1, it->bake = sort == OPTIMIZED;
    if (sort != PLAIN) it->optimize = optimize_desc(sort);
    return it;
}

mk_weld_desc *weld_desc(void) {
    NEW(mk_weld_desc);
    return it;
}

mk_simplify_desc *simplify_desc(void) {
    NEW(mk_simplify_desc);
    return it;
}

mk_unwrap_desc *unwrap_desc(void) {
    NEW(mk_unwrap_desc);
    return it;
}

mk_builder_node *builder_nodes(void) {
    mk_builder_node *nodes = input(NODES * sizeof *nodes);
    const char *group = "group", *brick = "brick-1x1.dat";
    for (int32_t i = 0; i < (int32_t)NODES; i++) {
        mk_transform placed = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {(float)(i * i % 1009), 0, 0}};
        nodes[i] = (mk_builder_node){i < 3 ? text(i == 1 ? group : brick) : i % 3 == 1 ? group : brick, i % 3 == 2 ? i - 1 : MK_NONE, i % 3 == 1, 4, 0, MK_NO_ITEM, 0, placed};
    }
    return nodes;
}
