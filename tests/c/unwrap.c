/* Lightmap UVs. */
#include "tests.h"

void a_mesh_is_unwrapped_as_its_atlas_says(mk_mesh *mesh) {
    mk_error error;
    mk_unwrap_desc desc;
    mk_atlas atlas;
    mk_unwrap_desc_init(&desc, sizeof desc);
    desc.resolution = 128;
    desc.padding = 4;
    OK(mk_mesh_unwrap(mesh, &desc, &atlas, sizeof atlas, &error));
    mk_mesh_info info = info_of(mesh);
    CHECK((info.attributes >> MK_UV1 & 1) && info.index_count == TERRAIN_INDICES);
    CHECK(atlas.chart_count > 0 && atlas.resolution == 128 && atlas.fill > 0.5f);

    static mk_vec2 uvs[TERRAIN_INDICES];
    static uint32_t indices[TERRAIN_INDICES];
    const mk_stream streams[] = {
        {MK_UV1, MK_FLOAT32X2, uvs, sizeof uvs, 0},
        {MK_INDEX, MK_UINT32, indices, sizeof indices, 0},
    };
    OK(mk_mesh_write(mesh, streams, 2, &error));
    double fill = 0;
    for (size_t i = 0; i < TERRAIN_INDICES; i += 3) {
        mk_vec2 a = uvs[indices[i]], b = uvs[indices[i + 1]], c = uvs[indices[i + 2]];
        CHECK(a.x * 128 >= 2 && a.x * 128 <= 126 && a.y * 128 >= 2 && a.y * 128 <= 126);
        fill += ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / 2;
    }
    CHECK(fill > atlas.fill - 1e-4 && fill < atlas.fill + 1e-4);
}

void a_bad_unwrap_is_named_and_changes_nothing(mk_mesh *mesh) {
    const int32_t invalid = MK_ERROR_INVALID_ARGUMENT;
    mk_error error;
    mk_unwrap_desc desc;
    mk_atlas atlas = {7, 0, 0, 0};
    mk_unwrap_desc_init(&desc, sizeof desc);
    FAILS(mk_mesh_unwrap(NULL, &desc, NULL, 0, &error), invalid, "mesh is null");
    FAILS(mk_scene_unwrap(NULL, &desc, NULL, 0, &error), invalid, "scene is null");
    FAILS(mk_mesh_unwrap(mesh, NULL, NULL, 0, &error), invalid, "mk_unwrap_desc is null");
    FAILS(mk_mesh_unwrap(mesh, &desc, &atlas, 8, &error), invalid, "sizeof(mk_atlas)");
    desc.resolution = -1;
    FAILS(mk_mesh_unwrap(mesh, &desc, &atlas, sizeof atlas, &error), invalid, "unwrap: resolution is -1");
    CHECK(!(info_of(mesh).attributes >> MK_UV1 & 1) && atlas.chart_count == 7);
}
