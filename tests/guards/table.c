/* A good call of each function. The arguments are made anew for each trial; `error` is left out. */
#include "samples.h"

/* What api.h is written in. */
#define SIMPLE(name, kind, size) static const type type_##name __attribute__((unused)) = {#name, kind, size, NULL, 0};
#define MEMBER(holder, name, of, stars) {#name, &type_##of, stars, offsetof(holder, name), sizeof((holder *)0)->name}
#define CALL(name, ...)                                                     \
    static int32_t call_##name(const void *arguments, mk_error *error) {    \
        const name##_arguments *it = arguments;                             \
        return (void)error, name(__VA_ARGS__);                              \
    }
SIMPLE(void, RAW, 1) SIMPLE(char, TEXT, 1) SIMPLE(uint8_t, NARROW, 1) SIMPLE(uint16_t, NARROW, 2)
SIMPLE(int32_t, WORD, 4) SIMPLE(uint32_t, WORD, 4) SIMPLE(int64_t, WIDE, 8) SIMPLE(uint64_t, WIDE, 8)
SIMPLE(size_t, LENGTH, sizeof(size_t)) SIMPLE(float, FLOAT, 4)
#include "api.h"

static const char *wanted;
static bool has_row[COUNT(FUNCTIONS)];

static bool is_wanted(const char *name) {
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++) has_row[i] |= strcmp(FUNCTIONS[i], name) == 0;
    return strstr(name, wanted) != NULL;
}

#define ROW(is_long, name, ...) \
    if (is_wanted(#name))       \
        for (begin_trials(&function_##name, is_long); has_trials();) make_trial(&(name##_arguments){__VA_ARGS__})
#define QUICK(...) ROW(false, __VA_ARGS__)
/* Its work grows with its input, so it is tried on the large samples too. */
#define LONG(...) ROW(true, __VA_ARGS__)
/* A call that gives no status. */
#define BARE(name, call) if (is_wanted(#name)) trying(#name), call

/* The arguments for a struct that can grow, for a list, and for the values that a ray passes. */
#define STRUCT(type) ROOM(type, 1), sizeof(type)
#define LIST(type, capacity) ROOM(type, capacity), capacity, ROOM(size_t, 1)
#define PASSABLE counting(SIZED(1u, 2000u), 3), SIZED(1u, 2000u)
#define NAME ROOM(const char *, 1)
#define BRICK text("brick-1x1.dat")
#define MANY SIZED(16u, 200000u)

static void try_handles_and_defaults(void) {
    BARE(mk_abi_version, CHECK(mk_abi_version() == MK_ABI_VERSION));
    BARE(mk_mesh_create, mk_mesh_destroy(mk_mesh_create()));
    BARE(mk_scene_create, mk_scene_destroy(mk_scene_create()));
    BARE(mk_voxel_world_create, mk_voxel_world_destroy(mk_voxel_world_create()));
    BARE(mk_mesh_destroy, mk_mesh_destroy(NULL));
    BARE(mk_scene_destroy, mk_scene_destroy(NULL));
    BARE(mk_voxel_world_destroy, mk_voxel_world_destroy(NULL));
    BARE(mk_builder_destroy, mk_builder_destroy(NULL));
    BARE(mk_ldraw_library_destroy, mk_ldraw_library_destroy(NULL));
    QUICK(mk_space_init, STRUCT(mk_space), MK_SPACE_UNREAL);
    QUICK(mk_options_init, STRUCT(mk_options));
    QUICK(mk_terrain_desc_init, STRUCT(mk_terrain_desc));
    QUICK(mk_surface_desc_init, STRUCT(mk_surface_desc));
    QUICK(mk_pipe_desc_init, STRUCT(mk_pipe_desc));
    QUICK(mk_pipe_site_init, STRUCT(mk_pipe_site));
    QUICK(mk_voxel_grid_init, STRUCT(mk_voxel_grid));
    QUICK(mk_voxel_desc_init, STRUCT(mk_voxel_desc));
    QUICK(mk_vox_desc_init, STRUCT(mk_vox_desc));
    QUICK(mk_ldraw_desc_init, STRUCT(mk_ldraw_desc));
    QUICK(mk_optimize_desc_init, STRUCT(mk_optimize_desc));
    QUICK(mk_weld_desc_init, STRUCT(mk_weld_desc));
    QUICK(mk_simplify_desc_init, STRUCT(mk_simplify_desc));
    QUICK(mk_unwrap_desc_init, STRUCT(mk_unwrap_desc));
}

static void try_meshes(void) {
    QUICK(mk_mesh_set_options, sheet_mesh(), options());
    QUICK(mk_mesh_get_info, sheet_mesh(), STRUCT(mk_mesh_info));
    QUICK(mk_mesh_get_submesh, sheet_mesh(), 0, STRUCT(mk_submesh));
    QUICK(mk_mesh_get_warning, sheet_mesh(), 0, NAME);
    LONG(mk_mesh_write, sheet_mesh(), streams(false), 3);
    LONG(mk_mesh_read, sheet_mesh(), streams(true), 3, sheet_info().vertex_count, sheet_info().index_count);
    LONG(mk_mesh_set_submeshes, sheet_mesh(), lend((uint32_t[]){3, sheet_info().index_count - 3}, 8), 2);
    LONG(mk_mesh_weld, terrain_mesh(FACETS), weld_desc());
    LONG(mk_mesh_simplify, sheet_mesh(), simplify_desc(), ROOM(float, 1));
    LONG(mk_mesh_unwrap, sheet_mesh(), unwrap_desc(), STRUCT(mk_atlas));
    LONG(mk_mesh_unwrap, voxel_mesh(), unwrap_desc(), STRUCT(mk_atlas));
}

static void try_generators(void) {
    for (int sort = GRID; sort <= MAPPED; sort++) {
        LONG(mk_terrain_build, sheet_mesh(), terrain(sort));
        LONG(mk_terrain_sample, terrain_mesh(sort), pose(0, 0, 0), (mk_vec3 *)floats(6), ROOM(mk_hit, 2), 2);
        LONG(mk_terrain_raycast, terrain_mesh(sort), pose(0, 0, 0), rays_down(2), ROOM(mk_hit, 2), 2);
    }
    LONG(mk_terrain_get_heights, sheet_mesh(), terrain(GRID), ROOM(float, SIZED(25u, 160801u)), SIZED(25u, 160801u));
    for (uint32_t which = MK_SURFACE_HEIGHT; which <= MK_SURFACE_DISPLACEMENT; which++) {
        LONG(mk_surface_build, sheet_mesh(), surface(which, false));
        LONG(mk_surface_build, sheet_mesh(), surface(which, true));
    }
    QUICK(mk_surface_get_parameters, MK_SURFACE_HEIGHT, text("a * x + t"), ROOM(char, 4), 4);
    for (int ground = CALLED; ground <= ANSWERED; ground++) LONG(mk_pipe_build, sheet_mesh(), pipes(), PIPES, site(ground));
    LONG(mk_pipe_get_rays, sheet_mesh(), pipes(), PIPES, site(CALLED), LIST(mk_ray, SIZED(500u, 200000u)));
    QUICK(mk_pipe_get_length, pipe_mesh(), 1, ROOM(float, 1));
    LONG(mk_pipe_sample, pipe_mesh(), 0, floats(2), ROOM(mk_pipe_station, 2), 2);
    LONG(mk_voxel_build, sheet_mesh(), voxel_grid(), voxel_desc(true));
    LONG(mk_voxel_build, sheet_mesh(), voxel_grid(), voxel_desc(false));
    LONG(mk_voxel_get_boxes, voxel_grid(), PASSABLE, LIST(mk_voxel_box, 2 * MANY));
}

static void try_worlds(void) {
#define REGION ONE(mk_voxel_box, {1, 1, 1}, {CELLS, CELLS, SIZED(2, 300)})
#define ORIGIN ONE(mk_int3, 0, 0, 0)
    const mk_voxel_stratum strata[] = {{1, 2}, {0, 3}};
    QUICK(mk_voxel_world_set_budget, world(), 1 << 20);
    QUICK(mk_voxel_world_get_info, world(), STRUCT(mk_voxel_world_info));
    QUICK(mk_voxel_world_get_bounds, world(), ROOM(mk_voxel_box, 1));
    QUICK(mk_voxel_world_get, world(), 1, 1, 1, ROOM(uint32_t, 1));
    LONG(mk_voxel_world_set, world(), 1, 1, 1, 9);
    LONG(mk_voxel_world_fill_box, world(), REGION, 9);
    LONG(mk_voxel_world_fill_sphere, world(), ONE(mk_vec3, 9, 9, 9), SIZED(2, 150), 9);
    LONG(mk_voxel_world_fill_heights, world(), ORIGIN, SIDE, SIDE, floats(SIZED(16u, 160000u)), SIZED(16u, 160000u), LEND(strata), 2);
    LONG(mk_voxel_world_write, world(), ONE(mk_int3, 1, 1, 1), voxel_grid());
    QUICK(mk_voxel_world_read, world(), REGION, ROOM(uint16_t, 18), 18);
    LONG(mk_voxel_world_clear, world());
    LONG(mk_voxel_world_save, world(), take_file, NULL);
    LONG(mk_voxel_world_save_file, world(), path_of("saved"));
    LONG(mk_voxel_world_load_bytes, world(), BYTES("world"));
    LONG(mk_voxel_world_load_file, world(), path_of("world"));
    LONG(mk_voxel_world_take_changed, world(), LIST(mk_int3, MANY));
    LONG(mk_voxel_world_get_chunks, world(), LIST(mk_int3, MANY));
    LONG(mk_voxel_world_build_chunk, world(), ORIGIN, voxel_desc(true), sheet_mesh());
    LONG(mk_voxel_world_get_chunk_boxes, world(), ORIGIN, PASSABLE, LIST(mk_voxel_box, 2 * MANY));
    LONG(mk_voxel_world_raycast, world(), rays_down(1), 99, PASSABLE, STRUCT(mk_voxel_hit));
}

static void try_scenes(void) {
    LONG(mk_vox_load_bytes, small_scene(), text("scene.vox"), BYTES("scene.vox"), vox_desc());
    LONG(mk_vox_load_file, small_scene(), path_of("scene.vox"), vox_desc());
    LONG(mk_ldraw_load_bytes, small_scene(), library(), text("model.mpd"), BYTES("model.mpd"), ldraw_desc(OPTIMIZED));
    LONG(mk_ldraw_load_bytes, small_scene(), NULL, text("pack.zip"), BYTES("pack.zip"), ldraw_desc(PLAIN));
    LONG(mk_ldraw_load_file, small_scene(), library(), path_of("model.mpd"), ldraw_desc(COARSE));
    LONG(mk_ldraw_pack_file, small_scene(), library(), path_of("model.mpd"), ldraw_desc(PLAIN), take_file, NULL);
    QUICK(mk_ldraw_load_sample, small_scene(), ldraw_desc(PLAIN));
    QUICK(mk_scene_set_options, vox_scene(), options());
    QUICK(mk_scene_get_info, vox_scene(), STRUCT(mk_scene_info));
    QUICK(mk_scene_get_node, vox_scene(), 0, STRUCT(mk_node));
    QUICK(mk_scene_get_material, vox_scene(), 0, STRUCT(mk_material));
    QUICK(mk_scene_get_texture, vox_scene(), 0, STRUCT(mk_texture));
    QUICK(mk_scene_get_layer, vox_scene(), 0, STRUCT(mk_layer));
    QUICK(mk_scene_get_track, vox_scene(), 0, STRUCT(mk_track));
    QUICK(mk_scene_get_key, vox_scene(), 0, 1, STRUCT(mk_key));
    QUICK(mk_scene_get_mesh, vox_scene(), 0, sheet_mesh(), NAME);
    QUICK(mk_scene_get_warning, ldraw_scene(PLAIN), 0, NAME);
    QUICK(mk_scene_get_missing, ldraw_scene(PLAIN), 0, NAME);
    QUICK(mk_scene_get_source, ldraw_scene(PLAIN), 0, STRUCT(mk_source));
    QUICK(mk_scene_get_part_line, ldraw_scene(PLAIN), 0, STRUCT(mk_part_line));
    QUICK(mk_scene_get_origin, ldraw_scene(PLAIN), 1, STRUCT(mk_node_origin));
    QUICK(mk_scene_get_collider, ldraw_scene(OPTIMIZED), 0, STRUCT(mk_collider));
    LONG(mk_scene_flatten, ldraw_scene(PLAIN), sheet_mesh());
    LONG(mk_scene_flatten, vox_scene(), sheet_mesh());
    LONG(mk_scene_flatten_group, ldraw_scene(PLAIN), 0, sheet_mesh());
    LONG(mk_scene_unwrap, ldraw_scene(PLAIN), unwrap_desc(), STRUCT(mk_atlas));
    LONG(mk_scene_draw_thumbnail, ldraw_scene(PLAIN), SIZED(2, 128), ROOM(uint8_t, SIZED(16u, 65536u)), SIZED(16u, 65536u));
}

static void try_libraries(void) {
#define OPENED ROOM(mk_ldraw_library *, 1)
    LONG(mk_ldraw_library_open, path_of("ldraw"), OPENED);
    LONG(mk_ldraw_library_open, path_of("pack.zip"), OPENED);
    LONG(mk_ldraw_library_open_bytes, BYTES("pack.zip"), OPENED);
    LONG(mk_ldraw_library_open_reader, text("samples"), read_part, NULL, OPENED);
    QUICK(mk_ldraw_library_open_builtin, OPENED);
    QUICK(mk_ldraw_library_open_installed, OPENED);
    QUICK(mk_ldraw_library_get_name, library(), NAME);
    LONG(mk_ldraw_library_read_catalog, library(), options());
    LONG(mk_ldraw_library_search, library(), text("box"), text("Box"), LIST(uint32_t, MANY));
    QUICK(mk_ldraw_library_get_part, library(), 0, STRUCT(mk_ldraw_part));
    QUICK(mk_ldraw_library_get_categories, library(), LIST(const char *, 16));
    LONG(mk_ldraw_library_get_colors, library(), LIST(uint32_t, SIZED(200u, 2000u)));
    QUICK(mk_ldraw_library_get_material, library(), 4, STRUCT(mk_material));
}

static void try_builders(void) {
#define ITEM ROOM(uint32_t, 1)
#define ABOVE pose(0, 0.0192f, 0)
    QUICK(mk_builder_create, library(), ldraw_desc(PLAIN), ROOM(mk_builder *, 1));
    QUICK(mk_builder_set_options, builder(), options());
    QUICK(mk_builder_set_strict, builder(), 0);
    LONG(mk_builder_open_bytes, builder(), text("model.mpd"), BYTES("model.mpd"));
    LONG(mk_builder_open_file, builder(), path_of("pack.zip"));
    LONG(mk_builder_save, builder(), MK_LDRAW_LDR, take_file, NULL);
    LONG(mk_builder_save_file, builder(), path_of("saved.mpd"));
    LONG(mk_builder_load_model, builder(), small_scene());
    LONG(mk_builder_load_part, builder(), BRICK, 4, small_scene());
    QUICK(mk_builder_get_info, builder(), STRUCT(mk_builder_info));
    QUICK(mk_builder_get_warning, builder(), 0, NAME);
    QUICK(mk_builder_get_current, builder(), NAME);
    QUICK(mk_builder_get_item, builder(), item(), STRUCT(mk_builder_item));
    LONG(mk_builder_get_submodels, builder(), LIST(const char *, MANY));
    LONG(mk_builder_get_items, builder(), LIST(uint32_t, MANY));
    LONG(mk_builder_take_changed, builder(), LIST(uint32_t, MANY));
    LONG(mk_builder_add, builder(), BRICK, 4, ABOVE, MK_LAST_STEP, ITEM);
    LONG(mk_builder_set_pose, builder(), item(), ABOVE);
    QUICK(mk_builder_set_color, builder(), item(), 2);
    LONG(mk_builder_set_step, builder(), item(), SIZED(1, 5000));
    QUICK(mk_builder_remove, builder(), item());
    QUICK(mk_builder_add_comment, builder(), text("A tower"), 0);
    LONG(mk_builder_insert_step, builder(), 1);
    LONG(mk_builder_remove_step, builder(), 1);
    LONG(mk_builder_add_submodel, builder(), text("roof"));
    LONG(mk_builder_group, builder(), counting(SIZED(2u, 1500u), item()), SIZED(2u, 1500u), text("tower"), ITEM);
    LONG(mk_builder_enter, builder(), text("sub0.ldr"));
    LONG(mk_builder_arrange, builder(), builder_nodes(), NODES, 1, ROOM(uint32_t, NODES));
    QUICK(mk_builder_begin_undo_group, builder());
    QUICK(mk_builder_end_undo_group, builder_in_group());
    LONG(mk_builder_undo, builder(), ROOM(uint32_t, 1));
    LONG(mk_builder_redo, builder(), ROOM(uint32_t, 1));
    QUICK(mk_builder_clear_history, builder());
    LONG(mk_builder_pick, builder(), rays_down(1), MK_NO_ITEM, STRUCT(mk_builder_hit));
    LONG(mk_builder_snap, builder(), BRICK, ABOVE, SIZED(0.004f, 0.4f), MK_NO_ITEM, STRUCT(mk_builder_fit));
    QUICK(mk_builder_snap_to_ray, builder(), BRICK, rays_down(1), ABOVE, MK_NO_ITEM, STRUCT(mk_builder_fit));
    QUICK(mk_builder_find_collision, builder(), BRICK, pose(0, 0, 0), MK_NO_ITEM, ITEM);
    QUICK(mk_builder_get_connections, builder(), item(), LIST(mk_builder_connection, 4));
}

void try_each_function(const char *filter) {
    wanted = filter;
    try_handles_and_defaults();
    try_meshes();
    try_generators();
    try_worlds();
    try_scenes();
    try_libraries();
    try_builders();
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++)
        if (!has_row[i]) trying("%s", FUNCTIONS[i]), fault("tests/guards/table.c has no call of it");
}
