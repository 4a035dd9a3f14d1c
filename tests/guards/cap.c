/* Work that is within every stated limit, but needs far more memory than the process may have. */
#include "samples.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

static mk_error error;
static uint64_t before;
/* Whether the larger caps may leave enough. */
static bool may_fit;

/* Leaves the process so many bytes more than it has, or with 0, all that it can get. */
static void cap(size_t spare) {
    struct rlimit limit;
    size_t pages = 0;
    if (spare) {
        FILE *usage = fopen("/proc/self/statm", "r");
        CHECK(usage && fscanf(usage, "%zu", &pages) == 1 && fclose(usage) == 0);
    }
    CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = spare ? pages * (size_t)getpagesize() + spare : limit.rlim_max;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

static void judge(int32_t status) {
    cap(0);
    if (status == MK_OK && may_fit) return;
    if (status != MK_ERROR_OUT_OF_MEMORY) fault("it gave %d: %s", status, error.message);
    else if (digest_of_handles() != before) fault("it failed, but changed a handle");
}

/* Under each of several caps, so that it runs out at several places. `small` must succeed afterwards. */
#define REFUSED(large, small)                                                   \
    for (size_t spare = 1 << 20; spare <= 16 << 20; spare += spare / 2) {       \
        trying("with %zu bytes to spare, %s", spare, #large), calls_made++;     \
        if (!branch()) continue;                                                \
        before = digest_of_handles(), malloc_trim(0), cap(spare);               \
        judge(large);                                                           \
        OK(small);                                                              \
        end_branch();                                                           \
    }

static void try_generators(mk_mesh *mesh) {
    mk_terrain_desc *ground = terrain(FACETS);
    ground->rows = ground->columns = 4096;
    REFUSED(mk_terrain_build(mesh, ground, &error), mk_terrain_build(mesh, terrain(FACETS), &error))
    for (uint32_t which = MK_SURFACE_HEIGHT; which <= MK_SURFACE_IMPLICIT; which++) {
        mk_surface_desc *sheet = surface(which, false);
        sheet->cells_x = sheet->cells_z = which == MK_SURFACE_IMPLICIT ? 2000 : 6000, sheet->cells_y = 200;
        REFUSED(mk_surface_build(mesh, sheet, &error), mk_surface_build(mesh, surface(which, false), &error))
    }
    mk_pipe_desc *hoses = pipes();
    hoses->segments = 1000000;
    REFUSED(mk_pipe_build(mesh, hoses, 1, NULL, &error), mk_pipe_build(mesh, pipes(), 1, NULL, &error))
    mk_voxel_grid *grid = voxel_grid();
    uint8_t *cells = room(grid->cells_bytes = 201 * 201 * 201);
    for (size_t i = 0; i < grid->cells_bytes; i += 2) cells[i] = 0;
    grid->cells = cells, grid->neighbors = NULL, grid->size_x = grid->size_y = grid->size_z = 201;
    mk_voxel_desc *look = voxel_desc(true);
    REFUSED(mk_voxel_build(mesh, grid, look, &error), mk_voxel_build(mesh, voxel_grid(), look, &error))
    mk_voxel_world *sparse = empty_handle(WORLD);
    const mk_vec3 center = {0, 0, 0};
    REFUSED(mk_voxel_world_fill_sphere(sparse, &center, 2000, 1, &error), mk_voxel_world_fill_sphere(sparse, &center, 9, 1, &error))
}

static void try_edits(mk_mesh *mesh) {
    mk_terrain_desc *ground = terrain(GRID);
    mk_weld_desc *weld = weld_desc();
    mk_simplify_desc *simplify = simplify_desc();
    mk_unwrap_desc *unwrap = unwrap_desc();
    ground->rows = ground->columns = 500;
    OK(mk_terrain_build(mesh, ground, &error));
    REFUSED(mk_mesh_weld(mesh, weld, &error), mk_terrain_build(mesh, terrain(GRID), &error))
    REFUSED(mk_mesh_simplify(mesh, simplify, NULL, &error), mk_terrain_build(mesh, terrain(GRID), &error))
    REFUSED(mk_mesh_unwrap(mesh, unwrap, NULL, 0, &error), mk_terrain_build(mesh, terrain(GRID), &error))
}

static void try_files(mk_scene *scene, mk_builder *edited) {
    buffer bricks = {0}, blocks = {0}, vox = vox_file(100000, 2, 1);
    for (int i = 0; i < 400000; i++) append_placement(&bricks, 4, i % 600 * 20, 0, i / 600 * 20, "brick-1x1.dat", -1);
    for (int i = 0; i < 12000; i++) append_placement(&blocks, 4, i, 0, 0, "sub", i);
    for (int i = 0; i < 12000; i++) append(&blocks, "0 FILE sub%d.ldr\n3 16 0 0 0 1 0 0 0 0 1\n", i);
    mk_ldraw_desc *plain = ldraw_desc(PLAIN), *optimized = ldraw_desc(OPTIMIZED);
    mk_vox_desc *voxels = vox_desc();
    ((mk_optimize_desc *)optimized->optimize)->separate_count = 0;
    REFUSED(mk_vox_load_bytes(scene, "a.vox", vox.bytes, vox.length, voxels, &error), mk_vox_load_file(scene, path_of("scene.vox"), voxels, &error))
    for (const buffer *file = &bricks; file; file = file == &bricks ? &blocks : NULL) {
        /* These run out among many small allocations. */
        may_fit = file == &blocks;
        REFUSED(mk_ldraw_load_bytes(scene, NULL, "a.mpd", file->bytes, file->length, plain, &error), mk_ldraw_load_sample(scene, plain, &error))
        REFUSED(mk_builder_open_bytes(edited, "a.mpd", file->bytes, file->length, &error), mk_builder_add_submodel(edited, "roof", &error))
    }
    may_fit = false;
    bricks.length = (size_t)(strchr((char *)bricks.bytes + bricks.length / 100, '\n') - (char *)bricks.bytes);
    REFUSED(mk_ldraw_load_bytes(scene, NULL, "a.ldr", bricks.bytes, bricks.length, optimized, &error), mk_ldraw_load_sample(scene, plain, &error))
    free(bricks.bytes), free(blocks.bytes), free(vox.bytes);
}

void try_under_a_memory_cap(void) {
    mk_mesh *mesh = sheet_mesh();
    mk_scene *scene = vox_scene();
    mk_options *unbounded = options();
    unbounded->max_vertices = 1 << 30;
    OK(mk_mesh_set_options(mesh, unbounded, &error));
    OK(mk_scene_set_options(scene, unbounded, &error));
    try_files(scene, builder());
    try_generators(mesh);
    try_edits(mesh);
    destroy_handles();
    forget_blocks();
}
