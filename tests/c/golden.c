/* Every platform builds the same bits. The hash is the one that the Rust tests use, and the
 * surfaces, the first terrain and the LDraw model are theirs, with the same values. */
#include "tests.h"

#define GOLDEN(mesh, expected) check_hash(mesh, UINT64_C(expected), __LINE__)

/* Goes on with an FNV-1a hash, over one attribute or the indices. */
static uint64_t hash_stream(uint64_t hash, const mk_mesh *mesh, uint32_t attribute, uint32_t format, size_t item) {
    mk_error error;
    size_t size = item * (attribute == MK_INDEX ? info_of(mesh).index_count : info_of(mesh).vertex_count);
    uint8_t *bytes = malloc(size);
    mk_stream stream = {attribute, format, bytes, size, 0};
    OK(mk_mesh_write(mesh, &stream, 1, &error));
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    free(bytes);
    return hash;
}

static void expect_hash(uint64_t hash, uint64_t expected, int line) {
    char found[32];
    snprintf(found, sizeof found, "found 0x%08x%08x", (unsigned)(hash >> 32), (unsigned)hash);
    check(hash == expected, "the golden hash", found, __FILE__, line);
}

static void check_hash(const mk_mesh *mesh, uint64_t expected, int line) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    hash = hash_stream(hash, mesh, MK_POSITION, MK_FLOAT32X3, 12);
    hash = hash_stream(hash, mesh, MK_NORMAL, MK_FLOAT32X3, 12);
    hash = hash_stream(hash, mesh, MK_TANGENT, MK_FLOAT32X4, 16);
    hash = hash_stream(hash, mesh, MK_UV0, MK_FLOAT32X2, 8);
    hash = hash_stream(hash, mesh, MK_COLOR, MK_UNORM8X4, 4);
    hash = hash_stream(hash, mesh, MK_INDEX, MK_UINT32, 4);
    expect_hash(hash, expected, line);
}

static mk_scene *new_scene(void) {
    mk_error error;
    mk_scene *scene = mk_scene_create();
    OK(mk_scene_set_options(scene, &test_options, &error));
    return scene;
}

/* The ground is a saddle. No product is added to anything, so no compiler can fuse the two. */
static int32_t saddle(void *user, const mk_ray *rays, mk_hit *hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) {
        float x = rays[i].origin.x, z = rays[i].origin.z;
        hits[i] = (mk_hit){{x, x * z / 40, z}, {-z / 40, 1, -x / 40}};
    }
    return 0;
}

void a_pipe_has_the_same_bits_everywhere(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_desc desc;
    mk_pipe_desc_init(&desc, sizeof desc);
    desc.caps = 1;
    desc.sides = 7;
    desc.end_direction = (mk_vec3){1, 2, 3};
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.ground = saddle;
    OK(mk_pipe_build(mesh, &desc, 1, &site, &error));
    GOLDEN(mesh, 0xc037a80a4024ed36);
    OK(mk_pipe_build(mesh, &desc, 1, NULL, &error));
    GOLDEN(mesh, 0x5c09944de2972864);

    static const mk_vec3 waypoints[] = {{2, 1, -1.5f}, {3.3f, 2, 1}};
    static const float radii[] = {1, 1.7f, 0.6f};
    desc.waypoints = waypoints;
    desc.waypoint_count = 2;
    desc.radii = radii;
    desc.radius_count = 3;
    desc.tolerance = 0.004f;
    OK(mk_pipe_build(mesh, &desc, 1, NULL, &error));
    GOLDEN(mesh, 0x37487ffffd5b758b);

    desc.style = MK_PIPE_RIGID;
    desc.radius_count = 0;
    desc.flanges = 1;
    desc.elevation = 0.2f;
    desc.support_spacing = 0.9f;
    OK(mk_pipe_build(mesh, &desc, 1, &site, &error));
    GOLDEN(mesh, 0x05ecf7d262672bfc);

    static const mk_vec2 duct[] = {{-1, -0.5f}, {1, -0.5f}, {1, 0.5f}, {-1, 0.5f}};
    static const mk_obstacle obstacles[] = {
        {MK_OBSTACLE_SPHERE, {2, 0.6f, 0.7f}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0.5f},
        {MK_OBSTACLE_BOX, {3.2f, 0.5f, 1.3f}, {0.24f, 0, 0.18f}, {0, 2, 0}, {-0.3f, 0, 0.4f}, 0},
    };
    desc.waypoint_count = 0;
    desc.profile = duct;
    desc.profile_count = 4;
    desc.routed = 1;
    site.ground = NULL;
    site.obstacles = obstacles;
    site.obstacle_count = 2;
    OK(mk_pipe_build(mesh, &desc, 1, &site, &error));
    GOLDEN(mesh, 0xdad1c8ec4efdfb9d);
}

void a_surface_has_the_same_bits_everywhere(mk_mesh *mesh) {
    mk_error error;
    mk_surface_desc desc;
    mk_surface_desc_init(&desc, sizeof desc);
    desc.formula = "0.1*sin(40*sqrt(x^2+z^2) - t) * exp(-4*(x^2+z^2))";
    desc.time = 1.5f;
    OK(mk_surface_build(mesh, &desc, &error));
    GOLDEN(mesh, 0xa95a6e2b61bc9ddf);

    desc.formula =
        "r = hypot(x, z)\n"
        "waves = sin(9r - t)exp(-r) + tan(x/3)cos(1e7 z) + ln(r + 1e-40) + exp(-90 - 9r)*1e38\n"
        "steps = round(2x)floor(3z) + min(x, z, 0) + max(-x, 0) + x % 0.3 + (x <= z) + (x == z)\n"
        "arcs = atan2(z, x) + atan(x z) + asin(x/1.9) + acos(z/3) + r^z + cbrt(x z) + x^(4z)*0\n"
        "x > 1 ? waves + steps + arcs : waves + steps + sinh(x)tanh(z x)/cosh(r)";
    desc.time = 0;
    desc.cells_x = desc.cells_z = 32;
    desc.size_x = desc.size_z = 4;
    OK(mk_surface_build(mesh, &desc, &error));
    GOLDEN(mesh, 0x73c16ca28762f302);
}

void every_kind_of_surface_has_the_same_bits(mk_mesh *mesh) {
    mk_error error;
    mk_mesh *ball = mk_mesh_create();
    mk_surface_desc desc;
    mk_surface_desc_init(&desc, sizeof desc);
    desc.cells_x = 40;
    desc.cells_z = 20;
    desc.formula = "noise(9x, 7z) + noise(5x, 3z, x z - 4)";
    OK(mk_surface_build(mesh, &desc, &error));
    GOLDEN(mesh, 0x8071677136377754);

    desc.kind = MK_SURFACE_PARAMETRIC;
    desc.formula = "x = sin(v)cos(u); y = cos(v); z = -sin(v)sin(u)";
    desc.v_range[1] = 3.14159265f;
    OK(mk_surface_build(ball, &desc, &error));
    GOLDEN(ball, 0xc7eccfcd0c2e2566);

    desc.kind = MK_SURFACE_DISPLACEMENT;
    desc.formula = "noise(3x, 3y, 3z)/4 + sqrt(y + 0.9)";
    desc.source = ball;
    OK(mk_surface_build(mesh, &desc, &error));
    GOLDEN(mesh, 0x494c489b7dde9bf1);
    mk_mesh_destroy(ball);

    desc.kind = MK_SURFACE_IMPLICIT;
    desc.formula = "sqrt(abs(x)) + sin(9y)cos(7z)/3 - sqrt(0.4 - z)";
    desc.cells_x = 34;
    desc.cells_y = 21;
    desc.cells_z = 18;
    desc.size_x = 2;
    desc.size_y = 1.5f;
    OK(mk_surface_build(mesh, &desc, &error));
    GOLDEN(mesh, 0xe2829fb9b86593f6);
}

void a_seed_gives_the_same_bits_everywhere(mk_mesh *mesh) {
    mk_error error;
    mk_terrain_desc desc;
    mk_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.columns = 300;
    desc.octaves = 4;
    desc.cell_size = 0.7f;
    desc.origin_row = -9;
    OK(mk_terrain_build(mesh, &desc, &error));
    GOLDEN(mesh, 0x0501e752d7b45649);
}

#define GOLDEN_TERRAIN(mesh, desc, expected) check_terrain(mesh, &desc, UINT64_C(expected), __LINE__)

static void check_terrain(mk_mesh *mesh, const mk_terrain_desc *desc, uint64_t expected, int line) {
    mk_error error;
    OK(mk_terrain_build(mesh, desc, &error));
    check_hash(mesh, expected, line);
}

void every_kind_of_terrain_has_the_same_bits(mk_mesh *mesh) {
    static const float curve[] = {0, 0.1f, 0.7f, 1};
    static const mk_terrain_layer layers[] = {
        {{120, 170, 90, 255}, 0, 1, 0, 90, 0},
        {{130, 120, 110, 200}, 0, 1, 35, 90, 0.1f},
        {{250, 250, 255, 255}, 0.6f, 1, 0, 50, 0.2f},
    };
    mk_terrain_desc desc;
    mk_terrain_desc_init(&desc, sizeof desc);
    desc.seed = -3;
    desc.rows = 40;
    desc.columns = 72;
    desc.origin_column = INT64_C(-5000000000);
    desc.cell_size = 0.7f;
    desc.height = 9;
    desc.noise_scale = 0.11f;
    desc.octaves = 3;
    desc.lacunarity = 2.3f;
    desc.gain = 0.45f;
    GOLDEN_TERRAIN(mesh, desc, 0xff689e84e3f6a4a2);
    desc.noise = MK_NOISE_SIMPLEX;
    GOLDEN_TERRAIN(mesh, desc, 0x1777dd46fc5f4a4e);
    desc.noise = MK_NOISE_VALUE;
    desc.fractal = MK_FRACTAL_BILLOW;
    GOLDEN_TERRAIN(mesh, desc, 0x9417dce9fa1392e9);
    desc.noise = MK_NOISE_CELLULAR;
    desc.fractal = MK_FRACTAL_RIDGED;
    GOLDEN_TERRAIN(mesh, desc, 0x6cc5a3c2ca45dc51);
    desc.noise = MK_NOISE_PERLIN;
    desc.warp = 4;
    desc.warp_scale = 0.6f;
    GOLDEN_TERRAIN(mesh, desc, 0x7a9431f92753f11e);

    desc.layers = layers;
    desc.layer_count = 3;
    desc.lod = desc.neighbor_lods[1] = 2;
    desc.neighbor_lods[2] = 1;
    GOLDEN_TERRAIN(mesh, desc, 0x011d78679259ff87);
    desc.lod = 0;
    desc.max_error = 0.2f;
    GOLDEN_TERRAIN(mesh, desc, 0x501941ca13df321e);
    desc.flat_shading = 1;
    GOLDEN_TERRAIN(mesh, desc, 0x5d57e007b25bedbf);

    /* An island that is large enough for threads to share both the build and the write. */
    desc.max_error = desc.warp = 0;
    desc.flat_shading = 0;
    desc.origin_column = 0;
    desc.rows = desc.columns = 520;
    desc.island_size = 360;
    desc.curve = curve;
    desc.curve_count = 4;
    GOLDEN_TERRAIN(mesh, desc, 0x74f3521718dfe8db);
}

void voxels_have_the_same_bits_everywhere(mk_mesh *mesh) {
    enum { X = 70, Y = 12, Z = 9 };
    static uint8_t cells[Y][Z][X];
    for (int y = 0; y < Y; y++)
        for (int z = 0; z < Z; z++)
            for (int x = 0; x < X; x++) cells[y][z][x] = (uint8_t)((x / 5 * 7 + y / 3 * (z / 2) + x * y / 90) % 4);
    mk_error error;
    mk_voxel_grid grid;
    mk_voxel_grid_init(&grid, sizeof grid);
    mk_voxel_desc desc;
    mk_voxel_desc_init(&desc, sizeof desc);
    grid.cells = cells;
    grid.cells_bytes = sizeof cells;
    grid.size_x = X;
    grid.size_y = Y;
    grid.size_z = Z;
    desc.voxel_size = (mk_vec3){0.1f, -0.7f, 1.3f};
    desc.offset = (mk_vec3){0.3f, 5.1f, -2.9f};
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    GOLDEN(mesh, 0x579b80c6c9be424d);
    desc.greedy = 1;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    GOLDEN(mesh, 0xb46d23962057db91);

    mk_block_type blocks[3];
    for (uint32_t kind = 0; kind < 3; kind++) {
        blocks[kind].kind = kind;
        for (uint32_t i = 0; i < 24; i++) blocks[kind].colors[i] = (uint8_t)(kind * 80 + i);
        for (uint32_t face = 0; face < 6; face++) blocks[kind].tiles[face] = kind * 6 + face;
    }
    desc.blocks = blocks;
    desc.block_count = 3;
    desc.occlusion = desc.watertight = 1;
    desc.first_cell[0] = -1000;
    grid.region_min[2] = 1;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    GOLDEN(mesh, 0x6c6c7d29a006816d);
    CHECK(hash_stream(0, mesh, MK_UV2, MK_FLOAT32X2, 8) == UINT64_C(0xfd5ac78f8ca9c21b));
    desc.greedy = 0;
    desc.atlas[0] = 7;
    desc.atlas[1] = 3;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    GOLDEN(mesh, 0xd94c2b77ce86b211);
}

void a_world_has_the_same_bits_everywhere(mk_mesh *mesh) {
    mk_error error;
    mk_voxel_world *world = mk_voxel_world_create();
    for (uint32_t i = 0; i < 12; i++) {
        mk_vec3 center = {(float)(i * 7 % 40) / 1.1f, (float)(i * 11 % 30) / 0.9f, (float)(i * 5) / 1.7f};
        OK(mk_voxel_world_fill_sphere(world, &center, (float)(20 - i) / 1.3f, (i + 1) % 4, &error));
    }
    mk_int3 chunk = {0, 0, 0};
    mk_voxel_desc desc;
    mk_voxel_desc_init(&desc, sizeof desc);
    desc.voxel_size = (mk_vec3){0.1f, 0.7f, 1.3f};
    OK(mk_voxel_world_build_chunk(world, &chunk, &desc, mesh, &error));
    GOLDEN(mesh, 0xbb01ccc2a644de91);
    desc.lod = 2;
    OK(mk_voxel_world_build_chunk(world, &chunk, &desc, mesh, &error));
    GOLDEN(mesh, 0xbe0a9229bba001ea);
    mk_voxel_world_destroy(world);
}

void a_model_has_the_same_bits_everywhere(mk_mesh *mesh) {
    static const uint8_t model[] =
        "0 FILE main.ldr\n"
        "1 4 10 -8 30 0.866 0 0.5 0 1 0 -0.5 0 0.866 sub.ldr\n"
        "0 FILE sub.ldr\n"
        "1 16 0 0 0 -1 0 0 0 0.707 -0.707 0 0.707 0.707 slope-2x2.dat\n"
        "1 0x2102030 5 5 5 1 0.3 0 0 1 0 0 0 2 cone-1x1.dat\n"
        "3 1 0 0 0 3 0 0 0 0 2\n";
    mk_error error;
    mk_ldraw_desc desc;
    mk_scene *scene = new_scene();
    mk_ldraw_desc_init(&desc, sizeof desc);
    desc.scale = 1;
    OK(mk_ldraw_load_bytes(scene, NULL, "main.mpd", model, sizeof model - 1, &desc, &error));
    OK(mk_scene_flatten(scene, mesh, &error));
    GOLDEN(mesh, 0xb1be30f7eb851e3a);
    mk_scene_destroy(scene);
}

void a_simplified_mesh_has_the_same_bits(mk_mesh *mesh) {
    mk_error error;
    mk_simplify_desc desc;
    mk_simplify_desc_init(&desc, sizeof desc);
    desc.share = 0.2f;
    OK(mk_mesh_simplify(mesh, &desc, NULL, &error));
    GOLDEN(mesh, 0x0bf61e89c08e09cc);
}

void an_atlas_has_the_same_bits_everywhere(mk_mesh *mesh) {
    static const uint8_t model[] = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n"
                                   "1 1 0 -24 0 1 0.3 0 0 1 0 0 0 2 cone-1x1.dat\n";
    mk_error error;
    mk_unwrap_desc desc;
    mk_ldraw_desc ldraw;
    mk_scene *scene = new_scene();
    mk_unwrap_desc_init(&desc, sizeof desc);
    mk_ldraw_desc_init(&ldraw, sizeof ldraw);
    OK(mk_mesh_unwrap(mesh, &desc, NULL, 0, &error));
    uint64_t hash = hash_stream(0, mesh, MK_UV1, MK_FLOAT32X2, 8);
    OK(mk_ldraw_load_bytes(scene, NULL, "main.ldr", model, sizeof model - 1, &ldraw, &error));
    OK(mk_scene_unwrap(scene, &desc, NULL, 0, &error));
    OK(mk_scene_flatten(scene, mesh, &error));
    expect_hash(hash_stream(hash, mesh, MK_UV1, MK_FLOAT32X2, 8), UINT64_C(0xe0f2aa13218e79de), __LINE__);
    mk_scene_destroy(scene);
}

void an_optimised_model_has_the_same_bits(mk_mesh *mesh) {
    static const uint8_t model[] = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n"
                                   "1 4 20 -24 0 1 0 0 0 1 0 0 0 1 brick-2x2.dat\n"
                                   "1 47 -30 -24 10 0.866 0 0.5 0 1 0 -0.5 0 0.866 cone-1x1.dat\n";
    mk_error error;
    mk_ldraw_desc desc;
    mk_optimize_desc optimize;
    mk_scene *scene = new_scene();
    mk_ldraw_desc_init(&desc, sizeof desc);
    mk_optimize_desc_init(&optimize, sizeof optimize);
    desc.optimize = &optimize;
    OK(mk_ldraw_load_bytes(scene, NULL, "steps.ldr", model, sizeof model - 1, &desc, &error));
    OK(mk_scene_get_mesh(scene, 0, mesh, NULL, &error));
    GOLDEN(mesh, 0xb7116f4e254b27b6);
    mk_scene_destroy(scene);
}

void a_baked_model_has_the_same_bits(mk_mesh *mesh) {
    static const uint8_t model[] = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 tile-2x2.dat\n"
                                   "1 1 5 -8 0 0.866 0 0.5 0 1 0 -0.5 0 0.866 tile-1x2.dat\n";
    const uint64_t expected[] = {UINT64_C(0xf4ce47328c406a09), UINT64_C(0x327e5b3c5690093a)};
    mk_error error;
    mk_ldraw_desc desc;
    mk_optimize_desc optimize;
    mk_scene *scene = new_scene();
    mk_ldraw_desc_init(&desc, sizeof desc);
    mk_optimize_desc_init(&optimize, sizeof optimize);
    CHECK(desc.bake == 0);
    desc.bake = 7;
    for (int is_optimized = 0; is_optimized < 2; is_optimized++) {
        desc.optimize = is_optimized ? &optimize : NULL;
        OK(mk_ldraw_load_bytes(scene, NULL, "tiles.ldr", model, sizeof model - 1, &desc, &error));
        OK(mk_scene_flatten(scene, mesh, &error));
        CHECK(info_of(mesh).attributes & 1u << MK_UV2);
        const uint64_t hash = hash_stream(UINT64_C(0xcbf29ce484222325), mesh, MK_UV2, MK_FLOAT32X2, 8);
        expect_hash(hash, expected[is_optimized], __LINE__);
    }
    mk_scene_destroy(scene);
}
