// meshkiln.hpp: each method reaches its C function, and each handle is freed once.
#include <meshkiln.hpp>
#include <utility>

#include "../c/check.h"

namespace {

bool says(const meshkiln::Status &status, const char *words) {
    return !status && strstr(status.message(), words) != nullptr;
}

void pipes_build_together_and_are_sampled() {
    meshkiln::Mesh land, mesh;
    mk_pipe_desc descs[] = {meshkiln::pipe_desc(), meshkiln::pipe_desc()};
    for (mk_pipe_desc &desc : descs) desc.start.y = desc.end.y = 9;
    descs[1].end.x = 20;
    mk_pipe_site site = meshkiln::pipe_site();
    site.terrain = land.get();
    CHECK(says(mesh.build(descs[0], site), "holds no terrain"));
    CHECK(land.build(meshkiln::terrain_desc()) && mesh.build(descs, 2, site) && mesh.info().bounds.min.y < 8);

    float length = 0;
    size_t rays = 0;
    mk_pipe_station end;
    CHECK(mesh.pipe_length(1, length) && mesh.sample_pipe(1, &length, &end, 1) && end.position.x > 19.999f);
    CHECK(says(mesh.pipe_rays(descs, 2, nullptr, 0, rays), "capacity is 0") && rays > 0);
}

void a_mesh_is_welded_and_simplified() {
    meshkiln::Mesh mesh;
    mk_weld_desc weld = meshkiln::weld_desc();
    weld.crease_angle = 200;
    const uint32_t counts[] = {750, 3000};
    float deviation = 0;
    CHECK(mesh.build(meshkiln::terrain_desc()) && says(mesh.weld(weld), "crease_angle is 200"));
    CHECK(mesh.set_submeshes(counts, 2) && mesh.weld() && mesh.info().vertex_count == 27 * 26);
    CHECK(mesh.simplify(meshkiln::simplify_desc(), &deviation) && mesh.info().index_count <= 1875 && deviation > 0);
}

void a_world_is_edited_and_moves() {
    meshkiln::VoxelWorld first;
    meshkiln::Mesh mesh;
    float height = 2;
    mk_voxel_stratum stone = {1, 4};
    CHECK(first.fill_box({{0, 0, 0}, {2, 2, 2}}, 1) && first.fill_sphere({9, 9, 9}, 1, 2) && first.set({5, 0, 0}, 3));
    CHECK(first.fill_heights({20, 0, 0}, 1, 1, &height, 1, &stone, 1) && first.write({0, 20, 0}, meshkiln::voxel_grid()));
    meshkiln::VoxelWorld world = std::move(first);
    CHECK(says(first.clear(), "world is null") && says(world.set_budget(1), "bytes in use"));

    kept_file saved;
    size_t count = 0;
    const char *path = "target/c/world.bytes";
    CHECK(world.save(keep, &saved) && world.clear() && world.load(saved.bytes, saved.length));
    CHECK(world.save(path) && world.clear() && world.load(path) && says(world.load("no.bytes"), "no.bytes: cannot read"));
    uint32_t value = 0;
    uint16_t cell = 0;
    mk_voxel_box boxes[20];
    CHECK(world.value({5, 0, 0}, value) && value == 3 && world.read({{20, 2, 0}, {1, 1, 1}}, &cell, 1) && cell == 4);
    CHECK(world.bounds(boxes[0]) && boxes[0].size.y == 23 && world.info().changed_count == 1);
    mk_int3 chunk;
    CHECK(world.chunks(&chunk, 1, count) && world.take_changed(&chunk, 1, count) && count == 1);
    CHECK(world.build_chunk(chunk, mesh) && mesh.info().vertex_count == 4 * (24 + 30 + 6 + 14 + 102));
    CHECK(world.chunk_boxes(chunk, boxes, 20, count) && boxes[0].size.z == 2);
    mk_voxel_hit hit;
    CHECK(world.raycast({{9, 0, 9}, {0, 1, 0}}, 10, hit) && hit.cell.y == 8);
}

void a_mesh_builds_and_moves() {
    meshkiln::Mesh mesh;
    CHECK(mesh.build(meshkiln::pipe_desc()) && mesh.info().index_count == 6 * 32 * 16);
    CHECK(mesh.build(meshkiln::surface_desc()) && mesh.info().vertex_count == 129 * 129);
    CHECK(mesh.build(meshkiln::terrain_desc()) && mesh.info().vertex_count == 26 * 26);
    CHECK(mesh.build(meshkiln::voxel_grid()) && mesh.info().vertex_count == 4 * 102);

    meshkiln::Mesh other = std::move(mesh);
    mk_submesh submesh;
    const char *text = nullptr;
    uint16_t indices[6 * 102];
    CHECK(other.submesh(0, submesh) && submesh.index_count == 6 * 102);
    CHECK(other.write({{MK_INDEX, MK_UINT16, indices, sizeof indices, 0}}) && indices[6 * 101] >= 4 * 101);
    mk_vec3 corners[4 * 102] = {{0, 5, 0}};
    const mk_stream positions = {MK_POSITION, MK_FLOAT32X3, corners, sizeof corners, 0};
    CHECK(other.read({positions, {MK_INDEX, MK_UINT16, indices, sizeof indices, 0}}, 4 * 102, 6) &&
          other.info().index_count == 6 && other.info().bounds.max.y == 5);
    CHECK(says(other.warning(0, text), "no warning 0"));
    CHECK(says(mesh.build(meshkiln::terrain_desc()), "mesh is null"));

    const mk_space unknown = meshkiln::space(99);
    mk_options options = meshkiln::options();
    options.space = &unknown;
    CHECK(other.set_options(options).code() == MK_ERROR_INVALID_ARGUMENT);
}

void a_terrain_answers_queries() {
    meshkiln::Mesh mesh;
    const mk_ray ray = {{2, 9, 1}, {0, -1, 0}};
    const mk_transform lowered = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -4, 0}};
    float heights[26][26];
    mk_hit hit;
    CHECK(bool(mesh.terrain_heights(meshkiln::terrain_desc(), heights[0], 26 * 26)));
    CHECK(says(mesh.sample_terrain(&ray.origin, &hit, 1), "holds no terrain"));
    CHECK(bool(mesh.build(meshkiln::terrain_desc())));
    CHECK(mesh.sample_terrain(&ray.origin, &hit, 1) && hit.point.y == heights[1][2]);
    CHECK(mesh.raycast_terrain(&ray, &hit, 1, &lowered) && hit.point.y == heights[1][2] - 4);
}

void a_scene_loads_and_its_meshes_outlive_it() {
    meshkiln::Mesh mesh;
    {
        static const uint8_t model[] = "3 4 0 0 0 1 0 0 0 1 0\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 lost.dat\n";
        meshkiln::LdrawLibrary library;
        meshkiln::Scene scene;
        CHECK(says(library.open("no-such-library.zip"), "no-such-library.zip"));
        CHECK(says(library.open(model, sizeof model), "zip"));
        CHECK(says(scene.load_ldraw(library, "no-such.ldr"), "no-such.ldr"));
        CHECK(says(scene.load_vox("no-such.vox"), "no-such.vox"));
        CHECK(says(scene.load_vox("text.vox", model, sizeof model), "text.vox"));
        CHECK(bool(scene.load_ldraw(library, "one.ldr", model, sizeof model - 1)));

        const char *text = nullptr;
        mk_material material;
        mk_texture texture;
        CHECK(scene.missing(0, text) && strcmp(text, "lost.dat") == 0);
        CHECK(scene.warning(0, text) && strstr(text, "one.ldr:2") != nullptr);
        CHECK(scene.material(0, material) && material.color[0] > 2 * material.color[1]);
        CHECK(says(scene.texture(0, texture), "no texture 0"));
        mk_source source;
        mk_part_line line;
        CHECK(scene.source(0, source) && strcmp(source.name, "one.ldr") == 0);
        CHECK(says(scene.part_line(0, line), "no part line 0"));
        CHECK(says(library.open("pak", nullptr, nullptr), "read is null"));
        CHECK(says(scene.flatten_group(9, mesh), "no node 9"));
        CHECK(bool(scene.flatten(mesh)));
    }
    mk_vec3 positions[6];
    CHECK(mesh.write({{MK_POSITION, MK_FLOAT32X3, positions, sizeof positions, 0}}) && positions[0].z == 0);
}

void a_mesh_and_a_scene_are_unwrapped() {
    meshkiln::Mesh mesh;
    meshkiln::Scene scene;
    mk_atlas atlas;
    CHECK(scene.load_ldraw_sample() && scene.unwrap() && scene.flatten(mesh));
    CHECK(mesh.info().attributes >> MK_UV1 & 1);
    CHECK(mesh.build(meshkiln::terrain_desc()) && mesh.unwrap(meshkiln::unwrap_desc(), &atlas) && atlas.fill > 0.5f);
}

void a_model_is_optimised() {
    static const uint8_t model[] = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat";
    meshkiln::Scene scene;
    mk_optimize_desc optimize = meshkiln::optimize_desc();
    mk_ldraw_desc desc = meshkiln::ldraw_desc();
    mk_collider box;
    optimize.collider_boxes = 1;
    desc.optimize = &optimize;
    CHECK(bool(scene.load_ldraw(meshkiln::LdrawLibrary(), "brick.ldr", model, sizeof model - 1, desc)));
    CHECK(scene.collider(0, box) && box.node == 0 && box.bounds.max.x > 0.015f);
    CHECK(says(scene.collider(1, box), "no collider 1"));
}

mk_transform at(float x, float y, float z) { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}}; }

void a_part_is_found_and_built_with() {
    meshkiln::LdrawLibrary library;
    mk_ldraw_part part;
    mk_material red;
    uint32_t index = 0, codes[100];
    const char *names[10];
    size_t count = 0;
    CHECK(says(library.read_catalog(), "library is null") && library.open_builtin() && library.read_catalog());
    CHECK(library.search("2x4", &index, 1, count, "Brick") && count == 1 && library.part(index, part));
    CHECK(library.categories(names, 10, count) && strcmp(names[0], part.category) == 0);
    CHECK(library.colors(codes, 100, count) && library.material(codes[4], red) && strcmp(red.name, "Red") == 0);

    meshkiln::Builder first;
    mk_ldraw_desc desc = meshkiln::ldraw_desc();
    uint32_t ids[2], other = 0;
    desc.scale = 1;
    CHECK(first.create(library, desc) && first.set_options(meshkiln::options()) && first.add(part.name, 4, at(0, 0, 0), ids));
    meshkiln::Builder builder = std::move(first);
    CHECK(says(first.undo(), "builder is null") && first.info().item_count == 0);

    mk_builder_hit hit;
    mk_builder_fit fit;
    mk_builder_connection joined;
    const mk_ray down = {{0, 99, 0}, {0, -1, 0}};
    CHECK(builder.pick(down, hit) && hit.item == ids[0] && builder.snap(part.name, down, at(0, 0, 0), fit) && fit.found);
    CHECK(builder.snap(part.name, at(1, 25, 1), 5, fit) && builder.add(part.name, 1, fit.pose, ids + 1));
    CHECK(builder.connections(ids[1], &joined, 1, count) && joined.studs == 8);
    CHECK(builder.find_collision(part.name, fit.pose, other) && other == ids[1]);

    mk_builder_item item;
    CHECK(builder.begin_undo_group() && builder.set_strict(false) && builder.set_pose(ids[1], at(0, 5, 0)));
    CHECK(builder.set_color(ids[1], 2) && builder.set_step(ids[1], 3) && builder.remove_step(1) && builder.insert_step(0));
    CHECK(builder.remove(ids[0]) && builder.add_comment("sunk") && builder.end_undo_group() && builder.undo() && builder.redo());
    CHECK(builder.item(ids[1], item) && item.color == 2 && item.step == 3 && item.pose.origin.y == 5);
    CHECK(builder.take_changed(ids, 2, count) && count == 2 && builder.items(ids, 2, count) && count == 1);
    CHECK(builder.group(ids, 1, "one.ldr") && builder.add_submodel("two.ldr") && builder.submodels(names, 10, count) && count == 3);
    CHECK(builder.enter(names[2]) && builder.current(names[0]) && strcmp(names[0], "two.ldr") == 0);
    CHECK(builder.clear_history() && !builder.info().can_undo);

    meshkiln::Scene scene;
    const mk_write_fn reopen = [](void *user, const uint8_t *bytes, size_t length) {
        return static_cast<meshkiln::Builder *>(user)->open("flat.ldr", bytes, length).error().code;
    };
    CHECK(builder.save(MK_LDRAW_LDR, reopen, &builder) && builder.submodels(names, 10, count) && count == 1);
    CHECK(builder.load_model(scene) && scene.info().part_count == 1 && says(builder.load_part("none.dat", 4, scene), "none.dat"));
    CHECK(says(builder.warning(0, names[0]), "no warning") && says(builder.save("a.txt"), ".mpd") && says(builder.open("none.ldr"), "none.ldr"));
}

void a_model_is_arranged_packed_and_drawn() {
    meshkiln::LdrawLibrary library;
    meshkiln::Builder builder;
    meshkiln::Scene scene;
    const mk_builder_node brick = {"brick-2x4.dat", MK_NONE, 0, 4, 0, MK_NO_ITEM, 0, at(0, 0, 0)};
    const char *name = nullptr, *path = "target/c/brick.ldr";
    uint32_t id = MK_NO_ITEM;
    CHECK(library.open_builtin() && library.name(name) && strstr(name, "built") != nullptr);
    CHECK(builder.create() && builder.arrange(&brick, 1, 1, &id) && id != MK_NO_ITEM && builder.save(path));

    kept_file pack;
    mk_node_origin origin;
    uint8_t pixels[9][9][4];
    CHECK(says(scene.pack_ldraw(library, path, keep, nullptr), "returned 5") && scene.info().part_count == 0);
    CHECK(scene.pack_ldraw(library, path, keep, &pack) && scene.load_ldraw({}, "brick.zip", pack.bytes, pack.length));
    CHECK(scene.origin(1, origin) && origin.color == 4);
    CHECK(scene.draw_thumbnail(9, pixels[0][0], sizeof pixels) && pixels[4][4][0] > 2 * pixels[4][4][1]);
}

void calls_with_no_handle_answer() {
    char names[20];
    mk_voxel_box boxes[12];
    size_t count = 0;
    CHECK(meshkiln::surface_parameters(MK_SURFACE_HEIGHT, "k*x + t", names, sizeof names) && strcmp(names, "k t") == 0);
    CHECK(meshkiln::voxel_boxes(meshkiln::voxel_grid(), boxes, 12, count) && count > 0 && boxes[0].min.y == 0);
}

} // namespace

int main() {
    int passed = 0;
    for (auto test : {a_mesh_builds_and_moves, pipes_build_together_and_are_sampled, a_terrain_answers_queries,
                      a_mesh_is_welded_and_simplified, a_mesh_and_a_scene_are_unwrapped, a_part_is_found_and_built_with,
                      a_world_is_edited_and_moves, a_model_is_optimised, a_scene_loads_and_its_meshes_outlive_it,
                      a_model_is_arranged_packed_and_drawn, calls_with_no_handle_answer}) {
        test();
        passed++;
    }
    printf("Cpp: %d passed, 0 failed\n", passed);
}
