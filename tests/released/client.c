/* A program as a user of the first release wrote it. It is built against that release's header, and must run on every
 * later library, so it never changes. `client store` writes the files that `client` opens. */
#include <math.h>
#include <meshkiln.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD "tests/frozen/world.bytes"
#define PACK "tests/frozen/yard.zip"

static mk_error error;

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == MK_OK)
#define INIT(type, name) \
    type name;           \
    OK(type##_init(&name, sizeof name))

static void check(int holds, const char *what, int line) {
    if (holds) return;
    fprintf(stderr, "client.c:%d: failed: %s\n%s\n", line, what, error.message);
    exit(1);
}

static int is_near(double found, double expected) { return fabs(found - expected) <= 1e-4 * fabs(expected) + 1e-6; }

/* The area of a mesh's triangles, as they are written. */
static double area_of(const mk_mesh *mesh) {
    mk_mesh_info info;
    OK(mk_mesh_get_info(mesh, &info, sizeof info));
    mk_vec3 *points = calloc(info.vertex_count, sizeof *points);
    uint32_t *indices = calloc(info.index_count, sizeof *indices);
    const mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, points, info.vertex_count * sizeof *points, 0},
        {MK_INDEX, MK_UINT32, indices, info.index_count * sizeof *indices, 0},
    };
    OK(mk_mesh_write(mesh, streams, 2, &error));
    double area = 0;
    for (uint32_t i = 0; i < info.index_count; i += 3) {
        const mk_vec3 a = points[indices[i]], b = points[indices[i + 1]], c = points[indices[i + 2]];
        const double u[] = {b.x - a.x, b.y - a.y, b.z - a.z}, v[] = {c.x - a.x, c.y - a.y, c.z - a.z};
        area += hypot(hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]), u[0] * v[1] - u[1] * v[0]) / 2;
    }
    free(indices);
    free(points);
    return area;
}

static void a_terrain_follows_its_height_map(mk_mesh *mesh) {
    static const float ramp[] = {0, 1, 0, 1};
    INIT(mk_terrain_desc, desc);
    desc.rows = desc.columns = 1;
    desc.cell_size = 4;
    desc.height_map = ramp;
    desc.height_map_width = 2;
    desc.height_map_count = 4;
    OK(mk_terrain_build(mesh, &desc, &error));
    CHECK(is_near(area_of(mesh), 4 * 5));
    desc.rows = -1;
    CHECK(mk_terrain_build(mesh, &desc, &error) == MK_ERROR_INVALID_ARGUMENT && strstr(error.message, "rows"));
}

/* The array's stride is this header's size of a description. */
static void two_straight_pipes_are_prisms(mk_mesh *mesh) {
    mk_pipe_desc descs[2];
    for (int i = 0; i < 2; i++) {
        OK(mk_pipe_desc_init(&descs[i], sizeof descs[i]));
        descs[i].end = (mk_vec3){(float)(4 + i), 0.5f, 0};
        descs[i].sides = 6;
    }
    OK(mk_pipe_build(mesh, descs, 2, NULL, &error));
    CHECK(is_near(area_of(mesh), 6 * 0.1 * (4 + 5)));
}

static void a_formula_gives_its_plane(mk_mesh *mesh) {
    static const char *const names[] = {"slope"};
    static const float values[] = {0.75f};
    INIT(mk_surface_desc, desc);
    desc.formula = "slope * x";
    desc.parameter_names = names;
    desc.parameter_values = values;
    desc.parameter_count = 1;
    OK(mk_surface_build(mesh, &desc, &error));
    CHECK(is_near(area_of(mesh), 1.25));
}

static void voxels_show_their_outer_faces(mk_mesh *mesh) {
    static const uint16_t cells[] = {1, 2, 0, 300};
    INIT(mk_voxel_grid, grid);
    INIT(mk_voxel_desc, desc);
    grid.cells = cells;
    grid.cells_bytes = sizeof cells;
    grid.bytes_per_cell = 2;
    grid.size_x = 4;
    grid.size_y = grid.size_z = 1;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(is_near(area_of(mesh), 10 + 6));
}

static int32_t read_library(void *user, const char *path, const uint8_t **bytes, size_t *length) {
    const char *text = NULL;
    (void)user;
    if (strcmp(path, "ldconfig.ldr") == 0) text = "0 !COLOUR Slate CODE 500 VALUE #123456 EDGE #000000\n";
    if (strcmp(path, "parts/roof.dat") == 0)
        text = "0 Roof\n0 !LDRAW_ORG Part\n0 BFC CERTIFY CCW\n4 16 0 0 0 40 -30 0 40 -30 20 0 0 20\n";
    *bytes = (const uint8_t *)text;
    *length = text ? strlen(text) : 0;
    return 0;
}

static void a_stored_pack_loads(mk_mesh *mesh) {
    mk_scene *scene = mk_scene_create();
    mk_scene_info info;
    mk_material slate;
    INIT(mk_ldraw_desc, desc);
    desc.scale = 0.1f;
    OK(mk_ldraw_load_file(scene, NULL, PACK, &desc, &error));
    OK(mk_scene_get_info(scene, &info, sizeof info));
    OK(mk_scene_get_material(scene, 0, &slate, sizeof slate, &error));
    CHECK(info.part_count == 2 && info.missing_count == 0 && is_near(info.bounds.max.x, 14) && is_near(info.bounds.max.y, 3));
    CHECK(slate.color[0] == 0x12 && slate.color[2] == 0x56);
    OK(mk_scene_flatten(scene, mesh, &error));
    CHECK(is_near(area_of(mesh), 2 * 5 * 2));
    mk_scene_destroy(scene);
}

/* The stored world has a solid cube, a far cell, and chunks of so many values that each packs its cells another way. */
static const mk_voxel_box SOLID = {{-256, 0, 0}, {128, 128, 128}};
static const uint32_t VALUE_COUNTS[] = {2, 4, 16, 200, 65535};

static void each_scattered_cell(mk_voxel_world *world, int is_storing) {
    for (int32_t chunk = 0; chunk < 5; chunk++)
        for (int32_t i = 0; i < 400; i++) {
            const int32_t x = 32 * chunk + i % 20, y = -1 - i / 20, z = i % 7;
            uint32_t value = (uint32_t)i * 7919 % VALUE_COUNTS[chunk], found = value;
            OK(is_storing ? mk_voxel_world_set(world, x, y, z, value, &error) : mk_voxel_world_get(world, x, y, z, &found, &error));
            CHECK(found == value);
        }
}

static void a_stored_world_loads(void) {
    mk_voxel_world *world = mk_voxel_world_create();
    const mk_ray down = {{-200, 200, 9}, {0, -1, 0}};
    mk_voxel_hit hit;
    mk_voxel_box bounds;
    OK(mk_voxel_world_load_file(world, WORLD, &error));
    each_scattered_cell(world, 0);
    OK(mk_voxel_world_raycast(world, &down, 100, NULL, 0, &hit, sizeof hit, &error));
    CHECK(hit.value == 7 && hit.cell.y == SOLID.size.y - 1);
    OK(mk_voxel_world_get_bounds(world, &bounds, &error));
    CHECK(bounds.min.x == SOLID.min.x && bounds.min.z == 0 && bounds.size.z == MK_VOXEL_REACH);
    mk_voxel_world_destroy(world);
}

static int32_t write_pack(void *user, const uint8_t *bytes, size_t length) {
    FILE *file = fopen(PACK, "wb");
    (void)user;
    return file == NULL || fwrite(bytes, 1, length, file) != length || fclose(file) != 0;
}

static void store(void) {
    mk_voxel_world *world = mk_voxel_world_create();
    each_scattered_cell(world, 1);
    OK(mk_voxel_world_fill_box(world, &SOLID, 7, &error));
    OK(mk_voxel_world_set(world, 0, 0, MK_VOXEL_REACH - 1, 9, &error));
    OK(mk_voxel_world_save_file(world, WORLD, &error));
    mk_voxel_world_destroy(world);

    mk_scene *scene = mk_scene_create();
    mk_ldraw_library *library = NULL;
    INIT(mk_ldraw_desc, desc);
    OK(mk_ldraw_library_open_reader("roofs", read_library, NULL, &library, &error));
    OK(mk_ldraw_pack_file(scene, library, "tests/released/yard.ldr", &desc, write_pack, NULL, &error));
    mk_ldraw_library_destroy(library);
    mk_scene_destroy(scene);
}

/* A game stores only the seed. The hash is FNV-1a, over each height's bits. */
static void print_heights(mk_mesh *mesh, const mk_terrain_desc *desc, const char *kind) {
    float heights[26 * 26];
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    OK(mk_terrain_get_heights(mesh, desc, heights, 26 * 26, &error));
    for (int i = 0; i < 26 * 26; i++) {
        uint32_t bits;
        memcpy(&bits, &heights[i], sizeof bits);
        hash = (hash ^ bits) * UINT64_C(0x100000001b3);
    }
    printf("terrain of noise %u, fractal %u, seed %d, %s: heights hash to %016llx\n", (unsigned)desc->noise,
           (unsigned)desc->fractal, (int)desc->seed, kind, (unsigned long long)hash);
}

static void print_terrains(mk_mesh *mesh) {
    for (uint32_t noise = MK_NOISE_PERLIN; noise <= MK_NOISE_CELLULAR; noise++)
        for (uint32_t fractal = MK_FRACTAL_FBM; fractal <= MK_FRACTAL_BILLOW; fractal++) {
            INIT(mk_terrain_desc, desc);
            desc.noise = noise;
            desc.fractal = fractal;
            print_heights(mesh, &desc, "plain");
            desc.seed = -12345;
            desc.octaves = 6;
            desc.island_size = 25;
            print_heights(mesh, &desc, "an island");
            desc.island_size = 0;
            desc.origin_column = INT64_C(-5000000000);
            desc.warp = 3;
            print_heights(mesh, &desc, "far and warped");
        }
}

/* A saved model names them. */
static void print_built_in_parts(void) {
    mk_ldraw_library *library = NULL;
    mk_ldraw_part part;
    OK(mk_ldraw_library_open_builtin(&library, &error));
    for (uint32_t i = 0; mk_ldraw_library_get_part(library, i, &part, sizeof part, NULL) == MK_OK; i++)
        printf("the part %s is built in\n", part.name);
    mk_ldraw_library_destroy(library);
}

int main(int argc, char **argv) {
    CHECK(mk_abi_version() >= MK_ABI_VERSION);
    if (argc == 2 && strcmp(argv[1], "store") == 0) {
        store();
        return 0;
    }
    mk_mesh *mesh = mk_mesh_create();
    a_terrain_follows_its_height_map(mesh);
    two_straight_pipes_are_prisms(mesh);
    a_formula_gives_its_plane(mesh);
    voxels_show_their_outer_faces(mesh);
    a_stored_pack_loads(mesh);
    a_stored_world_loads();
    print_terrains(mesh);
    print_built_in_parts();
    mk_mesh_destroy(mesh);
    return 0;
}
