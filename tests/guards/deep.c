/* The deepest input that each limit allows, one level more, and long chains that have no limit.
 * All of it, and freeing it, must fit the small stack that the guards run on. */
#include "samples.h"

static mk_error error;

/* The deepest input succeeds, and all past it is refused. */
static void find_limit(const char *what, int32_t (*attempt)(int depth), int least, int beyond) {
    int deepest = least;
    for (int depth = least, refused = beyond + 1; depth > 0; depth = depth == least ? beyond : refused - deepest > 1 ? (deepest + refused) / 2 : 0) {
        trying("%s, %d deep", what, depth);
        int32_t status = attempt(depth);
        *(status == MK_OK ? &deepest : &refused) = depth;
        bool is_refusal = status == MK_ERROR_TOO_LARGE || status == MK_ERROR_PARSE || status == MK_ERROR_INVALID_ARGUMENT;
        if (status == MK_OK ? depth == beyond : !is_refusal || depth == least) fault("it gave %d: %s", status, error.message);
        calls_made++;
        destroy_handles();
        forget_blocks();
    }
}

/* What comes before and after x at each level. */
static const char *const *nesting;

static int32_t formula(int depth) {
    buffer source = {0};
    for (int i = 0; i < depth; i++) append(&source, "%s", nesting[0]);
    append(&source, "x");
    for (int i = 0; i < depth; i++) append(&source, "%s", nesting[1]);
    mk_surface_desc *desc = surface(MK_SURFACE_HEIGHT, false);
    desc->formula = text((char *)source.bytes), desc->parameter_count = 0;
    free(source.bytes);
    return mk_surface_build(empty_mesh(), desc, &error);
}

/* Submodels within submodels, or pieces within a part. */
static buffer nested(int depth, bool is_part) {
    buffer file = {0};
    for (int i = 0; i < depth; i++) {
        append(&file, "0 FILE sub%d.ldr\n%s", i, is_part && i ? "0 !LDRAW_ORG Part\n3 16 0 0 0 1 0 0 0 0 1\n" : "");
        append_placement(&file, 16, 0, -1, 0, i + 1 < depth ? "sub" : "brick-1x1.dat", i + 1 < depth ? i + 1 : -1);
    }
    return file;
}

static int32_t load(buffer file, int sort) {
    mk_scene *scene = empty_scene();
    mk_ldraw_desc *desc = ldraw_desc(sort);
    if (desc->optimize) ((mk_optimize_desc *)desc->optimize)->separate_count = 0;
    int32_t status = mk_ldraw_load_bytes(scene, NULL, "deep.mpd", file.bytes, file.length, desc, &error);
    free(file.bytes);
    digest_of_handles();
    return status;
}

static int32_t submodels(int depth) { return load(nested(depth, false), OPTIMIZED); }

static int32_t pieces(int depth) { return load(nested(depth, true), PLAIN); }

static int32_t edit_deeply(mk_builder *edited) {
    mk_builder_hit hit;
    int32_t status = mk_builder_pick(edited, rays_down(1), MK_NO_ITEM, &hit, sizeof hit, &error);
    status = status ? status : mk_builder_save(edited, MK_LDRAW_LDR, take_file, NULL, &error);
    return status ? status : mk_builder_load_model(edited, empty_scene(), &error);
}

static int32_t opened(int depth) {
    buffer file = nested(depth, false);
    mk_builder *edited = empty_builder();
    int32_t status = mk_builder_open_bytes(edited, "deep.mpd", file.bytes, file.length, &error);
    free(file.bytes);
    return status ? status : edit_deeply(edited);
}

static int32_t grouped(int depth) {
    uint32_t inner;
    mk_builder *edited = empty_builder();
    int32_t status = mk_builder_add(edited, "brick-1x1.dat", 4, pose(0, 0, 0), 0, &inner, &error);
    for (int i = 0; i < depth && status == MK_OK; i++) {
        char name[16];
        sprintf(name, "sub%d", i);
        status = mk_builder_group(edited, (uint32_t[]){inner}, 1, name, &inner, &error);
    }
    return status ? status : edit_deeply(edited);
}

static int32_t arranged(int depth) {
    size_t count = (size_t)depth;
    mk_builder_node *nodes = ROOM(mk_builder_node, count);
    const mk_transform *still = pose(0, 0, 0);
    for (int i = 0; i < depth; i++) nodes[i] = (mk_builder_node){i + 1 < depth ? "group" : "brick-1x1.dat", i - 1, i + 1 < depth, 4, 0, MK_NO_ITEM, 0, *still};
    mk_builder *edited = empty_builder();
    int32_t status = mk_builder_arrange(edited, nodes, count, 1, ROOM(uint32_t, count), &error);
    return status ? status : edit_deeply(edited);
}

static int32_t vox_graph(int depth) {
    buffer file = vox_file(1, 2, depth);
    int32_t status = mk_vox_load_bytes(empty_scene(), "deep.vox", file.bytes, file.length, vox_desc(), &error);
    free(file.bytes);
    digest_of_handles();
    return status;
}

/* A ribbon one cell wide makes the longest chains of neighbours. */
static void edit_a_ribbon(void) {
    trying("a long ribbon");
    is_large = true;
    mk_mesh *mesh = empty_mesh();
    mk_terrain_desc *desc = terrain(GRID);
    mk_weld_desc *weld = weld_desc();
    desc->rows = 1, desc->columns = 30000, desc->max_error = 0.001f, desc->island_size = 0, weld->distance = 1.5f;
    OK(mk_terrain_build(mesh, desc, &error));
    OK(mk_terrain_raycast(mesh, NULL, rays_down(1), ROOM(mk_hit, 1), 1, &error));
    OK(mk_mesh_unwrap(mesh, unwrap_desc(), NULL, 0, &error));
    OK(mk_mesh_simplify(mesh, simplify_desc(), NULL, &error));
    OK(mk_mesh_weld(mesh, weld, &error));
    is_large = false;
}

/* Items that come in order, each twice as far as the last for a while, would unbalance a tree. */
static void build_a_row(void) {
    trying("a long row of bricks");
    mk_builder *edited = empty_builder();
    mk_transform *placed = pose(0, 0, 0);
    for (int i = 0; i < 5000; i++) {
        placed->origin.x = i < 16 ? -0.008f * (float)(1 << i) : 0.008f * (float)i;
        OK(mk_builder_add(edited, "brick-1x1.dat", 4, placed, MK_LAST_STEP, NULL, &error));
    }
}

static void fill_a_worlds_corners(void) {
    trying("a world's far corners");
    mk_voxel_world *cells = empty_handle(WORLD);
    OK(mk_voxel_world_set(cells, -MK_VOXEL_REACH, -MK_VOXEL_REACH, -MK_VOXEL_REACH, 1, &error));
    OK(mk_voxel_world_set(cells, MK_VOXEL_REACH - 1, MK_VOXEL_REACH - 1, MK_VOXEL_REACH - 1, 1, &error));
    digest_of_handles();
}

void try_deep_input(void) {
    static const char *const nestings[][2] = {
        {"(", ")"}, {"sin(", ")"}, {"-", ""}, {"x^", ""}, {"min(z,", ")"}, {"z<0?z:", ""}, {"", "+z*x"}, {"", "*x"},
    };
    for (size_t i = 0; i < COUNT(nestings); i++) nesting = nestings[i], find_limit(nesting[nesting[0][0] == 0], formula, 20, 70000);
    find_limit("submodels", submodels, 150, 5000);
    find_limit("pieces of a part", pieces, 150, 5000);
    find_limit("a builder's file", opened, 150, 5000);
    find_limit("a builder's groups", grouped, 150, 5000);
    find_limit("a builder's hierarchy", arranged, 150, 5000);
    find_limit("a .vox graph", vox_graph, 400, 5000);
    edit_a_ribbon();
    build_a_row();
    fill_a_worlds_corners();
    destroy_handles();
    forget_blocks();
}
