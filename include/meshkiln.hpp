// meshkiln for C++17: owners for the handles of meshkiln.h, which is the reference. MIT licence.
// Nothing here throws or allocates, so it suits engines that are built without exceptions.
// Where a description points at a mesh, as a site's `terrain` does, give it `mesh.get()`.
#ifndef MESHKILN_HPP
#define MESHKILN_HPP

#include <initializer_list>
#include <memory>

#include "meshkiln.h"

namespace meshkiln {

/// How a call went. True if it succeeded.
class [[nodiscard]] Status {
  public:
    /// Calls a C function whose last argument is the error.
    template <class... Parameters, class... Arguments>
    explicit Status(int32_t (*function)(Parameters...), Arguments... arguments) {
        function(arguments..., &error_);
    }

    explicit operator bool() const { return error_.code == MK_OK; }
    int32_t code() const { return error_.code; }
    const char *message() const { return error_.message; }
    const mk_error &error() const { return error_; }

  private:
    mk_error error_;
};

namespace detail {

template <class Struct> Struct with_defaults(int32_t (*init)(Struct *, size_t)) {
    Struct value;
    init(&value, sizeof value);
    return value;
}

template <class Handle, class Info> Info info(int32_t (*get)(const Handle *, Info *, size_t), const Handle *handle) {
    Info value{};
    get(handle, &value, sizeof value);
    return value;
}

struct Destroy {
    void operator()(mk_mesh *mesh) const { mk_mesh_destroy(mesh); }
    void operator()(mk_scene *scene) const { mk_scene_destroy(scene); }
    void operator()(mk_voxel_world *world) const { mk_voxel_world_destroy(world); }
    void operator()(mk_ldraw_library *library) const { mk_ldraw_library_destroy(library); }
    void operator()(mk_builder *builder) const { mk_builder_destroy(builder); }
};

/// Calls a C function that makes a handle, which then takes the place of `owner`'s.
template <class Handle, class Make, class... Arguments>
Status replace(std::unique_ptr<Handle, Destroy> &owner, Make function, Arguments... arguments) {
    Handle *made = nullptr;
    Status status(function, arguments..., &made);
    if (status) owner.reset(made);
    return status;
}

} // namespace detail

// Descriptions, with their defaults.
inline mk_options options() { return detail::with_defaults(mk_options_init); }
inline mk_pipe_desc pipe_desc() { return detail::with_defaults(mk_pipe_desc_init); }
inline mk_pipe_site pipe_site() { return detail::with_defaults(mk_pipe_site_init); }
inline mk_surface_desc surface_desc() { return detail::with_defaults(mk_surface_desc_init); }
inline mk_terrain_desc terrain_desc() { return detail::with_defaults(mk_terrain_desc_init); }
inline mk_voxel_grid voxel_grid() { return detail::with_defaults(mk_voxel_grid_init); }
inline mk_voxel_desc voxel_desc() { return detail::with_defaults(mk_voxel_desc_init); }
inline mk_unwrap_desc unwrap_desc() { return detail::with_defaults(mk_unwrap_desc_init); }
inline mk_vox_desc vox_desc() { return detail::with_defaults(mk_vox_desc_init); }
inline mk_weld_desc weld_desc() { return detail::with_defaults(mk_weld_desc_init); }
inline mk_simplify_desc simplify_desc() { return detail::with_defaults(mk_simplify_desc_init); }
inline mk_ldraw_desc ldraw_desc() { return detail::with_defaults(mk_ldraw_desc_init); }
inline mk_optimize_desc optimize_desc() { return detail::with_defaults(mk_optimize_desc_init); }

/// An MK_SPACE_ preset. Any other number gives a space that `set_options` refuses.
inline mk_space space(uint32_t preset) {
    mk_space value{};
    mk_space_init(&value, sizeof value, preset);
    return value;
}

inline Status surface_parameters(uint32_t kind, const char *formula, char *names, size_t capacity) {
    return Status(mk_surface_get_parameters, kind, formula, names, capacity);
}

inline Status voxel_boxes(const mk_voxel_grid &grid, mk_voxel_box *boxes, size_t capacity, size_t &count,
                          const uint32_t *passable = nullptr, size_t passable_count = 0) {
    return Status(mk_voxel_get_boxes, &grid, passable, passable_count, boxes, capacity, &count);
}

/// Owns a mk_mesh. It moves, and does not copy.
class Mesh {
  public:
    mk_mesh *get() const { return handle_.get(); }

    Status set_options(const mk_options &options) { return Status(mk_mesh_set_options, get(), &options); }

    Status build(const mk_pipe_desc &desc, const mk_pipe_site &site = pipe_site()) { return build(&desc, 1, site); }
    Status build(const mk_pipe_desc *descs, size_t count, const mk_pipe_site &site = pipe_site()) {
        return Status(mk_pipe_build, get(), descs, count, &site);
    }
    Status build(const mk_surface_desc &desc) { return Status(mk_surface_build, get(), &desc); }
    Status build(const mk_terrain_desc &desc) { return Status(mk_terrain_build, get(), &desc); }
    Status build(const mk_voxel_grid &grid, const mk_voxel_desc &desc = voxel_desc()) {
        return Status(mk_voxel_build, get(), &grid, &desc);
    }

    /// Zeros, if the mesh was moved from or is being built.
    mk_mesh_info info() const { return detail::info(mk_mesh_get_info, get()); }

    Status submesh(uint32_t index, mk_submesh &out) const {
        return Status(mk_mesh_get_submesh, get(), index, &out, sizeof out);
    }

    Status warning(uint32_t index, const char *&out) const { return Status(mk_mesh_get_warning, get(), index, &out); }

    Status write(const mk_stream *streams, size_t count) const { return Status(mk_mesh_write, get(), streams, count); }
    Status write(std::initializer_list<mk_stream> streams) const { return write(streams.begin(), streams.size()); }

    Status read(const mk_stream *streams, size_t count, uint32_t vertex_count, uint32_t index_count) {
        return Status(mk_mesh_read, get(), streams, count, vertex_count, index_count);
    }

    Status read(std::initializer_list<mk_stream> streams, uint32_t vertex_count, uint32_t index_count) {
        return read(streams.begin(), streams.size(), vertex_count, index_count);
    }

    Status unwrap(const mk_unwrap_desc &desc = unwrap_desc(), mk_atlas *atlas = nullptr) {
        return Status(mk_mesh_unwrap, get(), &desc, atlas, sizeof *atlas);
    }

    Status set_submeshes(const uint32_t *index_counts, size_t count) {
        return Status(mk_mesh_set_submeshes, get(), index_counts, count);
    }

    Status weld(const mk_weld_desc &desc = weld_desc()) { return Status(mk_mesh_weld, get(), &desc); }

    Status simplify(const mk_simplify_desc &desc = simplify_desc(), float *deviation = nullptr) {
        return Status(mk_mesh_simplify, get(), &desc, deviation);
    }

    Status pipe_rays(const mk_pipe_desc *descs, size_t count, mk_ray *rays, size_t capacity, size_t &ray_count,
                     const mk_pipe_site &site = pipe_site()) {
        return Status(mk_pipe_get_rays, get(), descs, count, &site, rays, capacity, &ray_count);
    }

    Status pipe_length(uint32_t pipe, float &out) const { return Status(mk_pipe_get_length, get(), pipe, &out); }

    Status sample_pipe(uint32_t pipe, const float *distances, mk_pipe_station *stations, size_t count) const {
        return Status(mk_pipe_sample, get(), pipe, distances, stations, count);
    }

    Status terrain_heights(const mk_terrain_desc &desc, float *heights, size_t capacity) {
        return Status(mk_terrain_get_heights, get(), &desc, heights, capacity);
    }

    Status sample_terrain(const mk_vec3 *points, mk_hit *hits, size_t count,
                          const mk_transform *local_to_world = nullptr) const {
        return Status(mk_terrain_sample, get(), local_to_world, points, hits, count);
    }

    Status raycast_terrain(const mk_ray *rays, mk_hit *hits, size_t count,
                           const mk_transform *local_to_world = nullptr) const {
        return Status(mk_terrain_raycast, get(), local_to_world, rays, hits, count);
    }

  private:
    std::unique_ptr<mk_mesh, detail::Destroy> handle_{mk_mesh_create()};
};

/// Owns a mk_voxel_world. It moves, and does not copy.
class VoxelWorld {
  public:
    mk_voxel_world *get() const { return handle_.get(); }

    Status set_budget(size_t bytes) { return Status(mk_voxel_world_set_budget, get(), bytes); }

    /// Zeros, if the world was moved from or is being edited.
    mk_voxel_world_info info() const { return detail::info(mk_voxel_world_get_info, get()); }

    Status bounds(mk_voxel_box &out) const { return Status(mk_voxel_world_get_bounds, get(), &out); }

    Status value(mk_int3 cell, uint32_t &out) const {
        return Status(mk_voxel_world_get, get(), cell.x, cell.y, cell.z, &out);
    }

    Status set(mk_int3 cell, uint32_t value) { return Status(mk_voxel_world_set, get(), cell.x, cell.y, cell.z, value); }
    Status fill_box(mk_voxel_box region, uint32_t value) { return Status(mk_voxel_world_fill_box, get(), &region, value); }

    Status fill_sphere(mk_vec3 center, float radius, uint32_t value) {
        return Status(mk_voxel_world_fill_sphere, get(), &center, radius, value);
    }

    Status fill_heights(mk_int3 origin, int32_t columns, int32_t rows, const float *heights, size_t height_count,
                        const mk_voxel_stratum *strata, size_t stratum_count) {
        return Status(mk_voxel_world_fill_heights, get(), &origin, columns, rows, heights, height_count, strata,
                      stratum_count);
    }

    Status write(mk_int3 origin, const mk_voxel_grid &grid) { return Status(mk_voxel_world_write, get(), &origin, &grid); }

    Status read(mk_voxel_box region, uint16_t *cells, size_t count) const {
        return Status(mk_voxel_world_read, get(), &region, cells, count);
    }

    Status clear() { return Status(mk_voxel_world_clear, get()); }

    Status take_changed(mk_int3 *chunks, size_t capacity, size_t &count) {
        return Status(mk_voxel_world_take_changed, get(), chunks, capacity, &count);
    }

    Status chunks(mk_int3 *out, size_t capacity, size_t &count) const {
        return Status(mk_voxel_world_get_chunks, get(), out, capacity, &count);
    }

    Status build_chunk(mk_int3 chunk, Mesh &out, const mk_voxel_desc &desc = voxel_desc()) const {
        return Status(mk_voxel_world_build_chunk, get(), &chunk, &desc, out.get());
    }

    Status chunk_boxes(mk_int3 chunk, mk_voxel_box *boxes, size_t capacity, size_t &count,
                       const uint32_t *passable = nullptr, size_t passable_count = 0) const {
        return Status(mk_voxel_world_get_chunk_boxes, get(), &chunk, passable, passable_count, boxes, capacity, &count);
    }

    Status raycast(mk_ray ray, float max_distance, mk_voxel_hit &hit, const uint32_t *passable = nullptr,
                   size_t passable_count = 0) const {
        return Status(mk_voxel_world_raycast, get(), &ray, max_distance, passable, passable_count, &hit, sizeof hit);
    }

    Status save(const char *path) const { return Status(mk_voxel_world_save_file, get(), path); }
    Status save(mk_write_fn writer, void *user) const { return Status(mk_voxel_world_save, get(), writer, user); }
    Status load(const char *path) { return Status(mk_voxel_world_load_file, get(), path); }
    Status load(const uint8_t *bytes, size_t length) { return Status(mk_voxel_world_load_bytes, get(), bytes, length); }

  private:
    std::unique_ptr<mk_voxel_world, detail::Destroy> handle_{mk_voxel_world_create()};
};

/// Owns a mk_ldraw_library. Until one is opened, it stands for the built-in bricks, and cannot be searched.
class LdrawLibrary {
  public:
    mk_ldraw_library *get() const { return handle_.get(); }

    Status open(const char *path) { return detail::replace(handle_, mk_ldraw_library_open, path); }
    Status open(const uint8_t *zip, size_t length) { return detail::replace(handle_, mk_ldraw_library_open_bytes, zip, length); }
    /// If none is installed, it succeeds and stands for the built-in bricks.
    Status open_installed() { return detail::replace(handle_, mk_ldraw_library_open_installed); }
    Status open_builtin() { return detail::replace(handle_, mk_ldraw_library_open_builtin); }
    Status open(const char *name, mk_read_fn read, void *user) {
        return detail::replace(handle_, mk_ldraw_library_open_reader, name, read, user);
    }

    Status name(const char *&out) const { return Status(mk_ldraw_library_get_name, get(), &out); }
    Status read_catalog(const mk_options &how = options()) const { return Status(mk_ldraw_library_read_catalog, get(), &how); }

    Status search(const char *query, uint32_t *parts, size_t capacity, size_t &count, const char *category = nullptr) const {
        return Status(mk_ldraw_library_search, get(), query, category, parts, capacity, &count);
    }

    Status part(uint32_t index, mk_ldraw_part &out) const {
        return Status(mk_ldraw_library_get_part, get(), index, &out, sizeof out);
    }

    Status categories(const char **out, size_t capacity, size_t &count) const {
        return Status(mk_ldraw_library_get_categories, get(), out, capacity, &count);
    }

    Status colors(uint32_t *codes, size_t capacity, size_t &count) const {
        return Status(mk_ldraw_library_get_colors, get(), codes, capacity, &count);
    }

    Status material(uint32_t code, mk_material &out) const {
        return Status(mk_ldraw_library_get_material, get(), code, &out, sizeof out);
    }

  private:
    std::unique_ptr<mk_ldraw_library, detail::Destroy> handle_;
};

/// Owns a mk_scene. It moves, and does not copy.
class Scene {
  public:
    mk_scene *get() const { return handle_.get(); }

    Status set_options(const mk_options &options) { return Status(mk_scene_set_options, get(), &options); }

    Status load_vox(const char *path, const mk_vox_desc &desc = vox_desc()) {
        return Status(mk_vox_load_file, get(), path, &desc);
    }

    Status load_vox(const char *name, const uint8_t *bytes, size_t length, const mk_vox_desc &desc = vox_desc()) {
        return Status(mk_vox_load_bytes, get(), name, bytes, length, &desc);
    }

    Status load_ldraw(const LdrawLibrary &library, const char *path, const mk_ldraw_desc &desc = ldraw_desc()) {
        return Status(mk_ldraw_load_file, get(), library.get(), path, &desc);
    }

    Status load_ldraw(const LdrawLibrary &library, const char *name, const uint8_t *bytes, size_t length,
                      const mk_ldraw_desc &desc = ldraw_desc()) {
        return Status(mk_ldraw_load_bytes, get(), library.get(), name, bytes, length, &desc);
    }

    Status pack_ldraw(const LdrawLibrary &library, const char *path, mk_write_fn write, void *user,
                      const mk_ldraw_desc &desc = ldraw_desc()) {
        return Status(mk_ldraw_pack_file, get(), library.get(), path, &desc, write, user);
    }

    Status load_ldraw_sample(const mk_ldraw_desc &desc = ldraw_desc()) {
        return Status(mk_ldraw_load_sample, get(), &desc);
    }

    /// Zeros, if the scene was moved from or is being loaded.
    mk_scene_info info() const { return detail::info(mk_scene_get_info, get()); }

    Status node(uint32_t index, mk_node &out) const { return Status(mk_scene_get_node, get(), index, &out, sizeof out); }

    Status mesh(uint32_t index, Mesh &out, const char **name = nullptr) const {
        return Status(mk_scene_get_mesh, get(), index, out.get(), name);
    }

    Status material(uint32_t index, mk_material &out) const {
        return Status(mk_scene_get_material, get(), index, &out, sizeof out);
    }

    Status texture(uint32_t index, mk_texture &out) const {
        return Status(mk_scene_get_texture, get(), index, &out, sizeof out);
    }

    Status layer(uint32_t index, mk_layer &out) const { return Status(mk_scene_get_layer, get(), index, &out, sizeof out); }
    Status track(uint32_t index, mk_track &out) const { return Status(mk_scene_get_track, get(), index, &out, sizeof out); }

    Status key(uint32_t track, uint32_t index, mk_key &out) const {
        return Status(mk_scene_get_key, get(), track, index, &out, sizeof out);
    }

    Status collider(uint32_t index, mk_collider &out) const {
        return Status(mk_scene_get_collider, get(), index, &out, sizeof out);
    }

    Status warning(uint32_t index, const char *&out) const { return Status(mk_scene_get_warning, get(), index, &out); }
    Status missing(uint32_t index, const char *&out) const { return Status(mk_scene_get_missing, get(), index, &out); }

    Status source(uint32_t index, mk_source &out) const {
        return Status(mk_scene_get_source, get(), index, &out, sizeof out);
    }

    Status part_line(uint32_t index, mk_part_line &out) const {
        return Status(mk_scene_get_part_line, get(), index, &out, sizeof out);
    }

    Status origin(uint32_t node, mk_node_origin &out) const {
        return Status(mk_scene_get_origin, get(), node, &out, sizeof out);
    }

    Status draw_thumbnail(uint32_t side, uint8_t *pixels, size_t capacity) const {
        return Status(mk_scene_draw_thumbnail, get(), side, pixels, capacity);
    }

    Status unwrap(const mk_unwrap_desc &desc = unwrap_desc(), mk_atlas *atlas = nullptr) {
        return Status(mk_scene_unwrap, get(), &desc, atlas, sizeof *atlas);
    }

    Status flatten_group(uint32_t node, Mesh &out) const { return Status(mk_scene_flatten_group, get(), node, out.get()); }
    Status flatten(Mesh &out) const { return Status(mk_scene_flatten, get(), out.get()); }

  private:
    std::unique_ptr<mk_scene, detail::Destroy> handle_{mk_scene_create()};
};

/// Owns a mk_builder, from `create` on. It moves, and does not copy.
class Builder {
  public:
    mk_builder *get() const { return handle_.get(); }

    Status create(const LdrawLibrary &library = {}, const mk_ldraw_desc &desc = ldraw_desc()) {
        return detail::replace(handle_, mk_builder_create, library.get(), &desc);
    }

    Status set_options(const mk_options &options) { return Status(mk_builder_set_options, get(), &options); }
    Status set_strict(bool is_strict) { return Status(mk_builder_set_strict, get(), uint32_t{is_strict}); }

    Status open(const char *path) { return Status(mk_builder_open_file, get(), path); }
    Status open(const char *name, const uint8_t *bytes, size_t length) {
        return Status(mk_builder_open_bytes, get(), name, bytes, length);
    }

    Status save(const char *path) const { return Status(mk_builder_save_file, get(), path); }
    Status save(uint32_t format, mk_write_fn write, void *user) const {
        return Status(mk_builder_save, get(), format, write, user);
    }

    /// Zeros, if there is no builder or it is being edited.
    mk_builder_info info() const { return detail::info(mk_builder_get_info, get()); }

    Status warning(uint32_t index, const char *&out) const { return Status(mk_builder_get_warning, get(), index, &out); }
    Status current(const char *&name) const { return Status(mk_builder_get_current, get(), &name); }

    Status submodels(const char **names, size_t capacity, size_t &count) const {
        return Status(mk_builder_get_submodels, get(), names, capacity, &count);
    }

    Status items(uint32_t *out, size_t capacity, size_t &count) const {
        return Status(mk_builder_get_items, get(), out, capacity, &count);
    }

    Status item(uint32_t id, mk_builder_item &out) const { return Status(mk_builder_get_item, get(), id, &out, sizeof out); }

    Status take_changed(uint32_t *out, size_t capacity, size_t &count) {
        return Status(mk_builder_take_changed, get(), out, capacity, &count);
    }

    Status load_part(const char *name, uint32_t color, Scene &out) const {
        return Status(mk_builder_load_part, get(), name, color, out.get());
    }

    Status load_model(Scene &out) const { return Status(mk_builder_load_model, get(), out.get()); }

    Status add(const char *name, uint32_t color, const mk_transform &pose, uint32_t *id = nullptr, uint32_t step = MK_LAST_STEP) {
        return Status(mk_builder_add, get(), name, color, &pose, step, id);
    }

    Status set_pose(uint32_t id, const mk_transform &pose) { return Status(mk_builder_set_pose, get(), id, &pose); }
    Status set_color(uint32_t id, uint32_t color) { return Status(mk_builder_set_color, get(), id, color); }
    Status set_step(uint32_t id, uint32_t step) { return Status(mk_builder_set_step, get(), id, step); }
    Status remove(uint32_t id) { return Status(mk_builder_remove, get(), id); }
    Status add_comment(const char *text, uint32_t step = MK_LAST_STEP) { return Status(mk_builder_add_comment, get(), text, step); }
    Status insert_step(uint32_t step) { return Status(mk_builder_insert_step, get(), step); }
    Status remove_step(uint32_t step) { return Status(mk_builder_remove_step, get(), step); }
    Status add_submodel(const char *name) { return Status(mk_builder_add_submodel, get(), name); }
    Status enter(const char *name) { return Status(mk_builder_enter, get(), name); }

    Status group(const uint32_t *ids, size_t count, const char *name, uint32_t *id = nullptr) {
        return Status(mk_builder_group, get(), ids, count, name, id);
    }

    Status arrange(const mk_builder_node *nodes, size_t count, float unit, uint32_t *ids) {
        return Status(mk_builder_arrange, get(), nodes, count, unit, ids);
    }

    Status begin_undo_group() { return Status(mk_builder_begin_undo_group, get()); }
    Status end_undo_group() { return Status(mk_builder_end_undo_group, get()); }
    Status undo(uint32_t *done = nullptr) { return Status(mk_builder_undo, get(), done); }
    Status redo(uint32_t *done = nullptr) { return Status(mk_builder_redo, get(), done); }
    Status clear_history() { return Status(mk_builder_clear_history, get()); }

    Status pick(const mk_ray &ray, mk_builder_hit &hit, uint32_t ignore = MK_NO_ITEM) {
        return Status(mk_builder_pick, get(), &ray, ignore, &hit, sizeof hit);
    }

    Status snap(const char *name, const mk_transform &pose, float reach, mk_builder_fit &fit, uint32_t ignore = MK_NO_ITEM) {
        return Status(mk_builder_snap, get(), name, &pose, reach, ignore, &fit, sizeof fit);
    }

    Status snap(const char *name, const mk_ray &ray, const mk_transform &pose, mk_builder_fit &fit, uint32_t ignore = MK_NO_ITEM) {
        return Status(mk_builder_snap_to_ray, get(), name, &ray, &pose, ignore, &fit, sizeof fit);
    }

    Status find_collision(const char *name, const mk_transform &pose, uint32_t &id, uint32_t ignore = MK_NO_ITEM) {
        return Status(mk_builder_find_collision, get(), name, &pose, ignore, &id);
    }

    Status connections(uint32_t id, mk_builder_connection *out, size_t capacity, size_t &count) {
        return Status(mk_builder_get_connections, get(), id, out, capacity, &count);
    }

  private:
    std::unique_ptr<mk_builder, detail::Destroy> handle_;
};

} // namespace meshkiln

#endif
